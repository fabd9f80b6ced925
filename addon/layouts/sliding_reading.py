"""Reads Gridlock's exit back from the scene."""

from __future__ import annotations

from collections.abc import Sequence

from mathutils import Matrix, Vector

from ...solver_core.editing.things import Thing, box, size_of
from ...solver_core.sliding.board import axis_of
from .parts import Pose
from .reading import Reader


class GridlockReader(Reader):
    def read(self, thing: Thing, rest: Pose, placed: Matrix, children: Sequence[Matrix]) -> Thing:
        """The exit goes to the nearest wall, whichever way it faces."""
        if thing.role != "exit":
            return super().read(thing, rest, placed, children)
        (x, y, _), (width, height, _) = (self.to_cells @ placed.translation)[:], self.size
        beyond = {"left": -x, "right": x - (width - 1), "up": -y, "down": y - (height - 1)}
        side = max(beyond, key=beyond.__getitem__)
        span = size_of(thing.cells)[axis_of(thing.direction) == "x"]
        column, row, _ = self.nearest(Vector((x - (span - 1) / 2, y - (span - 1) / 2, 0)))
        if axis_of(side) == "x":
            cells = box((0 if side == "left" else width - 1, row, 0), (1, span, 1))
        else:
            cells = box((column, 0 if side == "up" else height - 1, 0), (span, 1, 1))
        return thing._replace(cells=cells, direction=side)
