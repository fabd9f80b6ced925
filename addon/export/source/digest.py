"""Digests of Blender data, which tell whether a room has changed. What they cannot read counts as changed."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import ID

from ...kit.meshes.meshing import attribute_values, read

UNDERSTOOD = {
    *("OBJECT", "COLLECTION", "MESH", "CURVE", "LATTICE", "ARMATURE", "KEY", "LIGHT", "CAMERA"),
    *("MATERIAL", "NODETREE", "TEXTURE", "IMAGE", "FONT", "ACTION", "WORLD"),
}
CACHES = {"PointCache", "NodesModifierBake"}  # their content is out of sight
IGNORED = {
    *("rna_type", "original", "library", "library_weak_reference", "override_library", "preview", "asset_data"),
    *("tag", "select", "use_fake_user", "use_extra_user", "matrix_world", "matrix_local", "dimensions", "pixels"),
}
MESH_ARRAYS = {
    *("vertices", "edges", "loops", "polygons", "loop_triangles", "loop_triangle_polygons", "skin_vertices"),
    *("vertex_normals", "polygon_normals", "corner_normals", "data", "uv", "pin", "vertex_selection", "edge_selection"),
    "attributes",
}


def digest(*values: object) -> str:
    """Hashes bytes as they are, and any other value by its text."""
    state = hashlib.blake2b(digest_size=16)
    for value in values:
        state.update(value if isinstance(value, bytes) else ascii(value).encode())
    return state.hexdigest()


def unique_value() -> bytes:
    """Gives a value that is never the same twice, which makes whatever it is part of count as changed."""
    return os.urandom(16)


class Digests:
    """Digests data-blocks, and reads each only once, however many rooms use it."""

    def __init__(self) -> None:
        self._known: dict[ID, tuple[str, list[ID]]] = {}

    def of(self, blocks: Iterable[ID]) -> str:
        """Gives one digest of these data-blocks and of all that they use."""
        queue = list(blocks)
        seen = set(queue)
        for block in queue:
            if block not in self._known:
                content = BlockContent(block)
                self._known[block] = digest(*content.values()), content.used
            for other in self._known[block][1]:
                if other not in seen:
                    seen.add(other)
                    queue.append(other)
        return digest([self._known[block][0] for block in queue])


class BlockContent:
    """Walks one data-block and the structs inside it, such as its modifiers and nodes."""

    def __init__(self, block: ID) -> None:
        self.used: list[ID] = []  # the other data-blocks that it points at, once `values` has run
        self._block = block
        self._structs: list[Any] = [block]
        self._places: dict[object, int] = {block: 0}

    def values(self) -> Iterator[object]:
        """Yields plain values that change whenever the data-block does."""
        if self._block.id_type not in UNDERSTOOD:
            yield unique_value()
            return
        skipped = MESH_ARRAYS if isinstance(self._block, bpy.types.Mesh) else ()
        for struct in self._structs:  # the list grows as pointers are followed
            rna: Any = type(struct)
            kind = struct.bl_rna.identifier
            yield unique_value() if kind in CACHES else kind
            yield [self._plain(getattr(struct, name)) for name in _names(rna) if name not in skipped]
            try:
                yield self._plain(struct.items())  # custom properties, and the inputs of geometry nodes
            except TypeError:
                continue
        yield from _bulk_data(self._block)

    def _plain(self, value: Any) -> object:
        """Turns a property's value into plain data. A data-block becomes its name, and a struct its number."""
        if value is None or isinstance(value, str | int | float | bytes):
            return value
        if isinstance(value, ID):
            self.used.append(value)
            return value.name_full
        if isinstance(value, bpy.types.bpy_struct):
            if value not in self._places:
                self._places[value] = len(self._structs)
                self._structs.append(value)
            return self._places[value]
        if hasattr(value, "to_dict"):
            return self._plain(value.items())
        if isinstance(value, set):
            return sorted(value)
        return [self._plain(each) for each in value]


def _bulk_data(block: ID) -> Iterator[object]:
    """Yields what a data-block holds outside its properties: geometry, a file's content, or vertex weights."""
    if isinstance(block, bpy.types.Mesh):
        yield from _geometry(block)
    elif isinstance(block, bpy.types.Image | bpy.types.VectorFont):
        yield _file_of(block)
    elif isinstance(block, bpy.types.Object) and block.vertex_groups and isinstance(block.data, bpy.types.Mesh):
        yield [[(each.group, each.weight) for each in vertex.groups] for vertex in block.data.vertices]


@cache
def _names(kind: Any) -> list[str]:
    """Lists the properties of a struct that count. A read-only value is derived, or differs from run to run."""
    telling = (
        each for each in kind.bl_rna.properties if each.type in ("POINTER", "COLLECTION") or not each.is_readonly
    )
    return [each.identifier for each in telling if each.identifier not in IGNORED]


def _geometry(mesh: bpy.types.Mesh) -> Iterator[object]:
    if mesh.is_editmode:
        yield unique_value()
    yield read(mesh.polygons, "loop_start", 1, np.int32).tobytes()
    yield read(mesh.corner_normals, "vector", 3).tobytes()
    yield mesh.color_attributes.active_color_name, mesh.color_attributes.default_color_name
    for attribute, values in attribute_values(mesh):
        yield attribute.name, attribute.domain, attribute.data_type
        yield unique_value() if values is None else values.tobytes()


def _file_of(block: bpy.types.Image | bpy.types.VectorFont) -> object:
    """Gives the content of an image's or a font's file, or None if that is missing."""
    source = getattr(block, "source", "FILE")
    if source not in ("FILE", "GENERATED"):  # tiles, sequences and films
        return unique_value()
    if block.packed_file:
        return block.packed_file.data
    path = Path(bpy.path.abspath(block.filepath, library=block.library))
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError:
        return unique_value()
