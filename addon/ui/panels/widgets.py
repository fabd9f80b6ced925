"""Pieces that several panels draw."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import blf
import bpy
from bpy.types import Context, UILayout

from ....solver_core.interface.verdict import Verdict
from ....solver_core.labels import as_sentence, stars
from ....solver_core.modes import MODES
from ...window.room_list import cached_rooms
from ...window.sidebar import sidebar_of

if TYPE_CHECKING:
    from bpy.stub_internal.rna_enums import IconItems

    Icon = IconItems
else:
    Icon = str

PIXELS_PER_CHARACTER = 6.0
PANEL_MARGINS = 60
ICON_WIDTH = 22  # at an interface scale of 1
MOST_LINES = 16
SHORTEST_LINE = 12  # characters
LINE_HEIGHT = 0.8
MANY = 1_000_000  # solutions; the analysis has the figure
LABELS = {name: each.label for mode in MODES.values() for name, each in mode.settings.declared().items()}
LEVEL_ICONS: dict[str, Icon] = {"INFO": "CHECKMARK", "WARNING": "ERROR", "ERROR": "CANCEL"}


class Sidebar(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Puzzle Rooms"
    job = ""  # the only one under which it is shown, if any

    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.job in ("", sidebar_of(context).job)


def button(layout: UILayout, name: str, text: str | None = None, icon: Icon = "NONE", **properties: object) -> None:
    """Draws one of the add-on's operators. `properties` are the operator's, except for `depress` and `emboss`."""
    looks: dict[str, Any] = {key: properties.pop(key) for key in ("depress", "emboss") if key in properties}
    if text is not None:
        looks["text"] = text
    operator = layout.operator(f"puzzle_rooms.{name}", icon=icon, **looks)
    for key, value in properties.items():
        setattr(operator, key, value)


def large_row(layout: UILayout) -> UILayout:
    """Returns a tall row, for a job's main button."""
    row = layout.row(align=True)
    row.scale_y = 1.5
    return row


def lit_if(layout: UILayout, can_work: bool) -> UILayout:
    """Returns a row whose buttons are greyed out unless they can work."""
    row = layout.row(align=True)
    row.enabled = can_work
    return row


def has_rooms(context: Context) -> bool:
    return bool(cached_rooms(context).everything)


def verdict_in_words(verdict: Verdict) -> str:
    if not verdict.solvable:
        return str(verdict).title()
    count = "many solutions" if verdict.solution_count >= MANY else verdict.count_in_words()
    return f"{verdict.length}, {count}  {stars(verdict.stars)}"


def usable_width(context: Context) -> float:
    """Returns the width of a panel's contents, in pixels at an interface scale of 1."""
    pixels = context.region.width / (context.preferences.system.ui_scale or 1) if context.region else 300
    return pixels - PANEL_MARGINS


@lru_cache(maxsize=1024)
def wrapped(text: str, pixels: float) -> list[str]:
    """Breaks a text into lines of this width, since Blender's labels do not wrap."""
    for width in range(max(SHORTEST_LINE, int(pixels / PIXELS_PER_CHARACTER)), SHORTEST_LINE - 1, -1):
        lines = textwrap.wrap(text[: 2 * width * MOST_LINES], width, max_lines=MOST_LINES, placeholder=" …")
        if all(text_width(line) <= pixels for line in lines):  # Blender would cut off a line of wide letters
            break
    return lines


def paragraph(layout: UILayout, context: Context, text: str, icon: Icon = "NONE", fewest_lines: int = 0) -> None:
    draw_lines(layout, lines_of(context, text, icon), icon, fewest_lines)


def lines_of(context: Context, text: str, icon: Icon) -> list[str]:
    indent = 0 if icon == "NONE" else ICON_WIDTH
    return wrapped(as_sentence(_with_labels(text)), usable_width(context) - indent)


def draw_lines(layout: UILayout, lines: Sequence[str], icon: Icon, fewest_lines: int) -> None:
    column = layout.column(align=True)
    column.scale_y = LINE_HEIGHT
    for number, line in enumerate([*lines, *[" "] * (fewest_lines - len(lines))]):
        column.label(text=line, icon="BLANK1" if number and icon != "NONE" else icon, translate=False)


@lru_cache(maxsize=1024)
def _with_labels(text: str) -> str:
    """Replaces the core's names of settings, such as `par_target`, with the panel's, such as Exact Par."""
    return re.sub(r"(?<![\w/.-])[a-z]+(?:_[a-z]+)+(?![\w/-])", lambda word: LABELS.get(word[0], word[0]), text)


class RowList(bpy.types.UIList):
    """A list whose subclasses draw each row from its index alone, in `draw_row`."""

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


def text_width(text: str) -> float:
    blf.size(0, bpy.context.preferences.ui_styles[0].widget.points)
    return blf.dimensions(0, text)[0]


def shortened(name: str, pixels: float) -> str:
    """Cuts the middle out of a name that is too wide.

    Blender would cut off the end, which is where the ids of a batch differ. An id's first word, its mode, goes last.
    """
    first_word = name.partition("-")[0]
    for start in (first_word, name[:3]):
        ends = (name[-kept:] for kept in range(min(len(name) - len(start) - 2, 80), 1, -1))
        for text in (name, *(f"{start}…{end}" for end in ends)):
            if text_width(text) <= pixels:
                return text
    return name[-4:]
