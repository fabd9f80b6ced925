"""Climbs to the par asked for, lays the checkpoints, and takes out idle cars."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar

from ..labels import counted
from ..mode import Conflict, Generator, Limits, Miss, Reject
from ..settings import NO_LIMIT
from ..stream import Stream
from ..verdict import Verdict
from .board import Tray, place
from .checkpoints import idle_checkpoints, with_checkpoints
from .climb import Climb, E
from .layouts import Asked, GridlockLayouts, KlotskiLayouts, Layouts
from .settings import GridlockSettings, KlotskiSettings
from .survey import Finding, Surveyor
from .trim import trimmed

ATTEMPT_WORK = 20_000  # in states
SETTLE_WORK = 300_000  # after this, any par in the window will do, even below the usual ones
CHECKPOINT_TRIES = 4  # trays of one round


class SlidingGenerator(Generator[Tray, Asked]):
    usual_attempts = 400
    layouts: ClassVar[type[Layouts[Any]]]

    @abstractmethod
    def usual_pars(self) -> tuple[int, int]:
        """What makes a good puzzle at this size, and is quickly found."""

    @abstractmethod
    def first_budget(self, par: int) -> int:
        """How many states a layout needs to hold this par."""

    def conflicts(self) -> Iterator[Conflict]:
        settings, size = self.settings, f"{self.settings.width}x{self.settings.height}"
        cells = settings.width * settings.height
        room = cells - settings.hero_cells - settings.step_cells
        if settings.obstacles > room:
            message = f"{settings.obstacles:,} obstacles leave the hero no move on a {size} board; {room} is the most"
            yield Conflict(message, {"obstacles": room})
        most = 1 + room - settings.obstacles
        if settings.pieces > most:
            beside = f" beside {counted(settings.obstacles, 'obstacle')}" * bool(settings.obstacles)
            message = f"{settings.pieces:,} pieces do not fit a {size} board{beside}; {most} is the most"
            yield Conflict(message, {"pieces": most})
        pieces = settings.pieces or most
        if settings.checkpoints and (pieces == 1 or self.starred_window().high == 1):
            message = (
                "a checkpoint must cost a move of some block other than the hero; raise pieces and par, or use none"
            )
            yield Conflict(message, {"checkpoints": 0})
        highest, why = self.highest_par(pieces)
        yield from self.out_of_reach(highest, f"{why}; lower it, or allow more pieces and room")
        yield from self.star_conflicts(highest)

    def highest_par(self, pieces: int) -> tuple[int, str]:
        """A proven limit, and its reason."""
        settings = self.settings
        if pieces == 1 and (isinstance(settings, GridlockSettings) or not settings.obstacles):
            highest = 1 if isinstance(settings, GridlockSettings) else 2
            return highest, f"the hero alone needs at most {counted(highest, 'move')}"
        floor = settings.width * settings.height - settings.obstacles
        positions = min(NO_LIMIT, (floor - settings.hero_cells + 1) * (floor - settings.hero_cells) ** (pieces - 1))
        return positions - 1, f"a board like this has at most {positions:,} positions"

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[Tray | Reject[Tray]]:
        settings, window = self.settings, self.starred_window()
        low, high = window.aim(*self.usual_pars())
        aim = stream.between(low, high)
        surveyor = Surveyor(stream, limits.pulse, settings.unique)
        layouts = self.layouts(settings, stream)
        climb = Climb(layouts, surveyor, max(1, aim - settings.checkpoints), self.first_budget(low))
        best = Finding(layouts.fresh(sure=True), 1, 0)
        accounted = 0

        def shortfall(finding: Finding) -> tuple[int, int, int]:
            return settings.checkpoints - len(finding.tray.checkpoints), window.distance(finding.par), low - finding.par

        while True:
            findings = climb.round()
            if settings.checkpoints and findings:
                trays = [finding.tray for finding in findings[:CHECKPOINT_TRIES]]
                findings += with_checkpoints(surveyor, trays, settings.checkpoints, aim, 2 * climb.budget)
            best = min([*findings, best], key=shortfall)
            unmarked, outside, easy = shortfall(best)
            if not unmarked and not outside and (easy <= 0 or surveyor.work > SETTLE_WORK):
                yield _tidied(self.finished(best, limits))
                best = Finding(layouts.fresh(sure=True), 1, 0)
            while accounted < surveyor.work:
                accounted += ATTEMPT_WORK
                yield Reject("checkpoints" if unmarked else "par", _tidied(best.tray))

    def finished(self, finding: Finding, limits: Limits) -> Tray:
        return finding.tray

    def misses(self, board: Tray, verdict: Verdict) -> Iterator[Miss]:
        have = self.rules.settings_like(board) | {"pieces": len(board.pieces)}
        for name, value in have.items():
            wanted = getattr(self.settings, name)
            if value != wanted and (name, wanted) not in (("pieces", 0), ("exit_side", "any")):
                advice = "ask for fewer, or allow a higher par or a larger board"
                yield Miss(name, f"{name} is {value}, not {wanted}; {advice}", 2)
        for cell in idle_checkpoints(board, verdict.par or 0, Limits().pulse):
            yield Miss("checkpoints", f"the checkpoint at {place(cell)} does not raise par; ask for fewer")


class GridlockGenerator(SlidingGenerator[GridlockSettings]):
    layouts = GridlockLayouts

    def usual_pars(self) -> tuple[int, int]:
        floor = self.settings.width * self.settings.height - self.settings.obstacles
        low = min(max(3, floor // 4), 10)
        return low, low * 3 // 2 + 1

    def first_budget(self, par: int) -> int:
        return min(max(300, E("FB", 6) * par * par), 8000)

    def finished(self, finding: Finding, limits: Limits) -> Tray:
        if self.settings.pieces:
            return finding.tray
        return trimmed(finding.tray, finding.par, self.settings.unique, limits.pulse)


class KlotskiGenerator(SlidingGenerator[KlotskiSettings]):
    layouts = KlotskiLayouts

    def usual_pars(self) -> tuple[int, int]:
        floor = self.settings.width * self.settings.height - self.settings.obstacles
        low = min(max(3, floor - 4), 16)
        return low, 2 * low

    def first_budget(self, par: int) -> int:
        return min(max(300, E("FB", 4) * par * par), 30_000)


def _tidied(tray: Tray) -> Tray:
    """With the hero first and the rest in reading order, which is the order of their letters."""
    pieces = sorted(tray.pieces, key=lambda piece: (not piece.hero, piece.y, piece.x))
    return replace(tray, pieces=tuple(pieces), obstacles=tuple(sorted(tray.obstacles)))
