"""Random trays of the size and contents asked for, and small changes to them. Cells are bits of a Python integer."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Generic, TypeVar

from ....interface.cells import Cell
from ....stream import Stream
from ..board import Piece, SlidingBoard
from ..forms import BENT_FORMS, SINGLE, PieceForm, form_of, orientations
from ..settings import SlidingSettings
from .policy import POLICY, Variation

Asked = TypeVar("Asked", bound=SlidingSettings)


@cache
def cell_mask(width: int, x: int, y: int, w: int, h: int, shape: str = "") -> int:
    """Returns the cells of a piece as bits, on a tray of this width."""
    return sum(1 << row * width + column for column, row in Piece(x, y, w, h, shape=shape).cells())


@cache
def _offsets(width: int, form: PieceForm) -> list[int]:
    return [row * width + column for column, row in Piece(0, 0, form.w, form.h, shape=form.shape).cells()]


def corners_within(width: int, height: int, form: PieceForm, cells: int) -> int:
    """Returns the top-left cells at which a form lies within these cells, on a tray that is large enough for it."""
    corners = cell_mask(width, 0, 0, width - form.w + 1, height - form.h + 1)
    for offset in _offsets(width, form):
        corners &= cells >> offset
    return corners


class RandomTrays(ABC, Generic[Asked]):
    """Draws layouts for one mode. A layout is a tray whose pieces are still to be slid to their hardest start."""

    symmetric = False  # while true, a tray is its own mirror image from left to right; only for plain settings
    keeps_starts = False  # while true, pieces are scattered, and are not slid to the hardest start
    required: tuple[PieceForm, ...] = ()  # every tray has these, as far as they fit
    pinned: tuple[Piece, ...] = ()  # no change takes these out

    def __init__(self, settings: Asked, stream: Stream) -> None:
        self.settings = settings
        self.stream = stream
        self.width = settings.width
        self.height = settings.height
        self.cells = len(settings.grid.cells)
        self._inside = sum(1 << y * self.width + x for x, y, _ in settings.grid.cells)
        self._bag = self._forms()
        self.variation = self._variation()
        self.patience = self.variation.patience
        self.round_size = self.variation.round_size

    @abstractmethod
    def _variation(self) -> Variation:
        """Returns the tuning for trays of this mode and size."""

    @abstractmethod
    def _bare(self, sure: bool) -> SlidingBoard:
        """Returns a tray with only the hero and its goal. If `sure`, they are one step apart."""

    @abstractmethod
    def _spare(self) -> int:
        """Draws how many cells a new tray should leave empty."""

    @abstractmethod
    def _forms(self) -> list[PieceForm]:
        """Returns the rectangles to draw from; the usual ones come several times."""

    def _most_spare(self, emptied: SlidingBoard) -> int:
        """Returns how many cells may stay empty when a tray is filled again after a change."""
        return self.variation.most_spare

    def renew(self, styled: bool) -> None:
        """Prepares for a new climb. If `styled`, it may choose `symmetric`, `keeps_starts` and `required`."""
        return

    def has_required(self, tray: SlidingBoard) -> bool:
        return not self._missing(tray.pieces)

    def _missing(self, pieces: Sequence[Piece]) -> list[PieceForm]:
        """Returns the required forms that no piece besides the hero has yet."""
        missing = list(self.required)
        if missing:
            for form in map(form_of, pieces[1:]):
                if form in missing:
                    missing.remove(form)
        return missing

    def fresh(self, sure: bool = False) -> SlidingBoard:
        """Draws a new layout. If `sure`, one move wins it, however crowded the settings make it."""
        tray = self._bare(sure)
        return self._filled(tray, self._spare(), self._corridor(tray) if sure else 0)

    def varied(self, tray: SlidingBoard) -> SlidingBoard:
        """Returns a layout with up to three pieces, and perhaps an obstacle, replaced. The hero must come first."""
        stream = self.stream
        hero = tray.pieces[0]
        kept = [piece for piece in tray.pieces[1:] if piece in self.pinned]
        others = [piece for piece in tray.pieces[1:] if piece not in kept]
        spare = self._empty(tray).bit_count() + stream.choice(self.variation.spare_changes)
        if self.settings.pieces:  # too few pieces leave a loose tray, which only larger ones can tighten
            spare = min(spare, self._spare())
        for _ in range(stream.choice(self.variation.removals)):
            if others:
                gone = others.pop(self._to_replace(tray, others))
                if self.symmetric and self._mirrored(gone) in others:
                    others.remove(self._mirrored(gone))
        obstacles = list(tray.obstacles)
        if obstacles and (not others or stream.chance(POLICY.obstacle_change_percent)):
            obstacles.pop(stream.below(len(obstacles)))
        emptied = replace(tray, pieces=(hero, *kept, *others), obstacles=tuple(obstacles))
        spare = min(spare, self._most_spare(emptied))
        return self._filled(emptied, max(spare, self.settings.step_cells), 0)

    def tightened(self, tray: SlidingBoard) -> Iterator[SlidingBoard]:
        """Yields the changes to a layout that are worth trying before any random one."""
        return iter(())

    def _to_replace(self, tray: SlidingBoard, pieces: list[Piece]) -> int:
        """Draws the index of the one of these pieces of a tray that a change takes out."""
        return self.stream.below(len(pieces))

    def lacking(self, pieces: Sequence[Piece]) -> int:
        """Returns how many fewer pieces, and bent ones, these are than were asked for."""
        return max(0, self.settings.pieces - len(pieces)) + self._lacking_bent(pieces)

    def _lacking_bent(self, pieces: Sequence[Piece]) -> int:
        if not self.settings.bent:
            return 0
        return self.settings.bent - sum(bool(piece.shape) for piece in pieces)

    def _mirrored(self, piece: Piece) -> Piece:
        return Piece(self.width - piece.x - piece.w, piece.y, piece.w, piece.h)

    def _empty(self, tray: SlidingBoard) -> int:
        pieces = sum(cell_mask(self.width, p.x, p.y, p.w, p.h, p.shape) for p in tray.pieces)
        return self._inside - pieces - sum(1 << y * self.width + x for x, y in tray.obstacles)

    def _corridor(self, tray: SlidingBoard) -> int:
        """Returns the cells between the hero and its target."""
        hero = tray.pieces[0]
        x, y = tray.target
        return cell_mask(self.width, min(x, hero.x), min(y, hero.y), abs(x - hero.x) + hero.w, abs(y - hero.y) + hero.h)

    def _filled(self, tray: SlidingBoard, spare: int, reserved: int) -> SlidingBoard:
        """Adds obstacles and pieces until about `spare` cells are empty. The `reserved` cells stay empty."""
        empty = self._empty(tray)
        free = empty & ~reserved
        corridor = self._corridor(tray) if tray.exit else 0
        obstacles = list(tray.obstacles)
        while len(obstacles) < self.settings.obstacles:
            cell = self._any_cell(free & ~corridor or free)
            obstacles.append(cell)
            free ^= cell_mask(self.width, *cell, 1, 1)
        forms = self._bag
        spare = max(0, spare - (reserved & empty).bit_count())
        with_singles = [*forms, SINGLE]  # these always fit, as the settings have no conflict
        for bag in [forms] * POLICY.fill_tries + [with_singles]:
            pieces = list(tray.pieces)
            left = self._add_bent(pieces, free, spare)
            left = self._add_required(pieces, left, spare)
            self._add_rectangles(pieces, bag, left, spare, corridor)
            if not self.lacking(pieces):
                break
        return replace(tray, pieces=tuple(pieces), obstacles=tuple(obstacles))

    def _add_bent(self, pieces: list[Piece], free: int, spare: int) -> int:
        """Adds as many bent pieces as are still wanted and fit, and returns the cells that are left."""
        for to_come in range(self._lacking_bent(pieces), 0, -1):
            others = max(0, self.settings.pieces - len(pieces) - to_come)
            has_room = free.bit_count() - spare - others >= 4 * to_come
            candidates = []
            if has_room and self.stream.chance(POLICY.large_bent_percent):
                shape = self.stream.choice(list(BENT_FORMS.values()))
                candidates = self.stream.shuffled(orientations(shape))
            candidates += self.stream.shuffled(orientations(BENT_FORMS["corner"]))
            for piece in candidates:
                if placed := self._place(pieces, form_of(piece), free):
                    free ^= placed
                    break
        return free

    def _add_required(self, pieces: list[Piece], free: int, spare: int) -> int:
        """Adds the required forms that are missing and fit, and returns the cells that are left."""
        for form in self._missing(pieces):
            if form.w * form.h <= free.bit_count() - spare:
                free ^= self._place(pieces, form, free)
        return free

    def _add_rectangles(self, pieces: list[Piece], bag: list[PieceForm], free: int, spare: int, corridor: int) -> None:
        """Adds pieces up to the number asked for, or else until only `spare` cells are free."""
        wanted = self.settings.pieces
        hero = pieces[0]
        smallest = min(w * h for w, h, _ in bag)
        while not wanted or len(pieces) < wanted:
            room = free.bit_count() - spare
            to_come = wanted - len(pieces)
            largest = max(smallest, room - smallest * (to_come - 1)) if wanted else room
            bag = [form for form in bag if form.w * form.h <= largest]
            if not bag:
                break
            form = self.stream.choice(bag)
            if wanted:  # of three, the one that best uses up the room
                drawn = form, self.stream.choice(bag), self.stream.choice(bag)
                form = min(drawn, key=lambda each: abs(each.w * each.h * to_come - room))
            blocks_for_good = form.w != form.h and (form.w > form.h) == (hero.w > hero.h)
            usable = free & ~corridor if blocks_for_good else free
            if placed := self._place(pieces, form, usable, may_pair=2 * form.w * form.h <= room):
                free ^= placed
            else:
                bag = [other for other in bag if other != form]

    def _place(self, pieces: list[Piece], form: PieceForm, usable: int, may_pair: bool = False) -> int:
        """Adds a piece, and in a symmetric tray its mirror image. Returns their cells, or 0 if it fits nowhere."""
        w, h, shape = form
        width = self.width
        if w > width or h > self.height:
            return 0
        corners = corners_within(width, self.height, form, usable)
        if self.symmetric:
            corners &= self._symmetric_corners(w, may_pair)
        elif not self.keeps_starts and self.stream.chance(self.variation.snug_percent):
            corners &= -corners  # scattered blocks leave holes that nothing fills
        if not corners:
            return 0
        x, y = self._any_cell(corners)
        pieces.append(Piece(x, y, w, h, shape=shape))
        if self.symmetric and 2 * x + w != width:
            pieces.append(self._mirrored(pieces[-1]))
            return cell_mask(width, x, y, w, h) | cell_mask(width, width - x - w, y, w, h)
        return cell_mask(width, x, y, w, h, shape)

    def _symmetric_corners(self, w: int, may_pair: bool) -> int:
        """Returns the corners at which a piece is in the very middle, or leaves room for its mirror image."""
        corners = 0
        if (self.width - w) % 2 == 0:
            corners |= cell_mask(self.width, (self.width - w) // 2, 0, 1, self.height)
        if may_pair:
            corners |= cell_mask(self.width, 0, 0, max(0, self.width // 2 - w + 1), self.height)
        return corners

    def _any_cell(self, cells: int) -> Cell:
        for _ in range(self.stream.below(cells.bit_count())):
            cells &= cells - 1
        y, x = divmod((cells & -cells).bit_length() - 1, self.width)
        return x, y
