"""The artist's cameras: those that belong to a room, and loose ones that merely stand in it."""

from collections.abc import Iterable

from bpy.types import Object, Scene
from mathutils import Vector

from ..layouts.modes import layout_of
from ..layouts.modes.base import AnyLayout
from ..rooms.room import Room, room_of
from ..rooms.scene_index import world_matrix
from .subjects import RoomSubject

PREFERRED_NAME = "preview"  # of one camera among several
FACTORY_CAMERA = Vector((7.359, -6.926, 4.958))  # a new file has one here, which nobody has aimed


def best_camera(objects: Iterable[Object]) -> Object | None:
    """Picks the camera that has the preferred word in its name, or else the first by name."""
    cameras = (obj for obj in objects if obj.type == "CAMERA" and not obj.hide_render)
    return min(cameras, key=lambda obj: (PREFERRED_NAME not in obj.name.lower(), obj.name), default=None)


def own_camera(subject: RoomSubject) -> Object | None:
    """Returns the artist's camera for the picture of a room, if there is one."""
    return best_camera(subject.collection.objects) or subject.loose_camera


def loose_cameras(scene: Scene) -> list[Object]:
    """Lists the cameras that an artist has placed, and that belong to no room."""
    cameras = (obj for obj in scene.objects if obj.type == "CAMERA" and not room_of(obj))
    return [obj for obj in cameras if (obj.location - FACTORY_CAMERA).length > 0.01]


def standing_in(room: Room, cameras: Iterable[Object]) -> list[Object]:
    """Lists those of the cameras that are inside a room."""
    to_room = world_matrix(room.root).inverted_safe()
    layout = layout_of(room.puzzle, room.look)
    return [obj for obj in cameras if is_within(layout, to_room @ world_matrix(obj).translation)]


def is_within(layout: AnyLayout, point: Vector) -> bool:
    """Tells whether a point in a room's own space is between its walls, floor and ceiling."""
    left, right, depth, height = layout.extent()
    return left < point.x < right and -depth < point.y < 0 < point.z < height
