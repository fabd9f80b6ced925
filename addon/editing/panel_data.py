"""What the Edit panel draws, worked out once after each change and never in the middle of a drag."""

from dataclasses import dataclass
from functools import cached_property

import bpy
from bpy.types import Context, Window

from ...solver_core.errors import PuzzleError
from ...solver_core.interface.editing.editor import Focus, Section
from ...solver_core.packs.puzzle import Puzzle
from ..common.state import State, Until
from ..common.steps import Steps
from ..jobs.background import is_mid_gesture
from ..rooms.changes.board_scan import BoardDifference, BoardScan, check_ready_for_edits
from ..rooms.room import Room
from ..rooms.scene_index import is_large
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
    """Describes a room. While a large one is being scanned, it is described as it was."""
    state = EditPanelState.get()
    shows = (room.root.session_uid, room.metadata.proven)
    if _is_busy(context.window) and state.last.shows == shows:
        return state.last
    known = cached_rooms(context)
    key = EditPanelData, context.view_layer.objects.active.session_uid
    if data := known.remembered(key, lambda: Gradual(_reading(room, shows))).advanced():
        if data.comparison:
            data.difference = data.comparison.advanced() or BoardDifference()
        state.last = data
    elif state.last.shows[0] != shows[0]:
        state.last = EditPanelData(shows, cannot_edit="Reading the room…")
    return state.last


def _is_busy(window: Window | None) -> bool:
    """Tells whether a drag is moving things at every frame."""
    return window is not None and is_mid_gesture(window)


def _reading(room: Room, shows: tuple[int, str]) -> Steps[EditPanelData]:
    if is_large(room):
        yield None  # the redraw after a change has enough to do
    known = cached_rooms(bpy.context)

    def scanned() -> tuple[BoardScan, Gradual[BoardDifference]]:
        check_ready_for_edits(room)
        scan = BoardScan(room, known.scene_index)
        scan.check_still()
        return scan, Gradual(scan.comparing())

    try:
        scan, comparison = known.remembered((BoardScan, shows), scanned)  # once for a room, whichever part is active
    except PuzzleError as error:
        return EditPanelData(shows, cannot_edit=str(error))
    focus = scan.focus(bpy.context.view_layer.objects.active)
    return EditPanelData(shows, scan.puzzle, focus=focus, readable=bool(scan.reader), comparison=comparison)
