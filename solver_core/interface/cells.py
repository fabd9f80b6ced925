"""Cells, and the grid that a board's cells lie in. x runs right, y down, and z away from the viewer."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple, Protocol, TypeVar

Cell = tuple[int, ...]  # (x, y) on a sliding board, and (x, y, z) elsewhere
CORNER: Cell = (0, 0, 0)


class CellGrid(NamedTuple):
    """Which cells a board has."""

    width: int
    height: int
    depth: int = 1

    @property
    def cells(self) -> tuple[Cell, ...]:
        return box(CORNER, self)

    def holds(self, cell: Cell) -> bool:
        return all(0 <= along < side for along, side in zip(cell, self))


class HasGrid(Protocol):
    @property
    def grid(self) -> CellGrid: ...


BoardWithCells = TypeVar("BoardWithCells", bound=HasGrid)


def box(corner: Sequence[int], size: Sequence[int]) -> tuple[Cell, ...]:
    """In reading order."""
    xs, ys, zs = (range(start, start + side) for start, side in zip(corner, size))
    return tuple((x, y, z) for z, y, x in product(zs, ys, xs))


def size_of(cells: Iterable[Cell]) -> Cell:
    width, height, depth = (max(along) - min(along) + 1 for along in zip(*cells))
    return width, height, depth
