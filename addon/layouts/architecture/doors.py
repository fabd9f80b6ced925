"""The door that opens at a win, in a room or at the end of a hub's hall."""

from math import pi, radians

from ....solver_core.interface.roles import Role
from ...kit.models.building import DOOR_WIDTH, WALL_THICKNESS
from ...kit.models.props import Prop
from ...kit.themes import THEMES
from ..motion import Motion, Poses
from ..parts import Part, Pose
from ..views import Choice

DOOR = "Door"
DOOR_SECONDS = 1.2
SHUT = {  # the leaves' poses, which are the same in every theme
    "Door_Left": Pose((-DOOR_WIDTH / 2, WALL_THICKNESS / 2, 0)),
    "Door_Right": Pose((DOOR_WIDTH / 2, WALL_THICKNESS / 2, 0), (0, 0, pi)),
}


def door_views(theme: str) -> list[Choice]:
    """Returns how the leaves follow one variable, which is 1 while the door is open."""
    swing, slide, lift = THEMES[theme].door_motion
    views = []
    for (name, shut), outwards, trigger in zip(SHUT.items(), (-1, 1), (DOOR, "")):
        x, y, z = shut.location
        turn = shut.rotation[2]
        opened = Pose((x + outwards * slide, y, z + lift), (0, 0, turn - outwards * radians(swing)))
        views.append(Choice(name, 0, (shut, opened), trigger=trigger))
    return views


def door_poses(theme: str, is_open: bool) -> Poses:
    return {view.part: view.poses[is_open] for view in door_views(theme)}


def door_opening(theme: str) -> Motion:
    return Motion.between(SHUT, door_poses(theme, True), DOOR_SECONDS)


def door_parts() -> list[Part]:
    """Returns the door's frame, and then its leaves, shut."""
    leaves = (Part(name, Prop("door"), pose, DOOR) for name, pose in SHUT.items())
    return [Part(DOOR, Prop("doorway"), role=Role.DOOR, fixture=True), *leaves]
