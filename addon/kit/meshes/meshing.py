"""Turns a model into a Blender mesh, and reads meshes back as arrays."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import bpy
import numpy as np

from ..geometry.finishing import FinishedModel, finished_model
from ..geometry.mesh_builder import MeshBuilder
from ..geometry.surfaces import Floats as Floats
from ..geometry.surfaces import Indices as Indices
from ..geometry.surfaces import starts_of
from .materials import SHADE

METRE_UVS = "UVMap"
LIGHTMAP_UVS = "Lightmap"
EDIT_MODE_STATE = (".select", ".hide", ".vs.", ".es.", ".uv_select")  # attributes that no render or export shows
NUMBER_TYPES: dict[str, type] = {"FLOAT": np.float32, "INT": np.int32, "BOOLEAN": np.bool_}

_fields: dict[str, tuple[str, int, type | None]] = {}  # what `_field_of` found, by data type


def mesh_of(
    model: MeshBuilder, name: str, material_of: Callable[[str], bpy.types.Material], backwards: bool = False
) -> bpy.types.Mesh:
    return written(finished_model(model, backwards), name, material_of)


def written(model: FinishedModel, name: str, material_of: Callable[[str], bpy.types.Material]) -> bpy.types.Mesh:
    """Makes a new mesh of a finished model. Attributes take whole arrays much sooner than vertices and loops do."""
    mesh = bpy.data.meshes.new(name)
    mesh.vertices.add(len(model.points))
    mesh.loops.add(len(model.corners))
    mesh.polygons.add(len(model.sizes))
    attributes: Any = mesh.attributes
    attributes["position"].data.foreach_set("vector", model.points.ravel())
    attributes[".corner_vert"].data.foreach_set("value", model.corners.astype(np.int32))
    mesh.polygons.foreach_set("loop_start", starts_of(model.sizes).astype(np.int32))
    attributes.new("material_index", "INT", "FACE").data.foreach_set("value", model.slots.astype(np.int32))
    mesh.update(calc_edges=True)
    for paint in model.paints:
        mesh.materials.append(material_of(paint))
    _add_uv_map(mesh, METRE_UVS, model.metre_uvs)
    _add_uv_map(mesh, LIGHTMAP_UVS, model.lightmap_uvs)
    _set_shades(mesh, model.shades)
    mesh.normals_split_custom_set(model.normals.tolist())
    return settled(mesh)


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


def settled(mesh: bpy.types.Mesh) -> bpy.types.Mesh:
    """Replaces a mesh that was just filled, and has no user yet, by its copy.

    Filling it has queued notes for the editors. Without a window they stay for as long as the mesh does, and Blender
    reads them all whenever anything is deleted.
    """
    name = mesh.name
    copy = mesh.copy()
    bpy.data.meshes.remove(mesh, do_unlink=False)
    copy.name = name
    return copy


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
            if attribute.data_type not in _fields:
                _fields[attribute.data_type] = _field_of(attribute)
            name, width, kind = _fields[attribute.data_type]
            yield attribute, read(items, name, width, kind) if kind else None


def _field_of(attribute: Any) -> tuple[str, int, type | None]:
    """Returns the name, the width and the type of the numbers that an attribute holds. Text has no such type."""
    fields = attribute.data[0].bl_rna.properties
    # Only color_srgb gives a byte colour as it is stored.
    names = ("color_srgb",) if attribute.data_type == "BYTE_COLOR" else ("value", "vector", "color")
    field = next(fields[name] for name in names if name in fields)
    kind = NUMBER_TYPES.get(field.type)
    return field.identifier, (field.array_length or 1) if kind else 0, kind
