"""Finds the floor that a player can reach, in the scene as it stands. Lengths are metres in the level's own space."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import dist
from typing import NamedTuple

import numpy as np
from bpy.types import Object
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree
from numpy.typing import NDArray

from ..layouts.architecture.walls import Area

STEP = 0.25  # between the places that are tried
RADIUS = 0.35
HEIGHTS = (0.48, 1.0, 1.48)  # a player, as three balls; the lowest clears a sill of 12 cm
JUMPS = (0.4, 0.8)  # heights at which a player passes over a low wall; the game's clears 90 cm
EYE = 1.6
UP = Vector((0, 0, 1))
DOWN = Vector((0, 0, -1))
Place = tuple[int, int]


class Surface(NamedTuple):
    owner: Object
    matrix: Matrix
    points: NDArray[np.float32]
    triangles: NDArray[np.int32]


class Solids:
    """The surfaces of some objects, as one tree that knows whose each is."""

    def __init__(self, surfaces: Sequence[Surface]) -> None:
        points = list[list[float]]()
        triangles = list[list[int]]()
        self._objects = [each.owner for each in surfaces]
        self._ends = np.cumsum([len(each.triangles) for each in surfaces])
        for surface in surfaces:
            matrix = np.array(surface.matrix)
            triangles += (surface.triangles + len(points)).tolist()
            points += (surface.points @ matrix[:3, :3].T + matrix[:3, 3]).tolist()
        self._tree: BVHTree = BVHTree.FromPolygons(points, triangles, all_triangles=True)

    def _owner(self, triangle: int | None) -> Object | None:
        return None if triangle is None else self._objects[self._ends.searchsorted(triangle, "right")]

    def touching(self, x: float, y: float, lift: float = 0) -> Object | None:
        """What a player who stood there would be stuck in."""
        for height in HEIGHTS:
            if (triangle := self._tree.find_nearest((x, y, height + lift), RADIUS)[2]) is not None:
                return self._owner(triangle)
        return None

    def meets(self, start: Vector, way: Vector, distance: float) -> bool:
        return self._tree.ray_cast(start, way, distance)[2] is not None

    def between(self, start: Vector, end: Vector) -> Object | None:
        """The first that a straight line meets."""
        return self._owner(self._tree.ray_cast(start, end - start, (end - start).length)[2])

    def has_floor(self, x: float, y: float) -> bool:
        return self.meets(Vector((x, y, 0.2)), DOWN, 0.5)


class Walk:
    """It spreads from the start, and stops at each shut door until that is opened."""

    def __init__(self, start: Vector, solids: Solids, doors: Solids, jumps_within: Area | None = None) -> None:
        """A player who jumps looks for short cuts in that area. One who walks stops at the first place to fall."""
        self._jumps_within = jumps_within
        self._start = start.xy + Vector((0.0037, 0.0023))  # off the seams between floors
        self._solids = solids
        self._doors = doors
        self._open: set[Object] = set()
        self._tried = {(0, 0)}
        self._to_try = [(0, 0)]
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
        while self._to_try and (self._jumps_within or not self.pits):
            place = across, along = self._to_try.pop()
            x = left + across * STEP
            y = front + along * STEP
            if (area := self._jumps_within) and not (area.left < x < area.right and area.front < y < area.back):
                continue
            obstacle = self._solids.touching(x, y)
            if obstacle and (not area or all(self._solids.touching(x, y, lift) for lift in JUMPS)):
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

    def places_within(self, distance: float, point: Vector) -> Iterator[Place]:
        """Those that were reached, near the floor under a point."""
        x, y = ((point.xy - self._start) / STEP)[:]
        steps = distance / STEP
        near = product(*(range(round(middle - steps), round(middle + steps) + 1) for middle in (x, y)))
        return (place for place in near if place in self.reached and dist(place, (x, y)) <= steps)

    def comes_within(self, distance: float, point: Vector) -> bool:
        return next(self.places_within(distance, point), None) is not None

    def nearest_obstacle(self, point: Vector, among: set[Object]) -> tuple[Object, Vector] | None:
        """Of those that the player ran into."""
        met = [(obj, self.point(place)) for place, obj in self.blocked.items() if obj in among]
        return min(met, key=lambda each: (each[1] - point).length, default=None)
