"""Operators that play a room, or animate its solution."""

import bpy
from bpy.types import Context, Event

from ..jobs.work import Outcome, summed_up
from ..rooms import animation
from ..rooms.keyframes import has_artists_keys
from ..rooms.rest_poses import end_play
from ..rooms.scene_index import SceneIndex
from ..state import State, Until
from .base import BaseOperator, OperatorResult, current_room
from .manage import editable_room


class PUZZLE_ROOMS_OT_play(BaseOperator):
    """Play this room in the viewport. Leaving puts everything back"""

    bl_idname, bl_label, bl_options = "puzzle_rooms.play", "Play Room", set()
    needs_room, changes_scene = True, False

    @classmethod
    def poll_failure(cls, context: Context) -> str:
        return "Switch to Object Mode to play" if context.mode != "OBJECT" else super().poll_failure(context)

    def act(self, context: Context) -> None:
        from ..play.play_mode import PlayMode

        play_mode = PlayMode(context, current_room(context))
        if not bpy.app.background:
            with play_mode.guard():
                from ..play.controls import Controls

                Controls(play_mode)


class PUZZLE_ROOMS_OT_leave_play(bpy.types.Operator):
    """Stop playing, and put everything back"""

    bl_idname, bl_label = "puzzle_rooms.leave_play", "Leave Play"

    def execute(self, context: Context) -> OperatorResult:
        end_play()
        return {"FINISHED"}


class IdleTimer(State):
    """Exists while play listens to the mouse and keys, and lets it notice that the player is idle."""

    until = Until.LOAD

    def __init__(self) -> None:
        self.timer = bpy.context.window_manager.event_timer_add(0.25, window=bpy.context.window)

    def close(self) -> None:
        bpy.context.window_manager.event_timer_remove(self.timer)


class PUZZLE_ROOMS_OT_play_input(bpy.types.Operator):
    """Hand the mouse and keys to play, until the player is idle"""

    bl_idname, bl_label, bl_options = "puzzle_rooms.play_input", "Play", {"INTERNAL"}

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        from ..play.controls import Controls

        controls = Controls.current()
        if IdleTimer.current() or controls is None or context.window != controls.play_mode.window:
            return {"PASS_THROUGH"}
        IdleTimer().install()
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"} if controls.handle(context, event) else {"RUNNING_MODAL", "PASS_THROUGH"}

    def modal(self, context: Context, event: Event) -> OperatorResult:
        from ..play.controls import Controls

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


class PUZZLE_ROOMS_OT_animate(BaseOperator):
    """Keyframe this room's best solution, from the scene's first frame"""

    bl_idname, bl_label = "puzzle_rooms.animate", "Animate Solution"
    needs_room = True

    def act(self, context: Context) -> Outcome:
        room, scene = editable_room(context), context.scene
        scene_index = SceneIndex(scene)
        last = animation.animate(room, scene_index)
        scene.frame_end = max(scene.frame_end, last)
        spared = filter(has_artists_keys, scene_index.members(room).parts.values())
        return summed_up(
            f"Animated frames {scene.frame_start} to {last}",
            [f"{obj.name} has keys of your own, and was left to them" for obj in spared],
        )


class PUZZLE_ROOMS_OT_remove_animation(BaseOperator):
    """Remove the keys that Animate Solution made. Your own keys stay"""

    bl_idname, bl_label = "puzzle_rooms.remove_animation", "Remove Animation"
    needs_room = True

    def act(self, context: Context) -> Outcome:
        animation.remove_animation(editable_room(context), SceneIndex(context.scene))
        return Outcome("Removed the animation")
