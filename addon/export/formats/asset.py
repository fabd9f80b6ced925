"""Writes a .blend that holds a collection for the Asset Browser. What is dragged from it is a room like any other."""

from contextlib import suppress
from pathlib import Path

import bpy
from bpy.types import Collection

from ...render.images import pixels_of
from ...render.preview import THUMBNAIL
from ..staging.staged import Staged, StagedParts


def write_asset(staged: StagedParts, path: Path, picture: Path) -> None:
    _pack_images()
    staged.collection.asset_mark()
    if isinstance(staged, Staged):
        staged.room.set_metadata(keep=True)
        _describe(staged)
    if picture.exists():
        _set_thumbnail(staged.collection, picture)
    bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True, compress=True, relative_remap=False)


def _pack_images() -> None:
    for image in bpy.data.images:
        if image.source == "FILE" and not image.packed_file:
            with suppress(RuntimeError):  # a missing file has been reported
                image.pack()


def _describe(staged: Staged) -> None:
    puzzle = staged.room.puzzle
    asset = staged.collection.asset_data
    asset.description = f"{puzzle.mode.label}: {puzzle.verdict}"
    asset.tags.new("Puzzle Room")
    asset.tags.new(puzzle.mode.label)


def _set_thumbnail(collection: Collection, picture: Path) -> None:
    pixels = pixels_of(picture, THUMBNAIL, THUMBNAIL)
    height, width, _ = pixels.shape
    preview = collection.preview_ensure()
    preview.image_size = (width, height)
    preview.image_pixels_float.foreach_set(pixels.ravel())  # type: ignore[attr-defined]
