"""Play and keys move a room's parts for a while. This knows where they rest, and puts them back."""

from collections.abc import Callable
from dataclasses import dataclass

import bpy
from bpy.app.handlers import persistent
from bpy.types import Object

from ..common.state import State, Until
from ..layouts.parts import Pose
from . import keyframes
from .room import Room

# On a part that play has moved: where it was. It is in the data, so that an undo step or an autosave can be mended.
REST = "puzzle_rest"


@dataclass
class PlayedRoom(State):
    """The room that is being played, and how to stop that."""

    until = Until.LOAD
    uid: int  # of its root
    stop: Callable[[], None]

    def close(self) -> None:
        restore_rest_poses()


def is_played(room: Room) -> bool:
    played = PlayedRoom.current()
    return played is not None and played.uid == room.root.session_uid


@persistent
def end_play(*_: object) -> None:
    """Ends play, if a room is being played. Call this before reading or changing a room's objects."""
    if played := PlayedRoom.current():
        played.stop()


def rest_of(obj: Object) -> list[float]:
    """Returns an object's location, rotation and scale as they are without play and Animate Solution."""
    values = list(obj.get(REST) or _values_of(obj))
    if obj.animation_data:
        for place, value in keyframes.resting_values(obj).items():
            values[place] = value
    return values


def set_play_pose(obj: Object, pose: Pose) -> None:
    """Moves a part until `restore_rest_poses`."""
    if REST not in obj:
        obj[REST] = _values_of(obj)
    obj.location, obj.rotation_euler, obj.scale = pose


@persistent
def restore_rest_poses(*_: object) -> None:
    """Puts back every part that play has moved."""
    for obj in bpy.data.objects:
        if REST in obj:
            obj.location, obj.rotation_euler, obj.scale = Pose.of(list(obj[REST]))
            del obj[REST]
            if obj.animation_data:
                obj.update_tag(refresh={"TIME"})


def _values_of(obj: Object) -> tuple[float, ...]:
    return obj.location[:] + obj.rotation_euler[:] + obj.scale[:]
