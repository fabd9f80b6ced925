"""Cells and directions, and tables that make a look along a line of cells one slice of a flat list."""

from functools import lru_cache

from ...interface.cells import CORNER, Cell, box

# Opposites are side by side, and a flat board has the first four.
STEPS: dict[str, Cell] = {
    "left": (-1, 0, 0),
    "right": (1, 0, 0),
    "up": (0, -1, 0),
    "down": (0, 1, 0),
    "out": (0, 0, -1),
    "in": (0, 0, 1),
}
DIRECTIONS = tuple(STEPS)


def shifted(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + step[0] * times, cell[1] + step[1] * times, cell[2] + step[2] * times


def direction_between(cell: Cell, neighbour: Cell) -> str | None:
    """Names the direction from a cell to its neighbour, or returns None if they do not share a face."""
    step = shifted(neighbour, cell, -1)
    return next((direction for direction, each in STEPS.items() if each == step), None)


class BoxTables:
    """Look-up tables for a box of cells.

    A `cell_id` is a cell's place in reading order. A `direction_id` is a direction's place in `DIRECTIONS`, so
    `direction_id ^ 1` is its opposite, and `direction_id >> 1` its axis.
    """

    def __init__(self, width: int, height: int, depth: int) -> None:
        self.cells = list(box(CORNER, (width, height, depth)))
        self.id_of = {cell: cell_id for cell_id, cell in enumerate(self.cells)}
        self.cell_ids = range(len(self.cells))
        self.direction_ids = range(6 if depth > 1 else 4)
        self.strides = (-1, 1, -width, width, -width * height, width * height)
        # By direction and cell: the number of cells up to the edge, and the slice of them, nearest first.
        room = [(x, width - 1 - x, y, height - 1 - y, z, depth - 1 - z) for x, y, z in self.cells]
        self.room = [[each[direction_id] for each in room] for direction_id in self.direction_ids]
        self.rays = [
            [self._ray(cell_id, direction_id) for cell_id in self.cell_ids] for direction_id in self.direction_ids
        ]
        self.neighbours = [self._neighbours(cell_id) for cell_id in self.cell_ids]
        self.rows = _winding_rows(width, height, depth)
        self.exits = [
            (cell_id, direction_id)
            for direction_id in self.direction_ids
            for cell_id in self.cell_ids
            if not self.room[direction_id][cell_id]
        ]

    def _neighbours(self, cell_id: int) -> list[int]:
        return [
            cell_id + self.strides[direction_id]
            for direction_id in self.direction_ids
            if self.room[direction_id][cell_id]
        ]

    def _ray(self, cell_id: int, direction_id: int) -> slice:
        stride = self.strides[direction_id]
        room = self.room[direction_id][cell_id]
        stop = cell_id + stride * (room + 1)
        return slice(cell_id + stride, stop if stop >= 0 else None, stride) if room else slice(0)


def _winding_rows(width: int, height: int, depth: int) -> list[slice]:
    """Lists the rows so that each touches the one before, also from layer to layer."""
    rows = []
    for z in range(depth):
        for y in reversed(range(height)) if z % 2 else range(height):
            start = (z * height + y) * width
            rows.append(slice(start, start + width))
    return rows


box_tables = lru_cache(maxsize=16)(BoxTables)
