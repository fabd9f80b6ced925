"""Mirrors a room left to right without a negative scale, which engines' physics cannot follow."""

from collections.abc import Collection, Sequence

import bpy
import numpy as np
from bpy.types import Mesh, Object
from mathutils import Matrix, Vector

from ...colliders.boxes import points_of
from ...kit.geometry.lettering import lettering
from ...kit.mesh_cache import MeshCache
from ...kit.meshes.checksums import is_untouched, store_checksum
from ...kit.meshes.materials import KEY
from ...kit.meshes.meshing import read
from ...kit.models.props import GROUP, Prop, build_model
from ...kit.themes import THEMES
from ...layouts.parts import Part
from ...rooms.keyframes import curves_of
from ...rooms.room import Room
from .dressing import pin

MIRROR = Matrix.Diagonal((-1, 1, 1, 1))
# The values of a transform that change their sign
NEGATED = {
    **dict.fromkeys(("location", "delta_location"), (0,)),
    **dict.fromkeys(("rotation_euler", "delta_rotation_euler"), (1, 2)),
    **dict.fromkeys(("rotation_quaternion", "delta_rotation_quaternion", "rotation_axis_angle"), (2, 3)),
}


def reverse_labels(parts: dict[Part, Object], objects: Sequence[Object], room: Room, meshes: MeshCache) -> None:
    """Gives props, and an artist's copies of them, labels that read well once the room is mirrored."""
    owners = {obj.data.get(KEY): part for part, obj in parts.items() if isinstance(obj.data, Mesh)}
    reversed_meshes: dict[Mesh, Mesh] = {}
    for obj in objects:
        mesh = obj.data
        if isinstance(mesh, Mesh) and KEY in mesh and (part := owners.get(mesh[KEY])):
            if mesh not in reversed_meshes:
                seed = room.metadata.seed_for(part.name)
                reversed_meshes[mesh] = _with_reversed_labels(mesh, part.prop, seed, meshes)
            obj.data = reversed_meshes[mesh]


def _with_reversed_labels(mesh: Mesh, prop: Prop, seed: str, meshes: MeshCache) -> Mesh:
    is_as_made = mesh[KEY] == meshes.data_for(prop, seed)[KEY] and is_untouched(mesh)
    if not is_as_made:
        return _relabelled(mesh, prop, meshes.theme)
    backwards = meshes.data_for(prop, seed, backwards=True)
    assert isinstance(backwards, Mesh)
    return backwards


def _relabelled(edited: Mesh, prop: Prop, theme: str) -> Mesh:
    """Reverses the faces of an edited prop whose vertices are all still where the built-in one has lettering."""
    if prop.slot == GROUP:  # it has no labels
        return edited
    model = build_model(prop, THEMES[theme])
    pairs = [
        (matrix @ Vector((x, y, 0)), matrix @ Vector((-x, y, 0)))
        for text, matrix, _ in model.labels
        for x, y in (lettering(text)[0] if text else ())
    ]
    if not pairs:
        return edited
    points = points_of(edited)
    before, after = np.array(pairs).transpose(1, 0, 2)
    nearest = np.array([abs(before - point).sum(axis=1).argmin() for point in points])
    is_lettering = abs(before[nearest] - points).sum(axis=1) < 1e-4
    copy = edited.copy()
    for face in copy.polygons:
        if is_lettering[list(face.vertices)].all():
            for index in face.vertices:
                copy.vertices[index].co = after[nearest[index]]
            face.flip()
    return copy


def mirror(objects: Sequence[Object], texts: Collection[Object]) -> None:
    """Mirrors objects and their meshes. `texts` only change their place, and a rig is scaled by -1 instead."""
    bpy.context.view_layer.update()
    for obj in objects:
        if obj.constraints and not _is_on_a_rig(obj):
            pin(obj, obj.matrix_parent_inverse.inverted_safe() @ obj.matrix_local)
    free = [obj for obj in objects if not _is_on_a_rig(obj)]
    mirror_transforms(free)
    copies: dict[Mesh, Mesh] = {}
    for obj in free:
        if obj.type == "ARMATURE" or obj.modifiers:
            obj.scale.x *= -1
        elif isinstance(mesh := obj.data, Mesh):
            if mesh not in copies:
                copies[mesh] = _shifted(mesh) if obj in texts else _mirrored(mesh)
            obj.data = copies[mesh]


def mirror_transforms(objects: Sequence[Object]) -> None:
    """Mirrors the transforms of objects, and their keys. Doing it twice changes nothing."""
    for obj in objects:
        obj.matrix_parent_inverse = MIRROR @ obj.matrix_parent_inverse @ MIRROR
        for path, places in NEGATED.items():
            for place in places:
                getattr(obj, path)[place] *= -1
    for curve in {curve for obj in objects if obj.animation_data for curve in curves_of(obj)}:
        if curve.array_index in NEGATED.get(curve.data_path, ()):
            for name in ("co", "handle_left", "handle_right"):
                points = read(curve.keyframe_points, name, 2) * np.array((1, -1), np.float32)
                curve.keyframe_points.foreach_set(name, points.ravel())


def _is_on_a_rig(obj: Object) -> bool:
    above = obj.parent
    return bool(above and (above.type == "ARMATURE" or above.modifiers or _is_on_a_rig(above)))


def _mirrored(mesh: Mesh) -> Mesh:
    copy = mesh.copy()
    copy.name = f"{mesh.name}_Mirrored"
    copy.transform(MIRROR, shape_keys=True)
    copy.flip_normals()
    if mesh.has_custom_normals:
        # Flipping a face keeps its first corner, and reverses the others.
        sizes = read(mesh.polygons, "loop_total", 1, np.int32).ravel().astype(int)
        first = (sizes.cumsum() - sizes).repeat(sizes)
        count = sizes.repeat(sizes)
        before = first + (first - np.arange(len(first))) % count
        copy.normals_split_custom_set((read(mesh.corner_normals, "vector", 3)[before] * (-1, 1, 1)).tolist())
    if is_untouched(mesh):
        store_checksum(copy, mesh[KEY])
    return copy


def _shifted(mesh: Mesh) -> Mesh:
    """Moves a mesh to where its mirror image would be."""
    if len(xs := read(mesh.vertices, "co", 3)[:, 0]):
        mesh.transform(Matrix.Translation((-float(xs.min() + xs.max()), 0, 0)))
    return mesh
