"""The buttons that resize a board, and make and fill its holes."""

from collections.abc import Callable

from ...errors import InputError
from ..cells import Cell, CellGrid, place_of
from .editor import Button, Change, Row, Section

SIDES = (("Width", "column", "right"), ("Height", "row", "bottom"), ("Depth", "layer", "back"))


def grid_section(grid: CellGrid, near: Cell, largest: Cell, change: Callable[[CellGrid], Change]) -> Section:
    """Makes the buttons for a grid's size and holes. Each of them passes the new grid to `change`.

    `largest` is the greatest width and height, and the greatest depth where a mode has layers.
    """
    rows = []
    for axis, limit in enumerate(largest):
        buttons = [_resize_button(grid, axis, step, limit, change) for step in (-1, 1)]
        rows.append(Row(f"{SIDES[axis][0]} {grid.size[axis]}", buttons))
    cursor = tuple(min(max(round(along), 0), side - 1) for along, side in zip(near, grid.size))
    make_tip = "Take the cell nearest to the 3D cursor out of the board"
    fill_tip = "Fill the hole nearest to the 3D cursor"
    make = Button("make hole", "Make", make_tip, lambda: change(_with_hole(grid, cursor)))
    fill = Button("fill hole", "Fill", fill_tip, lambda: change(_without_nearest_hole(grid, cursor)))
    return Section("", [*rows, Row("Hole", [make, fill])])


def _resize_button(grid: CellGrid, axis: int, step: int, limit: int, change: Callable[[CellGrid], Change]) -> Button:
    side, noun, edge = SIDES[axis]

    def resized() -> Change:
        size = list(grid.size)
        size[axis] += step
        if not 1 <= size[axis] <= limit:
            raise InputError(f"the {side.lower()} must stay from 1 to {limit}")
        return change(grid.resized(*size))

    verb = "add" if step > 0 else "drop"
    text = "+" if step > 0 else "\N{MINUS SIGN}"
    return Button(f"{verb} {noun}", text, f"{verb.title()} a {noun} at the {edge}", resized)


def _with_hole(grid: CellGrid, cursor: Cell) -> CellGrid:
    if not grid.holds(cursor):
        raise InputError(f"there is already a hole at {place_of(cursor, grid)}; move the 3D cursor")
    return grid.with_holes([*grid.holes, cursor])


def _without_nearest_hole(grid: CellGrid, cursor: Cell) -> CellGrid:
    if not grid.holes:
        raise InputError("the board has no hole")
    nearest = min(grid.holes, key=lambda hole: sum((a - b) ** 2 for a, b in zip(hole, cursor)))
    return grid.with_holes(hole for hole in grid.holes if hole != nearest)
