"""Inspect: what the current room is, and the options of play and animation."""

from bpy.types import Context, Panel, UILayout

from ....solver_core.play.logs import visits_in_words
from ...rooms.rest_poses import PlayedRoom
from ...settings.play import PlayOptions
from ...window.properties import settings_of
from ...window.room_list import RoomRow, cached_rooms, current_row
from ...window.testers import visits_to
from ...window.viewport import active_room
from .settings import draw_settings
from .widgets import Sidebar, button, paragraph, verdict_in_words


class PUZZLE_ROOMS_PT_room(Sidebar):
    bl_label = "This Room"
    job = "INSPECT"

    def draw(self, context: Context) -> None:
        layout = self.layout
        room = active_room(context)
        current = current_row(context)
        column = layout.column(align=True)
        row = column.row(align=True)
        button(row, "verify", "Verify", "CHECKMARK")
        button(row, "animate", "Animate", "KEYFRAME_HLT")
        remove = row.row(align=True)
        remove.enabled = bool(room and room.metadata.animated)
        button(remove, "remove_animation", "", "X")
        row.popover("PUZZLE_ROOMS_PT_play", text="", icon="PREFERENCES")
        if room and current:
            _summary(layout.column(align=True), context, current, cached_rooms(context).protection(room))
        else:
            paragraph(layout, context, "No room is selected")


class PUZZLE_ROOMS_PT_play(Panel):
    """The options of play"""

    bl_label = "Play"
    bl_space_type = "VIEW_3D"
    bl_region_type = "HEADER"

    def draw(self, context: Context) -> None:
        self.layout.label(text="In Play")
        column = self.layout.column()
        column.enabled = not PlayedRoom.current()
        draw_settings(column, settings_of(context).play, PlayOptions, PlayOptions.declared())


def _summary(layout: UILayout, context: Context, row: RoomRow, protection: str | None) -> None:
    puzzle = row.puzzle
    if puzzle:
        size = puzzle.mode.rules.size_in_words(puzzle.board)
        edited = ", edited" if puzzle.edited else ""
        paragraph(layout, context, f"{puzzle.mode.label}, {size}{edited}")
    if row.trouble or not puzzle or not puzzle.verdict:
        paragraph(layout, context, row.trouble, "ERROR")
    else:
        paragraph(layout, context, verdict_in_words(puzzle.verdict))
        if visits := visits_to(context.scene, puzzle):
            paragraph(layout, context, visits_in_words(visits), "COMMUNITY")
        for problem in filter(None, [puzzle.verdict.flaw, *(f"Near miss: {miss}" for miss in puzzle.misses)]):
            paragraph(layout, context, problem, "ERROR")
    if protection is None:
        paragraph(layout, context, "Looking for your changes…", "SORTTIME")
    elif protection:
        paragraph(layout, context, f"Kept: {protection}", "FAKE_USER_ON")
    else:
        paragraph(layout, context, "Not kept, so Export All leaves it out", "FAKE_USER_OFF")
