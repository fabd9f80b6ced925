"""Writes one puzzle as a model, a sidecar and a preview."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy
from bpy.types import Object, Scene

from ...solver_core.errors import FileError
from ...solver_core.files import replacing
from ...solver_core.pack import Pack
from ..kit.seal import release
from ..kit.stock import Stocks
from ..kit.themes import THEMES
from ..layouts import layout_of
from ..look import Preview
from ..rooms.build import build
from ..rooms.census import BUILT, PART
from ..rooms.lifecycle import new_room
from ..rooms.room import KIT, MEMORY, Style
from .preview import render
from .quiet import quiet


def export(pack: Pack, folder: Path, stem: str, style: Style, preview: Preview | None) -> list[str]:
    """`pack` holds the one puzzle. The sidecar comes last, so a room that has one is complete. Returns warnings."""
    [puzzle] = pack.puzzles
    layout, stocks = layout_of(puzzle, style.look), Stocks()
    with _scratch_scene() as scene:
        room = new_room("Room", puzzle, pack.notes, style, scene.collection)
        parts = build(room, scene.collection, "", stocks)
        _strip_bookkeeping(scene)
        with _writing(folder / f"{stem}.glb") as path:
            _write_glb(path)
        if preview:
            subject = [parts[name] for name in layout.subject()]
            with _writing(folder / f"{stem}.png") as path:
                render(scene, subject, layout.view_pitch(), THEMES[style.look.theme], preview, path)
    pack.write(folder / f"{stem}.json")
    return stocks.warnings


@contextmanager
def _scratch_scene() -> Iterator[Scene]:
    window = bpy.context.window
    shown, window.scene = window.scene, bpy.data.scenes.new("Puzzle Room")  # exporters work on the window's scene
    scene = window.scene
    try:
        yield scene
    finally:
        window.scene = shown
        objects: list[Object] = list(scene.objects)
        data = {obj.data for obj in objects if obj.data}
        bpy.data.batch_remove([*objects, scene])
        release(data)


@contextmanager
def _writing(path: Path) -> Iterator[Path]:
    try:
        with replacing(path) as scratch:
            yield scratch
    except RuntimeError as error:  # how Blender's operators fail
        raise FileError(f"cannot write {path}: {str(error).strip().splitlines()[-1]}") from None


def _strip_bookkeeping(scene: Scene) -> None:
    for obj in scene.objects:
        for key in (PART, BUILT, MEMORY, KIT):
            obj.pop(key, None)


def _write_glb(path: Path) -> None:
    with quiet():
        bpy.ops.export_scene.gltf(
            filepath=str(path), export_format="GLB", use_active_scene=True, export_extras=True, export_animations=False
        )
