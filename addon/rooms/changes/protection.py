"""A room that an artist has worked on is protected: no bulk action replaces or deletes it."""

from functools import partial
from math import dist

from bpy.types import ID, Collection, Object

from ...common.changed_settings import changed_settings
from ...common.steps import Steps, finished, first_found
from ...kit.meshes.checksums import CHECKSUM, Data, checksum, is_untouched
from ...kit.meshes.materials import KEY
from ..room import Room
from ..scene_index import RoomObjects, SceneIndex
from .user_edits import has_own_settings, is_used_elsewhere, without_number


def protection(room: Room, scene_index: SceneIndex) -> str:
    """Says in words why a room is protected, or nothing for a mere candidate."""
    return finished(finding_protection(room, scene_index))


def finding_protection(room: Room, scene_index: SceneIndex) -> Steps[str]:
    """Finds a room's `protection` in steps."""
    return _by_its_record(room) or _by_its_place(room, scene_index) or (yield from _by_its_contents(room, scene_index))


def _by_its_record(room: Room) -> str:
    metadata = room.metadata
    if metadata.keep:
        return "it is marked Keep"
    if room.is_linked:
        return "it is linked"
    if metadata.protected:
        return metadata.protected
    if room.root.name != metadata.name:
        return "it was renamed"
    return ""


def _by_its_place(room: Room, scene_index: SceneIndex) -> str:
    root = room.root
    collection = scene_index.own_collection(room)
    if collection not in scene_index.grouped or root.parent or _is_displaced(root, room.metadata.staged):
        return "it was moved"
    if collection.users > 1 or collection.asset_data or _is_aimed_at(collection, scene_index):
        return "it is used elsewhere"
    if without_number(collection.name) != without_number(root.name):
        return "it was renamed"
    return ""


def _by_its_contents(room: Room, scene_index: SceneIndex) -> Steps[str]:
    collection = scene_index.own_collection(room)
    members = scene_index.members(room)
    if members.dressing or collection.children:
        return "it is dressed"
    if room.metadata.animated:
        return "it is animated"
    if (yield from first_found(lambda obj: is_used_elsewhere(obj, scene_index), [room.root, *members.parts.values()])):
        return "it is used elsewhere"
    if not room.is_proven or _has_other_parts(members, collection) or _has_other_settings(members, collection):
        return "it was edited"
    if (yield from first_found(partial(_is_changed, members), members.parts)):
        return "it was edited"
    shared = {obj.data for obj in members.parts.values() if obj.data}
    return "it was edited" if any(_was_edited(data, room, scene_index) for data in shared) else ""


def _has_other_parts(members: RoomObjects, collection: Collection) -> bool:
    """Returns whether a part was added or deleted."""
    return members.parts.keys() != members.built.parts.keys() or len(collection.objects) != 1 + len(members.parts)


def _has_other_settings(members: RoomObjects, collection: Collection) -> bool:
    return bool(changed_settings(collection)) or has_own_settings(members.root)


def _is_changed(members: RoomObjects, name: str) -> bool:
    """Returns whether a part was moved, renamed, or given another mesh or other settings."""
    obj = members.parts[name]
    return (
        members.is_moved(name)
        or members.is_swapped(name)
        or members.is_renamed(obj)
        or has_own_settings(obj, members.is_shell(obj))
    )


def candidates(scene_index: SceneIndex) -> list[Room]:
    """Lists the rooms that are not protected."""
    return [room for room in scene_index.rooms if not protection(room, scene_index)]


def _is_aimed_at(collection: Collection, scene_index: SceneIndex) -> bool:
    return any(not isinstance(user, Collection) for user in scene_index.users.get(collection, ()))


def _was_edited(data: ID, room: Room, scene_index: SceneIndex) -> bool:
    """Returns whether a mesh or a light was edited after this room was built.

    Rooms share their meshes and lights, so an earlier edit is no work on this room.
    """
    if not isinstance(data, Data) or without_number(data.name) != data.get(KEY):
        return True
    if data not in scene_index.checksums:
        scene_index.checksums[data] = checksum(data)
    if scene_index.checksums[data] in (data.get(CHECKSUM), *room.metadata.inherited):
        return False
    return not (room.style.kit and is_untouched(data, from_kit=True))


def _is_displaced(root: Object, staged: list[float]) -> bool:
    matrix = root.matrix_basis
    now = [*matrix.translation[:], *matrix.to_scale()[:]]
    return len(staged) != len(now) or dist(now, staged) > 1e-4 or matrix.to_quaternion().angle > 1e-4
