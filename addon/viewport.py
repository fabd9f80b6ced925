"""Selecting, framing and redrawing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import radians

import bpy
from bpy.types import Area, Context, Object
from mathutils import Euler, Vector

from .layouts import layout_of
from .rooms.room import Room, room_of


def active_room(context: Context) -> Room | None:
    return room_of(context.view_layer.objects.active)


def select(context: Context, objects: Sequence[Object]) -> None:
    """The first becomes active."""
    layer = context.view_layer
    layer.update()
    for obj in list(layer.objects.selected):
        obj.select_set(False)
    for obj in reversed(objects):
        if layer.objects.get(obj.name) == obj:  # not in an excluded collection
            obj.select_set(True)
            layer.objects.active = obj


def frame(context: Context, rooms: Sequence[Room]) -> None:
    """Looks into the rooms from the front, unless the view is through a camera or along an axis."""
    layouts = [layout_of(room.puzzle, room.look) for room in rooms]
    corners = [
        room.root.matrix_world @ Vector(corner)
        for room, (left, right, depth, height) in zip(rooms, (layout.extent() for layout in layouts))
        for corner in ((left, -depth, 0), (right, 0, height / 2), (left, 0, height / 2), (right, -depth, 0))
    ]
    low, high = (Vector(tuple(map(pick, zip(*corners)))) for pick in (min, max))
    facing = Euler((radians(84 - layouts[0].view_pitch()), 0, radians(10))).to_quaternion()
    for area in _views():
        view = area.spaces.active.region_3d  # type: ignore[attr-defined]
        if view.view_perspective != "CAMERA" and context.screen and area in context.screen.areas[:]:
            view.view_location, view.view_distance = (low + high) / 2, 1.25 * (high - low).length + 2
            if view.is_perspective:
                view.view_rotation = rooms[0].root.matrix_world.to_quaternion() @ facing


def redraw() -> None:
    for area in _views():
        for region in area.regions:
            if region.type == "UI":
                region.tag_redraw()


def _views() -> Iterator[Area]:
    windows = () if bpy.app.background else bpy.context.window_manager.windows
    return (area for window in windows for area in window.screen.areas if area.type == "VIEW_3D")
