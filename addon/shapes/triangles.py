"""Collects the triangles of objects as they are drawn."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import Curve, Material, Mesh, Object, TextCurve
from mathutils import Matrix
from numpy.typing import NDArray

from ...solver_core.errors import InputError

MOST_TRIANGLES = 1_000_000
FARTHEST = 1e12  # from the origin; Blender's numbers overflow when much larger ones are multiplied
Points = NDArray[np.float64]


class DrawnMesh(NamedTuple):
    """One mesh at one place in the scene. It is valid only until the next is asked for."""

    obj: Object
    mesh: Mesh
    matrix: Matrix

    def materials(self) -> list[Material | None]:
        """Returns the material of each slot. A mesh without slots counts as having an empty one."""
        return [slot.material and slot.material.original for slot in self.obj.material_slots] or [None]

    def triangle_values(self, name: str, width: int = 3) -> NDArray[Any]:
        """Returns a row for each triangle, of its `vertices`, its `loops` or another of its indices."""
        return array_of(self.mesh.loop_triangles, name, width, np.int32)

    def corners(self) -> Points:
        """Returns the corners of each triangle, in world space."""
        matrix = np.array(self.matrix)
        positions = array_of(self.mesh.vertices, "co", 3) @ matrix[:3, :3].T + matrix[:3, 3]
        return np.asarray(positions[self.triangle_values("vertices")])


class Triangles(NamedTuple):
    """The triangles of all drawn meshes, one mesh after another."""

    corners: Points  # by triangle and corner, in world space
    counts: list[int]  # of each mesh


def triangles_of(objects: Sequence[Object]) -> Triangles:
    """Returns the triangles of the objects, and refuses objects that have none, too many, or unusable ones."""
    parts = []
    count = 0
    for drawn in drawn_meshes(objects):
        count += len(drawn.mesh.loops) - 2 * len(drawn.mesh.polygons)
        if count > MOST_TRIANGLES:
            raise InputError(f"it has over {MOST_TRIANGLES:,} triangles, which is the limit; decimate it first")
        with np.errstate(invalid="ignore"):
            parts.append(drawn.corners())
    if not parts:
        raise InputError("it has no faces; a shape needs a mesh with faces, a text or a closed curve")
    corners = np.concatenate(parts)
    if not np.isfinite(corners).all():
        raise InputError("the position of one of its vertices is not a number")
    farthest = np.abs(corners).max()
    if farthest > FARTHEST:
        advice = "scale it down, or delete the stray vertex"
        raise InputError(f"a vertex lies {farthest:.3g} from the origin, and the limit is {FARTHEST:g}; {advice}")
    return Triangles(corners, [len(part) for part in parts])


def drawn_meshes(objects: Sequence[Object]) -> Iterator[DrawnMesh]:
    """Yields the meshes that have faces, with modifiers and instances. A closed curve without faces is filled."""
    wanted = set(objects)
    drawn = set()
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        obj = instance.object
        owner = (instance.parent or instance.object).original
        # The faces of a text or a curve come as an instance of a mesh.
        if owner in wanted and isinstance(obj.data, Mesh) and obj.data.polygons:
            drawn.add(owner)
            yield DrawnMesh(obj, obj.data, instance.matrix_world)
    for obj in objects:
        if obj not in drawn and isinstance(obj.data, Curve) and not isinstance(obj.data, TextCurve):
            yield from _filled(obj, obj.data)


def array_of(items: Any, name: str, width: int, kind: type = np.float32) -> NDArray[Any]:
    """Returns one property of a Blender collection, with a row for each item."""
    values: NDArray[Any] = np.empty((len(items), width), kind)
    items.foreach_get(name, values.ravel())
    return values


def _filled(obj: Object, curve: Curve) -> Iterator[DrawnMesh]:
    copy = curve.copy()
    holder = bpy.data.objects.new("Outline", copy)
    try:
        copy.dimensions = "2D"
        copy.fill_mode = "BOTH"  # type: ignore[assignment]
        mesh = holder.to_mesh()
        if mesh and mesh.polygons:
            yield DrawnMesh(obj, mesh, obj.matrix_world)
    finally:
        bpy.data.objects.remove(holder)
        bpy.data.curves.remove(copy)
