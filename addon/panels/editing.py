"""The Edit panel. It draws whatever buttons the current room's mode lists."""

from __future__ import annotations

from itertools import zip_longest
from math import ceil
from typing import TYPE_CHECKING

from bpy.types import Context, UILayout

from ...solver_core.labels import stars
from ..editing.panel_data import EditPanelData, EditPanelState, panel_data_of
from ..jobs.background import BackgroundState
from ..ui.viewport import active_room
from .widgets import Sidebar, button, paragraph

if TYPE_CHECKING:
    from ...solver_core.interface.editor import Button, Section

NARROWEST_CELL, LABEL_WIDTH, MARGINS = 20, 34, 62  # pixels, at an interface scale of 1
UNIT = 20


def _view(context: Context) -> EditPanelData:
    return panel_data_of(context, active_room(context))


class PUZZLE_ROOMS_PT_edit(Sidebar):
    bl_label, bl_options = "Edit", {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return active_room(context) is not None

    def draw_header_preset(self, context: Context) -> None:
        if _view(context).difference.words:  # seen even while the panel is closed
            row = self.layout.row()
            row.alert = True
            row.label(text="Scene differs ", icon="ERROR")

    def draw(self, context: Context) -> None:
        layout, view = self.layout, _view(context)
        if view.cannot_edit:
            paragraph(layout, context, view.cannot_edit, "INFO")
            return
        _status(layout, view)
        if view.readable:
            button(layout, "read_board", icon="IMPORT")
        button(layout, "rebuild", "Rebuild", "LOOP_BACK")
        if view.difference.words:
            box = layout.box()
            box.alert = view.difference.fault
            paragraph(box, context, view.difference.words, "ERROR")
        for section in view.sections:
            body = layout
            if section.columns:
                header, body = layout.panel(f"puzzle_rooms_edit_{section.title}", default_closed=section.closed)
                header.label(text=section.title)
            elif section.title:
                layout.label(text=section.title, translate=False)
            if body:
                column = body.column()  # not aligned: Blender would pull unlike rows of buttons out of shape
                column.enabled = not view.difference.unread
                (_table if section.columns else _rows)(column, context, section)
        if view.puzzle.verdict and view.puzzle.verdict.flaw:  # last, so that no button moves under the pointer
            paragraph(layout, context, view.puzzle.verdict.flaw, "ERROR")


def _status(layout: UILayout, view: EditPanelData) -> None:
    """Always one line."""
    verdict, row = view.puzzle.verdict, layout.row()
    if BackgroundState.get().running:
        row.label(text="Working…", icon="SORTTIME")
        button(row, "cancel", "", "X")
    elif verdict and verdict.solvable and verdict.par:
        row.label(text=f"Par {verdict.par}, {verdict.count_in_words()}  {stars(verdict.stars)}", translate=False)
    else:
        row.alert = True
        row.label(text="Starts solved" if verdict and verdict.solvable else str(verdict).title(), icon="ERROR")


def _edit_button(layout: UILayout, each: Button, emboss: bool = True) -> None:
    button(layout, "edit", each.text or " ", edit=each.edit, tip=each.tip, depress=each.on, emboss=emboss)


def _rows(layout: UILayout, context: Context, section: Section) -> None:
    for row in section.rows:
        line = layout.row(align=True)
        if row.label:
            line = line.split(factor=0.27, align=True)
            line.label(text=row.label)
            line = line.row(align=True)
        for each in row.buttons:
            _edit_button(line, each)


def _table(layout: UILayout, context: Context, section: Section) -> None:
    """Columns that do not fit at a readable width go on further pages."""
    pixels = context.region.width / (context.preferences.system.ui_scale or 1) - MARGINS
    has_ends = any(row.end for row in section.rows)
    label_width = LABEL_WIDTH if any(len(row.label) > 2 for row in section.rows) else UNIT
    pages = ceil(section.columns / max(4, int((pixels - label_width) / NARROWEST_CELL) - has_ends))
    span = ceil(section.columns / pages)
    starts = range(0, section.columns, span)
    first = starts[min(EditPanelState.get().column // span, len(starts) - 1)]
    if section.note:
        paragraph(layout, context, section.note)
    if pages > 1:
        tabs = layout.grid_flow(row_major=True, columns=4, even_columns=True, align=True)
        for start in starts:
            text = f"{start + 1}–{min(start + span, section.columns)}"
            button(tabs, "show_columns", text, depress=start == first, first=start)
    columns = range(first, min(first + span, section.columns))

    table = layout.column(align=True)

    def line(label: str) -> list[UILayout]:
        split = table.split(factor=label_width / pixels, align=True)
        split.label(text=label, translate=False)
        row = split.row(align=True)
        cells = [row.row(align=True) for _ in range(len(columns) + has_ends)]
        for cell in cells:
            cell.ui_units_x = 1  # all alike, whatever their texts; a grid flow would pinch the outer ones
        return cells

    for cell, column in zip_longest(line(""), columns):  # buttons, since a label is not centred
        button(cell, "show_columns", " " if column is None else str(column + 1), emboss=False, first=first)
    for row in section.rows:
        for cell, each in zip(line(row.label), [*row.buttons[first : columns.stop], row.end]):
            if each:
                _edit_button(cell, each, emboss=bool(row.label) and each is not row.end)
            else:
                cell.label(text=" ")
