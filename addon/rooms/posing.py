"""Play and keys move a room's parts for a while. This knows where they rest, and puts them back."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import bpy
from bpy.app.handlers import persistent
from bpy.types import Object

from ..layouts.parts import Pose
from . import keys
from .room import Room

# On a part that play has moved: where it was. It is in the data, so that an undo step or an autosave can be mended.
REST = "puzzle_rest"

playing: dict[int, Callable[[], None]] = {}  # the `session_uid` of the root that is being played, and how to stop


def is_played(room: Room) -> bool:
    return room.root.session_uid in playing


@persistent
def end_play(*_: Any) -> None:
    """Call this before reading or changing a room's objects."""
    for stop in list(playing.values()):
        stop()


def rest_of(obj: Object) -> list[float]:
    """Its location, rotation and scale, but for play and Animate Solution."""
    values = list(obj.get(REST) or _values_of(obj))
    if obj.animation_data:
        for place, value in keys.resting_values(obj).items():
            values[place] = value
    return values


def lend(obj: Object, pose: Pose) -> None:
    """Moves a part until `put_back`."""
    if REST not in obj:
        obj[REST] = _values_of(obj)
    obj.location, obj.rotation_euler, obj.scale = pose


@persistent
def put_back(*_: Any) -> None:
    for obj in bpy.data.objects:
        if REST in obj:
            obj.location, obj.rotation_euler, obj.scale = Pose.of(list(obj[REST]))
            del obj[REST]
            if obj.animation_data:
                obj.update_tag(refresh={"TIME"})


def _values_of(obj: Object) -> tuple[float, ...]:
    return obj.location[:] + obj.rotation_euler[:] + obj.scale[:]
