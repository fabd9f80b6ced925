"""The names by which engines and artists mark an object as a collider."""

import re

GODOT_COLLIDER = re.compile(r"-(conv)?colonly(?=[\d_.]*$)", re.IGNORECASE)
UNREAL_COLLIDER = re.compile(r"U(?:CX|BX|SP|CP)_(.+?)(?:_\d+)?(?:\.\d+)?$")
OTHER_COLLIDER = re.compile(r"colli(der|sion)|-(conv)?col[\d_.]*$", re.IGNORECASE)


def collider_engine(name: str) -> str:
    """The engine that takes an object of this name for a collider, and does not draw it; or empty."""
    return "godot" if GODOT_COLLIDER.search(name) else "unreal" if unreal_owner(name) else ""


def names_a_collider(name: str) -> bool:
    """By an engine's convention, or in plain words."""
    return bool(collider_engine(name) or OTHER_COLLIDER.search(name))


def unreal_owner(name: str) -> str:
    """The mesh whose collision an object of this name is in Unreal; or empty."""
    return match[1] if (match := UNREAL_COLLIDER.match(name)) else ""


def imported_name(name: str) -> str:
    """Godot takes a collider's ending off."""
    return GODOT_COLLIDER.sub("", name)
