"""Finds the closed boxes of a room or a level, and their openings, so that a game can skip what walls hide.

A cell is the space between a floor and its ceiling. A slab counts only if it is whole, whoever modelled it. Any other
wall is an opening, and any other floor or ceiling makes no cell.

A room that is no box may not fill its cell: what is above its eaves, or in a corner that is cut off, may be indoors or
out. A court's cell ends at its eaves, where its whole top is an opening.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

import numpy as np
from bpy.types import Mesh, Object
from mathutils import Matrix, Vector

from ...kit.geometry.mesh_builder import SIDES
from ...kit.mesh_cache import is_built_in
from ...kit.meshes.checksums import seems_untouched
from ...kit.meshes.meshing import read
from ...kit.models.building import WALL_THICKNESS
from ...kit.models.props import GROUP, Prop
from ...layouts.architecture.forms.round import Round
from ...layouts.architecture.walls import JAMB, LINTEL, SIDE_TURNS
from ...layouts.parts import Part
from ...layouts.reading import matrix_of
from ..staging.staged import Staged, StagedParts
from .tscn import Call, Value, numbers, transform

TOLERANCE = 0.02
SMALLEST_HOLE = 0.001  # in square metres
SLABS = ("floor", "ceiling", "wall")


class Slab(NamedTuple):
    kind: str
    prop: Prop
    obj: Object


class Span(NamedTuple):
    """A stretch of one side of a cell, and a height in it."""

    start: float
    end: float
    height: float


def cells_of(staged: StagedParts) -> list[Value]:
    """Gives each cell as a list.

    It has the floor's transform, the box, the openings as flat boxes, the names of the slabs, the height of the eaves,
    and the length that each corner takes off each side.
    """
    if isinstance(staged, Staged) and staged.layout.form:
        return _cell_of_form(staged)
    pieces = defaultdict(list)
    for part, obj in staged.parts.items():
        if slab := _slab(part, obj):
            pieces[part.parent].append(slab)
    return [cell for slabs in pieces.values() for floor in slabs if (cell := _cell(floor, slabs))]


def _cell_of_form(room: Staged) -> list[Value]:
    """Gives the cell of a room that is no box, if its shell is the theme's, just as it was built."""
    form = room.layout.form_in(room.layout.extent())
    slabs = [part for part in form.structure() if part.prop.slot in (*SLABS, GROUP)]
    flip = Vector((-1 if room.mirrored else 1, 1, 1))
    if not all(_is_as_built(part, room, flip) for part in slabs):
        return []
    outer = form.area.grown(WALL_THICKNESS, WALL_THICKNESS)
    middle = Vector((*outer.middle, 0))
    half = Vector((*outer.size, 0)) / 2
    openings: list[Value] = []
    for side in SIDE_TURNS:
        for at in form.openings(side):
            ends = [(Vector((*outer.point_on(side, at + way * JAMB), 0)) - middle) * flip for way in SIDES]
            low, high = sorted(ends, key=lambda end: end.x + end.y)
            openings.append(_box(low, high + Vector((0, 0, LINTEL))))
    top = Vector((0, 0, form.extent.height if form.is_roofed else form.top))
    if not form.is_roofed:
        openings.append(_box(top - half, top + half))
    box = _box(-half - Vector((0, 0, form.drop)), half + top)
    names: list[Value] = [room.parts[part].name for part in slabs]
    cut = form.cut + 2 * WALL_THICKNESS if isinstance(form, Round) else 0
    return [[transform(Matrix.Translation(middle * flip)), box, openings, names, form.top, cut]]


def _is_as_built(part: Part, room: Staged, flip: Vector) -> bool:
    obj = room.parts.get(part)
    if not (obj and isinstance(obj.data, Mesh) and seems_untouched(obj.data)) or obj.modifiers or obj.hide_render:
        return False
    if not is_built_in(obj.data, part.prop, room.layout.look.theme):  # a kit's wall may have windows
        return False
    mirror = Matrix.Diagonal(flip).to_4x4()
    return all(row.length < TOLERANCE / 10 for row in (obj.matrix_world - mirror @ matrix_of(part.pose) @ mirror).row)


def _slab(part: Part, obj: Object) -> Slab | None:
    kind = part.prop.slot.removeprefix("corridor_") if part.prop else ""
    mesh = obj.data
    if not part.prop or kind not in SLABS or not isinstance(mesh, Mesh) or obj.modifiers or obj.hide_render:
        return None
    if kind == "wall":
        length, top, bottom = _wall_size(part.prop)
        is_whole = _is_whole(mesh, 1, length * (top - bottom))
    else:
        width, depth = _floor_size(part.prop)
        is_whole = _is_whole(mesh, 2, width * depth)
    return Slab(kind, part.prop, obj) if is_whole else None


def _wall_size(prop: Prop) -> tuple[float, ...]:
    """Gives a wall's length, top and bottom."""
    return cast(tuple[float, ...], (*prop.details, 0)[:3])


def _floor_size(prop: Prop) -> tuple[float, ...]:
    return cast(tuple[float, ...], prop.details[:2])


def _is_whole(mesh: Mesh, axis: int, area: float) -> bool:
    """Whether, from both sides along an axis, the faces in some one plane have just the area of the whole slab."""
    facing = read(mesh.polygons, "normal", 3)[:, axis]
    millimetres = np.rint(1000 * read(mesh.polygons, "center", 3)[:, axis])
    areas = read(mesh.polygons, "area", 1).ravel()
    for faces in (facing > 0.9999, facing < -0.9999):
        _, planes = np.unique(millimetres[faces], return_inverse=True)
        if not (abs(np.bincount(planes, areas[faces]) - area) < SMALLEST_HOLE).any():
            return False
    return True


def _cell(floor: Slab, slabs: Sequence[Slab]) -> list[Value]:
    if floor.kind != "floor":
        return []
    to_cell = floor.obj.matrix_world.inverted_safe()
    half = Vector(_floor_size(floor.prop)) / 2
    ceiling = next((slab for slab in slabs if _covers(slab, floor, to_cell)), None)
    if not ceiling:
        return []
    height = (to_cell @ ceiling.obj.matrix_world).translation.z
    walls = [slab for slab in slabs if slab.kind == "wall"]
    openings: list[Value] = [
        opening
        for axis in (0, 1)
        for sign in (-1, 1)
        for opening in _openings(walls, to_cell, axis, sign * half[axis], Span(-half[1 - axis], half[1 - axis], height))
    ]
    box = _box(Vector((-half.x, -half.y, 0)), Vector((half.x, half.y, height)))
    names: list[Value] = [slab.obj.name for slab in (floor, ceiling, *walls)]
    return [transform(floor.obj.matrix_world), box, openings, names, height, 0]


def _covers(ceiling: Slab, floor: Slab, to_cell: Matrix) -> bool:
    """Whether a slab is a ceiling of the floor's size, straight above it."""
    if ceiling.kind != "ceiling" or _floor_size(ceiling.prop) != _floor_size(floor.prop):
        return False
    placed = to_cell @ ceiling.obj.matrix_world
    above = Matrix.Translation((0, 0, abs(placed.translation.z)))
    return all(row.length < TOLERANCE / 10 for row in (placed - above).row)


def _openings(walls: Sequence[Slab], to_cell: Matrix, axis: int, plane: float, side: Span) -> Iterator[Call]:
    """Yields what the walls leave open of one side. The walls across its ends close its corners."""
    spans = sorted(span for wall in walls if (span := _span(wall, to_cell, axis, plane, side.height)))
    at = side.start + WALL_THICKNESS
    last = Span(side.end - WALL_THICKNESS, side.end, 0)
    for closed in (*(span for span in spans if span.height < TOLERANCE), last):
        if closed.start > at + TOLERANCE:
            lintels = (span for span in spans if span.start < at + TOLERANCE and span.end > closed.start - TOLERANCE)
            top = min((span.height for span in lintels), default=side.height)
            corners = [Vector((plane, at, 0)), Vector((plane, closed.start, top))]
            yield _box(*(corner.yxz if axis else corner for corner in corners))
        at = max(at, closed.end)


def _span(wall: Slab, to_cell: Matrix, axis: int, plane: float, ceiling: float) -> Span | None:
    """Says which stretch of a side a wall closes, from which height up to the ceiling."""
    length, top, bottom = _wall_size(wall.prop)
    placed = to_cell @ wall.obj.matrix_world
    lower, upper = ([placed @ Vector((x * length / 2, 0, z)) for x in (-1, 1)] for z in (bottom, top))
    is_on_side = all(abs(corner[axis] - plane) < WALL_THICKNESS + TOLERANCE for corner in lower + upper)
    if not is_on_side or min(corner.z for corner in upper) < ceiling - TOLERANCE:
        return None
    start, end = sorted(corner[1 - axis] for corner in lower)
    return Span(start, end, max(corner.z for corner in lower))


def _box(low: Vector, high: Vector) -> Call:
    size = high - low
    return numbers("AABB", (low.x, low.z, -high.y, size.x, size.z, size.y))
