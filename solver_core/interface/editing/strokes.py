"""A stroke is the cells that a drag passes, in order. A click is a stroke of one cell."""

import re
from collections.abc import Sequence

from ...errors import InputError
from ..cells import Cell, CellGrid

Stroke = tuple[Cell, ...]
BRUSHES = {
    "piece": "Drag across cells to draw a piece",
    "snake": "Drag from the tail to the head",
    "hero": "Drag across the cells where the hero is to start",
    "target": "Click the top-left cell of the hero's target",
    "obstacle": "Drag across cells to block them",
    "checkpoint": "Drag across the cells that must be covered",
    "light": "Drag across cells to change their start",
    "hole": "Drag to cut holes, or from a hole to fill them",
}


def read_stroke(text: str, grid: CellGrid) -> Stroke:
    """Reads cells such as `r1c1 r1c3`, or `r1c1l2` in the second layer, and fills in the cells between them."""
    stroke: Stroke = ()
    for word in text.lower().replace(",", " ").split():
        if not (found := re.fullmatch(r"r(\d{1,4})c(\d{1,4})(?:l(\d{1,4}))?", word)):
            raise InputError(f"a cell is written as r2c3, or r2c3l4 in a lattice, not {word[:20]!r}")
        y, x, z = (int(number) - 1 for number in found.groups("1"))
        if not grid.in_box((x, y, z)):
            raise InputError(f"{word} is off the board, which is {grid.size_in_words}")
        stroke = extended(stroke, (x, y, z))
    if not stroke:
        raise InputError("name the cells to draw on, such as r1c1 r1c3")
    return stroke


def stroke_text(stroke: Stroke) -> str:
    return " ".join(f"r{y + 1}c{x + 1}l{z + 1}" for x, y, z in stroke)


def extended(stroke: Stroke, end: Cell) -> Stroke:
    """Extends a stroke to `end` a cell at a time, because a quick drag skips cells."""
    cells = list(stroke) or [end]
    while cells[-1] != end:
        axis = _longest_axis(cells[-1], end)
        step = 1 if end[axis] > cells[-1][axis] else -1
        following = list(cells[-1])
        following[axis] += step
        cells.append(tuple(following))
    return tuple(cells)


def straightened(stroke: Stroke) -> Stroke:
    """Returns a straight line from the stroke's first cell, as far as the stroke went along its main axis."""
    first = stroke[0]
    last = stroke[-1]
    axis = _longest_axis(first, last)
    return extended((first,), (*first[:axis], last[axis], *first[axis + 1 :]))


def without_loops(stroke: Stroke) -> Stroke:
    """Cuts the loops out of a stroke: going back over a cell takes back what was drawn since."""
    cells: list[Cell] = []
    for cell in stroke:
        cells = cells[: cells.index(cell) + 1] if cell in cells else [*cells, cell]
    return tuple(cells)


def in_reading_order(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted(set(cells), key=lambda cell: cell[::-1]))


def with_holes_drawn(grid: CellGrid, stroke: Stroke) -> CellGrid:
    """Applies a stroke of the hole brush. One that starts on a hole fills holes, and any other cuts them."""
    if grid.holds(stroke[0]):
        return grid.with_holes([*grid.holes, *stroke])
    return grid.with_holes(set(grid.holes).difference(stroke))


def _longest_axis(start: Cell, end: Cell) -> int:
    return max(range(3), key=lambda axis: abs(end[axis] - start[axis]))
