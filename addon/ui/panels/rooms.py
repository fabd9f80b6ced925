"""The list of the scene's rooms, and the actions on the current one. Every job shows it."""

import bpy
from bpy.types import Context, UILayout

from ...rooms.rest_poses import PlayedRoom
from ...window.properties import settings_of
from ...window.room_list import RoomRow, cached_rooms, current_row, list_widget
from .widgets import Icon, RowList, button, shortened, text_width, usable_width

BESIDE_NAME = 56  # pixels of a row
SCROLLBAR = 16
ROWS = 4
MOVES: dict[str, tuple[str, Icon]] = {
    "TOP": ("Move to Top", "TRIA_UP_BAR"),
    "UP": ("Move Up", "TRIA_UP"),
    "DOWN": ("Move Down", "TRIA_DOWN"),
    "BOTTOM": ("Move to Bottom", "TRIA_DOWN_BAR"),
}


class PUZZLE_ROOMS_UL_rooms(RowList):
    def draw_row(self, context: Context, line: UILayout, index: int) -> None:
        known = cached_rooms(context)
        rows = known.rows
        scrollbar = SCROLLBAR if len(rows) > ROWS else 0
        _draw_row(
            line, rows[index], known.numbers.get(rows[index].uid), usable_width(context) - BESIDE_NAME - scrollbar
        )


def _draw_row(line: UILayout, row: RoomRow, number: int | None, width: float) -> None:
    """Draws one room of the list. If the row is too narrow, the length gives way to the name."""
    button(line, "keep", "", "FAKE_USER_ON" if row.keep else "FAKE_USER_OFF", emboss=False, uid=row.uid)
    verdict = row.puzzle.verdict if row.puzzle and not row.trouble else None
    prefix = f"{number}  " if number else ""
    width -= text_width(prefix)
    rating = row.rating if text_width(row.name + row.rating) <= width else row.rating.split()[-1]
    line.label(text=prefix + shortened(row.name, width - text_width(rating)), translate=False)
    marks = line.row(align=True)
    marks.alignment = "RIGHT"
    marks.alert = not (verdict and verdict.solvable)
    marks.label(text=rating)
    if row.puzzle and verdict and verdict.solvable:
        if row.puzzle.misses or verdict.flaw:
            marks.label(icon="ERROR")
        else:
            marks.label(icon="KEYTYPE_JITTER_VEC" if verdict.unique else "BLANK1")


class PUZZLE_ROOMS_MT_rooms(bpy.types.Menu):
    """More actions on this room, and on all rooms"""

    bl_label = "Rooms"

    def draw(self, context: Context) -> None:
        layout = self.layout
        layout.operator_context = "INVOKE_DEFAULT"
        button(layout, "rename", "Rename…", "GREASEPENCIL")
        button(layout, "duplicate", "Duplicate", "DUPLICATE")
        button(layout, "separate", icon="MOD_EXPLODE")
        button(layout, "use_in", icon="FORWARD")
        button(layout, "copy_board", icon="COPYDOWN")
        button(layout, "delete", "Delete", "X")
        layout.separator()
        for to, (text, icon) in MOVES.items():
            button(layout, "move_room", text, icon, to=to)
        layout.separator()
        button(layout, "toggle_cutaway", icon="XRAY")
        layout.prop(settings_of(context), "only_unique", text="List Only Unique")
        button(layout, "verify", "Verify All", "CHECKMARK", scope="ALL")
        button(layout, "reroll", "Re-roll All That Are Not Unique", "FILE_REFRESH", scope="NOT_UNIQUE")
        button(layout, "discard", icon="TRASH")


def draw_rooms(layout: UILayout, context: Context) -> None:
    current = current_row(context)
    cached_rooms(context)  # which fills the list
    listed = list_widget(context)
    layout.template_list("PUZZLE_ROOMS_UL_rooms", "", listed, "rows", listed, "active", rows=ROWS, maxrows=ROWS)
    row = layout.row(align=True)
    if PlayedRoom.current():
        button(row, "leave_play", "Leave", "PAUSE", depress=True)
    else:
        button(row, "play", "Play", "PLAY")
    actions = row.row(align=True)
    actions.enabled = current is not None
    button(actions, "reroll", "Re-roll")
    button(actions, "keep", "Keep", depress=bool(current and current.keep))
    row.menu("PUZZLE_ROOMS_MT_rooms", text="", icon="DOWNARROW_HLT")
