"""Tells the add-on's untouched meshes and lights from those that an artist has edited, and removes only the first."""

import zlib
from collections.abc import Iterable
from typing import Any

import bpy
from bpy.app.handlers import persistent

from ..state import State, Until
from .materials import KEY

CHECKSUM = "puzzle_seal"  # on a data-block: its checksum when it was made
Data = bpy.types.Mesh | bpy.types.Light


class FoundUntouched(State):
    """The data-blocks whose checksums matched when they were last compared."""

    until = Until.UNDO

    def __init__(self) -> None:
        self.uids: set[int] = set()


def store_checksum(data: Data, key: str) -> None:
    data[KEY], data[CHECKSUM] = key, checksum(data)
    FoundUntouched.get().uids.add(data.session_uid)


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
    return isinstance(data, Data) and CHECKSUM in data and data[CHECKSUM] == checksum(data)


def seems_untouched(data: Data) -> bool:
    """Trusts an earlier check until Blender reports a change, so it must not decide what is deleted."""
    uids = FoundUntouched.get().uids
    if data.session_uid not in uids and is_untouched(data):
        uids.add(data.session_uid)
    return data.session_uid in uids


@persistent
def invalidate_checksums(_: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    if depsgraph.id_type_updated("MESH") or depsgraph.id_type_updated("LIGHT"):
        FoundUntouched.get().uids.difference_update(update.id.original.session_uid for update in depsgraph.updates)


def remove_unused(formerly_used: Iterable[bpy.types.ID]) -> list[bpy.types.ID]:
    """Removes what no object uses now. What an artist made or edited is kept in the file, and returned."""
    orphans = {data for data in formerly_used if data.users == data.use_fake_user and not data.library}
    spent = {data for data in orphans if not data.use_fake_user and is_untouched(data)}
    kept = sorted(orphans - spent, key=lambda data: data.name)
    for data in kept:
        data.use_fake_user = True
    if spent:
        bpy.data.batch_remove(spent)
    return kept
