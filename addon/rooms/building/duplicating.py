"""A copy of a room that stands on its own: its dressing refers to the copy, and not to the original."""

from typing import Any

import bpy
from bpy.types import Collection, Object, Scene
from mathutils import Vector

from ....solver_core.packs.pack import with_unique_ids
from ...layouts.modes import layout_of
from .. import collections
from ..references import pointers
from ..room import PUZZLE, Room
from ..scene_index import RoomObjects, SceneIndex, world_matrix
from .build import prefix_for, rebuild
from .lifecycle import rename
from .placement import RoomPlacer

Copies = dict[Any, Any]  # of objects and collections, by their originals


def duplicate(room: Room, scene_index: SceneIndex) -> Room:
    """Returns a kept copy of a room, on free ground and in no level. Rooms that stand inside it are copied too."""
    families = _families_in(room, scene_index)
    taken = (puzzle.id for puzzle in scene_index.puzzles.values())
    puzzles = with_unique_ids([each.puzzle for each in families], taken)
    ground = RoomPlacer(scene_index).claim(layout_of(room.puzzle, room.look).extent())
    shift = ground - world_matrix(room.root).translation
    originals = list(dict.fromkeys(obj for members in families.values() for obj in (members.root, *members.objects)))
    copies: Copies = {obj: obj.copy() for obj in originals}
    homes = {each: collections.own_collection(puzzle.id) for each, puzzle in zip(families, puzzles)}
    sources = {source: homes[each] for each in families if (source := scene_index.own_collection(each))}
    copies |= sources
    for source, home in sources.items():
        _fill(home, source, copies)
    for order, (each, puzzle) in enumerate(zip(families, puzzles), scene_index.next_order):
        _house(families[each], homes[each], copies, scene_index.scene)
        _make_own(families[each], puzzle.id, order, copies, scene_index.scene)
    for original in originals:
        _redirect(copies[original], copies)
        _place(copies[original], original, copies, shift)
    _hide_alike(originals, copies)
    twin = Room(copies[room.root])
    if twin.look != room.look:
        rebuild(twin, SceneIndex(scene_index.scene))
    return twin


def _families_in(room: Room, scene_index: SceneIndex) -> dict[Room, RoomObjects]:
    """Returns the objects of a room, and of each room that stands inside it."""
    families = {}
    queue = [room]
    for each in queue:
        families[each] = scene_index.members(each)
        queue += [Room(obj) for obj in families[each].dressing if PUZZLE in obj]
    return families


def _house(members: RoomObjects, home: Collection, copies: Copies, scene: Scene) -> None:
    """Puts the copy's collection into the scene, with those of its objects that are in no collection yet."""
    for obj in (members.root, *members.objects):
        if not copies[obj].users and (obj == members.root or PUZZLE not in obj):
            home.objects.link(copies[obj])
    collections.group_collection(scene, collections.KEPT).children.link(home)


def _make_own(members: RoomObjects, name: str, order: int, copies: Copies, scene: Scene) -> None:
    """Gives the copy of a room its own id, place in the list and names of parts."""
    twin = Room(copies[members.root])
    twin.set_metadata(keep=True, protected="it is a duplicate", order=order, batch="", joined={})
    rename(twin, name, SceneIndex(scene))
    for part_name, part in members.parts.items():
        copies[part].name = prefix_for(twin) + part_name
    members.built._replace(prefix=prefix_for(twin)).store(twin)


def _fill(copy: Collection, original: Collection, copies: Copies) -> None:
    """Links into a collection's copy the copies of its objects, and copies of the collections below it."""
    copies[original] = copy
    for obj in original.objects:
        if obj in copies:
            copy.objects.link(copies[obj])
    for child in original.children:
        if child not in copies and any(obj in copies for obj in child.all_objects):
            inner = bpy.data.collections.new(child.name)
            for name in ("hide_viewport", "hide_render", "hide_select", "color_tag"):
                setattr(inner, name, getattr(child, name))
            copy.children.link(inner)
            _fill(inner, child, copies)


def _redirect(copy: Object, copies: Copies) -> None:
    """Points a copy's modifiers, constraints and drivers at the copies of their targets."""
    for holder, name, target in pointers(copy):
        if target in copies and name.startswith("["):
            holder[name[2:-2]] = copies[target]
        elif target in copies:
            setattr(holder, name, copies[target])


def _place(copy: Object, original: Object, copies: Copies, shift: Vector) -> None:
    copy.parent = copies.get(original.parent)
    if copy.parent:
        copy.matrix_parent_inverse = original.matrix_parent_inverse
    elif not any(each.type == "CHILD_OF" and each.target in copies for each in original.constraints):  # type: ignore[attr-defined]
        if original.parent:
            copy.matrix_basis = world_matrix(original)
        if copy.animation_data:  # its keys would take it back
            copy.delta_location += shift
        else:
            copy.location += shift


def _hide_alike(originals: list[Object], copies: Copies) -> None:
    """Hides the copies as the originals are hidden. The Outliner's eye and tick box belong to the view layer."""
    view = bpy.context.view_layer
    layers = [view.layer_collection]
    for layer in layers:
        layers += layer.children
    by_collection = {layer.collection: layer for layer in layers}
    for original in originals:
        if original.hide_get() and PUZZLE not in original:
            copies[original].hide_set(True)
    for layer in layers:
        if (twin := by_collection.get(copies.get(layer.collection))) and (layer.exclude or layer.hide_viewport):
            twin.exclude = layer.exclude
            twin.hide_viewport = layer.hide_viewport
