"""Work that changes many standing rooms, a few in each step, so that the window stays live between the steps."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from math import inf

from bpy.types import Context, Scene

from ...solver_core.labels import counted
from ...solver_core.progress import Progress
from ..common.steps import MAY_PAUSE, SLICE_END, Steps
from ..kit.mesh_cache import MeshCaches
from ..rooms.building import lifecycle
from ..rooms.building.leftovers import gathering_leftovers
from ..rooms.changes.protection import protection
from ..rooms.room import Room
from ..rooms.scene_index import SceneIndex
from .work import ApplyResult, Outcome, Work

DELETED_AT_ONCE = 3  # rooms; deleting them takes about half as long as Blender's update, in a file of any size


def end_of_step(scan_start: float) -> float:
    """Returns when a step should end that began at `scan_start` and has just found its rooms.

    It fills its slice. It also works for as long as it has searched, or in a large file it would hardly advance.
    """
    now = time.thread_time()
    return max(SLICE_END.get(), now + (now - scan_start)) if MAY_PAUSE.get() else inf


def room_by_room(
    uids: Sequence[int],
    change: Callable[[Iterable[Room], SceneIndex], int],
    scene: Scene,
    mesh_caches: MeshCaches,
) -> Steps[int]:
    """Gives the rooms of these roots to `change` until each step is over, and returns how many it changed in all.

    Each step looks at the scene afresh, since the artist may have worked on it meanwhile.
    """
    waiting = deque(uids)

    def until(deadline: float, scene_index: SceneIndex) -> Iterator[Room]:
        while waiting:
            if room := scene_index.find(waiting.popleft()):
                yield room
            if time.thread_time() >= deadline:  # a coarse clock may not have moved
                return

    count = 0
    while waiting:
        start = time.thread_time()
        scene_index = SceneIndex(scene, mesh_caches)
        scene_index.rooms, scene_index.children  # noqa: B018
        with gathering_leftovers(scene_index):
            count += change(until(end_of_step(start), scene_index), scene_index)
        if waiting and (yield Progress(len(uids) - len(waiting), len(uids), complete=True)):
            break
    return count


def discard(rooms: Sequence[Room]) -> Work:
    """Returns the work of deleting those of the rooms that are not protected."""
    uids = [room.root.session_uid for room in rooms]
    seen = 0

    def change(some: Iterable[Room], scene_index: SceneIndex) -> int:
        nonlocal seen
        chosen = islice(some, DELETED_AT_ONCE if MAY_PAUSE.get() else None)
        protections = {room: protection(room, scene_index) for room in chosen}
        seen += len(protections)
        spare = [room for room, why in protections.items() if not why]
        lifecycle.delete(spare, scene_index, untouched=True)
        return len(spare)

    def apply(context: Context, results: list[None]) -> ApplyResult:
        count = yield from room_by_room(uids, change, context.scene, MeshCaches())
        spared = f"; {seen - count} kept" if seen > count else ""
        return Outcome(f"Deleted {counted(count, 'unkept room')}{spared}")

    return Work(lambda watch: iter(()), apply, in_place=True)
