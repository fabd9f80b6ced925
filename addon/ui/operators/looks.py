"""Operators for themes and kits."""

from bpy.props import BoolProperty
from bpy.types import Context, OperatorProperties

from ...jobs.work import Outcome, Work
from ...rooms.nearest import theme_at
from ...rooms.room import Room, room_of
from ...rooms.scene_index import SceneIndex
from ...settings.look import Look
from ...window import viewport
from ...window.properties import STYLE_LABELS, assign, settings_of
from .base import BaseOperator, ReplacesBoard, ScopedOperator, choice, chosen_description, current_room


class Restyles(ScopedOperator, ReplacesBoard):
    """Gives rooms a part of the panel's style. Among several rooms, one with unread moves is passed over and named."""

    def settings_to_apply(self, context: Context, rooms: list[Room]) -> list[str]:
        """Names the settings of the look, and "kit", that these rooms get."""
        raise NotImplementedError

    def rooms_at_stake(self, context: Context) -> list[Room]:
        selected = set(map(room_of, context.view_layer.objects.selected))
        is_all = getattr(self, "scope") == "ALL"  # noqa: B009
        chosen = [room for room in SceneIndex(context.scene).rooms if is_all or room in selected]
        return chosen or [current_room(context)]

    def act(self, context: Context) -> Work | Outcome:
        from ...jobs.restyling import restyle

        rooms = self.rooms_at_stake(context)
        names = self.settings_to_apply(context, rooms)
        if not names:
            return Outcome("No setting is marked, so no room changed. Set one, or use Copy Whole Look", "WARNING")
        return restyle(rooms, settings_of(context).read_style(), names, self.discard_moves)


class PUZZLE_ROOMS_OT_restyle(Restyles):
    bl_idname = "puzzle_rooms.restyle"
    bl_label = "Restyle Rooms"
    scope: choice(
        "Scope",
        SELECTED="Give one selected room this whole look and kit, or several the settings that are marked",
        ALL="Give every room the settings that are marked. A scene's only room gets the whole look",
    )
    whole_look: BoolProperty(
        name="Whole Look", description="Give even several rooms every setting and the kit", options={"SKIP_SAVE"}
    )

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        if properties.whole_look:
            return "Give these rooms every setting of this look, and this kit. Their puzzles and your dressing stay"
        return chosen_description(properties, "scope")

    def settings_to_apply(self, context: Context, rooms: list[Room]) -> list[str]:
        if self.whole_look or len(rooms) == 1:
            return list(STYLE_LABELS)
        return settings_of(context).marked_to_restyle()


class PUZZLE_ROOMS_OT_apply_kit(Restyles):
    bl_idname = "puzzle_rooms.apply_kit"
    bl_label = "Apply Kit"
    scope: choice(
        "Scope",
        SELECTED="Give the selected rooms this kit as it is now. Each keeps its own theme, shell and size",
        ALL="Give every room this kit as it is now. Each keeps its own theme, shell and size",
    )

    def settings_to_apply(self, context: Context, rooms: list[Room]) -> list[str]:
        return ["kit"]


class PUZZLE_ROOMS_OT_load_look(BaseOperator):
    """Put this room's look and kit into the panel, to change them or to copy them to other rooms"""

    bl_idname = "puzzle_rooms.load_look"
    bl_label = "Load Look"
    needs_room = True
    changes_scene = False

    def act(self, context: Context) -> Outcome:
        panel = settings_of(context)
        room = current_room(context)
        assign(panel.look, Look, room.style.look.to_json())
        panel.kit = room.style.kit
        panel.clear_restyle_marks()
        return Outcome(f"Loaded the look of {room.root.name}")


class PUZZLE_ROOMS_OT_new_kit(BaseOperator):
    """Make an editable copy of the built-in props, and use it as the kit"""

    bl_idname = "puzzle_rooms.new_kit"
    bl_label = "New Kit"

    def act(self, context: Context) -> Outcome:
        from ...kit.custom.kits import new_kit

        panel = settings_of(context)
        scene = context.scene
        kit = new_kit(scene, theme_at(scene.cursor.location, panel.read_style().look, SceneIndex(scene)))
        panel.kit = kit
        viewport.select(context, list(kit.objects))
        viewport.look_at(context, [obj.location for obj in kit.objects], pitch=40)
        return Outcome(f"Edit or replace the props in {kit.name}, then press Apply Kit to All")
