"""The Blender that exports is a disposable one, never the artist's. This empties it, and brings data in safely."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
from bpy.app.handlers import persistent
from bpy.types import ID, Collection

from ....solver_core.errors import FileError
from ...common.quiet import quiet
from ...kit.custom.kits import link_kit
from ..mesh_memo import MeshMemo
from ..request import ExportRequest


def reset() -> None:
    MeshMemo.drop()
    with quiet():
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)


def open_safely(path: Path) -> None:
    """Scripts are off, and drivers are gone before Blender first evaluates the scene."""
    handlers: Any = bpy.app.handlers.version_update
    handlers.append(_remove_drivers)
    try:
        with quiet():
            bpy.ops.wm.open_mainfile(filepath=str(path.resolve()), load_ui=False, use_scripts=False)
    except RuntimeError:
        cause = "it is not a .blend file that this Blender can read" if path.exists() else "there is no such file"
        raise FileError(f"{path}: {cause}") from None
    finally:
        handlers.remove(_remove_drivers)
    if bpy.context.mode != "OBJECT":  # as it was saved
        bpy.ops.object.mode_set(mode="OBJECT")


def append(path: Path, name: str) -> Collection:
    loading: Any = bpy.data.libraries.load(str(path))
    with quiet(), loading as (_, wanted):
        wanted.collections = [name]
    _remove_drivers()  # those of linked data come back with it
    collection: Collection = wanted.collections[0]
    return collection


def load_kit(request: ExportRequest) -> Collection | None:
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


@persistent
def _remove_drivers(*_: object) -> None:
    """A driver is code from whoever made the file. What it drove keeps the value that was saved."""
    for block in blocks():
        for owner in (block, getattr(block, "node_tree", None)):
            if animation := getattr(owner, "animation_data", None):
                for driver in list(animation.drivers):
                    animation.drivers.remove(driver)
