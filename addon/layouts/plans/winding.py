"""The plan `winding`: rooms one after the other, round corners."""

from collections.abc import Sequence
from math import ceil

from ....solver_core.levels.plans.simple import chain
from ...kit.models.building import WALL_THICKNESS
from .base import CLEARANCE, CORRIDOR_LENGTH, CORRIDOR_WIDTH, SHORTEST_CORRIDOR, LevelLayout, RoomShape


class Winding(LevelLayout):
    """The rooms face ahead, right, ahead and left in turn. Each lies wholly beyond the last, so none can overlap."""

    def __init__(self, shapes: Sequence[RoomShape]) -> None:
        super().__init__(shapes, chain(len(shapes)))
        at = self.room(0, self.corridor("Corridor_1", self.start(), CORRIDOR_LENGTH, 0))
        for place, shape in enumerate(shapes[1:], 1):
            number = place + 1
            turn = (-1, 1, 1, -1)[(number - 2) % 4]
            beyond = self.areas[-1].back + CLEARANCE
            before = SHORTEST_CORRIDOR
            after = SHORTEST_CORRIDOR
            if at.turns:  # the corridor runs ahead after its corner, past the side of the last room
                after = max(after, beyond - at.y - CORRIDOR_WIDTH / 2)
            else:  # it runs ahead before its corner, far enough for the side of the next room
                side = shape.extent.right - shape.entrance if turn < 0 else shape.entrance - shape.extent.left
                before = max(before, beyond - at.y - CORRIDOR_WIDTH / 2 + side + WALL_THICKNESS)
            at = self.corridor(f"Corridor_{number}", at, ceil(2 * before) / 2, place)
            at = self.corner(f"Corner_{number}", at, turn, place)
            at = self.room(place, self.corridor(f"Corridor_{number}B", at, ceil(2 * after) / 2, place))
        self.finish(at)
