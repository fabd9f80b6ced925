"""The `shape` setting, which every mode with a grid declares in the same way."""

from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Self

from .. import fields
from ..errors import InputError
from .built_in_shapes import BUILT_IN_SHAPES, fitted
from .cells import CellGrid
from .settings import Declared, setting

SIDES = ("width", "height", "depth")
LONGEST_TEXT = 200_000  # several times that of the largest board


def shape_setting() -> str:
    return setting(
        "",
        "Shape",
        "A name such as heart, which is fitted to the size, or rows such as .#./###/.#., which set the size "
        "(# is inside, and | ends a layer); empty is the full box",
        suggestions=tuple(BUILT_IN_SHAPES),
    )


class Shaped(Declared):
    """A base for settings that declare `width`, `height`, perhaps `depth`, and `shape: str = shape_setting()`."""

    if TYPE_CHECKING:
        shape: str

    @cached_property
    def grid(self) -> CellGrid:
        size = [getattr(self, side, 1) for side in SIDES]
        if self.shape in BUILT_IN_SHAPES:
            return fitted(self.shape, *size)
        return CellGrid.from_text(self.shape) if self.shape else CellGrid(size[0], size[1], size[2])

    @classmethod
    def read(cls, values: Mapping[str, object]) -> tuple[Self, list[str]]:
        """Reads the settings. A shape that is given as rows sets the size too."""
        text = fields.text(values.get("shape", ""), "shape").strip()
        if not text or text[0].isalpha():
            name = text and fields.choice(text, "shape, unless it is rows of # and .,", BUILT_IN_SHAPES)
            return super().read({**values, "shape": name})
        if len(text) > LONGEST_TEXT:
            raise InputError(f"the shape is too large: its text has {len(text):,} characters")
        drawn = CellGrid.from_text(text)
        grid = cls._within_limits(drawn)
        declared = cls.declared()
        sides = [side for side in SIDES if side in declared]
        size = dict(zip(sides, grid.size))
        settings, notes = super().read({**values, **size, "shape": grid.shape})
        overruled = any(
            declared[side].read(side, values[side]) not in (size[side], declared[side].default)
            for side in sides
            if side in values
        )
        if overruled or grid != drawn:
            notes.append(f"the shape sets the size; using {grid.size_in_words}")
        return settings, notes

    @classmethod
    def _within_limits(cls, drawn: CellGrid) -> CellGrid:
        """Pads a drawn shape to the mode's smallest size. Raises InputError if it is too large."""
        declared = cls.declared()
        sides = [side for side in SIDES if side in declared]
        if drawn.depth > 1 and "depth" not in sides:
            raise InputError(f"the shape has {drawn.depth} layers, but a board of this mode is flat")
        grid = _padded(drawn, [int(declared[side].low) if side in sides else 1 for side in SIDES])
        size = dict(zip(sides, grid.size))
        limits = [(side, declared[side].high) for side in sides]
        for side, highest in chain(limits, cls(**size).ceilings()):
            if size.get(side, 0) > highest:
                limit = f"the {side} limit is {highest}"
                raise InputError(f"the shape is too large: it is {grid.size_in_words}, and {limit}")
        return grid


def _padded(grid: CellGrid, smallest: list[int]) -> CellGrid:
    """Pads a grid with holes to the `smallest` size.

    They go at the left and the top, which leaves the usual exit open.
    """
    size = list(map(max, grid.size, smallest))
    across = size[0] - grid.width
    down = size[1] - grid.height
    if not across and not down:
        return grid
    return CellGrid.from_cells(size, {(x + across, y + down, z) for x, y, z in grid.cells})
