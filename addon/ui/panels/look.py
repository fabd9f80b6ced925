"""Dress: the look and the kit, and colliders for the artist's own objects."""

from bpy.types import Context, UILayout

from ...rooms.solid import is_solid
from ...settings.look import Look
from ...window.properties import settings_of
from ...window.viewport import active_room
from .settings import draw_settings, names_of
from .widgets import Sidebar, button, large_row


class PUZZLE_ROOMS_PT_look(Sidebar):
    bl_label = "Look"
    job = "DRESS"

    def draw(self, context: Context) -> None:
        layout = self.layout
        panel = settings_of(context)
        room = active_room(context)
        column = layout.column(align=True)
        row = large_row(column).split(factor=0.68, align=True)
        button(row, "restyle", "Restyle Selected", "BRUSH_DATA", scope="SELECTED")
        button(row, "restyle", "All", scope="ALL")
        load = column.row(align=True)
        differs = bool(room and room.style != panel.read_style())
        load.enabled = differs
        button(load, "load_look", "This Is the Room's Look" if room and not differs else "Load from Room")
        draw_settings(layout.column(), panel.look, Look, names_of(Look, advanced=False))


class PUZZLE_ROOMS_PT_size(Sidebar):
    bl_label = "Room Size and More"
    bl_parent_id = "PUZZLE_ROOMS_PT_look"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        draw_settings(self.layout.column(), settings_of(context).look, Look, names_of(Look, advanced=True))


class PUZZLE_ROOMS_PT_kit(Sidebar):
    bl_label = "Your Own Props"
    job = "DRESS"

    def draw(self, context: Context) -> None:
        column = self.layout.column(align=True)
        row = column.split(factor=0.68, align=True)
        row.prop(settings_of(context), "kit", text="", placeholder="Built-in kit")
        button(row, "new_kit")
        row = column.split(factor=0.68, align=True)
        button(row, "apply_kit", "Apply Kit to Selected", scope="SELECTED")
        button(row, "apply_kit", "All", scope="ALL")
        _collider_button(self.layout.row(), context)


def _collider_button(row: UILayout, context: Context) -> None:
    obj = context.view_layer.objects.active
    row.enabled = bool(obj and (obj.data or obj.is_instancer))
    solid = row.enabled and is_solid(obj)
    button(row, "set_collider", "Remove Collider" if solid else "Add Collider", "PHYSICS", solid=not solid)
