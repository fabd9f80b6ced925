"""How a late result finds its room again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...solver_core.errors import PuzzleError
from ..rooms.room import Room, SceneError
from ..rooms.scene_index import SceneIndex

CHANGED_MEANWHILE = "changed meanwhile and was left alone"


class RoomRef(NamedTuple):
    """Names a room and its puzzle without holding Blender data, so that it outlasts undo."""

    uid: int
    name: str
    text: str

    @classmethod
    def of(cls, room: Room) -> RoomRef:
        room.check_editable()
        return cls(room.root.session_uid, room.puzzle.id or room.root.name, room.text)

    def room(self, scene_index: SceneIndex) -> Room | None:
        """Returns the room, or None if it is gone or holds another puzzle now."""
        room = scene_index.find(self.uid)
        return room if room and room.text == self.text else None


def usable(rooms: Sequence[Room], skipped: list[str], check: Callable[[Room], None] = lambda room: None) -> list[Room]:
    """Returns the rooms that can be changed and pass `check`, and adds to `skipped` why the others cannot.

    If none is left, that is an error.
    """
    found = []
    for room in rooms:
        try:
            RoomRef.of(room)
            check(room)
            found.append(room)
        except PuzzleError as error:
            skipped.append(str(error))
    if not found:
        raise SceneError(skipped[0] if skipped else "There is no room in this scene")
    return found
