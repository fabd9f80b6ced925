"""What a slow button does, in two halves: a task that any process can run, and how Blender applies its results."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from bpy.types import Context

from ...solver_core.progress import Progress
from ..common.steps import Steps

if TYPE_CHECKING:
    from ...solver_core.workers.job import Task


class Outcome(NamedTuple):
    """What an operator tells the user when it ends."""

    message: str
    level: str = "INFO"  # or WARNING, or ERROR


# It may be dropped at any step and begun again, so it changes the scene only in its last, unless in_place.
ApplyResult = Steps[Outcome]
IN_PLACE = Progress(1, 1)  # work that yields this very one is in_place from then on


class Work(NamedTuple):
    """A task, and the function that applies its results to the scene."""

    task: Task[Any]
    # This may run after undo, so it looks Blender's data up afresh.
    apply: Callable[[Context, list[Any]], Outcome | ApplyResult]
    quick_to_try: bool = True  # the task reports progress often enough to be stopped in time
    changes_scene: bool = True
    in_place: bool = False  # each of its steps changes the scene for good, so it is stopped and never begun again
    runs_to_its_end: bool = False  # once it is in place, since half of it would be of no use

    def applying(self, context: Context, results: list[Any]) -> ApplyResult:
        applied = self.apply(context, results)
        outcome = applied if isinstance(applied, Outcome) else (yield from applied)
        return with_levels_following(context, outcome) if self.changes_scene else outcome


def with_levels_following(context: Context, outcome: Outcome) -> Outcome:
    """Brings levels in step with their rooms in the same undo step, and adds any warnings to the outcome."""
    from ..levels.joining import follow_rooms

    warnings = follow_rooms(context.scene)
    return summed_up(outcome.message, warnings) if warnings else outcome


def summed_up(done: str, warnings: Sequence[str]) -> Outcome:
    """Returns an outcome that says what was done, gives the first warning and counts the others."""
    if not warnings:
        return Outcome(done)
    more = f" (and {len(warnings) - 1} more)" if len(warnings) > 1 else ""
    start = f"{done}. " if done else ""
    return Outcome(f"{start}{warnings[0]}{more}", "WARNING")
