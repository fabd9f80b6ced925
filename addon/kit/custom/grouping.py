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


class PlacedMesh(NamedTuple):
    """One prop of a group."""

    mesh: Mesh
    matrix: Matrix
    is_solid: bool


def grouped(name: str, members: Sequence[PlacedMesh]) -> Mesh:
    """Returns one mesh of them all, which knows the vertices of each solid member."""
    whole = Baked()
    runs: list[int] = []
    for mesh, matrix, is_solid in members:
        start = len(whole.mesh.verts)
        copy = mesh.copy()
        copy.transform(matrix)
        whole.join(copy, list(mesh.materials))
        bpy.data.meshes.remove(copy)
        if is_solid:
            runs += [start, len(whole.mesh.verts)]
    group = bpy.data.meshes.new(name)
    whole.write(group)
    group[SOLID_RUNS] = " ".join(map(str, runs))
    if LIGHTMAP_UVS in group.uv_layers:
        _share_lightmap(group, [member.mesh for member in members])
    return group


def _share_lightmap(group: Mesh, members: Sequence[Mesh]) -> None:
    """Gives each member its own part of the lightmap, as large as its surface needs."""
    sides = np.sqrt([read(mesh.polygons, "area", 1).sum() for mesh in members], dtype=np.float32)
    member_of = np.arange(len(members)).repeat([len(mesh.loops) for mesh in members])
    layer = group.uv_layers[LIGHTMAP_UVS].uv
    uvs = packed(read(layer, "vector", 2) * sides[member_of, None], member_of)
    layer.foreach_set("vector", uvs.astype(np.float32).ravel())
