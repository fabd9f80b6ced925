"""A job's two halves: a task that any process can run, and what is then done in Blender with its results."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from bpy.types import Context

from ...solver_core.errors import Cancelled
from ...solver_core.progress import Progress
from ..steps import Steps

if TYPE_CHECKING:
    from ...solver_core.workers.job import Task

INSTANT_SECONDS = 0.04  # work that takes less is not worth a process


class Outcome(NamedTuple):
    message: str
    level: str = "INFO"  # or WARNING, or ERROR


Landing = Steps[Outcome]  # it may be dropped at any step and begun again, so it changes the scene only in its last


class Work(NamedTuple):
    task: Task[Any]
    land: Callable[[Context, list[Any]], Outcome | Landing]  # may run after undo, so it looks Blender's data up afresh
    quick_to_try: bool = True  # the task reports progress often enough to be stopped in time
    changes_scene: bool = True

    def landing(self, context: Context, results: list[Any]) -> Landing:
        landed = self.land(context, results)
        return landed if isinstance(landed, Outcome) else (yield from landed)


def at_once(task: Task[Any]) -> list[Any] | None:
    """The results, if they come within a blink."""
    deadline = time.monotonic() + INSTANT_SECONDS

    def watch(progress: Progress) -> None:
        if time.monotonic() > deadline and progress.fraction < 1:
            raise Cancelled

    try:
        return list(task(watch))
    except Cancelled:
        return None


def summed_up(done: str, warnings: Sequence[str]) -> Outcome:
    if not warnings:
        return Outcome(done)
    more = f" (and {len(warnings) - 1} more)" if len(warnings) > 1 else ""
    return Outcome(f"{done}. {warnings[0]}{more}", "WARNING")
