"""Operators that keep, rename, copy and delete rooms."""

import bpy
from bpy.props import IntProperty, StringProperty
from bpy.types import Context

from ....solver_core.labels import counted
from ...jobs.room_by_room import discard
from ...jobs.work import Outcome, Work
from ...rooms.building import duplicating, lifecycle
from ...rooms.building.separating import separate
from ...rooms.room import Room, SceneError
from ...rooms.scene_index import SceneIndex
from ...window import viewport
from .base import BaseOperator, OperatorResult, current_room


def editable_room(context: Context) -> Room:
    room = current_room(context)
    room.check_editable()
    return room


class PUZZLE_ROOMS_OT_keep(BaseOperator):
    """Keep this room, or stop doing so. Export All takes kept rooms, and nothing replaces or deletes them in bulk"""

    bl_idname = "puzzle_rooms.keep"
    bl_label = "Keep Room"
    uid: IntProperty(description="A row's room; 0 is the current one", options={"HIDDEN", "SKIP_SAVE"})

    def act(self, context: Context) -> None:
        scene_index = SceneIndex(context.scene)
        room = scene_index.find(self.uid) or current_room(context)
        room.check_editable()
        lifecycle.set_keep(room, not room.metadata.keep, scene_index)


class PUZZLE_ROOMS_OT_rename(BaseOperator):
    """Change this room's id, which names its files in an export"""

    bl_idname = "puzzle_rooms.rename"
    bl_label = "Rename Room"
    bl_property = "name"
    needs_room = True
    name: StringProperty(name="Id", options={"SKIP_SAVE"})

    def invoke(self, context: Context, event: bpy.types.Event) -> OperatorResult:
        room = current_room(context)
        puzzle = SceneIndex(context.scene).puzzles.get(room)
        self.name = puzzle.id if puzzle else room.root.name
        return set(context.window_manager.invoke_props_dialog(self))

    def act(self, context: Context) -> None:
        room = editable_room(context)
        scene_index = SceneIndex(context.scene)
        name = self.name.strip()
        if not name:
            raise SceneError("A room needs a name")
        if any(puzzle.id == name for other, puzzle in scene_index.puzzles.items() if other != room):
            raise SceneError(f"Another room is called {name}")
        lifecycle.rename(room, name, scene_index)


class PUZZLE_ROOMS_OT_duplicate(BaseOperator):
    """Copy this room with its dressing, and keep the copy"""

    bl_idname = "puzzle_rooms.duplicate"
    bl_label = "Duplicate Room"
    needs_room = True

    def act(self, context: Context) -> Outcome:
        twin = duplicating.duplicate(editable_room(context), SceneIndex(context.scene))
        viewport.show(context, [twin])
        return Outcome(f"Duplicated as {twin.puzzle.id}")


class PUZZLE_ROOMS_OT_separate(BaseOperator):
    """Make each merged column, lamp and wall of this box room an object of its own, so that you can move it"""

    bl_idname = "puzzle_rooms.separate"
    bl_label = "Separate Parts"
    needs_room = True

    def act(self, context: Context) -> Outcome:
        room = editable_room(context)
        if not room.merged_groups:
            return Outcome(f"{room.root.name} has no parts that can be separated", "WARNING")
        if whole := separate(room, SceneIndex(context.scene)):
            return Outcome(f"Separated all but {', '.join(whole)}, which you have worked on", "WARNING")
        return Outcome(f"Separated the parts of {room.root.name}")


class PUZZLE_ROOMS_OT_delete(BaseOperator):
    """Delete this room. Its dressing, and any part that you worked on, stay in the scene"""

    bl_idname = "puzzle_rooms.delete"
    bl_label = "Delete Room"
    needs_room = True

    def act(self, context: Context) -> Outcome:
        room = editable_room(context)
        name = room.root.name
        dressing = lifecycle.delete([room], SceneIndex(context.scene))
        if dressing:
            return Outcome(f"Deleted {name}, but not your work on it ({counted(dressing, 'object')})")
        return Outcome(f"Deleted {name}")


class PUZZLE_ROOMS_OT_discard(BaseOperator):
    """Delete every room that was not kept, imported, moved, renamed, edited or dressed"""

    bl_idname = "puzzle_rooms.discard"
    bl_label = "Delete Unkept Rooms"

    def act(self, context: Context) -> Work:
        return discard(SceneIndex(context.scene).rooms)
