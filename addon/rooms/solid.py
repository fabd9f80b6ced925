"""Which of an artist's objects stop a player in an engine."""

from bpy.types import Object

from ..kit.meshes.materials import KEY
from ..kit.models.props import SLOTS
from ..kit.themes import THEMES

SOLID = "puzzle_solid"  # on an object: whether it gets a collider, where the artist has chosen


def is_solid(obj: Object) -> bool:
    """As the artist chose, or else if it is a copy of a prop that has a collider, such as a wall."""
    if SOLID in obj:
        return bool(obj[SOLID])
    theme_and_slot = str(obj.data.get(KEY) if obj.data else "").rpartition("_")[0]
    slots = (SLOTS.get(theme_and_slot.removeprefix(f"{theme}_")) for theme in THEMES)
    return any(slot and slot.body for slot in slots)
