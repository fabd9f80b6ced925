"""Makes a room show its stored board again, and keeps all work that does not change what the board is."""

from ..changes.board_scan import BoardScan
from ..room import Room, SceneError
from ..scene_index import SceneIndex
from .build import rebuild


def show_stored_board(room: Room, scene_index: SceneIndex) -> str:
    """Rebuilds a room that differs from its board, and says in words how it differed."""
    scan = BoardScan(room, scene_index)
    if difference := scan.difference().words:
        restore(scan)
    return difference


def restore(scan: BoardScan, shell: bool = False) -> None:
    """Rebuilds a room and shows its hidden pieces again. With `shell`, walls that were deleted come back too."""
    for name, obj in scan.members.parts.items():
        if name in scan.parts and scan.faults.is_hidden(scan.parts[name], scan.scene_index):
            obj.hide_render = False
            obj.hide_viewport = False
    rebuild(scan.room, scan.scene_index, restore=shell)


def check_moves_read(room: Room, scene_index: SceneIndex) -> None:
    """Raises SceneError if a rebuild would lose pieces' moves that only the scene holds."""
    if BoardScan(room, scene_index).has_unread_moves():
        raise SceneError(
            f"{room.root.name} differs from its stored board; press Read Board from Scene or Rebuild first"
            " (a script may pass discard_moves=True)"
        )
