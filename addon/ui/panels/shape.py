"""The size and shape of a board, with a small picture of it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import bpy
from bpy.types import Context, UILayout

from ....solver_core.interface.built_in_shapes import BUILT_IN_SHAPES
from ....solver_core.interface.shape_setting import SIDES
from ...window.properties import settings_of
from ...window.shape_setting import grid_of, is_rows
from .figures import picture_icon
from .widgets import button

if TYPE_CHECKING:
    from ....solver_core.interface.cells import CellGrid
    from .picture import Pixels

MOST_IMAGES = 12


class PUZZLE_ROOMS_MT_shape(bpy.types.Menu):
    """Choose the outline of the board, or take it from a picture or a model"""

    bl_label = "Shape"

    def draw(self, context: Context) -> None:
        self.layout.operator_context = "INVOKE_DEFAULT"
        row = self.layout.row()
        names = row.column()
        sources = row.column()
        button(names, "set_shape", "Full Box", shape="")
        first_names = {shape: name for name, shape in reversed(BUILT_IN_SHAPES.items())}  # a ball is a circle
        for name in reversed(first_names.values()):
            button(names, "set_shape", name.title(), shape=name)
        button(sources, "paint_shape", "Paint…", "BRUSH_DATA")
        button(sources, "shape_from_objects", "From Selection…", "MESH_MONKEY")
        button(sources, "shape_from_image", "From Image File…", "FILE_IMAGE")
        sources.separator()
        for image in [image for image in bpy.data.images if image.source != "VIEWER"][:MOST_IMAGES]:
            button(sources, "shape_from_image", image.name, "IMAGE_DATA", image=image.name)


def draw_shape(layout: UILayout, context: Context, names: list[str]) -> list[str]:
    """Draws the shape's picture, menu and size, and returns those of the settings `names` that are left to draw."""
    panel = settings_of(context)
    group = panel.group()
    grid = grid_of(panel)
    shape = group.shape.strip()  # type: ignore[attr-defined]
    colours = getattr(group, "colours", "")
    sides = [side for side in SIDES if side in names]
    split = layout.split(factor=0.4)
    if grid:
        icon = picture_icon(f"{hash((grid, colours))}", partial(_thumbnail, grid, colours))
        split.template_icon(icon, scale=len(sides) + 1)
    else:
        split.label(text="Unreadable", icon="ERROR")
    column = split.column(align=True)
    column.menu("PUZZLE_ROOMS_MT_shape", text="Own Shape" if is_rows(shape) else shape.title() or "Full Box")
    size = column.column(align=True)
    size.enabled = not is_rows(shape)  # the rows set it
    for side in sides:
        size.prop(group, side)
    return [name for name in names if name not in (*sides, "shape")]


def _thumbnail(grid: CellGrid, colours: str) -> Pixels:
    from .picture import thumbnail

    return thumbnail(grid, colours)
