"""The room whose theme is taken by something that is no room."""

from mathutils import Vector

from ..layouts.modes import layout_of
from ..settings.look import MIXED, Look
from .room import Room
from .scene_index import SceneIndex, world_matrix


def nearest_room(point: Vector, rooms: list[Room]) -> Room:
    """Returns the room whose walls are nearest to a point of the world."""
    return min(rooms, key=lambda room: _distance(point, room))


def theme_at(point: Vector, look: Look, scene_index: SceneIndex) -> str:
    """Returns a look's theme. In place of `mixed` that is the nearest room's, or the default if there is no room."""
    if look.theme != MIXED:
        return look.theme
    rooms = list(scene_index.puzzles)
    return nearest_room(point, rooms).look.theme if rooms else Look().theme


def _distance(point: Vector, room: Room) -> float:
    left, right, depth, height = layout_of(room.puzzle, room.look).extent()
    matrix = world_matrix(room.root)
    x, y, z = (matrix.inverted_safe() @ point)[:]
    inside = Vector((min(max(x, left), right), min(max(y, -depth), 0), min(max(z, 0), height)))
    return (matrix @ inside - point).length
