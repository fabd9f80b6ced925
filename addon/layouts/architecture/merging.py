"""Merges the fixed parts of a box into a few groups, since most of Blender's time goes with the number of objects.

A merge pays only where rooms of one size share the group's mesh. So seeded dressing stays apart, as do the floor, the
ceiling, its lamps and the walls that an artist cuts and that trim follows. The other forms lay out their own groups.
"""

from collections import defaultdict
from collections.abc import Container, Sequence
from math import cos, sin

from ..parts import Part
from .shell import ROOM, SHELL

GROUPS = ("Masonry", "Wall_Front", "Entrance_Door", "Porch_Walls", "Porch_Lit_Ceiling")


def group_of(part: Part) -> str:
    """Names the group that a part of a box can be merged into, or nothing if it always stands alone."""
    if part.parent != SHELL or part.prop is None:
        return ""
    slot = part.prop.slot
    if part.name.startswith("Porch_"):
        return "Porch_Lit_Ceiling" if part.cutaway else "Porch_Walls"
    if part.name.startswith(("Entrance_Door_", "Entrance_Wall")):
        return "Entrance_Door"
    if part.name == "Entrance_Frame" or (slot == "wall" and part.cutaway):
        return "Wall_Front"
    is_lintel = slot == "wall" and len(part.prop.details) == 3
    return "Masonry" if is_lintel or slot in ("column", "sconce") else ""


def merged(parts: Sequence[Part], groups: Container[str]) -> list[Part]:
    """Returns the parts with each of these groups in place of its members. Their lights then hang on the group."""
    members = defaultdict(list)
    for part in parts:
        if (group := group_of(part)) in groups:
            members[group].append(part)
    by_name = {part.name: part for own in members.values() for part in own}
    wholes = {name: ROOM.group(name, own, own[0].cutaway) for name, own in members.items()}
    result = []
    for part in parts:
        if part.parent in by_name:
            lamp = by_name[part.parent]
            result.append(_on_group(part, lamp, wholes[group_of(lamp)]))
        elif part.name not in by_name:
            result.append(part)
        elif part is members[group_of(part)][0]:
            result.append(wholes[group_of(part)])
    return result


def _on_group(light: Part, lamp: Part, group: Part) -> Part:
    """Hangs a lamp's light on the lamp's group, where it stands."""
    x, y, z = light.pose.location
    at_x, at_y, at_z = (at - origin for at, origin in zip(lamp.pose.location, group.pose.location))
    turn = lamp.pose.rotation[2]
    location = at_x + x * cos(turn) - y * sin(turn), at_y + x * sin(turn) + y * cos(turn), at_z + z
    return light._replace(parent=group.name, pose=light.pose._replace(location=location), socket="")
