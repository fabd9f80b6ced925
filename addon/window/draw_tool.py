"""The Draw Board tool of the viewport's toolbar. It is added when it is first used."""

import bpy
from bpy.types import Context

from ..common.state import State, Until

SELECT_TOOL = "builtin.select_box"


class DrawTool(bpy.types.WorkSpaceTool):
    bl_space_type = "VIEW_3D"
    bl_context_mode = "OBJECT"
    bl_idname = "puzzle_rooms.draw_tool"
    bl_label = "Draw Board"
    bl_description = "Drag across a puzzle's cells to draw on it, and click a piece to remove it"
    bl_icon = "ops.gpencil.draw"
    bl_cursor = "PAINT_CROSS"
    bl_keymap = (
        ("puzzle_rooms.draw", {"type": "LEFTMOUSE", "value": "PRESS"}, None),
        ("wm.tool_set_by_id", {"type": "ESC", "value": "PRESS"}, {"properties": [("name", SELECT_TOOL)]}),
    )


class RegisteredTool(State):
    until = Until.UNREGISTER

    def __init__(self) -> None:
        bpy.utils.register_tool(DrawTool, separator=True)

    def close(self) -> None:
        bpy.utils.unregister_tool(DrawTool)


def is_drawing(context: Context) -> bool:
    tool = context.workspace.tools.from_space_view3d_mode("OBJECT") if context.workspace else None
    return bool(RegisteredTool.current() and tool and tool.idname == DrawTool.bl_idname)


def set_drawing(drawing: bool) -> None:
    RegisteredTool.get()
    bpy.ops.wm.tool_set_by_id(name=DrawTool.bl_idname if drawing else SELECT_TOOL, space_type="VIEW_3D")
