"""Sets of presses for the generator of light grids. A set says how often each cell is pressed."""

import numpy as np

from ....stream import Stream
from ..algebra import Digits, LinearSystem
from .geometry import GridGeometry


class Scrambler:
    """Draws and changes the sets of presses that scramble one grid."""

    only_pairs = False  # whether every solution has an even length

    def __init__(self, geometry: GridGeometry, goal: Digits) -> None:
        self.system = geometry.system
        self.modulus = geometry.modulus
        self.top = geometry.modulus - 1
        self.inside = geometry.inside
        self.cells: list[int] = np.flatnonzero(self.inside).tolist()
        self.base: Digits | None = np.zeros_like(goal)  # what every scramble is added to; None if there is none

    def first_press(self) -> Digits:
        return self._counted(self.cells[:1])

    def _counted(self, cells: list[int]) -> Digits:
        return np.bincount(np.array(cells, np.intp), minlength=len(self.inside)).astype(np.uint8)

    def scrambled(self, count: int, stream: Stream) -> Digits:
        return self._counted(stream.sample(self.cells * self.top, count))

    def changed(self, presses: Digits, free: bool, stream: Stream) -> Digits:
        """Returns the presses with one moved elsewhere. If `free`, their number may change."""
        presses = presses.copy()
        if pressed := np.flatnonzero(presses).tolist():
            presses[stream.choice(pressed)] -= 1
        presses[stream.choice(np.flatnonzero(self.inside & (presses < self.top)).tolist())] += 1
        return presses

    def lengthened(self, presses: Digits, par: int, stream: Stream) -> Digits:
        """Adds presses that each make the best solution longer, until it is `par` long or none does."""
        while True:
            best = np.empty_like(presses)
            safe = self.inside.copy()
            groups = [
                (cells, each, each.sum(axis=1, dtype=np.int16)) for cells, each in self.system.equivalents(presses)
            ]
            for cells, options, lengths in groups:
                best[cells] = options[lengths.argmin()]
            if best.sum() >= par:
                return best
            # One more press lengthens every solution but those that wrap from the top to 0 there.
            for cells, options, lengths in groups:
                safe[cells] &= ~(options[lengths <= lengths.min() + self.top] == self.top).any(axis=0)
            if not safe.any():
                return best
            best[stream.choice(np.flatnonzero(safe).tolist())] += 1
            presses = best


class SymmetricScrambler(Scrambler):
    """Presses each cell together with its mirror image, which keeps a symmetric start symmetric."""

    def __init__(self, geometry: GridGeometry, goal: Digits) -> None:
        super().__init__(geometry, goal)
        mirror = np.arange(len(goal)).reshape(-1, geometry.grid.width)[:, ::-1].ravel()
        self.pairs = [sorted({cell, int(mirror[cell])}) for cell in self.cells if cell <= mirror[cell]]
        # A goal that is not symmetric needs presses whose effect is lopsided in the same way.
        lopsided = (geometry.effects + self.top * geometry.effects[mirror]) % self.modulus
        wanted = (goal + self.top * goal[mirror]) % self.modulus
        if wanted.any():
            self.base = LinearSystem(lopsided, self.modulus).any_solution(wanted)
        self.only_pairs = not (wanted.any() or self.system.free) and all(len(pair) == 2 for pair in self.pairs)

    def scrambled(self, count: int, stream: Stream) -> Digits:
        presses = self._counted([]) if self.base is None else self.base.copy()
        for pair in stream.shuffled(self.pairs * self.top):
            stepped = self._stepped(presses, pair, 1)
            if abs(int(stepped.sum()) - count) < abs(int(presses.sum()) - count) or not presses.any():
                presses = stepped
        return presses

    def _stepped(self, presses: Digits, pair: list[int], times: int) -> Digits:
        presses = presses.copy()
        presses[pair] = (presses[pair] + times) % self.modulus
        return presses

    def changed(self, presses: Digits, free: bool, stream: Stream) -> Digits:
        taken = stream.choice([pair for pair in self.pairs if presses[pair].any()] or self.pairs)
        if not free or stream.chance(70):
            presses = self._stepped(presses, taken, self.top)
        if not free or stream.chance(70):
            room = [pair for pair in self.pairs if presses[pair].min() < self.top and (free or len(pair) == len(taken))]
            presses = self._stepped(presses, stream.choice(room or self.pairs), 1)
        return presses

    def lengthened(self, presses: Digits, par: int, stream: Stream) -> Digits:
        """Returns the presses as they are. A single press would break the symmetry, so par is left to `changed`."""
        return presses
