"""Selecting, framing and redrawing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import radians

import bpy
from bpy.types import Area, Context, Object
from mathutils import Euler, Vector

from .layouts import layout_of
from .rooms.room import Room, room_of

MOST_FRAMED = 4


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


def show(context: Context, rooms: Sequence[Room]) -> None:
    select(context, [rooms[0].root])
    frame(context, rooms[:MOST_FRAMED])


def frame(context: Context, rooms: Sequence[Room]) -> None:
    """Looks into the rooms from the front."""
    layouts = [layout_of(room.puzzle, room.look) for room in rooms]
    corners = [
        room.root.matrix_world @ Vector(corner)
        for room, (left, right, depth, height) in zip(rooms, (layout.extent() for layout in layouts))
        for corner in ((left, -depth, 0), (right, 0, height / 2), (left, 0, height / 2), (right, -depth, 0))
    ]
    look_at(context, corners, layouts[0].view_pitch(), rooms[0].root.matrix_world.to_euler().z)


def look_at(context: Context, points: Sequence[Vector], pitch: float, heading: float = 0) -> None:
    """A view through a camera is left alone, and one along an axis is not turned."""
    low, high = (Vector(tuple(map(pick, zip(*points)))) for pick in (min, max))
    for area in _views():
        view = area.spaces.active.region_3d  # type: ignore[attr-defined]
        if view.view_perspective != "CAMERA" and context.screen and area in context.screen.areas[:]:
            view.view_location, view.view_distance = (low + high) / 2, 1.25 * (high - low).length + 2
            if view.is_perspective:
                view.view_rotation = Euler((radians(84 - pitch), 0, heading + radians(10))).to_quaternion()


def redraw(*regions: str) -> None:
    """The sidebars, unless other types of region are named."""
    for area in _views():
        for region in area.regions:
            if region.type in (regions or ("UI",)):
                region.tag_redraw()


def _views() -> Iterator[Area]:
    windows = () if bpy.app.background else bpy.context.window_manager.windows
    return (area for window in windows for area in window.screen.areas if area.type == "VIEW_3D")
