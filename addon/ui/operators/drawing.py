"""Operators that draw on a board in the viewport."""

import bpy
from bpy.props import StringProperty
from bpy.types import Context, Event, OperatorProperties

from ....solver_core.errors import PuzzleError
from ....solver_core.interface.editing.strokes import BRUSHES, stroke_text
from ...jobs.work import Outcome, Work
from ...rooms.room import room_of
from ...window import viewport
from ...window.draw_tool import is_drawing, set_drawing
from ...window.sidebar import sidebar_of
from .base import BaseOperator, OperatorResult, choice, chosen_description, current_room

DESCRIPTIONS = {name.upper(): f"{tip}. A click on a piece removes it" for name, tip in BRUSHES.items()}


class PUZZLE_ROOMS_OT_choose_brush(bpy.types.Operator):
    """Take up the Draw Board tool with this brush, or put it down"""

    bl_idname = "puzzle_rooms.choose_brush"
    bl_label = "Draw"
    bl_options = {"INTERNAL"}
    brush: choice("Brush", **DESCRIPTIONS)

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return chosen_description(properties, "brush")

    def execute(self, context: Context) -> OperatorResult:
        sidebar = sidebar_of(context)
        if not bpy.app.background:
            set_drawing(sidebar.brush != self.brush or not is_drawing(context))
        sidebar.brush = self.brush
        return {"FINISHED"}


class PUZZLE_ROOMS_OT_draw(BaseOperator):
    """Draw across these cells of the room's board, and solve it again. One cell removes what is on it"""

    bl_idname = "puzzle_rooms.draw"
    bl_label = "Draw on Board"
    brush: choice("Brush", **DESCRIPTIONS)
    cells: StringProperty(name="Cells", description="In the order of a drag, such as r1c1 r1c3", options={"SKIP_SAVE"})

    def act(self, context: Context) -> Work:
        from ...editing.edits import draw

        return draw(context, current_room(context), self.brush.lower(), self.cells)

    def tell(self, outcome: Outcome) -> None:
        """Reports a drag's error as a warning, because an error opens a popup, which swallows the next drag."""
        is_slip = outcome.level == "ERROR" and self.options.is_invoke
        super().tell(outcome._replace(level="WARNING") if is_slip else outcome)

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        from ...editing.board_pointer import BoardPointer

        if self.cells or context.region_data is None:
            return self.execute(context)
        ray = viewport.ray_at(context.region, event)
        sidebar = sidebar_of(context)
        room = viewport.active_room(context)
        self.brush = sidebar.brush
        self.pointer = None
        try:
            if room and self.brush.lower() in room.puzzle.mode.parts.editor.brushes(room.puzzle.board):
                self.pointer = BoardPointer(context, room, self.brush.lower(), sidebar.layer - 1)
        except PuzzleError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        if not (self.pointer and self.pointer.press(context, ray)):
            _select_room_under(context, ray)  # the next drag draws there
            return {"CANCELLED"}
        self.handle = bpy.types.SpaceView3D.draw_handler_add(self.pointer.draw, (), "WINDOW", "POST_VIEW")
        context.window_manager.modal_handler_add(self)
        viewport.redraw("WINDOW")
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> OperatorResult:
        assert self.pointer
        if event.type in ("ESC", "RIGHTMOUSE", "WINDOW_DEACTIVATE"):
            self.cancel(context)
            return {"CANCELLED"}
        if event.type in ("MOUSEMOVE", "LEFTMOUSE"):
            self.pointer.move(viewport.ray_at(context.region, event))
            viewport.redraw("WINDOW")
        if event.type != "LEFTMOUSE":
            return {"RUNNING_MODAL"}
        self.cancel(context)
        self.cells = stroke_text(self.pointer.result)
        return self.execute(context)

    def cancel(self, context: Context) -> None:
        bpy.types.SpaceView3D.draw_handler_remove(self.handle, "WINDOW")
        viewport.redraw("WINDOW", "UI")


def _select_room_under(context: Context, ray: viewport.Ray) -> None:
    rooms = (room_of(obj) for obj, _ in viewport.hits_along(context, ray))
    room = next(filter(None, rooms), None)
    if room and room != viewport.active_room(context):
        viewport.select(context, [room.root])
