"""Renders a level from above, without its ceilings, and numbers its rooms."""

from collections.abc import Iterator
from math import pi
from pathlib import Path
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Camera, Object
from mathutils import Vector

from ..kit.meshes.materials import material
from ..kit.meshes.meshing import Floats
from ..layouts.plans.base import FINISH, SPAWN
from ..levels.plans import Member, layout_for
from ..settings.preview import Preview
from .images import pixels_of, png_of
from .studio import Studio, open_studio
from .subjects import Subject

MARGIN = 1.08
ABOVE = 30
LETTERS_ACROSS = 32  # of the picture
MOST_ROWS = 6
ROW_COST = 1.15  # a further row must make the level this much larger


class MapFrame(NamedTuple):
    """How a level lies in its picture."""

    is_turned: bool  # a quarter turn, so that its longer side lies along the picture's
    length: float  # metres, from left to right
    rows: int
    span: float  # the metres that one row shows


def render_map(staged: Subject, plan: str, members: list[Member], theme: str, options: Preview, path: Path) -> None:
    """Saves the map of a level as a PNG. A long level is cut into rows, which read like lines of text."""
    bounds = layout_for(plan, members).bounds
    frame = _frame_for(*bounds.size, options.preview_width / options.preview_height)
    size = frame.span / LETTERS_ACROSS
    with open_studio(staged.collection, theme, options) as studio:
        labels = [_label(text, at, size, frame.is_turned, theme) for text, at in _captions(staged, members)]
        studio.undo.callback(bpy.data.batch_remove, [*labels, *(label.data for label in labels)])
        studio.hide(obj for part, obj in staged.parts.items() if part.cutaway and "Ceiling" in part.name)
        _look_down(studio.camera, frame)
        strips = list(_render_rows(studio, frame, Vector((*bounds.middle, 2 * ABOVE)), options, path))
    pixels = np.concatenate(strips[::-1])
    path.write_bytes(png_of(pixels if options.transparent else pixels[..., :3]))


def _frame_for(width: float, depth: float, aspect: float) -> MapFrame:
    """Chooses the turn and the number of rows that show a level of this size largest."""
    is_turned = (depth > width) == (aspect > 1)
    length, breadth = (depth, width) if is_turned else (width, depth)
    frames = [
        MapFrame(is_turned, length, rows, span=MARGIN * max(length / rows, breadth * rows * aspect))
        for rows in range(1, MOST_ROWS + 1)
    ]
    return min(frames, key=lambda frame: frame.span * ROW_COST**frame.rows)


def _look_down(camera: Object, frame: MapFrame) -> None:
    lens = camera.data
    assert isinstance(lens, Camera)
    lens.type = "ORTHO"
    lens.ortho_scale = frame.span
    lens.sensor_fit = "HORIZONTAL"
    lens.clip_end = 4 * ABOVE
    camera.rotation_euler.z = pi / 2 if frame.is_turned else 0


def _render_rows(studio: Studio, frame: MapFrame, middle: Vector, options: Preview, path: Path) -> Iterator[Floats]:
    """Yields the pixels of each row from the top down. Each passes through the file at `path`."""
    rightwards = Vector((0, 1, 0) if frame.is_turned else (1, 0, 0))
    for row in range(frame.rows):
        height = (options.preview_height + row) // frame.rows  # so that the rows add up to the whole height
        studio.camera.location = middle + rightwards * frame.length * ((row + 0.5) / frame.rows - 0.5)
        bpy.context.scene.render.resolution_y = height
        studio.save_picture(path)
        yield pixels_of(path, options.preview_width, height)


def _captions(staged: Subject, members: list[Member]) -> Iterator[tuple[str, Vector]]:
    """Yields the number of each room, and a letter for the start and the finish, with their places."""
    for number, member in enumerate(members, 1):
        left, _, depth, _ = member.layout.extent()
        yield str(number), member.matrix @ Vector((left + 1.2, 1.2 - depth, 0))
    for part, obj in staged.parts.items():
        if part.name in (SPAWN, FINISH):
            yield part.name[0], obj.matrix_world.translation


def _label(text: str, at: Vector, size: float, turned: bool, theme: str) -> Object:
    curve = bpy.data.curves.new("Label", "FONT")
    assert isinstance(curve, bpy.types.TextCurve)
    curve.body = text
    curve.size = size
    curve.offset = size / 50
    curve.align_x = "CENTER"
    curve.align_y = "CENTER"
    curve.materials.append(material(theme, "lit"))
    label = bpy.data.objects.new("Label", curve)
    label.location = (at.x, at.y, ABOVE)
    label.rotation_euler.z = pi / 2 if turned else 0
    label.visible_shadow = False
    bpy.context.scene.collection.objects.link(label)
    return label
