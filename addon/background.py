"""Runs a click's work while the window stays live, and lands its result as one undo step.

The task goes to a worker process, which a timer polls. The same timer then lands the results, a slice at a time.
"""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import bpy
from bpy.app.handlers import persistent
from bpy.types import Context

from ..solver_core.errors import PuzzleError
from ..solver_core.progress import Progress
from . import catalogue, viewport
from .jobs.work import Landing, Outcome, Work, at_once
from .rooms.posing import end_play
from .rooms.room import SceneError
from .steps import finished

if TYPE_CHECKING:
    from ..solver_core.workers.job import Job

POLL_SECONDS = 0.05
SLICE_SECONDS, LONGEST_SLICE = 0.03, 0.5


@dataclass
class Running:
    label: str
    work: Work
    scene: int
    job: Job[Any] | None = None  # until it is done
    results: list[Any] = field(default_factory=list)
    landing: Landing | None = None
    progress: Progress | None = None
    ending: Outcome | None = None  # why it is not complete
    wrap_up: bool = False
    paused: float = 0  # when its last slice ended

    def poll(self) -> None:
        if job := self.job:
            try:
                job.poll()
                if job.done:
                    job.poll()  # a failure comes after the last result
            except PuzzleError as error:
                self.ending = Outcome(str(error), "ERROR")
            self.results, self.progress, self.job = job.results, job.progress, None if job.done else job

    def land_for(self, seconds: float) -> Outcome | None:
        """None if there is more to do."""
        deadline = time.monotonic() + seconds
        try:
            if self.landing is None:
                self.landing = self.work.landing(bpy.context, self.results)
                next(self.landing)
            while time.monotonic() < deadline:
                self.progress = self.landing.send(self.wrap_up) or self.progress
        except StopIteration as end:
            outcome: Outcome = end.value
            return outcome
        except ReferenceError:
            if not self.paused:
                raise
            self.landing, self.paused = None, 0  # the artist has purged something that it had made
            return None
        self.paused = time.monotonic()
        return None


@dataclass
class State:
    running: Running | None = None
    outcome: Outcome | None = None  # the last one, for the panel
    label: str = ""  # of the operator that it is from


state = State()


def run(context: Context, label: str, work: Work) -> Outcome | None:
    """None if it takes more than a blink, and goes on in the background."""
    results = at_once(work.task) if work.quick_to_try else None
    if state.running:
        if results is None:
            raise SceneError(f"{state.running.label} is still running; wait for it, or cancel it")
        return finished(work.landing(context, results))
    if results is None:
        start(context, label, work)
        return None
    running = Running(label, work, context.scene.session_uid, results=results)
    outcome = running.land_for(SLICE_SECONDS)
    if outcome is None:
        _watch(running)
    return outcome


def start(context: Context, label: str, work: Work) -> None:
    from ..solver_core.workers.job import Job

    _watch(Running(label, work, context.scene.session_uid, Job(work.task)))


def _watch(running: Running) -> None:
    state.running, state.outcome = running, None
    bpy.app.timers.register(tick)


def percent_done(_: Any) -> float:
    return 100 * state.running.progress.fraction if state.running and state.running.progress else 0


def cancel() -> None:
    """The puzzles that are finished still land. If they are landing already, the rooms that are finished do."""
    if running := state.running:
        running.ending = running.ending or Outcome("Cancelled")
        if running.job:
            running.job.cancel()
        elif running.landing:
            running.wrap_up = True


@persistent
def interrupt(*_: Any) -> None:
    """Takes back what a landing has made so far, before undo or another change gets in its way. It begins again."""
    if (running := state.running) and running.landing:
        running.landing.close()
        running.landing, running.paused = None, 0


@persistent
def abandon(*_: Any) -> None:
    interrupt()
    cancel()
    state.running = state.outcome = None
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)


def tick() -> float | None:
    running = state.running
    if running is None:
        return None
    running.poll()
    viewport.redraw()
    windows = bpy.context.window_manager.windows
    window = next((each for each in windows if each.scene.session_uid == running.scene), None)
    if not any(scene.session_uid == running.scene for scene in bpy.data.scenes):
        abandon()
        return None
    if running.job or window is None or (running.work.changes_scene and is_mid_gesture(window)):
        return POLL_SECONDS
    state.running = None  # also if a bug strikes, which ends the timer
    with bpy.context.temp_override(window=window):
        outcome = _land(running)
    if outcome is None:
        state.running = running
        return 0
    state.outcome, state.label = outcome, running.label
    catalogue.forget()
    return None


def is_mid_gesture(window: bpy.types.Window) -> bool:
    """An undo step pushed now would split the artist's own."""
    active = window.view_layer.objects.active
    return bool(active and active.mode != "OBJECT") or any("UNDO" in each.bl_options for each in window.modal_operators)


def _land(running: Running) -> Outcome | None:
    ending = running.ending
    if ending and not running.results:
        return ending
    if running.work.changes_scene:
        end_play()
    # A heavy scene is slow to redraw after each slice, so slices grow with it, or the work would hardly advance.
    redrawing = time.monotonic() - running.paused if running.paused else 0
    try:
        outcome = running.land_for(min(max(SLICE_SECONDS, redrawing / 3), LONGEST_SLICE))
    except PuzzleError as error:
        return Outcome(str(error), "ERROR")
    if outcome and running.work.changes_scene:
        bpy.ops.ed.undo_push(message=running.label)
    if outcome and ending:
        return Outcome(
            f"{ending.message}. {outcome.message}", ending.level if ending.level == "ERROR" else outcome.level
        )
    return outcome
