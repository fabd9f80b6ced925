"""The buttons that resize a board, and make and fill its holes."""

from collections.abc import Callable

from ...errors import InputError
from ..cells import Cell, CellGrid, place_of
from .editor import Button, Change, Row, Section

SIDES = (("Width", "column", "right"), ("Height", "row", "bottom"), ("Depth", "layer", "back"))


def grid_section(grid: CellGrid, near: Cell, largest: Cell, change: Callable[[CellGrid], Change]) -> Section:
    """`largest` is the greatest width and height, and the greatest depth where a mode has layers."""
    cursor = tuple(min(max(round(along), 0), side - 1) for along, side in zip(near, grid.size))

    def resize(axis: int, step: int) -> Button:
        side, noun, edge = SIDES[axis]

        def resized() -> Change:
            size = list(grid.size)
            size[axis] += step
            if not 1 <= size[axis] <= largest[axis]:
                raise InputError(f"the {side.lower()} must stay from 1 to {largest[axis]}")
            return change(grid.resized(*size))

        verb, text = ("add", "+") if step > 0 else ("drop", "\N{MINUS SIGN}")
        return Button(f"{verb} {noun}", text, f"{verb.title()} a {noun} at the {edge}", resized)

    def make_hole() -> Change:
        if not grid.holds(cursor):
            raise InputError(f"there is already a hole at {place_of(cursor, grid)}; move the 3D cursor")
        return change(grid.with_holes([*grid.holes, cursor]))

    def fill_hole() -> Change:
        if not grid.holes:
            raise InputError("the board has no hole")
        nearest = min(grid.holes, key=lambda hole: sum((a - b) ** 2 for a, b in zip(hole, cursor)))
        return change(grid.with_holes(hole for hole in grid.holes if hole != nearest))

    rows = [
        Row(f"{SIDES[axis][0]} {grid.size[axis]}", [resize(axis, -1), resize(axis, 1)]) for axis in range(len(largest))
    ]
    holes = [
        Button("make hole", "Make", "Take the cell nearest to the 3D cursor out of the board", make_hole),
        Button("fill hole", "Fill", "Fill the hole nearest to the 3D cursor", fill_hole),
    ]
    return Section("", [*rows, Row("Hole", holes)])
