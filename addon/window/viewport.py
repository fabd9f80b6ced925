"""Selecting, framing and redrawing."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import atan, prod, radians
from typing import NamedTuple, cast

import bpy
from bpy.types import Area, Context, Event, Object, Region, SpaceView3D
from bpy_extras.view3d_utils import region_2d_to_origin_3d, region_2d_to_vector_3d
from mathutils import Euler, Vector

from ..common.state import State, Until
from ..layouts.modes import layout_of
from ..layouts.modes.boards import BOARD, BoardLayout
from ..rooms.room import Room, room_of
from ..rooms.scene_index import PART
from . import overlays

MOST_FRAMED = 4
LARGE_BOARD = 400  # cells in its box
SENSOR = 36  # the millimetres from the middle of a viewport to its further edge, for its lens
MARGIN = 1.3
WIDE_LENSES = (42, 35, 30, 26, 22)  # millimetres
RISES = (0, 12, 24)  # degrees by which a view climbs to see over a wall
MOST_SURFACES = 24
NEAR_THE_PUZZLE = 3


class Rectangle(NamedTuple):
    """A part of a view, in pixels from its bottom left."""

    left: float
    bottom: float
    right: float
    top: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.bottom <= y < self.top


class WideLenses(State):
    """The views whose lenses were widened. They get their own back."""

    until = Until.LOAD

    def __init__(self) -> None:
        self.usual: dict[int, float] = {}  # by area

    def close(self) -> None:
        for area in _views():
            _space(area).lens = self.usual.get(area.as_pointer(), _space(area).lens)


class Ray(NamedTuple):
    origin: Vector
    direction: Vector


def ray_at(region: Region, event: Event) -> Ray:
    spot = event.mouse_x - region.x, event.mouse_y - region.y
    return Ray(region_2d_to_origin_3d(region, region.data, spot), region_2d_to_vector_3d(region, region.data, spot))


def hits_along(context: Context, ray: Ray) -> Iterator[tuple[Object, Vector]]:
    """Yields each object and point at which a ray passes a surface, nearest first."""
    depsgraph = context.evaluated_depsgraph_get()
    origin = ray.origin
    for _ in range(MOST_SURFACES):
        found, point, _normal, _face, obj, _matrix = context.scene.ray_cast(depsgraph, origin, ray.direction)
        if not found:
            return
        yield obj.original, point
        origin = point + 0.002 * ray.direction


def active_room(context: Context) -> Room | None:
    return room_of(context.view_layer.objects.active)


def select(context: Context, objects: Sequence[Object]) -> None:
    """Selects these objects and no others. The first becomes active."""
    layer = context.view_layer
    layer.update()
    if objects and layer.objects.active == objects[0] and set(layer.objects.selected) == set(objects):
        return  # selecting anew would make Blender evaluate the scene
    for obj in list(layer.objects.selected):
        obj.select_set(False)
    for obj in reversed(objects):
        if layer.objects.get(obj.name) == obj:  # not in an excluded collection
            obj.select_set(True)
            layer.objects.active = obj


def show(context: Context, rooms: Sequence[Room]) -> None:
    """Selects the first of these rooms, and frames the first few."""
    select(context, [rooms[0].root])
    if len(rooms) == 1 and (corners := large_board_corners(rooms[0])):
        look_into(context, rooms[0], corners)
    else:
        frame(context, rooms[:MOST_FRAMED])


def large_board_corners(room: Room) -> list[Vector]:
    """Returns the corners of a board whose cells are too small to see with its whole room in view, or none."""
    layout = layout_of(room.puzzle, room.look)
    if not isinstance(layout, BoardLayout) or prod(layout.grid.size) < LARGE_BOARD:
        return []
    corners = [Vector(layout.centre(*cell)) for cell in product(*((0, side - 1) for side in layout.grid.size))]
    return [obj.matrix_world @ at for obj in room.root.children if obj.get(PART) == BOARD for at in corners]


def frame(context: Context, rooms: Sequence[Room]) -> None:
    """Looks into the rooms from the front."""
    layouts = [layout_of(room.puzzle, room.look) for room in rooms]
    corners = [
        room.root.matrix_world @ Vector(corner)
        for room, (left, right, depth, height) in zip(rooms, (layout.extent() for layout in layouts))
        for corner in ((left, -depth, 0), (right, 0, height / 2), (left, 0, height / 2), (right, -depth, 0))
    ]
    look_at(context, corners, layouts[0].view_pitch(), rooms[0].root.matrix_world.to_euler().z)


def look_into(context: Context, room: Room, points: Sequence[Vector], widen: bool = False) -> None:
    """Frames points in a room from over whatever stands before it. Under a roof, the view goes inside.

    With `widen`, a view from inside gets a lens that shows all the points, until `WideLenses` is dropped.
    """
    WideLenses.drop()
    layout = layout_of(room.puzzle, room.look)
    matrix = room.root.matrix_world
    extent = layout.extent()
    samples = _must_be_seen(room, points, extent.depth)
    for rise in RISES:
        look_at(context, points, min(layout.view_pitch() + rise, 75), matrix.to_euler().z)
        hidden = [area for area in _views() if any(_is_hidden(context, room, _eye(area), at) for at in samples)]
        if not hidden:
            return
    for area in hidden:
        if _space(area).region_3d.view_perspective == "PERSP":
            _look_from(area, matrix @ Vector((0, 0.3 - extent.depth, extent.height - 0.7)), points, widen)


def _must_be_seen(room: Room, points: Sequence[Vector], depth: float) -> list[Vector]:
    """Returns a few points that tell whether a view shows all of these."""
    middle = sum(points, Vector()) / len(points)
    samples = [middle, *(middle.lerp(point, 0.8) for point in points[:: 1 + len(points) // 6])]
    if room.is_in_level:  # so that no corridor's wall stands in the foreground
        samples += [room.root.matrix_world @ Vector((x, 2 - depth, 0.1)) for x in (-1, 0, 1)]
    return samples


def _look_from(area: Area, eye: Vector, points: Sequence[Vector], widen: bool) -> None:
    """Turns the view so that the points lie beside the sidebar."""
    space = _space(area)
    region = _main_region(area)
    left, bottom, right, top = free_space(area, region)
    ways = [(eye - point).normalized() for point in points]  # near points spread widest, so they count by their angle
    way = _middle(ways).normalized() * (eye - _middle(points)).length
    lenses = [space.lens, *(lens for lens in WIDE_LENSES if widen and lens < space.lens)]
    for lens in lenses:
        slope = 2 * SENSOR / lens / max(region.width, region.height)  # for each pixel
        aside = Euler((0, 0, atan((left + right - region.width) / 2 * slope))).to_quaternion()
        turn = aside @ way.to_track_quat("Z", "Y")
        seen = (turn.inverted() @ (point - eye) for point in points)
        spots = (Vector((region.width, region.height)) / 2 + at.xy / max(-at.z, 0.01) / slope for at in seen)
        if all(left < spot.x < right and bottom < spot.y < top for spot in spots):
            break
    if lens != space.lens:
        WideLenses.get().usual[area.as_pointer()] = space.lens
        space.lens = lens
    view = space.region_3d
    view.view_rotation = turn
    view.view_distance = way.length
    view.view_location = eye - turn @ Vector((0, 0, way.length))


def _middle(points: Sequence[Vector]) -> Vector:
    """Returns the middle of the box around some points."""
    return Vector([(min(along) + max(along)) / 2 for along in zip(*points)])


def _eye(area: Area) -> Vector:
    view = _space(area).region_3d
    return view.view_location + view.view_rotation @ Vector((0, 0, view.view_distance))


def _is_hidden(context: Context, room: Room, eye: Vector, point: Vector) -> bool:
    """Returns whether a point is hidden from an eye by anything but the room's puzzle and what is cut away."""
    for obj, at in hits_along(context, Ray(eye, (point - eye).normalized())):
        if (at - eye).length > (point - eye).length:
            break
        if obj.display_type not in ("BOUNDS", "WIRE"):
            return room_of(obj) != room or (point - at).length > NEAR_THE_PUZZLE
    return False


def look_at(context: Context, points: Sequence[Vector], pitch: float, heading: float = 0) -> None:
    """Frames points beside the sidebar. A view through a camera is left alone, and one along an axis is not turned."""
    overlays.tidy(context.screen)
    for area in _views():
        view = _space(area).region_3d
        if view.view_perspective != "CAMERA" and context.screen and area in context.screen.areas[:]:
            if view.is_perspective:
                view.view_rotation = Euler((radians(84 - pitch), 0, heading + radians(10))).to_quaternion()
            _fit_in_view(area, points)


def _fit_in_view(area: Area, points: Sequence[Vector]) -> None:
    """Moves a view, without turning it, so that the points fill its free space."""
    space = _space(area)
    view = space.region_3d
    region = _main_region(area)
    seen = [view.view_rotation.inverted() @ point for point in points]
    middle = _middle(seen)
    left, bottom, right, top = free_space(area, region)
    slope = 2 * SENSOR / space.lens / max(region.width, region.height)  # for each pixel
    across = slope * max(1, right - left) / 2 / MARGIN
    up = slope * max(1, top - bottom) / 2 / MARGIN
    offsets = [each - middle for each in seen]
    view.view_distance = max(at.z + max(abs(at.x) / across, abs(at.y) / up, 2) for at in offsets)
    middle.x += (region.width - left - right) / 2 * slope * view.view_distance
    view.view_location = view.view_rotation @ middle


def free_space(area: Area, region: Region) -> Rectangle:
    """Returns what the sidebar, the toolbar and the headers leave of a view, in its own pixels."""
    left = 0
    bottom = 0
    right = region.width
    top = region.height
    for other in area.regions:
        x = other.x - region.x
        y = other.y - region.y
        if other.width > 1 and other.height > 1 and x < region.width and y < region.height:
            if other.alignment == "LEFT":
                left = max(left, x + other.width)
            elif other.alignment == "RIGHT" and x > 0:
                right = min(right, x)
            elif other.alignment == "TOP" and y > 0:
                top = min(top, y)
            elif other.alignment == "BOTTOM":
                bottom = max(bottom, y + other.height)
    return Rectangle(left, bottom, right, top)


def redraw(*regions: str) -> None:
    """Has the sidebars of all views redrawn, or else the types of region that are named."""
    for area in _views():
        for region in area.regions:
            if region.type in (regions or ("UI",)):
                region.tag_redraw()


def _views() -> Iterator[Area]:
    windows = () if bpy.app.background else bpy.context.window_manager.windows
    return (area for window in windows for area in window.screen.areas if area.type == "VIEW_3D")


def _space(area: Area) -> SpaceView3D:
    return cast("SpaceView3D", area.spaces.active)


def _main_region(area: Area) -> Region:
    return next(region for region in area.regions if region.type == "WINDOW")
