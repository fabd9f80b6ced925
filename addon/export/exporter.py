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
from ..kit.stock import release
from ..kit.themes import THEMES
from ..layouts import layout_of
from ..look import Look, Preview
from ..rooms.build import build
from ..rooms.census import BUILT, PART
from ..rooms.lifecycle import new_room
from ..rooms.room import MEMORY
from .preview import render
from .quiet import quiet


def export(pack: Pack, folder: Path, stem: str, look: Look, preview: Preview | None) -> None:
    """`pack` holds the one puzzle. The sidecar comes last, so a room that has one is complete."""
    [puzzle] = pack.puzzles
    layout = layout_of(puzzle, look)
    with _scratch_scene() as scene:
        room = new_room("Room", puzzle, pack.notes, look, scene.collection)
        parts = build(room, scene.collection, prefix="")
        _strip_bookkeeping(scene)
        with _writing(folder / f"{stem}.glb") as path:
            _write_glb(path)
        if preview:
            subject = [parts[part.name] for part in layout.parts() if part.prop and not part.shell]
            with _writing(folder / f"{stem}.png") as path:
                render(scene, subject, layout.view_pitch(), THEMES[look.theme], preview, path)
    pack.write(folder / f"{stem}.json")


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
        for key in (PART, BUILT, MEMORY):
            obj.pop(key, None)


def _write_glb(path: Path) -> None:
    with quiet():
        bpy.ops.export_scene.gltf(
            filepath=str(path), export_format="GLB", use_active_scene=True, export_extras=True, export_animations=False
        )
