"""Reads Gridlock's exit back from the scene."""

from collections.abc import Sequence

from mathutils import Matrix, Vector

from ....solver_core.interface.cells import box, size_of
from ....solver_core.interface.editing.cell_editor import BoardItem
from ....solver_core.interface.roles import Role
from ....solver_core.modes.sliding.board import axis_of
from ..parts import Pose
from ..reading import BoardReader


class GridlockReader(BoardReader):
    """Reads Gridlock's board back from the scene, with its exit."""

    def read(self, item: BoardItem, rest: Pose, placed: Matrix, children: Sequence[Matrix]) -> BoardItem:
        """Reads an item. The exit goes to the nearest wall, whichever way it faces."""
        if item.role != Role.EXIT:
            return super().read(item, rest, placed, children)
        x, y, _ = (self.to_cells @ placed.translation)[:]
        width, height, _ = self.size
        beyond = {"left": -x, "right": x - (width - 1), "up": -y, "down": y - (height - 1)}
        side = max(beyond, key=beyond.__getitem__)
        across, down, _ = size_of(item.cells)
        span = down if axis_of(item.direction) == "x" else across
        column, row, _ = self.nearest(Vector((x - (span - 1) / 2, y - (span - 1) / 2, 0)))
        if axis_of(side) == "x":
            cells = box((0 if side == "left" else width - 1, row, 0), (1, span, 1))
        else:
            cells = box((column, 0 if side == "up" else height - 1, 0), (span, 1, 1))
        return item._replace(cells=cells, direction=side)
