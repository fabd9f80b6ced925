"""Browse Pack: the entries of the open pack, and the actions on the highlighted one."""

import bpy
from bpy.types import Context, UILayout

from ....solver_core.labels import counted
from ....solver_core.packs.listing import Entry
from ...browser.open_pack import PANE, OpenPack, pack_list, require_pack
from .analysis import SectionMenu, draw_analysis
from .widgets import Icon, RowList, Sidebar, button, paragraph, shortened, usable_width, verdict_in_words

BESIDE_NAME = 120  # pixels of a row


class PUZZLE_ROOMS_UL_entries(RowList):
    def draw_row(self, context: Context, line: UILayout, index: int) -> None:
        pack = require_pack()
        index = pack.shown[index]
        entry = pack.entry_now(index, context)
        name = shortened(entry.name, usable_width(context) - BESIDE_NAME)
        if index in pack.originals or pack.changed_row(index, context):
            name = f"* {name}"
        line.label(text=name, icon=_entry_icon(entry, is_placed=bool(pack.row_of(index, context))), translate=False)
        rating = line.row()
        rating.alignment = "RIGHT"
        rating.label(text=entry.rating, translate=False)

    def draw_filter(self, context: Context, layout: UILayout) -> None:
        """Draws nothing. The panel has its own search, since Blender's would need a named item for each entry."""


def _entry_icon(entry: Entry, is_placed: bool) -> Icon:
    if entry.is_flawed:
        return "ERROR"
    if is_placed:
        return "HOME"
    return "BLANK1" if entry.problems is None else "CHECKMARK"


class PUZZLE_ROOMS_MT_browser(bpy.types.Menu):
    bl_label = "Pack"

    def draw(self, context: Context) -> None:
        self.layout.operator_context = "INVOKE_DEFAULT"
        button(self.layout, "browser_verify", "Verify All", "CHECKMARK", scope="ALL")
        self.layout.separator()
        button(self.layout, "browser_save", "Save As…", "FILE_TICK", ask=True)
        button(self.layout, "browser_reload", "Reload", "FILE_REFRESH")
        button(self.layout, "browse_pack", "Open Another…", "FILEBROWSER")
        button(self.layout, "browser_close", "Close", "X")


class PUZZLE_ROOMS_PT_browser(Sidebar):
    bl_label = "Browse Pack"
    job = "MAKE"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return super().poll(context) and OpenPack.current() is not None

    def draw_header_preset(self, context: Context) -> None:
        """Counts the unsaved changes in the header, which is in sight even while the panel is closed."""
        if (pack := OpenPack.current()) and (unsaved := len(pack.unsaved(context))):
            self.layout.label(text=f"{unsaved:,} unsaved  ", icon="ERROR")

    def draw(self, context: Context) -> None:
        layout = self.layout
        pack = require_pack()
        _heading(layout, context, pack)
        listed = pack_list(context)
        row = layout.row(align=True)
        row.prop(listed, "search", text="", icon="VIEWZOOM", placeholder=counted(len(pack.entries), "puzzle"))
        row.prop(listed, "only_flawed", text="", icon="ERROR")
        layout.template_list("PUZZLE_ROOMS_UL_entries", "", listed, "rows", listed, "active", rows=6, maxrows=6)
        if pack.shown:
            _actions(layout.row(align=True), context, pack)
            _summary(layout.box().column(), context, pack)


def _heading(layout: UILayout, context: Context, pack: OpenPack) -> None:
    row = layout.row(align=True)
    unsaved = bool(pack.unsaved(context))
    name = pack.source.path.name
    row.label(text=f"* {name}" if unsaved else name, translate=False)
    buttons = row.row(align=True)
    buttons.alignment = "RIGHT"
    button(buttons, "browser_save", "Save", depress=unsaved)
    buttons.menu("PUZZLE_ROOMS_MT_browser", text="", icon="DOWNARROW_HLT")


def _actions(row: UILayout, context: Context, pack: OpenPack) -> None:
    if pack.row_of(pack.active, context):
        button(row, "browser_show", icon="HOME")
    else:
        button(row, "browser_verify", "Verify")
        button(row, "browser_reroll", "Re-roll")
        button(row, "browser_place", "Place")


def _summary(layout: UILayout, context: Context, pack: OpenPack) -> None:
    entry = pack.entry_now(pack.active, context)
    heading = layout.row(align=True)
    puzzle = entry.puzzle
    verdict = entry.puzzle.verdict
    heading.label(text=entry.name, translate=False)
    if pack.active in pack.unsaved(context):
        button(heading, "browser_revert", "", "LOOP_BACK", emboss=False)
    button(heading, "browser_copy", "", "COPYDOWN", emboss=False)
    paragraph(layout, context, f"{puzzle.mode.label}, {puzzle.mode.rules.size_in_words(puzzle.board)}")
    if verdict and verdict.solvable:
        paragraph(layout, context, verdict_in_words(verdict))
    problems = entry.problems
    if problems is None:
        paragraph(layout, context, "As the file says; not verified" if verdict else "Not proven yet", "QUESTION")
        problems = (verdict.flaw if verdict else "", *(f"near miss: {miss}" for miss in puzzle.misses))
    for problem in filter(None, problems):
        paragraph(layout, context, problem, "ERROR")


class PUZZLE_ROOMS_MT_entry_sections(SectionMenu):
    """Choose what to see of the analysis"""

    pane = PANE


class PUZZLE_ROOMS_PT_entry(Sidebar):
    bl_label = "Entry Analysis"
    bl_parent_id = "PUZZLE_ROOMS_PT_browser"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return OpenPack.current() is not None

    def draw(self, context: Context) -> None:
        entry = require_pack().entry_now(require_pack().active, context)
        proven = entry.puzzle.verdict if entry.problems == () else None  # a file's word is not a proof
        draw_analysis(self.layout, context, entry.puzzle, PANE, proven)
