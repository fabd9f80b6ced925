"""The door that opens at a win, in a room or at the end of a hub's hall."""

from math import pi, radians

from ...solver_core.interface.roles import Role
from ..kit.building_models import DOOR_WIDTH, WALL_THICKNESS
from ..kit.props import Prop
from .motion import Motion, Poses
from .parts import Part, Pose
from .views import Choice

DOOR = "Door"
DOOR_SECONDS = 1.2


def door_views() -> list[Choice]:
    """Of one variable, which is 1 while the door is open."""
    swing, x, y = radians(95), DOOR_WIDTH / 2, WALL_THICKNESS / 2
    return [
        Choice("Door_Left", 0, (Pose((-x, y, 0)), Pose((-x, y, 0), (0, 0, swing))), trigger=DOOR),
        Choice("Door_Right", 0, (Pose((x, y, 0), (0, 0, pi)), Pose((x, y, 0), (0, 0, pi - swing)))),
    ]


def door_poses(is_open: bool) -> Poses:
    return {view.part: view.poses[is_open] for view in door_views()}


def door_opening() -> Motion:
    return Motion.between(door_poses(False), door_poses(True), DOOR_SECONDS)


def door_parts() -> list[Part]:
    """The frame, and then its leaves, shut."""
    leaves = (Part(name, Prop("door"), pose, DOOR) for name, pose in door_poses(False).items())
    return [Part(DOOR, Prop("doorway"), role=Role.DOOR, fixture=True), *leaves]
