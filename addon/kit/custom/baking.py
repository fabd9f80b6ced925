"""Flattens a studio's props, with their children, instances and modifiers, into one mesh each."""

import zlib

import bmesh
import bpy
import numpy as np
from bpy.types import Material, Mesh, Object
from mathutils import Matrix

from ..meshes.meshing import METRE_UVS, read


class Baked:
    """A mesh outside the file, which grows as others are added."""

    def __init__(self) -> None:
        self.mesh = bmesh.new()
        self.materials: list[Material | None] = []
        self.checksum = 0

    def add(self, scratch: Mesh, materials: list[Material | None]) -> None:
        """Changes `scratch`."""
        materials = materials or [None]
        self.materials = list(dict.fromkeys(self.materials + materials))
        places = np.array([self.materials.index(each) for each in materials], np.int32)
        indices = places.take(read(scratch.polygons, "material_index", 1, np.int32).astype(np.int32), mode="clip")
        scratch.polygons.foreach_set("material_index", indices.ravel())
        if scratch.uv_layers:
            scratch.uv_layers[0].name = METRE_UVS  # layers are joined by name
        arrays = [indices, read(scratch.vertices, "co", 3).round(4), read(scratch.corner_normals, "vector", 3).round(2)]
        arrays += [read(layer.data, "uv", 2) for layer in scratch.uv_layers]
        arrays += [read(layer.data, "color", 4) for layer in scratch.color_attributes]  # type: ignore[attr-defined]
        names = repr([each and each.name_full for each in materials]).encode()
        self.checksum = zlib.crc32(b"".join((array + 0).tobytes() for array in arrays) + names, self.checksum)
        self.mesh.from_mesh(scratch)

    def write(self, mesh: Mesh) -> None:
        self.mesh.to_mesh(mesh)
        for material in self.materials:
            mesh.materials.append(material)
        if colours := mesh.color_attributes:  # exporters take the active one, and joining leaves none active
            colours.active_color_name = colours.default_color_name = colours[0].name


def bake(props: list[Object], everything: list[Object]) -> dict[Object, Baked]:
    """Each of the top objects `props` comes out around its own origin, as it is turned and scaled."""
    baked = {prop: Baked() for prop in props}
    scene = bpy.data.scenes.new("Kit")  # a kit need not be in any scene, and only a scene evaluates modifiers
    try:
        for obj in everything:
            scene.collection.objects.link(obj)
        layer = scene.view_layers[0]
        layer.update()
        for instance in layer.depsgraph.object_instances:
            shown = instance.object
            owner = (instance.parent or instance.object).original
            top = owner
            while top.parent and top not in props:
                top = top.parent
            # A curve or text also comes round as an instance of its mesh.
            if top in props and shown.type == "MESH" and not owner.hide_render and (mesh := shown.to_mesh()):
                origin = top.evaluated_get(layer.depsgraph).matrix_world.translation
                matrix = Matrix.Translation(-origin) @ instance.matrix_world
                mesh.transform(matrix)
                if matrix.is_negative:
                    mesh.flip_normals()
                baked[top].add(mesh, [slot.material and slot.material.original for slot in shown.material_slots])
                shown.to_mesh_clear()
    finally:
        bpy.data.scenes.remove(scene)
    return baked
