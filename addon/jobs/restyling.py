"""Restyle: another look for rooms, and nothing else about them changes."""

from __future__ import annotations

from collections.abc import Sequence

from ...solver_core.labels import counted
from ..animation import animate
from ..editing.scan import Scan
from ..rooms import lifecycle
from ..rooms.census import Census
from ..rooms.room import Room, SceneError, Style
from .tickets import usable
from .work import Outcome, summed_up


def restyle(rooms: Sequence[Room], style: Style, census: Census) -> Outcome:
    skipped: list[str] = []
    rooms = usable(rooms, skipped, lambda room: _check_read(room, census))
    animated = [room for room in rooms if room.memory.animated and room.is_proven]
    for room in rooms:
        lifecycle.restyle(room, style, census)
    rebuilt = Census(census.scene)
    for room in animated:
        animate(room, rebuilt)
    return summed_up(f"Restyled {counted(len(rooms), 'room')}", skipped + census.stocks.warnings)


def _check_read(room: Room, census: Census) -> None:
    """A rebuild would put the pieces back, and the artist's arrangement would be lost."""
    if room.is_proven and not room.memory.animated and Scan(room, census).drift().unread:
        raise SceneError(
            f"{room.root.name} differs from its stored board; press Read Board from Scene or Rebuild first"
        )
