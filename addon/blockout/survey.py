"""Measures a blockout with rays, since its pieces may overlap or merely touch, and need share no edge."""

from collections.abc import Sequence
from itertools import product
from math import inf
from statistics import median_low
from typing import NamedTuple

from mathutils import Vector

from .patches import UP, Patch, tree_of

HIGHEST_STEP = 0.45
BEFORE_A_WALL = 0.12
SHARES = (0.15, 0.5, 0.85)  # of a wall's length, at which it is measured
FAR = 1000
MOST_STOREYS = 40
MOST_SAMPLES = 40  # of the polygons of a ceiling, or the patches of a curve
HAIR = 0.005


class Setting(NamedTuple):
    """How a wall stands among floors and ceilings. Heights are in the world."""

    floor: float  # on which it stands, or which it hangs over
    ceiling: float | None  # which it meets along its whole length
    is_riser: bool  # no more of it shows than of a step
    is_outside: bool


class Survey:
    """Answers questions about the patches that stand still."""

    def __init__(self, patches: Sequence[Patch]) -> None:
        self._all = tree_of(polygon for patch in patches for polygon in patch.polygons)
        self._floors = tree_of(polygon for patch in patches if patch.is_floor for polygon in patch.polygons)
        self._ceilings = tree_of(polygon for patch in patches if patch.is_ceiling for polygon in patch.polygons)
        floors = (point.z for patch in patches if patch.is_floor for polygon in patch.polygons for point in polygon)
        self._lowest_floor = min(floors, default=inf)
        self._settings: dict[Patch, Setting] = {}

    def distance(self, start: Vector, way: Vector) -> float:
        """Returns how far a ray goes before it meets the blockout."""
        distance = self._all.ray_cast(start, way)[3]
        return inf if distance is None else float(distance)

    def is_near(self, point: Vector, reach: float) -> bool:
        return self._all.find_nearest(point, reach)[0] is not None

    def floors_under(self, point: Vector) -> list[float]:
        """Lists the heights of the floors below a point, from the top down."""
        heights: list[float] = []
        while len(heights) < MOST_STOREYS and (hit := self._floors.ray_cast(point, -UP, FAR)[0]) is not None:
            heights.append(hit.z)
            point = hit - HAIR * UP
        return heights

    def _open_floors_under(self, point: Vector) -> list[float]:
        """Lists the floors below a point on which no solid stands."""
        feet = (Vector((point.x, point.y, height + 0.05)) for height in self.floors_under(point))
        return [foot.z - 0.05 for foot in feet if self.ceiling_over(foot) > foot.z]

    def floor_under(self, point: Vector) -> float:
        hit = self._floors.ray_cast(point, -UP, FAR)[0]
        return -inf if hit is None else float(hit.z)

    def ceiling_over(self, point: Vector) -> float:
        """Returns the height of the ceiling over a point. Inside a solid, that is the point's own height."""
        ceiling, floor = (tree.ray_cast(point, UP)[0] for tree in (self._ceilings, self._floors))
        height = inf if ceiling is None else float(ceiling.z)
        return point.z if floor is not None and floor.z < height - HAIR else height

    def is_overhead(self, ceiling: Patch) -> bool:
        """Tells whether a patch that faces down is high over a floor, or high up and under every known floor."""
        points = [point for polygon in ceiling.polygons[:MOST_SAMPLES] for point in _samples_of(polygon)]
        return self._lowest_floor > points[0].z - HAIR > 2 or any(map(self._is_high, points))

    def _is_high(self, point: Vector) -> bool:
        return 1.5 < point.z - self.floor_under(point - 0.02 * UP) < inf

    def is_buried(self, wall: Patch) -> bool:
        """Tells whether a wall lies within other solids, or against them."""
        left, right, low, high = wall.bounds
        places = product(SHARES, SHARES)
        points = (wall.at(left + x * (right - left), low + y * (high - low), 0.02) for x, y in places)
        return all(self.ceiling_over(point) == point.z for point in points)

    def base_of(self, wall: Patch) -> float:
        """Returns the height from which a wall's courses count. It is the same all along a curve."""
        samples = wall.curve[:: 1 + len(wall.curve) // MOST_SAMPLES]
        return median_low(self.setting(each).floor for each in samples)

    def setting(self, wall: Patch) -> Setting:
        if wall not in self._settings:
            self._settings[wall] = self._measure(wall)
        return self._settings[wall]

    def _measure(self, wall: Patch) -> Setting:
        left, right, low, high = wall.bounds
        bottom = wall.at(left, low).z
        top = wall.at(left, high).z
        tops = [wall.at(left + share * (right - left), high, BEFORE_A_WALL) - 4 * HAIR * UP for share in SHARES]
        floors = [height for point in tops for height in self._open_floors_under(point)]
        floor = min(floors, key=lambda height: abs(height - bottom), default=bottom)
        ceilings = [self.ceiling_over(Vector((point.x, point.y, max(floor, bottom) + 0.3))) for point in tops]
        meets = max(ceilings) < min(top, min(ceilings)) + 0.05 and ceilings[0] > floor + 2
        is_riser = top - bottom < HIGHEST_STEP or all(top - self.floor_under(point) < HIGHEST_STEP for point in tops)
        is_outside = not floors and self.floor_under(tops[1] - 1.2 * wall.normal) > -inf
        return Setting(floor, ceilings[0] if meets else None, is_riser, is_outside)


def _samples_of(polygon: list[Vector]) -> list[Vector]:
    middle = sum(polygon, Vector()) / len(polygon)
    return [middle, *(middle.lerp(corner, share) for corner in polygon[:4] for share in (0.4, 0.8))]
