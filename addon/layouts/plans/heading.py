"""Places on a level's floor. Everything in a laid level is turned by whole quarters."""

from math import pi
from typing import NamedTuple

from ..architecture.walls import Area
from ..parts import Pose


class Heading(NamedTuple):
    """A point on a floor, and the quarter turns to the left of +y at which the track goes on from there."""

    x: float = 0
    y: float = 0
    turns: int = 0
    z: float = 0

    def moved(self, right: float, ahead: float, turns: int = 0) -> "Heading":
        """Returns the heading after a step to the right and ahead, and then some quarter turns to the left."""
        for _ in range(self.turns % 4):
            turned = -ahead
            ahead = right
            right = turned
        return Heading(round(self.x + right, 3), round(self.y + ahead, 3), self.turns + turns, self.z)

    def then(self, other: "Heading") -> "Heading":
        """Returns a heading that is given from this one in the space of this one's own."""
        x, y, turns, _ = self.moved(other.x, other.y, other.turns)
        return Heading(x, y, turns % 4, self.z + other.z)

    def covers(self, area: Area) -> Area:
        """Returns an area that is given from this heading in the level's own space."""
        first = self.moved(area.left, area.front)
        second = self.moved(area.right, area.back)
        return Area(*sorted((first.x, second.x)), *sorted((first.y, second.y)))

    @property
    def pose(self) -> Pose:
        return Pose((self.x, self.y, self.z), (0, 0, self.turns * pi / 2))
