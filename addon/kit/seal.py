"""Tells the add-on's untouched meshes and lights from those that an artist has edited, and removes only the first."""

from __future__ import annotations

import zlib
from collections.abc import Iterable

import bpy

from .materials import KEY

SEAL = "puzzle_seal"  # on a data-block: its checksum when it was made
Data = bpy.types.Mesh | bpy.types.Light


def seal(data: Data, key: str) -> None:
    data[KEY], data[SEAL] = key, checksum(data)


def checksum(data: Data) -> str:
    from .meshing import read  # with numpy, which would slow every start of Blender

    if isinstance(data, bpy.types.Light):
        return repr((data.type, data.color[:], getattr(data, "energy", 0)))
    arrays = [read(data.vertices, "co", 3), read(data.polygons, "material_index", 1, int)]
    arrays += [read(layer.data, "uv", 2) for layer in data.uv_layers]
    extras = [each and each.get(KEY) for each in data.materials], len(data.color_attributes), bool(data.shape_keys)
    return f"{zlib.crc32(b''.join(array.tobytes() for array in arrays) + repr(extras).encode()):x}"


def is_untouched(data: bpy.types.ID) -> bool:
    """Made by the add-on, and not edited since."""
    return isinstance(data, Data) and SEAL in data and data[SEAL] == checksum(data)


def release(formerly_used: Iterable[bpy.types.ID]) -> None:
    """Removes what no object uses now. What an artist made or edited is kept in the file."""
    orphans = {data for data in formerly_used if not data.users and not data.library}
    spent = set(filter(is_untouched, orphans))
    for data in orphans - spent:
        data.use_fake_user = True
    if spent:
        bpy.data.batch_remove(spent)
