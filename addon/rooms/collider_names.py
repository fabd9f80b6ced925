"""The names by which engines and artists mark an object as a collider."""

import re

from ..engines import ENGINES, godot, unreal
from ..engines.engine import Engine

OTHER_COLLIDER = re.compile(r"colli(der|sion)|-(conv)?col[\d_.]*$", re.IGNORECASE)


def collider_engine(name: str) -> Engine | None:
    """The engine that takes an object of this name for a collider, and does not draw it."""
    for engine in ENGINES.values():
        if engine.collider_pattern and engine.collider_pattern.search(name):
            return engine
    return None


def names_a_collider(name: str) -> bool:
    """By an engine's convention, or in plain words."""
    return bool(collider_engine(name) or OTHER_COLLIDER.search(name))


def unreal_owner(name: str) -> str:
    """The mesh whose collision an object of this name is in Unreal; or empty."""
    return match[1] if (match := unreal.COLLIDER_NAME.match(name)) else ""


def imported_name(name: str) -> str:
    """Godot takes a collider's ending off."""
    return godot.COLLIDER_ENDING.sub("", name)
