"""Checks a board that was read from JSON."""

from itertools import filterfalse, pairwise
from math import prod

from ... import fields
from ...errors import InputError, about
from ...fields import Json
from ...interface.cells import Cell, CellGrid
from .board import ClearBoard, ClearPiece
from .colours import read_colour
from .geometry import DIRECTIONS, direction_between
from .settings import MAX_LATTICE_SIDE, MAX_SIDE

Size = tuple[int, int, int]


def read_clear_board(data: Json) -> ClearBoard:
    depth = fields.whole(_optional(data, "depth", 1), "depth", 1, MAX_LATTICE_SIDE)
    side = MAX_LATTICE_SIDE if depth > 1 else MAX_SIDE
    where = " of a lattice" if depth > 1 else ""
    width, height = (fields.whole(data.get(key), key + where, 1, side) for key in ("width", "height"))
    size = width, height, depth
    grid = CellGrid.read(data.get("shape"), *size)
    obstacles = _cells(_optional(data, "obstacles", []), "obstacles", 0, size)
    if twice := _repeated(obstacles):
        raise InputError(f"obstacles lists {list(twice)} twice")
    if hole := next(filterfalse(grid.holds, obstacles), None):
        raise InputError(f"the obstacle at {list(hole)} is outside the shape")
    taken = dict.fromkeys(obstacles, "an obstacle")
    pieces = []
    for number, entry in enumerate(fields.listed(data.get("pieces"), "pieces", 1, prod(size)), 1):
        name = f"piece {number}"
        with about(name):
            piece = _piece(fields.record(entry, "it"), size)
            pieces.append(piece)
            for cell in piece.cells:
                if grid.shape and not grid.holds(cell):
                    raise InputError(f"its cell {list(cell)} is outside the shape")
                if taken.setdefault(cell, name) != name:
                    raise InputError(f"it overlaps {taken[cell]} at {list(cell)}")
    return ClearBoard(*size, tuple(pieces), obstacles, grid.shape)


def _optional(data: Json, key: str, default: object) -> object:
    return default if data.get(key) is None else data[key]


def _cells(value: object, name: str, fewest: int, size: Size) -> tuple[Cell, ...]:
    return tuple(_cell(item, name, size) for item in fields.listed(value, name, fewest, prod(size)))


def _cell(value: object, name: str, size: Size) -> Cell:
    """Reads a cell of the board. On a flat board z may be left out."""
    typed = [*fields.listed(value, f"each [x, y, z] in {name}", 2 if size[2] == 1 else 3, 3), 0]
    try:
        x, y, z = (fields.whole(at, axis, 0, side - 1) for at, axis, side in zip(typed, "xyz", size))
    except InputError as error:
        raise InputError(f"one of the {name} is not on the board: {error}") from None
    return x, y, z


def _repeated(cells: tuple[Cell, ...]) -> Cell | None:
    first: dict[Cell, int] = {}
    return next((cell for place, cell in enumerate(cells) if first.setdefault(cell, place) != place), None)


def _piece(data: Json, size: Size) -> ClearPiece:
    cells = _cells(data.get("cells"), "cells", 1, size)
    snake = fields.flag(_optional(data, "snake", False), "snake")
    if twice := _repeated(cells):
        raise InputError(f"the snake crosses itself at {list(twice)}" if snake else f"it lists {list(twice)} twice")
    heading = _heading(cells) if snake else None
    direction = fields.choice(_optional(data, "direction", heading), "direction", DIRECTIONS)
    if size[2] == 1 and direction in ("in", "out"):
        raise InputError(f"it points {direction}, which needs a lattice; a flat board has left, right, up and down")
    if heading not in (None, direction):
        raise InputError(f"its arrow points {direction}, but its body, listed from tail to head, ends going {heading}")
    if not snake and prod(max(axis) - min(axis) + 1 for axis in zip(*cells)) != len(cells):
        raise InputError('its cells do not form a box; if it is a snake, add "snake": true')
    return ClearPiece(cells, direction, snake, read_colour(data["colour"]) if data.get("colour") else "")


def _heading(cells: tuple[Cell, ...]) -> str | None:
    """Returns the direction of a snake's last segment, if it has one. Raises InputError if the snake is torn."""
    heading = None
    for cell, following in pairwise(cells):
        if not (heading := direction_between(cell, following)):
            raise InputError(f"the snake is torn between {list(cell)} and {list(following)}")
    return heading
