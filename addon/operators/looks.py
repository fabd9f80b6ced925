"""Operators for themes and kits."""

from bpy.types import Context

from .. import viewport
from ..jobs.work import Outcome
from ..properties import settings_of
from ..rooms.census import Census
from ..rooms.room import room_of
from .base import Action, Scoped, choice, current_room


class Restyle(Scoped):
    bl_idname, bl_label = "puzzle_rooms.restyle", "Restyle Rooms"
    scope: choice(
        "Scope",
        SELECTED="Give the selected rooms this look and kit. Their puzzles and dressing stay",
        ALL="Give every room this look and kit. Their puzzles and dressing stay",
    )

    def act(self, context: Context) -> Outcome:
        from ..jobs.restyling import restyle

        census, style = Census(context.scene), settings_of(context).read_style()
        selected = set(map(room_of, context.view_layer.objects.selected))
        chosen = [room for room in census.rooms if self.scope == "ALL" or room in selected]
        return restyle(chosen or [current_room(context)], style, census)


class NewKit(Action):
    """Make an editable copy of the built-in props, and use it as the kit"""

    bl_idname, bl_label = "puzzle_rooms.new_kit", "New Kit"

    def act(self, context: Context) -> Outcome:
        from ..kit.kits import new_kit

        panel = settings_of(context)
        kit = panel.kit = new_kit(context.scene, panel.read_style().look.theme)
        viewport.select(context, list(kit.objects))
        viewport.look_at(context, [obj.location for obj in kit.objects], pitch=40)
        return Outcome(f"Edit or replace the props in {kit.name}, then press Restyle")


CLASSES = (Restyle, NewKit)
