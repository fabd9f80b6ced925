"""Tells the add-on's untouched meshes and lights from those that an artist has edited, and removes only the first."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from typing import Any

import bpy
from bpy.app.handlers import persistent

from .materials import KEY

SEAL = "puzzle_seal"  # on a data-block: its checksum when it was made
Data = bpy.types.Mesh | bpy.types.Light
_checked: set[int] = set()


def seal(data: Data, key: str) -> None:
    data[KEY], data[SEAL] = key, checksum(data)
    _checked.add(data.session_uid)


def checksum(data: Data) -> str:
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


def is_untouched(data: bpy.types.ID) -> bool:
    """Made by the add-on, and not edited since."""
    return isinstance(data, Data) and SEAL in data and data[SEAL] == checksum(data)


def seems_untouched(data: Data) -> bool:
    """Trusts an earlier check until Blender reports a change, so it must not decide what is deleted."""
    if data.session_uid not in _checked and is_untouched(data):
        _checked.add(data.session_uid)
    return data.session_uid in _checked


@persistent
def doubt_updated(_: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    if depsgraph.id_type_updated("MESH") or depsgraph.id_type_updated("LIGHT"):
        _checked.difference_update(update.id.original.session_uid for update in depsgraph.updates)


@persistent
def doubt_all(*_: Any) -> None:
    _checked.clear()


def release(formerly_used: Iterable[bpy.types.ID]) -> list[bpy.types.ID]:
    """Removes what no object uses now. What an artist made or edited is kept in the file, and returned."""
    orphans = {data for data in formerly_used if data.users == data.use_fake_user and not data.library}
    spent = {data for data in orphans if not data.use_fake_user and is_untouched(data)}
    kept = sorted(orphans - spent, key=lambda data: data.name)
    for data in kept:
        data.use_fake_user = True
    if spent:
        bpy.data.batch_remove(spent)
    return kept
