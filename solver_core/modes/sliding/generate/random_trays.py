"""Random trays of the size and contents asked for, and small changes to them. Cells are bits of a Python integer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import ClassVar, Generic, TypeVar

from ....interface.cells import Cell
from ....stream import Stream
from ..board import Piece, SlidingBoard
from ..forms import BENT_FORMS, Form, form_of, orientations
from ..settings import SlidingSettings

Asked = TypeVar("Asked", bound=SlidingSettings)

SINGLE = Form(1, 1)
FILL_TRIES = 12


@cache
def cell_mask(width: int, x: int, y: int, w: int, h: int, shape: str = "") -> int:
    return sum(1 << row * width + column for column, row in Piece(x, y, w, h, shape=shape).cells())


@cache
def _offsets(width: int, form: Form) -> list[int]:
    return [row * width + column for column, row in Piece(0, 0, form.w, form.h, shape=form.shape).cells()]


class RandomTrays(ABC, Generic[Asked]):
    jitter: ClassVar[tuple[int, ...]]  # how a change may alter the number of empty cells
    removals: ClassVar[tuple[int, ...]] = (0, 1, 1, 2, 2, 3)  # how many pieces a change may take out
    snugness: ClassVar[int]  # the percentage of pieces that take the first place in which they fit
    patience = 10  # the rounds of a climb without a better puzzle, before it starts afresh
    round_size: int  # how many are searched together
    symmetric = False  # while true, a tray is its own mirror image from left to right; only for plain settings
    required: tuple[Form, ...] = ()  # every tray has these, as far as they fit

    def __init__(self, settings: Asked, stream: Stream) -> None:
        self.settings = settings
        self.stream = stream
        self.width = settings.width
        self.height = settings.height
        self.cells = len(settings.grid.cells)
        self._inside = sum(1 << y * self.width + x for x, y, _ in settings.grid.cells)
        self._bag = self._forms()

    @abstractmethod
    def _bare(self, sure: bool) -> SlidingBoard:
        """The hero and its goal. If `sure`, they are one step apart."""

    @abstractmethod
    def _spare(self) -> int:
        """How many cells a new tray should leave empty."""

    @abstractmethod
    def _forms(self) -> list[Form]:
        """The rectangles to draw from; the usual ones come several times."""

    def _most_spare(self, emptied: SlidingBoard) -> int:
        """How many cells may stay empty when a tray is filled again after a change."""
        return self.cells

    def renew(self, styled: bool) -> None:
        """Called before each climb. If `styled`, it may choose `symmetric` and `required`."""
        return

    def has_required(self, tray: SlidingBoard) -> bool:
        return not self._missing(tray.pieces)

    def _missing(self, pieces: Sequence[Piece]) -> list[Form]:
        missing = list(self.required)
        for piece in pieces[1:] if missing else ():
            if (form := form_of(piece)) in missing:
                missing.remove(form)
        return missing

    def fresh(self, sure: bool = False) -> SlidingBoard:
        """If `sure`, one move wins it, however crowded the settings make it."""
        tray = self._bare(sure)
        return self._filled(tray, self._spare(), self._corridor(tray) if sure else 0)

    def varied(self, tray: SlidingBoard) -> SlidingBoard:
        """With a piece or three, and perhaps an obstacle, replaced. The hero is the first piece."""
        stream = self.stream
        (hero, *others) = tray.pieces
        spare = self._empty(tray).bit_count() + stream.choice(self.jitter)
        if self.settings.pieces:  # too few pieces leave a loose tray, which only larger ones can tighten
            spare = min(spare, self._spare())
        for _ in range(stream.choice(self.removals)):
            if others:
                gone = others.pop(stream.below(len(others)))
                if self.symmetric and self._mirrored(gone) in others:
                    others.remove(self._mirrored(gone))
        obstacles = list(tray.obstacles)
        if obstacles and (not others or stream.chance(30)):
            obstacles.pop(stream.below(len(obstacles)))
        emptied = replace(tray, pieces=(hero, *others), obstacles=tuple(obstacles))
        spare = min(spare, self._most_spare(emptied))
        return self._filled(emptied, max(spare, self.settings.step_cells), 0)

    def lacking(self, pieces: Sequence[Piece]) -> int:
        """How many fewer pieces, and bent ones, these are than were asked for."""
        bent = self.settings.bent and self.settings.bent - sum(bool(piece.shape) for piece in pieces)
        return max(0, self.settings.pieces - len(pieces)) + bent

    def _mirrored(self, piece: Piece) -> Piece:
        return Piece(self.width - piece.x - piece.w, piece.y, piece.w, piece.h)

    def _empty(self, tray: SlidingBoard) -> int:
        pieces = sum(cell_mask(self.width, p.x, p.y, p.w, p.h, p.shape) for p in tray.pieces)
        return self._inside - pieces - sum(1 << y * self.width + x for x, y in tray.obstacles)

    def _corridor(self, tray: SlidingBoard) -> int:
        """The cells between the hero and its target."""
        hero = tray.pieces[0]
        (x, y) = tray.target
        return cell_mask(self.width, min(x, hero.x), min(y, hero.y), abs(x - hero.x) + hero.w, abs(y - hero.y) + hero.h)

    def _filled(self, tray: SlidingBoard, spare: int, reserved: int) -> SlidingBoard:
        empty = self._empty(tray)
        free = empty & ~reserved
        corridor = self._corridor(tray) if tray.exit else 0
        obstacles = list(tray.obstacles)
        while len(obstacles) < self.settings.obstacles:
            obstacles.append(cell := self._any_cell(free & ~corridor or free))
            free ^= cell_mask(self.width, *cell, 1, 1)
        forms = self._bag
        spare = max(0, spare - (reserved & empty).bit_count())
        for bag in [forms] * FILL_TRIES + [[*forms, SINGLE]]:  # singles always fit, as the settings have no conflict
            pieces = list(tray.pieces)
            left = self._add_required(pieces, self._add_bent(pieces, free, spare), spare)
            self._add_rectangles(pieces, bag, left, spare, corridor)
            if not self.lacking(pieces):
                break
        return replace(tray, pieces=tuple(pieces), obstacles=tuple(obstacles))

    def _add_bent(self, pieces: list[Piece], free: int, spare: int) -> int:
        """As many as are still wanted and fit. Returns the cells that are left."""
        wanted = self.settings.bent and self.settings.bent - sum(bool(piece.shape) for piece in pieces)
        for to_come in range(wanted, 0, -1):
            others = max(0, self.settings.pieces - len(pieces) - to_come)
            has_room = free.bit_count() - spare - others >= 4 * to_come
            shape = self.stream.choice(list(BENT_FORMS.values())) if has_room and self.stream.chance(50) else ""
            corners = orientations(BENT_FORMS["corner"])
            for piece in [*self.stream.shuffled(orientations(shape) if shape else ()), *self.stream.shuffled(corners)]:
                if placed := self._place(pieces, form_of(piece), free):
                    free ^= placed
                    break
        return free

    def _add_required(self, pieces: list[Piece], free: int, spare: int) -> int:
        """Returns the cells that are left."""
        missing = self._missing(pieces)
        while missing:
            form = missing.pop(0)
            room = free.bit_count() - spare
            area = form.w * form.h
            placed = self._place(pieces, form, free, may_pair=2 * area <= room) if area <= room else 0
            if placed.bit_count() > area and form in missing:  # its mirror image is the next one
                missing.remove(form)
            free ^= placed
        return free

    def _add_rectangles(self, pieces: list[Piece], bag: list[Form], free: int, spare: int, corridor: int) -> None:
        """Up to the number of pieces asked for, or else until only `spare` cells are free."""
        wanted = self.settings.pieces
        hero = pieces[0]
        smallest = min(w * h for w, h, _ in bag)
        while not wanted or len(pieces) < wanted:
            room = free.bit_count() - spare
            to_come = wanted - len(pieces)
            largest = max(smallest, room - smallest * (to_come - 1)) if wanted else room
            if not (bag := [form for form in bag if form.w * form.h <= largest]):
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

    def _place(self, pieces: list[Piece], form: Form, usable: int, may_pair: bool = False) -> int:
        """Adds a piece, and in a symmetric tray its mirror image. Returns their cells, or 0 if it fits nowhere."""
        (w, h, shape) = form
        width = self.width
        if w > width or h > self.height:
            return 0
        corners = cell_mask(width, 0, 0, width - w + 1, self.height - h + 1)
        for offset in _offsets(width, form):
            corners &= usable >> offset
        if self.symmetric:
            left = cell_mask(width, 0, 0, max(0, width // 2 - w + 1) * may_pair, self.height)
            corners &= left | cell_mask(width, (width - w) // 2, 0, (width - w + 1) % 2, self.height)
        if self.stream.chance(self.snugness):
            corners &= -corners  # scattered blocks leave holes that nothing fills
        if not corners:
            return 0
        x, y = self._any_cell(corners)
        pieces.append(Piece(x, y, w, h, shape=shape))
        if self.symmetric and 2 * x + w != width:
            pieces.append(self._mirrored(pieces[-1]))
            return cell_mask(width, x, y, w, h) | cell_mask(width, width - x - w, y, w, h)
        return cell_mask(width, x, y, w, h, shape)

    def _any_cell(self, cells: int) -> Cell:
        for _ in range(self.stream.below(cells.bit_count())):
            cells &= cells - 1
        y, x = divmod((cells & -cells).bit_length() - 1, self.width)
        return x, y
