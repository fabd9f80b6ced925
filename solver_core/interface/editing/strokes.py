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
    """From cells such as `r1c1 r1c3`, or `r1c1l2` in the second layer. The cells between them are filled in."""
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
    """A quick drag skips cells, so it goes to `end` a step at a time."""
    cells = list(stroke) or [end]
    while cells[-1] != end:
        axis = _longest_axis(cells[-1], end)
        step = 1 if end[axis] > cells[-1][axis] else -1
        cells.append(tuple(along + step * (each == axis) for each, along in enumerate(cells[-1])))
    return tuple(cells)


def straightened(stroke: Stroke) -> Stroke:
    """A line from its first cell, as far as it went along its main axis."""
    first = stroke[0]
    last = stroke[-1]
    axis = _longest_axis(first, last)
    return extended((first,), (*first[:axis], last[axis], *first[axis + 1 :]))


def without_loops(stroke: Stroke) -> Stroke:
    """Going back over a cell takes back what was drawn since."""
    cells: list[Cell] = []
    for cell in stroke:
        cells = cells[: cells.index(cell) + 1] if cell in cells else [*cells, cell]
    return tuple(cells)


def in_reading_order(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted(set(cells), key=lambda cell: cell[::-1]))


def with_holes_drawn(grid: CellGrid, stroke: Stroke) -> CellGrid:
    """A stroke that starts on a hole fills holes, and any other cuts them."""
    return grid.with_holes({*grid.holes, *stroke} if grid.holds(stroke[0]) else set(grid.holes).difference(stroke))


def _longest_axis(start: Cell, end: Cell) -> int:
    return max(range(3), key=lambda axis: abs(end[axis] - start[axis]))
