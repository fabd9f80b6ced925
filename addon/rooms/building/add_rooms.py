"""New rooms. They are built out of sight, a step at a time, and then enter the scene together."""

import bpy
from bpy.app.handlers import persistent
from bpy.types import Collection, Scene

from ....solver_core.packs.pack import Pack, with_unique_ids
from ....solver_core.progress import Progress
from ...common.steps import MAY_PAUSE, Steps, finished
from ...kit.meshes.checksums import remove_unused
from ...layouts.architecture.merging import GROUPS
from ...layouts.modes import layout_of
from ...layouts.parts import Part
from .. import collections
from ..changes.protection import candidates, protection
from ..room import Room, Style
from ..scene_index import SceneIndex
from . import lifecycle
from .build import building, modelling, prefix_for
from .placement import RoomPlacer

IMPORTED = "it was imported"
CLEARED_AT_ONCE = 4  # rooms; more make way before the new ones are built, while the file is smaller
UNFINISHED = "puzzle_unfinished"  # marks the collection of a room that is not in the scene yet


def add_rooms(
    scene_index: SceneIndex, pack: Pack, style: Style, protected: str = "", replace_candidates: bool = False
) -> Steps[list[Room]]:
    """Stages proven puzzles as candidates, or as protected rooms if a reason is given."""
    built: dict[Room, Collection] = {}
    clears_first = replace_candidates and len(scene_index.rooms) > CLEARED_AT_ONCE
    try:
        if clears_first:
            for puzzle in pack.puzzles:  # nothing goes for rooms that cannot be built
                lifecycle.check_fits(puzzle.id, puzzle, style.look)
            replace_candidates = yield from _clearing(scene_index.scene)
            scene_index = SceneIndex(scene_index.scene, scene_index.mesh_caches)
        begun = yield from _beginning(pack, style, protected, scene_index.next_order)
        planned = {} if MAY_PAUSE.get() else {room: _modelled(room, scene_index) for room in begun}
        for room, collection in begun.items():
            yield from building(room, collection, prefix_for(room), scene_index.mesh_caches, planned.get(room, ()))
            built[room] = collection
            if (yield Progress(len(built), len(pack.puzzles), complete=True)):
                break
        if replace_candidates:
            before = SceneIndex(scene_index.scene)
            lifecycle.delete(candidates(before), before, untouched=True)
        _enter(built, scene_index.scene, collections.KEPT if protected else collections.CANDIDATES)
    except GeneratorExit:
        if clears_first:  # undo restores only what an undo step has recorded
            bpy.ops.ed.undo_push(message="Clear Candidates")
        raise
    finally:
        remove_unfinished()
    return list(built)


def _beginning(pack: Pack, style: Style, protected: str, first_order: int) -> Steps[dict[Room, Collection]]:
    """Makes the roots, before any parts: Blender files a new name by walking past every object that sorts after it."""
    begun = {}
    for order, puzzle in enumerate(pack.puzzles, first_order):
        collection = collections.own_collection(puzzle.id)
        collection[UNFINISHED] = True
        room = lifecycle.new_room(collection.name, puzzle, pack.notes, style, collection)
        room.set_metadata(protected=protected, order=order, merged=[] if style.kit else list(GROUPS))
        begun[room] = collection
        yield None
    return begun


def _modelled(room: Room, scene_index: SceneIndex) -> list[Part]:
    """Makes a room's meshes, and returns its parts. Blender walks past every object to give a mesh one material.

    So a script makes all meshes first. A window does not, since its work may be cancelled before they are used.
    """
    parts = room.planned_parts()
    finished(modelling(parts, room.style, room.metadata, scene_index.mesh_caches))
    return parts


def _clearing(scene: Scene) -> Steps[bool]:
    """Deletes the candidates a few at a time, which is slow in a large file. Returns False if it was told to stop."""
    uids = [room.root.session_uid for room in SceneIndex(scene).rooms]
    at_once = CLEARED_AT_ONCE if MAY_PAUSE.get() else len(uids)
    for start in range(0, len(uids), at_once):
        scene_index = SceneIndex(scene)
        some = filter(None, map(scene_index.find, uids[start : start + at_once]))
        lifecycle.delete([room for room in some if not protection(room, scene_index)], scene_index, untouched=True)
        if (yield None):
            return False
    return True


def _enter(built: dict[Room, Collection], scene: Scene, group_name: str) -> None:
    """Puts built rooms into the scene. Ids and ground are settled only now, as the artist may have worked on."""
    scene_index = SceneIndex(scene)
    stage = RoomPlacer(scene_index)
    group_collection = collections.group_collection(scene, group_name)
    named = with_unique_ids([room.puzzle for room in built], (puzzle.id for puzzle in scene_index.puzzles.values()))
    for (room, collection), puzzle in zip(built.items(), named):
        root = room.root
        if puzzle is not room.puzzle:
            room.store(puzzle, room.pack.notes)
        if root.name != puzzle.id:
            collection.name = collections.as_name(puzzle.id)
            root.name = collection.name
        root.location = stage.claim(layout_of(puzzle, room.look).extent())
        root.scale = (stage.metre,) * 3
        room.set_metadata(name=root.name, staged=root.location[:] + root.scale[:])
        del collection[UNFINISHED]
        group_collection.children.link(collection)


@persistent
def remove_unfinished(*_: object) -> None:
    """Removes unfinished rooms, which an undo step or an autosave may have caught too."""
    unfinished = [each for each in bpy.data.collections if UNFINISHED in each and not each.users]
    objects = [obj for collection in unfinished for obj in collection.objects]
    if unfinished:
        data = {obj.data for obj in objects if obj.data}
        bpy.data.batch_remove([*objects, *unfinished])
        remove_unused(data)
