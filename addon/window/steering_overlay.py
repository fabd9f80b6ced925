"""Draws over the viewport the pins of the current room, and the change of the offer that is pointed at."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from math import cos, sin, tau
from typing import Any, NamedTuple

import bpy
from bpy.types import Context, Object
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Vector

from ...solver_core.interface.cells import Cell
from ...solver_core.interface.roles import PartRef
from ...solver_core.interface.steering import Tweak
from ..layouts.modes import layout_of
from ..layouts.modes.boards import BOARD, BoardLayout
from ..rooms.rest_poses import is_played
from ..rooms.room import Room
from ..rooms.scene_index import INDEX, PART, ROLE, SceneIndex
from .offers import ListedOffers
from .room_list import cached_rooms, current_row
from .viewport import active_room

Colour = tuple[float, float, float, float]
Box = Sequence[Vector]  # its corners, in the order of an object's `bound_box`
PIN: Colour = (1, 0.78, 0.1, 1)
WHITE: Colour = (1, 1, 1, 1)
DARK: Colour = (0.03, 0.03, 0.03, 1)
BEFORE: Colour = (1, 0.35, 0.1, 0.4)
AFTER: Colour = (0.1, 1, 0.45, 0.45)
NEEDLE = Vector((5, 20))  # pixels, from a pin's point to the middle of its head
HEAD = 7
FACES = ((0, 1, 2, 3), (7, 6, 5, 4), (4, 5, 1, 0), (3, 2, 6, 7), (4, 0, 3, 7), (1, 5, 6, 2))
CORNERS = ((0, 0, 0), (0, 0, 1), (0, 1, 1), (0, 1, 0), (1, 0, 0), (1, 0, 1), (1, 1, 1), (1, 1, 0))


class SteeringMarks(NamedTuple):
    """What is drawn over one room, in the world's space."""

    pins: list[Vector]
    before: Sequence[Box] = ()
    after: Sequence[Box] = ()
    arrows: Sequence[tuple[Vector, Vector]] = ()


def marks_of(room: Room, scene_index: SceneIndex, tweak: Tweak | None) -> SteeringMarks:
    """Finds where a room's pins are, and what a tweak would change."""
    parts = scene_index.members(room).parts
    by_role = {(obj[ROLE], obj.get(INDEX)): obj for obj in parts.values() if ROLE in obj}

    def objects(refs: Iterable[PartRef]) -> list[Object]:
        return [by_role[ref] for ref in refs if ref in by_role]

    puzzle = room.puzzle
    pins = list(map(_top, objects(product([puzzle.mode.parts.steering.role], puzzle.pinned))))
    if tweak is None:
        return SteeringMarks(pins)
    changed = objects(tweak.parts)
    changed += [child for obj in changed for child in scene_index.children[obj] if PART in child]
    marks = SteeringMarks(pins, [_box(obj) for obj in changed if obj.type == "MESH"])
    layout = layout_of(puzzle, room.look)
    if not isinstance(layout, BoardLayout) or BOARD not in parts:
        return marks

    def point(cell: Cell, corner: Sequence[float] = (0.5, 0.5, 1)) -> Vector:
        offset = (Vector(corner) - Vector((0.5, 0.5, 0))) * layout.cell
        return parts[BOARD].matrix_world @ (Vector(layout.centre(*cell)) + offset * Vector((0.94, 0.94, 0.4)))

    after = [[point(cell, corner) for corner in CORNERS] for cell in tweak.cells]
    return marks._replace(after=after, arrows=[(point(tail), point(head)) for tail, head in tweak.arrows])


def _box(obj: Object) -> list[Vector]:
    return [obj.matrix_world @ Vector(corner) for corner in obj.bound_box]


def _top(obj: Object) -> Vector:
    """Returns a point above the middle of an object, most of the way to its top."""
    corners = _box(obj)
    middle = sum(corners, Vector()) / len(corners)
    middle.z += 0.7 * (max(corner.z for corner in corners) - middle.z)
    return middle


def draw() -> None:
    """Draws the marks of the current room. It is a `POST_PIXEL` handler, so they show through walls."""
    context = bpy.context
    room = active_room(context)
    row = room and current_row(context)
    if not (room and row and row.puzzle) or is_played(room) or not context.space_data.overlay.show_overlays:  # type: ignore[attr-defined]
        return
    listed = ListedOffers.of(room)
    tweak = listed.offers[listed.shown].tweak if listed and listed.offers else None
    if tweak or row.puzzle.pinned:
        known = cached_rooms(context)
        key = SteeringMarks, row.uid, room.text, tweak and tweak.words
        _draw_marks(context, known.remembered(key, lambda: marks_of(room, known.scene_index, tweak)))


def _draw_marks(context: Context, marks: SteeringMarks) -> None:
    import gpu

    def on_screen(shapes: Iterable[Sequence[Vector]]) -> list[list[Any]]:
        spots = ([location_3d_to_region_2d(context.region, context.region_data, at) for at in each] for each in shapes)
        return [each for each in spots if None not in each]

    scale = context.preferences.system.ui_scale
    gpu.state.blend_set("ALPHA")
    for boxes, colour in ((marks.before, BEFORE), (marks.after, AFTER)):
        faces = [face for box in on_screen(boxes) for face in _front_faces(box)]
        _fill(faces, colour)
        _fill(
            (_line(start, end, scale) for face in faces for start, end in pairwise([*face, face[0]])), (*colour[:3], 1)
        )
    pins = [spot for [spot] in on_screen([pin] for pin in marks.pins)]
    for colour, border in ((DARK, 1.5 * scale), (WHITE, 0)):
        for tail, head in on_screen(marks.arrows):
            _fill(_arrow(tail, head, 2 * scale + border), colour)
        _fill((_line(spot, spot + scale * NEEDLE, scale + border) for spot in pins), colour)
    for colour, radius in ((DARK, HEAD + 1.5), (PIN, HEAD)):
        _fill((_disc(spot + scale * NEEDLE, scale * radius) for spot in pins), colour)
    gpu.state.blend_set("NONE")


def _front_faces(box: Box) -> Iterator[list[Vector]]:
    for corners in FACES:
        face = [box[corner] for corner in corners]
        if (face[1] - face[0]).cross(face[2] - face[1]) > 0:
            yield face


def _line(start: Vector, end: Vector, half_width: float) -> list[Vector]:
    aside = (end - start).orthogonal().normalized() * half_width
    return [start - aside, end - aside, end + aside, start + aside]


def _arrow(tail: Vector, head: Vector, half_width: float) -> list[list[Vector]]:
    along = (head - tail).normalized() * half_width
    aside = along.orthogonal()
    base = head - 4 * along
    return [_line(tail, base, half_width), [head + 2 * along, base + 3.5 * aside, base - 3.5 * aside]]


def _disc(middle: Vector, radius: float) -> list[Vector]:
    return [middle + radius * Vector((cos(tau * step / 20), sin(tau * step / 20))) for step in range(20)]


def _fill(polygons: Iterable[Sequence[Vector]], colour: Colour) -> None:
    """Fills convex polygons, given in pixels."""
    import gpu
    from gpu_extras.batch import batch_for_shader

    corners = [corner[:] for first, *rest in polygons for pair in pairwise(rest) for corner in (first, *pair)]
    if corners:
        shader = gpu.shader.from_builtin("UNIFORM_COLOR")
        shader.uniform_float("color", colour)
        batch_for_shader(shader, "TRIS", {"pos": corners}).draw(shader)
