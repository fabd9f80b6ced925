"""Takes a box's merged groups apart again, so that each wall, column and lamp is an object of its own.

An export does this, since equal parts then share one mesh in its files. So does a kit, whose variants and sockets
belong to single props. Nothing looks different afterwards, so a group that the artist has worked on stays whole.
"""

import re
from collections.abc import Mapping, Sequence

import bpy
from bpy.types import Mesh, Object

from ...kit.mesh_cache import MeshCache
from ...kit.meshes.checksums import is_untouched, remove_unused
from ...kit.meshes.materials import KEY
from ...layouts.architecture.merging import GROUPS, group_of
from ...layouts.parts import Part
from ...layouts.reading import matrix_of
from ..changes.user_edits import is_worked_on
from ..collider_names import names_a_collider
from ..cutaway import set_cutaway
from ..room import Room
from ..scene_index import BuildRecord, RoomObjects, SceneIndex
from ..solid import SOLID
from .build import mesh_keys, set_up
from .leftovers import remove_leftovers
from .removal import remove


def separate(room: Room, scene_index: SceneIndex) -> list[str]:
    """Separates the room's groups, and names those that stay whole. It refreshes the index if objects have changed."""
    if not room.metadata.merged:
        return []
    members = scene_index.members(room)
    ready = list(separable(room, scene_index))
    whole = [part.name for part in room.planned_parts() if part.name in room.merged_groups and part.name not in ready]
    room.set_metadata(merged=whole)
    if ready:
        _replace(ready, room.single_parts(), members, scene_index.mesh_caches[room.look.theme, None], scene_index)
    return [name for name in whole if name in members.parts]


def separable(room: Room, scene_index: SceneIndex) -> dict[str, list[Part]]:
    """Returns the members of each group that can be separated, by the group's name."""
    members = scene_index.members(room)
    meshes = scene_index.mesh_caches[room.look.theme, None]
    parts = room.single_parts()
    found = {}
    for group in (part for part in room.planned_parts() if part.name in room.merged_groups):
        singles = [part for part in parts if group_of(part) == group.name]
        if _is_as_built(group, members, scene_index) and _look_alike(group, singles, members, meshes):
            found[group.name] = singles
    return found


def keep_whole(room: Room, scene_index: SceneIndex) -> None:
    """Notes another form's groups that were worked on as merged, so that a box takes them over as they are."""
    members = scene_index.members(room)
    standing = (name for name in GROUPS if name in members.parts and name not in room.metadata.merged)
    worked_on = [
        name for name in standing if members.is_moved(name) or is_worked_on(members.parts[name], members, scene_index)
    ]
    if worked_on:
        room.set_metadata(merged=[*room.metadata.merged, *worked_on])


def _is_as_built(group: Part, members: RoomObjects, scene_index: SceneIndex) -> bool:
    obj = members.parts.get(group.name)
    if obj is None or members.is_moved(group.name) or is_worked_on(obj, members, scene_index) or SOLID in obj:
        return False
    own_collider = re.compile(rf"{group.name}_(Collider_)?\d")  # and not one of Wall_Front_Left, say
    return not any(names_a_collider(each.name) and own_collider.search(each.name) for each in members.dressing)


def _look_alike(group: Part, singles: Sequence[Part], members: RoomObjects, meshes: MeshCache) -> bool:
    """Returns whether a group's mesh is the theme's own, and the artist has edited none of its members' meshes."""
    mesh = members.parts[group.name].data
    if mesh[KEY] != meshes.name_of(group.prop, 0, False) or not is_untouched(mesh):
        return False
    found: list[Mesh | None] = [bpy.data.meshes.get((meshes.name_of(part.prop, 0, False), None)) for part in singles]
    return all(map(is_untouched, filter(None, found)))


def _replace(
    groups: Sequence[str], parts: Sequence[Part], members: RoomObjects, meshes: MeshCache, scene_index: SceneIndex
) -> None:
    """Builds the members of these groups, moves their lights over to them, and removes the groups."""
    leaving = {name: members.parts[name] for name in groups}
    objects = {name: obj for name, obj in members.parts.items() if name not in leaving}
    prefix, built, keys = members.built
    built = {name: record for name, record in built.items() if name not in leaving}
    made: dict[str, Object] = {}
    for part in parts:
        if group := leaving.get(group_of(part)):
            made[part.name] = _new_member(part, group, prefix, meshes)
        elif part.parent not in made:
            continue
        elif part.name in objects and objects[part.name].parent in leaving.values():
            _hang_on(objects[part.name], part, made[part.parent], members.is_moved(part.name))
        built[part.name] = part.parent, list(part.pose.values)
    keys = {name: key for name, key in keys.items() if name not in leaving} | mesh_keys(made)
    _hide_as_their_groups({made[part.name]: leaving[group_of(part)] for part in parts if part.name in made})
    BuildRecord(prefix, built, keys).store(Room(members.root))
    data = [obj.data for obj in leaving.values()]
    remove_leftovers()
    remove(leaving.values(), scene_index, heir=members.root)
    remove_unused(data)
    scene_index.refresh()


def _new_member(part: Part, group: Object, prefix: str, meshes: MeshCache) -> Object:
    obj = bpy.data.objects.new(prefix + part.name, meshes.data_for(part.prop))
    for collection in group.users_collection:
        collection.objects.link(obj)
    set_up(obj, part, group.parent)
    set_cutaway(obj, not group.visible_camera)
    return obj


def _hide_as_their_groups(groups: Mapping[Object, Object]) -> None:
    """Hides each member in the view layers in which its group is hidden."""
    for layer in (layer for scene in bpy.data.scenes for layer in scene.view_layers):
        hidden = {group for group in set(groups.values()) if group.hide_get(view_layer=layer)}
        for member, group in groups.items():
            if group in hidden:
                member.hide_set(True, view_layer=layer)


def _hang_on(light: Object, part: Part, lamp: Object, was_moved: bool) -> None:
    inverse = lamp.matrix_basis.inverted() @ light.parent.matrix_basis @ light.matrix_parent_inverse
    light.parent = lamp
    if was_moved or light.animation_data:
        light.matrix_parent_inverse = inverse
    else:
        light.matrix_basis = matrix_of(part.pose)
