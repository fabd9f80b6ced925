"""The plan `placed`: rooms as the artist has placed them."""

from collections.abc import Sequence
from math import atan2

from mathutils import Matrix, Vector

from ....solver_core.levels.plans.graph import LevelGraph
from ..architecture.shell import PORCH, SHELL
from ..architecture.walls import Area, PartMaker
from ..parts import Pose
from .base import FINISH, SPAWN, LevelLayout


class Placed(LevelLayout):
    """The rooms stay as they stand. A player starts inside the first, and finishes behind the door of the last."""

    def __init__(self, first: Matrix, entrance: Pose, last: Matrix, floors: Sequence[Sequence[Vector]]) -> None:
        super().__init__((), LevelGraph())
        for name, matrix, at in ((SPAWN, first, entrance.location), (FINISH, last, (0, 1.5, 0))):
            x, y, z = (matrix @ Vector(at))[:]
            ahead = matrix.col[1]
            self.parts.append(PartMaker(SHELL).part(name, None, (x, y, z), atan2(-ahead.x, ahead.y)))
        xs, ys = zip(*(corner[:] for corners in floors for corner in corners))
        self.areas.append(Area(min(xs), max(xs), min(ys), max(ys)).grown(PORCH.back, PORCH.back))
