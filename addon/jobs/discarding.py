"""Discard Candidates."""

from collections.abc import Iterable, Sequence

from ...solver_core.labels import counted
from ..rooms.building import lifecycle
from ..rooms.changes.protection import protection
from ..rooms.room import Room
from ..rooms.scene_index import SceneIndex
from .room_by_room import room_by_room
from .work import Outcome, Work


def discard(rooms: Sequence[Room]) -> Work:
    seen = 0

    def change(some: Iterable[Room], scene_index: SceneIndex) -> int:
        nonlocal seen
        protections = {room: protection(room, scene_index) for room in some}
        seen += len(protections)
        spare = [room for room, why in protections.items() if not why]
        lifecycle.delete(spare, scene_index, untouched=True)
        return len(spare)

    def sum_up(count: int, notices: list[str]) -> Outcome:
        return Outcome(f"Discarded {counted(count, 'candidate')}" + f"; {seen - count} protected" * (seen > count))

    return room_by_room(rooms, change, sum_up)
