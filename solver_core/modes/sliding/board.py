"""A tray of sliding blocks, and the law by which they move."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import count
from typing import NamedTuple

from ...errors import InputError
from ...interface.cells import Cell, CellGrid
from ...interface.roles import PartRef, Role
from ...labels import letter

MAX_SIDE = 16
STEPS = {"right": (1, 0), "left": (-1, 0), "up": (0, -1), "down": (0, 1)}
COUNTINGS = ("slides", "paths")

Position = tuple[Cell, ...]  # the top-left cell of each piece's box


class Move(NamedTuple):
    piece: int
    direction: str
    distance: int


class Exit(NamedTuple):
    side: str
    index: int  # type: ignore[assignment]  # the row or column of the hero's top-left cell

    def target(self, width: int, height: int, w: int, h: int) -> Cell:
        """Returns the top-left cell of a hero of `w` by `h` that touches this exit."""
        lane = self.index
        return {"left": (0, lane), "right": (width - w, lane), "up": (lane, 0), "down": (lane, height - h)}[self.side]


@dataclass(frozen=True)
class Piece:
    """A block at its start: its box, and the cells that it covers within the box."""

    x: int
    y: int
    w: int
    h: int
    hero: bool = False
    label: str = ""  # as typed; `SlidingBoard.label` gives one to every piece
    shape: str = ""  # its cells within the box, such as `#./##`; empty for a rectangle

    @classmethod
    def covering(cls, cells: Collection[Cell], hero: bool = False, label: str = "") -> Piece:
        """The piece that covers exactly these cells."""
        columns = [cell[0] for cell in cells]
        rows = [cell[1] for cell in cells]
        x = min(columns)
        y = min(rows)
        w = max(columns) - x + 1
        h = max(rows) - y + 1
        grid = CellGrid.from_cells((w, h), {(cell[0] - x, cell[1] - y, 0) for cell in cells})
        return cls(x, y, w, h, hero, label, grid.shape)

    @property
    def area(self) -> int:
        return self.shape.count("#") or self.w * self.h

    @property
    def indent(self) -> int:
        """The number of columns between the box's top-left cell and the first cell that the piece covers."""
        return self.shape.index("#") if self.shape else 0

    @property
    def anchor(self) -> int:
        """The first cell that the piece covers at the start, by which a search tells it."""
        return self.y * MAX_SIDE + self.x + self.indent

    def cells(self, corner: Cell | None = None) -> list[Cell]:
        """Returns the piece's cells in reading order: at the start, or with its box's top-left cell on `corner`."""
        x, y = corner or (self.x, self.y)
        return [(x + across, y + down) for across, down, _ in _grid(self.w, self.h, self.shape).cells]


@lru_cache(1024)
def _grid(width: int, height: int, shape: str) -> CellGrid:
    """Returns a shared grid, because a grid remembers its cells."""
    return CellGrid(width, height, 1, shape)


@dataclass(frozen=True)
class SlidingBoard:
    """A Gridlock or Klotski board as it starts. The code also calls it a tray."""

    width: int
    height: int
    pieces: tuple[Piece, ...]
    obstacles: tuple[Cell, ...]
    checkpoints: tuple[Cell, ...]
    target: Cell  # of the top-left cell of the hero's box
    exit: Exit | None = None  # only in Gridlock, where it is also what ties cars to their lanes
    shape: str = ""  # as in `CellGrid`
    counting: str = "slides"

    @cached_property
    def hero(self) -> int:
        return next(index for index, piece in enumerate(self.pieces) if piece.hero)

    @property
    def start(self) -> Position:
        return tuple((piece.x, piece.y) for piece in self.pieces)

    @property
    def journey(self) -> int:
        """The cells, across and down, from the hero to its target."""
        hero = self.pieces[self.hero]
        return abs(hero.x - self.target[0]) + abs(hero.y - self.target[1])

    def axes(self, index: int) -> str:
        """Returns the axes along which a piece may move: "x", "y" or "xy"."""
        piece = self.pieces[index]
        if self.exit is None or piece.w == piece.h:
            return "xy"
        return "x" if piece.w > piece.h else "y"

    @property
    def keeps_lanes(self) -> bool:
        """Whether every piece moves along one axis only, as in Gridlock without square blocks."""
        return self.exit is not None and all(piece.w != piece.h for piece in self.pieces)

    def label(self, index: int) -> str:
        return self._labels[index]

    @cached_property
    def _labels(self) -> list[str]:
        typed = {piece.label for piece in self.pieces}
        spare = (name for name in map(letter, count()) if name not in typed)
        return [piece.label or next(spare) for piece in self.pieces]

    @property
    def grid(self) -> CellGrid:
        return _grid(self.width, self.height, self.shape)

    @property
    def holes(self) -> tuple[Cell, ...]:
        """The cells of the box that are outside the shape."""
        return tuple((x, y) for x, y, _ in self.grid.holes)

    @cached_property
    def walls(self) -> frozenset[Cell]:
        """The cells of the box that no piece can enter."""
        return frozenset((*self.obstacles, *self.holes))

    @property
    def empty_cells(self) -> int:
        """The number of cells that are neither a wall nor under a piece."""
        return self.width * self.height - len(self.walls) - sum(piece.area for piece in self.pieces)

    @property
    def counts_paths(self) -> bool:
        """Whether slides of one piece in a row are one move."""
        return self.counting == "paths"

    def owners(self, position: Position) -> dict[Cell, int]:
        """The piece on each covered cell."""
        return {cell: index for index, piece in enumerate(self.pieces) for cell in piece.cells(position[index])}

    def starting_at(self, position: Position) -> SlidingBoard:
        """Returns this board with its pieces moved to `position`."""
        return replace(self, pieces=tuple(replace(piece, x=x, y=y) for piece, (x, y) in zip(self.pieces, position)))

    def in_reading_order(self) -> SlidingBoard:
        """Returns this board with the hero first and the other pieces in reading order, which their letters follow."""
        pieces = sorted(self.pieces, key=lambda piece: (not piece.hero, piece.y, piece.x, piece.indent))
        return replace(self, pieces=tuple(pieces), obstacles=tuple(sorted(self.obstacles)))


class BlockedSlide(InputError):
    """A slide that the rules forbid, with the parts that are in its way."""

    def __init__(self, message: str, blockers: list[PartRef] | None = None) -> None:
        super().__init__(message)
        self.blockers = blockers or []


def axis_of(direction: str) -> str:
    return "x" if STEPS[direction][0] else "y"


def place(cell: Cell) -> str:
    """Names a cell as people read it, by row and column from 1."""
    return f"row {cell[1] + 1}, column {cell[0] + 1}"


def apply(tray: SlidingBoard, position: Position, move: Move) -> Position:
    """Returns the position after a move. Raises `BlockedSlide`, naming what is in the way."""
    if move.distance < 1:
        raise BlockedSlide(f"{tray.label(move.piece)} must move at least one cell")
    path = _path(tray, position, tray.owners(position), move.piece, move.direction)
    corners = [next(path) for _ in range(move.distance)]
    return (*position[: move.piece], corners[-1], *position[move.piece + 1 :])


def moves(tray: SlidingBoard, position: Position) -> Iterator[Move]:
    owners = tray.owners(position)
    for index in range(len(tray.pieces)):
        for direction in STEPS:
            with suppress(InputError):
                for distance, _ in enumerate(_path(tray, position, owners, index, direction), 1):
                    yield Move(index, direction, distance)


def won(tray: SlidingBoard, position: Position) -> bool:
    return position[tray.hero] == tray.target and tray.owners(position).keys() >= set(tray.checkpoints)


def _path(
    tray: SlidingBoard, position: Position, owners: dict[Cell, int], index: int, direction: str
) -> Iterator[Cell]:
    """Yields the corners that a sliding piece passes, and raises `BlockedSlide` at whatever stops it."""
    name = tray.label(index)
    x, y = position[index]
    dx, dy = STEPS[direction]
    if axis_of(direction) not in tray.axes(index):
        raise BlockedSlide(f"{name} only slides {'sideways' if dy else 'up and down'}")
    while True:
        x += dx
        y += dy
        cells = tray.pieces[index].cells((x, y))
        met = {(Role.PIECE, owners[cell]) for cell in cells if owners.get(cell, index) != index}
        met |= {(Role.OBSTACLE, tray.obstacles.index(cell)) for cell in cells if cell in tray.obstacles}
        for cell in cells:
            if not tray.grid.holds(cell):
                raise BlockedSlide(f"{name} is blocked by the wall")
            if cell in tray.obstacles:
                raise BlockedSlide(f"{name} is blocked by the obstacle at {place(cell)}", sorted(met))
            if owners.get(cell, index) != index:
                raise BlockedSlide(f"{name} is blocked by {tray.label(owners[cell])}", sorted(met))
        yield x, y
