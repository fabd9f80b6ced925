"""Renders a level from above, without its ceilings, and numbers its rooms."""

from collections.abc import Iterator
from math import pi
from pathlib import Path

import bpy
from bpy.types import Camera, Object
from mathutils import Vector

from ..kit.materials import material
from ..layouts.level import FINISH, SPAWN
from ..levels.plans import layout_for
from ..options.look import Preview
from .level_sources import LevelItem
from .preview import render_with
from .staged import StagedParts

MARGIN, ABOVE = 1.08, 30
LETTERS_ACROSS = 32  # of the picture


def render_map(staged: StagedParts, level: LevelItem, theme: str, options: Preview, path: Path) -> None:
    bounds, aspect = layout_for(level.plan, level.members).bounds, options.preview_width / options.preview_height
    turned = (bounds.size[1] > bounds.size[0]) == (aspect > 1)  # so that its longer side lies along the picture's
    across, up = bounds.size[::-1] if turned else bounds.size
    span = MARGIN * max(across, up * aspect)

    def aim(camera: Object, lens: Camera) -> list[Object]:
        camera.location, camera.rotation_euler.z = (*bounds.middle, 2 * ABOVE), turned * pi / 2
        lens.type, lens.ortho_scale, lens.sensor_fit, lens.clip_end = "ORTHO", span, "HORIZONTAL", 4 * ABOVE
        return [obj for part, obj in staged.parts.items() if part.cutaway and "Ceiling" in part.name]

    labels = [_label(text, at, span / LETTERS_ACROSS, turned, theme) for text, at in _captions(staged, level)]
    try:
        render_with(aim, staged.collection, theme, options, path)
    finally:
        bpy.data.batch_remove([*labels, *(label.data for label in labels)])


def _captions(staged: StagedParts, level: LevelItem) -> Iterator[tuple[str, Vector]]:
    for number, member in enumerate(level.members, 1):
        left, _, depth, _ = member.layout.extent()
        yield str(number), member.matrix @ Vector((left + 1.2, 1.2 - depth, 0))
    for part, obj in staged.parts.items():
        if part.name in (SPAWN, FINISH):
            yield part.name[0], obj.matrix_world.translation


def _label(text: str, at: Vector, size: float, turned: bool, theme: str) -> Object:
    curve = bpy.data.curves.new("Label", "FONT")
    assert isinstance(curve, bpy.types.TextCurve)
    curve.body, curve.size, curve.offset, curve.align_x, curve.align_y = text, size, size / 50, "CENTER", "CENTER"
    curve.materials.append(material(theme, "lit"))
    label = bpy.data.objects.new("Label", curve)
    label.location, label.rotation_euler.z, label.visible_shadow = (at.x, at.y, ABOVE), turned * pi / 2, False
    bpy.context.scene.collection.objects.link(label)
    return label
