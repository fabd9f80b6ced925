"""The generator of light grids.

A grid is scrambled backwards from its goal, so it is solvable, and then pressed further wherever a press makes the best
solution longer. To meet `stars`, one press is moved at a time, and each change is kept that leaves the score no further
off. With `par_target` and no `stars`, it aims at the stars that are usual for that par.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from ....errors import InputError
from ....interface.cells import CellGrid
from ....interface.generator import Conflict, Generator, Miss, Reject
from ....interface.rules import Limits
from ....interface.verdict import Verdict, stars_for
from ....stream import Stream
from ...common.challenge import distance_from_stars, stars_to_aim_at
from ..algebra import Digits
from ..listing import has_length
from ..rules import digits
from .challenge import POINTS_FOR_CHASING, POINTS_PER_HIDDEN_PRESS, POINTS_PER_PLAIN_PRESS
from .geometry import geometry_of
from .rules import GridBoard, GridRules
from .scrambles import Scrambler, SymmetricScrambler
from .settings import GridSettings

USUAL_PARS = {1: (2, 3), 2: (4, 6), 3: (7, 9), 4: (11, 13), 5: (17, 22)}  # by stars
PARS_OF_A_RAMP = (4, 7, 11, 17)  # the lowest that aims at 2, 3, 4 and 5 stars
ATTEMPTS_PER_WIDENING = 4  # of the pars that it tries
CHANGES = 24  # to one scramble, in one attempt
CLIMBS = 60  # the budget where each attempt makes such changes


class GridGenerator(Generator[GridBoard, GridSettings]):
    version = 2
    usual_attempts = 500
    rules: GridRules

    def __init__(self, rules: GridRules, settings: GridSettings) -> None:
        super().__init__(rules, settings)
        self.cells = len(settings.grid.cells)
        self.top = settings.brightest
        self.goal = settings.goal_values()
        self.kind = "board of this shape" if settings.grid.shape else f"{settings.grid.size_in_words} board"
        self.geometry = geometry_of(settings.grid, self.top + 1)
        self.system = self.geometry.system
        if not self.system.listable:
            raise InputError("boards of this shape have too many solutions to prove a par; add or remove a few cells")
        self.scrambler = (SymmetricScrambler if settings.symmetric else Scrambler)(self.geometry, digits(self.goal))
        self.usual_stars = settings.par_target and stars_for(settings.par_target, PARS_OF_A_RAMP)
        # No par exceeds the mean length of a board's solutions, in which a cell that varies averages half its top.
        varying = int(self.system.quiet_basis.any(axis=0).sum())
        self.highest_par = self.top * (2 * self.cells - varying) // 2

    def attempts(self) -> int:
        climbs = self.settings.stars or self.usual_stars or self.settings.symmetric
        return CLIMBS if climbs else self.usual_attempts

    def ramp_range(self) -> tuple[int, int]:
        """Returns the pars of a ramp.

        It stops short of the proven limit, near which boards are rare or do not exist.
        """
        highest = min(self.cells * (self.top + 1) // 4 + 1, 3 * self.highest_par // 4)
        return USUAL_PARS.get(self.settings.stars, (2, highest))

    def conflicts(self) -> Iterator[Conflict]:
        settings = self.settings
        window = self.settings.window
        scramble = self.settings.scramble
        if settings.unique and self.system.free:
            advice = "change the shape" if settings.grid.shape else self._unique_size()
            message = f"every solvable {self.kind} has {self.system.solution_count:,} solutions"
            yield Conflict(f"{message}; turn off unique, or {advice}", {"unique": False})
        if settings.symmetric:
            yield from self._symmetry_conflicts()
        yield from self.out_of_reach(
            self.highest_par, f"no {self.kind} needs more than {self.highest_par}; lower it or enlarge the board"
        )
        if scramble:
            yield from self.out_of_reach(scramble, f"{scramble} presses undo a scramble of {scramble}; raise scramble")
        if not self.system.free and scramble > window.high:
            message = f"on a {self.kind} a scramble of {scramble} always gives par {scramble}; set scramble to 0"
            yield Conflict(message, {"scramble": 0})
        low = max(window.low, 0 if self.system.free else scramble)
        high = min(window.high, self.highest_par, scramble or self.highest_par)
        fewest = stars_for(min(POINTS_PER_PLAIN_PRESS * low, POINTS_FOR_CHASING), self.rules.star_bands)
        most = stars_for(POINTS_PER_HIDDEN_PRESS * high, self.rules.star_bands)
        limit = f"{low} or more" if settings.stars < fewest else f"{high} or less"
        why = f"the other settings allow only par {limit}; change the stars, the size or the window"
        yield from self.stars_out_of_reach(fewest, most, why)

    def _symmetry_conflicts(self) -> Iterator[Conflict]:
        settings = self.settings
        off = {"symmetric": False}
        if not _is_symmetric(settings.grid.mask, settings.width):
            yield Conflict("the shape is not its own mirror image; change it, or turn off symmetric", off)
        if self.scrambler.base is None:
            yield Conflict("no symmetric start leads to this pattern; change it, or turn off symmetric", off)
        if self.scrambler.only_pairs:
            why = f"a symmetric {self.kind} is solved by pairs of presses"
            if settings.scramble % 2:
                yield Conflict(f"{why}, so scramble must be even", {"scramble": settings.scramble + 1})
            if (par := settings.window.low) % 2 and par == settings.window.high:
                yield Conflict(
                    f"{why}, so par must be even", settings.window.moved_to(max(2, par - 1), max(2, par - 1))
                )

    def _unique_size(self) -> str:
        width = self.settings.width
        height = self.settings.height
        sides = self.settings.declared()["width"]
        nearby = [(width + dx, height + dy) for dx in (0, 1, -1, 2, -2) for dy in (0, 1, -1, 2, -2)]
        nearby.sort(key=lambda size: abs(size[0] - width) + abs(size[1] - height) + (size[0] != size[1]))
        allowed = (size for size in nearby if sides.low <= min(size) and max(size) <= sides.high)
        size = next((size for size in allowed if not geometry_of(CellGrid(*size), self.top + 1).system.free), (3, 3))
        return f"use {size[0]}x{size[1]}, where every board has one"

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[GridBoard | Reject[GridBoard]]:
        settings = self.settings
        window = self.settings.window
        steps = self.cells * (self.top + 1)
        usual = window.aim(*USUAL_PARS.get(settings.stars, (max(2, steps // 10), max(3, steps // 5))))
        low, high = (min(par, self.highest_par) for par in usual)
        stars = stars_to_aim_at(settings.stars, self.usual_stars, stream)
        for attempt in count():
            if attempt and attempt % ATTEMPTS_PER_WIDENING == 0:
                low = max(low - 1, window.low)
                high = min(high + 1, window.high, self.highest_par)
            par = settings.scramble or stream.between(low, high)
            presses = self._climbed(par, stars, stream, limits)
            board = self._board(presses)
            if board.start == board.goal:  # these presses cancel out; a single one cannot
                yield Reject("starts solved", self._board(self.scrambler.first_press()))
            else:
                yield board

    def _climbed(self, par: int, stars: int, stream: Stream, limits: Limits) -> Digits:
        """Moves one press at a time, and keeps each change that leaves the board no further from the settings."""
        settings = self.settings
        scrambler = self.scrambler
        free = not settings.scramble  # to take more presses, or fewer
        exact = free or settings.scramble == settings.window.low  # no shorter solution is wanted
        presses = scrambler.scrambled(par, stream)
        presses = scrambler.lengthened(presses, par, stream) if exact else presses
        if not stars and not settings.symmetric:
            return presses
        distance = self._distance(presses, stars)
        for _ in range(CHANGES):
            if not distance:
                break
            limits.pulse(0)
            other = scrambler.changed(presses, free, stream)
            other = scrambler.lengthened(other, par, stream) if exact else other
            if (nearer := self._distance(other, stars)) <= distance:
                presses = other
                distance = nearer
        return presses

    def _distance(self, presses: Digits, stars: int) -> int:
        """Returns the points by which these presses miss the window and the stars."""
        settings = self.settings
        best = self.system.shortest_like(presses)
        distance = POINTS_PER_HIDDEN_PRESS * 2 * settings.window.distance(int(best.sum()))
        if not stars:
            return distance
        return distance + distance_from_stars(self.rules.rating(self._board(best), best), stars)

    def _board(self, presses: Digits) -> GridBoard:
        start = self.geometry.stepped_back(digits(self.goal), presses)
        grid = self.settings.grid
        return GridBoard(tuple(start.tolist()), self.goal, grid.width, grid.height, grid.shape)

    def misses(self, board: GridBoard, verdict: Verdict) -> Iterator[Miss]:
        if self.settings.symmetric and not _is_symmetric(board.start, board.width):
            yield Miss("symmetric", "the start is not its own mirror image; turn off symmetric", 4)
        if scramble := self.settings.scramble:
            presses = np.bincount(verdict.solution, minlength=len(self.goal)).astype(np.uint8)
            if not has_length(self.system.equivalents(presses), scramble):
                yield Miss("scramble", f"no scramble of {scramble} gave a board that fits; set scramble to 0")


def _is_symmetric(values: tuple[int, ...], width: int) -> bool:
    return all((row := values[at : at + width]) == row[::-1] for at in range(0, len(values), width))
