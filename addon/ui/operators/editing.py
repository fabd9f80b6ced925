"""Operators that edit the current room's puzzle. They import what they need when first used."""

import bpy
from bpy.props import StringProperty
from bpy.types import Context, Event, OperatorProperties

from ...editing.panel_data import EditPanelState
from ...jobs.work import Outcome, Work
from ...window.properties import settings_of
from ...window.sidebar import sidebar_of
from .base import BaseOperator, OperatorResult, current_room

SIZES = ("states", "switches", "width", "height", "depth", "shape")


class PUZZLE_ROOMS_OT_edit(BaseOperator):
    bl_idname = "puzzle_rooms.edit"
    bl_label = "Edit Puzzle"
    bl_options = {"UNDO", "INTERNAL"}
    needs_room = True
    edit: StringProperty(name="Edit", description="Such as 'flip B 3' or 'add obstacle'", options={"SKIP_SAVE"})
    tip: StringProperty(options={"HIDDEN", "SKIP_SAVE"})

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return str(properties.tip or "Change this room's puzzle, and solve it again")

    def act(self, context: Context) -> Work:
        from ...editing.edits import edit

        return edit(context, current_room(context), self.edit)


class PUZZLE_ROOMS_OT_blank_board(BaseOperator):
    """Add a room with an empty board, to make a puzzle by hand"""

    bl_idname = "puzzle_rooms.blank_board"
    bl_label = "New Blank Board"

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        return set(context.window_manager.invoke_props_dialog(self, confirm_text="Add"))

    def draw(self, context: Context) -> None:
        panel = settings_of(context)
        column = self.layout.column()
        column.use_property_split = True
        column.use_property_decorate = False
        column.prop(panel, "mode")
        declared = panel.chosen_mode().settings.declared()
        for name in SIZES:
            if name in declared:
                column.prop(panel.group(), name)

    def act(self, context: Context) -> Work:
        from ...editing.edits import blank_board

        panel = settings_of(context)
        work = blank_board(panel.chosen_mode(), panel.read()[0])
        sidebar_of(context).job = "EDIT"
        return work


class PUZZLE_ROOMS_OT_read_board(BaseOperator):
    """Snap what you moved, turned, duplicated or deleted to the cells, and solve the board again"""

    bl_idname = "puzzle_rooms.read_board"
    bl_label = "Read Board from Scene"
    needs_room = True

    def act(self, context: Context) -> Work:
        from ...editing.edits import read_board

        return read_board(context, current_room(context))


class PUZZLE_ROOMS_OT_rebuild(BaseOperator):
    """Put back the stored board, and any part that was deleted. Dressing, and levers or doors that you moved, stay"""

    bl_idname = "puzzle_rooms.rebuild"
    bl_label = "Rebuild Room"
    needs_room = True

    def act(self, context: Context) -> Outcome:
        from ...editing.edits import restore

        return restore(context, current_room(context))


class PUZZLE_ROOMS_OT_show_columns(bpy.types.Operator):
    """Show these columns"""

    bl_idname = "puzzle_rooms.show_columns"
    bl_label = "Show Columns"
    bl_options = {"INTERNAL"}
    first: bpy.props.IntProperty(min=0)

    def execute(self, context: Context) -> OperatorResult:
        EditPanelState.get().column = self.first
        return {"FINISHED"}


class PUZZLE_ROOMS_OT_show_table(bpy.types.Operator):
    """Show this table"""

    bl_idname = "puzzle_rooms.show_table"
    bl_label = "Show Table"
    bl_options = {"INTERNAL"}
    title: StringProperty()

    def execute(self, context: Context) -> OperatorResult:
        EditPanelState.get().table = self.title
        return {"FINISHED"}
