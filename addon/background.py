"""Runs slow work in a worker process while the window stays live, and lands its result as one undo step."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import bpy
from bpy.app.handlers import persistent
from bpy.types import Context

from ..solver_core.errors import Cancelled, PuzzleError
from ..solver_core.progress import Progress
from . import catalogue, viewport
from .rooms.posing import end_play

if TYPE_CHECKING:
    from ..solver_core.workers.job import Job, Task

INSTANT_SECONDS = 0.05  # work that takes less is not worth a process
POLL_SECONDS = 0.05


class Outcome(NamedTuple):
    message: str
    level: str = "INFO"  # or WARNING, or ERROR


class Work(NamedTuple):
    task: Task[Any]
    land: Callable[[Context, list[Any]], Outcome]  # may run after undo, so it must look Blender's data up afresh
    quick_to_try: bool = True  # the task reports progress often enough to be stopped in time
    changes_scene: bool = True


@dataclass
class Running:
    label: str
    work: Work
    job: Job[Any]
    scene: int
    failure: str = ""
    cancelled: bool = False


@dataclass
class State:
    running: Running | None = None
    outcome: Outcome | None = None  # the last one, for the panel
    label: str = ""  # of the operator that it is from


state = State()


def try_at_once(work: Work) -> list[Any] | None:
    return at_once(work.task) if work.quick_to_try else None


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


def start(context: Context, label: str, work: Work) -> None:
    from ..solver_core.workers.job import Job

    state.running, state.outcome = Running(label, work, Job(work.task), context.scene.session_uid), None
    bpy.app.timers.register(tick, first_interval=POLL_SECONDS)


def cancel() -> None:
    """What is finished still lands."""
    if state.running:
        state.running.cancelled = True
        state.running.job.cancel()


@persistent
def abandon(*_: Any) -> None:
    cancel()
    state.running = state.outcome = None
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)


def tick() -> float | None:
    running = state.running
    if running is None:
        return None
    try:
        running.job.poll()
    except PuzzleError as error:
        running.failure = str(error)
    viewport.redraw()
    windows = bpy.context.window_manager.windows
    window = next((each for each in windows if each.scene.session_uid == running.scene), None)
    if not any(scene.session_uid == running.scene for scene in bpy.data.scenes):
        abandon()
        return None
    if not running.job.done or window is None or is_mid_gesture(window):
        return POLL_SECONDS
    state.running = None
    with bpy.context.temp_override(window=window):
        state.outcome, state.label = _land(running), running.label
    catalogue.forget()
    return None


def is_mid_gesture(window: bpy.types.Window) -> bool:
    """An undo step pushed now would split the artist's own."""
    active = window.view_layer.objects.active
    return bool(active and active.mode != "OBJECT") or any("UNDO" in each.bl_options for each in window.modal_operators)


def _land(running: Running) -> Outcome:
    ending = running.failure or "Cancelled" * running.cancelled
    if not running.job.results:
        return Outcome(ending, "ERROR" if running.failure else "INFO")
    end_play()
    try:
        message, level = running.work.land(bpy.context, running.job.results)
    except PuzzleError as error:
        return Outcome(str(error), "ERROR")
    if running.work.changes_scene:
        bpy.ops.ed.undo_push(message=running.label)
    return Outcome(f"{ending}. {message}" if ending else message, "ERROR" if running.failure else level)
