"""Runs a click's work while the window stays live, and applies its result as one undo step.

The task goes to a worker process, which a timer polls. The same timer then applies the results, a slice at a time.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import bpy
from bpy.app.handlers import persistent
from bpy.types import Context, Scene

from ...solver_core.errors import PuzzleError
from ...solver_core.progress import Progress
from ..common.state import State, Until
from ..common.steps import SLICE_END, finished
from ..rooms.rest_poses import end_play
from ..rooms.room import SceneError
from ..window import viewport
from ..window.room_list import RoomListCache
from . import undo_steps
from .running_task import RunningTask
from .work import IN_PLACE, ApplyResult, Outcome, Work, with_levels_following

POLL_SECONDS = 0.05
SLICE_SECONDS = 0.03
LONGEST_SLICE = 2.0
REDRAW_SHARE = 1.1


@dataclass
class Running:
    """A click's work while it goes on in the background."""

    label: str
    work: Work
    scene: int
    task: RunningTask[object]
    applying: ApplyResult | None = None
    progress: Progress | None = None
    ending: Outcome | None = None  # why it is not complete
    wrap_up: bool = False
    paused: float = 0  # when its last slice ended
    has_changed_scene: bool = False  # it has yielded IN_PLACE
    has_begun_again: bool = False

    @property
    def in_place(self) -> bool:
        return self.work.in_place or self.has_changed_scene

    @property
    def can_stop(self) -> bool:
        return not (self.in_place and self.work.runs_to_its_end)

    def take_back(self) -> None:
        """Drops what has been applied so far, so that applying begins again."""
        if self.applying:
            self.applying.close()
            self.applying = None
            self.paused = 0
            self.has_begun_again = True

    def apply_for(self, seconds: float) -> Outcome | None:
        """Applies results for about this long, and returns the outcome, or None if there is more to do."""
        now = time.thread_time()
        SLICE_END.set(now + seconds)
        try:
            is_first = self.applying is None
            self.applying = self.applying or self.work.applying(bpy.context, self.task.results)
            self._note(self.applying.send(None if is_first else self.wrap_up))
            last_step = time.thread_time() - now
            while (now := time.thread_time()) + last_step < SLICE_END.get():
                self._note(self.applying.send(self.wrap_up))
                last_step = time.thread_time() - now
        except StopIteration as end:
            outcome: Outcome = end.value
            return outcome
        except ReferenceError:
            if not (self.paused or self.has_begun_again):
                raise
            if self.has_changed_scene or not self.paused:  # beginning again cannot help, or has not
                ended = Outcome(f"{self.label} stopped early, because something that it used was deleted", "WARNING")
                return with_levels_following(bpy.context, ended) if self.work.changes_scene else ended
            self.take_back()  # the artist has purged something that it had made
            return None
        self.paused = time.thread_time()
        return None

    def _note(self, progress: Progress | None) -> None:
        if progress is IN_PLACE:
            self.has_changed_scene = True
        elif progress:
            self.progress = progress


@dataclass
class BackgroundState(State):
    until = Until.LOAD
    running: Running | None = None
    outcome: Outcome | None = None  # the last one, for the panel
    label: str = ""  # of the operator that it is from

    def close(self) -> None:
        if self.running:
            self.running.take_back()
            self.running.task.cancel()
        if bpy.app.timers.is_registered(tick):
            bpy.app.timers.unregister(tick)


def run(context: Context, label: str, work: Work) -> Outcome | None:
    """Starts the work and returns its outcome, or None if it takes more than a blink and goes on in the background."""
    state = BackgroundState.get()
    task = RunningTask(work.task, work.quick_to_try)
    if state.running:
        if not task.done:
            raise SceneError(f"{state.running.label} is still running; wait for it, or cancel it")
        return finished(work.applying(context, task.results))
    running = Running(label, work, context.scene.session_uid, task)
    outcome = running.apply_for(SLICE_SECONDS) if task.done else None
    if outcome is None:
        task.poll()
        state.running = running
        state.outcome = None
        if not bpy.app.timers.is_registered(tick):
            bpy.app.timers.register(tick, first_interval=POLL_SECONDS)  # after a redraw
    return outcome


def percent_done(_: bpy.types.WindowManager) -> float:
    running = BackgroundState.get().running
    return 100 * running.progress.fraction if running and running.progress else 0


def cancel() -> None:
    """Stops the work in hand. Finished puzzles still become rooms; cancelling again gives up those too."""
    if (running := BackgroundState.get().running) and running.can_stop:
        running.task.cancel()
        if running.ending and not running.in_place:
            running.take_back()
            running.task.results = []
        running.ending = running.ending or Outcome("Cancelled")
        running.wrap_up = running.applying is not None


@persistent
def interrupt(*_: object) -> Outcome | None:
    """Takes back half-built rooms, before undo or another change gets in the way. Building begins again.

    Work that is done in place stops instead, and what it has done becomes an undo step. If that cuts it short, its
    outcome is returned.
    """
    state = BackgroundState.get()
    running = state.running
    if running is None:
        return None
    if not running.in_place:
        running.take_back()
        return None
    scene = _scene_of(running)
    if scene is None:
        BackgroundState.drop()
        return None
    if running.can_stop:
        running.ending = running.ending or Outcome(f"{running.label} was stopped", "WARNING")
    cancel()
    state.running = None
    state.outcome = None
    with _borrowing_a_window(scene):
        while state.outcome is None:
            state.outcome = _apply(running, undo_steps.push)
    state.label = running.label
    return state.outcome if running.can_stop else None


@contextmanager
def _borrowing_a_window(scene: Scene) -> Iterator[None]:
    """Shows a scene in Object Mode, for work that cannot wait. What was shown and selected comes back afterwards."""
    windows = bpy.context.window_manager.windows
    window = next((each for each in windows if each.scene == scene), windows[0])
    shown = window.scene, window.view_layer
    if window.scene != scene:
        window.scene = scene
    try:
        with bpy.context.temp_override(window=window), _keeping_selection():
            active = window.view_layer.objects.active
            if active and active.mode != "OBJECT":  # edits reach their meshes only now, and a rebuild must see them
                bpy.ops.object.mode_set(mode="OBJECT")
                window.view_layer.update()
            yield
    finally:
        if window.scene != shown[0]:
            window.scene, window.view_layer = shown


@contextmanager
def _keeping_selection() -> Iterator[None]:
    """Undoes any selecting that is done in its block, since the button that is being pressed acts on the selection."""
    objects = bpy.context.view_layer.objects
    selected = {obj.session_uid for obj in objects.selected}
    active = objects.active.session_uid if objects.active else None
    yield
    bpy.context.view_layer.update()
    standing = {obj.session_uid: obj for obj in objects}
    if active is None or active in standing:  # a part that has gone has passed its selection on to its room
        viewport.select(bpy.context, [standing[uid] for uid in selected if uid in standing])
        objects.active = standing.get(active)


def _scene_of(running: Running) -> Scene | None:
    return next((scene for scene in bpy.data.scenes if scene.session_uid == running.scene), None)


@persistent
def forget_outcome(*_: object) -> None:
    """Drops the last message, after undo has taken back what it tells of."""
    BackgroundState.get().outcome = None


def tick() -> float | None:
    """Polls the work in hand and applies a slice of its results. Returns when to be called again."""
    state = BackgroundState.get()
    if (running := state.running) is None:
        return None
    done = _poll(running)
    viewport.redraw()
    if _scene_of(running) is None:
        BackgroundState.drop()
        return None
    windows = bpy.context.window_manager.windows
    window = next((each for each in windows if each.scene.session_uid == running.scene), None)
    has_nothing = running.ending and not running.task.results and not running.applying
    if not has_nothing and not (done and _may_apply(running.work, window)):
        running.paused = running.paused and time.thread_time()  # a wait is no redraw
        return POLL_SECONDS
    state.running = None  # also if a bug strikes, which ends the timer
    with bpy.context.temp_override(window=window):
        outcome = running.ending if has_nothing else _apply(running, undo_steps.push_from_timer)
    if outcome is None:
        state.running = running
        return 0
    state.outcome = outcome
    state.label = running.label
    RoomListCache.drop()
    return POLL_SECONDS if state.running else None  # work may end by starting other work


def _poll(running: Running) -> bool:
    """Notes the task's progress or its error, and returns whether it has ended."""
    done = running.task.poll()
    if running.applying is None:
        running.progress = running.task.progress
    if running.task.error:
        running.ending = Outcome(str(running.task.error), "ERROR")
    return done


def _may_apply(work: Work, window: bpy.types.Window | None) -> bool:
    return window is not None and not (work.changes_scene and is_mid_gesture(window))


def is_mid_gesture(window: bpy.types.Window) -> bool:
    """Returns whether an undo step that was pushed now would split one of the artist's own."""
    active = window.view_layer.objects.active
    return bool(active and active.mode != "OBJECT") or any(map(is_gesture, window.modal_operators))


def is_gesture(operator: bpy.types.Operator) -> bool:
    """Returns whether a modal operator is one of Blender's, such as a drag. An add-on's may never end."""
    return "UNDO" in operator.bl_options and not bpy.types.Operator.bl_rna_get_subclass_py(operator.bl_idname)


def _apply(running: Running, push: Callable[[str], None]) -> Outcome | None:
    ending = running.ending
    if running.work.changes_scene:
        end_play()
    # After most slices Blender evaluates the whole scene again. So slices grow with that, or the work would crawl.
    redrawing = time.thread_time() - running.paused if running.paused else 0
    seconds = max(SLICE_SECONDS, REDRAW_SHARE * redrawing - 2 * SLICE_SECONDS)
    try:
        outcome = running.apply_for(min(seconds, LONGEST_SLICE))
    except PuzzleError as error:
        if running.has_changed_scene:
            push(running.label)
        if ending and not running.work.changes_scene:  # such as Godot, which Cancel has stopped
            return ending
        return Outcome(str(error), "ERROR")
    if outcome and running.work.changes_scene:
        push(running.label)
    if outcome and ending:
        level = max(ending.level, outcome.level, key=("INFO", "WARNING", "ERROR").index)
        return Outcome(f"{ending.message}. {outcome.message}", level)
    return outcome
