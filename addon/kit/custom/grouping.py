"""Joins a group that has a studio's props in it, with whatever layers their meshes have."""

from collections.abc import Sequence

import bpy
import numpy as np
from bpy.types import Mesh
from mathutils import Euler, Matrix

from ..geometry.finishing import shared_lightmap
from ..meshes.meshing import LIGHTMAP_UVS, read
from ..models.props import Member, runs_of
from .baking import Baked


class MemberMesh(Baked):
    """A prop's mesh, taken out of the file, so that many groups can use it."""

    def __init__(self, mesh: Mesh) -> None:
        super().__init__()
        self.join(mesh, list(mesh.materials))
        self.corners = len(mesh.loops)
        self.area = read(mesh.polygons, "area", 1).sum()
        bpy.data.meshes.remove(mesh, do_unlink=False)  # which spares a search of the whole file for users


def grouped(name: str, members: Sequence[Member], meshes: Sequence[MemberMesh]) -> Mesh:
    """Returns one mesh of the members' meshes, which knows the vertices of each solid one."""
    whole = Baked()
    scratch = bpy.data.meshes.new("member")
    for member, own in zip(members, meshes):
        own.mesh.to_mesh(scratch)
        scratch.transform(Matrix.LocRotScale(member.location, Euler((0, 0, member.turn)), None))
        whole.join(scratch, own.materials)
    bpy.data.meshes.remove(scratch, do_unlink=False)
    group = bpy.data.meshes.new(name)
    whole.write(group)
    group.id_properties_ensure().update(runs_of(members, [len(own.mesh.verts) for own in meshes]))
    if LIGHTMAP_UVS in group.uv_layers:
        layer = group.uv_layers[LIGHTMAP_UVS].uv
        uvs = shared_lightmap(read(layer, "vector", 2), [own.corners for own in meshes], [own.area for own in meshes])
        layer.foreach_set("vector", uvs.astype(np.float32).ravel())
    return group
