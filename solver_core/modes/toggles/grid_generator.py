"""Grids are scrambled backwards from their goal, so each is solvable, and then pressed further until par is met."""

from collections.abc import Iterator

import numpy as np

from ...interface.generator import Conflict, Generator, Miss, Reject
from ...interface.rules import AnyRules, Limits
from ...interface.verdict import Verdict
from ...stream import Stream
from .algebra import Digits
from .grid import GridBoard, crosses, grid_system
from .grid_settings import GridSettings
from .rules import digits, effects_of


class GridGenerator(Generator[GridBoard, GridSettings]):
    usual_attempts = 500

    def __init__(self, rules: AnyRules, settings: GridSettings) -> None:
        super().__init__(rules, settings)
        self.cells, self.top, self.goal = settings.width * settings.height, settings.brightest, settings.goal_values()
        self.size = f"{settings.width}x{settings.height}"
        self.system = grid_system(settings.width, settings.height, self.top + 1)
        self.effects = effects_of(crosses(settings.width, settings.height), self.cells)
        # No par exceeds the mean length of a board's solutions, in which a cell that varies averages half its top.
        varying = int(self.system.quiet_basis.any(axis=0).sum())
        self.highest_par = self.top * (2 * self.cells - varying) // 2

    def ramp_range(self) -> tuple[int, int]:
        """Boards near the proven limit are rare or do not exist."""
        return 2, min(self.cells * (self.top + 1) // 4 + 1, 3 * self.highest_par // 4)

    def conflicts(self) -> Iterator[Conflict]:
        settings, scramble = self.settings, self.settings.scramble
        if settings.unique and self.system.free:
            count = self.system.solution_count
            message = (
                f"every solvable {self.size} board has {count:,} solutions; turn off unique, or {self._unique_size()}"
            )
            yield Conflict(message, {"unique": False})
        yield from self.out_of_reach(
            self.highest_par, f"no {self.size} board needs more than {self.highest_par}; lower it or enlarge the board"
        )
        if scramble:
            yield from self.out_of_reach(scramble, f"{scramble} presses undo a scramble of {scramble}; raise scramble")
        yield from self.star_conflicts(min(self.highest_par, scramble or self.highest_par))
        if not self.system.free and scramble > self.starred_window().high:
            message = f"on a {self.size} board a scramble of {scramble} always gives par {scramble}; set scramble to 0"
            yield Conflict(message, {"scramble": 0})

    def _unique_size(self) -> str:
        width, height = self.settings.width, self.settings.height
        sides = self.settings.declared()["width"]
        nearby = [(width + dx, height + dy) for dx in (0, 1, -1, 2, -2) for dy in (0, 1, -1, 2, -2)]
        nearby.sort(key=lambda size: abs(size[0] - width) + abs(size[1] - height) + (size[0] != size[1]))
        allowed = (size for size in nearby if sides.low <= min(size) and max(size) <= sides.high)
        size = next((size for size in allowed if not grid_system(*size, self.top + 1).free), (3, 3))
        return f"use {size[0]}x{size[1]}, where every board has one"

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[GridBoard | Reject[GridBoard]]:
        usual_low = max(2, self.cells * (self.top + 1) // 10)
        low, high = self.starred_window().aim(usual_low, max(3, self.cells * (self.top + 1) // 5))
        scramble = self.settings.scramble
        while True:
            par = scramble or stream.between(min(low, self.highest_par), min(high, self.highest_par))
            presses = self._scrambled(par, stream)
            if not scramble or scramble == self.starred_window().low:
                presses = self._lengthened(presses, par, stream)
            board = self._board(presses)
            if board.start == board.goal:  # these presses cancel out; one fewer cannot
                presses[presses.argmax()] -= 1
                yield Reject("starts solved", self._board(presses))
            else:
                yield board

    def _scrambled(self, count: int, stream: Stream) -> Digits:
        cells = stream.sample([*range(self.cells)] * self.top, count)
        return np.bincount(cells, minlength=self.cells).astype(np.uint8)

    def _lengthened(self, presses: Digits, par: int, stream: Stream) -> Digits:
        """Adds presses that each make the best solution longer, until it is `par` long or none does."""
        while True:
            options = self.system.equivalents(presses)
            lengths = options.sum(axis=1, dtype=np.int16)
            best = int(lengths.argmin())
            presses = np.array(options[best])
            if lengths[best] >= par:
                return presses
            # One more press lengthens every solution but those that wrap from the top to 0 there.
            at_risk = options[lengths <= lengths[best] + self.top]
            safe = np.flatnonzero(~(at_risk == self.top).any(axis=0)).tolist()
            if not safe:
                return presses
            presses[stream.choice(safe)] += 1

    def _board(self, presses: Digits) -> GridBoard:
        start = (digits(self.goal) + self.top * (self.effects @ presses)) % (self.top + 1)  # top is -1
        return GridBoard(tuple(start.tolist()), self.goal, self.settings.width, self.settings.height)

    def misses(self, board: GridBoard, verdict: Verdict) -> Iterator[Miss]:
        if scramble := self.settings.scramble:
            presses = np.bincount(verdict.solution, minlength=self.cells).astype(np.uint8)
            if scramble not in self.system.equivalents(presses).sum(axis=1):
                yield Miss("scramble", f"no scramble of {scramble} gave a board that fits; set scramble to 0")
