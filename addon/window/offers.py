"""The offers of Easier or Harder that the sidebar lists, and the one that the viewport shows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..common.state import State, Until
from ..rooms.room import Room
from . import viewport

if TYPE_CHECKING:
    from ...solver_core.generation.offers import Offer


@dataclass
class ListedOffers(State):
    """The last offers. They hold no Blender data, and count only while their room has the puzzle they were made for."""

    until = Until.LOAD
    room: int  # the session uid of its root
    text: str  # its pack
    harder: bool
    offers: list[Offer]
    words: list[str]  # for each offer, its change in the words of the room
    shown: int = 0

    @classmethod
    def of(cls, room: Room | None) -> ListedOffers | None:
        listed = cls.current()
        is_for_room = listed and room and (listed.room, listed.text) == (room.root.session_uid, room.text)
        return listed if is_for_room else None

    def show(self, index: int) -> None:
        """Shows the change of this offer in the room."""
        if index != self.shown and index in range(len(self.offers)):
            self.shown = index
            viewport.redraw("WINDOW", "UI")

    def close(self) -> None:
        viewport.redraw("WINDOW", "UI")
