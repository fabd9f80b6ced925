"""A copy of a room that stands on its own: its dressing refers to the copy, and not to the original."""

from typing import Any

import bpy
from bpy.types import Collection, Object
from mathutils import Vector

from ....solver_core.packs.pack import with_unique_ids
from ...layouts.modes import layout_of
from .. import collections
from ..references import pointers
from ..room import PUZZLE, Room
from ..scene_index import SceneIndex, world_matrix
from .build import prefix_for, rebuild
from .lifecycle import rename
from .placement import RoomPlacer

Copies = dict[Any, Any]  # of objects and collections, by their originals


def duplicate(room: Room, scene_index: SceneIndex) -> Room:
    """It is kept, and stands on free ground in no level. Rooms that stand inside it are copied too."""
    families = {room: scene_index.members(room)}
    for inner in (queue := [room]):
        nested = [Room(obj) for obj in families[inner].dressing if PUZZLE in obj]
        families |= {each: scene_index.members(each) for each in nested}
        queue += nested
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
    for order, ((each, members), puzzle) in enumerate(zip(families.items(), puzzles), scene_index.next_order):
        for obj in (members.root, *members.objects):
            if not copies[obj].users and (obj == members.root or PUZZLE not in obj):
                homes[each].objects.link(copies[obj])
        collections.group_collection(scene_index.scene, collections.KEPT).children.link(homes[each])
        twin = Room(copies[each.root])
        twin.set_metadata(keep=True, protected="it is a duplicate", order=order, batch="", joined={})
        rename(twin, puzzle.id, SceneIndex(scene_index.scene))
        for name, part in members.parts.items():
            copies[part].name = prefix_for(twin) + name
        members.built._replace(prefix=prefix_for(twin)).store(twin)
    for original in originals:
        _redirect(copies[original], copies)
        _place(copies[original], original, copies, shift)
    _hide_alike(originals, copies)
    twin = Room(copies[room.root])
    if twin.look != room.look:
        rebuild(twin, SceneIndex(scene_index.scene))
    return twin


def _fill(copy: Collection, original: Collection, copies: Copies) -> None:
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
    """The eye and the tick box of the Outliner belong to the view layer, and are not copied."""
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
