"""Which job the sidebar shows, and what the Draw tool draws."""

import bpy
from bpy.props import EnumProperty, IntProperty

from ...solver_core.interface.strokes import BRUSHES

JOBS = {  # each with its icon and tooltip
    "make": ("ADD", "Generate or import rooms"),
    "inspect": ("VIEWZOOM", "Play the selected room, and see its proof and solution"),
    "edit": ("GREASEPENCIL", "Change a board by hand, or draw a new one"),
    "dress": ("BRUSH_DATA", "Choose the theme, kit, size and colliders of rooms"),
    "level": ("LINKED", "Join rooms into a level, and prove it"),
    "export": ("EXPORT", "Write models, previews and packs, or a whole game"),
}


class SidebarView(bpy.types.PropertyGroup):
    job: str
    brush: str
    layer: int


SidebarView.__annotations__ = {
    "job": EnumProperty(
        name="Job",
        items=[(name.upper(), name.title(), tip, icon, at) for at, (name, (icon, tip)) in enumerate(JOBS.items())],
    ),
    "brush": EnumProperty(name="Brush", items=[(name.upper(), name.title(), tip) for name, tip in BRUSHES.items()]),
    "layer": IntProperty(
        name="Layer", description="The layer of a lattice to draw in; 1 is the front", default=1, min=1
    ),
}


def sidebar_of(context: bpy.types.Context) -> SidebarView:
    view: SidebarView = context.window_manager.puzzle_rooms.sidebar  # type: ignore[attr-defined]
    return view
