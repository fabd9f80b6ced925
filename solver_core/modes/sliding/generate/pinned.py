"""Climbs to a par around pinned pieces.

Every layout has the pinned pieces, and of the positions that it can be slid to, only those count as starts in which
they stand where they were pinned. The exit or the target stays, if the settings allow it.

Pins can leave very few boards of a par, and those are like the one that was pinned. So every second climb starts from
that board with a few pieces replaced. The first never does, since a re-roll should be a new board.

Klotski's first climbs keep each start as it is drawn, since the hardest starts around pins are few and would recur.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from ....interface.cells import Cell
from ....interface.generator import Miss, Reject
from ....interface.rules import AnyRules, Limits
from ....interface.steering import Pins
from ....interface.verdict import Verdict
from ....stream import Stream
from ..board import Piece, SlidingBoard
from ..forms import SINGLE, form_of
from ..search.solver import hopeless
from ..settings import GridlockSettings, KlotskiSettings, SlidingSettings
from .generator import Record, SlidingGenerator
from .gridlock import GridlockGenerator, RandomGridlockTrays
from .hardest_starts import Finding, HardestStartFinder
from .hill_climb import HillClimb
from .klotski import KlotskiGenerator, RandomKlotskiTrays
from .policy import POLICY
from .random_trays import RandomTrays

TRIES = 50  # to draw a goal that the pinned pieces leave free
KLOTSKI_BUDGETS = 8
KLOTSKI_ROUND = 6  # layouts; they are fewer than usual, since each may be larger
SCATTERED_CLIMBS = 16
SCATTERED_ROUND = 48  # layouts
LEAST_RESTARTS = 4  # before a search may be given up, so that it has twice started from the pinned board
EXTRA_SPARE = (0, 1, 1, 1, 2, 2)  # empty cells, in a Klotski climb to a low par
FEWEST_STATES = 3000  # of a Klotski layout that is taken at once
FEWEST_NEW = 3  # pieces; a board with fewer is too like the one before


def kept_goal(board: SlidingBoard, settings: SlidingSettings) -> Cell | None:
    """Returns the target of a board's hero on a tray of these settings, or None if they ask for another goal."""
    hero = board.pieces[board.hero]
    if isinstance(settings, KlotskiSettings):
        target = board.target
        is_asked = (settings.hero_width, settings.hero_height) == (min(hero.w, 2), min(hero.h, 2))
    else:
        assert isinstance(settings, GridlockSettings) and board.exit
        target = board.exit.target(settings.width, settings.height, hero.w, hero.h)
        is_asked = settings.exit_side in (board.exit.side, "any")
    return target if is_asked and all(map(settings.grid.holds, hero.cells(target))) else None


class PinnedTrays(RandomTrays[Any]):
    """Draws layouts that have the pinned pieces, and pieces enough for each to keep its index."""

    def __init__(self, settings: SlidingSettings, stream: Stream, pins: Pins) -> None:
        super().__init__(settings, stream)
        board: SlidingBoard = pins.board
        self.pinned = tuple(replace(board.pieces[index], label="") for index in pins.indices)
        self.fewest = max(pins.indices, default=0) + 1
        self._others = tuple(piece for piece in self.pinned if not piece.hero)
        self._pinned_cells = {cell for piece in self._others for cell in piece.cells()}
        self._bases = self._bases_with_goal(board)
        self._before = board
        self._climbs = 0

    @property
    def keeps_goal(self) -> bool:
        return bool(self._bases)

    def _bases_with_goal(self, board: SlidingBoard) -> list[SlidingBoard]:
        """Lists the trays with the board's goal, the pinned pieces and the hero in each place, nearest first."""
        target = kept_goal(board, self.settings)
        if target is None:
            return []
        hero = replace(board.pieces[board.hero], label="")
        grid = self.settings.grid
        counting = getattr(self.settings, "counting", board.counting)
        frame = SlidingBoard(self.width, self.height, (), (), (), target, board.exit, grid.shape, counting)
        axes = board.axes(board.hero)
        columns = range(self.width) if "x" in axes else [hero.x]
        rows = range(self.height) if "y" in axes else [hero.y]
        heroes = [hero] if hero in self.pinned else [replace(hero, x=x, y=y) for x in columns for y in rows]
        free = {cell[:2] for cell in grid.cells} - self._pinned_cells
        trays = [replace(frame, pieces=(each, *self._others)) for each in heroes if free.issuperset(each.cells())]
        return sorted((tray for tray in trays if not hopeless(tray)), key=lambda tray: tray.journey)

    def _bare(self, sure: bool) -> SlidingBoard:
        """Returns a tray with the hero and the pinned pieces. Klotski's hero is near its target, so that it can win."""
        if self._bases:
            return self.stream.choice(self._bases[:2] if sure or not self._bases[0].exit else self._bases)
        for _ in range(TRIES):
            tray = super()._bare(sure)  # type: ignore[safe-super]
            if self._pinned_cells.isdisjoint(tray.pieces[0].cells()):
                return replace(tray, pieces=(*tray.pieces, *self._others))
        return tray  # it lacks the pins, so none of its starts will count

    def renew(self, styled: bool) -> None:
        super().renew(styled=False)
        self._climbs += 1

    def fresh(self, sure: bool = False) -> SlidingBoard:
        before = self._before
        is_alike = before.grid == self.settings.grid and len(before.obstacles) == self.settings.obstacles
        if self._climbs % 2 or self.keeps_starts or not (self._bases and is_alike):
            return super().fresh(sure)
        hero, *others = (replace(piece, label="") for piece in before.in_reading_order().pieces)
        free = [piece for piece in others if piece not in self._others]
        kept = self.stream.shuffled(free)[self.stream.between(2, 4) :]
        emptied = replace(self._bases[0], pieces=(hero, *self._others, *kept), obstacles=before.obstacles)
        return self._filled(emptied, min(before.empty_cells, self._spare()), 0)

    def lacking(self, pieces: Sequence[Piece]) -> int:
        return max(0, super().lacking(pieces), self.fewest - len(pieces))

    def _filled(self, tray: SlidingBoard, spare: int, reserved: int) -> SlidingBoard:
        """Fills a tray. It adds no single squares only to give a pinned piece its index."""
        has_room = (self._empty(tray) & ~reserved).bit_count() >= self.settings.obstacles
        filled = super()._filled(tray, spare, reserved if has_room else 0)
        if SINGLE in self._bag or self.settings.pieces:
            return filled
        return replace(filled, pieces=tuple(p for p in filled.pieces if p in tray.pieces or form_of(p) != SINGLE))


class PinnedGridlockTrays(PinnedTrays, RandomGridlockTrays):
    """Gridlock's layouts, around pinned cars."""


class PinnedKlotskiTrays(PinnedTrays, RandomKlotskiTrays):
    """Klotski's layouts, around pinned blocks."""

    @property
    def _may_scatter(self) -> bool:
        """Whether a start that is drawn at random is likely to suit the settings."""
        return not (self._is_rare or self._is_coarse or self.settings.checkpoints or self.settings.unique)

    def renew(self, styled: bool) -> None:
        super().renew(styled)
        self.keeps_starts = self._climbs <= SCATTERED_CLIMBS and self._may_scatter
        self.round_size = SCATTERED_ROUND if self.keeps_starts else KLOTSKI_ROUND
        if self.keeps_starts:
            self.patience = 0
        if self._is_short and not self.settings.pieces:
            self._extra_spare = self.stream.choice(EXTRA_SPARE)  # few tight trays have a low par, and pins leave fewer

    def _bare(self, sure: bool) -> SlidingBoard:
        """Puts the hero far from its target if the layout's own start is likely to be the puzzle's."""
        if self._bases and (self._extra_spare or self.keeps_starts) and not sure:
            return self.stream.choice(self._bases[len(self._bases) // 2 :])
        return super()._bare(sure)


class PinnedGenerator(SlidingGenerator[Any]):
    """Makes the boards of a sliding mode around pinned pieces."""

    pinned_layouts: ClassVar[type[PinnedTrays]]

    def __init__(self, rules: AnyRules, settings: SlidingSettings, pins: Pins) -> None:
        super().__init__(rules, settings)
        self.pins = pins
        self.pinned = tuple(replace(pins.board.pieces[index], label="") for index in pins.indices)
        self.fewest_pieces = max(pins.indices, default=0) + 1

    def _tools(self, stream: Stream, limits: Limits) -> tuple[RandomTrays[Any], HardestStartFinder]:
        layouts = self.pinned_layouts(self.settings, stream, self.pins)
        finder = HardestStartFinder(stream, limits.pulse, self.settings.unique)
        finder.pinned = self.pinned
        finder.keeps_target = layouts.keeps_goal
        return layouts, finder

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[SlidingBoard | Reject[SlidingBoard]]:
        if not self._can_hold_pins(stream):
            yield Reject("pins", final=True)
        for draft in super().drafts(stream, limits):
            if isinstance(draft, Reject):
                yield replace(draft, fallback=draft.fallback and self._renumbered(draft.fallback))
            else:
                yield self._renumbered(draft)

    def _is_futile(self, record: Record, climb: HillClimb) -> bool:
        return climb.restarts >= LEAST_RESTARTS and super()._is_futile(record, climb)

    def is_dull(self, tray: SlidingBoard, par: int, limits: Limits) -> bool:
        before = {replace(piece, label="") for piece in self.pins.board.pieces}
        wanted = min(FEWEST_NEW, len(tray.pieces) - len(self.pinned) - 1)
        return sum(piece not in before for piece in tray.pieces) < wanted or super().is_dull(tray, par, limits)

    def misses(self, board: SlidingBoard, verdict: Verdict) -> Iterator[Miss]:
        """Yields the misses, but not those of a form that was kept: the hero's, or that of a pinned piece."""
        excused = {"hero_width", "hero_height"}
        if sum(bool(piece.shape) for piece in self.pinned) > self.settings.bent:
            excused.add("bent_pieces")
        return (miss for miss in super().misses(board, verdict) if miss.setting not in excused)

    def _can_hold_pins(self, stream: Stream) -> bool:
        """Whether the pinned pieces leave room for the obstacles, and the hero a way to the goal that is kept."""
        settings = self.settings
        layouts = self.pinned_layouts(settings, stream, self.pins)
        hero = self.pins.board.pieces[self.pins.board.hero]
        cells = hero.area + sum(piece.area for piece in self.pinned if not piece.hero)
        return cells < settings.floor and (layouts.keeps_goal or kept_goal(self.pins.board, settings) is None)

    def _renumbered(self, tray: SlidingBoard) -> SlidingBoard:
        """Gives the pinned pieces and the hero their indices again, and each index the letter that it had."""
        before: SlidingBoard = self.pins.board
        places = {index: piece for index, piece in zip(self.pins.indices, self.pinned) if piece in tray.pieces}
        places.setdefault(before.hero, tray.pieces[tray.hero])
        pieces = [piece for piece in tray.pieces if piece not in places.values()]
        for index, piece in sorted(places.items()):
            pieces.insert(index, piece)
        if any(piece.label for piece in before.pieces):
            for index in range(min(len(pieces), len(before.pieces))):
                pieces[index] = replace(pieces[index], label=before.label(index))
        return replace(tray, pieces=tuple(pieces))


class PinnedGridlockGenerator(PinnedGenerator, GridlockGenerator):
    pinned_layouts = PinnedGridlockTrays

    def finished(self, tray: SlidingBoard, par: int, limits: Limits) -> SlidingBoard:
        """Takes out idle cars, but leaves as many as the indices of the pinned ones need."""
        if hopeless(tray):
            return tray
        trimmed = super().finished(tray, par, limits)
        idle = [car for car in tray.pieces if car not in trimmed.pieces]
        return replace(trimmed, pieces=(*trimmed.pieces, *idle[: max(0, self.fewest_pieces - len(trimmed.pieces))]))


class PinnedKlotskiGenerator(PinnedGenerator, KlotskiGenerator):
    pinned_layouts = PinnedKlotskiTrays

    def _tools(self, stream: Stream, limits: Limits) -> tuple[RandomTrays[Any], HardestStartFinder]:
        """Lets any start of a usual par do, since few layouts suit the pins and each has one hardest start."""
        layouts, finder = super()._tools(stream, limits)
        finder.enough_par = 0 if self.settings.checkpoints else self._aimed_pars()[0]
        return layouts, finder

    def _first_worth_playing(
        self, findings: list[Finding], climb: HillClimb, tried: set[SlidingBoard], limits: Limits
    ) -> Finding | None:
        """Passes over small layouts at first: they are the easiest to find, but hold few boards, which would recur."""
        is_early = climb.finder.work < POLICY.settle_work and not climb.finder.keeps_starts
        if is_early and self.settings.floor >= POLICY.small_cells:
            findings = [finding for finding in findings if not 0 < finding.states < FEWEST_STATES]
        return super()._first_worth_playing(findings, climb, tried, limits)

    def first_budget(self, par: int) -> int:
        """Returns more than usual, since too few small layouts suit both the pins and the target."""
        return max(super().first_budget(par), min(KLOTSKI_BUDGETS * super().first_budget(par), POLICY.largest_budget))

    def usual_journey(self, par: int) -> int:
        """Returns a shorter journey than usual, since the target is given, and none if the hero's start is too."""
        return 0 if any(piece.hero for piece in self.pinned) else max(0, super().usual_journey(par) - 1)
