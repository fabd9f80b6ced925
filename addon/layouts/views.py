"""How the variables of a rule table pose the parts. Blender's play and the engines' tables both derive from these."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..kit.geometry.mesh_builder import Point
from .motion import Poses
from .parts import FULL, GONE, Pose, shown


class Choice(NamedTuple):
    """A part with one pose for each value of a variable."""

    part: str
    variable: int
    poses: tuple[Pose, ...]
    trigger: str = ""  # a part whose trigger in an engine is off while the value is 0

    def at(self, values: Sequence[int]) -> Poses:
        return {self.part: self.poses[values[self.variable]]}


class Slide(NamedTuple):
    """A part that moves one step for each unit of some variables."""

    part: str
    origin: Pose  # while they are all 0
    steps: dict[int, Point]  # by variable

    def at(self, values: Sequence[int]) -> Poses:
        return {self.part: self.moved([values[variable] for variable in self.steps])}

    def moved(self, amounts: Sequence[float]) -> Pose:
        x, y, z = self.origin.location
        for amount, (right, up, out) in zip(amounts, self.steps.values()):
            x = x + amount * right
            y = y + amount * up
            z = z + amount * out
        return self.origin._replace(location=(x, y, z))


class Departure(NamedTuple):
    """A part that travels straight on and vanishes when a variable becomes 1. Its links follow it like a train."""

    part: str
    variable: int
    distance: int  # in cells
    path: Callable[[float, Point], Poses]  # by cells travelled and scale: the part, then its links from the tail on

    def at(self, values: Sequence[int]) -> Poses:
        return self.path(self.distance, GONE) if values[self.variable] else self.path(0, FULL)

    @property
    def dwindle(self) -> float:
        """The share of the part's way, at the end, over which it shrinks to nothing."""
        return 1 / max(2, self.distance)

    def under_way(self, share: float) -> Poses:
        size = max(GONE[0], min(1, (1 - share) / self.dwindle))
        return self.path(share * self.distance, (size, size, size))


View = Choice | Slide | Departure


def light(part: str, variable: int, lit_at: int = 1, values: int = 2) -> Choice:
    """Returns the view of a part that shows at one value of a variable, and is hidden at the others."""
    return Choice(part, variable, tuple(shown(value == lit_at) for value in range(values)))
