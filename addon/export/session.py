"""The Blender that exports is a disposable one, never the artist's. This empties it, and brings data in safely."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
from bpy.types import ID, Collection

from ...solver_core.errors import FileError
from ..kit.kits import link_kit
from .quiet import quiet
from .request import Request


def reset() -> None:
    with quiet():
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)


def append(path: Path, kind: str, name: str | None = None) -> list[Any]:
    """The data-blocks of a kind, such as "scenes". Unlike opening a file, this runs no script and evaluates nothing."""
    try:
        with quiet(), bpy.data.libraries.load(str(path.resolve())) as (available, wanted):
            setattr(wanted, kind, [each for each in getattr(available, kind) if name in (None, each)])
    except OSError:
        cause = "it is not a .blend file that this Blender can read" if path.exists() else "there is no such file"
        raise FileError(f"{path}: {cause}") from None
    _remove_drivers()
    return list(filter(None, getattr(wanted, kind)))


def load_kit(request: Request) -> Collection | None:
    if request.kit is None:
        return None
    with quiet():
        kit = link_kit(request.kit, request.kit_name)
    _remove_drivers()
    return kit


def make_local() -> None:
    """So that everything can be renamed, and an exported .blend needs no library."""
    if any(block.library for block in blocks()):
        with quiet():
            bpy.ops.object.make_local(type="ALL")


def settle_overrides() -> None:
    """An override cannot be taken out of its hierarchy, but an ordinary object can."""
    with quiet():
        for block in [block for block in blocks() if block.override_library and not block.library]:
            block.make_local(clear_liboverride=True)


def blocks() -> Iterator[ID]:
    for each in bpy.data.bl_rna.properties:
        if each.type == "COLLECTION" and each.identifier != "all_ids":
            yield from getattr(bpy.data, each.identifier)


def _remove_drivers() -> None:
    """A driver is code from whoever made the file. What it drove keeps the value that was saved."""
    for block in blocks():
        for owner in (block, getattr(block, "node_tree", None)):
            if animation := getattr(owner, "animation_data", None):
                for driver in list(animation.drivers):
                    animation.drivers.remove(driver)
