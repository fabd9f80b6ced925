"""What an analysis pane shows and remembers. Drawing only asks for an analysis; a timer or a worker computes it.

Nothing here is Blender data, so undo does not touch it and no file holds it.
"""

from __future__ import annotations

from collections import deque
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import bpy
from bpy.app.handlers import persistent
from bpy.types import Context

from ..solver_core.errors import PuzzleError
from ..solver_core.progress import ignore
from ..solver_core.puzzle import Puzzle
from ..solver_core.verdict import Verdict
from . import background, viewport
from .catalogue import current_row
from .jobs.work import at_once

if TYPE_CHECKING:
    from ..solver_core.analysis import Analysis
    from ..solver_core.analysis.scratch import Scratch
    from ..solver_core.workers.job import Job, Task

ROOM = "room"  # the pane of the active room
PAGE = 10  # solutions
MOST_MOVES_AT_ONCE = 4000  # in all the solutions listed


class Request(NamedTuple):
    puzzle: Puzzle
    proven: Verdict | None
    listed: int = 2 * PAGE
    modest: bool = True

    def task(self) -> Task[Analysis]:
        from ..solver_core.analysis import analysing

        return partial(analysing, self.puzzle, proven=self.proven, listed=self.listed, modest=self.modest)

    def try_at_once(self) -> list[Analysis] | None:
        """Only searches can be stopped in time, so what is slow for its sheer length is not tried."""
        moves = len(self.proven.solution) if self.proven else 0
        return at_once(self.task()) if moves * self.listed <= MOST_MOVES_AT_ONCE else None


class Pane:
    def __init__(self, name: str) -> None:
        self.name, self.failure, self.page = name, "", 0
        self.request: Request | None = None
        self.owner: object = None
        self.job: Job[Analysis] | None = None
        self.scratch: Scratch | None = None  # holds the analysis
        self.waiting = False  # for the answer to `request`
        self.outdated = False  # the scratch is of the puzzle before, and stays for a frame so that nothing jumps

    def show(self, puzzle: Puzzle, proven: Verdict | None = None, owner: object = None) -> None:
        """Cheap enough for every redraw. Without a `proven` verdict, the board is solved afresh."""
        if self.request and self.request[:2] == (puzzle, proven) and owner == self.owner:
            return
        self.owner, self.page, self.outdated = owner, 0, True
        self.ask(Request(puzzle, proven))
        if known := next((each for each in reversed(_recent) if each[0][:2] == (puzzle, proven)), None):
            self._receive(*known)

    def ask(self, request: Request) -> None:
        self.stop()
        self.request, self.waiting, self.failure = request, True, ""
        if not bpy.app.background and not bpy.app.timers.is_registered(tick):
            bpy.app.timers.register(tick)

    def stop(self) -> None:
        if self.job:
            self.job.cancel()
        self.job, self.waiting = None, False

    def clear(self) -> None:
        self.stop()
        self.request = self.scratch = None

    def advance(self) -> None:
        """One turn of the work, which never takes more than a blink."""
        from ..solver_core.workers.job import Job

        assert self.request
        try:
            results = self.job.poll() if self.job else self.request.try_at_once()
            if results:
                self._keep(results[0])
            elif self.job is None:
                self.scratch = None if self.outdated else self.scratch
                self.job = Job(self.request.task())
        except PuzzleError as error:
            self.stop()
            self.scratch, self.failure = None if self.outdated else self.scratch, str(error)

    def finish(self) -> None:
        """For scripts, which have no timers."""
        if self.waiting and self.request:
            self._keep(next(self.request.task()(ignore)))

    def _keep(self, analysis: Analysis) -> None:
        assert self.request
        _recent.append((self.request, analysis))
        self._receive(self.request, analysis)

    def _receive(self, request: Request, analysis: Analysis) -> None:
        from ..solver_core.analysis.scratch import Scratch

        self.stop()
        if self.scratch and not self.outdated and self.scratch.analysis.verdict == analysis.verdict:
            self.scratch.analysis = analysis
        else:
            self.scratch = Scratch(analysis)
        self.request, self.outdated = request, False

    def turn_to(self, page: int) -> None:
        """Asks for more solutions when the page lies beyond those that are listed."""
        if self.scratch and self.request:
            self.page = max(0, min(page, (self.scratch.analysis.verdict.solution_count - 1) // PAGE))
            if (needed := (self.page + 1) * PAGE) > self.request.listed:
                self.ask(self.request._replace(listed=2 * needed))


_panes: dict[str, Pane] = {}
_recent: deque[tuple[Request, Analysis]] = deque(maxlen=16)


def pane_named(name: str) -> Pane:
    return _panes.get(name) or _panes.setdefault(name, Pane(name))


def room_pane(context: Context) -> Pane:
    """It follows the active room."""
    pane, row = pane_named(ROOM), current_row(context)
    if row and row.puzzle:
        pane.show(row.puzzle, None if row.trouble else row.puzzle.verdict, row.uid)
    else:
        pane.clear()
    return pane


def tick() -> float | None:
    for pane in [pane for pane in _panes.values() if pane.waiting]:
        pane.advance()
    viewport.redraw()
    return 2 * background.POLL_SECONDS if any(pane.waiting for pane in _panes.values()) else None


@persistent
def abandon(*_: Any) -> None:
    for pane in _panes.values():
        pane.clear()
    _recent.clear()
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)
