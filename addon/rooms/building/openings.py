"""Keeps seeded dressing off the openings that an artist has made in walls, floors and ceilings.

An opening is found by casting short rays at the surface that a piece of dressing lies on, so it does not matter how it
was made: by a Boolean, in Edit Mode, or by moving, hiding or deleting a wall. Trim keeps each run of bays that still
has wall behind it. A prop or an inlay that lacks its surface is left out.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, product
from math import ceil
from typing import Any, cast

import bpy
from bpy.types import Object, Scene
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from ...kit.meshes.checksums import is_untouched, seems_untouched
from ...kit.theme import DecorPlace
from ...layouts.architecture.dressing import DECOR, FOOTPRINT
from ...layouts.parts import Part
from ...layouts.reading import matrix_of
from ..scene_index import RoomObjects, relative_matrix

SPACING = 0.2  # metres between rays
BEFORE = 0.5  # how far before its surface a ray starts
BEHIND = 0.15  # and how far behind the surface it ends, which allows for joints in masonry
DOORWAY_HEIGHT = 2.0  # nothing stands before an opening that is lower
DOORWAY_CLEARANCE = 1.0
BORDER = 0.3  # the width of an inlay that goes round the room
UP = Vector((0, 0, 1))


class Backing:
    """A wall, floor or ceiling that the artist has changed, as a render shows it."""

    def __init__(self, obj: Object, parent: Object, scene: Scene) -> None:
        self._to_local = relative_matrix(obj, parent).inverted_safe()
        with _as_rendered(obj), bpy.context.temp_override(scene=scene, view_layer=scene.view_layers[0]):
            depsgraph = bpy.context.evaluated_depsgraph_get()
            is_evaluated = obj.evaluated_get(depsgraph).is_evaluated  # not in an excluded collection
            self._tree = BVHTree.FromObject(obj, depsgraph) if is_evaluated else None

    def is_open_at(self, point: Vector, normal: Vector) -> bool:
        """Returns whether the surface is missing at a point in its parent's space. `normal` points into the room."""
        if self._tree is None:
            return False
        start = self._to_local @ (point + BEFORE * normal)
        way = self._to_local @ (point - BEHIND * normal) - start
        return self._tree.ray_cast(start, way.normalized(), way.length)[0] is None


@contextmanager
def _as_rendered(obj: Object) -> Iterator[None]:
    differing = [modifier for modifier in obj.modifiers if modifier.show_viewport != modifier.show_render]
    for modifier in differing:
        modifier.show_viewport = modifier.show_render
    try:
        yield
    finally:
        for modifier in differing:
            modifier.show_viewport = not modifier.show_render


def clear_of_openings(planned: Sequence[Part], members: RoomObjects, scene: Scene) -> dict[str, Part]:
    """Returns the seeded dressing among the planned parts, by name, as it fits the shell that stands now."""
    decor = [part for part in planned if DECOR in part.name]
    openings = _Openings(members, scene)
    trims = [piece for part in decor if _slot(part) == "wall_trim" for piece in openings.trim_around(part)]
    kept = {part.name: part for part in trims}
    for part in decor:
        has_parent = DECOR not in part.parent or part.parent in kept
        if _slot(part) != "wall_trim" and has_parent and not openings.leave_out(part):
            kept[part.name] = part
    return kept


class _Openings:
    """Finds the openings of one room or level. The trim must be asked about first, since that finds the walls'."""

    def __init__(self, members: RoomObjects, scene: Scene) -> None:
        self._members = members
        self._scene = scene
        self._backings: dict[str, Backing | None] = {}
        self._bare_bays: set[str] = set()  # by the name of the prop that would hang there
        self._doorways: dict[str, list[Vector]] = {}  # points in them, by the parent of their walls

    def trim_around(self, trim: Part) -> Iterator[Part]:
        """Yields a piece of the trim for each run of bays that has wall behind it."""
        bays, width, *style = _details(trim)
        matrix = matrix_of(trim.pose)
        is_open = [self._is_bay_open(trim, bay) for bay in range(bays)]
        if not any(is_open):
            yield trim
            return
        runs = [list(run) for has_opening, run in groupby(range(bays), is_open.__getitem__) if not has_opening]
        for number, run in enumerate(runs, 1):
            middle = matrix @ Vector(((run[0] + run[-1] + 1 - bays) / 2 * width, 0, 0))
            yield trim._replace(
                name=trim.name if number == 1 else f"{trim.name}_{number}",
                prop=trim.prop._replace(details=(len(run), width, *style)),
                pose=trim.pose._replace(location=(round(middle.x, 3), round(middle.y, 3), 0)),
            )

    def _is_bay_open(self, trim: Part, bay: int) -> bool:
        wall = trim.name.replace(f"{DECOR}Trim_", "Wall_")
        obj = self._members.parts.get(wall)
        is_gone = obj is None or obj.hide_render
        backing = self._backing(wall, trim.parent)
        if not is_gone and backing is None:
            return False
        bays, width, height, *_ = _details(trim)
        matrix = matrix_of(trim.pose)
        normal = matrix.to_3x3() @ Vector((0, -1, 0))
        left = (bay - bays / 2) * width
        points = (matrix @ Vector((x, 0, z)) for x, z in product(_spread(left, left + width), _spread(0, height)))
        holes = [point for point in points if is_gone or backing.is_open_at(point, normal)]
        if holes:
            self._bare_bays.add(f"{trim.name.replace('Trim_', 'Wall_')}_{bay + 1}")
            self._doorways.setdefault(trim.parent, []).extend(hole for hole in holes if hole.z < DOORWAY_HEIGHT)
        return bool(holes)

    def leave_out(self, part: Part) -> bool:
        """Returns whether a prop or an inlay would float over an opening, or stand in a doorway."""
        slot = _slot(part)
        prefix = part.name.partition(DECOR)[0]
        at = Vector(part.pose.location)
        if slot == DecorPlace.WALL.value:
            return part.name in self._bare_bays
        if slot == DecorPlace.CEILING.value:
            ceiling = self._backing(f"{prefix}Ceiling", part.parent)
            return ceiling is not None and ceiling.is_open_at(at, -UP)
        doorways = self._doorways.get(part.parent, ())
        if slot == DecorPlace.CORNER.value and any((hole - at).xy.length < DOORWAY_CLEARANCE for hole in doorways):
            return True
        if slot in (DecorPlace.CORNER.value, DecorPlace.FLOOR.value, "floor_inlay"):
            floor = self._backing(f"{prefix}Floor", part.parent)
            return floor is not None and any(floor.is_open_at(at + offset, UP) for offset in _footprint(part))
        return False

    def _backing(self, name: str, parent: str) -> Backing | None:
        """Returns a part of the shell to cast rays at, or None if it is gone or is as the add-on built it."""
        if name not in self._backings:
            parts = self._members.parts
            is_changed = name in parts and parent in parts and parts[name].type == "MESH" and self._is_changed(name)
            self._backings[name] = Backing(parts[name], parts[parent], self._scene) if is_changed else None
        return self._backings[name]

    def _is_changed(self, name: str) -> bool:
        obj = self._members.parts[name]
        if obj.modifiers or self._members.is_moved(name):
            return True
        return not (seems_untouched(cast("bpy.types.Mesh", obj.data)) or is_untouched(obj.data, from_kit=True))


def _slot(part: Part) -> str:
    return part.prop.slot if part.prop else ""


def _details(part: Part) -> tuple[Any, ...]:
    """Returns the arguments of a part's model, whose types depend on its slot."""
    return part.prop.details


def _spread(start: float, end: float) -> list[float]:
    """Returns evenly spaced values that keep half a step from both ends."""
    count = max(1, ceil((end - start) / SPACING))
    return [start + (step + 0.5) * (end - start) / count for step in range(count)]


def _footprint(part: Part) -> Iterator[Vector]:
    """Yields points of the floor that a part covers, from its origin."""
    is_inlay = _slot(part) == "floor_inlay"
    width, depth, _, style = _details(part) if is_inlay else (FOOTPRINT, FOOTPRINT, "", "")
    for x, y in product(_spread(-width / 2, width / 2), _spread(-depth / 2, depth / 2)):
        if style != "border" or min(width / 2 - abs(x), depth / 2 - abs(y)) < BORDER:
            yield Vector((x, y, 0))
