"""How a late result finds its room again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...solver_core.errors import PuzzleError
from ..rooms.census import Census
from ..rooms.room import Room, SceneError

CHANGED_MEANWHILE = "changed meanwhile and was left alone"


class Ticket(NamedTuple):
    uid: int
    name: str
    text: str

    @classmethod
    def of(cls, room: Room) -> Ticket:
        room.check_editable()
        return cls(room.root.session_uid, room.puzzle.id or room.root.name, room.text)

    def room(self, census: Census) -> Room | None:
        """None if it is gone, or holds another puzzle now."""
        room = census.find(self.uid)
        return room if room and room.text == self.text else None


def usable(rooms: Sequence[Room], skipped: list[str], check: Callable[[Room], None] = lambda room: None) -> list[Room]:
    """One bad room among many is reported and passed over; on its own it is an error."""
    found = []
    for room in rooms:
        try:
            Ticket.of(room)
            check(room)
            found.append(room)
        except PuzzleError as error:
            skipped.append(str(error))
    if not found:
        raise SceneError(skipped[0] if skipped else "There is no room in this scene")
    return found
