"""Turns a Shape into a Blender mesh that is fit for a game: weighted normals, and UVs that never overlap."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from math import cos, radians

import bpy
import numpy as np
from numpy.typing import NDArray

from .mesh_builder import MeshBuilder

Floats = NDArray[np.float32]
Indices = NDArray[np.int32]
SMOOTH_WITHIN = cos(radians(52))  # takes in a bevel's 45 degrees


def mesh_of(model: MeshBuilder, name: str, material_of: Callable[[str], bpy.types.Material]) -> bpy.types.Mesh:
    model.stamp_labels()
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(model.points, [], [face.corners for face in model.faces], shade_flat=False)
    paints = list(dict.fromkeys(face.paint for face in model.faces))
    for paint in paints:
        mesh.materials.append(material_of(paint))
    mesh.polygons.foreach_set("material_index", [paints.index(face.paint) for face in model.faces])

    face_of = np.arange(len(model.faces), dtype=np.int32).repeat([len(face.corners) for face in model.faces])
    uvs = np.array(list(chain.from_iterable(face.uvs for face in model.faces)), np.float32)
    islands = np.array([face.island for face in model.faces], np.int32)[face_of]
    mesh.uv_layers.new(name="UVMap").data.foreach_set("uv", _packed(uvs, islands).ravel())
    mesh.normals_split_custom_set(_weighted_normals(mesh, face_of).tolist())
    return mesh


def read(items: bpy.types.bpy_prop_collection, attribute: str, width: int, kind: type = np.float32) -> Floats:  # type: ignore[type-arg]
    values: Floats = np.empty(len(items) * width, kind)
    items.foreach_get(attribute, values)
    return values.reshape(-1, width)


def _weighted_normals(mesh: bpy.types.Mesh, face_of: Indices) -> Floats:
    """Each corner leans to the largest faces around it, so flat faces stay flat and bevels catch the light."""
    normals, areas = read(mesh.polygons, "normal", 3)[face_of], read(mesh.polygons, "area", 1)[face_of]
    vertex_of = read(mesh.loops, "vertex_index", 1, np.int32).ravel()
    order = vertex_of.argsort(kind="stable")
    total: Floats = normals * (areas + 1e-12)
    for step in range(1, int(np.bincount(vertex_of.astype(np.int32)).max())):
        a, b = order[:-step], order[step:]
        joined = (vertex_of[a] == vertex_of[b]) & ((normals[a] * normals[b]).sum(axis=1) > SMOOTH_WITHIN)
        a, b = a[joined], b[joined]
        total[a] += normals[b] * areas[b]
        total[b] += normals[a] * areas[a]
    total /= np.linalg.norm(total, axis=1, keepdims=True)
    return total


def _packed(uvs: Floats, islands: Indices) -> Floats:
    """Shelves the islands, tallest first, into the unit square."""
    _, starts, island_of = np.unique(islands, return_index=True, return_inverse=True)
    lows = np.minimum.reduceat(uvs, starts)
    sizes = np.maximum.reduceat(uvs, starts) - lows
    margin = 0.01 * float(sizes.prod(axis=1).sum()) ** 0.5
    sizes += margin
    side = max(1.1 * float(sizes.prod(axis=1).sum()) ** 0.5, float(sizes[:, 0].max()))
    places, x, y, shelf = np.zeros_like(lows), 0.0, 0.0, 0.0
    for island in (-sizes[:, 1]).argsort(kind="stable"):
        width, height = sizes[island].tolist()
        if x + width > side:
            x, y, shelf = 0.0, y + shelf, 0.0
        places[island] = x, y
        x, shelf = x + width, max(shelf, height)
    packed: Floats = (uvs + (places - lows)[island_of] + margin / 2) / np.float32(max(side, y + shelf))
    return packed
