"""Joins the meshes of props that nobody moves singly, since most of Blender's time goes with the number of objects."""

from collections.abc import Sequence
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Mesh
from mathutils import Matrix

from ..meshes.meshing import LIGHTMAP_UVS, packed, read
from ..models.props import SOLID_RUNS
from .baking import Baked


class MemberMesh(Baked):
    """A prop's mesh, taken out of the file, so that many groups can use it."""

    def __init__(self, mesh: Mesh) -> None:
        super().__init__()
        self.join(mesh, list(mesh.materials))
        self.corners = len(mesh.loops)
        self.area = read(mesh.polygons, "area", 1).sum()
        bpy.data.meshes.remove(mesh, do_unlink=False)  # which spares a search of the whole file for users


class PlacedMesh(NamedTuple):
    """One prop of a group."""

    member: MemberMesh
    matrix: Matrix
    is_solid: bool


def grouped(name: str, members: Sequence[PlacedMesh]) -> Mesh:
    """Returns one mesh of them all, which knows the vertices of each solid member."""
    whole = Baked()
    runs: list[int] = []
    scratch = bpy.data.meshes.new("member")
    for member, matrix, is_solid in members:
        start = len(whole.mesh.verts)
        member.mesh.to_mesh(scratch)
        scratch.transform(matrix)
        whole.join(scratch, member.materials)
        if is_solid:
            runs += [start, len(whole.mesh.verts)]
    bpy.data.meshes.remove(scratch, do_unlink=False)
    group = bpy.data.meshes.new(name)
    whole.write(group)
    group[SOLID_RUNS] = " ".join(map(str, runs))
    if LIGHTMAP_UVS in group.uv_layers:
        _share_lightmap(group, [placed.member for placed in members])
    return group


def _share_lightmap(group: Mesh, members: Sequence[MemberMesh]) -> None:
    """Gives each member its own part of the lightmap, as large as its surface needs."""
    sides = np.sqrt([member.area for member in members], dtype=np.float32)
    member_of = np.arange(len(members)).repeat([member.corners for member in members])
    layer = group.uv_layers[LIGHTMAP_UVS].uv
    uvs = packed(read(layer, "vector", 2) * sides[member_of, None], member_of)
    layer.foreach_set("vector", uvs.astype(np.float32).ravel())
