"""Finds the floor that a player can reach, in the scene as it stands. Lengths are metres in the level's own space."""

from collections.abc import Iterable, Iterator
from itertools import product

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree
from numpy.typing import NDArray

from ..kit.meshing import read

STEP = 0.25  # between the places that are tried
RADIUS, HEIGHTS = 0.35, (0.48, 1.0, 1.48)  # a player, as three balls; the lowest clears a sill of 12 cm
UP, DOWN = Vector((0, 0, 1)), Vector((0, 0, -1))
BOX_TRIANGLES = np.array(
    [(a, b, c) for a, *others in ((0, 1, 2, 3), (4, 7, 6, 5), (0, 4, 5, 1), (3, 2, 6, 7), (0, 3, 7, 4), (1, 5, 6, 2))
     for b, c in (others[:2], others[1:])]
)  # fmt: skip
Surface = tuple[NDArray[np.float32], NDArray[np.int32]]  # points and triangles
Place = tuple[int, int]


class Solids:
    """The surfaces of some objects, as one tree that knows whose each is."""

    def __init__(self, to_level: Matrix, meshes: Iterable[Object], boxes: Iterable[Object] = ()) -> None:
        """`boxes` count as their bounding boxes, which is much quicker."""
        shapes = [*((obj, *_box(obj)) for obj in boxes), *((obj, *_triangles(obj)) for obj in meshes)]
        points, triangles = list[list[float]](), list[list[int]]()
        self._objects, self._ends = [obj for obj, *_ in shapes], np.cumsum([len(faces) for *_, faces in shapes])
        for obj, corners, faces in shapes:
            matrix = np.array(to_level @ obj.matrix_world)
            triangles += (faces + len(points)).tolist()
            points += (corners @ matrix[:3, :3].T + matrix[:3, 3]).tolist()
        self._tree: BVHTree = BVHTree.FromPolygons(points, triangles, all_triangles=True)

    def _owner(self, triangle: int | None) -> Object | None:
        return None if triangle is None else self._objects[self._ends.searchsorted(triangle, "right")]

    def touching(self, x: float, y: float) -> Object | None:
        """What a player who stood there would be stuck in."""
        for height in HEIGHTS:
            if (triangle := self._tree.find_nearest((x, y, height), RADIUS)[2]) is not None:
                return self._owner(triangle)
        return None

    def meets(self, start: Vector, way: Vector, distance: float) -> bool:
        return self._tree.ray_cast(start, way, distance)[2] is not None

    def has_floor(self, x: float, y: float) -> bool:
        return self.meets(Vector((x, y, 0.2)), DOWN, 0.5)


def _box(obj: Object) -> Surface:
    return np.array(obj.bound_box, np.float32), BOX_TRIANGLES


def _triangles(obj: Object) -> Surface:
    shown = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh = shown.to_mesh()
    if mesh is None:
        return np.zeros((0, 3), np.float32), np.zeros((0, 3), int)
    shape = read(mesh.vertices, "co", 3), read(mesh.loop_triangles, "vertices", 3, np.int32).astype(np.int32)
    shown.to_mesh_clear()
    return shape


class Walk:
    """It spreads from the start, and stops at each shut door until that is opened."""

    def __init__(self, start: Vector, solids: Solids, doors: Solids) -> None:
        self._start = start.xy + Vector((0.0037, 0.0023))  # off the seams between floors
        self._solids, self._doors = solids, doors
        self._open: set[Object] = set()
        self._tried, self._to_try = {(0, 0)}, [(0, 0)]
        self._at_doors: list[Place] = []
        self.reached: set[Place] = set()
        self.pits: list[Vector] = []
        self.blocked: dict[Place, Object] = {}

    def point(self, place: Place) -> Vector:
        return (self._start + Vector(place) * STEP).to_3d()

    def open(self, leaves: Iterable[Object]) -> None:
        self._open.update(leaves)
        self._to_try += self._at_doors
        self._at_doors = []

    def spread(self) -> Iterator[None]:
        """Yields now and then, so that a window can be redrawn."""
        left, front = self._start[:]
        while self._to_try:
            place = across, along = self._to_try.pop()
            x, y = left + across * STEP, front + along * STEP
            if obstacle := self._solids.touching(x, y):
                self.blocked[place] = obstacle
            elif (leaf := self._doors.touching(x, y)) and leaf not in self._open:
                self._at_doors.append(place)
            elif not self._solids.has_floor(x, y):
                self.pits.append(self.point(place))
            else:
                self.reached.add(place)
                beside = {(across + 1, along), (across - 1, along), (across, along + 1), (across, along - 1)}
                self._to_try += sorted(beside - self._tried)
                self._tried |= beside
                if not len(self.reached) % 200:
                    yield None

    def comes_within(self, distance: float, point: Vector) -> bool:
        """Of the floor under a point."""
        x, y = ((point.xy - self._start) / STEP)[:]
        steps = distance / STEP
        near = product(*(range(round(middle - steps), round(middle + steps) + 1) for middle in (x, y)))
        return any(place in self.reached and (place[0] - x) ** 2 + (place[1] - y) ** 2 <= steps**2 for place in near)

    def nearest_obstacle(self, point: Vector, among: set[Object]) -> tuple[Object, Vector] | None:
        """Of those that the player ran into."""
        met = [(obj, self.point(place)) for place, obj in self.blocked.items() if obj in among]
        return min(met, key=lambda each: (each[1] - point).length, default=None)
