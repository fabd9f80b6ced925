"""The list of the scene's rooms, and the actions on the current one."""

import bpy
from bpy.types import Context, Object, UILayout

from ...solver_core.labels import stars
from ..rooms.solid import is_solid
from ..ui.properties import settings_of
from ..ui.room_list import RoomRow, cached_rooms, list_widget
from ..ui.viewport import active_room
from .widgets import PIXELS_PER_CHARACTER, Icon, RowList, Sidebar, button, paragraph, shortened, usable_width

BESIDE_NAME, SCROLLBAR = 92, 22  # pixels of a row
MOST_ROWS = 6
ARROWS: dict[str, Icon] = dict(TOP="TRIA_UP_BAR", UP="TRIA_UP", DOWN="TRIA_DOWN", BOTTOM="TRIA_DOWN_BAR")


class PUZZLE_ROOMS_UL_rooms(RowList):
    def draw_row(self, context: Context, line: UILayout, index: int) -> None:
        rows = cached_rooms(context).rows
        _draw_row(line, rows[index], usable_width(context) - BESIDE_NAME - SCROLLBAR * (len(rows) > MOST_ROWS))


def _draw_row(line: UILayout, row: RoomRow, name_width: float) -> None:
    button(line, "keep", "", "PINNED" if row.keep else "UNPINNED", emboss=False, uid=row.uid)
    verdict, rating = row.puzzle.verdict if row.puzzle and not row.trouble else None, row.rating
    line.label(text=shortened(row.name, name_width - PIXELS_PER_CHARACTER * len(rating)), translate=False)
    marks = line.row(align=True)
    marks.alignment = "RIGHT"
    if row.puzzle and verdict and verdict.solvable:
        marks.label(text=rating)
        if row.puzzle.misses or verdict.flaw:
            marks.label(icon="ERROR")
        marks.label(icon="KEYTYPE_JITTER_VEC" if verdict.unique else "BLANK1")
    else:
        marks.alert = True
        marks.label(text=rating)


class PUZZLE_ROOMS_MT_rooms(bpy.types.Menu):
    bl_label = "All Rooms"

    def draw(self, context: Context) -> None:
        self.layout.operator_context = "INVOKE_DEFAULT"
        button(self.layout, "verify", "Verify All", "CHECKMARK", scope="ALL")
        button(self.layout, "reroll", "Re-roll All That Are Not Unique", "FILE_REFRESH", scope="NOT_UNIQUE")
        self.layout.separator()
        button(self.layout, "discard", icon="TRASH")


class PUZZLE_ROOMS_PT_rooms(Sidebar):
    bl_label = "Rooms"

    def draw(self, context: Context) -> None:
        layout, known = self.layout, cached_rooms(context)
        if not known.everything:
            paragraph(layout, context, "No rooms yet. Press Generate.")
            return
        listed = list_widget(context)
        row = layout.row()
        row.template_list("PUZZLE_ROOMS_UL_rooms", "", listed, "rows", listed, "active", rows=3, maxrows=MOST_ROWS)
        arrows = row.column(align=True)
        for to, icon in ARROWS.items():
            button(arrows, "move_room", "", icon, to=to)
        row = layout.row()
        row.prop(settings_of(context), "only_unique")
        row.menu("PUZZLE_ROOMS_MT_rooms")
        room = active_room(context)
        if room and (current := known.everything.get(room.root.session_uid)):
            _actions(layout.column(align=True), current)  # above the summary, whose height varies
            _summary(layout.box().column(), context, current, known.protection(room))
            column = layout.column(align=True)
            button(column, "use_in")
            button(column, "use_settings")
            _collider_button(layout, context.view_layer.objects.active)


def _collider_button(layout: UILayout, obj: Object) -> None:
    if obj.type == "MESH":
        solid = is_solid(obj)
        button(layout, "set_collider", "Remove Collider" if solid else "Add Collider", "PHYSICS", solid=not solid)


def _summary(layout: UILayout, context: Context, row: RoomRow, protection: str) -> None:
    heading = layout.row(align=True)
    heading.label(text=row.name, translate=False)
    button(heading, "rename", "", "GREASEPENCIL", emboss=False)
    button(heading, "copy_board", "", "COPYDOWN", emboss=False)
    puzzle = row.puzzle
    if puzzle:
        paragraph(layout, context, f"{puzzle.mode.label}, {puzzle.mode.rules.size_in_words(puzzle.board)}")
    if row.trouble or not puzzle or not puzzle.verdict:
        paragraph(layout, context, row.trouble, "ERROR")
    else:
        verdict = puzzle.verdict
        proof = (
            f"Par {verdict.par}, {verdict.count_in_words()}  {stars(verdict.stars)}"
            if verdict.solvable
            else str(verdict)
        )
        paragraph(layout, context, proof)
        if puzzle.edited:  # always one line, so that the Edit panel below holds still between clicks
            layout.label(
                text="Edited; see the Edit panel" if verdict.flaw else "Edited",
                icon="ERROR" if verdict.flaw else "GREASEPENCIL",
            )
        for problem in filter(
            None, [verdict.flaw * (not puzzle.edited), *(f"Near miss: {miss}" for miss in puzzle.misses)]
        ):
            paragraph(layout, context, problem, "ERROR")
    paragraph(
        layout,
        context,
        f"Protected: {protection}" if protection else "Candidate",
        "LOCKED" if protection else "UNLOCKED",
    )


def _actions(layout: UILayout, current: RoomRow) -> None:
    row = layout.row(align=True)
    button(row, "play", "Play")
    button(row, "reroll", "Re-roll")
    button(row, "verify", "Verify")
    row = layout.row(align=True)
    button(row, "keep", "Keep", depress=current.keep)
    button(row, "duplicate", "Duplicate")
    button(row, "delete", "Delete")
