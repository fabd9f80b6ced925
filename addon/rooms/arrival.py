"""New rooms. They are built out of sight, a step at a time, and then enter the scene together."""

from __future__ import annotations

from typing import Any

import bpy
from bpy.app.handlers import persistent
from bpy.types import Collection, Scene

from ...solver_core.packs.pack import Pack, with_unique_ids
from ...solver_core.progress import Progress
from ..kit.seal import release
from ..layouts import layout_of
from ..steps import Steps
from . import lifecycle, shelves
from .build import building, prefix_for
from .census import Census
from .protection import candidates
from .room import Room, Style
from .staging import Stage

IMPORTED = "it was imported"
UNFINISHED = "puzzle_unfinished"  # marks the collection of a room that is not in the scene yet


def add_rooms(
    census: Census, pack: Pack, style: Style, protected: str = "", replace_candidates: bool = False
) -> Steps[list[Room]]:
    """Stages proven puzzles as candidates, or as protected rooms if a reason is given."""
    begun: dict[Room, Collection] = {}
    built: dict[Room, Collection] = {}
    try:
        # Roots come first, because Blender files a new name by walking past every object that sorts after it.
        for order, puzzle in enumerate(pack.puzzles, census.next_order):
            collection = shelves.own_collection(puzzle.id)
            collection[UNFINISHED] = True
            room = lifecycle.new_room(collection.name, puzzle, pack.notes, style, collection)
            room.remember(protected=protected, order=order)
            begun[room] = collection
            yield None
        for room, collection in begun.items():
            yield from building(room, collection, prefix_for(room), census.stocks)
            built[room] = collection
            if (yield Progress(len(built), len(pack.puzzles), complete=True)):
                break
        if replace_candidates:
            before = Census(census.scene)
            lifecycle.delete(candidates(before), before)
        _enter(built, census.scene, shelves.KEPT if protected else shelves.CANDIDATES)
    finally:
        sweep()
    return list(built)


def _enter(built: dict[Room, Collection], scene: Scene, shelf_name: str) -> None:
    """Ids and ground are settled only now, since the artist may have worked on meanwhile."""
    census = Census(scene)
    stage, shelf = Stage(census), shelves.shelf(scene, shelf_name)
    named = with_unique_ids([room.puzzle for room in built], (puzzle.id for puzzle in census.puzzles.values()))
    for (room, collection), puzzle in zip(built.items(), named):
        root = room.root
        if puzzle is not room.puzzle:
            room.store(puzzle, room.pack.notes)
        if root.name != puzzle.id:
            collection.name = shelves.as_name(puzzle.id)
            root.name = collection.name
        root.location = stage.claim(layout_of(puzzle, room.look).extent())
        root.scale = (stage.metre,) * 3
        room.remember(name=root.name, staged=root.location[:] + root.scale[:])
        del collection[UNFINISHED]
        shelf.children.link(collection)


@persistent
def sweep(*_: Any) -> None:
    """Removes unfinished rooms, which an undo step or an autosave may have caught too."""
    unfinished = [each for each in bpy.data.collections if UNFINISHED in each and not each.users]
    objects = [obj for collection in unfinished for obj in collection.objects]
    if unfinished:
        data = {obj.data for obj in objects if obj.data}
        bpy.data.batch_remove([*objects, *unfinished])
        release(data)
