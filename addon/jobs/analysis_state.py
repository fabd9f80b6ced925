"""What an analysis pane shows and remembers. Drawing only asks for an analysis; a timer or a worker computes it.

Nothing here is Blender data, so undo does not touch it and no file holds it.
"""

from __future__ import annotations

import re
from collections import deque
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import bpy
from bpy.types import Context

from ...solver_core.interface.verdict import Verdict
from ...solver_core.packs.puzzle import Puzzle
from ...solver_core.progress import ignore
from ..common.state import State, Until
from ..layouts.modes import layout_of
from ..settings.look import Look
from ..window import viewport
from ..window.room_list import current_row
from . import background
from .running_task import RunningTask

if TYPE_CHECKING:
    from ...solver_core.analysis.report import Analysis
    from ...solver_core.analysis.solution_stepper import SolutionStepper
    from ...solver_core.workers.job import Task
    from ..layouts.modes.base import AnyLayout

ROOM = "room"  # the pane of the active room
USUAL_LOOK = Look()
PAGE = 10  # solutions
MOST_MOVES_AT_ONCE = 4000  # in all the solutions listed


class Request(NamedTuple):
    """What a pane asks to have analysed."""

    puzzle: Puzzle
    proven: Verdict | None
    listed: int = 2 * PAGE
    modest: bool = True

    def task(self) -> Task[Analysis]:
        from ...solver_core.analysis.analyse import analysing

        return partial(analysing, self.puzzle, self.proven, self.listed, self.modest)

    @property
    def is_short(self) -> bool:
        """Whether it is worth trying here. Only searches can be stopped in time, so a long list goes to a worker."""
        return (len(self.proven.solution) if self.proven else 0) * self.listed <= MOST_MOVES_AT_ONCE


class RoomView(NamedTuple):
    """How a room shows the analysed puzzle."""

    puzzle: Puzzle
    layout: AnyLayout
    piece_paints: list[str]


class Pane:
    """The analysis of one puzzle as a panel shows it, and the work that is under way for it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.failure = ""
        self.page = 0
        self.section = "Best solution"  # the one that is shown, where the analysis has it
        self.request: Request | None = None
        self.owner: object = None
        self.task: RunningTask[Analysis] | None = None
        self.stepper: SolutionStepper | None = None  # holds the analysis
        self.waiting = False  # for the answer to `request`
        self.outdated = False  # the stepper is of the puzzle before, and stays for a frame so that nothing jumps
        self.look = USUAL_LOOK
        self._view: RoomView | None = None

    def room_view(self) -> RoomView:
        """Returns how a room in the pane's look shows the puzzle of the stepper."""
        assert self.stepper
        puzzle = self.stepper.analysis.puzzle
        if not self._view or self._view.puzzle is not puzzle or self._view.layout.look != self.look:
            layout = layout_of(puzzle, self.look)
            self._view = RoomView(puzzle, layout, layout.piece_paints())
        return self._view

    def reworded(self, text: str) -> str:
        """Returns a sentence of the analysis, which may be numbered, in the words of the room."""
        number = re.match(r"\d+\. ", text)
        start = number.end() if number else 0
        return text[:start] + self.room_view().layout.reworded(text[start:])

    def show(
        self, puzzle: Puzzle, proven: Verdict | None = None, owner: object = None, look: Look = USUAL_LOOK
    ) -> None:
        """Makes the pane show a puzzle, cheaply enough for every redraw. Without a `proven` verdict it is solved
        afresh.
        """
        self.look = look
        if self.request and self.request[:2] == (puzzle, proven) and owner == self.owner:
            return
        self.owner = owner
        self.page = 0
        self.outdated = True
        self.ask(Request(puzzle, proven))
        if known := next((each for each in reversed(Panes.get().recent) if each[0][:2] == (puzzle, proven)), None):
            self._receive(*known)

    def ask(self, request: Request) -> None:
        self.stop()
        self.request = request
        self.waiting = True
        self.failure = ""
        if not bpy.app.background and not bpy.app.timers.is_registered(tick):
            bpy.app.timers.register(tick)

    def stop(self) -> None:
        if self.task:
            self.task.cancel()
        self.task = None
        self.waiting = False

    def clear(self) -> None:
        self.stop()
        self.request = None
        self.stepper = None

    def advance(self) -> None:
        """Does one turn of the work, which never takes more than a blink."""
        assert self.request
        task = self.task or RunningTask(self.request.task(), self.request.is_short)
        self.task = task
        task.poll()
        if task.results:
            self._keep(task.results[0])
        elif self.outdated:
            self.stepper = None
        if task.error:
            self.stop()
            self.failure = str(task.error)

    def finish(self) -> None:
        """Does all of the work at once, for scripts, which have no timers."""
        if self.waiting and self.request:
            self._keep(next(self.request.task()(ignore)))

    def _keep(self, analysis: Analysis) -> None:
        assert self.request
        Panes.get().recent.append((self.request, analysis))
        self._receive(self.request, analysis)

    def _receive(self, request: Request, analysis: Analysis) -> None:
        from ...solver_core.analysis.solution_stepper import SolutionStepper

        self.stop()
        if self.stepper and not self.outdated and self.stepper.analysis.verdict == analysis.verdict:
            self.stepper.analysis = analysis
        else:
            self.stepper = SolutionStepper(analysis)
        self.request = request
        self.outdated = False

    def turn_to(self, page: int) -> None:
        """Turns to a page of solutions, and asks for more when it lies beyond those that are listed."""
        if self.stepper and self.request:
            self.page = max(0, min(page, (self.stepper.analysis.verdict.solution_count - 1) // PAGE))
            if (needed := (self.page + 1) * PAGE) > self.request.listed:
                self.ask(self.request._replace(listed=2 * needed))


class Panes(State):
    until = Until.LOAD

    def __init__(self) -> None:
        self.by_name: dict[str, Pane] = {}
        self.recent: deque[tuple[Request, Analysis]] = deque(maxlen=16)

    def close(self) -> None:
        for pane in self.by_name.values():
            pane.clear()
        if bpy.app.timers.is_registered(tick):
            bpy.app.timers.unregister(tick)


def pane_named(name: str) -> Pane:
    panes = Panes.get().by_name
    return panes.get(name) or panes.setdefault(name, Pane(name))


def room_pane(context: Context) -> Pane:
    """Returns the pane that follows the active room."""
    pane = pane_named(ROOM)
    row = current_row(context)
    room = viewport.active_room(context)
    if room and row and row.puzzle:
        pane.show(row.puzzle, None if row.trouble else row.puzzle.verdict, row.uid, room.look)
    else:
        pane.clear()
    return pane


def tick() -> float | None:
    panes = Panes.get().by_name.values()
    for pane in [pane for pane in panes if pane.waiting]:
        pane.advance()
    viewport.redraw()
    return 2 * background.POLL_SECONDS if any(pane.waiting for pane in panes) else None
