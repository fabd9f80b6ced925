"""What the Edit panel draws, worked out once after each change and never in the middle of a drag."""

from dataclasses import dataclass
from functools import cached_property

from bpy.types import Context, Window

from ...solver_core.errors import PuzzleError
from ...solver_core.interface.editing.editor import Focus, Section
from ...solver_core.packs.puzzle import Puzzle
from ..common.state import State, Until
from ..jobs.background import is_mid_gesture
from ..rooms.changes.board_scan import BoardDifference, BoardScan, check_ready_for_edits
from ..rooms.room import Room
from ..window.gradual import Gradual
from ..window.room_list import cached_rooms


@dataclass
class EditPanelData:
    """Describes one room for the Edit panel. Only its comparison holds Blender data, which undo invalidates."""

    shows: tuple[int, str]  # the room's root, and the checksum of its puzzle
    puzzle: Puzzle | None = None
    cannot_edit: str = ""  # why it cannot be edited now
    difference: BoardDifference = BoardDifference()  # noqa: RUF009
    focus: Focus = Focus()  # noqa: RUF009
    readable: bool = False
    comparison: Gradual[BoardDifference] | None = None  # which gives `difference` once it is known

    @cached_property
    def sections(self) -> list[Section]:
        puzzle = self.puzzle
        return list(puzzle.mode.parts.editor.sections(puzzle.board, self.focus)) if puzzle else []


class EditPanelState(State):
    until = Until.LOAD
    last = EditPanelData((0, ""))
    table = ""  # the title of the one that is shown, where a mode has several
    column = 0  # one that tables too wide for the sidebar keep in sight


def panel_data_of(context: Context, room: Room) -> EditPanelData:
    state = EditPanelState.get()
    if not (_is_busy(context.window) and state.last.shows == (room.root.session_uid, room.metadata.proven)):
        active = context.view_layer.objects.active
        state.last = cached_rooms(context).remembered(
            (EditPanelData, active.session_uid), lambda: _read_panel_data(context, room)
        )
        if state.last.comparison:
            state.last.difference = state.last.comparison.advanced() or BoardDifference()
    return state.last


def _is_busy(window: Window | None) -> bool:
    """Tells whether a drag is moving things at every frame."""
    return window is not None and is_mid_gesture(window)


def _read_panel_data(context: Context, room: Room) -> EditPanelData:
    shows = (room.root.session_uid, room.metadata.proven)
    known = cached_rooms(context)

    def scanned() -> tuple[BoardScan, Gradual[BoardDifference]]:
        check_ready_for_edits(room)
        scan = BoardScan(room, known.scene_index)
        scan.check_still()
        return scan, Gradual(scan.comparing())

    try:
        scan, comparison = known.remembered((BoardScan, shows), scanned)  # once for a room, whichever part is active
    except PuzzleError as error:
        return EditPanelData(shows, cannot_edit=str(error))
    focus = scan.focus(context.view_layer.objects.active)
    return EditPanelData(shows, scan.puzzle, focus=focus, readable=bool(scan.reader), comparison=comparison)
