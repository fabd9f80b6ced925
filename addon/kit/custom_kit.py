"""A studio's kit: a collection whose top objects are named after the slots that they fill."""

import re
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

import bmesh
import bpy
import numpy as np
from bpy.types import Collection, Material, Mesh, Object
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree

from .baking import Baked, bake
from .checksums import is_untouched
from .materials import KEY
from .mesh_builder import Label, MeshBuilder
from .meshing import Floats, mesh_of
from .props import FALLBACKS, SLOTS, Fit, Prop, build_model, paint_of
from .themes import Theme

IS_KIT = "puzzle_is_kit"  # marks a collection that New Kit made
THINNEST = 1e-4


def plain_name(block: bpy.types.ID) -> str:
    """`Hero Car.001` is `hero_car`."""
    return re.sub(r"[ -]", "_", re.sub(r"\.\d+$", "", block.name).strip().lower())


def props_in(kit: Collection) -> dict[Object, str]:
    """If several objects claim a slot, the first by name has it."""
    objects = sorted(kit.all_objects, key=lambda obj: obj.name, reverse=True)
    claims = {plain_name(obj): obj for obj in objects if obj.parent not in objects and plain_name(obj) in SLOTS}
    return {obj: slot for slot, obj in claims.items()}


class CustomKit:
    """Without a collection, it fills no slot."""

    def __init__(self, kit: Collection | None) -> None:
        self.warnings: list[str] = []
        self._baked: dict[str, Baked] = {}
        if kit is None:
            return
        if kit.is_missing:
            self._warn(kit, f"its library {kit.library.filepath} is missing")
        elif not (props := props_in(kit)):
            self._warn(kit, "no object in it is named after a slot, such as lever or cell")
        else:
            parents = {obj.parent for obj in kit.all_objects}
            edited = {obj: slot for obj, slot in props.items() if obj in parents or not _is_plain_copy(obj)}
            for slot, baked in (bake(edited, list(kit.all_objects)) if edited else {}).items():
                if not baked.mesh.faces:
                    self._warn(kit, f"{slot} has no faces to show")
                elif SLOTS[slot].fit is not Fit.ORIGIN and _size(_bounds_of(baked))[0] < THINNEST:
                    self._warn(kit, f"{slot} has no width, so it cannot be fitted")
                else:
                    self._baked[slot] = baked
            self._baked = {slot: self._baked[to] for slot, to in FALLBACKS.items() if to in self._baked} | self._baked

    def _warn(self, kit: Collection, cause: str) -> None:
        self.warnings.append(f"Kit {kit.name}: {cause}; the built-in look is used instead")

    def version_of(self, slot: str) -> str:
        """Changes when the prop does; empty if the kit leaves the slot to the built-in prop."""
        return f"{self._baked[slot].checksum:x}" if slot in self._baked else ""

    def mesh_for(self, prop: Prop, theme: Theme, name: str, material_of: Callable[[str], Material]) -> Mesh:
        """The studio's prop in the place of the built-in one, with that one's label and colour."""
        source, built_in = self._baked[prop.slot], build_model(prop, theme)
        paint, usual_paint = paint_of(prop), paint_of(Prop(prop.slot))

        def repainted(material: Material | None) -> Material | None:
            marked = material and (
                plain_name(material) == "paint" or str(material.get(KEY)).endswith(f"_{usual_paint}")
            )
            return material_of(paint) if paint and marked else material

        result, mesh = Baked(), bpy.data.meshes.new(name)
        for matrix in _placements(prop, theme, _bounds_of(source), _bounds(built_in.points)):
            source.mesh.to_mesh(mesh)
            mesh.transform(matrix)
            result.add(mesh, list(map(repainted, source.materials)))
        if built_in.labels:
            labels = MeshBuilder()
            labels.labels = [_onto(result.mesh, label) for label in built_in.labels if label.text]
            if labels.labels:
                lettering = mesh_of(labels, "labels", material_of)
                result.add(lettering, list(lettering.materials))
                bpy.data.meshes.remove(lettering)
        result.mesh.to_mesh(mesh)
        for material in result.materials:
            mesh.materials.append(material)
        return mesh


def _is_plain_copy(obj: Object) -> bool:
    """As New Kit left it. The built-in prop then stays in use, since that one comes in every size."""
    unchanged = obj.data and is_untouched(obj.data) and obj.matrix_basis.to_3x3().is_identity
    return bool(unchanged and not obj.modifiers and all(slot.link == "DATA" for slot in obj.material_slots))


def _bounds(points: Iterable[Vector]) -> Floats:
    array = np.array([point[:] for point in points], np.float32)
    return np.array([array.min(axis=0), array.max(axis=0)])


def _bounds_of(baked: Baked) -> Floats:
    return _bounds(vertex.co for vertex in baked.mesh.verts)


def _size(bounds: Floats) -> Floats:
    size: Floats = bounds[1] - bounds[0]
    return size


def _placements(prop: Prop, theme: Theme, own: Floats, wanted: Floats) -> list[Matrix]:
    fit, counts = SLOTS[prop.slot].fit, np.ones(3, int)
    if fit is Fit.ORIGIN:  # it grows only as the built-in prop does, as when many lasers must be thinner
        own = _bounds(build_model(Prop(prop.slot), theme).points)
    flat = _size(own) < THINNEST
    ratios = _size(wanted) / np.where(flat, 1, _size(own))
    scale, start = ratios, wanted[0].copy()
    if fit is Fit.CELLS:
        scale[2] = min(ratios[:2])
        start[2] = max(start[2], 0.002)  # clear of the surface that it lies on
    elif fit is Fit.TILED:
        # A floor keeps its top at the origin's height, and a wall its face at the origin's depth.
        across, repeated = (1, [0]) if prop.slot.endswith("wall") else (2, [0, 1])
        counts[repeated] = np.maximum(1, ratios[repeated].round())
        scale = ratios / counts
        scale[across], start[across] = 1, own[0][across]
    step = _size(wanted) / counts
    return [
        Matrix.LocRotScale((start + step * copy - own[0] * scale).tolist(), None, scale.tolist())
        for copy in product(*map(range, counts))
    ]


def _onto(mesh: bmesh.types.BMesh, label: Label) -> Label:
    """Slides a label along its normal, to just above the highest point of the surface under it."""
    tree: Any = BVHTree.FromBMesh(mesh)
    normal = label.matrix.col[2].xyz.normalized()
    samples = [label.matrix @ Vector((x, y, 0)) for x in (-0.4, 0, 0.4) for y in (-0.5, 0, 0.5)]
    hits = [(point, tree.ray_cast(point + 100 * normal, -normal)[0]) for point in samples]
    rise = max(((hit - point).dot(normal) + 0.003 for point, hit in hits if hit is not None), default=0)
    return label._replace(matrix=Matrix.Translation(normal * rise) @ label.matrix)
