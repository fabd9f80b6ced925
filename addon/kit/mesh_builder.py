"""A few modelling tools, all made of one: the loft. A solid stands on `at` and rises along z."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise
from math import cos, pi, radians, sin
from typing import NamedTuple

from mathutils import Euler, Matrix, Vector

from .lettering import lettering

Flat = tuple[float, float]
Point = tuple[float, float, float]
ORIGIN: Point = (0, 0, 0)
UPRIGHT: Point = (90, 0, 0)  # turns what lies on the floor to face the player, who looks along +y


class Face(NamedTuple):
    corners: Sequence[int]
    uvs: Sequence[Flat]  # in metres, within its island
    paint: str
    island: int


class Label(NamedTuple):
    text: str
    matrix: Matrix  # of lettering one unit high
    paint: str


class MeshBuilder:
    def __init__(self) -> None:
        self.points: list[Vector] = []
        self.faces: list[Face] = []
        self.labels: list[Label] = []  # kept apart until `stamp_labels`, so that a studio's prop can carry them
        self._matrix = Matrix.Identity(4)
        self._islands = 0

    @contextmanager
    def placed(self, at: Point = ORIGIN, turn: Point = ORIGIN, scale: float | Point = 1) -> Iterator[None]:
        """What is modelled inside is moved, turned (in degrees) and scaled."""
        outer = self._matrix
        size = scale if isinstance(scale, tuple) else (scale, scale, scale)
        self._matrix = outer @ Matrix.LocRotScale(at, Euler(list(map(radians, turn))), size)
        yield
        self._matrix = outer

    def _add_points(self, points: Sequence[Point], at: Point) -> range:
        matrix = self._matrix @ Matrix.Translation(at)
        self.points += [matrix @ Vector(point) for point in points]
        return range(len(self.points) - len(points), len(self.points))

    def _add_flat(self, polygons: Sequence[Sequence[int]], flat: dict[int, Flat], paint: str) -> None:
        self._islands += 1
        scale = self._matrix.median_scale
        for corners in polygons:
            uvs = [(flat[corner][0] * scale, flat[corner][1] * scale) for corner in corners]
            self.faces.append(Face(corners, uvs, paint, self._islands))

    def loft(self, rings: Sequence[Sequence[Point]], paint: str, at: Point = ORIGIN, caps: str = "both") -> None:
        """Skins anticlockwise rings from the lowest up. `caps` is both, top or none."""
        rows = [self._add_points(ring, at) for ring in rings]
        points, sides = self.points, len(rings[0])
        pairs = [(side, (side + 1) % sides) for side in range(sides)]
        across = [0.0, *accumulate(max((points[row[a]] - points[row[b]]).length for row in rows) for a, b in pairs)]
        up = [0.0, *accumulate((points[low[0]] - points[high[0]]).length for low, high in pairwise(rows))]
        self._islands += 1
        for (low, high), (bottom, top) in zip(pairwise(rows), pairwise(up)):
            for (a, b), (left, right) in zip(pairs, pairwise(across)):
                uvs = ((left, bottom), (right, bottom), (right, top), (left, top))
                self.faces.append(Face((low[a], low[b], high[b], high[a]), uvs, paint, self._islands))
        if caps != "none":
            self._add_flat([rows[-1]], {at: point[:2] for at, point in zip(rows[-1], rings[-1])}, paint)
        if caps == "both":
            self._add_flat([rows[0][::-1]], {at: (-x, y) for at, (x, y, _) in zip(rows[0], rings[0])}, paint)

    def box(
        self, size: Point, paint: str, at: Point = ORIGIN, bevel: float = 0.012, radius: float = 0, taper: Flat = (0, 0)
    ) -> None:
        """`radius` rounds the upright edges, and `taper` narrows the top on each side."""
        width, depth, height = size
        bevel = min(bevel, min(size) / 2.2)
        steps, radius = (3, radius) if radius else (1, bevel * 1.5)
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

    def tile(self, size: Point, paint: str, at: Point = ORIGIN, bevel: float = 0.01) -> None:
        """The cheapest solid, for what lies on a surface: sloped sides and a top."""
        width, depth, height = size
        bevel = min(bevel, width / 3, depth / 3)
        self.loft(
            [rectangle(width, depth, 0), rectangle(width - 2 * bevel, depth - 2 * bevel, height)], paint, at, "top"
        )

    def rim(self, size: Point, band: float, paint: str, at: Point = ORIGIN, radius: float = 0.02) -> None:
        """A frame of this outer size, `band` wide."""
        width, depth, height = size
        bevel = min(band / 4, height / 2)
        levels = [
            (0, 0),
            (0, height - bevel),
            (bevel, height),
            (band - bevel, height),
            (band, height - bevel),
            (band, 0),
        ]
        rings = [
            rounded(width - 2 * inset, depth - 2 * inset, max(radius - inset, radius / 4), z, 2) for inset, z in levels
        ]
        self.loft(rings, paint, at, "none")

    def lathe(
        self, profile: Sequence[Flat], paint: str, at: Point = ORIGIN, sides: int = 16, caps: str = "both"
    ) -> None:
        """`profile` is (radius, z) from the bottom up."""
        turns = [2 * pi * side / sides for side in range(sides)]
        self.loft([[(r * cos(turn), r * sin(turn), z) for turn in turns] for r, z in profile], paint, at, caps)

    def disc(self, radius: float, height: float, paint: str, at: Point = ORIGIN, sides: int = 16) -> None:
        bevel = min(radius, height) / 4
        self.lathe([(radius, 0), (radius, height - bevel), (radius - bevel, height)], paint, at, sides)

    def ball(self, radius: float, paint: str, centre: Point = ORIGIN, sides: int = 12) -> None:
        angles = [pi * max(0.04, min(0.96, step / (sides // 2))) for step in range(sides // 2 + 1)]
        self.lathe([(radius * sin(angle), -radius * cos(angle)) for angle in angles], paint, centre, sides)

    def emblem(self, outline: Sequence[Flat], size: float, paint: str, at: Point = ORIGIN) -> None:
        """A raised sign, from an anticlockwise outline one unit across."""
        self.loft([[(x * size, y * size, z) for x, y in outline] for z in (0, size / 30)], paint, at, "top")

    def label(self, text: str, height: float, paint: str, at: Point = ORIGIN) -> None:
        matrix = self._matrix @ Matrix.Translation(at) @ Matrix.Scale(height, 4)
        self.labels.append(Label(text, matrix, paint))

    def stamp_labels(self) -> None:
        for text, matrix, paint in self.labels:
            self._matrix, (outline, polygons) = matrix, lettering(text)
            row = self._add_points([(x, y, 0) for x, y in outline], ORIGIN)
            self._add_flat([[row[corner] for corner in each] for each in polygons], dict(zip(row, outline)), paint)
        self.labels, self._matrix = [], Matrix.Identity(4)


def rectangle(width: float, depth: float, z: float) -> list[Point]:
    return [(x * width / 2, y * depth / 2, z) for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1))]


def rounded(width: float, depth: float, radius: float, z: float, steps: int) -> list[Point]:
    radius = min(radius, width / 2.05, depth / 2.05)
    return [
        (x + radius * cos(turn), y + radius * sin(turn), z)
        for quarter, (x, y, _) in enumerate(rectangle(width - 2 * radius, depth - 2 * radius, z))
        for turn in (pi / 2 * (quarter + step / steps) for step in range(steps + 1))
    ]


# Outlines for `emblem`. Those that point, point along +x.
ARROW = ((0.5, 0), (0.02, 0.42), (0.02, 0.16), (-0.5, 0.16), (-0.5, -0.16), (0.02, -0.16), (0.02, -0.42))
CHEVRON = ((0.3, 0), (-0.05, 0.5), (-0.3, 0.5), (0.05, 0), (-0.3, -0.5), (-0.05, -0.5))
POINTER = ((0.35, 0), (-0.35, 0.5), (-0.35, -0.5))
DIAMOND = ((0.5, 0), (0, 0.5), (-0.5, 0), (0, -0.5))
STAR = tuple((-reach * sin(tip * pi / 5), reach * cos(tip * pi / 5)) for tip, reach in enumerate([0.5, 0.22] * 5))
