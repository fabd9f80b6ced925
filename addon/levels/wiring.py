"""What opens what in a level of a scene: its gates, and which of its rooms are optional."""

from bpy.types import Object

from ..gates.faults import faults_of
from ..gates.gate import Gate, gates_among
from ..rooms.level import Level
from ..rooms.scene_index import SceneIndex
from .members import level_members
from .plans import layout_for, optional_among


def level_gates(level: Level, scene_index: SceneIndex) -> list[Gate]:
    """Lists a level's gates but for its rooms' doors. Their rooms are places in `level.rooms`."""
    members = level_members(level, scene_index)
    planned = layout_for(level.plan, members).gates if members else []
    return gates_among(level.members(scene_index), [member.key for member in members], planned)


def gate_faults(level: Level, scene_index: SceneIndex) -> list[tuple[str, Object]]:
    """Says why gates of a level could not work in an engine, each time with the object to select."""
    return list(faults_of(level_gates(level, scene_index), level, scene_index))


def optional_rooms(level: Level, scene_index: SceneIndex) -> set[int]:
    """Returns the places in `level.rooms` of the rooms that the artist or the plan has made optional."""
    members = level_members(level, scene_index)
    return optional_among(members, layout_for(level.plan, members)) if members else set()
