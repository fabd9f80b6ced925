"""Making, changing, ordering and deleting rooms."""

from collections.abc import Sequence
from itertools import accumulate

import bpy
from bpy.types import Collection, Object

from ....solver_core.errors import about
from ....solver_core.fields import Json
from ....solver_core.packs.puzzle import Puzzle
from ...kit.meshes.checksums import remove_unused
from ...kit.meshes.renewing import FORMER_PAINTS, renew_materials
from ...layouts.modes import layout_of, unmixed
from ...settings.look import Look
from .. import keyframes
from ..changes.user_edits import ROOT_DISPLAY, disown, has_own_settings, is_worked_on, release_moved_decor
from ..collections import CANDIDATES, KEPT, as_name, find_group_collection, group_collection, remove_empty_groups
from ..references import aims_at
from ..room import METADATA, PUZZLE, Room, Structure, Style
from ..scene_index import BUILT, RoomObjects, SceneIndex
from .build import rebuild
from .removal import remove
from .separating import keep_whole, separate


def check_fits(name: str, puzzle: Puzzle, look: Look) -> None:
    with about(name):
        layout_of(puzzle, look).check_fits()


def new_room(name: str, puzzle: Puzzle, notes: Json, style: Style, collection: Collection) -> Room:
    """Makes the root of a room, without parts."""
    check_fits(name, puzzle, style.look)
    room = Room(bpy.data.objects.new(name, None))
    room.root.empty_display_type, room.root.empty_display_size = ROOT_DISPLAY
    collection.objects.link(room.root)
    room.set_style(style._replace(look=unmixed(puzzle, style.look)))
    room.set_metadata(variant_seed=puzzle.id or name)
    room.store(puzzle, notes)
    return room


def update(room: Room, puzzle: Puzzle, scene_index: SceneIndex, **metadata: object) -> None:
    """Gives a room this proven puzzle, and rebuilds it in place."""
    check_fits(room.root.name, puzzle, room.look)
    room.store(puzzle, room.pack.notes)
    room.set_metadata(**metadata)
    rebuild(room, scene_index)


def restyle(room: Room, style: Style, scene_index: SceneIndex) -> None:
    """Gives a room this style, and rebuilds it in place."""
    look = unmixed(room.puzzle, style.look)
    imposed = look.without_size_of(room.style.look, room.metadata.joined) if room.is_in_level else {}
    check_fits(room.root.name, room.puzzle, Look.read(look.to_json() | imposed)[0])
    if style.kit:
        separate(room, scene_index)
    keep_whole(room, scene_index)
    room.set_style(style._replace(look=look))
    if room.is_in_level:
        room.set_metadata(joined=imposed)
    rebuild(room, scene_index)


def renew_former_paints() -> None:
    """Gives a theme today's paints once its last room of an earlier release is restyled, as rooms share materials."""
    rooms = (Room(obj) for obj in bpy.data.objects if PUZZLE in obj and not obj.library)
    waiting = {room.look.theme for room in rooms if "mood" not in room.metadata.look}  # a setting since 0.3
    for theme in FORMER_PAINTS.keys() - waiting:
        renew_materials(theme)


def set_keep(room: Room, keep: bool, scene_index: SceneIndex) -> None:
    """Marks or unmarks a room as Keep, and moves its collection between the candidates and the kept rooms."""
    room.set_metadata(keep=keep)
    collection = scene_index.own_collection(room)
    source = find_group_collection(scene_index.scene, CANDIDATES if keep else KEPT)
    if collection and source and collection.name in source.children and (keep or not room.metadata.protected):
        group_collection(scene_index.scene, KEPT if keep else CANDIDATES).children.link(collection)
        source.children.unlink(collection)
        remove_empty_groups(scene_index.scene)


def rename(room: Room, name: str, scene_index: SceneIndex) -> None:
    """Gives a room's puzzle, root and collection this name."""
    was_proven = room.is_proven
    proven = room.metadata.proven
    room.store(room.puzzle.with_id(name), room.pack.notes)
    room.root.name = as_name(name)
    protected = room.metadata.protected or "it was renamed"
    room.set_metadata(name=room.root.name, protected=protected)
    if not was_proven:  # storing the new id has not proven it
        room.set_metadata(proven=proven)
    if collection := scene_index.own_collection(room):
        collection.name = as_name(name)


def delete(rooms: Sequence[Structure], scene_index: SceneIndex, untouched: bool = False) -> int:
    """Removes what the add-on made, and returns how many objects were left standing: dressing and worked-on parts.

    With `untouched`, the caller has just found that the rooms are candidates, so they are not searched for work again.
    """
    collections = {collection for room in rooms if (collection := scene_index.own_collection(room))}
    families = [scene_index.members(room) for room in rooms]
    spared = set() if untouched else {obj for family in families for obj in _release_work(family, scene_index)}
    made = [obj for family in families for obj in (family.root, *family.parts.values()) if obj not in spared]
    data = {obj.data for obj in made if obj.data}
    remove(made, scene_index, heir=None)
    remove_unused(data, scene_index.checksums if untouched else {})
    bpy.data.batch_remove([each for each in collections if not each.objects and not each.children])
    remove_empty_groups(scene_index.scene)
    return len(spared) + sum(len(family.dressing) for family in families)


def _release_work(members: RoomObjects, scene_index: SceneIndex) -> list[Object]:
    """Turns the parts and the root that were worked on into ordinary objects, and returns them."""
    root = members.root
    keyframes.erase(members.parts.values())
    release_moved_decor(members)
    worked_on = [obj for obj in members.parts.values() if is_worked_on(obj, members, scene_index)]
    for obj in worked_on:
        disown(obj)
    if has_own_settings(root) or any(aims_at(user, root) for user in scene_index.users.get(root, ())):
        Structure(root).set_kit(None)
        for key in (PUZZLE, METADATA, BUILT):
            root.pop(key, None)
        worked_on.append(root)
    return worked_on


def move_in_list(room: Room, to: Room, scene_index: SceneIndex) -> None:
    """Gives `room` the place of `to`. Only the rooms between them change, unless some share a number."""
    rooms = list(scene_index.rooms)
    rooms.insert(scene_index.rooms.index(to), rooms.pop(rooms.index(room)))
    set_list_order(rooms, scene_index)


def set_list_order(rooms: Sequence[Room], scene_index: SceneIndex) -> None:
    """Puts all the rooms of the list in this order, and changes as few of their numbers as it can."""
    numbers = accumulate((each.metadata.order for each in scene_index.rooms), lambda last, order: max(last + 1, order))
    changes = [(each, number) for each, number in zip(rooms, numbers) if each.metadata.order != number]
    for each, _ in changes:
        each.check_editable()
    for each, number in changes:
        each.set_metadata(order=number)
