"""Work that changes many standing rooms, a few in each step, so that the window stays live between the steps."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import inf

from bpy.types import Context

from ...solver_core.labels import counted
from ...solver_core.progress import Progress
from ..common.steps import MAY_PAUSE
from ..kit.mesh_cache import MeshCaches
from ..rooms.building import lifecycle
from ..rooms.changes.protection import protection
from ..rooms.room import Room
from ..rooms.scene_index import SceneIndex
from .work import ApplyResult, Outcome, Work

STEP_SECONDS = 0.035
SCAN_SHARE = 3  # in a large file a step lasts this many times as long as finding the rooms, or it would hardly advance


def end_of_step(scan_start: float) -> float:
    """Returns when a step should end that began at `scan_start` and has just found its rooms."""
    now = time.monotonic()
    return now + max(STEP_SECONDS, SCAN_SHARE * (now - scan_start)) if MAY_PAUSE.get() else inf


def room_by_room(
    rooms: Sequence[Room],
    change: Callable[[Iterable[Room], SceneIndex], int],
    sum_up: Callable[[int, list[str]], Outcome],
) -> Work:
    """Returns work that gives rooms to `change` until each step is over, and its total to `sum_up` at the end.

    `change` returns how many rooms it changed. Each step looks at the scene afresh, since the artist may have worked on
    it meanwhile.
    """
    waiting = deque(room.root.session_uid for room in rooms)
    total = len(rooms)

    def until(deadline: float, scene_index: SceneIndex) -> Iterator[Room]:
        while waiting:
            if room := scene_index.find(waiting.popleft()):
                yield room
            if time.monotonic() >= deadline:  # a coarse clock may not have moved
                return

    def apply(context: Context, results: list[None]) -> ApplyResult:
        scene = context.scene
        count = 0
        mesh_caches = MeshCaches()
        while waiting:
            start = time.monotonic()
            scene_index = SceneIndex(scene, mesh_caches)
            scene_index.rooms, scene_index.children  # noqa: B018
            count += change(until(end_of_step(start), scene_index), scene_index)
            if waiting and (yield Progress(total - len(waiting), total, complete=True)):
                break
        return sum_up(count, mesh_caches.warnings)

    return Work(lambda watch: iter(()), apply, in_place=True)


def discard(rooms: Sequence[Room]) -> Work:
    """Returns the work of deleting those of the rooms that are not protected."""
    seen = 0

    def change(some: Iterable[Room], scene_index: SceneIndex) -> int:
        nonlocal seen
        protections = {room: protection(room, scene_index) for room in some}
        seen += len(protections)
        spare = [room for room, why in protections.items() if not why]
        lifecycle.delete(spare, scene_index, untouched=True)
        return len(spare)

    def sum_up(count: int, notices: list[str]) -> Outcome:
        spared = f"; {seen - count} kept" if seen > count else ""
        return Outcome(f"Deleted {counted(count, 'unkept room')}{spared}")

    return room_by_room(rooms, change, sum_up)
