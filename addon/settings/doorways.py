"""Reads the look setting `doorways`, such as `left, right 4, back -3.5`."""

import re
from typing import NamedTuple

from ...solver_core.errors import InputError

MOST_DOORWAYS = 12
FARTHEST = 90.0
_ITEM = re.compile(r"(left|right|front|back)\s*([-+]?[0-9]{1,3}(?:\.[0-9]{1,9})?)?")


class AskedDoorway(NamedTuple):
    """A further doorway, as the artist gave it."""

    side: str  # capitalised, as in the names of walls
    metres: float | None  # from the front wall along a side wall, and otherwise to the right of the door

    def __str__(self) -> str:
        return self.side.lower() if self.metres is None else f"{self.side.lower()} {self.metres:g}"


def read_doorways(text: str) -> list[AskedDoorway]:
    """Returns the doorways that a text names, or raises InputError."""
    items = [item.strip() for item in re.split("[,;]", text.lower()) if item.strip()]
    if len(items) > MOST_DOORWAYS:
        raise InputError(f"a room has at most {MOST_DOORWAYS} further doorways, not {len(items):,}")
    doorways = []
    for item in items:
        match = _ITEM.fullmatch(item)
        if not match or abs(float(match[2] or 0)) > FARTHEST:
            wanted = f"left, right, front or back, perhaps with up to {FARTHEST:g} metres, as in 'left, back -3'"
            raise InputError(f"doorways must be {wanted}, not {item[:40]!r}")
        doorways.append(AskedDoorway(match[1].title(), round(float(match[2]), 2) if match[2] else None))
    return doorways
