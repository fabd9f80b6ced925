"""Describes the rooms of a scene as the members of a level."""

from collections import Counter
from collections.abc import Sequence

from mathutils import Matrix

from ..rooms.level import Level, keys_of
from ..rooms.room import Room
from ..rooms.scene_index import SceneIndex, world_matrix
from .plans import Member


def members_of(rooms: Sequence[Room], to_level: Matrix) -> list[Member]:
    """Describes rooms as members of a level. Those that share an id, as after Shift+D, go by their roots' names."""
    times = Counter(room.puzzle.id for room in rooms)
    return [
        Member(
            room.puzzle.id if room.puzzle.id and times[room.puzzle.id] == 1 else room.root.name,
            room.puzzle,
            room.style.look,
            room.metadata.joined if room.is_in_level else {},
            to_level @ world_matrix(room.root),
            key,
            room.metadata.optional,
        )
        for room, key in zip(rooms, keys_of(rooms))
    ]


def level_members(level: Level, scene_index: SceneIndex) -> list[Member]:
    return members_of(level.rooms(scene_index), world_matrix(level.root).inverted_safe())
