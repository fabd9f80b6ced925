"""Random trays of the size and contents asked for, and small changes to them. Cells are bits of a Python integer."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cache
from typing import ClassVar, Generic, TypeVar

from ...interface.cells import Cell
from ...stream import Stream
from .board import STEPS, Exit, Piece, SlidingBoard, axis_of
from .settings import GridlockSettings, KlotskiSettings, SlidingSettings

MeshBuilder = tuple[int, int]
Asked = TypeVar("Asked", bound=SlidingSettings)

SINGLE = (1, 1)
FILL_TRIES = 12


@cache
def _box(width: int, x: int, y: int, w: int, h: int) -> int:
    return sum(1 << row * width + column for column, row in Piece(x, y, w, h).cells())


@cache
def _offsets(width: int, w: int, h: int) -> list[int]:
    return [row * width + column for column, row in Piece(0, 0, w, h).cells()]


class RandomTrays(ABC, Generic[Asked]):
    jitter: ClassVar[tuple[int, ...]]  # how a change may alter the number of empty cells
    snugness: ClassVar[int]  # the percentage of pieces that take the first place in which they fit

    def __init__(self, settings: Asked, stream: Stream) -> None:
        self.settings, self.stream = settings, stream
        self.width, self.height, self.cells = settings.width, settings.height, settings.width * settings.height

    @abstractmethod
    def _bare(self, sure: bool) -> SlidingBoard:
        """The hero and its goal. If `sure`, they are one step apart."""

    @abstractmethod
    def _spare(self) -> int:
        """How many cells a new tray should leave empty."""

    @abstractmethod
    def _shapes(self) -> list[MeshBuilder]:
        """To draw from; the usual ones come several times."""

    def fresh(self, sure: bool = False) -> SlidingBoard:
        """If `sure`, one move wins it, however crowded the settings make it."""
        tray = self._bare(sure)
        return self._filled(tray, self._spare(), self._corridor(tray) if sure else 0)

    def varied(self, tray: SlidingBoard) -> SlidingBoard:
        """With a piece or three, and perhaps an obstacle, replaced. The hero is the first piece."""
        stream, (hero, *others) = self.stream, tray.pieces
        spare = self.cells - self._taken(tray).bit_count() + stream.choice(self.jitter)
        if self.settings.pieces:  # too few pieces leave a loose tray, which only larger ones can tighten
            spare = min(spare, self._spare())
        for _ in range(min(len(others), stream.choice((0, 1, 1, 2, 2, 3)))):
            others.pop(stream.below(len(others)))
        obstacles = list(tray.obstacles)
        if obstacles and (not others or stream.chance(30)):
            obstacles.pop(stream.below(len(obstacles)))
        emptied = replace(tray, pieces=(hero, *others), obstacles=tuple(obstacles))
        return self._filled(emptied, max(spare, self.settings.step_cells), 0)

    def _taken(self, tray: SlidingBoard) -> int:
        pieces = sum(_box(self.width, piece.x, piece.y, piece.w, piece.h) for piece in tray.pieces)
        return pieces + sum(1 << y * self.width + x for x, y in tray.obstacles)

    def _corridor(self, tray: SlidingBoard) -> int:
        """The cells between the hero and its target."""
        hero, (x, y) = tray.pieces[0], tray.target
        return _box(self.width, min(x, hero.x), min(y, hero.y), abs(x - hero.x) + hero.w, abs(y - hero.y) + hero.h)

    def _filled(self, tray: SlidingBoard, spare: int, reserved: int) -> SlidingBoard:
        empty = (1 << self.cells) - 1 & ~self._taken(tray)
        free = empty & ~reserved
        corridor = self._corridor(tray) if tray.exit else 0
        obstacles = list(tray.obstacles)
        while len(obstacles) < self.settings.obstacles:
            obstacles.append(cell := self._any_cell(free & ~corridor or free))
            free ^= _box(self.width, *cell, 1, 1)
        shapes, spare = self._shapes(), max(0, spare - (reserved & empty).bit_count())
        for bag in [shapes] * FILL_TRIES + [[*shapes, SINGLE]]:  # singles always fit, as the settings have no conflict
            pieces = self._packed(tray, bag, free, spare, corridor)
            if len(pieces) >= self.settings.pieces:
                break
        return replace(tray, pieces=pieces, obstacles=tuple(obstacles))

    def _packed(
        self, tray: SlidingBoard, bag: list[MeshBuilder], free: int, spare: int, corridor: int
    ) -> tuple[Piece, ...]:
        """Adds pieces up to the number asked for, or else until only `spare` cells are free."""
        pieces, wanted, hero = list(tray.pieces), self.settings.pieces, tray.pieces[0]
        smallest = min(w * h for w, h in bag)
        while not wanted or len(pieces) < wanted:
            room, to_come = free.bit_count() - spare, wanted - len(pieces)
            largest = max(smallest, room - smallest * (to_come - 1)) if wanted else room
            if not (bag := [(w, h) for w, h in bag if w * h <= largest]):
                break
            drawn = [self.stream.choice(bag) for _ in range(3 if wanted else 1)]
            w, h = shape = min(drawn, key=lambda size: abs(size[0] * size[1] * to_come - room))  # to use up the room
            blocks_for_good = w != h and (w > h) == (hero.w > hero.h)
            usable = free & ~corridor if blocks_for_good else free
            corners = _box(self.width, 0, 0, self.width - w + 1, self.height - h + 1)
            for offset in _offsets(self.width, w, h):
                corners &= usable >> offset
            if self.stream.chance(self.snugness):
                corners &= -corners  # scattered blocks leave holes that nothing fills
            if corners:
                x, y = self._any_cell(corners)
                pieces.append(Piece(x, y, w, h))
                free ^= _box(self.width, x, y, w, h)
            else:
                bag = [other for other in bag if other != shape]
        return tuple(pieces)

    def _any_cell(self, cells: int) -> Cell:
        for _ in range(self.stream.below(cells.bit_count())):
            cells &= cells - 1
        y, x = divmod((cells & -cells).bit_length() - 1, self.width)
        return x, y


class RandomGridlockTrays(RandomTrays[GridlockSettings]):
    jitter = (-3, -2, -1, 0, 0, 0, 1, 2)
    snugness = 50

    def __init__(self, settings: GridlockSettings, stream: Stream) -> None:
        super().__init__(settings, stream)
        self.side = stream.choice(list(STEPS)) if settings.exit_side == "any" else settings.exit_side

    def _bare(self, sure: bool) -> SlidingBoard:
        sideways = axis_of(self.side) == "x"
        (w, h), length, lanes = ((2, 1), self.width, self.height) if sideways else ((1, 2), self.height, self.width)
        margin = lanes > 4  # beside a wall the hero is crossed from one side only
        way_out = Exit(self.side, self.stream.between(margin, lanes - 1 - margin))
        away = 1 if sure or self.settings.obstacles > self.cells // 2 else self.stream.between(1, length - 2)
        (x, y), (dx, dy) = way_out.target(self.width, self.height, w, h), STEPS[self.side]
        hero = Piece(x - dx * away, y - dy * away, w, h, hero=True)
        return SlidingBoard(self.width, self.height, (hero,), (), (), (x, y), way_out)

    def _spare(self) -> int:
        floor = self.settings.floor
        return max(1, self.stream.between(min(floor // 6, 6), min(floor // 3, 9)))

    def _shapes(self) -> list[MeshBuilder]:
        floor, pieces = self.settings.floor, self.settings.pieces
        trucks = max(1, (self.width + self.height) // 2 - 4)  # they tie a large tray together
        cars = [(2, 1), (1, 2)] * 3 + [(3, 1), (1, 3)] * trucks
        if self.cells > 36 and 0 < 4 * pieces < floor:
            cars += [(4, 1), (1, 4)] * trucks
        shapes = [(w, h) for w, h in cars if w < self.width and h < self.height]
        narrowest = min(self.width, self.height)
        is_hard = self.settings.window.low > floor // 3 or self.settings.stars > 3
        if floor <= 16 or narrowest <= 3 + is_hard or 2 * pieces > floor * 7 // 8:
            shapes += [SINGLE] * 2  # cars alone give too few puzzles here, or do not fit
        return shapes


class RandomKlotskiTrays(RandomTrays[KlotskiSettings]):
    jitter = (-1, 0, 0, 0, 0, 0, 0, 1)
    snugness = 80

    def _bare(self, sure: bool) -> SlidingBoard:
        """The target only holds a place until the survey chooses one."""
        w, h = self.settings.hero_width, self.settings.hero_height
        dx, dy = (1, 0) if w > h or (w == h and self.stream.chance(50)) else (0, 1)  # so it enters the fewest cells
        x, y = self.stream.between(0, self.width - w - dx), self.stream.between(0, self.height - h - dy)
        (x, y), target = self.stream.shuffled([(x, y), (x + dx, y + dy)])
        return SlidingBoard(self.width, self.height, (Piece(x, y, w, h, hero=True),), (), (), target)

    @property
    def _coarse(self) -> bool:
        """Among small blocks each step of the hero costs so many moves that it would never cross a large tray."""
        return self.settings.floor >= 30 and not self.settings.pieces

    def _spare(self) -> int:
        if self._coarse:
            return self.stream.between(4, 5)  # so that a square can pass
        return 2 + self.stream.chance(15) + self.stream.below(1 + self.cells // 25)

    def _shapes(self) -> list[MeshBuilder]:
        floor, pieces = self.settings.floor, self.settings.pieces
        if self._coarse:
            return [(2, 1), (1, 2), (3, 1), (1, 3), (3, 2), (2, 3)] + [(2, 2)] * 6
        shapes = [SINGLE] * 3 + [(2, 1), (1, 2)] * 3
        if floor > 30 or 0 < 2 * pieces < floor - 2:
            shapes += [(3, 1), (1, 3), (2, 2)]
        if 0 < 3 * pieces < floor:
            shapes += [(3, 2), (2, 3), (2, 2)]
        if 0 < 5 * pieces < floor and min(self.width, self.height) > 4:
            shapes += [(3, 3), (4, 2), (2, 4)]
        return shapes
