"""Finds which of a room's colliders an artist's object will replace in an export, where groups are separated."""

from collections.abc import Sequence

from bpy.types import Object

from ...kit.models.props import SLOTS, Body
from ...layouts.parts import Part
from ...rooms.building.separating import separable
from ...rooms.collider_names import PART_COLLIDERS, imported_name, names_a_collider, without_prefix
from ...rooms.room import Room
from ...rooms.scene_index import SceneIndex


def replaced_colliders(room: Room, scene_index: SceneIndex) -> dict[Object, str]:
    """Gives each of the artist's colliders in a room the name that it stands for among the room's objects."""
    members = scene_index.members(room)
    own = (obj for obj in members.dressing if names_a_collider(obj.name))
    names = {obj: without_prefix(imported_name(obj.name), members.built.prefix) for obj in own}
    in_groups: dict[str, str] = {}
    for group, singles in separable(room, scene_index).items() if names else ():
        for number, box in enumerate(_boxes_of(singles), 1):
            in_groups |= {form.format(*box): form.format(group, number) for form in PART_COLLIDERS}
    return {obj: in_groups.get(name, name) for obj, name in names.items()}


def _boxes_of(singles: Sequence[Part]) -> list[tuple[str, int]]:
    """Lists a group's boxes in their order, each as the name of its part and its number there."""
    bodies = {part.name: SLOTS[part.prop.slot].body for part in singles}
    whole = [(name, 1) for name, body in bodies.items() if body and body is not Body.POSTS]
    return whole + [(name, number) for name, body in bodies.items() if body is Body.POSTS for number in (1, 2)]
