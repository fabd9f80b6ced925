"""Tells the add-on's untouched meshes and lights from those that an artist has edited, and removes only the first."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import bpy
from bpy.app.handlers import persistent

from ...common.changed_settings import changed_settings
from ...common.state import State, Until
from .materials import KEY
from .mesh_shape import store_shape

CHECKSUM = "puzzle_seal"  # on a data-block: its checksum when it was made
DETAILS = "puzzle_details"  # on a data-block: its other settings and attributes then, as JSON
NORMALS = "custom_normal"  # an attribute only from Blender 4.5
# What a mesh or light of version 1 has, which recorded no details.
FIRST_DETAILS = {
    *("position", "edge_verts", "corner_vert", "corner_edge", "sharp_edge", "sharp_face", "material_index", "UVMap"),
    *(NORMALS, "has_custom_normals", "color", "energy"),
}
Data = bpy.types.Mesh | bpy.types.Light


class FoundUntouched(State):
    """The data-blocks whose checksums matched when they were last compared."""

    until = Until.UNDO

    def __init__(self) -> None:
        self.uids: set[int] = set()


def store_checksum(data: Data, key: str, may_have_weights: bool = True) -> None:
    """Records how a data-block was made. Only a studio's prop may have vertex weights, which are slow to look for."""
    data[KEY] = key
    data[CHECKSUM] = _core_checksum(data)
    data[DETAILS] = json.dumps(_details(data, may_have_weights))
    if isinstance(data, bpy.types.Mesh):
        store_shape(data)
    FoundUntouched.get().uids.add(data.session_uid)


def checksum(data: Data) -> str:
    """Returns a checksum of all that an artist can change.

    It is the stored one until they do, in any version of Blender.
    """
    now = _details(data)
    made = json.loads(data[DETAILS]) if DETAILS in data else _first_details(data, now)
    if NORMALS not in made or NORMALS not in now:
        made[NORMALS] = ""
        now[NORMALS] = ""
    if now == made:
        return _core_checksum(data)
    return f"{_core_checksum(data)}+{zlib.crc32(repr(sorted(now.items())).encode()):x}"


def _first_details(data: Data, now: dict[str, str]) -> dict[str, str]:
    """Returns the details that a data-block of version 1 must have been made with, as it recorded none."""
    made = {name: now[name] for name in FIRST_DETAILS & now.keys()}
    if isinstance(data, bpy.types.Light):
        made["shadow_soft_size"] = "0.12"
    return made


def _core_checksum(data: Data) -> str:
    """Returns the checksum of the main content. Saved files hold these, so the formula must not change."""
    import numpy as np  # only now, as it would slow every start of Blender

    from .meshing import read

    if isinstance(data, bpy.types.Light):
        return repr((data.type, data.color[:], getattr(data, "energy", 0)))
    attributes: Any = data.attributes  # much quicker to read than vertices and polygons
    widths = {"position": 3} | dict.fromkeys(data.uv_layers.keys(), 2)
    arrays = [read(attributes[name].data, "vector", width) for name, width in widths.items() if name in attributes]
    for name, kind in (("material_index", np.int32), ("sharp_face", np.bool_)):
        if name in attributes and (values := read(attributes[name].data, "value", 1, kind)).any():  # or else absent
            arrays.append(values)
    extras = [each and each.get(KEY) for each in data.materials], len(data.color_attributes), bool(data.shape_keys)
    return f"{zlib.crc32(b''.join(array.tobytes() for array in arrays) + repr(extras).encode()):x}"


def _details(data: Data, may_have_weights: bool = True) -> dict[str, str]:
    """Describes only what a new mesh or light lacks, so that settings that a later Blender adds do not count."""
    found = {
        path: f"{value:.6g}" if isinstance(value, float) else str(value)
        for path, value in changed_settings(data).items()
    }
    if isinstance(data, bpy.types.Light):
        return found | dict(_light_details(data))
    found |= _mesh_details(data)
    if may_have_weights and (weights := _weights_checksum(data)):
        found["weights"] = weights
    return found


def _light_details(light: bpy.types.Light) -> Iterator[tuple[str, str]]:
    """Describes a light's nodes if they were changed.

    From Blender 5.1 every light has nodes, which start as a white emission of strength 1.
    """
    if tree := light.node_tree:
        inputs = (each for node in tree.nodes for each in node.inputs if each.name in ("Color", "Strength"))
        values = [str(each.default_value[:] if each.type == "RGBA" else each.default_value) for each in inputs]  # type: ignore[attr-defined]
        if tree.animation_data or (len(tree.nodes), len(tree.links), values) != (2, 1, [str((1.0,) * 4), "1.0"]):
            yield "node_tree", str((len(tree.nodes), len(tree.links), values))


def _mesh_details(mesh: bpy.types.Mesh) -> Iterator[tuple[str, str]]:
    yield from _attribute_checksums(mesh)
    if mesh.has_custom_normals:
        yield "has_custom_normals", ""
    if own := [each.name for each in mesh.materials if each and _is_copy(each)]:
        yield "materials", str(own)


def _attribute_checksums(mesh: bpy.types.Mesh) -> Iterator[tuple[str, str]]:
    from .meshing import attribute_values

    for attribute, values in attribute_values(mesh):
        # Blender adds and drops flags and material indices that are all zero, which is no edit.
        optional = attribute.data_type == "BOOLEAN" or attribute.name == "material_index"
        content = b"text" if values is None else values.tobytes()
        if not optional or content.strip(b"\0"):
            yield attribute.name.lstrip("."), f"{zlib.crc32(content):x}"


def _weights_checksum(mesh: bpy.types.Mesh) -> str:
    """Returns the checksum of the vertex weights, which is empty if the mesh has none."""
    import bmesh

    editable = bmesh.new()  # the only quick way to learn whether it has weights
    editable.from_mesh(mesh, face_normals=False, vertex_normals=False)
    layer = editable.verts.layers.deform.active
    weights = repr([vertex[layer].items() for vertex in editable.verts]) if layer else ""
    editable.free()
    return f"{zlib.crc32(weights.encode()):x}" if weights else ""


def _is_copy(material: bpy.types.Material) -> bool:
    """Tells whether a material is an artist's copy of the add-on's.

    New Material copies the mark too. One that came with an appended room is the add-on's still.
    """
    if KEY not in material or material.name == material[KEY] or material.library or material.library_weak_reference:
        return False
    return not material.use_fake_user or (material[KEY], None) in bpy.data.materials


def is_untouched(data: bpy.types.ID, from_kit: bool = False) -> bool:
    """Tells whether the add-on made this, and nobody has edited it since.

    A studio's prop may have any details, which once were not recorded.
    """
    if not isinstance(data, Data) or CHECKSUM not in data:
        return False
    if from_kit and DETAILS not in data:
        return bool(data[CHECKSUM] == _core_checksum(data))
    return bool(data[CHECKSUM] == checksum(data))


def seems_untouched(data: Data) -> bool:
    """Tells quickly whether a mesh or light is untouched.

    It trusts an earlier check until Blender reports a change, so it must not decide what is deleted.
    """
    uids = FoundUntouched.get().uids
    if data.session_uid not in uids and is_untouched(data):
        uids.add(data.session_uid)
    return data.session_uid in uids


@persistent
def invalidate_checksums(_: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    if depsgraph.id_type_updated("MESH") or depsgraph.id_type_updated("LIGHT"):
        FoundUntouched.get().uids.difference_update(update.id.original.session_uid for update in depsgraph.updates)


def remove_unused(formerly_used: Iterable[bpy.types.ID], known: Mapping[bpy.types.ID, str] = {}) -> list[bpy.types.ID]:
    """Removes what no object uses now. What an artist made or edited is kept in the file, and returned.

    `known` has checksums that were just taken.
    """

    def is_spent(data: bpy.types.ID) -> bool:
        return bool(known[data] == data.get(CHECKSUM)) if data in known else is_untouched(data)

    orphans = {data for data in formerly_used if data.users == data.use_fake_user and not data.library}
    spent = {data for data in orphans if not data.use_fake_user and is_spent(data)}
    kept = sorted(orphans - spent, key=lambda data: data.name)
    for data in kept:
        data.use_fake_user = True
    for material in {each for data in spent for each in getattr(data, "materials", ()) if each and KEY in each}:
        material.use_fake_user = True  # appending takes that off, and the artist may have edited it
    if spent:
        bpy.data.batch_remove(spent)
    return kept
