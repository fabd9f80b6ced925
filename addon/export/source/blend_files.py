"""The Blender that exports is a disposable one, never the artist's. This empties it, and brings data in safely."""

from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

import bpy
from bpy.app.handlers import persistent
from bpy.types import ID, Collection, Image, VectorFont

from ....solver_core.errors import FileError
from ...common.quiet import quiet
from ...kit.custom.kits import link_kit
from ...kit.meshes.mesh_memo import MeshMemo
from ..request import ExportRequest


def reset() -> None:
    """Empties this Blender."""
    MeshMemo.drop()
    with quiet():
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)


def open_safely(path: Path) -> None:
    """Opens a .blend with scripts off. Its drivers are gone before Blender first evaluates the scene."""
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


def append(path: Path, name: str, link: bool = False) -> Collection:
    """Appends or links the collection of this name from a .blend, without its drivers."""
    loading: Any = bpy.data.libraries.load(str(path), link=link)
    with quiet(), loading as (_, wanted):
        wanted.collections = [name]
    _remove_drivers()  # those of linked data come back with it
    collection: Collection = wanted.collections[0]
    return collection


def load_kit(request: ExportRequest) -> Collection | None:
    """Links the kit that the request names, if it names one."""
    if request.kit is None:
        return None
    with quiet():
        kit = link_kit(request.kit, request.kit_name)
    _remove_drivers()
    return kit


def make_local() -> None:
    """Makes all linked data local, so that it can be renamed and an exported .blend needs no library."""
    if any(block.library for block in blocks()):
        with quiet():
            bpy.ops.object.make_local(type="ALL")


def settle_overrides() -> None:
    """Turns library overrides into ordinary data, which can be taken out of its hierarchy."""
    with quiet():
        for block in [block for block in blocks() if block.override_library and not block.library]:
            block.make_local(clear_liboverride=True)


def blocks() -> Iterator[ID]:
    """Yields every data-block of the open file."""
    for each in bpy.data.bl_rna.properties:
        if each.type == "COLLECTION" and each.identifier != "all_ids":
            yield from getattr(bpy.data, each.identifier)


def missing_files(ignoring: Container[ID] = ()) -> list[str]:
    """Says, as a problem for each, which images, fonts and libraries of the open file are not on the disk."""
    lost = [library.filepath for library in bpy.data.libraries if library.is_missing and library not in ignoring]
    for block in (*bpy.data.images, *bpy.data.fonts):
        if block not in ignoring and not block.packed_file:
            paths = _files_of(block)
            lost += [path for path in paths if not Path(bpy.path.abspath(path, library=block.library)).is_file()]
    return [f"it uses {path}, which is missing" for path in dict.fromkeys(lost)]


def _files_of(block: Image | VectorFont) -> list[str]:
    if isinstance(block, VectorFont):
        return [] if block.filepath == "<builtin>" else [block.filepath]
    if block.source == "TILED":
        return [_tile_path(block.filepath, tile.number) for tile in block.tiles]
    return [block.filepath] if block.source in ("FILE", "SEQUENCE", "MOVIE") else []


def _tile_path(pattern: str, number: int) -> str:
    """Fills in a UDIM tile's number, which counts from 1001 in rows of ten."""
    row, column = divmod(number - 1001, 10)
    return pattern.replace("<UDIM>", str(number)).replace("<UVTILE>", f"u{column + 1}_v{row + 1}")


@persistent
def _remove_drivers(*_: object) -> None:
    """Removes all drivers, which are code from whoever made the file. What they drove keeps its saved value."""
    for block in blocks():
        for owner in (block, getattr(block, "node_tree", None)):
            if animation := getattr(owner, "animation_data", None):
                for driver in list(animation.drivers):
                    animation.drivers.remove(driver)
