"""The order of the rooms, which is that of the list and of a saved pack."""

from __future__ import annotations

from itertools import accumulate

from .census import Census
from .room import Room


def move(room: Room, to: Room, census: Census) -> None:
    """Gives `room` the place of `to`. Only the rooms between them change, unless some share a number."""
    rooms = list(census.rooms)
    numbers = accumulate((each.memory.order for each in census.rooms), lambda last, order: max(last + 1, order))
    rooms.insert(census.rooms.index(to), rooms.pop(rooms.index(room)))
    changes = [(each, number) for each, number in zip(rooms, numbers) if each.memory.order != number]
    for each, _ in changes:
        each.check_editable()
    for each, number in changes:
        each.remember(order=number)
