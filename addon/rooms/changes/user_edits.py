"""Tells an artist's work from what the add-on made. Whatever cannot be shown to be untouched is the artist's."""

import re
from typing import Final

import bpy
from bpy.types import ID, Object

from ...common.changed_settings import changed_settings
from ...kit.meshes.checksums import is_untouched
from ...kit.meshes.materials import KEY
from ...layouts.architecture.dressing import DECOR
from ..cutaway import set_cutaway
from ..references import aims_at
from ..room import KIT, PUZZLE, room_of
from ..scene_index import INDEX, PART, ROLE, RoomObjects, SceneIndex

ROOT_DISPLAY: Final = ("ARROWS", 0.5)  # the type and size of the add-on's Empties
PART_DISPLAY: Final = ("PLAIN_AXES", 0.1)
CUTAWAY = ("display_type", "visible_camera")  # the settings that a cutaway changes
FORMER_PART = "puzzle_former_part"  # on seeded dressing that the artist took over, so that it is not built again
LONGEST_NAME = 56


def has_own_settings(obj: Object, is_shell: bool = False) -> bool:
    """Returns whether any setting of the object itself was changed, but for its transform and a cutaway."""
    changed = changed_settings(obj)
    if obj.type == "EMPTY":
        kind, size = ROOT_DISPLAY if PUZZLE in obj else PART_DISPLAY
        if obj.empty_display_type == kind and abs(obj.empty_display_size - size) < 1e-6:
            changed = {path: value for path, value in changed.items() if not path.startswith("empty_display_")}
    if obj.instance_collection == obj.get(KIT):
        changed.pop("instance_collection", None)
    if "vertex_groups" in changed and not is_untouched(obj.data):  # they are the mesh's, which rooms share
        del changed["vertex_groups"]
    if is_shell:
        changed = {path: value for path, value in changed.items() if path not in CUTAWAY}
    return bool(changed) or any(slot.link == "OBJECT" for slot in obj.material_slots)


def is_used_elsewhere(obj: Object, scene_index: SceneIndex) -> bool:
    return obj.users > 1 or any(aims_at(user, obj) for user in scene_index.users.get(obj, ()))


def is_edited_copy(data: ID) -> bool:
    """Returns whether this is an edited copy of a mesh that the add-on made."""
    return KEY in data and data.name != data[KEY] and not is_untouched(data)


def is_worked_on(obj: Object, members: RoomObjects, scene_index: SceneIndex) -> bool:
    """Returns whether work would be lost with this part. An edit of a shared mesh stays in the file."""
    return (
        members.is_renamed(obj)
        or has_own_settings(obj, members.is_shell(obj))
        or is_used_elsewhere(obj, scene_index)
        or bool(obj.data and (KEY not in obj.data or is_edited_copy(obj.data)))
    )


def without_number(name: str) -> str:
    """Returns a name without the number that Blender adds where it is taken, cut as Blender may cut it."""
    return re.sub(r"\.\d+$", "", name).encode()[:LONGEST_NAME].decode(errors="ignore")


def disown(obj: Object) -> None:
    """Takes off the marks that make an object a part of a room."""
    for key in (PART, ROLE, INDEX):
        obj.pop(key, None)


def release_moved_decor(members: RoomObjects) -> None:
    """Makes seeded dressing that was moved the artist's own, with its light."""
    moved = {name for name in members.parts if DECOR in name and members.is_moved(name)}
    for name in [name for name in members.parts if not moved.isdisjoint((name, members.built.parts[name][0]))]:
        obj = members.parts.pop(name)
        members.dressing.append(obj)
        disown(obj)
        set_cutaway(obj, False)
        obj[FORMER_PART] = name


def disown_copies_and_strays(members: RoomObjects) -> None:
    """Disowns duplicated parts and those taken out of the room, so that they do not pose as its own."""
    missing = members.built.parts.keys() - members.parts.keys()
    for name in missing:
        stray: Object | None = bpy.data.objects.get((members.built.prefix + name, None))
        if stray and PART in stray and not room_of(stray):
            stray.name = stray[PART]
            disown(stray)
    for copy in members.dressing:
        if not copy.library:
            disown(copy)
