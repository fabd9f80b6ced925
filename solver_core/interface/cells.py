"""Cells, and the grid that a board's cells lie in. x runs right, y down, and z away from the viewer."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, product
from typing import Protocol, TypeVar

from .. import fields
from ..errors import InputError
from ..fields import Json

Cell = tuple[int, ...]  # (x, y) on a sliding board, and (x, y, z) elsewhere
CORNER: Cell = (0, 0, 0)
INSIDE = "#"
OUTSIDE = "."


@dataclass(frozen=True)
class CellGrid:
    """Which cells a board has: a box, less the holes that its shape leaves."""

    width: int
    height: int
    depth: int = 1
    shape: str = ""  # such as `.#./###`, where `/` ends a row and `|` a layer; empty if there is no hole

    @classmethod
    def from_mask(cls, size: Sequence[int], mask: Iterable[object]) -> "CellGrid":
        """Makes a grid from a value for each cell of the box, in reading order. A true one is inside."""
        width, height, depth = (*size, 1)[:3]
        marks = "".join(INSIDE if inside else OUTSIDE for inside in mask)
        if INSIDE not in marks:
            raise InputError(f"the shape is empty; it needs at least one {INSIDE}")
        rows = [marks[at : at + width] for at in range(0, len(marks), width)]
        text = "|".join("/".join(rows[at : at + height]) for at in range(0, len(rows), height))
        return cls(width, height, depth, text if OUTSIDE in marks else "")

    @classmethod
    def from_cells(cls, size: Sequence[int], inside: Container[Cell]) -> "CellGrid":
        """Makes a grid from the cells that are inside, given as (x, y, z)."""
        return cls.from_mask(size, (cell in inside for cell in box(CORNER, (*size, 1)[:3])))

    @classmethod
    def from_text(cls, text: str) -> "CellGrid":
        """Makes the grid that a shape draws. A line break also ends a row, and spaces mean nothing."""
        if strange := re.search(r"[^#./|\s]", text):
            raise InputError(f"the shape has a {strange[0]!r}; write # inside and . outside, and / after each row")
        layers = [re.findall("[#.]+", layer) for layer in re.sub(r"[^\S\n]", "", text).split("|")]
        layers = [rows for rows in layers if rows] or [[OUTSIDE]]
        width, height = _size_of_layers(layers)
        marks = (mark == INSIDE for rows in layers for row in rows for mark in row)
        return cls.from_mask((width, height, len(layers)), marks)

    @classmethod
    def read(cls, shape: object, width: int, height: int, depth: int = 1) -> "CellGrid":
        """Reads the grid of a stored board or piece, whose `shape` may be missing."""
        full = cls(width, height, depth)
        if shape in (None, ""):
            return full
        text = fields.text(shape, "shape")
        if len(text) > 8 * width * height * depth + 1000:  # spaces and line breaks are allowed for
            raise InputError(f"the shape is too large for a size of {full.size_in_words}")
        grid = cls.from_text(text)
        if grid.size != full.size:
            raise InputError(f"the shape is {grid.size_in_words}, but the size given is {full.size_in_words}")
        return grid

    def shape_json(self) -> Json:
        """Returns the `shape` key to store. A board without holes has none, so that its pack stays at version 1."""
        return {"shape": self.shape} if self.shape else {}

    @property
    def size(self) -> tuple[int, int, int]:
        return self.width, self.height, self.depth

    @property
    def size_in_words(self) -> str:
        return "x".join(map(str, self.size if self.depth > 1 else self.size[:2]))

    @cached_property
    def mask(self) -> tuple[bool, ...]:
        """Whether each cell of the box is inside, in reading order."""
        if not self.shape:
            return (True,) * (self.width * self.height * self.depth)
        return tuple(mark == INSIDE for mark in self.shape if mark not in "/|")

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """The cells that are inside, in reading order."""
        return tuple(compress(box(CORNER, self.size), self.mask))

    @cached_property
    def holes(self) -> tuple[Cell, ...]:
        return tuple(cell for cell, inside in zip(box(CORNER, self.size), self.mask) if not inside)

    def in_box(self, cell: Cell) -> bool:
        return all(0 <= along < side for along, side in zip(cell, self.size))

    def holds(self, cell: Cell) -> bool:
        """Whether the cell is in the box and is no hole."""
        x, y, z = (*cell, 0)[:3]
        return self.in_box(cell) and (not self.shape or self.mask[x + self.width * (y + self.height * z)])

    def with_holes(self, holes: Iterable[Cell]) -> "CellGrid":
        """Returns the same box with exactly these holes."""
        return CellGrid.from_cells(self.size, set(box(CORNER, self.size)).difference(holes))

    def resized(self, width: int, height: int, depth: int = 1) -> "CellGrid":
        """Returns the grid at another size.

        Cells come and go at the right, the bottom and the back; new ones are inside.
        """
        return CellGrid(width, height, depth).with_holes(self.holes)


def _size_of_layers(layers: list[list[str]]) -> tuple[int, int]:
    """Returns the width and height that all the layers share. Raises InputError if they are ragged."""
    width = len(layers[0][0])
    height = len(layers[0])
    for z, rows in enumerate(layers, 1):
        if len(rows) != height:
            raise InputError(f"the shape is ragged: layer {z} has a height of {len(rows)}, and layer 1 of {height}")
        for y, row in enumerate(rows, 1):
            if len(row) != width:
                where = f"row {y} of layer {z}" if len(layers) > 1 else f"row {y}"
                raise InputError(f"the shape is ragged: {where} has a width of {len(row)}, and row 1 of {width}")
    return width, height


class HasGrid(Protocol):
    @property
    def grid(self) -> CellGrid: ...


BoardWithCells = TypeVar("BoardWithCells", bound=HasGrid)


def box(corner: Sequence[int], size: Sequence[int]) -> tuple[Cell, ...]:
    """Lists the cells of a box in reading order."""
    xs, ys, zs = (range(start, start + side) for start, side in zip(corner, size))
    return tuple((x, y, z) for z, y, x in product(zs, ys, xs))


def size_of(cells: Iterable[Cell]) -> Cell:
    """Returns the size of the smallest box around the cells."""
    width, height, depth = (max(along) - min(along) + 1 for along in zip(*cells))
    return width, height, depth


def place_of(cell: Cell, grid: CellGrid) -> str:
    """Says where a cell is, as people count: `row 2, column 3`."""
    return f"row {cell[1] + 1}, column {cell[0] + 1}" + (f", layer {cell[2] + 1}" if grid.depth > 1 else "")
