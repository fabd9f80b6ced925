"""Renders a level from above, without its ceilings, and numbers its rooms."""

from collections.abc import Iterator
from math import pi
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Camera, Object
from mathutils import Vector

from ..kit.meshes.materials import material
from ..layouts.plans.base import FINISH, SPAWN
from ..levels.plans import Member, layout_for
from ..settings.preview import Preview
from .images import pixels_of, png_of
from .studio import open_studio
from .subjects import Subject

MARGIN = 1.08
ABOVE = 30
LETTERS_ACROSS = 32  # of the picture
MOST_ROWS = 6
ROW_COST = 1.15  # a further row must make the level this much larger


def render_map(staged: Subject, plan: str, members: list[Member], theme: str, options: Preview, path: Path) -> None:
    """A long level is cut into rows, which read like lines of text."""
    bounds = layout_for(plan, members).bounds
    width = options.preview_width
    height = options.preview_height
    turned = (bounds.size[1] > bounds.size[0]) == (width > height)  # so that its longer side lies along the picture's
    across, up = bounds.size[::-1] if turned else bounds.size
    spans = {rows: MARGIN * max(across / rows, up * rows * width / height) for rows in range(1, MOST_ROWS + 1)}
    rows = min(spans, key=lambda rows: spans[rows] * ROW_COST**rows)
    with open_studio(staged.collection, theme, options) as studio:
        labels = [
            _label(text, at, spans[rows] / LETTERS_ACROSS, turned, theme) for text, at in _captions(staged, members)
        ]
        studio.undo.callback(bpy.data.batch_remove, [*labels, *(label.data for label in labels)])
        studio.hide(obj for part, obj in staged.parts.items() if part.cutaway and "Ceiling" in part.name)
        camera = studio.camera
        lens = studio.camera.data
        strips = []
        assert isinstance(lens, Camera)
        lens.type = "ORTHO"
        lens.ortho_scale = spans[rows]
        lens.sensor_fit = "HORIZONTAL"
        lens.clip_end = 4 * ABOVE
        camera.rotation_euler.z = turned * pi / 2
        rightwards = Vector((not turned, turned, 0))
        for row in range(rows):
            camera.location = Vector((*bounds.middle, 2 * ABOVE)) + rightwards * across * ((row + 0.5) / rows - 0.5)
            bpy.context.scene.render.resolution_y = tall = (height + row) // rows
            studio.save_picture(path)
            strips.append(pixels_of(path, width, tall))
    path.write_bytes(png_of(np.concatenate(strips[::-1])[..., : 3 + options.transparent]))


def _captions(staged: Subject, members: list[Member]) -> Iterator[tuple[str, Vector]]:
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
    label.rotation_euler.z = turned * pi / 2
    label.visible_shadow = False
    bpy.context.scene.collection.objects.link(label)
    return label
