"""Takes objects out of a room, and leaves everything else where it stands."""

from collections.abc import Container, Iterable, Sequence

import bpy
from bpy.types import Collection, Object

from .. import keyframes
from ..changes.user_edits import disown, is_worked_on
from ..scene_index import RoomObjects, SceneIndex, world_matrix
from ..solid import SOLID

ANCHOR = "puzzle_anchor"  # marks an Empty that was made to hold the place of an object with keys
FEW_OBJECTS = 1500  # more are deleted sooner all together


def dismiss(parts: Sequence[Object], members: RoomObjects, scene_index: SceneIndex, heir: Object) -> None:
    """Removes parts that have no place any more. One that was worked on stays on `heir`, as hidden dressing."""
    free(set_aside(parts, members, scene_index, heir), scene_index)


def set_aside(
    parts: Sequence[Object], members: RoomObjects, scene_index: SceneIndex, heir: Object, moved: Container[Object] = ()
) -> set[Object]:
    """Does the first half of `dismiss`, and returns what is left to `free`. Parts that were `moved` stay too."""
    keyframes.erase(parts)
    retired = [obj for obj in parts if obj in moved or is_worked_on(obj, members, scene_index)]
    for obj in retired:
        _reparent(obj, heir)
        disown(obj)
        obj.pop(SOLID, None)  # or it would be an invisible wall
        obj.name += "_Retired"
        obj.hide_viewport = True
        obj.hide_render = True
        scene_index.mesh_caches.notices.append(f"{obj.name} has no place any more; it is hidden, with your work on it")
    return _detached(set(parts) - set(retired), scene_index, heir)


def remove(objects: Iterable[Object], scene_index: SceneIndex, heir: Object | None) -> None:
    """Deletes objects. Whatever hung on them passes to `heir`, and stays where it is."""
    free(_detached(set(objects), scene_index, heir), scene_index)


def _detached(doomed: set[Object], scene_index: SceneIndex, heir: Object | None) -> set[Object]:
    keyframes.erase(doomed)
    for parent in doomed:
        for child in scene_index.children[parent]:
            if child not in doomed and child.parent == parent:
                _reparent(child, heir)
    _pass_on_selection(doomed, heir)
    return doomed


def _pass_on_selection(doomed: set[Object], heir: Object | None) -> None:
    """Makes `heir` active in place of a part that goes, so that the next button still has its room."""
    layer = bpy.context.view_layer
    if heir and layer.objects.active in doomed and layer.objects.get(heir.name) == heir:
        layer.objects.active = heir
        heir.select_set(True)


def free(objects: set[Object], scene_index: SceneIndex) -> None:
    """Deletes objects that nothing hangs on any more.

    Blender searches the whole file for each object that it deletes, but not for one that nothing refers to.
    """
    if not objects:
        return
    if len(objects) > FEW_OBJECTS:
        bpy.data.batch_remove(objects)
        return
    _unlink(objects, scene_index)
    users = bpy.data.user_map(subset=list(objects))
    still_used = [obj for obj in objects if users[obj] or obj.users]
    for obj in objects.difference(still_used):
        bpy.data.objects.remove(obj, do_unlink=False)
    if still_used:
        bpy.data.batch_remove(still_used)


def _unlink(objects: set[Object], scene_index: SceneIndex) -> None:
    """Takes objects out of their collections and view layers, and off their parents."""
    for user in {user for obj in objects for user in scene_index.users.get(obj, ())}:
        if isinstance(user, Collection) and not user.library:
            for obj in objects.intersection(user.objects):
                user.objects.unlink(obj)
    for obj in objects:
        obj.parent = None
    for scene in bpy.data.scenes:
        for layer in scene.view_layers:
            len(layer.objects)  # which makes it forget what was unlinked


def _reparent(child: Object, heir: Object | None) -> None:
    """Hangs a child on `heir`. Its old parent's transform goes into the inverse, so its own values and keys hold."""
    inverse = (world_matrix(heir).inverted_safe() @ world_matrix(child.parent)) @ child.matrix_parent_inverse
    child.parent = heir or (anchor_for(child) if child.animation_data else None)
    child.matrix_parent_inverse = inverse
    if child.parent is None:  # the inverse counts only under a parent
        child.matrix_basis = inverse @ child.matrix_basis


def anchor_for(obj: Object) -> Object:
    """Makes an Empty at the origin, under which an object can be moved without changing its keys."""
    anchor = bpy.data.objects.new(f"{obj.name}_Anchor", None)
    anchor[ANCHOR] = True
    for collection in obj.users_collection:
        collection.objects.link(anchor)
    return anchor
