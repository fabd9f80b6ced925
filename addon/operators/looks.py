"""Operators for themes and kits."""

from bpy.types import Context

from ..jobs.work import Outcome
from ..rooms.room import room_of
from ..rooms.scene_index import SceneIndex
from ..ui import viewport
from ..ui.properties import settings_of
from .base import BaseOperator, ScopedOperator, choice, current_room


class PUZZLE_ROOMS_OT_restyle(ScopedOperator):
    bl_idname, bl_label = "puzzle_rooms.restyle", "Restyle Rooms"
    scope: choice(
        "Scope",
        SELECTED="Give the selected rooms this look and kit. Their puzzles and dressing stay",
        ALL="Give every room this look and kit. Their puzzles and dressing stay",
    )

    def act(self, context: Context) -> Outcome:
        from ..jobs.restyling import restyle

        scene_index, style = SceneIndex(context.scene), settings_of(context).read_style()
        selected = set(map(room_of, context.view_layer.objects.selected))
        chosen = [room for room in scene_index.rooms if self.scope == "ALL" or room in selected]
        return restyle(chosen or [current_room(context)], style, scene_index)


class PUZZLE_ROOMS_OT_new_kit(BaseOperator):
    """Make an editable copy of the built-in props, and use it as the kit"""

    bl_idname, bl_label = "puzzle_rooms.new_kit", "New Kit"

    def act(self, context: Context) -> Outcome:
        from ..kit.kits import new_kit

        panel = settings_of(context)
        kit = panel.kit = new_kit(context.scene, panel.read_style().look.theme)
        viewport.select(context, list(kit.objects))
        viewport.look_at(context, [obj.location for obj in kit.objects], pitch=40)
        return Outcome(f"Edit or replace the props in {kit.name}, then press Restyle")
