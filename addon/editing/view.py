"""What the Edit panel draws, worked out once after each change and never in the middle of a drag."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from bpy.types import Context, Window

from ...solver_core.editing.controls import Focus, Section
from ...solver_core.errors import PuzzleError
from ...solver_core.puzzle import Puzzle
from ..background import is_mid_gesture
from ..catalogue import catalogue
from ..rooms.room import Room
from .scan import Drift, Scan


@dataclass
class View:
    """Holds no Blender data, which undo would invalidate."""

    shows: tuple[int, str]  # the room's root, and the checksum of its puzzle
    puzzle: Puzzle | None = None
    hindrance: str = ""  # why it cannot be edited now
    drift: Drift = Drift()  # noqa: RUF009
    focus: Focus = Focus()  # noqa: RUF009
    readable: bool = False

    @cached_property
    def sections(self) -> list[Section]:
        puzzle = self.puzzle
        return list(puzzle.mode.facet("editing").sections(puzzle.board, self.focus)) if puzzle else []


_last = [View((0, ""))]


def view_of(context: Context, room: Room) -> View:
    if not (_is_busy(context.window) and _last[0].shows == (room.root.session_uid, room.memory.proven)):
        known, active = catalogue(context).until_moved, context.view_layer.objects.active
        if (key := (View, active.session_uid)) not in known:
            known[key] = _look_at(context, room)
        _last[0] = known[key]
    return _last[0]


def _is_busy(window: Window | None) -> bool:
    """A drag is moving things at every frame."""
    return window is not None and is_mid_gesture(window)


def _look_at(context: Context, room: Room) -> View:
    shows = room.root.session_uid, room.memory.proven
    try:
        scan = Scan(room, catalogue(context).census)
        scan.check_still()
    except PuzzleError as error:
        return View(shows, hindrance=str(error))
    return View(shows, scan.puzzle, "", scan.drift(), scan.focus(context.view_layer.objects.active), bool(scan.reader))
