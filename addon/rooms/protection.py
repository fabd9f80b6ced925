"""A room that an artist has worked on is protected: no bulk action replaces or deletes it."""

import re
from math import dist

from bpy.types import ID, Object

from ..kit.checksums import Data, checksum, is_untouched
from .room import Room
from .scene_index import SceneIndex
from .user_edits import has_additions

LONGEST_NAME = 56


def protection(room: Room, scene_index: SceneIndex) -> str:
    """Why the room is protected, in words; empty for a mere candidate."""
    root, metadata = room.root, room.metadata
    if metadata.keep:
        return "it is marked Keep"
    if room.is_linked:
        return "it is linked"
    if metadata.protected:
        return metadata.protected
    if root.name != metadata.name:
        return "it was renamed"
    collection = scene_index.own_collection(room)
    if collection not in scene_index.grouped or root.parent or _is_displaced(root, metadata.staged):
        return "it was moved"
    if collection.users > 1 or collection.asset_data or root.users > 1:
        return "it is used elsewhere"
    if _without_number(collection.name) != _without_number(root.name):
        return "it was renamed"
    members = scene_index.members(room)
    if members.dressing or collection.children:
        return "it is dressed"
    if metadata.animated:
        return "it is animated"
    parts = members.parts
    if (
        not room.is_proven
        or parts.keys() != members.built.parts.keys()
        or len(collection.objects) != 1 + len(parts)
        or any(obj.users > 1 for obj in parts.values())
        or any(map(members.is_moved, parts))
        or any(map(has_additions, [root, *parts.values()]))
        or any(obj.name.rpartition(name)[0] != members.built.prefix for name, obj in parts.items())
        or any(_was_edited(data, metadata.inherited) for data in {obj.data for obj in parts.values() if obj.data})
    ):
        return "it was edited"
    return ""


def candidates(scene_index: SceneIndex) -> list[Room]:
    return [room for room in scene_index.rooms if not protection(room, scene_index)]


def _was_edited(data: ID, inherited: list[str]) -> bool:
    """Rooms share their meshes and lights, so an edit that was made before a room was built is no work on that room."""
    return not is_untouched(data) and not (isinstance(data, Data) and checksum(data) in inherited)


def _is_displaced(root: Object, staged: list[float]) -> bool:
    matrix = root.matrix_basis
    now = [*matrix.translation[:], *matrix.to_scale()[:]]
    return len(staged) != len(now) or dist(now, staged) > 1e-4 or matrix.to_quaternion().angle > 1e-4


def _without_number(name: str) -> str:
    """Blender adds one where a name is taken, and cuts a long name to make room for it."""
    return re.sub(r"\.\d+$", "", name).encode()[:LONGEST_NAME].decode(errors="ignore")
