"""The door that opens at a win, in a room or at the end of a hub's hall."""

from math import pi, radians

from ...solver_core.interface.roles import Role
from ..kit.building_models import DOOR_WIDTH, WALL_THICKNESS
from ..kit.props import Prop
from .motion import Motion, Poses
from .parts import Part, Pose

DOOR = "Door"


def door_poses(is_open: bool) -> Poses:
    swing, hinge = radians(95) * is_open, (DOOR_WIDTH / 2, WALL_THICKNESS / 2)
    return {
        "Door_Left": Pose((-hinge[0], hinge[1], 0), (0, 0, swing)),
        "Door_Right": Pose((hinge[0], hinge[1], 0), (0, 0, pi - swing)),
    }


def door_opening() -> Motion:
    return Motion.between(door_poses(False), door_poses(True), 1.2)


def door_parts() -> list[Part]:
    """The frame, and then its leaves, shut."""
    leaves = (Part(name, Prop("door"), pose, DOOR) for name, pose in door_poses(False).items())
    return [Part(DOOR, Prop("doorway"), role=Role.DOOR, fixture=True), *leaves]
