"""Which job the sidebar shows, and what the Draw tool draws."""

import bpy
from bpy.props import EnumProperty, IntProperty

from ...solver_core.interface.editing.strokes import BRUSHES
from .draw_tool import is_drawing, set_drawing

JOBS = {  # each with its icon and tooltip
    "make": ("ADD", "Generate or import rooms"),
    "inspect": ("VIEWZOOM", "Play the selected room, and see its proof and solution"),
    "edit": ("GREASEPENCIL", "Change a board by hand, or draw a new one"),
    "dress": ("BRUSH_DATA", "Choose the theme, kit, size and colliders of rooms"),
    "level": ("LINKED", "Generate or join a level, add gates, and prove it"),
    "export": ("EXPORT", "Write models, previews and packs, or a whole game"),
}


def _leave_edit(view: "SidebarView", context: bpy.types.Context) -> None:
    """Stops drawing outside the Edit job, where a click that is meant to select a piece would remove it."""
    if view.job != "EDIT" and is_drawing(context):
        set_drawing(False)


class SidebarView(bpy.types.PropertyGroup):
    job: str
    brush: str
    layer: int


SidebarView.__annotations__ = {
    "job": EnumProperty(
        name="Job",
        items=[(name.upper(), name.title(), tip, icon, at) for at, (name, (icon, tip)) in enumerate(JOBS.items())],
        update=_leave_edit,
    ),
    "brush": EnumProperty(name="Brush", items=[(name.upper(), name.title(), tip) for name, tip in BRUSHES.items()]),
    "layer": IntProperty(
        name="Layer", description="The layer of a lattice to draw in; 1 is the front", default=1, min=1
    ),
}


def sidebar_of(context: bpy.types.Context) -> SidebarView:
    view: SidebarView = context.window_manager.puzzle_rooms.sidebar  # type: ignore[attr-defined]
    return view
