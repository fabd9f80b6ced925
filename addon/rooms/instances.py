"""Rooms that stand in a scene as instances of a collection."""

from collections.abc import Iterable

from bpy.types import Object
from mathutils import Matrix

from .room import PUZZLE, Room, room_of


def instanced_rooms(objects: Iterable[Object]) -> dict[Room, Matrix]:
    """Returns each room that these objects instance, at any depth, with the transform of its first instance.

    An instance that hangs on a room is that room's dressing.
    """
    found: dict[Room, Matrix] = {}
    queue = [(obj, obj.matrix_world) for obj in objects if _instances(obj) and not room_of(obj)]
    for instancer, world in queue:
        collection = instancer.instance_collection
        placement = world @ Matrix.Translation(-collection.instance_offset)
        for obj in collection.all_objects:
            if PUZZLE in obj:
                found.setdefault(Room(obj), placement)
            elif _instances(obj) and not room_of(obj):
                queue.append((obj, placement @ obj.matrix_world))
    return found


def _instances(obj: Object) -> bool:
    return obj.instance_type == "COLLECTION" and obj.instance_collection is not None
