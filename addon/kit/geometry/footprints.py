"""The outline of a set of cells, for trays, panels and bent pieces. It is in cells, around the middle of its box."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from mathutils import Vector
from mathutils.geometry import tessellate_polygon

from .mesh_builder import Flat, MeshBuilder, Point

Step = tuple[int, int]
# Anticlockwise around a cell: the corner at which each side starts, and its way
CELL_SIDES = (((0, 0), (1, 0)), ((1, 0), (0, 1)), ((1, 1), (-1, 0)), ((0, 1), (0, -1)))


class Edge(NamedTuple):
    """A straight stretch of the outline, with the cells on its left."""

    start: Flat
    way: Step
    length: int
    turns: tuple[int, int]  # at its start and its end: 1 at an outer corner, -1 at an inner one

    @property
    def outwards(self) -> int:
        """The way away from the cells, in degrees from +x."""
        return {(0, 1): 0, (-1, 0): 90, (0, -1): 180, (1, 0): 270}[self.way]

    def at(self, along: float, out: float, z: float = 0) -> Point:
        x, y = self.start
        dx, dy = self.way
        return x + dx * along + dy * out, y + dy * along - dx * out, z

    def ends(self, out: float) -> Flat:
        """Returns how far along the edge the outline starts and ends, once that is moved outwards by `out`."""
        return -self.turns[0] * out, self.length + self.turns[1] * out


class Footprint:
    def __init__(self, width: int, height: int, shape: str = "") -> None:
        """Reads `shape`, which is rows of # and . from the top, with / between. Without it the whole box is filled."""
        self.width = width
        self.height = height
        rows = shape.split("/")[::-1] if shape else ["#" * width] * height
        self.cells = dict.fromkeys((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#")

    def place(self, x: float, y: float) -> Flat:
        return x - self.width / 2, y - self.height / 2

    @cached_property
    def centres(self) -> list[Flat]:
        return [self.place(x + 0.5, y + 0.5) for x, y in self.cells]

    @cached_property
    def rectangles(self) -> list[tuple[Flat, Step]]:
        """The middles and sizes of a few rectangles that together are the cells."""
        left = dict(self.cells)
        found = []
        for x, y in self.cells:
            if (x, y) in left:
                width = 1
                height = 1
                while (x + width, y) in left:
                    width += 1
                while all((x + step, y + height) in left for step in range(width)):
                    height += 1
                for cell in [(x + across, y + up) for across in range(width) for up in range(height)]:
                    del left[cell]
                found.append((self.place(x + width / 2, y + height / 2), (width, height)))
        return found

    @cached_property
    def middle(self) -> tuple[Flat, int]:
        """The roomiest place for a sign, and how many cells across it is."""
        middle, size = max(self.rectangles, key=lambda each: (min(each[1]), max(each[1])))
        return middle, min(size)

    def loops(self, join_diagonals: bool = False) -> Iterator[list[Edge]]:
        """Yields each closed outline. The outer ones run anticlockwise, and those of holes clockwise.

        Where two cells touch only at a corner, an outline that will be moved outwards must go around both.
        """
        sides = dict.fromkeys(
            ((x + right, y + up), (dx, dy))
            for x, y in self.cells
            for (right, up), (dx, dy) in CELL_SIDES
            if (x + dy, y - dx) not in self.cells
        )
        choices = (-1, 0, 1) if join_diagonals else (1, 0, -1)
        left = dict(sides)
        while left:
            side = next(reversed(left))
            corners = []
            while side in left:
                del left[side]
                (x, y), (dx, dy) = side
                ahead = {turn: ((x + dx, y + dy), (-turn * dy, turn * dx) if turn else (dx, dy)) for turn in choices}
                turn = next(turn for turn in choices if ahead[turn] in sides)
                side = ahead[turn]
                if turn:
                    corners.append((*side, turn))
            yield [
                Edge(self.place(x, y), way, abs(next_x - x) + abs(next_y - y), (turn, next_turn))
                for ((x, y), way, turn), ((next_x, next_y), _, next_turn) in zip(corners, corners[1:] + corners[:1])
            ]

    def edges(self, join_diagonals: bool = False) -> list[Edge]:
        return [edge for loop in self.loops(join_diagonals) for edge in loop]

    def solid(
        self, model: MeshBuilder, profile: Sequence[Flat], paint: str, chamfer: float = 0.05, top: bool = True
    ) -> None:
        """Models a body of this outline. `profile` is (inset, z) from the bottom up."""
        tops = []
        for loop in self.loops():
            rings = [
                [
                    edge.at(along, -inset, z)
                    for edge in loop
                    for along in (edge.ends(-inset)[0] + chamfer, edge.ends(-inset)[1] - chamfer)
                ]
                for inset, z in profile
            ]
            model.loft(rings, paint, caps="none")
            tops.append(rings[-1])
        if top:
            points = [point for ring in tops for point in ring]
            found = tessellate_polygon([[Vector(point) for point in ring] for ring in tops])
            areas = [_signed_area(*(points[corner] for corner in triangle)) for triangle in found]
            triangles = [each if area > 0 else each[::-1] for each, area in zip(found, areas) if abs(area) > 1e-7]
            model.sheet(points, triangles, paint)

    def border(self, model: MeshBuilder, profile: Sequence[Flat], paint: str) -> None:
        """Models a moulding around the cells. `profile` is (distance outwards, z), from the outside over the top."""
        for loop in self.loops(join_diagonals=True):
            rings = [[edge.at(edge.ends(out)[0], out, z) for edge in loop] for out, z in profile]
            model.loft(rings, paint, caps="none")


def _signed_area(a: Point, b: Point, c: Point) -> float:
    """Positive for an anticlockwise triangle."""
    return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2
