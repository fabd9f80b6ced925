"""Restyle: another look for rooms, and nothing else about them changes."""

from collections.abc import Sequence

from ...solver_core.labels import counted
from ..rooms import lifecycle
from ..rooms.animation import animate
from ..rooms.board_scan import BoardScan
from ..rooms.room import Room, SceneError, Style
from ..rooms.scene_index import SceneIndex
from .room_ref import usable
from .work import Outcome, summed_up


def restyle(rooms: Sequence[Room], style: Style, scene_index: SceneIndex) -> Outcome:
    skipped: list[str] = []
    rooms = usable(rooms, skipped, lambda room: _check_read(room, scene_index))
    animated = [room for room in rooms if room.metadata.animated and room.is_proven]
    for room in rooms:
        lifecycle.restyle(room, style, scene_index)
    rebuilt = SceneIndex(scene_index.scene)
    for room in animated:
        animate(room, rebuilt)
    return summed_up(f"Restyled {counted(len(rooms), 'room')}", skipped + scene_index.mesh_caches.warnings)


def _check_read(room: Room, scene_index: SceneIndex) -> None:
    """A rebuild would put the pieces back, and the artist's arrangement would be lost."""
    if room.is_proven and not room.metadata.animated and BoardScan(room, scene_index).difference().unread:
        raise SceneError(
            f"{room.root.name} differs from its stored board; press Read Board from Scene or Rebuild first"
        )
