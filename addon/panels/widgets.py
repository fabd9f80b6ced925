"""Pieces that several panels draw."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import blf
import bpy
from bpy.types import Context, UILayout

from ...solver_core.interface.settings import Declared
from ...solver_core.labels import as_sentence
from ...solver_core.modes import MODES
from ..ui.properties import CANVAS, counts

if TYPE_CHECKING:
    from bpy.stub_internal.rna_enums import IconItems

    Icon = IconItems
else:
    Icon = str

PIXELS_PER_CHARACTER, PANEL_MARGINS, ICON_WIDTH = 6.0, 60, 22  # at an interface scale of 1
MOST_LINES = 16
LABELS = {name: each.label for mode in MODES.values() for name, each in mode.settings.declared().items()}
LEVEL_ICONS: dict[str, Icon] = {"INFO": "CHECKMARK", "WARNING": "ERROR", "ERROR": "CANCEL"}


class Sidebar(bpy.types.Panel):
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "Puzzle Rooms"


def button(layout: UILayout, name: str, text: str | None = None, icon: Icon = "NONE", **properties: object) -> None:
    """`properties` are the operator's, except for `depress` and `emboss`."""
    looks: dict[str, Any] = {key: properties.pop(key) for key in ("depress", "emboss") if key in properties}
    if text is not None:
        looks["text"] = text
    operator = layout.operator(f"puzzle_rooms.{name}", icon=icon, **looks)
    for key, value in properties.items():
        setattr(operator, key, value)


def usable_width(context: Context) -> float:
    """Of a panel's contents, in pixels at an interface scale of 1."""
    pixels = context.region.width / (context.preferences.system.ui_scale or 1) if context.region else 300
    return pixels - PANEL_MARGINS


@lru_cache(maxsize=1024)
def wrapped(text: str, pixels: float) -> list[str]:
    """Blender's labels do not wrap."""
    width = max(12, int(pixels / PIXELS_PER_CHARACTER))
    return textwrap.wrap(text[: 2 * width * MOST_LINES], width, max_lines=MOST_LINES, placeholder=" …")


def paragraph(layout: UILayout, context: Context, text: str, icon: Icon = "NONE", fewest_lines: int = 0) -> None:
    column = layout.column(align=True)
    column.scale_y = 0.8
    lines = wrapped(as_sentence(_with_labels(text)), usable_width(context) - ICON_WIDTH * (icon != "NONE"))
    for number, line in enumerate(lines + [" "] * (fewest_lines - len(lines))):
        column.label(text=line, icon="BLANK1" if number and icon != "NONE" else icon, translate=False)


@lru_cache(maxsize=1024)
def _with_labels(text: str) -> str:
    """The core calls a setting `par_target`, and the panel calls it Exact Par."""
    return re.sub(r"(?<![\w/.-])[a-z]+(?:_[a-z]+)+(?![\w/-])", lambda word: LABELS.get(word[0], word[0]), text)


class RowList(bpy.types.UIList):
    """Subclasses implement `draw_row`."""

    def draw_row(self, context: Context, line: UILayout, index: int) -> None:
        raise NotImplementedError

    def draw_item(
        self,
        context: Context,
        layout: UILayout,
        data: object,
        item: object,
        icon: object,
        owner: object,
        active: object,
        index: int | None = 0,
        flags: object = 0,
    ) -> None:
        self.draw_row(context, layout.row(align=True), index or 0)


def shortened(name: str, pixels: float) -> str:
    """Blender would cut off the end, which is where the ids of a batch differ."""
    blf.size(0, bpy.context.preferences.ui_styles[0].widget.points)
    cuts = (f"{name[:3]}…{name[-kept:]}" for kept in range(min(len(name) - 5, 80), 2, -1))
    return next((text for text in (name, *cuts) if blf.dimensions(0, text)[0] <= pixels), name[-4:])


def settings(
    layout: UILayout, group: bpy.types.PropertyGroup, declared: type[Declared], names: Iterable[str] | None = None
) -> None:
    """Neighbouring numbers join into one block."""
    layout.use_property_split, layout.use_property_decorate = True, False
    block, last_kind = layout, None
    for name in declared.declared() if names is None else names:
        each = declared.declared()[name]
        if not counts(group, each):
            continue
        kind = (each.is_number, isinstance(each.default, bool), name.startswith(("par_", "chain_")))
        if kind != last_kind or not any(kind):
            block, last_kind = layout.column(align=True), kind
        if each.painted:
            _canvas(block, group, name)
        else:
            block.use_property_split = len(each.label) < 14 or not isinstance(each.default, bool)
            block.prop(group, name)


def _canvas(layout: UILayout, group: Any, name: str) -> None:
    layout.use_property_split = False
    cells = getattr(group, f"{name}_cells")
    grid = layout.grid_flow(row_major=True, columns=group.width, even_columns=True, align=True)
    grid.scale_y = max(0.7, min(1.6, 9 / max(group.width, group.height)))
    for y in range(group.height):
        for x in range(group.width):
            grid.prop(group, f"{name}_cells", index=y * CANVAS + x, text="●" if cells[y][x] else " ", toggle=True)
    row = layout.row(align=True)
    for action in ("FILL", "CLEAR", "INVERT"):
        button(row, "paint", action.title(), action=action, setting=name)
