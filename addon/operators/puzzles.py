"""Operators that generate or prove puzzles."""

import bpy
from bpy.types import Context

from ...solver_core.generation.batch import Batch
from ..jobs import background, generating, proving
from ..jobs.work import Outcome, Work, summed_up
from ..rooms import lifecycle
from ..rooms.room import SceneError
from ..rooms.scene_index import SceneIndex
from ..state import State, Until
from ..ui import viewport
from ..ui.properties import settings_of
from ..ui.room_list import cached_rooms
from .base import BaseOperator, OperatorResult, ScopedOperator, choice, current_room


class PUZZLE_ROOMS_OT_generate(BaseOperator):
    """Generate proven puzzles, and build them as rooms from the 3D cursor"""

    bl_idname, bl_label = "puzzle_rooms.generate", "Generate Puzzle Rooms"

    def act(self, context: Context) -> Work:
        return generating.generate(context)


class PUZZLE_ROOMS_OT_cancel(bpy.types.Operator):
    """Stop, and keep the puzzles that are finished"""

    bl_idname, bl_label = "puzzle_rooms.cancel", "Cancel"

    def execute(self, context: Context) -> OperatorResult:
        background.cancel()
        return {"FINISHED"}


class PUZZLE_ROOMS_OT_verify(ScopedOperator):
    bl_idname, bl_label = "puzzle_rooms.verify", "Verify Puzzle"
    scope: choice("Scope", CURRENT="Solve this room's puzzle afresh", ALL="Solve every room's puzzle afresh")

    def act(self, context: Context) -> Work:
        return proving.verify_rooms(SceneIndex(context.scene).rooms if self.scope == "ALL" else [current_room(context)])


class PUZZLE_ROOMS_OT_reroll(ScopedOperator):
    bl_idname, bl_label = "puzzle_rooms.reroll", "Re-roll Puzzle"
    scope: choice(
        "Scope",
        CURRENT="Draw a new board from this room's own settings. Its name, place and dressing stay",
        NOT_UNIQUE="Look for a unique board for each candidate that has several solutions",
    )

    def act(self, context: Context) -> Work:
        if self.scope == "NOT_UNIQUE":
            return generating.reroll_not_unique(context)
        return generating.reroll(context, current_room(context))


class TargetItems(State):
    until = Until.UNREGISTER
    items: list[tuple[str, str, str]]  # Blender does not keep an enum's strings alive


def _targets(operator: object, context: Context | None) -> list[tuple[str, str, str]]:
    context = context or bpy.context
    active = viewport.active_room(context)
    own = active.root.session_uid if active else 0
    TargetItems.get().items = [
        (row.name, row.name, "") for row in cached_rooms(context).everything.values() if row.uid != own
    ]
    return TargetItems.get().items


class PUZZLE_ROOMS_OT_use_in(BaseOperator):
    """Put this room's puzzle into another room, which keeps its name, place, look and dressing"""

    bl_idname, bl_label, bl_property = "puzzle_rooms.use_in", "Use This Puzzle In…", "target"
    needs_room = True
    target: bpy.props.EnumProperty(name="Room", description="The id of the room that gets the puzzle", items=_targets)

    def invoke(self, context: Context, event: bpy.types.Event) -> OperatorResult:
        if not _targets(self, context):
            return self.execute(context)
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Context) -> Outcome:
        source, scene_index = current_room(context), SceneIndex(context.scene)
        puzzle, name = source.puzzle, self.target  # the enum's items change with the active room
        others = (room for room in scene_index.rooms if room != source)
        target = next(
            (room for room in others if cached_rooms(context).everything[room.root.session_uid].name == name), None
        )
        if target is None:
            raise SceneError("There is no other room to put this puzzle in")
        if not source.is_proven:
            raise SceneError(f"The puzzle of {source.root.name} was changed by hand; verify it first")
        target.check_editable()
        chosen = target.metadata.protected or "its puzzle was chosen for it"
        lifecycle.update(target, target.puzzle.replaced_with(puzzle), scene_index, protected=chosen)
        viewport.show(context, [target])
        return summed_up(f"{name} now holds the puzzle of {puzzle.id}", scene_index.mesh_caches.warnings)


class PUZZLE_ROOMS_OT_use_settings(BaseOperator):
    """Put a new puzzle, from the mode and settings above, into this room. Its name, place, look and dressing stay"""

    bl_idname, bl_label = "puzzle_rooms.use_settings", "New Puzzle from Settings"
    needs_room = True

    def act(self, context: Context) -> Work:
        panel = settings_of(context)
        return generating.reroll(
            context, current_room(context), Batch(panel.chosen_mode(), panel.read()[0], panel.seed.strip())
        )
