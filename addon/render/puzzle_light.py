"""Places the spot that makes a puzzle the brightest thing in its room, in previews and in Godot."""

from math import atan2, degrees
from typing import NamedTuple

import numpy as np
from bpy.types import Object
from mathutils import Matrix, Vector

from ..layouts.architecture.dressing import DECOR
from ..layouts.modes.boards import BOARD
from .subjects import RoomSubject
from .views import corners_of, looking

MOST_MEASURED = 64  # of the puzzle's parts
YAW = -28  # degrees beside the player, so that shadows do not hide behind what casts them
RISE = 18  # degrees above the line from which the puzzle is seen
FROM_WALLS = 0.8  # metres, which is also under what hangs from a ceiling
LEAST_DISTANCE = 1.5
SOFT_EDGE = 1.25  # by which the cone is wider than the puzzle
ANGLES = (30, 68)  # the least and the most degrees from the middle of the cone to its edge
UP = Vector((0, 0, 1))


class PuzzleLight(NamedTuple):
    """The place and the cone of a spot."""

    matrix: Matrix
    angle: float  # degrees from its middle to its edge
    distance: float  # metres to the middle of the puzzle
    reach: float

    @classmethod
    def aimed(cls, location: Vector, target: Vector, angle: float) -> "PuzzleLight":
        way = location - target
        matrix = Matrix.LocRotScale(location, way.to_track_quat("Z", "Y"), None)
        return cls(matrix, angle, way.length, 2 * way.length)

    @property
    def target(self) -> Vector:
        return self.matrix @ Vector((0, 0, -self.distance))


def puzzle_light(room: RoomSubject) -> PuzzleLight | None:
    """Finds a place before and above the puzzle, inside whatever walls there are. A room without parts has none."""
    played = [obj for part, obj in room.parts.items() if part.role and not part.name.startswith("Door")]
    boards = [obj for part, obj in room.parts.items() if part.name == BOARD]
    if not played:
        return None
    corners = corners_of([*boards, *played[:: 1 + len(played) // MOST_MEASURED]])
    middle = Vector(((corners.min(axis=0) + corners.max(axis=0)) / 2).tolist())
    radius = float(np.ptp(corners, axis=0).max()) / 2
    location = _place_before(middle, 2 + 1.5 * radius, room)
    rotation = (location - middle).to_track_quat("Z", "Y").to_matrix()
    seen = (corners - np.array(location)) @ np.array(rotation)
    widest = max(degrees(atan2(np.hypot(x, y), -z)) for x, y, z in seen.tolist())
    angle = min(max(SOFT_EDGE * widest, ANGLES[0]), ANGLES[1])
    distance = (location - middle).length
    return PuzzleLight(Matrix.Translation(location) @ rotation.to_4x4(), angle, distance, 1.6 * (distance + radius))


def _place_before(middle: Vector, distance: float, room: RoomSubject) -> Vector:
    """Goes up from the puzzle as far as a ceiling allows, and then back as far as a wall does."""
    walls = _walls_of(room)
    way = looking(min(70, room.layout.view_pitch() + RISE), YAW) @ UP * distance
    back = Vector((way.x, way.y, 0))
    start = middle + back.normalized() * 0.5  # clear of the wall that a board hangs on
    raised = start + UP * max(0, _free_length(start, UP * way.z, walls))
    if way.z > back.length:  # under a low ceiling, light from afar would only graze a board on the floor
        back *= max(0.1, (raised - start).z / way.z)
    return raised + back.normalized() * max(LEAST_DISTANCE - 0.5, _free_length(raised, back, walls))


def _walls_of(room: RoomSubject) -> list[Object]:
    """Lists the shell without its lamps and decor, and the artist's own meshes."""
    props = {obj for part, obj in room.parts.items() if not part.shell or "Lamp" in part.name or DECOR in part.name}
    meshes = (obj for obj in room.collection.objects if obj.type == "MESH" and obj not in props)
    return [obj for obj in meshes if obj.dimensions.length]


def _free_length(start: Vector, way: Vector, walls: list[Object]) -> float:
    """Returns how much of a way can be gone without coming near to one of the walls."""
    end = start + way + way.normalized() * FROM_WALLS
    lengths = [way.length]
    for obj in walls:
        to_local = obj.matrix_world.inverted_safe()
        origin = to_local @ start
        ray = to_local @ end - origin
        is_hit, point, *_ = obj.ray_cast(origin, ray.normalized(), distance=ray.length)
        if is_hit:
            lengths.append((obj.matrix_world @ point - start).length - FROM_WALLS)
    return min(lengths)
