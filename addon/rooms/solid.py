"""Which of an artist's objects stop a player in an engine."""

from bpy.types import Object

from ..kit.meshes.materials import KEY
from ..kit.models.props import SLOTS, SOLID_RUNS
from ..kit.themes import THEMES
from .collider_names import collider_engine, names_a_body

SOLID = "puzzle_solid"  # on an object: whether it gets a collider, where the artist has chosen
COLLIDER = "puzzle_collider"  # on a collider that an export has made: its kind


def is_solid(obj: Object, is_architecture: bool = False) -> bool:
    """Whether a piece of dressing has a collider. That of a level is its architecture, and has one by default.

    Its name may ask for one. Otherwise the artist's choice holds, and a copy of a wall is as solid as the wall.
    """
    if collider_engine(obj.name) or names_a_body(obj.name):
        return True
    if SOLID in obj:
        return bool(obj[SOLID])
    slot = SLOTS.get(slot_of_copy(obj))
    return is_architecture or bool(slot and slot.body) or bool(obj.data and obj.data.get(SOLID_RUNS))


def slot_of_copy(obj: Object) -> str:
    """Returns the slot of the built-in prop whose mesh an object has, or an empty text."""
    theme_and_slot = str(obj.data.get(KEY) if obj.data else "").rpartition("_")[0]
    slots = (theme_and_slot.removeprefix(f"{theme}_") for theme in THEMES)
    return next((slot for slot in slots if slot in SLOTS), "")
