"""Operators that play a room, or animate its solution."""

from typing import Any, ClassVar

import bpy
from bpy.types import Context, Event

from .. import animation
from ..jobs.work import Outcome, summed_up
from ..rooms.census import Census
from ..rooms.keys import has_artists_keys
from ..rooms.posing import end_play
from .base import Action, current_room
from .manage import editable_room


class Play(Action):
    """Play this room in the viewport. Leaving puts everything back"""

    bl_idname, bl_label, bl_options = "puzzle_rooms.play", "Play Room", set()
    needs_room, changes_scene = True, False

    @classmethod
    def obstacle(cls, context: Context) -> str:
        return "Switch to Object Mode to play" if context.mode != "OBJECT" else super().obstacle(context)

    def act(self, context: Context) -> None:
        from ..play.sitting import Sitting

        sitting = Sitting(context, current_room(context))
        if not bpy.app.background:
            with sitting.guard():
                from ..play.controls import Controls

                Controls(sitting)


class LeavePlay(bpy.types.Operator):
    """Stop playing, and put everything back"""

    bl_idname, bl_label = "puzzle_rooms.leave_play", "Leave Play"

    def execute(self, context: Context) -> set[Any]:
        end_play()
        return {"FINISHED"}


class PlayInput(bpy.types.Operator):
    """Hand the mouse and keys to play, until the player is idle"""

    bl_idname, bl_label, bl_options = "puzzle_rooms.play_input", "Play", {"INTERNAL"}
    pulses: ClassVar[list[bpy.types.Timer]] = []  # while it listens: the timer that lets it notice idleness

    def invoke(self, context: Context, event: Event) -> set[Any]:
        from ..play.controls import Controls

        controls = Controls.current
        if self.pulses or controls is None or context.window != controls.sitting.window:
            return {"PASS_THROUGH"}
        self.pulses.append(context.window_manager.event_timer_add(0.25, window=context.window))
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"} if controls.handle(context, event) else {"RUNNING_MODAL", "PASS_THROUGH"}

    def modal(self, context: Context, event: Event) -> set[Any]:
        from ..play.controls import Controls

        controls = Controls.current
        if controls is None or (controls.idle and event.type == "TIMER"):
            self.cancel(context)
            return {"CANCELLED", "PASS_THROUGH"}
        try:
            return {"RUNNING_MODAL"} if controls.handle(context, event) else {"PASS_THROUGH"}
        except Exception:  # Blender ends the operator without calling `cancel`
            self.cancel(context)
            raise

    def cancel(self, context: Context) -> None:
        self.unregister()

    @classmethod
    def unregister(cls) -> None:
        while cls.pulses:
            bpy.context.window_manager.event_timer_remove(cls.pulses.pop())


class Animate(Action):
    """Keyframe this room's best solution, from the scene's first frame"""

    bl_idname, bl_label = "puzzle_rooms.animate", "Animate Solution"
    needs_room = True

    def act(self, context: Context) -> Outcome:
        room, scene = editable_room(context), context.scene
        census = Census(scene)
        last = animation.animate(room, census)
        scene.frame_end = max(scene.frame_end, last)
        spared = filter(has_artists_keys, census.members(room).parts.values())
        return summed_up(
            f"Animated frames {scene.frame_start} to {last}",
            [f"{obj.name} has keys of your own, and was left to them" for obj in spared],
        )


class RemoveAnimation(Action):
    """Remove the keys that Animate Solution made. Your own keys stay"""

    bl_idname, bl_label = "puzzle_rooms.remove_animation", "Remove Animation"
    needs_room = True

    def act(self, context: Context) -> Outcome:
        animation.remove_animation(editable_room(context), Census(context.scene))
        return Outcome("Removed the animation")


CLASSES = (Play, LeavePlay, PlayInput, Animate, RemoveAnimation)
