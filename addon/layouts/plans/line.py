"""The plan `line`: rooms one behind the other."""

from collections.abc import Sequence

from ....solver_core.levels.plans.simple import chain
from .base import CORRIDOR_LENGTH, LevelLayout, RoomShape


class Line(LevelLayout):
    """The rooms stand in a row, with a corridor before each."""

    def __init__(self, shapes: Sequence[RoomShape]) -> None:
        super().__init__(shapes, chain(len(shapes)))
        at = self.start()
        for place in range(len(shapes)):
            at = self.room(place, self.corridor(f"Corridor_{place + 1}", at, CORRIDOR_LENGTH, place))
        self.finish(at)
