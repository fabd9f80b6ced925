"""The plan `winding`: rooms one after the other, round corners."""

from collections.abc import Sequence
from math import ceil

from ...kit.models.building import WALL_THICKNESS
from ..parts import Extent
from .base import CLEARANCE, CORRIDOR_LENGTH, CORRIDOR_WIDTH, SHORTEST_CORRIDOR, LevelLayout


class Winding(LevelLayout):
    """The rooms face ahead, right, ahead and left in turn. Each lies wholly beyond the last, so none can overlap."""

    def __init__(self, extents: Sequence[Extent]) -> None:
        super().__init__(extents)
        at = self._room(self._corridor("Corridor_1", self._start(), CORRIDOR_LENGTH), extents[0])
        for number, extent in enumerate(extents[1:], 2):
            turn = (-1, 1, 1, -1)[(number - 2) % 4]
            beyond = self.areas[-1].back + CLEARANCE
            before = SHORTEST_CORRIDOR
            after = SHORTEST_CORRIDOR
            if at.turns:  # the corridor runs ahead after its corner, past the side of the last room
                after = max(after, beyond - at.y - CORRIDOR_WIDTH / 2)
            else:  # it runs ahead before its corner, far enough for the side of the next room
                before = max(before, beyond - at.y - CORRIDOR_WIDTH / 2 + extent.right + WALL_THICKNESS)
            at = self._corridor(f"Corridor_{number}", at, ceil(2 * before) / 2)
            at = self._corner(f"Corner_{number}", at, turn)
            at = self._room(self._corridor(f"Corridor_{number}B", at, ceil(2 * after) / 2), extent)
        self._finish(at)
