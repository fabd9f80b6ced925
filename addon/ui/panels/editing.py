"""Edit. It draws whatever brushes and buttons the current room's mode lists."""

from __future__ import annotations

from itertools import zip_longest
from math import ceil
from typing import TYPE_CHECKING

from bpy.types import Context, UILayout

from ....solver_core.packs.puzzle import Puzzle
from ...editing.panel_data import EditPanelData, EditPanelState, panel_data_of
from ...rooms.room import Room
from ...window.draw_tool import is_drawing
from ...window.sidebar import sidebar_of
from ...window.viewport import active_room
from .widgets import Sidebar, button, paragraph, verdict_in_words

if TYPE_CHECKING:
    from ....solver_core.interface.editing.editor import Button, Section

NARROWEST_CELL = 20
LABEL_WIDTH = 34
MARGINS = 62  # pixels, at an interface scale of 1
UNIT = 20


class PUZZLE_ROOMS_PT_edit(Sidebar):
    bl_label = "Edit"
    job = "EDIT"

    def draw(self, context: Context) -> None:
        layout = self.layout
        button(layout, "blank_board", "New Blank Board…", "FILE_NEW")
        room = active_room(context)
        if room is None:
            paragraph(layout, context, "Select a room, or start a blank board", "INFO")
            return
        view = panel_data_of(context, room)
        if view.puzzle is None:
            _why_not_editable(layout, context, room, view)
            return
        _status(layout.box(), view, view.puzzle)
        _brushes(layout.column(align=True), context, view.puzzle)
        _sections(layout.column(), context, view)
        flaw = view.puzzle.verdict.flaw if view.puzzle.verdict else ""
        if problem := view.difference.words or flaw:
            paragraph(layout, context, problem, "ERROR")


def _why_not_editable(layout: UILayout, context: Context, room: Room, view: EditPanelData) -> None:
    paragraph(layout, context, view.cannot_edit, "INFO")
    if not room.is_proven:
        button(layout, "verify", "Verify", "CHECKMARK")
    elif room.metadata.animated:
        button(layout, "remove_animation", icon="X")


def _sections(layout: UILayout, context: Context, view: EditPanelData) -> None:
    """Draws the mode's rows of buttons, and then one of its tables, with tabs for the others."""
    layout.enabled = not view.difference.unread
    tables = {}
    for section in view.sections:
        if section.columns:
            tables[section.title] = section
        else:
            _rows(layout.column(align=True), section)
    if not tables:
        return
    shown = tables.get(EditPanelState.get().table) or next(iter(tables.values()))
    tabs = layout.row(align=True)
    if len(tables) > 1:
        for title in tables:
            button(tabs, "show_table", title, depress=title == shown.title, title=title)
    _table(layout.column(), context, shown)


def _status(layout: UILayout, view: EditPanelData, puzzle: Puzzle) -> None:
    """Draws the verdict and the buttons that read or restore the board, always in two lines."""
    column = layout.column(align=True)
    verdict = puzzle.verdict
    line = column.row()
    if view.difference.words:
        line.alert = True
        line.label(text="The scene differs", icon="ERROR")
    elif verdict and verdict.par:
        line.label(text=verdict_in_words(verdict), translate=False)
    else:
        line.alert = True
        line.label(text="Starts solved" if verdict and verdict.solvable else str(verdict).title(), icon="ERROR")
    row = column.row(align=True)
    if view.readable:
        button(row, "read_board", "Read Board", "IMPORT", depress=view.difference.unread)
    button(row, "rebuild", "Rebuild", "LOOP_BACK")


def _brushes(layout: UILayout, context: Context, puzzle: Puzzle) -> None:
    if not (brushes := puzzle.mode.parts.editor.brushes(puzzle.board)):
        return
    sidebar = sidebar_of(context)
    drawing = is_drawing(context) and sidebar.brush.lower() in brushes
    layout.label(text="Drag to draw, click to remove" if drawing else "Draw in the Viewport", icon="GREASEPENCIL")
    half = ceil(len(brushes) / 2) if len(brushes) > 3 else len(brushes)
    for some in filter(None, (brushes[:half], brushes[half:])):
        row = layout.row(align=True)
        for brush in map(str.upper, some):
            button(row, "choose_brush", brush.title(), brush=brush, depress=drawing and sidebar.brush == brush)
    if "depth" in puzzle.mode.settings.declared():
        layer = layout.row(align=True)
        layer.active = puzzle.board.grid.depth > 1
        layer.prop(sidebar, "layer")


def _edit_button(layout: UILayout, each: Button, emboss: bool = True) -> None:
    button(layout, "edit", each.text or " ", edit=each.edit, tip=each.tip, depress=each.on, emboss=emboss)


def _rows(layout: UILayout, section: Section) -> None:
    if section.title:
        layout.label(text=section.title, translate=False)
    for row in section.rows:
        line = layout.row(align=True)
        if row.label:
            line = line.split(factor=0.33, align=True)
            line.label(text=row.label)
            line = line.row(align=True)
        for each in row.buttons:
            _edit_button(line, each)


def _page_of_columns(layout: UILayout, count: int, fitting: int) -> range:
    """Returns the columns of the page that is shown, and draws a tab for each page if there are several."""
    pages = ceil(count / fitting)
    span = ceil(count / pages)
    starts = range(0, count, span)
    first = starts[min(EditPanelState.get().column // span, len(starts) - 1)]
    if pages > 1:
        tabs = layout.grid_flow(row_major=True, columns=4, even_columns=True, align=True)
        for start in starts:
            button(tabs, "show_columns", f"{start + 1}–{min(start + span, count)}", depress=start == first, first=start)
    return range(first, min(first + span, count))


def _table(layout: UILayout, context: Context, section: Section) -> None:
    """Draws a table of edits. Columns that do not fit at a readable width go on further pages."""
    pixels = context.region.width / (context.preferences.system.ui_scale or 1) - MARGINS
    end_cells = 1 if any(row.end for row in section.rows) else 0
    label_width = LABEL_WIDTH if any(len(row.label) > 2 for row in section.rows) else UNIT
    fitting = max(4, int((pixels - label_width) / NARROWEST_CELL) - end_cells)
    columns = _page_of_columns(layout, section.columns, fitting)
    first = columns.start
    table = layout.column(align=True)

    def line(label: str) -> list[UILayout]:
        split = table.split(factor=label_width / pixels, align=True)
        split.label(text=label, translate=False)
        row = split.row(align=True)
        cells = [row.row(align=True) for _ in range(len(columns) + end_cells)]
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
    if section.note:
        paragraph(layout, context, section.note)
