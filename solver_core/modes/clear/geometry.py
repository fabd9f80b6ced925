"""Cells and directions, and tables that make a look along a line of cells one slice of a flat list."""

from functools import lru_cache

from ...interface.cells import Cell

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
    """None if they do not share a face."""
    step = shifted(neighbour, cell, -1)
    return next((direction for direction, each in STEPS.items() if each == step), None)


class BoxTables:
    """A *spot* is a cell's place in reading order. A *way* is a direction's number; `way ^ 1` is its opposite."""

    def __init__(self, width: int, height: int, depth: int) -> None:
        self.cells: list[Cell] = [(x, y, z) for z in range(depth) for y in range(height) for x in range(width)]
        self.spot_of = {cell: spot for spot, cell in enumerate(self.cells)}
        self.spots = range(len(self.cells))
        self.ways = range(6 if depth > 1 else 4)
        self.strides = (-1, 1, -width, width, -width * height, width * height)
        # By way and spot: the number of cells between a spot and the edge, and the slice of them, nearest first.
        room = [(x, width - 1 - x, y, height - 1 - y, z, depth - 1 - z) for x, y, z in self.cells]
        self.room = [[each[way] for each in room] for way in self.ways]
        self.rays = [[self._ray(spot, way) for spot in self.spots] for way in self.ways]
        self.neighbours = [
            [spot + self.strides[way] for way in self.ways if self.room[way][spot]] for spot in self.spots
        ]
        # Each row touches the one before, also from layer to layer.
        starts = ((z * height + y) * width for z in range(depth) for y in range(height)[:: -1 if z % 2 else 1])
        self.rows = [slice(start, start + width) for start in starts]
        self.exits = [(spot, way) for way in self.ways for spot in self.spots if not self.room[way][spot]]

    def _ray(self, spot: int, way: int) -> slice:
        stride = self.strides[way]
        room = self.room[way][spot]
        stop = spot + stride * (room + 1)
        return slice(spot + stride, stop if stop >= 0 else None, stride) if room else slice(0)


space_of = lru_cache(maxsize=16)(BoxTables)
