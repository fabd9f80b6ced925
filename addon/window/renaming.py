"""Renaming a room's root, as in the Outliner, renames the room."""

from contextlib import suppress

from bpy.types import Scene

from ...solver_core.errors import PuzzleError
from ..rooms.building import lifecycle
from ..rooms.changes.user_edits import without_number
from ..rooms.room import Room
from ..rooms.scene_index import SceneIndex


def follow_root_name(room: Room, scene: Scene, just_renamed: bool = False) -> None:
    """Gives a room the name of its root as its id, unless another room has that id.

    The number that Blender gives a copy is no new name.
    """
    name = room.root.name
    metadata = room.metadata
    if not metadata.name or without_number(name) == without_number(metadata.name):
        return
    with suppress(PuzzleError):  # a linked or damaged room keeps its id
        room.check_editable()
        scene_index = SceneIndex(scene)
        if metadata.version == 1 and not just_renamed:  # version 1 kept the id, and a game may refer to it
            room.set_metadata(name=name, protected=metadata.protected or "it was renamed")
        elif all(puzzle.id != name for other, puzzle in scene_index.puzzles.items() if other != room):
            lifecycle.rename(room, name, scene_index)
