"""The faults of a level that show without a search, and that would make one pointless."""

from collections.abc import Iterator, Sequence

from ...layouts.plans.base import FINISH, SPAWN
from ...rooms.building.placement import metre_in
from ...rooms.collider_names import LOOSE_BODY
from ...rooms.level import Level
from ...rooms.room import Room
from ...rooms.scene_index import SceneIndex, world_matrix
from ...rooms.visibility import is_left_out
from ..plans import Member, is_scaled, overlapping
from ..wiring import gate_faults
from .report import Finding


def structural_faults(level: Level, members: Sequence[Member], scene_index: SceneIndex) -> Iterator[Finding]:
    """Yields what is missing, scaled or overlapping, gates that cannot work, and bodies that roll anywhere."""
    root = level.root
    rooms = level.rooms(scene_index)
    own = level.members(scene_index)
    if len(rooms) != level.data.rooms:
        yield Finding.about(f"The rooms of {root.name} have changed; press Join Rooms", root)
    for name in (SPAWN, FINISH):
        if name not in own.parts:
            yield Finding.about(f"{name} was deleted; press Join Rooms", root)
    matrix = world_matrix(root)
    metre = metre_in(scene_index.scene)
    if matrix.is_negative or is_scaled(matrix, metre):
        yield Finding.about(f"{root.name} is scaled or mirrored; set its scale to {metre:g}", root)
    yield from _misplaced_rooms(rooms, members)
    for message, obj in gate_faults(level, scene_index):
        yield Finding.about(message, obj)
    dressing = [obj for objects in (own, *map(scene_index.members, rooms)) for obj in objects.dressing]
    for obj in dressing:
        if LOOSE_BODY.search(obj.name) and not is_left_out(obj):
            reason = "its name makes it a loose body in Godot, which a player could climb on wherever it rolls"
            yield Finding.about(f"{obj.name} cannot be proven: {reason}. Rename it", obj)


def _misplaced_rooms(rooms: Sequence[Room], members: Sequence[Member]) -> Iterator[Finding]:
    roots = {member.name: room.root for member, room in zip(members, rooms)}
    for member in members:
        if is_scaled(member.matrix):
            message = f"{member.name} is scaled, and the rooms of a level have one scale; clear its scale"
            yield Finding.about(message, roots[member.name])
    for first, second in overlapping(members):
        yield Finding.about(f"{first} and {second} overlap; move one of them", roots[first], roots[second])
