"""Flattens a studio's props, with their children, instances and modifiers, into one mesh each."""

import zlib

import bmesh
import bpy
import numpy as np
from bpy.types import Depsgraph, DepsgraphObjectInstance, Material, Mesh, Object
from mathutils import Matrix

from ..meshes.meshing import METRE_UVS, Indices, read


class Baked:
    """A mesh outside the file, which grows as others are added."""

    def __init__(self) -> None:
        self.mesh = bmesh.new()
        self.materials: list[Material | None] = []
        self.checksum = 0

    def add(self, scratch: Mesh, materials: list[Material | None]) -> None:
        """Joins a mesh to this one as `join` does, and takes it into the checksum."""
        indices = self.join(scratch, materials)
        self.checksum = zlib.crc32(_content(scratch, indices, materials or [None]), self.checksum)

    def join(self, scratch: Mesh, materials: list[Material | None]) -> Indices:
        """Joins a mesh with these materials to this one, and returns its faces' new slots. It changes `scratch`."""
        materials = materials or [None]
        self.materials = list(dict.fromkeys(self.materials + materials))
        places = np.array([self.materials.index(each) for each in materials], np.int32)
        indices = places.take(read(scratch.polygons, "material_index", 1, np.int32).astype(np.int32), mode="clip")
        scratch.polygons.foreach_set("material_index", indices.ravel())
        if scratch.uv_layers:
            scratch.uv_layers[0].name = METRE_UVS  # layers are joined by name
        self.mesh.from_mesh(scratch)
        return indices

    def write(self, mesh: Mesh) -> None:
        self.mesh.to_mesh(mesh)
        for material in self.materials:
            mesh.materials.append(material)
        if colours := mesh.color_attributes:  # exporters take the active one, and joining leaves none active
            colours.default_color_name = colours[0].name
            colours.active_color_name = colours[0].name


def _content(mesh: Mesh, material_indices: Indices, materials: list[Material | None]) -> bytes:
    """Returns what a mesh looks like as bytes, rounded so that tiny differences do not count."""
    arrays = [material_indices, read(mesh.vertices, "co", 3).round(4), read(mesh.corner_normals, "vector", 3).round(2)]
    arrays += [read(layer.data, "uv", 2) for layer in mesh.uv_layers]
    arrays += [read(layer.data, "color", 4) for layer in mesh.color_attributes]  # type: ignore[attr-defined]
    names = repr([each and each.name_full for each in materials]).encode()
    return b"".join((array + 0).tobytes() for array in arrays) + names  # adding 0 turns -0.0 into 0.0


def bake(props: list[Object], everything: list[Object]) -> dict[Object, Baked]:
    """Flattens each of the top objects `props` into one mesh around its own origin, as it is turned and scaled."""
    baked = {prop: Baked() for prop in props}
    scene = bpy.data.scenes.new("Kit")  # a kit need not be in any scene, and only a scene evaluates modifiers
    try:
        for obj in everything:
            scene.collection.objects.link(obj)
        layer = scene.view_layers[0]
        layer.update()
        for instance in layer.depsgraph.object_instances:
            owner = (instance.parent or instance.object).original
            top = owner
            while top.parent and top not in baked:
                top = top.parent
            if top in baked and not owner.hide_render:
                _add_instance(baked[top], instance, top, layer.depsgraph)
    finally:
        bpy.data.scenes.remove(scene)
    return baked


def _add_instance(baked: Baked, instance: DepsgraphObjectInstance, top: Object, depsgraph: Depsgraph) -> None:
    shown = instance.object
    # A curve or text also comes round as an instance of its mesh.
    if shown.type != "MESH" or not (mesh := shown.to_mesh()):
        return
    origin = top.evaluated_get(depsgraph).matrix_world.translation
    matrix = Matrix.Translation(-origin) @ instance.matrix_world
    mesh.transform(matrix)
    if matrix.is_negative:
        mesh.flip_normals()
    baked.add(mesh, [slot.material and slot.material.original for slot in shown.material_slots])
    shown.to_mesh_clear()
