"""Climbs to the par asked for, lays the checkpoints, and takes out idle cars."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from ...interface.generator import Conflict, Generator, Miss, Reject
from ...interface.rules import Limits
from ...interface.settings import NO_LIMIT
from ...interface.verdict import Verdict
from ...labels import counted
from ...stream import Stream
from .board import SlidingBoard, place
from .checkpoints import idle_checkpoints, with_checkpoints
from .hardest_starts import Finding, HardestStartFinder
from .hill_climb import HillClimb
from .idle_cars import trimmed
from .random_trays import Asked, RandomGridlockTrays, RandomKlotskiTrays, RandomTrays
from .settings import GridlockSettings, KlotskiSettings

ATTEMPT_WORK = 20_000  # in states
SETTLE_WORK = 300_000  # after this, any par in the window will do, even below the usual ones
JOURNEY_WORK = 200_000  # after each this much, a cell less of the hero's journey will do
LEAST_RESTARTS = 2  # of the climb, without a higher par, before it may be given up
GIVEN_UP = "given up"
RARE_PARS = range(32, 52)  # worth a longer search in Gridlock; the hardest 6x6 known takes 51


class Shortfall(NamedTuple):
    """What a puzzle lacks, gravest first."""

    checkpoints: int
    par: int
    usual_par: int
    journey: int


class Record(NamedTuple):
    """The highest par found, and when."""

    par: int
    work: int
    restarts: int


class SlidingGenerator(Generator[SlidingBoard, Asked]):
    usual_attempts = 400
    layouts: ClassVar[type[RandomTrays[Any]]]

    @abstractmethod
    def usual_pars(self) -> tuple[int, int]:
        """What makes a good puzzle at this size, and is quickly found."""

    @abstractmethod
    def first_budget(self, par: int) -> int:
        """How many states a layout needs to hold this par."""

    def usual_journey(self, par: int) -> int:
        """How far the hero should travel in a puzzle of this par."""
        return 0

    def ramp_range(self) -> tuple[int, int]:
        """Beyond the usual pars only where the tray has room, and the generator is free to fill it."""
        settings, (low, high) = self.settings, self.usual_pars()
        top = high * 3 // 2 if settings.floor >= 20 else high if settings.floor >= 15 else low
        if settings.pieces:
            top = min(top, high, max(2, settings.pieces * 3 // 2 - 2))
        return min(3, low - 1) + settings.checkpoints, top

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
            message = "a checkpoint must cost a move of a block besides the hero; allow more pieces and moves"
            yield Conflict(message, {"checkpoints": 0})
        highest, why = self.highest_par(pieces)
        yield from self.out_of_reach(highest, f"{why}; lower it, or allow more pieces and room")
        yield from self.star_conflicts(highest)

    def highest_par(self, pieces: int) -> tuple[int, str]:
        """A proven limit, and its reason."""
        places = self.settings.floor - self.settings.hero_cells
        positions = (places + 1) * places ** (pieces - 1)
        return min(positions - 1, NO_LIMIT), f"a board like this has at most {positions:,} positions"

    def attempts(self) -> int:
        return min(self.usual_attempts, 20 * self.settings.floor)  # a small tray soon runs out of layouts

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[SlidingBoard | Reject[SlidingBoard]]:
        last = self.settings.max_attempts or self.attempts()
        for attempt, (best, lack) in enumerate(self._attempts(stream, limits), 1):
            # Finishing is dear, so it waits until the board may be used.
            tray = _tidied(self.finished(best, limits) if lack in ("", GIVEN_UP) or attempt == last else best.tray)
            yield Reject(lack, tray, final=lack == GIVEN_UP) if lack else tray

    def _attempts(self, stream: Stream, limits: Limits) -> Iterator[tuple[Finding, str]]:
        """For each share of work, the best puzzle so far and what it lacks."""
        settings, window, (low, high) = self.settings, self.starred_window(), self._aimed_pars()
        aim = stream.between(low, high)
        layouts, surveyor = self.layouts(settings, stream), HardestStartFinder(stream, limits.pulse, settings.unique)
        climb = HillClimb(layouts, surveyor, max(1, aim - settings.checkpoints), self.first_budget(low))
        best = trivial = Finding(layouts.fresh(sure=True), 1)
        accounted, record = 0, Record(0, 0, 0)

        def shortfall(finding: Finding) -> Shortfall:
            tray, par = finding
            unmarked, too_near = settings.checkpoints - len(tray.checkpoints), max(0, surveyor.journey - tray.journey)
            return Shortfall(unmarked, window.distance(par), max(0, low - par), too_near)

        while not self._is_futile(record, climb):
            surveyor.journey = max(0, self.usual_journey(aim) - surveyor.work // JOURNEY_WORK)
            findings = climb.round()
            if settings.checkpoints and findings:
                trays = [finding.tray for finding in findings]
                findings += with_checkpoints(surveyor, trays, settings.checkpoints, aim, 2 * climb.budget)
            if (highest := max((finding.par for finding in findings), default=0)) > record.par:
                record = Record(highest, surveyor.work, climb.restarts)
            best = min([*findings, best], key=lambda finding: (shortfall(finding), -finding.par))
            lacks = shortfall(best)
            settles = surveyor.work > SETTLE_WORK and not surveyor.journey
            if not any(lacks._replace(usual_par=0) if settles else lacks):
                yield best, ""
                best = trivial  # the judge turned it down
            while accounted < surveyor.work:
                accounted += ATTEMPT_WORK
                yield best, "checkpoints" if lacks.checkpoints else "par" if lacks.par else "dull"
        yield best, GIVEN_UP

    def _aimed_pars(self) -> tuple[int, int]:
        window, usual = self.starred_window(), self.usual_pars()
        low, high = window.aim(*usual)
        if window.low == 1:  # a low ceiling alone is no wish for a board that one move wins
            low = max(low, min(usual[0], (high + 1) // 2))
        return low, high

    def _is_futile(self, record: Record, climb: HillClimb) -> bool:
        """Whether the record has stood too long. The further it is below the window, the less that takes."""
        wanted = self.starred_window().low
        if self.settings.max_attempts or record.par >= wanted or climb.restarts < record.restarts + LEAST_RESTARTS:
            return False
        return climb.surveyor.work - record.work > self.attempts() * ATTEMPT_WORK * record.par**3 // wanted**3

    def finished(self, finding: Finding, limits: Limits) -> SlidingBoard:
        return finding.tray

    def misses(self, board: SlidingBoard, verdict: Verdict) -> Iterator[Miss]:
        have = self.rules.settings_like(board) | {"pieces": len(board.pieces)}
        for name, value in have.items():
            wanted = getattr(self.settings, name)
            if value != wanted and (name, wanted) not in (("pieces", 0), ("exit_side", "any")):
                advice = "ask for fewer, or allow a higher par or a larger board"
                yield Miss(name, f"{name} is {value}, not {wanted}; {advice}", 2)
        for cell in idle_checkpoints(board, verdict.par or 0):
            yield Miss("checkpoints", f"the checkpoint at {place(cell)} does not raise par; ask for fewer")


class GridlockGenerator(SlidingGenerator[GridlockSettings]):
    layouts = RandomGridlockTrays

    def usual_pars(self) -> tuple[int, int]:
        low = min(max(3, self.settings.floor // 5), 10)
        return low, (3 * low + 1) // 2

    def first_budget(self, par: int) -> int:
        return min(max(600, 6 * par * par), 8000)

    def highest_par(self, pieces: int) -> tuple[int, str]:
        return (1, "the hero alone leaves in one move") if pieces == 1 else super().highest_par(pieces)

    def attempts(self) -> int:
        rare = self.settings.floor > 30 and self.starred_window().low in RARE_PARS
        return super().attempts() * (3 if rare else 1)

    def finished(self, finding: Finding, limits: Limits) -> SlidingBoard:
        if self.settings.pieces:
            return finding.tray
        return trimmed(finding.tray, self.settings.unique, limits.pulse)


class KlotskiGenerator(SlidingGenerator[KlotskiSettings]):
    layouts = RandomKlotskiTrays

    def usual_pars(self) -> tuple[int, int]:
        low = min(max(3, self.settings.floor - 4), 16)
        return low, 2 * low

    def usual_journey(self, par: int) -> int:
        settings = self.settings
        longest = settings.width - settings.hero_width + settings.height - settings.hero_height
        return min((longest + 1) // 2, 1 + par // 4, 5)

    def first_budget(self, par: int) -> int:
        return min(max(300, 5 * par * par), 30_000)

    def highest_par(self, pieces: int) -> tuple[int, str]:
        alone = pieces == 1 and not self.settings.obstacles
        return (2, "the hero alone gets anywhere in two moves") if alone else super().highest_par(pieces)


def _tidied(tray: SlidingBoard) -> SlidingBoard:
    """With the hero first and the rest in reading order, which is the order of their letters."""
    pieces = sorted(tray.pieces, key=lambda piece: (not piece.hero, piece.y, piece.x))
    return replace(tray, pieces=tuple(pieces), obstacles=tuple(sorted(tray.obstacles)))
