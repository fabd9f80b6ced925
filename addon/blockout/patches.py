"""Reads any mesh as flat patches, in the world and in metres, each of which faces the side that is seen."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import pi, radians
from typing import Any, NamedTuple, cast

import bmesh
from bmesh.types import BMEdge, BMesh, BMFace
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree
from mathutils.geometry import convex_hull_2d

UP = Vector((0, 0, 1))
FLAT = radians(0.5)
SHARP = radians(35)  # a gentler edge is part of a curve
STEEPEST_FLOOR = 0.64  # the height of the normal of a slope of 50 degrees
SMALLEST_HALL = 2.0  # metres on each side, of a closed shape that may be seen from within
WELD = 1e-4


class Edge(NamedTuple):
    """A side of a patch, which lies to its left."""

    start: Vector
    end: Vector
    turn: float  # radians to the next face: positive round an outer corner, and pi where there is none
    neighbour: "Patch | None"


@dataclass(eq=False)
class Patch:
    """Faces of one mesh that touch and lie in one plane."""

    normal: Vector
    polygons: list[list[Vector]]  # convex and anticlockwise
    area: float
    edges: list[Edge] = field(default_factory=list)
    curve: list["Patch"] = field(default_factory=list)  # the walls that it curves into, with itself
    shift: float = 0  # metres along a wall, by which its pattern continues that of the next patch of a curve

    @property
    def is_floor(self) -> bool:
        return self.normal.z > STEEPEST_FLOOR

    @property
    def is_ceiling(self) -> bool:
        return self.normal.z < -STEEPEST_FLOOR

    @property
    def is_wall(self) -> bool:
        return not (self.is_floor or self.is_ceiling)

    @property
    def slot(self) -> str:
        """The slot of the kit's prop that covers it."""
        if self.is_wall:
            return "wall"
        return "floor" if self.is_floor else "ceiling"

    @cached_property
    def breadth(self) -> float:
        """The breadth is about the width of a long strip, and half the side of a square."""
        return 2 * self.area / max(WELD, sum((edge.end - edge.start).length for edge in self.edges))

    @cached_property
    def across(self) -> Vector:
        """The level direction in which rows of tiles run. Floors that stand square to each other share it."""
        if abs(self.normal.z) < 0.999:
            return square_to(UP, self.normal)
        ways = [edge.end - edge.start for edge in self.edges]
        longest = max(ways, key=lambda way: round(way.length, 3), default=Vector())
        if longest.length < self.breadth / 2 or not longest.length:  # it is round
            longest = Vector((1, 0, 0))
        side = square_to(self.normal, longest)
        way = max((longest.normalized(), side, -longest.normalized(), -side), key=lambda way: way.x + 0.01 * way.y)
        return (way - way.project(self.normal)).normalized()

    @cached_property
    def frame(self) -> Matrix:
        """The transform to the world from a plane in which x runs across, y upwards, and z out of the patch."""
        frame = Matrix([self.across[:], square_to(self.normal, self.across)[:], self.normal[:]]).transposed().to_4x4()
        frame.translation = self.polygons[0][0].project(self.normal) - self.shift * self.across
        return frame

    @cached_property
    def outlines(self) -> list[list[Vector]]:
        """The polygons in the patch's own plane. Those that add up to a convex shape become one."""
        to_plane = self.frame.inverted()
        outlines = [[(to_plane @ point).xy for point in polygon] for polygon in self.polygons]
        hull = hull_of([point for outline in outlines for point in outline])
        return outlines if abs(_area_of(hull) - self.area) > 1e-3 * min(1, self.area) else [hull]

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """The left, right, bottom and top of the patch in its own plane."""
        xs = [point.x for outline in self.outlines for point in outline]
        ys = [point.y for outline in self.outlines for point in outline]
        return min(xs), max(xs), min(ys), max(ys)

    def at(self, x: float, y: float, out: float = 0) -> Vector:
        """Returns a point of the patch's own space in the world."""
        return self.frame @ Vector((x, y, out))


def square_to(first: Vector, second: Vector) -> Vector:
    """Returns the unit vector that is square to two others, by the right hand."""
    return cast(Vector, first.cross(second)).normalized()


def hull_of(points: list[Vector]) -> list[Vector]:
    """Returns the anticlockwise convex outline round some points of a plane."""
    hull = [points[index] for index in convex_hull_2d([point[:] for point in points])]
    return hull if _area_of(hull) > 0 else hull[::-1]


def _area_of(outline: list[Vector]) -> float:
    return sum(a.x * b.y - a.y * b.x for a, b in zip(outline, outline[1:] + outline[:1])) / 2


def patches_of(mesh: BMesh, matrix: Matrix, landmarks: Sequence[Vector]) -> list[Patch]:
    """Returns the patches of a mesh, which it uses up. A closed shape that holds a landmark is seen from within too."""
    bmesh.ops.transform(mesh, matrix=matrix, verts=mesh.verts[:])
    if matrix.is_negative:
        bmesh.ops.reverse_faces(mesh, faces=mesh.faces[:])
    bmesh.ops.remove_doubles(mesh, verts=[vertex for vertex in mesh.verts if vertex.is_boundary], dist=WELD)
    mesh.normal_update()
    bmesh.ops.connect_verts_nonplanar(mesh, angle_limit=FLAT, faces=mesh.faces[:])
    bmesh.ops.connect_verts_concave(mesh, faces=mesh.faces[:])
    _add_backs(mesh, landmarks)
    faces = [face for face in mesh.faces if face.calc_area() > WELD**2]
    patches = {}
    for group in _groups(faces, lambda first, face: first.normal.angle(face.normal, pi) < FLAT):
        polygons = [[vertex.co.copy() for vertex in face.verts] for face in group]
        patch = Patch(group[0].normal.copy(), polygons, sum(face.calc_area() for face in group))
        patches.update(dict.fromkeys(group, patch))
    _add_edges(patches)
    found = list(dict.fromkeys(patches.values()))
    _continue_round_curves(found)
    return found


def _groups(faces: Iterable[BMFace], belongs: Callable[[BMFace, BMFace], bool]) -> Iterator[list[BMFace]]:
    """Yields groups of faces that touch. `belongs` is given a group's first face, and one that might join it."""
    waiting = dict.fromkeys(faces)
    while waiting:
        group = [waiting.popitem()[0]]
        for face in group:
            for other in (other for edge in face.edges for other in edge.link_faces):
                if other in waiting and belongs(group[0], other):
                    del waiting[other]
                    group.append(other)
        yield group


def _add_backs(mesh: BMesh, landmarks: Sequence[Vector]) -> None:
    """Turns closed shapes outwards, and adds a reversed copy of whatever can be seen from behind."""
    mesh.normal_update()
    shells = list(_groups(mesh.faces, lambda first, face: True))
    two_sided = [_is_open(shell) or _volume(shell) < 0 or _holds_any(shell, landmarks) for shell in shells]
    bmesh.ops.recalc_face_normals(mesh, faces=mesh.faces[:])
    fronts: list[Any] = [face for shell, has_back in zip(shells, two_sided) if has_back for face in shell]
    copies = bmesh.ops.duplicate(mesh, geom=fronts)["geom"]
    bmesh.ops.reverse_faces(mesh, faces=[each for each in copies if isinstance(each, BMFace)])
    mesh.normal_update()


def _is_open(shell: list[BMFace]) -> bool:
    return not all(edge.is_manifold for face in shell for edge in face.edges)


def _volume(shell: list[BMFace]) -> float:
    """Returns the volume of a closed shape, which is negative if its faces point inwards."""
    origin = shell[0].verts[0].co
    return sum(face.calc_area() * face.normal.dot(face.verts[0].co - origin) for face in shell) / 3


def _holds_any(shell: list[BMFace], landmarks: Sequence[Vector]) -> bool:
    points = [vertex.co[:] for face in shell for vertex in face.verts]
    spans = [(min(values), max(values)) for values in zip(*points)]
    if min(high - low for low, high in spans) < SMALLEST_HALL:
        return False
    tree = tree_of([vertex.co for vertex in face.verts] for face in shell)
    for landmark in landmarks:
        _, normal, _, _ = tree.ray_cast(landmark, UP)
        if normal and normal.z > 0:
            return True
    return False


def tree_of(polygons: Iterable[Sequence[Vector]]) -> Any:
    """Returns a BVHTree of these polygons."""
    points: list[Vector] = []
    faces = []
    for polygon in polygons:
        faces.append(list(range(len(points), len(points) + len(polygon))))
        points += polygon
    return BVHTree.FromPolygons(points, faces)  # type: ignore[arg-type]


def _add_edges(patches: dict[BMFace, Patch]) -> None:
    for face, patch in patches.items():
        for loop in face.loops:
            neighbour = patches.get(loop.link_loop_radial_next.face) if loop.edge.is_manifold else None
            if neighbour is not patch:
                ends = loop.vert.co.copy(), loop.link_loop_next.vert.co.copy()
                patch.edges.append(Edge(*ends, _turn(loop.edge), neighbour))


def _turn(edge: BMEdge) -> float:
    return edge.calc_face_angle_signed(0) if edge.is_manifold else pi


def _continue_round_curves(patches: list[Patch]) -> None:
    """Shifts the pattern of each patch of a curved wall, so that it meets that of the one before."""
    waiting = dict.fromkeys(patch for patch in patches if patch.is_wall)
    while waiting:
        curve = [waiting.popitem()[0]]
        for patch in curve:
            patch.curve = curve
            for start, _, turn, other in patch.edges:
                if other in waiting and abs(turn) < SHARP:
                    del waiting[other]
                    other.shift = patch.shift + start.dot(patch.across - other.across)
                    curve.append(other)
