"""The objects that carry a theme on an artist's mesh. They hang on it, and never change it."""

from collections.abc import Iterable, Sequence
from math import dist

import bpy
from bpy.types import ID, Mesh, Object
from mathutils import Matrix

from ..kit.meshes.checksums import remove_unused
from ..kit.meshes.materials import KEY
from ..kit.theme import DecorPlace
from ..rooms.building.removal import remove
from ..rooms.changes.user_edits import has_own_settings, is_edited_copy, without_number
from ..rooms.collider_names import collider_engine
from ..rooms.scene_index import PART, SceneIndex
from ..rooms.solid import SOLID, slot_of_copy

COVER = "puzzle_cover"  # on each such object: its `matrix_basis` as the add-on left it
NAMED = "puzzle_cover_name"  # on each such object: what the add-on called it
SKIN = "skin"  # the key of a mesh that holds tiles and trim
DROP = "puzzle_drop"  # on the light of a lamp under a ceiling: metres to the floor


def owner_of(obj: Object | None) -> Object | None:
    """Returns the artist's object that a cover or a prop hangs on. Any other object is its own owner."""
    while obj is not None and COVER in obj:
        obj = obj.parent
    return obj


def can_be_themed(obj: Object) -> bool:
    """Tells whether an object is a mesh of the artist's that a render shows."""
    is_own = isinstance(obj.data, Mesh) and KEY not in obj.data and PART not in obj and COVER not in obj
    return is_own and not (obj.library or obj.hide_render or collider_engine(obj.name))


def themed_in(objects: Iterable[Object]) -> list[Object]:
    """Lists the owners of the covers among these objects."""
    owners = dict.fromkeys(owner_of(obj) for obj in objects if COVER in obj)
    return [obj for obj in owners if obj and can_be_themed(obj)]


def hang(name: str, data: ID, parent: Object, basis: Matrix, owner: Object) -> Object:
    """Makes an object of a cover, which shows wherever and however its owner does."""
    obj = bpy.data.objects.new(name, data)
    for collection in owner.users_collection:
        if not (collection.library or collection.override_library):
            collection.objects.link(obj)
    obj.parent = parent
    obj.matrix_basis = basis
    obj.display_type = owner.display_type
    obj.visible_camera &= owner.visible_camera
    obj[SOLID] = False
    obj[COVER] = _pose_of(obj)
    obj[NAMED] = without_number(obj.name)
    return obj


def take_off(owners: Sequence[Object], scene_index: SceneIndex) -> list[ID]:
    """Removes the covers of these objects, and those whose owner is gone. Returns the data that they used.

    What the artist has worked on is theirs from now on, and stays.
    """
    by_owner: dict[Object | None, list[Object]] = {owner: [] for owner in (*owners, None)}
    for obj in scene_index.scene.objects:
        if COVER in obj and not obj.library and (found := by_owner.get(_themed_owner(obj))) is not None:
            found.append(obj)
    used: list[ID] = [obj.data for found in by_owner.values() for obj in found if obj.data]
    doomed: list[Object] = []
    for owner, found in by_owner.items():
        kept = adopted_among(found)
        for obj in kept:
            del obj[COVER]
            obj.pop(NAMED, None)
        own = {obj for obj in found if obj not in kept}
        holders = [obj for obj in own if not own.issuperset(scene_index.children[obj])]
        doomed += own.difference(holders)
        remove(holders, scene_index, heir=owner)
    remove(doomed, SceneIndex(scene_index.scene), heir=None)
    return used


def remove_theme(owners: Sequence[Object], scene_index: SceneIndex) -> None:
    """Takes the theme off these objects, and removes the meshes and lights that nothing uses any more."""
    remove_unused(take_off(owners, scene_index))


def _themed_owner(obj: Object) -> Object | None:
    owner = owner_of(obj)
    return owner if owner and owner.type == "MESH" else None


def adopted_among(objects: Iterable[Object]) -> set[Object]:
    """Returns the lamps and decor of covers that the artist has worked on. A prop and its light count as one."""
    props = {obj: _prop_of(obj) for obj in objects if COVER in obj}
    adopted = {prop for obj, prop in props.items() if _is_worked_on(obj)}
    return {obj for obj, prop in props.items() if prop in adopted}


def _prop_of(obj: Object) -> Object:
    return obj.parent if obj.type == "LIGHT" and obj.parent and COVER in obj.parent else obj


def _is_worked_on(obj: Object) -> bool:
    """Tells whether work would be lost with a lamp or a piece of decor. An edit of a shared mesh stays in the file."""
    if obj.data and obj.data.get(KEY) == SKIN:
        return False
    is_moved = dist(_pose_of(obj), obj[COVER]) > 1e-3 or not (obj.parent and COVER in obj.parent)
    is_renamed = NAMED in obj and obj[NAMED] != without_number(obj.name)
    has_own_data = not obj.data or KEY not in obj.data or is_edited_copy(obj.data)
    has_other_collider = bool(obj.get(SOLID)) != (slot_of_copy(obj) == DecorPlace.CORNER.value)
    return is_moved or is_renamed or has_own_data or has_other_collider or has_own_settings(obj, is_shell=True)


def _pose_of(obj: Object) -> list[float]:
    return [value for row in obj.matrix_basis.row for value in row[:]]
