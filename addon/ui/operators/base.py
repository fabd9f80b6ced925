"""What operators share: a reason for each failed poll, errors as messages, and slow work in the background."""

from contextlib import suppress
from typing import Any, ClassVar, Literal

import bpy
from bpy.types import Context, OperatorProperties

from ....solver_core.errors import PuzzleError
from ....solver_core.progress import ignore
from ...common.steps import finished
from ...gates.leaves import shut_gates
from ...jobs import background
from ...jobs.background import BackgroundState
from ...jobs.work import Outcome, Work, with_levels_following
from ...rooms.changes.board_scan import BoardScan
from ...rooms.rest_poses import end_play
from ...rooms.room import Room, SceneError
from ...rooms.scene_index import SceneIndex
from ...window.renaming import follow_root_name
from ...window.room_list import RoomListCache
from ...window.viewport import active_room

OperatorResult = set[Literal["RUNNING_MODAL", "CANCELLED", "FINISHED", "PASS_THROUGH", "INTERFACE"]]
NO_ROOM = "Select a room first"


def current_room(context: Context) -> Room:
    room = active_room(context)
    if room is None:
        raise SceneError(NO_ROOM)
    return room


class BaseOperator(bpy.types.Operator):
    """Runs `act` with the care that every button needs.

    Subclasses implement `act`. If it returns Work, a click runs that in the background and a script waits.
    """

    bl_options = {"UNDO"}
    needs_room: ClassVar[bool] = False
    changes_scene: ClassVar[bool] = True
    rearranges_level: ClassVar[bool] = False  # which takes long in a large one

    def act(self, context: Context) -> Work | Outcome | None:
        raise NotImplementedError

    @classmethod
    def poll_failure(cls, context: Context) -> str:
        if cls.changes_scene and context.mode != "OBJECT":
            return "Switch to Object Mode first; rooms are not changed in Edit Mode or any other"
        if cls.changes_scene and context.scene.library:
            return "This scene is linked from another file"
        return NO_ROOM if cls.needs_room and active_room(context) is None else ""

    @classmethod
    def poll(cls, context: Context) -> bool:
        if poll_failure := cls.poll_failure(context):
            cls.poll_message_set(poll_failure)
        return not poll_failure

    def execute(self, context: Context) -> OperatorResult:
        stopped = self._prepare(context)
        status = self._carry_out(context)
        if stopped:  # or the artist would take it for finished
            self.tell(stopped)
            state = BackgroundState.get()
            if not (state.outcome and state.outcome.message):
                state.outcome = stopped
        return status

    def _carry_out(self, context: Context) -> OperatorResult:
        try:
            result = self.act(context)
            if self.rearranges_level and self.was_clicked and not isinstance(result, Work):
                from ...jobs.levels import lay_again

                result = lay_again(result or Outcome(""))
            if isinstance(result, Work):
                result = self._run(context, result)
                if result is None:
                    return {"CANCELLED"}  # the scene has not changed yet, so there is no undo step yet
            elif self.changes_scene:
                followed = with_levels_following(context, result or Outcome(""))
                if followed.message:
                    result = followed
        except PuzzleError as error:
            result = Outcome(str(error), "ERROR")
        finally:
            RoomListCache.drop()
        return self._conclude(result)

    def _prepare(self, context: Context) -> Outcome | None:
        """Ends play and any work that would be in the way, shuts the gates, and brings the rooms' names up to date.

        Returns the outcome of any work that it has cut short.
        """
        end_play()
        shut_gates(context.scene.objects)
        stopped: Outcome | None = background.interrupt() if self.changes_scene else None
        for room in SceneIndex(context.scene).rooms:  # a script may have renamed one since Blender last updated
            follow_root_name(room, context.scene)
        return stopped

    def _conclude(self, outcome: Outcome | None) -> OperatorResult:
        """Shows the outcome in the panel and reports it."""
        state = BackgroundState.get()
        state.outcome = outcome
        state.label = self.bl_label
        if outcome is None or not outcome.message:
            return {"FINISHED"}
        self.tell(outcome)
        return {"CANCELLED" if outcome.level == "ERROR" else "FINISHED"}

    def tell(self, outcome: Outcome) -> None:
        self.report({outcome.level}, outcome.message)  # type: ignore[arg-type]

    @property
    def was_clicked(self) -> bool:
        """Whether a person in a window asked for this, and no script that waits for it."""
        return self.options.is_invoke and not bpy.app.background

    def _run(self, context: Context, work: Work) -> Outcome | None:
        if not self.was_clicked:
            return finished(work.applying(context, list(work.task(ignore))))
        return background.run(context, self.bl_label, work)


class ReplacesBoard(BaseOperator):
    """Rebuilds a room, which would lose moves of pieces that were not read yet. A click asks, and a script must say."""

    discard_moves: bpy.props.BoolProperty(
        name="Discard Moves",
        description="Go ahead even if pieces were moved and Read Board from Scene has not read them",
        options={"HIDDEN", "SKIP_SAVE"},
    )

    def rooms_at_stake(self, context: Context) -> list[Room]:
        return [current_room(context)]

    def invoke(self, context: Context, event: bpy.types.Event) -> OperatorResult:
        end_play()
        with suppress(PuzzleError):  # execute reports it
            rooms = [] if self.discard_moves else self.rooms_at_stake(context)
            if len(rooms) == 1 and BoardScan(rooms[0], SceneIndex(context.scene)).has_unread_moves():
                self.discard_moves = True
                return set(
                    context.window_manager.invoke_confirm(
                        self,
                        event,
                        title=f"Discard your changes to the board of {rooms[0].root.name}?",
                        message="To keep them, cancel and press Read Board from Scene.",
                        confirm_text="Discard",
                        icon="WARNING",
                    )
                )
        return self.execute(context)


def choice(label: str, **descriptions: str) -> Any:
    """Declares an operator's enum, whose first item is the default."""
    items = [(name, name.replace("_", " ").title(), text) for name, text in descriptions.items()]
    return bpy.props.EnumProperty(name=label, items=items, options={"SKIP_SAVE"})


def chosen_description(properties: Any, enum: str) -> str:
    return str(properties.bl_rna.properties[enum].enum_items[getattr(properties, enum)].description)


class ScopedOperator(BaseOperator):
    """An operator with a `scope`, whose description is its tooltip."""

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return chosen_description(properties, "scope")
