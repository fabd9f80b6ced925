"""Moves an object that does not hang on a room as far as that room has moved, whatever decides its transform.

Keys and drivers would take an object back, so such an object is hung on an anchor: an Empty at the origin, under which
the parent inverse holds the move. A constraint or a driver may have carried the object already, if its target is in
the room too. So Blender is asked where each such object is, targets first, and only what is still missing is added.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import bpy
from bpy.types import Object, Scene
from mathutils import Matrix

from ..rooms.building.removal import anchor_for
from ..rooms.references import pointers
from ..rooms.scene_index import world_matrix

LIKE_A_PARENT = ("CHILD_OF", "FOLLOW_PATH", "ARMATURE")  # constraints that multiply their owner's transform
LIMITS = ("LIMIT_LOCATION", "LIMIT_ROTATION")
TOLERANCE = 1e-3


class Stance(NamedTuple):
    """Where an object is, or should be."""

    obj: Object
    world: Matrix
    frame: Matrix  # the space of its own location, rotation and scale

    @classmethod
    def of(cls, obj: Object) -> "Stance":
        return cls(obj, world_matrix(obj), _frame_of(obj))

    def moved(self, motion: Matrix) -> "Stance":
        return Stance(self.obj, motion @ self.world, motion @ self.frame)


def is_bound(obj: Object) -> bool:
    """Returns whether constraints or drivers have a say in where the object is."""
    return bool(obj.constraints or (obj.animation_data and obj.animation_data.drivers))


def targets_of(obj: Object) -> Iterator[Object]:
    """Yields the objects that the constraints and drivers of an object refer to."""
    for holder, _, target in pointers(obj):
        if isinstance(target, Object) and not isinstance(holder, bpy.types.Modifier):
            yield target


def evaluate(scene: Scene) -> None:
    """Has Blender work out where constraints and drivers put their objects."""
    for view_layer in scene.view_layers:
        view_layer.update()


def carry(wanted: Sequence[Stance], scene: Scene) -> None:
    """Brings each object to its new stance. One that a constraint ties to something that has not moved stays tied."""
    for stance in wanted:
        if not is_bound(stance.obj):
            _move_frame(stance)
    waiting = {stance.obj: stance for stance in wanted if is_bound(stance.obj)}
    while waiting:
        ready = [obj for obj in waiting if not _waits_for(obj, waiting)] or list(waiting)  # all, if they form a circle
        _carry_bound([waiting.pop(obj) for obj in ready], scene)


def _waits_for(obj: Object, waiting: dict[Object, Stance]) -> bool:
    for above in (obj.parent, *targets_of(obj)):
        while above is not None:
            if above != obj and above in waiting:
                return True
            above = above.parent
    return False


def _carry_bound(wanted: Sequence[Stance], scene: Scene) -> None:
    evaluate(scene)
    moved = []
    for stance in wanted:
        obj = stance.obj
        if any(each.type in LIKE_A_PARENT and each.enabled and each.influence for each in obj.constraints):
            _move_under_constraint(stance)
        elif _differs(obj.matrix_world, stance.world):
            _move_frame(stance)
            moved.append(stance)
    evaluate(scene)
    for obj, world, _ in moved:  # an offset from a target that has moved too is now counted twice
        missing = world.translation - obj.matrix_world.translation
        if missing.length > TOLERANCE and _adds_to_a_target(obj):
            _shift(obj, Matrix.Translation(missing))


def _adds_to_a_target(obj: Object) -> bool:
    has_drivers = bool(obj.animation_data and obj.animation_data.drivers)
    return has_drivers or any(getattr(each, "use_offset", False) for each in obj.constraints)


def _move_under_constraint(stance: Stance) -> None:
    obj = stance.obj
    if (obj.matrix_world.translation - stance.world.translation).length > TOLERANCE:
        own = _frame_of(obj) @ obj.matrix_basis
        _shift(obj, own @ obj.matrix_world.inverted_safe() @ stance.world @ own.inverted_safe())


def _move_frame(stance: Stance) -> None:
    _shift(stance.obj, stance.frame @ _frame_of(stance.obj).inverted_safe())


def _shift(obj: Object, change: Matrix) -> None:
    """Applies a change in world space to the object, before its constraints, and so that its keys still hold."""
    if not _differs(change, Matrix.Identity(4)):
        return
    limits = [each for each in obj.constraints if each.type in LIMITS and each.owner_space == "WORLD"]
    if obj.parent is None and (obj.animation_data or limits):
        obj.parent = anchor_for(obj)
        obj.matrix_parent_inverse.identity()
        for limit in limits:  # under an anchor at the origin, both spaces are the same
            limit.owner_space = "LOCAL"
    if obj.parent:
        obj.matrix_parent_inverse = world_matrix(obj.parent).inverted_safe() @ change @ _frame_of(obj)
    else:
        obj.matrix_basis = change @ obj.matrix_basis


def _frame_of(obj: Object) -> Matrix:
    return world_matrix(obj.parent) @ obj.matrix_parent_inverse if obj.parent else Matrix.Identity(4)


def _differs(first: Matrix, second: Matrix) -> bool:
    return any(row.length > TOLERANCE for row in (first - second).row)
