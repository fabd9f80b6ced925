"""Operators that generate or prove puzzles."""

import bpy
from bpy.types import Context

from ....solver_core.generation.batch import Batch
from ...common.state import State, Until
from ...jobs import background, generating, proving
from ...jobs.work import Outcome, Work, summed_up
from ...rooms.building import lifecycle
from ...rooms.building.stored_board import check_moves_read
from ...rooms.room import Room, SceneError
from ...rooms.scene_index import SceneIndex
from ...window import viewport
from ...window.properties import settings_of
from ...window.room_list import cached_rooms, current_row
from .base import BaseOperator, OperatorResult, ReplacesBoard, ScopedOperator, choice, current_room


class PUZZLE_ROOMS_OT_generate(BaseOperator):
    """Generate proven puzzles, and build them as rooms from the 3D cursor"""

    bl_idname = "puzzle_rooms.generate"
    bl_label = "Generate Puzzle Rooms"

    def act(self, context: Context) -> Work:
        return generating.generate(context)


class PUZZLE_ROOMS_OT_cancel(bpy.types.Operator):
    """Stop, and keep the puzzles that are finished"""

    bl_idname = "puzzle_rooms.cancel"
    bl_label = "Cancel"

    def execute(self, context: Context) -> OperatorResult:
        background.cancel()
        return {"FINISHED"}


class PUZZLE_ROOMS_OT_verify(ScopedOperator):
    bl_idname = "puzzle_rooms.verify"
    bl_label = "Verify Puzzle"
    scope: choice("Scope", CURRENT="Solve this room's puzzle afresh", ALL="Solve every room's puzzle afresh")

    def act(self, context: Context) -> Work:
        return proving.verify_rooms(SceneIndex(context.scene).rooms if self.scope == "ALL" else [current_room(context)])


class PUZZLE_ROOMS_OT_reroll(ScopedOperator, ReplacesBoard):
    bl_idname = "puzzle_rooms.reroll"
    bl_label = "Re-roll Puzzle"
    scope: choice(
        "Scope",
        CURRENT="Draw a new board from this room's own settings. Its name, place and dressing stay",
        NOT_UNIQUE="Look for a unique board for each unkept room that has several solutions",
    )

    def rooms_at_stake(self, context: Context) -> list[Room]:
        return [] if self.scope == "NOT_UNIQUE" else [current_room(context)]

    def act(self, context: Context) -> Work:
        if self.scope == "NOT_UNIQUE":
            return generating.reroll_not_unique(context)
        return generating.reroll(context, current_room(context), self.discard_moves)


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


class PUZZLE_ROOMS_OT_choose_target(bpy.types.Operator):
    """Choose the room that gets this puzzle"""

    # An operator of its own, because one that a search has started cannot ask a question afterwards.
    bl_idname = "puzzle_rooms.choose_target"
    bl_label = "Choose Room"
    bl_property = "target"
    bl_options = {"INTERNAL"}
    target: bpy.props.EnumProperty(name="Room", items=_targets)

    def invoke(self, context: Context, event: bpy.types.Event) -> OperatorResult:
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Context) -> OperatorResult:
        bpy.ops.puzzle_rooms.use_in("INVOKE_DEFAULT", True, target=self.target)  # type: ignore[attr-defined]
        return {"FINISHED"}


class PUZZLE_ROOMS_OT_use_in(ReplacesBoard):
    """Put this room's puzzle into another room, which keeps its name, place, look and dressing"""

    bl_idname = "puzzle_rooms.use_in"
    bl_label = "Use This Puzzle In…"
    needs_room = True
    target: bpy.props.EnumProperty(
        name="Room", description="The id of the room that gets the puzzle", items=_targets, options={"SKIP_SAVE"}
    )

    def invoke(self, context: Context, event: bpy.types.Event) -> OperatorResult:
        if self.properties.is_property_set("target", ghost=False) or not _targets(self, context):
            return super().invoke(context, event)
        bpy.ops.puzzle_rooms.choose_target("INVOKE_DEFAULT")  # type: ignore[attr-defined]
        return {"CANCELLED"}

    def rooms_at_stake(self, context: Context) -> list[Room]:
        source = current_room(context)
        rows = cached_rooms(context).everything
        others = (room for room in SceneIndex(context.scene).rooms if room != source)
        return [room for room in others if rows[room.root.session_uid].name == self.target][:1]

    def act(self, context: Context) -> Outcome:
        source = current_room(context)
        scene_index = SceneIndex(context.scene)
        puzzle = source.puzzle
        name = self.target  # the enum's items change with the active room
        target = next(iter(self.rooms_at_stake(context)), None)
        if target is None:
            raise SceneError("There is no other room to put this puzzle in")
        if not source.is_proven:
            raise SceneError(f"The puzzle of {source.root.name} was changed by hand; verify it first")
        target.check_editable()
        if not self.discard_moves:
            check_moves_read(target, scene_index)
        chosen = target.metadata.protected or "its puzzle was chosen for it"
        lifecycle.update(target, target.puzzle.replaced_with(puzzle), scene_index, protected=chosen)
        viewport.show(context, [target])
        return summed_up(f"{name} now holds the puzzle of {puzzle.id}", scene_index.mesh_caches.warnings)


class PUZZLE_ROOMS_OT_use_settings(ReplacesBoard):
    """Put a new puzzle, from the mode and settings above, into this room. Its name, place, look and dressing stay"""

    bl_idname = "puzzle_rooms.use_settings"
    bl_label = "New Puzzle from Settings"
    needs_room = True

    def invoke(self, context: Context, event: bpy.types.Event) -> OperatorResult:
        row = current_row(context)
        mode = settings_of(context).chosen_mode()
        if row is None or row.puzzle is None or row.puzzle.mode is mode:
            return super().invoke(context, event)
        return set(
            context.window_manager.invoke_confirm(
                self,
                event,
                title=f"Turn this {row.puzzle.mode.label} room into {mode.label}?",
                message="To keep its mode, cancel and press Load from Room.",
                confirm_text="Change Mode",
                icon="QUESTION",
            )
        )

    def act(self, context: Context) -> Work:
        panel = settings_of(context)
        like = Batch(panel.chosen_mode(), panel.read()[0], panel.seed.strip())
        return generating.reroll(context, current_room(context), self.discard_moves, like)
