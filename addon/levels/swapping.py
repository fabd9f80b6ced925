"""Lets two rooms of a level change places, and leaves the rest of the level as it is."""

from ..rooms.building.lifecycle import move_in_list
from ..rooms.level import keys_of, level_of
from ..rooms.room import Room, SceneError
from ..rooms.scene_index import SceneIndex, relative_matrix
from .plans import PLACED
from .surroundings import adopt_dressing


def swap(first: Room, second: Room, scene_index: SceneIndex) -> None:
    """Gives each room the other's place in the list and in the level, its gates, and its mark as optional.

    A plan stands the rooms in their places when the level next follows.
    """
    level = level_of(first.root)
    if not first.is_in_level or first.root.parent != second.root.parent:
        raise SceneError(f"{first.root.name} and {second.root.name} are not rooms of one level")
    for structure in (level, first, second):
        structure.check_editable()
    rooms = level.rooms(scene_index)
    keys = dict(zip(rooms, keys_of(rooms)))
    move_in_list(first, first, scene_index)  # which gives every room a number of its own
    places = [(room.metadata, keys[room], relative_matrix(room.root, level.root)) for room in (second, first)]
    for room, (metadata, key, matrix) in zip((first, second), places):
        room.set_metadata(order=metadata.order, optional=metadata.optional, key=key)
        if level.data.plan == PLACED:
            adopt_dressing(scene_index.members(room))
            room.root.matrix_parent_inverse.identity()
            room.root.matrix_basis = matrix
