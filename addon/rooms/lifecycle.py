"""Making, changing and deleting rooms."""

from collections.abc import Sequence

import bpy
from bpy.types import Collection

from ...solver_core.fields import Json
from ...solver_core.packs.puzzle import Puzzle
from ..kit.checksums import remove_unused
from .build import rebuild, remove
from .collections import CANDIDATES, KEPT, as_name, find_group_collection, group_collection, remove_empty_groups
from .room import Room, Style
from .scene_index import SceneIndex


def new_room(name: str, puzzle: Puzzle, notes: Json, style: Style, collection: Collection) -> Room:
    """A root without parts."""
    room = Room(bpy.data.objects.new(name, None))
    room.root.empty_display_type, room.root.empty_display_size = "ARROWS", 0.5
    collection.objects.link(room.root)
    room.set_style(style)
    room.store(puzzle, notes)
    return room


def update(room: Room, puzzle: Puzzle, scene_index: SceneIndex, **metadata: object) -> None:
    """Gives a room this proven puzzle, and rebuilds it in place."""
    room.store(puzzle, room.pack.notes)
    room.set_metadata(**metadata)
    rebuild(room, scene_index)


def restyle(room: Room, style: Style, scene_index: SceneIndex) -> None:
    room.set_style(style)
    rebuild(room, scene_index)


def set_keep(room: Room, keep: bool, scene_index: SceneIndex) -> None:
    room.set_metadata(keep=keep)
    collection = scene_index.own_collection(room)
    source = find_group_collection(scene_index.scene, CANDIDATES if keep else KEPT)
    if collection and source and collection.name in source.children and (keep or not room.metadata.protected):
        group_collection(scene_index.scene, KEPT if keep else CANDIDATES).children.link(collection)
        source.children.unlink(collection)
        remove_empty_groups(scene_index.scene)


def rename(room: Room, name: str, scene_index: SceneIndex) -> None:
    was_proven, proven = room.is_proven, room.metadata.proven
    room.store(room.puzzle.with_id(name), room.pack.notes)
    room.root.name = as_name(name)
    protected = room.metadata.protected or "it was renamed"
    room.set_metadata(name=room.root.name, protected=protected, **({} if was_proven else {"proven": proven}))
    if collection := scene_index.own_collection(room):
        collection.name = as_name(name)


def delete(rooms: Sequence[Room], scene_index: SceneIndex) -> int:
    """Removes what the add-on made. Returns how many pieces of dressing were left standing."""
    families = [scene_index.members(room) for room in rooms]
    collections = {collection for room in rooms if (collection := scene_index.own_collection(room))}
    made = [obj for family in families for obj in (family.root, *family.parts.values())]
    data = {obj.data for obj in made if obj.data}
    remove(made, scene_index, heir=None)
    remove_unused(data)
    bpy.data.batch_remove([each for each in collections if not each.objects and not each.children])
    remove_empty_groups(scene_index.scene)
    return sum(len(family.dressing) for family in families)
