"""Operators that play a room, or animate its solution."""

import bpy
from bpy.types import Context, Event

from ...common.state import State, Until
from ...jobs.work import Outcome, Work, summed_up
from ...rooms import animation
from ...rooms.keyframes import has_artists_keys
from ...rooms.level import level_of
from ...rooms.rest_poses import end_play
from ...rooms.room import Room, room_of
from ...rooms.scene_index import SceneIndex, is_large
from .base import NO_ROOM, BaseOperator, OperatorResult, current_room
from .manage import editable_room


class RoomOrLevelOperator(BaseOperator):
    @classmethod
    def poll_failure(cls, context: Context) -> str:
        active = context.view_layer.objects.active
        return super().poll_failure(context) or ("" if room_of(active) or level_of(active) else NO_ROOM)


def _first_room(context: Context) -> Room:
    """Returns the current room, or the first room of the current level."""
    active = context.view_layer.objects.active
    level = None if room_of(active) else level_of(active)
    rooms = level.rooms(SceneIndex(context.scene)) if level else []
    return rooms[0] if rooms else current_room(context)


class PUZZLE_ROOMS_OT_play(RoomOrLevelOperator):
    """Play this room, or this level room by room, in the viewport. Leaving puts everything back"""

    bl_idname = "puzzle_rooms.play"
    bl_label = "Play Room"
    bl_options = set()
    changes_scene = False

    @classmethod
    def poll_failure(cls, context: Context) -> str:
        return "Switch to Object Mode to play" if context.mode != "OBJECT" else super().poll_failure(context)

    def act(self, context: Context) -> Work | None:
        from ...play.starting import start_play, start_play_in_steps

        room = _first_room(context)
        if is_large(room):
            return start_play_in_steps(room)
        start_play(context, room)
        return None


class PUZZLE_ROOMS_OT_leave_play(bpy.types.Operator):
    """Stop playing, and put everything back"""

    bl_idname = "puzzle_rooms.leave_play"
    bl_label = "Leave Play"

    def execute(self, context: Context) -> OperatorResult:
        end_play()
        return {"FINISHED"}


class IdleTimer(State):
    """Lets play notice that the player is idle. It exists while play listens to the mouse and keys."""

    until = Until.LOAD

    def __init__(self) -> None:
        self.timer = bpy.context.window_manager.event_timer_add(0.25, window=bpy.context.window)

    def close(self) -> None:
        bpy.context.window_manager.event_timer_remove(self.timer)


class PUZZLE_ROOMS_OT_play_input(bpy.types.Operator):
    """Hand the mouse and keys to play, until the player is idle"""

    bl_idname = "puzzle_rooms.play_input"
    bl_label = "Play"
    bl_options = {"INTERNAL"}

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        from ...play.controls import Controls

        controls = Controls.current()
        if IdleTimer.current() or controls is None or context.window != controls.play_mode.window:
            return {"PASS_THROUGH"}
        IdleTimer().install()
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"} if controls.handle(context, event) else {"RUNNING_MODAL", "PASS_THROUGH"}

    def modal(self, context: Context, event: Event) -> OperatorResult:
        from ...play.controls import Controls

        controls = Controls.current()
        if controls is None or (controls.idle and event.type == "TIMER"):
            self.cancel(context)
            return {"CANCELLED", "PASS_THROUGH"}
        try:
            return {"RUNNING_MODAL"} if controls.handle(context, event) else {"PASS_THROUGH"}
        except Exception:  # Blender ends the operator without calling `cancel`
            self.cancel(context)
            raise

    def cancel(self, context: Context) -> None:
        IdleTimer.drop()


class PUZZLE_ROOMS_OT_animate(RoomOrLevelOperator):
    """Keyframe this room's best solution, or those of its whole level in order, from the scene's first frame"""

    bl_idname = "puzzle_rooms.animate"
    bl_label = "Animate Solution"

    def act(self, context: Context) -> Outcome:
        from ...levels.animating import animate_level

        scene = context.scene
        scene_index = SceneIndex(context.scene)
        if level := level_of(context.view_layer.objects.active):
            rooms = level.rooms(scene_index)
            last = animate_level(level, scene_index)
        else:
            rooms = [editable_room(context)]
            last = animation.animate(rooms[0], scene_index)
        scene.frame_end = max(scene.frame_end, last)
        spared = (obj for room in rooms for obj in scene_index.members(room).parts.values() if has_artists_keys(obj))
        return summed_up(
            f"Animated frames {scene.frame_start} to {last}",
            [f"{obj.name} has keys of your own, and was left to them" for obj in spared],
        )


class PUZZLE_ROOMS_OT_remove_animation(RoomOrLevelOperator):
    """Remove the keys that Animate Solution made. Your own keys stay"""

    bl_idname = "puzzle_rooms.remove_animation"
    bl_label = "Remove Animation"

    def act(self, context: Context) -> Outcome:
        from ...levels.animating import remove_level_animation

        if level := level_of(context.view_layer.objects.active):
            level.check_editable()
            remove_level_animation(level, SceneIndex(context.scene))
        else:
            animation.remove_animation(editable_room(context), SceneIndex(context.scene))
        return Outcome("Removed the animation")
