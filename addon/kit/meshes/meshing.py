"""Turns a model into a Blender mesh, and reads meshes back as arrays.

The mesh is fit for a game: it has weighted normals, two UV maps, and shading in corners.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import cos, radians
from typing import Any

import bpy
import numpy as np

from ..geometry.lettering import stamp_labels
from ..geometry.mesh_builder import MeshBuilder
from ..geometry.surfaces import Floats as Floats
from ..geometry.surfaces import Indices as Indices
from ..geometry.surfaces import projected, surface_of
from .materials import SHADE

METRE_UVS = "UVMap"
LIGHTMAP_UVS = "Lightmap"
SMOOTH_WITHIN = cos(radians(52))  # takes in a bevel's 45 degrees
EDIT_MODE_STATE = (".select", ".hide", ".vs.", ".es.", ".uv_select")  # attributes that no render or export shows
NUMBER_TYPES: dict[str, type] = {"FLOAT": np.float32, "INT": np.int32, "BOOLEAN": np.bool_}


def mesh_of(
    model: MeshBuilder, name: str, material_of: Callable[[str], bpy.types.Material], backwards: bool = False
) -> bpy.types.Mesh:
    stamp_labels(model, backwards)
    surface, paints = surface_of(model)
    corners = surface.corners.astype(np.int32)
    sizes = surface.sizes.astype(np.int32)
    mesh = bpy.data.meshes.new(name)
    mesh.vertices.add(len(surface.points))
    mesh.loops.add(len(corners))
    mesh.polygons.add(len(sizes))
    mesh.vertices.foreach_set("co", surface.points.ravel())
    mesh.loops.foreach_set("vertex_index", corners)
    mesh.polygons.foreach_set("loop_start", sizes.cumsum(dtype=np.int32) - sizes)
    mesh.polygons.foreach_set("material_index", surface.paints.astype(np.int32))
    mesh.update(calc_edges=True)
    for paint in paints:
        mesh.materials.append(material_of(paint))

    face_of = np.arange(len(sizes)).repeat(sizes)
    normals = read(mesh.polygons, "normal", 3)[face_of]
    areas = read(mesh.polygons, "area", 1)[face_of]
    _add_uv_map(mesh, METRE_UVS, projected(surface.points[corners], normals))
    _add_uv_map(mesh, LIGHTMAP_UVS, packed(surface.uvs, surface.islands[face_of]))
    _set_shades(mesh, surface.shades[corners])
    mesh.normals_split_custom_set(_weighted_normals(normals, areas, corners).tolist())
    return mesh


def _add_uv_map(mesh: bpy.types.Mesh, name: str, uvs: Floats) -> None:
    mesh.uv_layers.new(name=name, do_init=False).uv.foreach_set("vector", uvs.astype(np.float32).ravel())


def _set_shades(mesh: bpy.types.Mesh, shades: Floats) -> None:
    """Stores one grey for each corner, as the mesh's colour attribute."""
    colours = np.ones((len(shades), 4), np.float32)
    colours[:, :3] = shades[:, None]
    layer = mesh.color_attributes.new(SHADE, "BYTE_COLOR", "CORNER")
    assert isinstance(layer, bpy.types.ByteColorAttribute)
    layer.data.foreach_set("color", colours.ravel())
    mesh.color_attributes.active_color_name = SHADE
    mesh.color_attributes.default_color_name = SHADE


def read(items: bpy.types.bpy_prop_collection, attribute: str, width: int, kind: type = np.float32) -> Floats:  # type: ignore[type-arg]
    values: Floats = np.empty(len(items) * width, kind)
    items.foreach_get(attribute, values)
    return values.reshape(-1, width)


def attribute_values(mesh: bpy.types.Mesh) -> Iterator[tuple[bpy.types.Attribute, Floats | None]]:
    """Yields each attribute that is part of the mesh's content, with its values, or with None if it holds text.

    Saved files hold checksums of these values, so the way in which each is read must not change.
    """
    for attribute in mesh.attributes:
        items: Any = attribute.data  # type: ignore[attr-defined]
        if len(items) and not attribute.name.startswith(EDIT_MODE_STATE):
            fields = items[0].bl_rna.properties
            # Only color_srgb gives a byte colour as it is stored.
            names = ("color_srgb",) if attribute.data_type == "BYTE_COLOR" else ("value", "vector", "color")
            field = next(fields[name] for name in names if name in fields)
            kind = NUMBER_TYPES.get(field.type)
            yield attribute, read(items, field.identifier, field.array_length or 1, kind) if kind else None


def _weighted_normals(normals: Floats, areas: Floats, vertex_of: Indices) -> Floats:
    """Leans each corner's normal to the largest faces around it, so flat faces stay flat and bevels catch the light."""
    order = vertex_of.argsort(kind="stable")
    total: Floats = normals * (areas + 1e-12)
    for step in range(1, int(np.bincount(vertex_of).max())):
        a = order[:-step]
        b = order[step:]
        joined = (vertex_of[a] == vertex_of[b]) & ((normals[a] * normals[b]).sum(axis=1) > SMOOTH_WITHIN)
        a = a[joined]
        b = b[joined]
        total[a] += normals[b] * areas[b]
        total[b] += normals[a] * areas[a]
    total /= np.linalg.norm(total, axis=1, keepdims=True)
    return total


def packed(uvs: Floats, islands: Indices) -> Floats:
    """Shelves the islands, tallest first, into the unit square."""
    order = islands.argsort(kind="stable")
    starts = np.unique(islands[order], return_index=True)[1]
    island_of = np.unique(islands, return_inverse=True)[1]
    lows = np.minimum.reduceat(uvs[order], starts)
    sizes = np.maximum.reduceat(uvs[order], starts) - lows
    margin = 0.01 * float(sizes.prod(axis=1).sum()) ** 0.5
    sizes += margin
    side = max(1.1 * float(sizes.prod(axis=1).sum()) ** 0.5, float(sizes[:, 0].max()))
    places = np.zeros_like(lows)
    x = 0.0
    y = 0.0
    shelf = 0.0
    for island in (-sizes[:, 1].round(4)).argsort(kind="stable"):
        width, height = sizes[island].tolist()
        if x + width > side:
            x = 0.0
            y += shelf
            shelf = 0.0
        places[island] = x, y
        x += width
        shelf = max(shelf, height)
    shelved: Floats = (uvs + (places - lows)[island_of] + margin / 2) / np.float32(max(side, y + shelf))
    return shelved
