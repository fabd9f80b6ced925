"""The room whose theme is taken by something that is no room."""

from collections.abc import Iterable

from mathutils import Matrix, Vector

from ..layouts.modes import layout_of
from ..layouts.parts import Extent
from ..settings.look import MIXED, Look
from .room import Room
from .scene_index import SceneIndex, world_matrix


class RoomFinder:
    """Finds the nearest of some rooms, of which there is at least one."""

    def __init__(self, rooms: Iterable[Room]) -> None:
        self._spaces = {room: (world_matrix(room.root), layout_of(room.puzzle, room.look).extent()) for room in rooms}

    def nearest(self, point: Vector) -> Room:
        """Returns the room whose walls are nearest to a point of the world."""
        return min(self._spaces, key=lambda room: _distance(point, *self._spaces[room]))


def theme_at(point: Vector, look: Look, scene_index: SceneIndex) -> str:
    """Returns a look's theme. In place of `mixed` that is the nearest room's, or the default if there is no room."""
    if look.theme != MIXED:
        return look.theme
    return RoomFinder(scene_index.puzzles).nearest(point).look.theme if scene_index.puzzles else Look().theme


def _distance(point: Vector, matrix: Matrix, extent: Extent) -> float:
    x, y, z = (matrix.inverted_safe() @ point)[:]
    inside = min(max(x, extent.left), extent.right), min(max(y, -extent.depth), 0), min(max(z, 0), extent.height)
    return (matrix @ Vector(inside) - point).length
