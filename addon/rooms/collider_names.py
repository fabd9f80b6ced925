"""The names by which engines and artists mark an object as a collider."""

import re

from ..engines import ENGINES, godot, unreal
from ..engines.engine import Engine

PART_COLLIDERS = ("{}_Collider_{:02}", "UCX_{}_{:02}")  # from a part's name and the number of its shape
OTHER_COLLIDER = re.compile(r"colli(der|sion)|-(conv)?col[\d_.]*$", re.IGNORECASE)
DRAWN_BODY = re.compile(r"-(conv)?col[\d_.]*$", re.IGNORECASE)
HULL = re.compile(r"-convcol(only)?[\d_.]*$", re.IGNORECASE)
LOOSE_BODY = re.compile(r"-(rigid|vehicle)[\d_.]*$", re.IGNORECASE)
NOT_IMPORTED = re.compile(r"-noimp[\d_.]*$", re.IGNORECASE)


def collider_engine(name: str) -> Engine | None:
    """Returns the engine that takes an object of this name for a collider, and does not draw it."""
    for engine in ENGINES.values():
        if engine.collider_pattern and engine.collider_pattern.search(name):
            return engine
    return None


def names_a_collider(name: str) -> bool:
    """Whether a name says that its object is a collider, by an engine's convention or in plain words."""
    return bool(collider_engine(name) or OTHER_COLLIDER.search(name))


def names_a_body(name: str) -> bool:
    """Whether Godot both draws an object of this name and gives it a collider."""
    return bool(DRAWN_BODY.search(name))


def names_a_hull(name: str) -> bool:
    """Whether the collider of an object of this name is its convex hull."""
    return bool(HULL.search(name) or unreal_owner(name))


def unreal_owner(name: str) -> str:
    """Returns the mesh whose collision an object of this name is in Unreal, or an empty text."""
    return match[1] if (match := unreal.COLLIDER_NAME.match(name)) else ""


def imported_name(name: str) -> str:
    """Returns a node's name in Godot, which takes a collider's ending off."""
    return godot.COLLIDER_ENDING.sub("", name)


def without_prefix(name: str, prefix: str) -> str:
    """Takes a room's prefix off the name of a part's collider, as an export takes it off the part's own."""
    if re.search(r"_Collider_\d\d", name):
        return name.removeprefix(prefix)
    return name.replace(f"UCX_{prefix}", "UCX_", 1)
