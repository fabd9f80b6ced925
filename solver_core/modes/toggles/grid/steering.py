"""Pins and small changes for light grids.

A pin is one linear equation on the presses. So any scramble can be made to keep the pins with a few more presses, and
a climb then brings it back to its par and stars.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from ....interface.editing.editor import Change
from ....interface.generator import Reject
from ....interface.roles import Role
from ....interface.rules import Limits
from ....interface.steering import Pins, Steering, Tweak
from ....interface.verdict import Verdict
from ....stream import Stream
from ..algebra import Digits, LinearSystem
from ..rules import digits
from .generator import CHANGES, CLIMBS, GridGenerator
from .rules import GridBoard, GridRules
from .settings import GridSettings

TRIES = 8  # to keep the pins by luck, which leaves the number of presses as it was planned


class PinnedGridGenerator(GridGenerator):
    def __init__(self, rules: GridRules, settings: GridSettings, pins: Pins) -> None:
        super().__init__(rules, settings)
        board = pins.board
        if board.grid == settings.grid and _has_goal(settings, rules, board):
            self.goal = board.goal  # which the settings cannot describe if it has dim cells
        self.pinned = list(pins.indices)
        self.values = digits(board.start)[self.pinned]

    def attempts(self) -> int:
        return CLIMBS

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[GridBoard | Reject[GridBoard]]:
        if self._mended(self.scrambler.first_press(), stream) is None:
            yield Reject("pins", final=True)
        yield from super().drafts(stream, limits)

    def _errors(self, presses: Digits) -> Digits:
        """Returns how many more steps back each pinned cell needs after this scramble."""
        start = self.geometry.stepped_back(digits(self.goal), presses)[self.pinned]
        errors: Digits = (start + np.uint8(self.top + 1) - self.values) % np.uint8(self.top + 1)
        return errors

    def _mended(self, presses: Digits, stream: Stream) -> Digits | None:
        """Adds presses so that the pins hold, or returns None if no solvable start has them."""
        errors = self._errors(presses)
        if not errors.any():
            return presses
        effects = self.geometry.effects[self.pinned]
        near = stream.shuffled(np.flatnonzero(effects.any(axis=0)).tolist())
        more = LinearSystem(effects[:, near], self.top + 1).any_solution(errors)
        if more is None:
            return None
        mended = presses.copy()
        mended[near] = (mended[near] + more) % (self.top + 1)
        return mended

    def _varied(self, presses: Digits, par: int, stream: Stream) -> Digits:
        """Returns other presses that keep the pins, of about this par."""
        scrambler = self.scrambler
        for _ in range(TRIES):
            other = scrambler.changed(presses, not self.settings.scramble, stream)
            if other.sum() > par and not self.settings.symmetric:
                other[stream.choice(np.flatnonzero(other).tolist())] -= 1
            other = scrambler.lengthened(other, par, stream)
            if not self._errors(other).any():
                break
        mended = self._mended(other, stream)
        return presses if mended is None else mended

    def _climbed(self, par: int, stars: int, stream: Stream, limits: Limits) -> Digits:
        presses = self._varied(self.scrambler.scrambled(par, stream), par, stream)
        distance = self._distance(presses, stars)
        for _ in range(CHANGES):
            if not distance:
                break
            limits.pulse(0)
            other = self._varied(presses, par, stream)
            if (nearer := self._distance(other, stars)) <= distance:
                presses = other
                distance = nearer
        return presses


def _has_goal(settings: GridSettings, rules: GridRules, board: GridBoard) -> bool:
    """Whether the settings ask for the goal of this board, as nearly as they can."""
    return settings.goal_values() == settings.read(rules.settings_like(board))[0].goal_values()


class GridSteering(Steering[GridBoard]):
    role = Role.CELL
    noun = "cell"
    rules: GridRules

    def held(self, board: GridBoard) -> dict[int, object]:
        return {cell: value for cell, value in enumerate(board.start) if board.grid.mask[cell]}

    def name(self, board: GridBoard, index: int) -> str:
        return self.rules.name_move(board, index)

    def misfits(self, pins: Pins, settings: GridSettings) -> list[int]:
        """Lists the cells that are missing, or that would have another index at this width."""
        width = pins.board.width
        places = {index: (index % width, index // width) for index in pins.indices}
        return [at for at, (x, y) in places.items() if not settings.grid.holds((x, y)) or y * settings.width + x != at]

    def generator(self, settings: GridSettings, pins: Pins) -> PinnedGridGenerator:
        return PinnedGridGenerator(self.rules, settings, pins)

    def has_own_goal(self, board: GridBoard, settings: GridSettings) -> bool:
        return self.generator(settings, Pins(board, ())).goal != settings.goal_values()

    def score(self, verdict: Verdict) -> int:
        return int(verdict.facts["challenge"])

    def work(self, board: GridBoard, verdict: Verdict) -> int:
        return 500 + 30 * len(board.start)

    def changed_by(self, tweak: Tweak) -> list[int]:
        """Lists no cell, since two presses may overlap."""
        return []

    def tweaks(self, board: GridBoard, pinned: Collection[int], harder: bool, stream: Stream) -> list[Tweak]:
        """Lists the presses that step no pinned cell."""
        tweaks = []
        for cell, stepped in enumerate(self.rules.reach(board)):
            if stepped and not any(each in pinned for each in stepped):
                start = board.start
                parts = tuple((Role.CELL, each) for each in stepped)
                for size, often in enumerate(("", " twice")[: self.rules.modulus - 1], 1):
                    start = self.rules.apply(board, start, cell)
                    words = f"start with {self.name(board, cell)} pressed{often}"
                    tweaks.append(Tweak(Change(replace(board, start=start)), words, parts, size=size))
        return stream.shuffled(tweaks)
