"""What shows a win besides the door: power runs to it, and its frame lights up."""

from math import atan2, dist

from ...kit.geometry.mesh_builder import Flat
from ...kit.models.props import Prop
from ..parts import GONE, Part, Pose
from ..views import Choice
from .doors import DOOR

TRACK = "Power_Track"
POWER = "Power"
GLOW = "Door_Glow"
THRESHOLD: Flat = (0, -0.1)
POWER_VIEWS = (
    Choice(POWER, 0, (Pose(scale=(GONE[0], 1, 1)), Pose())),
    Choice(GLOW, 0, (Pose(scale=(1, 1, GONE[2])), Pose())),
)


def from_floor(start: Flat) -> tuple[Pose, float]:
    """Returns the pose and the length of a track from a point on the floor to the door."""
    turn = atan2(THRESHOLD[1] - start[1], THRESHOLD[0] - start[0])
    return Pose((*start, 0), (0, 0, turn)), round(dist(start, THRESHOLD), 2)


def power_parts(pose: Pose, length: float) -> list[Part]:
    """Returns the track, its power and the door's glow. They count as shell, so an artist may delete them."""
    return [
        Part(TRACK, Prop("power_track", (length,)), pose, fixture=True, shell=True),
        Part(POWER, Prop("power", (length,)), parent=TRACK, shell=True),
        Part(GLOW, Prop("door_glow"), parent=DOOR, shell=True),
    ]
