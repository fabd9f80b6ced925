"""Renders the picture of a room."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import bpy

from ...solver_core.errors import WorkerError
from ...solver_core.progress import OnProgress
from ...solver_core.workers.job import Job
from ..settings.preview import Preview
from . import cutaway, views
from .cameras import is_within, own_camera
from .puzzle_light import puzzle_light
from .studio import Studio, configure, open_studio
from .subjects import RoomSubject

THUMBNAIL = 256  # the side of an asset's preview


def usable(options: Preview, blender: list[str]) -> Preview:
    """Returns these options if their engine can render here, and otherwise the same with Cycles.

    Without a GPU driver the other engines abort the process, so they are tried in one that the words `blender` start.
    """
    if options.preview_engine != "cycles":
        try:
            with Job(partial(_render_a_trial, options), blender) as job:
                job.wait()
        except WorkerError:
            return replace(options, preview_engine="cycles")
    return options


def _render_a_trial(options: Preview, _: OnProgress) -> Iterator[None]:
    configure(bpy.context.scene, replace(options, preview_width=16, preview_height=16, samples=1))
    bpy.ops.render.render()
    yield None


def thumbnail_of(options: Preview) -> Preview:
    """Returns these options with the size of an asset's preview."""
    return replace(options, preview_width=THUMBNAIL, preview_height=THUMBNAIL)


def render(staged: RoomSubject, options: Preview, path: Path) -> None:
    """Saves the picture of a room as a PNG."""
    with open_studio(staged.collection, staged.room.look.theme, options, staged.room.look.mood) as studio:
        set_up_view(studio, staged, options)
        studio.save_picture(path)


def set_up_view(studio: Studio, staged: RoomSubject, options: Preview) -> None:
    """Chooses the camera, and clears its view. An artist who has framed the picture keeps all their dressing in it."""
    own = own_camera(staged) if options.own_camera else None
    if own:
        studio.set(bpy.context.scene, camera=own)
    else:
        views.place(studio.camera, staged, options)
    eye = own.matrix_world.translation if own else studio.camera.location
    may_be_inside = own or options.view in views.FROM_INSIDE
    if may_be_inside and staged.layout.encloses and is_within(staged.layout, eye):
        if staged.layout.is_roofed:
            studio.light_as_indoors(cutaway.cutaway_parts(staged))
    else:
        studio.hide([*cutaway.cutaway_parts(staged), *cutaway.walls_before(staged, eye)])
    if not own:
        studio.hide(cutaway.obstacles(staged, eye))
    if place := puzzle_light(staged):
        studio.light_puzzle(place)
