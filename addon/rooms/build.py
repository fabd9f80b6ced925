"""Makes a room's objects agree with its layout, touching only what the add-on made."""

from collections.abc import Iterable
from math import dist

import bpy
from bpy.types import Collection, Object
from mathutils import Matrix

from ...solver_core.interface.roles import Role
from ..kit.checksums import Data, remove_unused
from ..kit.materials import KEY
from ..kit.mesh_cache import MeshCaches
from ..layouts import layout_of
from ..layouts.parts import Part, Pose
from ..layouts.shell import SHELL
from ..steps import Steps, finished
from . import keyframes
from .room import Room
from .scene_index import INDEX, PART, ROLE, BuildRecord, RoomObjects, SceneIndex
from .user_edits import disown_copies_and_strays, is_edited_copy, is_worked_on, retire

AT_REST = Pose()


def building(room: Room, collection: Collection, prefix: str, mesh_caches: MeshCaches) -> Steps[dict[str, Object]]:
    """The parts of a new room, by name."""
    return _fit(room, collection, RoomObjects(room.root, BuildRecord(prefix), {}, []), mesh_caches, restore=False)


def rebuild(room: Room, scene_index: SceneIndex, restore: bool = False) -> None:
    """Parts stay the same objects where they can. With `restore`, fixtures that were deleted come back."""
    members = scene_index.members(room)
    if not members.built.parts:
        members = members._replace(built=BuildRecord(prefix_for(room)))
    keyframes.erase(members.parts.values())
    room.set_metadata(animated=False)
    old_data = [obj.data for obj in members.parts.values() if obj.data]
    disown_copies_and_strays(members)
    collection = scene_index.own_collection(room) or room.root.users_collection[0]
    kept = set(finished(_fit(room, collection, members, scene_index.mesh_caches, restore)).values())
    leaving = [obj for obj in members.parts.values() if obj not in kept]
    retired = list(filter(is_worked_on, leaving))
    remove(set(leaving) - set(retired), scene_index, heir=room.root)
    for obj in retired:
        retire(obj)
        scene_index.mesh_caches.notices.append(
            f"{obj.name} has no place in this puzzle; it is hidden, with your work on it"
        )
    if edited := remove_unused(old_data):
        scene_index.mesh_caches.notices.append(
            f"{edited[0].name}, which you edited, no longer fits, but stays in the file; use a kit for props that last"
        )


def remove(objects: Iterable[Object], scene_index: SceneIndex, heir: Object | None) -> None:
    """Whatever hung on them passes to `heir`, and stays where it is."""
    doomed = set(objects)
    keyframes.erase(doomed)
    for parent in doomed:
        for child in scene_index.children[parent]:
            if child not in doomed and child.parent == parent:
                # The parent's transform goes into the inverse, so that the child's own values and keys still hold.
                inverse = (_world(heir).inverted_safe() @ _world(parent)) @ child.matrix_parent_inverse
                child.parent = heir or (_anchor_for(child) if child.animation_data else None)
                child.matrix_parent_inverse = inverse
                if child.parent is None:  # the inverse counts only under a parent
                    child.matrix_basis = inverse @ child.matrix_basis
    if doomed:
        bpy.data.batch_remove(doomed)


def _anchor_for(obj: Object) -> Object:
    anchor = bpy.data.objects.new(f"{obj.name}_Anchor", None)
    for collection in obj.users_collection:
        collection.objects.link(anchor)
    return anchor


def _world(obj: Object | None) -> Matrix:
    """From the transforms as they are now, since `matrix_world` waits for an update."""
    if obj is None:
        return Matrix.Identity(4)
    if PART not in obj:
        return obj.matrix_world
    return _world(obj.parent) @ obj.matrix_parent_inverse @ obj.matrix_basis


def prefix_for(room: Room) -> str:
    """A rising number, because Blender files a new object quickly only if its name sorts late."""
    return f"Room{room.metadata.order:03}_"


def _fit(
    room: Room, collection: Collection, members: RoomObjects, mesh_caches: MeshCaches, restore: bool
) -> Steps[dict[str, Object]]:
    (look, kit), before = room.style, members.built
    meshes, planned = mesh_caches[look.theme, kit], layout_of(room.puzzle, look).parts()
    built = {part.name: (part.parent, [*part.pose.location, *part.pose.rotation, *part.pose.scale]) for part in planned}
    parts, objects, given = _wanted(planned, members, restore), {"": room.root}, set()
    for name in sorted(parts, reverse=True):  # in this order Blender files hundreds of like names four times as fast
        obj, part = members.parts.get(name), parts[name]
        data = meshes.data_for(part.prop) if part.prop else None
        if obj is None:
            obj = bpy.data.objects.new(before.prefix + name, data)
            collection.objects.link(obj)
            given.add(data)
        elif data and _swap_data(obj, data, part, mesh_caches.notices):
            given.add(data)
        objects[name] = obj
        yield None
    for name, part in parts.items():
        obj = objects[name]
        if name not in members.parts:
            _set_up(obj, part, objects[part.parent])
        elif not (part.fixture and members.is_moved(name)):
            _put_back(obj, objects.get(part.parent, room.root), part.pose)
        elif dist(before.parts[name][1][:3], part.pose.location) > 0.01:
            mesh_caches.notices.append(f"{obj.name} stays where you put it, but the room around it has changed")
        if part.role:
            obj[ROLE], obj[INDEX] = part.role.value, part.number
    for name, obj in members.parts.items():  # a wall that was worked on outlasts the rest of the shell
        if name not in built and before.parts[name][0] == SHELL and (members.is_moved(name) or is_worked_on(obj)):
            objects[name], built[name] = obj, before.parts[name]
    BuildRecord(before.prefix, built).store(room)
    if edits := [edit for data, edit in meshes.edits.items() if data in given]:
        room.set_metadata(inherited=sorted({*edits, *map(str, room.metadata.inherited)}))
    del objects[""]
    return objects


def _wanted(planned: list[Part], members: RoomObjects, restore: bool) -> dict[str, Part]:
    """All but what the artist has deleted of the shell, and what would hang on that."""
    wanted: dict[str, Part] = {}
    for part in planned:
        was_deleted = part.shell and part.name in members.built.parts and not restore
        if part.name in members.parts or not (was_deleted or (part.parent and part.parent not in wanted)):
            wanted[part.name] = part
    return wanted


def _swap_data(obj: Object, data: Data, part: Part, notices: list[str]) -> bool:
    """An artist's own mesh stays, and their copy of a fixture's. A copy of a piece's would show another puzzle."""
    if obj.data and KEY not in obj.data:
        if part.role == Role.PIECE:
            notices.append(f"{obj.name} keeps your own mesh, whatever its size is now")
    elif obj.data and obj.data[KEY] != data[KEY] and not (part.fixture and is_edited_copy(obj.data)):
        obj.data = data
        return True
    return False


def _set_up(obj: Object, part: Part, parent: Object) -> None:
    obj[PART], obj.parent = part.name, parent
    location, rotation, scale = part.pose
    if location != AT_REST.location:  # each assignment costs as much as the test many times over
        obj.location = location
    if rotation != AT_REST.rotation:
        obj.rotation_euler = rotation
    if scale != AT_REST.scale:
        obj.scale = scale
    if part.prop is None:
        obj.empty_display_size = 0.1


def _put_back(obj: Object, parent: Object, pose: Pose) -> None:
    if obj.parent != parent:
        obj.parent = parent
    obj.matrix_parent_inverse.identity()
    obj.rotation_mode = "XYZ"
    obj.location, obj.rotation_euler, obj.scale = pose
    obj.delta_location, obj.delta_rotation_euler, obj.delta_scale = AT_REST
