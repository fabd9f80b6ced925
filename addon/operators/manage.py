"""Operators that keep, rename, copy and delete rooms."""

from typing import Any

import bpy
from bpy.props import IntProperty, StringProperty
from bpy.types import Context

from ...solver_core.labels import counted
from .. import viewport
from ..jobs.work import Outcome
from ..rooms import duplicating, lifecycle
from ..rooms.census import Census
from ..rooms.protection import candidates
from ..rooms.room import Room, SceneError
from .base import Action, current_room


def editable_room(context: Context) -> Room:
    room = current_room(context)
    room.check_editable()
    return room


class Keep(Action):
    """Protect this room from Clear on Generate, Discard Candidates and the bulk re-roll, or stop doing so"""

    bl_idname, bl_label = "puzzle_rooms.keep", "Keep Room"
    uid: IntProperty(description="A row's room; 0 is the current one", options={"HIDDEN", "SKIP_SAVE"})

    def act(self, context: Context) -> None:
        census = Census(context.scene)
        room = census.find(self.uid) or current_room(context)
        room.check_editable()
        lifecycle.set_keep(room, not room.memory.keep, census)


class Rename(Action):
    """Change this room's id, which names its files in an export"""

    bl_idname, bl_label, bl_property = "puzzle_rooms.rename", "Rename Room", "name"
    needs_room = True
    name: StringProperty(name="Id", options={"SKIP_SAVE"})

    def invoke(self, context: Context, event: bpy.types.Event) -> set[Any]:
        room = current_room(context)
        puzzle = Census(context.scene).puzzles.get(room)
        self.name = puzzle.id if puzzle else room.root.name
        return set(context.window_manager.invoke_props_dialog(self))

    def act(self, context: Context) -> None:
        room, census, name = editable_room(context), Census(context.scene), self.name.strip()
        if not name:
            raise SceneError("A room needs a name")
        if any(puzzle.id == name for other, puzzle in census.puzzles.items() if other != room):
            raise SceneError(f"Another room is called {name}")
        lifecycle.rename(room, name, census)


class Duplicate(Action):
    """Copy this room with its dressing, and keep the copy"""

    bl_idname, bl_label = "puzzle_rooms.duplicate", "Duplicate Room"
    needs_room = True

    def act(self, context: Context) -> Outcome:
        twin = duplicating.duplicate(editable_room(context), Census(context.scene))
        viewport.show(context, [twin])
        return Outcome(f"Duplicated as {twin.puzzle.id}")


class Delete(Action):
    """Delete this room. Its dressing stays in the scene"""

    bl_idname, bl_label = "puzzle_rooms.delete", "Delete Room"
    needs_room = True

    def act(self, context: Context) -> Outcome:
        room = editable_room(context)
        name = room.root.name
        dressing = lifecycle.delete([room], Census(context.scene))
        return Outcome(f"Deleted {name}" + f", but not its dressing ({counted(dressing, 'object')})" * bool(dressing))


class Discard(Action):
    """Delete every room that was not kept, imported, moved, renamed, edited or dressed"""

    bl_idname, bl_label = "puzzle_rooms.discard", "Discard Candidates"

    def act(self, context: Context) -> Outcome:
        census = Census(context.scene)
        spare = candidates(census)
        lifecycle.delete(spare, census)
        kept = len(census.rooms) - len(spare)
        return Outcome(f"Discarded {counted(len(spare), 'candidate')}" + f"; {kept} protected" * bool(kept))


CLASSES = (Keep, Rename, Duplicate, Delete, Discard)
