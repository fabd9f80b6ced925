"""Operators that play a room, or animate its solution."""

from bpy.types import Context

from .. import animation, jobs
from ..background import Outcome
from ..rooms.census import Census
from ..rooms.keys import has_artists_keys
from .base import Action
from .manage import editable_room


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
        return jobs.summed_up(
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


CLASSES = (Animate, RemoveAnimation)
