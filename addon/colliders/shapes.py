"""The shapes that one object has for physics, in its own space and whatever the engine.

Built-in props are boxes. Whatever an artist has modelled or edited, and does not move in play, keeps its triangles.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import bmesh
import bpy  # noqa: F401  (it provides bmesh)
import numpy as np
from bpy.types import Mesh, Object
from mathutils import Matrix

from ...solver_core.levels.world import box_corners, transformed, triangles_of
from ..kit.meshes.checksums import seems_untouched
from ..kit.meshes.mesh_memo import once_per_mesh
from ..kit.meshes.meshing import Floats
from ..kit.models.building import WALL_THICKNESS
from ..kit.models.halls import TREAD
from ..kit.models.props import FRAME_RUNS, SLOTS, SOLID_RUNS, Body, Prop, PropFit
from ..kit.theme import DecorPlace
from ..rooms.collider_names import PART_COLLIDERS, names_a_hull
from ..rooms.scene_index import PART
from ..rooms.solid import SOLID, slot_of_copy
from .boxes import Box, Geometry, footprint, points_of, posts, treads

STATIC = "static"
MOVABLE = "movable"
TRIGGER = "trigger"
THINNEST = 0.01
SWITCH_TRIGGER_WIDTH = 0.3  # so that a capsule 1 m wide cannot touch three switches of a row
DOOR_TRIGGER = (WALL_THICKNESS, WALL_THICKNESS + 0.3)  # from and to, behind the shut leaves
PANEL_TOP = 0.09  # a panel is solid up to its cells, not its frame, so that a player can walk onto one on the floor
LOWEST_DECOR_TOP = 0.7  # of a prop that stands about, so that no player steps over it into a corner
UNIT_CUBE = triangles_of(box_corners((-0.5, -0.5, -0.5), (0.5, 0.5, 0.5))[None])


class Shape(NamedTuple):
    kind: str
    box: Box
    triangles: Floats | None = None  # (n, 3, 3): they are the collider, and the box is only round them
    is_convex: bool = True
    own: Object | None = None  # the artist's Empty that it was taken from

    @classmethod
    def of_box(cls, kind: str, box: Box) -> "Shape":
        """Physics cannot use a box of no thickness."""
        lacking = np.maximum(THINNEST - (box.high - box.low), 0) / 2
        return cls(kind, Box(box.low - lacking, box.high + lacking))

    @classmethod
    def of_triangles(cls, kind: str, triangles: Floats, is_convex: bool) -> "Shape":
        return cls(kind, Box.around(triangles.reshape(-1, 3)), triangles, is_convex)


def shapes_of(obj: Object, prop: Prop | None, shown: Mesh | Geometry) -> list[Shape]:
    """Fits shapes to what an object shows. A part has a prop, and solid dressing has none."""
    slot_name = prop.slot if prop and prop.slot in SLOTS else ""
    slot = SLOTS.get(slot_name)
    is_solid = obj.get(SOLID, slot.body is not None) if slot else not prop or obj.get(SOLID, True)
    has_trigger = bool(slot and slot.trigger)
    if not (is_solid or has_trigger) or not len(shown.polygons if isinstance(shown, Mesh) else shown.triangles):
        return []
    shapes = list(_bodies(obj, slot_name, shown)) if is_solid else []
    if has_trigger:
        shapes.append(Shape.of_box(TRIGGER, _trigger(bounds_of(shown), slot_name)))
    return shapes


def with_replacements(obj: Object, shapes: list[Shape], by_name: Mapping[str, Object]) -> list[Shape | None]:
    """Puts the artist's own colliders in place of those whose names they have. `by_name` lacks engines' endings.

    An Empty is a box. A mesh is a collider in its own right, and so leaves None.
    """
    replaced: list[Shape | None] = list(shapes)
    for number, shape in enumerate(shapes if by_name else ()):
        stems = {obj.name, obj.get(PART, obj.name)}
        names = [form.format(stem, number + 1) for stem in stems for form in PART_COLLIDERS]
        own = next((by_name[name] for name in sorted(names) if name in by_name), None)
        if own and shape.kind != TRIGGER:
            replaced[number] = _box_of_empty(own, obj, shape.kind) if own.type == "EMPTY" else None
    return replaced


def bounds_of(shown: Mesh | Geometry) -> Box:
    if isinstance(shown, Mesh):
        return _built_in_bounds(shown) if seems_untouched(shown) else Box.around(Geometry.of(shown).points)
    return Box.around(shown.points)


@once_per_mesh
def _built_in_bounds(mesh: Mesh) -> Box:
    return Box.around(Geometry.of(mesh).points)


def _bodies(obj: Object, slot_name: str, shown: Mesh | Geometry) -> Iterator[Shape]:
    if isinstance(shown, Mesh) and seems_untouched(shown):
        if SOLID_RUNS in shown:
            yield from (Shape.of_box(STATIC, box) for box in _boxes_of_group(shown))
            return
        own_slot = slot_name or slot_of_copy(obj)
        if own_slot and SLOTS[own_slot].body:
            moves = slot_name and SLOTS[own_slot].body is Body.MOVABLE
            yield from (Shape.of_box(MOVABLE if moves else STATIC, box) for box in _built_in_boxes(shown, own_slot))
            return
    geometry = Geometry.of(shown) if isinstance(shown, Mesh) else shown
    if slot_name and SLOTS[slot_name].body is Body.MOVABLE:
        yield from (Shape.of_box(MOVABLE, box) for box in _boxes(geometry, slot_name))
    elif _is_a_box(geometry):
        yield Shape.of_box(STATIC, Box.around(geometry.points))
    elif names_a_hull(obj.name):
        yield Shape.of_triangles(STATIC, convex_hull(geometry.points), is_convex=True)
    else:
        yield Shape.of_triangles(STATIC, geometry.points[geometry.triangles], is_convex=False)


@once_per_mesh
def _built_in_boxes(mesh: Mesh, slot_name: str) -> list[Box]:
    return _boxes(Geometry.of(mesh), slot_name)


@once_per_mesh
def _boxes_of_group(mesh: Mesh) -> list[Box]:
    boxes = [Box.around(points) for points in _members_of(mesh, SOLID_RUNS)]
    for points in _members_of(mesh, FRAME_RUNS):
        middle = np.array([(points[:, 0].min() + points[:, 0].max()) / 2, 0, 0], np.float32)
        boxes += [Box(low + middle, high + middle) for low, high in posts(points - middle)]
    return boxes


def _members_of(group: Mesh, runs: str) -> list[Floats]:
    """Returns the points of each member that one of a group's custom properties lists."""
    points = points_of(group)
    ends = [int(end) for end in group.get(runs, "").split()]
    return [points[start:end] for start, end in zip(ends[::2], ends[1::2])]


def _boxes(geometry: Geometry, slot_name: str) -> list[Box]:
    """Covers a prop with boxes. Only one that is fitted to a board can have holes or bends."""
    slot = SLOTS[slot_name]
    if slot.body is Body.POSTS:
        return posts(geometry.points)
    if slot.body is Body.STEPS:
        return treads(geometry, TREAD)
    if slot.body is Body.RAILING:
        return [Box.around(geometry.points)]
    boxes = footprint(geometry) if slot.fit in (PropFit.CELLS, PropFit.BOX) else [Box.around(geometry.points)]
    for box in boxes if slot_name == "panel" else ():
        box.high[2] = min(box.high[2], PANEL_TOP)
    for box in boxes if slot_name == DecorPlace.CORNER.value else ():
        box.high[2] = max(box.high[2], LOWEST_DECOR_TOP)
    return boxes


def _is_a_box(geometry: Geometry) -> bool:
    """Whether a mesh is a closed box along its own axes, as a scaled cube is."""
    if len(geometry.triangles) != 12:
        return False
    box = Box.around(geometry.points)
    size = box.high - box.low
    corners = geometry.points[geometry.triangles]
    is_high = abs(corners - box.high) < 1e-5
    if size.min() < THINNEST or not (is_high | (abs(corners - box.low) < 1e-5)).all():
        return False
    on_faces = np.concatenate([is_high.all(axis=1), (~is_high).all(axis=1)], axis=1)
    return bool((on_faces.sum(axis=0) == 2).all())


def convex_hull(points: Floats) -> Floats:
    """Returns the triangles of the hull round some points."""
    hull = bmesh.new()
    vertices = [hull.verts.new(point) for point in np.unique(points, axis=0).tolist()]
    bmesh.ops.convex_hull(hull, input=vertices)
    triangles = [[loop.vert.co[:] for loop in loops] for loops in hull.calc_loop_triangles()]
    hull.free()
    flat = Shape.of_box(STATIC, Box.around(points)).box  # points on one line have no hull
    return np.array(triangles if triangles else triangles_of(box_corners(*flat)[None]), np.float32)


def _box_of_empty(own: Object, obj: Object, kind: str) -> Shape:
    matrix: Matrix = obj.matrix_world.inverted_safe() @ own.matrix_world
    return Shape.of_triangles(
        kind, transformed(UNIT_CUBE, np.array(matrix)).astype(np.float32), is_convex=True
    )._replace(own=own)


def _trigger(around: Box, slot_name: str) -> Box:
    slot = SLOTS[slot_name]
    front, above = slot.trigger
    low = around.low.copy()
    high = around.high.copy()
    low[1] -= front
    high[2] += above
    if slot.body is Body.POSTS:
        low[1], high[1] = DOOR_TRIGGER
    elif front:
        middle = (low[0] + high[0]) / 2
        low[0] = middle - SWITCH_TRIGGER_WIDTH / 2
        high[0] = middle + SWITCH_TRIGGER_WIDTH / 2
    return Box(low, high)
