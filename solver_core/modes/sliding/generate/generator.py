"""What the two generators share: a climb to the par asked for, checkpoints, and the checks on a finished board."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from ....interface.generator import Conflict, Generator, Miss, Reject
from ....interface.rules import Limits
from ....interface.settings import NO_LIMIT
from ....interface.verdict import Verdict
from ....labels import counted
from ....stream import Stream
from ..board import SlidingBoard, place
from ..greedy_player import GreedyPlayer
from .checkpoints import idle_checkpoints, with_checkpoints
from .hardest_starts import Finding, HardestStartFinder
from .hill_climb import HillClimb
from .random_trays import Asked, RandomTrays

ATTEMPT_WORK = 20_000  # in states
SETTLE_WORK = 300_000  # after this, any par in the window will do, even below the usual ones
JOURNEY_WORK = 200_000  # after each this much, a cell less of the hero's journey will do
LEAST_RESTARTS = 2  # of the climb, without a higher par, before it may be given up
FAR_OFF = 6  # no restart is awaited for a par that is this many times the highest found
GIVEN_UP = "given up"
THOUGHT_WORK = 1_200_000
MOST_DULL = 30  # after this much work, or this many dull boards, a dull one will do
CHECK_WORK = 6_000  # what it costs to find out that a board is dull
LUCKY_WINS = 1  # of the greedy player: a board is dull if it wins more
HOPELESS_WORK = 500_000  # for a par above the highest that is known


class Shortfall(NamedTuple):
    """What a puzzle lacks, gravest first."""

    pieces: int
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
    version = 2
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
        settings = self.settings
        (low, high) = self.usual_pars()
        top = high * 3 // 2 if settings.floor >= 20 else high if settings.floor >= 15 else low
        if settings.pieces:
            top = min(top, high, max(2, settings.pieces * 3 // 2 - 2))
        return min(3, low - 1) + settings.checkpoints, top

    def conflicts(self) -> Iterator[Conflict]:
        settings = self.settings
        size = f"{self.settings.width}x{self.settings.height}"
        cells = len(settings.grid.cells)
        room = cells - settings.hero_cells - settings.step_cells
        if settings.obstacles > room:
            message = f"{settings.obstacles:,} obstacles leave the hero no move on a {size} board; {room} is the most"
            yield Conflict(message, {"obstacles": room})
        most = 1 + room - settings.obstacles - 2 * settings.bent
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

    def record_par(self) -> int:
        """The highest par that anybody has found on a board like this, or 0 if none is known."""
        return 0

    def attempts(self) -> int:
        return min(self.usual_attempts, 20 * self.settings.floor)  # a small tray soon runs out of layouts

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[SlidingBoard | Reject[SlidingBoard]]:
        last = self.settings.max_attempts or self.attempts()
        for attempt, (best, lack) in enumerate(self._attempts(stream, limits), 1):
            is_fallback = lack == GIVEN_UP or (lack and attempt == last)  # finishing is dear, so it waits until then
            tray = _tidied(self.finished(*best, limits) if is_fallback else best.tray)
            yield Reject(lack, tray, final=lack == GIVEN_UP) if lack else tray

    def _attempts(self, stream: Stream, limits: Limits) -> Iterator[tuple[Finding, str]]:
        """For each share of work, the best puzzle so far and what it lacks. One that lacks nothing is finished."""
        settings = self.settings
        window = self.starred_window()
        (low, high) = self._aimed_pars()
        aim = stream.between(low, high)
        layouts = self.layouts(settings, stream)
        finder = HardestStartFinder(stream, limits.pulse, settings.unique)
        climb = HillClimb(layouts, finder, max(1, aim - settings.checkpoints), self.first_budget(low))
        best = trivial = Finding(layouts.fresh(sure=True), 1)
        accounted = 0
        record = Record(0, 0, 0)
        tried = set[SlidingBoard]()

        def shortfall(finding: Finding) -> Shortfall:
            tray, par = finding
            unmarked = settings.checkpoints - len(tray.checkpoints)
            too_near = max(0, finder.journey - tray.journey)
            too_short = 0 if finder.work > SETTLE_WORK and not finder.journey else max(0, low - par)
            return Shortfall(layouts.lacking(tray.pieces), unmarked, window.distance(par), too_short, too_near)

        while not self._is_futile(record, climb):
            finder.journey = max(0, self.usual_journey(aim) - finder.work // max(JOURNEY_WORK, 20 * climb.first_budget))
            findings = climb.round()
            if settings.checkpoints and findings:
                trays = [finding.tray for finding in findings]
                findings += with_checkpoints(finder, trays, settings.checkpoints, aim, 2 * climb.budget)
            highest = max([record.par, *(finding.par for finding in findings)])
            if highest > record.par or layouts.required or layouts.symmetric:  # a style may be what holds it back
                record = Record(highest, finder.work, climb.restarts)
            ranked = sorted([*findings, best], key=lambda finding: (shortfall(finding), -finding.par))
            best = ranked[0]
            takes_any = finder.work > THOUGHT_WORK or len(tried) > MOST_DULL
            for finding in ranked:
                if any(shortfall(finding)) or (finding.tray in tried and not takes_any):
                    continue
                tried.add(finding.tray)
                if tray := self._worth_playing(finding, takes_any, limits):
                    yield Finding(tray, finding.par), ""
                    best = trivial  # the judge turned it down
                    break
                finder.work += CHECK_WORK
                climb.forget(finding)
                climb.ceiling += climb.ceiling < high - settings.checkpoints  # longer puzzles are less often dull
            lacks = shortfall(best)
            while accounted < finder.work:
                accounted += ATTEMPT_WORK
                yield best, next((name for name in Shortfall._fields[:3] if getattr(lacks, name)), "dull")
        yield best, GIVEN_UP

    def _worth_playing(self, finding: Finding, takes_any: bool, limits: Limits) -> SlidingBoard | None:
        """The finished board, unless it is dull."""
        tray = _tidied(self.finished(*finding, limits))
        return tray if takes_any or not self.is_dull(tray, finding.par, limits) else None

    def is_dull(self, tray: SlidingBoard, par: int, limits: Limits) -> bool:
        """Whether greed wins it. A board of one star is meant to be solved at sight."""
        if par < self.rules.star_bands[0]:
            return False
        return GreedyPlayer(tray).wins_at_least(LUCKY_WINS + 1, par)

    def _aimed_pars(self) -> tuple[int, int]:
        window = self.starred_window()
        usual = self.usual_pars()
        low, high = window.aim(*usual)
        if window.low == 1:  # a low ceiling alone is no wish for a board that one move wins
            low = max(low, min(usual[0], (high + 1) // 2))
        return low, high

    def _is_futile(self, record: Record, climb: HillClimb) -> bool:
        """Whether the record has stood too long. The further it is below the window, the less that takes."""
        wanted = self.starred_window().low
        if self.settings.max_attempts or record.par >= wanted:
            return False
        if 0 < self.record_par() < wanted:
            return climb.finder.work > HOPELESS_WORK
        if climb.restarts < record.restarts + LEAST_RESTARTS and FAR_OFF * record.par > wanted:
            return False
        patience = max(HOPELESS_WORK // 2, self.attempts() * ATTEMPT_WORK * record.par**3 // wanted**3)
        return climb.finder.work - record.work > patience

    def finished(self, tray: SlidingBoard, par: int, limits: Limits) -> SlidingBoard:
        return tray

    def misses(self, board: SlidingBoard, verdict: Verdict) -> Iterator[Miss]:
        have = self.rules.settings_like(board) | {"pieces": len(board.pieces)}
        if 0 < (record := self.record_par()) < self.settings.window.low and (verdict.par or 0) <= record:
            yield Miss("par", f"the hardest known board of this kind has par {record}; ask for less or a larger board")
        for name, value in have.items():
            wanted = self.settings.grid.shape if name == "shape" else getattr(self.settings, name)
            if value != wanted and (name, wanted) not in (("pieces", 0), ("exit_side", "any")):
                advice = "ask for fewer, or allow a higher par or a larger board"
                yield Miss(name, f"{name} is {value}, not {wanted}; {advice}", 2)
        for cell in idle_checkpoints(board, verdict.par or 0):
            yield Miss("checkpoints", f"the checkpoint at {place(cell)} does not raise par; ask for fewer")


def _tidied(tray: SlidingBoard) -> SlidingBoard:
    """With the hero first and the rest in reading order, which is the order of their letters."""
    pieces = sorted(tray.pieces, key=lambda piece: (not piece.hero, piece.y, piece.x))
    return replace(tray, pieces=tuple(pieces), obstacles=tuple(sorted(tray.obstacles)))
