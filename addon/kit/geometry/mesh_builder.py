"""Modelling tools, nearly all made of one: the loft. A solid stands on `at` and rises along z.

A builder only records what was asked for. `surfaces.py` turns the record into arrays.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import cos, pi, radians, sin
from typing import NamedTuple

from mathutils import Euler, Matrix, Vector

from ....solver_core.stream import Stream

Flat = tuple[float, float]
Point = tuple[float, float, float]
Outline = Sequence[Flat]  # anticlockwise
ORIGIN: Point = (0, 0, 0)
UPRIGHT: Point = (90, 0, 0)  # turns what lies on the floor to face the player, who looks along +y
ALONG_X: Point = (0, 90, 0)  # turns +z to +x
SIDES = (-1, 1)


class Solid(NamedTuple):
    rings: Sequence[Sequence[Point]]
    matrix: Matrix
    paint: str
    caps: str
    paving: int = 0  # the tiles of one paving share a number, and so an island of the lightmap


class Sheet(NamedTuple):
    """Flat polygons, which face along their own z."""

    points: Sequence[Point]
    polygons: Sequence[Sequence[int]]
    matrix: Matrix
    paint: str
    shades: Sequence[float] = ()  # the brightness of each point, if it is not full


class Label(NamedTuple):
    text: str
    matrix: Matrix  # of lettering one unit high
    paint: str


class Shadow(NamedTuple):
    """Darkens what is within `reach` of a plane, such as the floor."""

    axis: int
    at: float
    reach: float


class MeshBuilder:
    def __init__(self, wear: float = 0) -> None:
        self.wear = wear
        self.solids: list[Solid] = []
        self.sheets: list[Sheet] = []
        self.shadows: list[Shadow] = []
        self.labels: list[Label] = []  # kept apart until `stamp_labels`, so that a studio's prop can carry them
        self._matrix = Matrix.Identity(4)

    @property
    def points(self) -> list[Vector]:
        of_solids = [solid.matrix @ Vector(point) for solid in self.solids for ring in solid.rings for point in ring]
        return of_solids + [sheet.matrix @ Vector(point) for sheet in self.sheets for point in sheet.points]

    @contextmanager
    def placed(self, at: Point = ORIGIN, turn: Point = ORIGIN, scale: float | Point = 1) -> Iterator[None]:
        """Moves, turns (in degrees) and scales whatever is modelled inside its block."""
        outer = self._matrix
        size = scale if isinstance(scale, tuple) else (scale, scale, scale)
        self._matrix = outer @ Matrix.LocRotScale(at, Euler(list(map(radians, turn))), size)
        yield
        self._matrix = outer

    def around(self, count: int, start: float = 0) -> Iterator[int]:
        """Has the body of a loop over it modelled `count` times, evenly turned about z."""
        for number in range(count):
            with self.placed(turn=(0, 0, start + 360 * number / count)):
                yield number

    def _moved(self, at: Point) -> Matrix:
        return self._matrix if at == ORIGIN else self._matrix @ Matrix.Translation(at)

    def loft(
        self, rings: Sequence[Sequence[Point]], paint: str, at: Point = ORIGIN, caps: str = "both", paving: int = 0
    ) -> None:
        """Skins anticlockwise rings from the lowest up. `caps` is both, top or none."""
        self.solids.append(Solid(rings, self._moved(at), paint, caps, paving))

    def sheet(self, points: Sequence[Point], polygons: Sequence[Sequence[int]], paint: str, at: Point = ORIGIN) -> None:
        self.sheets.append(Sheet(points, polygons, self._moved(at), paint))

    def box(
        self, size: Point, paint: str, at: Point = ORIGIN, bevel: float = 0.012, radius: float = 0, taper: Flat = (0, 0)
    ) -> None:
        """Adds a bevelled box. `radius` rounds the upright edges, and `taper` narrows the top on each side."""
        width, depth, height = size
        bevel = min(bevel, min(size) / 2.2)
        steps = 2 if radius else 1
        radius = radius or bevel * 1.5
        levels = [(0.0, bevel), (bevel, 0.0), (height - bevel, 0.0), (height, bevel)]
        rings = [
            rounded(
                width - 2 * (inset + taper[0] * z / height),
                depth - 2 * (inset + taper[1] * z / height),
                max(radius - inset, radius / 3),
                z,
                steps,
            )
            for z, inset in levels
        ]
        self.loft(rings, paint, at)

    def block(self, size: Point, paint: str, at: Point = ORIGIN, taper: Flat = (0, 0)) -> None:
        """Adds a box of six faces, for what is too small to show a bevel."""
        width, depth, height = size
        self.loft(
            [rectangle(width, depth, 0), rectangle(width - 2 * taper[0], depth - 2 * taper[1], height)], paint, at
        )

    def tile(self, size: Point, paint: str, at: Point = ORIGIN, bevel: float = 0.01) -> None:
        """Adds the cheapest solid, for what lies on a surface: sloped sides and a top."""
        width, depth, height = size
        bevel = min(bevel, width / 3, depth / 3)
        self.loft(
            [rectangle(width, depth, 0), rectangle(width - 2 * bevel, depth - 2 * bevel, height)], paint, at, "top"
        )

    def rim(self, size: Point, band: float, paint: str, at: Point = ORIGIN, radius: float = 0.02) -> None:
        """Adds a frame of this outer size, `band` wide."""
        width, depth, height = size
        bevel = min(band / 4, height / 2)
        steps = 2 if radius > 0.05 else 1
        levels = [(0, 0), (0, height - bevel), (bevel, height), (band - bevel, height), (band, 0)]
        rings = [
            rounded(width - 2 * inset, depth - 2 * inset, max(radius - inset, radius / 4), z, steps)
            for inset, z in levels
        ]
        self.loft(rings, paint, at, "none")

    def lathe(self, profile: Outline, paint: str, at: Point = ORIGIN, sides: int = 12, caps: str = "both") -> None:
        """Spins a profile of (radius, z), from the bottom up, around z. A flat side faces +x."""
        turns = [2 * pi * (side + 0.5) / sides for side in range(sides)]
        self.loft([[(r * cos(turn), r * sin(turn), z) for turn in turns] for r, z in profile], paint, at, caps)

    def disc(self, radius: float, height: float, paint: str, at: Point = ORIGIN, sides: int = 12) -> None:
        bevel = min(radius, height) / 4
        self.lathe([(radius, 0), (radius, height - bevel), (radius - bevel, height)], paint, at, sides)

    def hoop(self, radius: float, thickness: float, paint: str, centre: Point = ORIGIN, sides: int = 12) -> None:
        half = thickness / 2
        profile = [(radius, -half), (radius + half, 0), (radius, half), (radius - half, 0), (radius, -half)]
        self.lathe(profile, paint, centre, sides, "none")

    def ball(self, radius: float, paint: str, centre: Point = ORIGIN, sides: int = 10) -> None:
        angles = [pi * max(0.06, min(0.94, step / (sides // 2))) for step in range(sides // 2 + 1)]
        self.lathe([(radius * sin(angle), -radius * cos(angle)) for angle in angles], paint, centre, sides)

    def rod(self, path: Sequence[Point], radius: float, paint: str, sides: int = 6, tip: float = 1) -> None:
        """Adds a tube through the points. Its radius at the last is `tip` times that at the first."""
        points = [Vector(point) for point in path]
        rings = []
        last = len(points) - 1
        turn = (points[1] - points[0]).to_track_quat("Z", "Y")
        for number, point in enumerate(points):
            way = (point - points[max(number - 1, 0)]).normalized()
            way += (points[min(number + 1, last)] - point).normalized()
            turn = (turn @ Vector((0, 0, 1))).rotation_difference(way) @ turn
            reach = radius * (1 + (tip - 1) * number / last)
            angles = (2 * pi * (side + 0.5) / sides for side in range(sides))
            ring = (point + turn @ Vector((reach * cos(angle), reach * sin(angle), 0)) for angle in angles)
            rings.append([(each.x, each.y, each.z) for each in ring])
        self.loft(rings, paint)

    def rock(self, size: Point, paint: str, at: Point = ORIGIN) -> None:
        """Adds a boulder, whose form follows from its size and place."""
        stream = Stream(f"{size} {at}")
        width, depth, height = size
        spokes = [((side + stream.below(50) / 100) * pi / 3, stream.between(42, 52) / 100) for side in range(6)]
        tilt = stream.between(-20, 20) / 100
        rings = [
            [
                (width * bulge * r * cos(a), depth * bulge * r * sin(a), height * z * (1 + tilt * bulge * r * cos(a)))
                for a, r in spokes
            ]
            for bulge, z in ((0.85, 0), (1, 0.45), (0.55, 0.95))
        ]
        self.loft(rings, paint, at)

    def slab(self, outline: Outline, size: float, height: float, paint: str, at: Point = ORIGIN) -> None:
        """Adds a closed solid, from an outline that is one unit across."""
        self.loft([[(x * size, y * size, z) for x, y in outline] for z in (0, height)], paint, at)

    def emblem(self, outline: Outline, size: float, paint: str, at: Point = ORIGIN) -> None:
        """Adds a raised sign, from an outline that is one unit across."""
        self.loft([[(x * size, y * size, z) for x, y in outline] for z in (0, size / 30)], paint, at, "top")

    def decal(self, outline: Outline, size: float, paint: str, at: Point = ORIGIN) -> None:
        """Adds a sign of one face, which floats just over `at`."""
        self.sheet([(x * size, y * size, 0.004) for x, y in outline], [range(len(outline))], paint, at)

    def shadow(self, axis: int, at: float, reach: float) -> None:
        """Darkens what is near a plane, which is in the finished model's own metres, whatever `placed` says."""
        self.shadows.append(Shadow(axis, at, reach))

    def label(self, text: str, height: float, paint: str, at: Point = ORIGIN) -> None:
        self.labels.append(Label(text, self._moved(at) @ Matrix.Scale(height, 4), paint))


def rectangle(width: float, depth: float, z: float, x: float = 0, y: float = 0) -> list[Point]:
    left = x - width / 2
    right = x + width / 2
    front = y - depth / 2
    back = y + depth / 2
    return [(right, back, z), (left, back, z), (left, front, z), (right, front, z)]


def rounded(width: float, depth: float, radius: float, z: float, steps: int) -> list[Point]:
    radius = min(radius, width / 2.05, depth / 2.05)
    return [
        (x + radius * cos(turn), y + radius * sin(turn), z)
        for quarter, (x, y, _) in enumerate(rectangle(width - 2 * radius, depth - 2 * radius, z))
        for turn in (pi / 2 * (quarter + step / steps) for step in range(steps + 1))
    ]
