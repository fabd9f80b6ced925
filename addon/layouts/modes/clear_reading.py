"""Reads Clear's arrows and snakes back from the scene."""

from collections.abc import Sequence

from mathutils import Matrix, Vector

from ....solver_core.interface.cells import Cell
from ....solver_core.interface.editing.cell_editor import BoardItem, Misplaced
from ....solver_core.interface.roles import Role
from ....solver_core.modes.clear.geometry import STEPS, direction_between
from ..parts import Pose
from ..reading import BoardReader, squared


class ClearReader(BoardReader):
    """Reads Clear's arrows and snakes back from the scene."""

    def read(self, item: BoardItem, rest: Pose, placed: Matrix, children: Sequence[Matrix]) -> BoardItem:
        if item.role != Role.PIECE:
            return super().read(item, rest, placed, children)
        turn = squared(self.to_cells @ placed)
        direction = max(STEPS, key=lambda way: turn.col[0].dot(STEPS[way]))  # every model faces +x
        if self.size[2] == 1 and STEPS[direction][2]:
            raise self.not_flat(item)
        if not item.snake:
            return super().read(item, rest, placed, children)._replace(direction=direction)
        return item._replace(cells=self._snake(item, placed, turn, children), direction=direction)

    def _snake(self, item: BoardItem, placed: Matrix, turn: Matrix, links: Sequence[Matrix]) -> tuple[Cell, ...]:
        """Returns a snake's cells. The body snaps with the head, so that a rough turn does not tear it."""
        cells = [self.nearest(self.to_cells @ placed.translation)]
        cell = self.cell
        head = Vector(cells[0])
        for link in reversed(links):  # each reaches from its origin one cell back
            ends = [head + turn @ (link @ Vector((x, 0, 0))) / cell for x in (0, -cell)]
            if self.size[2] == 1 and abs(ends[0].z - ends[1].z) > 0.5:
                raise self.not_flat(item)
            front, back = map(self.nearest, ends)
            if front != cells[-1] or not direction_between(back, front):
                name = self.editor.name(self.board, item)
                raise Misplaced(f"{name} is torn; move, turn or delete a snake by its head", item)
            cells.append(back)
        return tuple(reversed(cells))
