"""Reads Clear's arrows and snakes back from the scene."""

from __future__ import annotations

from collections.abc import Sequence

from mathutils import Matrix, Vector

from ...solver_core.clear.space import STEPS, Cell, direction_between
from ...solver_core.editing.things import Misplaced, Thing
from .parts import Pose
from .reading import Reader, squared


class ClearReader(Reader):
    def first_centre(self) -> Sequence[float]:
        return tuple(self.layout.centre(0, 0, 0))

    def read(self, thing: Thing, rest: Pose, placed: Matrix, children: Sequence[Matrix]) -> Thing:
        if thing.role != "piece":
            return super().read(thing, rest, placed, children)
        turn = squared(self.to_cells @ placed)
        direction = max(STEPS, key=lambda way: turn.col[0].dot(STEPS[way]))  # every model faces +x
        if self.size[2] == 1 and STEPS[direction][2]:
            raise self.not_flat(thing)
        if not thing.snake:
            return super().read(thing, rest, placed, children)._replace(direction=direction)
        return thing._replace(cells=self._snake(thing, placed, turn, children), direction=direction)

    def _snake(self, thing: Thing, placed: Matrix, turn: Matrix, links: Sequence[Matrix]) -> tuple[Cell, ...]:
        """The head snaps first and the body with it, so that a rough turn does not tear a long snake."""
        cells, cell = [self.nearest(self.to_cells @ placed.translation)], self.layout.cell
        head = Vector(cells[0])
        for link in reversed(links):  # each reaches from its origin one cell back
            ends = [head + turn @ (link @ Vector((x, 0, 0))) / cell for x in (0, -cell)]
            if self.size[2] == 1 and abs(ends[0].z - ends[1].z) > 0.5:
                raise self.not_flat(thing)
            front, back = map(self.nearest, ends)
            if front != cells[-1] or not direction_between(back, front):
                name = self.editor.name(self.board, thing)
                raise Misplaced(f"{name} is torn; move, turn or delete a snake by its head", thing)
            cells.append(back)
        return tuple(reversed(cells))
