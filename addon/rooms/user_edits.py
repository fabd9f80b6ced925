"""Tells what an artist has done to a part from what the add-on made, and lets go of parts that are theirs now."""

import bpy
from bpy.types import ID, Object

from ..kit.checksums import is_untouched
from ..kit.materials import KEY
from .room import room_of
from .scene_index import INDEX, PART, ROLE, RoomObjects


def has_additions(obj: Object) -> bool:
    return bool(
        obj.modifiers
        or obj.hide_render
        or obj.constraints
        or obj.animation_data
        or obj.rigid_body
        or any(slot.link == "OBJECT" for slot in obj.material_slots)
        or any(not key.startswith("puzzle_") and key not in obj.bl_rna.properties for key in obj.keys())  # noqa: SIM118
    )


def is_edited_copy(data: ID) -> bool:
    """Of a mesh that the add-on made."""
    return KEY in data and data.name != data[KEY] and not is_untouched(data)


def is_worked_on(obj: Object) -> bool:
    """In a way that would be lost with the object."""
    return has_additions(obj) or bool(obj.data and (KEY not in obj.data or is_edited_copy(obj.data)))


def disown(obj: Object) -> None:
    for key in (PART, ROLE, INDEX):
        obj.pop(key, None)


def disown_copies_and_strays(members: RoomObjects) -> None:
    """A duplicated part, or one that was taken out of its room, must not pose as the room's own."""
    missing = members.built.parts.keys() - members.parts.keys()
    for name in missing:
        stray: Object | None = bpy.data.objects.get((members.built.prefix + name, None))
        if stray and PART in stray and not room_of(stray):
            stray.name = stray[PART]
            disown(stray)
    for copy in members.dressing:
        if not copy.library:
            disown(copy)


def retire(obj: Object) -> None:
    """It stays in its room as hidden dressing."""
    disown(obj)
    obj.name += "_Retired"
    obj.hide_viewport = obj.hide_render = True
