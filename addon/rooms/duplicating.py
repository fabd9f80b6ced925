"""A copy of a room that stands on its own: its dressing refers to the copy, and not to the original."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import bpy
from bpy.types import ID, Collection, Object
from mathutils import Vector

from ...solver_core.packs.pack import with_unique_ids
from ..layouts import layout_of
from . import collections
from .build import prefix_for
from .lifecycle import rename
from .placement import RoomPlacer
from .room import PUZZLE, Room
from .scene_index import SceneIndex

Copies = dict[Any, Any]  # of objects and collections, by their originals


def duplicate(room: Room, scene_index: SceneIndex) -> Room:
    """It is kept, and stands on free ground."""
    members = scene_index.members(room)
    [puzzle] = with_unique_ids([room.puzzle], (puzzle.id for puzzle in scene_index.puzzles.values()))
    shift = RoomPlacer(scene_index).claim(layout_of(puzzle, room.look).extent()) - room.root.matrix_world.translation
    originals = [room.root, *members.parts.values(), *(obj for obj in members.dressing if PUZZLE not in obj)]
    copies: Copies = {obj: obj.copy() for obj in originals}
    collection = collections.own_collection(puzzle.id)
    if source := scene_index.own_collection(room):
        _fill(collection, source, copies)
    for original in originals:
        if not copies[original].users:
            collection.objects.link(copies[original])
        _redirect(copies[original], copies)
        _place(copies[original], original, copies, shift)
    twin = Room(copies[room.root])
    rename(twin, puzzle.id, SceneIndex(scene_index.scene))
    twin.set_metadata(keep=True, protected="it is a duplicate", order=scene_index.next_order, batch="")
    prefix = prefix_for(twin)
    for name, part in members.parts.items():
        copies[part].name = prefix + name
    members.built._replace(prefix=prefix).store(twin)
    collections.group_collection(scene_index.scene, collections.KEPT).children.link(collection)
    _hide_alike(originals, copies)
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
    for holder in _holders(copy):
        for each in holder.bl_rna.properties:
            if (
                each.type == "POINTER"
                and not each.is_readonly
                and (target := getattr(holder, each.identifier)) in copies
            ):
                setattr(holder, each.identifier, copies[target])
        with suppress(TypeError):  # only geometry nodes keep inputs this way
            for key, target in holder.items():
                if isinstance(target, ID) and target in copies:
                    holder[key] = copies[target]


def _holders(obj: Object) -> Iterator[Any]:
    """Whatever of an object may refer to another."""
    yield from (*obj.modifiers, *obj.constraints)
    for curve in obj.animation_data.drivers if obj.animation_data else ():
        yield from (target for variable in curve.driver.variables for target in variable.targets)


def _place(copy: Object, original: Object, copies: Copies, shift: Vector) -> None:
    copy.parent = copies.get(original.parent)
    if copy.parent:
        copy.matrix_parent_inverse = original.matrix_parent_inverse
    elif not any(each.type == "CHILD_OF" and each.target in copies for each in original.constraints):  # type: ignore[attr-defined]
        if original.parent:
            copy.matrix_basis = original.matrix_world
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
            twin.exclude, twin.hide_viewport = layer.exclude, layer.hide_viewport
