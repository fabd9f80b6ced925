"""Dress: the look and the kit, and colliders for the artist's own objects."""

from collections.abc import Container

from bpy.types import Context, UILayout

from ...rooms.room import room_of
from ...rooms.solid import is_solid
from ...settings.look import Look
from ...window.properties import STYLE_LABELS, SceneSettings, settings_of
from ...window.viewport import active_room
from .settings import draw_settings
from .widgets import Icon, Sidebar, button, has_rooms, large_row, lit_if, paragraph

IN_SIGHT = ("theme", "mood", "form", "dressing", "variation")
OF_THE_PUZZLE = ("grids_on", "switches_on", "clues", "labels", "win_effects", "cell_size", "symbol")


class PUZZLE_ROOMS_PT_look(Sidebar):
    bl_label = "Look"
    job = "DRESS"

    def draw(self, context: Context) -> None:
        layout = self.layout
        panel = settings_of(context)
        room = active_room(context)
        column = layout.column(align=True)
        _draw_for_rooms(large_row(column), context, "restyle", "Restyle Selected", "BRUSH_DATA")
        _draw_for_rooms(column, context, "restyle", "Copy Whole Look", "DUPLICATE", whole_look=True)
        if room and room.style == panel.read_style():
            column.label(text="The selected room has this look", icon="CHECKMARK")
        else:
            button(column, "load_look", "Load from Selected Room")
        _draw_look(layout.column(), panel, IN_SIGHT)
        marked = ", ".join(STYLE_LABELS[name] for name in panel.marked_to_restyle())
        hint = f"Restyling several rooms sets only: {marked or 'what you change here'}"
        paragraph(layout.column(), context, hint, fewest_lines=2)


class PUZZLE_ROOMS_PT_size(Sidebar):
    bl_label = "Walls, Doors and Room Size"
    bl_parent_id = "PUZZLE_ROOMS_PT_look"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        _draw_look(self.layout.column(), settings_of(context), Look.declared().keys() - {*IN_SIGHT, *OF_THE_PUZZLE})


class PUZZLE_ROOMS_PT_puzzle_look(Sidebar):
    bl_label = "Puzzle and Clues"
    bl_parent_id = "PUZZLE_ROOMS_PT_look"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        _draw_look(self.layout.column(), settings_of(context), OF_THE_PUZZLE)


class PUZZLE_ROOMS_PT_kit(Sidebar):
    bl_label = "Your Own Props"
    bl_order = 1  # below the blockout, which is needed more often
    job = "DRESS"

    def draw(self, context: Context) -> None:
        column = self.layout.column(align=True)
        panel = settings_of(context)
        row = column.split(factor=0.68, align=True)
        field = row.row(align=True)
        _draw_mark(field, panel, "kit")
        field.prop(panel, "kit", text="", placeholder="Built-in kit")
        button(row, "new_kit")
        _draw_for_rooms(column, context, "apply_kit", "Apply Kit to Selected", "NONE")
        _collider_button(self.layout.row(), context)


def _draw_for_rooms(layout: UILayout, context: Context, name: str, text: str, icon: Icon, **properties: bool) -> None:
    """Draws an operator's button for the selected rooms, and beside it one for all rooms."""
    row = layout.row(align=True).split(factor=0.68, align=True)
    has_selected = bool(active_room(context)) or any(map(room_of, context.view_layer.objects.selected))
    button(lit_if(row, has_selected), name, text, icon, scope="SELECTED", **properties)
    button(lit_if(row, has_rooms(context)), name, "All", "NONE", scope="ALL", **properties)


def _draw_look(layout: UILayout, panel: SceneSettings, names: Container[str]) -> None:
    for name in (name for name in Look.declared() if name in names):
        row = layout.row(align=True)
        _draw_mark(row, panel, name)
        draw_settings(row.column(), panel.look, Look, [name])


def _draw_mark(row: UILayout, panel: SceneSettings, name: str) -> None:
    """Draws the dot that shows, and switches, whether several rooms get this setting."""
    is_marked = getattr(panel.to_restyle, name)
    mark = row.row(align=True)
    mark.active = is_marked
    mark.prop(panel.to_restyle, name, text="", icon="RADIOBUT_ON" if is_marked else "RADIOBUT_OFF", emboss=False)


def _collider_button(row: UILayout, context: Context) -> None:
    obj = context.view_layer.objects.active
    row.enabled = bool(obj and (obj.data or obj.is_instancer))
    solid = row.enabled and is_solid(obj)
    button(row, "set_collider", "Remove Collider" if solid else "Add Collider", "PHYSICS", solid=not solid)
