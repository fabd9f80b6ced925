"""Making, changing and deleting rooms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import bpy
from bpy.types import Collection

from ...solver_core.fields import Json
from ...solver_core.puzzle import Puzzle
from ..kit.seal import release
from .build import rebuild, remove
from .census import Census
from .room import Room, Style
from .shelves import CANDIDATES, KEPT, as_name, drop_empty_shelves, find_shelf, shelf


def new_room(name: str, puzzle: Puzzle, notes: Json, style: Style, collection: Collection) -> Room:
    """A root without parts."""
    room = Room(bpy.data.objects.new(name, None))
    room.root.empty_display_type, room.root.empty_display_size = "ARROWS", 0.5
    collection.objects.link(room.root)
    room.set_style(style)
    room.store(puzzle, notes)
    return room


def update(room: Room, puzzle: Puzzle, census: Census, **memory: Any) -> None:
    """Gives a room this proven puzzle, and rebuilds it in place."""
    room.store(puzzle, room.pack.notes)
    room.remember(**memory)
    rebuild(room, census)


def restyle(room: Room, style: Style, census: Census) -> None:
    room.set_style(style)
    rebuild(room, census)


def set_keep(room: Room, keep: bool, census: Census) -> None:
    room.remember(keep=keep)
    collection = census.own_collection(room)
    source = find_shelf(census.scene, CANDIDATES if keep else KEPT)
    if collection and source and collection.name in source.children and (keep or not room.memory.protected):
        shelf(census.scene, KEPT if keep else CANDIDATES).children.link(collection)
        source.children.unlink(collection)
        drop_empty_shelves(census.scene)


def rename(room: Room, name: str, census: Census) -> None:
    was_proven, proven = room.is_proven, room.memory.proven
    room.store(room.puzzle.with_id(name), room.pack.notes)
    room.root.name = as_name(name)
    protected = room.memory.protected or "it was renamed"
    room.remember(name=room.root.name, protected=protected, **({} if was_proven else {"proven": proven}))
    if collection := census.own_collection(room):
        collection.name = as_name(name)


def delete(rooms: Sequence[Room], census: Census) -> int:
    """Removes what the add-on made. Returns how many pieces of dressing were left standing."""
    families = [census.members(room) for room in rooms]
    collections = {collection for room in rooms if (collection := census.own_collection(room))}
    made = [obj for family in families for obj in (family.root, *family.parts.values())]
    data = {obj.data for obj in made if obj.data}
    remove(made, census, heir=None)
    release(data)
    bpy.data.batch_remove([each for each in collections if not each.objects and not each.children])
    drop_empty_shelves(census.scene)
    return sum(len(family.dressing) for family in families)
