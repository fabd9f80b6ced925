"""Operators for themes and kits."""

from functools import partial

from bpy.types import Context

from ...jobs.work import Outcome, Work
from ...rooms.room import Room, Style, room_of
from ...rooms.scene_index import SceneIndex
from ...settings.look import Look
from ...window import viewport
from ...window.properties import assign, settings_of
from .base import BaseOperator, ReplacesBoard, ScopedOperator, choice, current_room


class Restyles(ScopedOperator, ReplacesBoard):
    """Among several rooms, one with unread moves is passed over and named."""

    @staticmethod
    def style_for(room: Room, chosen: Style) -> Style:
        raise NotImplementedError

    def rooms_at_stake(self, context: Context) -> list[Room]:
        selected = set(map(room_of, context.view_layer.objects.selected))
        is_all = getattr(self, "scope") == "ALL"  # noqa: B009
        chosen = [room for room in SceneIndex(context.scene).rooms if is_all or room in selected]
        return chosen or [current_room(context)]

    def act(self, context: Context) -> Work:
        from ...jobs.restyling import restyle

        style_for = partial(self.style_for, chosen=settings_of(context).read_style())
        return restyle(self.rooms_at_stake(context), style_for, self.discard_moves)


class PUZZLE_ROOMS_OT_restyle(Restyles):
    bl_idname = "puzzle_rooms.restyle"
    bl_label = "Restyle Rooms"
    scope: choice(
        "Scope",
        SELECTED="Give the selected rooms this whole look and this kit. Their puzzles and dressing stay",
        ALL="Give every room this whole look and this kit. Their puzzles and dressing stay",
    )

    @staticmethod
    def style_for(room: Room, chosen: Style) -> Style:
        return chosen


class PUZZLE_ROOMS_OT_apply_kit(Restyles):
    bl_idname = "puzzle_rooms.apply_kit"
    bl_label = "Apply Kit"
    scope: choice(
        "Scope",
        SELECTED="Give the selected rooms this kit as it is now. Each keeps its own theme, shell and size",
        ALL="Give every room this kit as it is now. Each keeps its own theme, shell and size",
    )

    @staticmethod
    def style_for(room: Room, chosen: Style) -> Style:
        return room.style._replace(kit=chosen.kit)


class PUZZLE_ROOMS_OT_load_look(BaseOperator):
    """Put this room's look and kit into the panel, so that Restyle changes only what you change"""

    bl_idname = "puzzle_rooms.load_look"
    bl_label = "Load Look"
    needs_room = True
    changes_scene = False

    def act(self, context: Context) -> Outcome:
        panel = settings_of(context)
        room = current_room(context)
        assign(panel.look, Look, room.style.look.to_json())
        panel.kit = room.style.kit
        return Outcome(f"Loaded the look of {room.root.name}")


class PUZZLE_ROOMS_OT_new_kit(BaseOperator):
    """Make an editable copy of the built-in props, and use it as the kit"""

    bl_idname = "puzzle_rooms.new_kit"
    bl_label = "New Kit"

    def act(self, context: Context) -> Outcome:
        from ...kit.custom.kits import new_kit

        panel = settings_of(context)
        kit = panel.kit = new_kit(context.scene, panel.read_style().look.theme)
        viewport.select(context, list(kit.objects))
        viewport.look_at(context, [obj.location for obj in kit.objects], pitch=40)
        return Outcome(f"Edit or replace the props in {kit.name}, then press Apply Kit to All")
