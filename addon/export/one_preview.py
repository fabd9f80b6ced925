"""Render Preview: the picture that an export would give one room, without the export. Importing this needs no bpy."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...solver_core.progress import OnProgress
from .blender_workers import blender
from .request import ExportRequest


class Picture(NamedTuple):
    """The picture of a room, and what the artist is told of it."""

    png: bytes
    camera: str  # the name of the artist's, if one was used
    problems: list[str]


def render_one(request: ExportRequest, _: OnProgress) -> Iterator[Picture]:
    """Renders the first room of a request. It takes over the Blender that it runs in."""
    from ..render.preview import render, usable
    from .source.rooms import RoomSource
    from .source.surroundings import surroundings_shown
    from .staging.export_scene import ExportScene

    source = RoomSource(request)
    options = usable(request.preview, blender())
    camera = source.camera_of(source.items[0])
    name = camera.name if camera and options.own_camera else ""  # before the export makes it safe
    with tempfile.TemporaryDirectory(prefix="puzzle-rooms-") as scratch:
        item = source.with_surroundings(source.set_aside(source.items[0], Path(scratch, "room.blend")))
        staged = ExportScene(request).stage(item)
        path = Path(scratch, "preview.png")
        with surroundings_shown(item.surroundings, staged):
            render(staged, options, path)
        if options != request.preview:
            staged.problems.append(f"{request.preview.preview_engine} cannot render on this machine; using cycles")
        yield Picture(path.read_bytes(), name, staged.problems)
