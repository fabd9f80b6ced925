"""What else in the file points at an object or a collection: a constraint, a modifier, a driver, a node, a property."""

from collections.abc import Iterator
from contextlib import suppress

import bpy
from bpy.types import ID, Object, bpy_struct

# Every object is in a scene, and editors remember what they showed.
BYSTANDERS = {"SCENE", "SCREEN", "WORKSPACE", "WINDOWMANAGER", "LIBRARY"}


def users_in_file() -> dict[ID, set[ID]]:
    """Returns the users of every object and collection, from one scan of the file."""
    kinds = {item.identifier for item in ID.bl_rna.properties["id_type"].enum_items}  # type: ignore[attr-defined]
    return bpy.data.user_map(key_types={"OBJECT", "COLLECTION"}, value_types=kinds - BYSTANDERS)


def aims_at(user: ID, obj: Object) -> bool:
    """Returns whether a user of `obj` does more than hold it or hang on it."""
    if isinstance(user, Object) and user.parent == obj:
        return any(target == obj for _, _, target in pointers(user))
    return not isinstance(user, bpy.types.Collection)


def pointers(obj: Object) -> Iterator[tuple[bpy_struct, str, ID]]:
    """Yields what an object's modifiers, constraints and drivers point at.

    Each item says who points, by which property or `["key"]`, and at what.
    """
    holders: list[bpy_struct] = [*obj.modifiers, *obj.constraints]
    if obj.animation_data:
        for curve in obj.animation_data.drivers:
            holders += [target for variable in curve.driver.variables for target in variable.targets]
    for holder in holders:
        for each in holder.bl_rna.properties:
            is_pointer = each.type == "POINTER" and not each.is_readonly
            if is_pointer and isinstance(target := getattr(holder, each.identifier), ID):
                yield holder, each.identifier, target
        with suppress(TypeError):  # only geometry nodes keep inputs this way
            yield from [(holder, f'["{key}"]', target) for key, target in holder.items() if isinstance(target, ID)]
