"""Finds free ground for new rooms and levels: side by side from the 3D cursor, clear of those that stand already."""

from collections.abc import Container

from bpy.types import Scene
from mathutils import Matrix, Vector

from ...layouts.architecture.shell import PORCH
from ...layouts.architecture.walls import Area
from ...layouts.modes import layout_of
from ...layouts.parts import Extent
from ..level import levels_in
from ..room import Structure
from ..scene_index import SceneIndex, world_matrix

MARGIN = 1.0  # beyond the inside of a room: its walls, and half of the gap to the next
ROW_LENGTH = 60.0


def metre_in(scene: Scene) -> float:
    """Returns the length of a metre in the scene's units."""
    units = scene.unit_settings
    return 1 if units.system == "NONE" else round(1 / units.scale_length, 4)


def ground_of(extent: Extent) -> Area:
    return Area(extent.left, extent.right, -extent.depth, PORCH.back)


def _in_world(area: Area, matrix: Matrix) -> Area:
    left, right, front, back = area.grown(MARGIN, MARGIN)
    xs, ys, _ = zip(*(matrix @ Vector((x, y, 0)) for x in (left, right) for y in (front, back)))
    return Area(min(xs), max(xs), min(ys), max(ys))


class RoomPlacer:
    """Hands out free ground, and remembers what it has handed out."""

    def __init__(self, scene_index: SceneIndex, ignore: Container[Structure] = ()) -> None:
        self.start = scene_index.scene.cursor.location.copy()
        self.metre = metre_in(scene_index.scene)
        self.next = self.start.copy()
        self.taken = [
            _in_world(ground_of(layout_of(puzzle, room.look).extent()), world_matrix(room.root))
            for room, puzzle in scene_index.puzzles.items()
            if room not in ignore
        ]
        levels = (level for level in levels_in(scene_index.scene) if level not in ignore)
        self.taken += [_in_world(level.bounds, world_matrix(level.root)) for level in levels if level.bounds]

    def is_free(self, area: Area, matrix: Matrix) -> bool:
        return not any(map(_in_world(area.grown(-MARGIN, -MARGIN), matrix).overlaps, self.taken))

    def claim(self, extent: Extent) -> Vector:
        """Takes ground for a room of this size, and returns where its root goes."""
        return self.claim_area(ground_of(extent))

    def claim_area(self, area: Area) -> Vector:
        """Takes ground for an area, and returns where the area's origin goes."""
        while True:
            ground = _in_world(area, Matrix.Translation(self.next) @ Matrix.Scale(self.metre, 4))
            blocker = next(filter(ground.overlaps, reversed(self.taken)), None)
            if blocker is None:
                self.taken.append(ground)
                return self.next.copy()
            self.next.x += blocker.right - ground.left
            if self.next.x > self.start.x + ROW_LENGTH * self.metre:
                self.next.x = self.start.x
                self.next.y += (area.size[1] + 4 * MARGIN) * self.metre
