"""Which settings of an object, mesh, light or collection differ from those of a new one.

The new one is made by the running Blender, so no list of settings is kept here, and a later version's are covered too.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import bpy
from bpy.types import ID, Property, bpy_struct

# State of Blender's own or of its interface, and what the callers compare in a way of their own.
IGNORED = {
    "ID": "rna_type name original library library_weak_reference preview tag use_fake_user use_extra_user"
    " is_runtime_data",
    "OBJECT": "data parent material_slots active_material active_material_index active_shape_key_index dimensions"
    " location rotation_euler rotation_quaternion rotation_axis_angle rotation_mode scale delta_location"
    " delta_rotation_euler delta_rotation_quaternion delta_scale matrix_basis matrix_local matrix_parent_inverse"
    " matrix_world use_mesh_mirror_x use_mesh_mirror_y use_mesh_mirror_z collision animation_visualization",
    "MESH": "vertices edges loops polygons loop_triangles loop_triangle_polygons vertex_normals polygon_normals"
    " corner_normals attributes color_attributes vertex_colors materials uv_layers uv_layer_clone uv_layer_stencil"
    " uv_layer_clone_index uv_layer_stencil_index texspace_location texspace_size",
    "LIGHT": "node_tree use_nodes",
    "COLLECTION": "objects all_objects children collection_objects collection_children active_exporter_index",
}


class SettingsReader(NamedTuple):
    """Reads many settings in one call, since a scene may have tens of thousands of parts."""

    paths: list[str]
    read: Callable[[ID], tuple[object, ...]]
    new: tuple[object, ...]


def changed_settings(block: ID) -> dict[str, object]:
    """Returns the settings that differ from a new block's, by data path.

    Custom properties count, except the add-on's own.
    """
    readers, of_add_ons = _readers(block.id_type, getattr(block, "type", ""))
    changed: dict[str, object] = {}
    for paths, read, new in readers:
        if (now := read(block)) != new:
            changed |= {path: value for path, value, usual in zip(paths, now, new) if value != usual}
    for name in of_add_ons:
        with suppress(TypeError):  # its add-on was disabled
            if block.is_property_set(name):
                changed |= _changed_by_add_on(block, block.bl_rna.properties[name], name)
    for key in block.keys():  # noqa: SIM118
        if not key.startswith("puzzle_") and key not in block.bl_rna.properties:
            changed[f'["{key}"]'] = True
    return changed


def _changed_by_add_on(struct: bpy_struct, setting: Property, path: str) -> Iterator[tuple[str, object]]:
    """Yields the changed values of a setting that an add-on such as Cycles registered.

    Merely reading a group of these stores it, so being stored is no change yet.
    """
    value = getattr(struct, setting.identifier)
    if isinstance(value, bpy.types.PropertyGroup):
        for each in value.bl_rna.properties if value.keys() else ():
            if each.is_runtime and value.is_property_set(each.identifier):
                yield from _changed_by_add_on(value, each, f"{path}.{each.identifier}")
    elif getattr(setting, "is_array", False):
        if value[:] != getattr(setting, "default_array")[:]:  # noqa: B009
            yield path, value[:]
    elif hasattr(setting, "default"):
        if value != setting.default:
            yield path, str(value)
    elif value:
        yield path, str(value)


@cache
def _readers(id_type: str, kind: str) -> tuple[list[SettingsReader], list[str]]:
    """Returns the readers for one type of data-block, and the names of the settings that add-ons registered on it."""
    with bpy.data.temp_data() as data:  # type: ignore[attr-defined]
        mesh = data.meshes.new("New")
        light = data.lights.new("New", kind if id_type == "LIGHT" else "POINT")
        obj = data.objects.new("New", {"MESH": mesh, "LIGHT": light}.get(kind))
        new = {"OBJECT": obj, "MESH": mesh, "LIGHT": light, "COLLECTION": data.collections.new("New")}[id_type]
        ignored = {*IGNORED["ID"].split(), *IGNORED[id_type].split()}
        found = list(_settings(new, "", ignored))
        readers = [_reader(new, [path for path, how in found if how is plain], plain) for plain in (None, tuple, bool)]
        return readers, [each.identifier for each in new.bl_rna.properties if each.is_runtime]


def _settings(struct: bpy_struct, prefix: str, ignored: set[str]) -> Iterator[tuple[str, type | None]]:
    """Yields each setting's path, with the type that makes its value plain data if it is not."""
    for setting in struct.bl_rna.properties:
        path = prefix + setting.identifier
        if setting.is_runtime or path in ignored or setting.identifier == "rna_type":
            continue
        value = getattr(struct, setting.identifier)
        if isinstance(value, bpy_struct) and not isinstance(value, ID):
            yield from _settings(value, f"{path}.", ignored)
        elif setting.type in ("POINTER", "COLLECTION"):
            yield path, bool
        elif not setting.is_readonly:
            yield path, tuple if getattr(setting, "is_array", False) else None


def _reader(new: ID, paths: list[str], plain: type | None) -> SettingsReader:
    get = attrgetter("id_type", "id_type", *paths)  # with fewer than two names it would not give a tuple

    def read(block: ID) -> tuple[object, ...]:
        values: tuple[object, ...] = get(block)[2:]
        return tuple(map(plain, values)) if plain else values

    return SettingsReader(paths, read, read(new))
