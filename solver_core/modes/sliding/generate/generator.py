"""What the two generators share: a climb to the par asked for, checkpoints, and the checks on a finished board.

A par is drawn from the window, and a `HillClimb` searches layouts until one reaches it. Checkpoints are laid on what
the climb finds. A mode may then finish the board, as Gridlock does by taking out idle cars. From two stars up, a board
that the greedy player wins twice in eight games is turned down as dull, and accepted only after a long search, as on a
very small tray. The solver then proves the board forwards, as it does any other.

An attempt is a fixed amount of work. With the automatic budget the search gives up early if its highest par has stood
through two restarts of the climb. The further that par is below the window, the sooner, and at six times that par no
restart is awaited. A par above the highest that anybody has found gets only a brief search. A typed `max_attempts` is
always used in full. The numbers are in `policy.py`.
"""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar, NamedTuple

from ....interface.generator import Conflict, Generator, Miss, Reject
from ....interface.rules import Limits
from ....interface.settings import NO_LIMIT
from ....interface.verdict import Verdict
from ....labels import counted
from ....stream import Stream
from ..board import Piece, SlidingBoard, place
from ..greedy_player import GreedyPlayer
from .checkpoints import idle_checkpoints, with_checkpoints
from .hardest_starts import Finding, HardestStartFinder
from .hill_climb import HillClimb
from .policy import POLICY
from .random_trays import Asked, RandomTrays

GIVEN_UP = "given up"


class Shortfall(NamedTuple):
    """What a puzzle lacks, gravest first."""

    pieces: int
    checkpoints: int
    par: int
    usual_par: int
    journey: int

    @property
    def reason(self) -> str:
        """The name of the first setting that is missed, or "dull" if the puzzle is only a poor one."""
        return next((name for name in ("pieces", "checkpoints", "par") if getattr(self, name)), "dull")


class Record(NamedTuple):
    """The highest par found so far, with the work done and the restarts made by then."""

    par: int
    work: int
    restarts: int


class SlidingGenerator(Generator[SlidingBoard, Asked]):
    """Makes boards of one sliding mode, which supplies its layouts and its usual pars."""

    version = POLICY.version
    usual_attempts = POLICY.usual_attempts
    layouts: ClassVar[type[RandomTrays[Any]]]
    pinned: tuple[Piece, ...] = ()  # pieces that every board must start with

    @abstractmethod
    def usual_pars(self) -> tuple[int, int]:
        """Returns the range of pars that make a good puzzle at this size, and are quickly found."""

    @abstractmethod
    def first_budget(self, par: int) -> int:
        """Returns how many states a layout needs to hold this par."""

    def usual_journey(self, par: int) -> int:
        """Returns how far the hero should travel in a puzzle of this par."""
        return 0

    def ramp_range(self) -> tuple[int, int]:
        """Returns a ramp's pars, which pass the usual ones only on a roomy tray with any number of pieces."""
        settings = self.settings
        low, high = self.usual_pars()
        if settings.floor >= 20:
            top = high * 3 // 2
        elif settings.floor >= 15:
            top = high
        else:
            top = low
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
            beside = f" beside {counted(settings.obstacles, 'obstacle')}" if settings.obstacles else ""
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
        """Returns a proven limit on par, and its reason."""
        places = self.settings.floor - self.settings.hero_cells
        positions = (places + 1) * places ** (pieces - 1)
        return min(positions - 1, NO_LIMIT), f"a board like this has at most {positions:,} positions"

    def record_par(self) -> int:
        """Returns the highest par that anybody has found on a board like this, or 0 if none is known."""
        return 0

    def attempts(self) -> int:
        return min(self.usual_attempts, POLICY.attempts_per_cell * self.settings.floor)

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[SlidingBoard | Reject[SlidingBoard]]:
        last = self.settings.max_attempts or self.attempts()
        for attempt, (best, lack) in enumerate(self._attempts(stream, limits), 1):
            is_fallback = lack == GIVEN_UP or (lack and attempt == last)  # finishing is dear, so it waits until then
            tray = self.finished(best.tray, best.par, limits) if is_fallback else best.tray
            tray = tray.in_reading_order()
            yield Reject(lack, tray, final=lack == GIVEN_UP) if lack else tray

    def _attempts(self, stream: Stream, limits: Limits) -> Iterator[tuple[Finding, str]]:
        """Yields the best puzzle so far and what it lacks, for each attempt. One that lacks nothing is finished."""
        low, high = self._aimed_pars()
        aim = stream.between(low, high)
        layouts, finder = self._tools(stream, limits)
        climb = HillClimb(layouts, finder, max(1, aim - self.settings.checkpoints), self.first_budget(low))
        shortfall = partial(self._shortfall, climb, low)
        trivial = Finding(layouts.fresh(sure=True), 1)
        best = trivial
        record = Record(0, 0, 0)
        tried: set[SlidingBoard] = set()
        accounted = 0
        while not self._is_futile(record, climb):
            findings = self._round(climb, aim)
            record = _updated(record, findings, climb)
            ranked = sorted([*findings, best], key=lambda finding: (shortfall(finding), -finding.par))
            best = ranked[0]
            flawless = [finding for finding in ranked if not any(shortfall(finding))]
            if chosen := self._first_worth_playing(flawless, climb, tried, limits):
                yield chosen, ""
                best = trivial  # it was turned down, or the search would not have gone on
            reason = shortfall(best).reason
            while accounted < finder.work:
                accounted += POLICY.attempt_work
                yield best, reason
        yield best, GIVEN_UP

    def _tools(self, stream: Stream, limits: Limits) -> tuple[RandomTrays[Any], HardestStartFinder]:
        """Returns what draws the layouts of a climb, and what searches them."""
        return self.layouts(self.settings, stream), HardestStartFinder(stream, limits.pulse, self.settings.unique)

    def _round(self, climb: HillClimb, aim: int) -> list[Finding]:
        """Returns the puzzles of one round of the climb, and the same with checkpoints if those are asked for."""
        finder = climb.finder
        work_per_cell = max(POLICY.journey_work, POLICY.journey_layouts * climb.first_budget)
        finder.journey = max(0, self.usual_journey(aim) - finder.work // work_per_cell)
        findings = climb.round()
        if self.settings.checkpoints and findings:
            trays = [finding.tray for finding in findings]
            findings += with_checkpoints(finder, trays, self.settings.checkpoints, aim, 2 * climb.budget)
        return findings

    def _shortfall(self, climb: HillClimb, usual_par: int, finding: Finding) -> Shortfall:
        finder = climb.finder
        takes_any_par = finder.work > POLICY.settle_work and not finder.journey
        return Shortfall(
            pieces=climb.layouts.lacking(finding.tray.pieces),
            checkpoints=self.settings.checkpoints - len(finding.tray.checkpoints),
            par=self.starred_window().distance(finding.par),
            usual_par=0 if takes_any_par else max(0, usual_par - finding.par),
            journey=max(0, finder.journey - finding.tray.journey),
        )

    def _first_worth_playing(
        self, findings: list[Finding], climb: HillClimb, tried: set[SlidingBoard], limits: Limits
    ) -> Finding | None:
        """Returns the first puzzle that is not dull when finished. A dull one steers the climb away from its like."""
        takes_any = climb.finder.work > POLICY.patience_with_dull_work or len(tried) > POLICY.most_dull
        for finding in findings:
            if finding.tray in tried and not takes_any:
                continue
            tried.add(finding.tray)
            tray = self.finished(finding.tray, finding.par, limits).in_reading_order()
            if takes_any or not self.is_dull(tray, finding.par, limits):
                return Finding(tray, finding.par)
            climb.finder.work += POLICY.dull_work
            climb.forget(finding)
            if climb.ceiling < self._aimed_pars()[1] - self.settings.checkpoints:
                climb.ceiling += 1  # longer puzzles are less often dull
        return None

    def is_dull(self, tray: SlidingBoard, par: int, limits: Limits) -> bool:
        """Tells whether the greedy player wins a board. One of one star is meant to be solved at sight."""
        if par < self.rules.star_bands[0]:
            return False
        return GreedyPlayer(tray).wins_at_least(POLICY.lucky_wins + 1, par)

    def _aimed_pars(self) -> tuple[int, int]:
        window = self.starred_window()
        usual = self.usual_pars()
        low, high = window.aim(*usual)
        if window.low == 1:  # a low ceiling alone is no wish for a board that one move wins
            low = max(low, min(usual[0], (high + 1) // 2))
        return low, high

    def _is_futile(self, record: Record, climb: HillClimb) -> bool:
        """Tells whether the record has stood too long. The further it is below the window, the less that takes."""
        wanted = self.starred_window().low
        if self.settings.max_attempts or record.par >= wanted:
            return False
        if 0 < self.record_par() < wanted:
            return climb.finder.work > POLICY.hopeless_work
        if climb.restarts < record.restarts + POLICY.least_restarts and POLICY.far_off * record.par > wanted:
            return False
        all_work = self.attempts() * POLICY.attempt_work
        patience = max(POLICY.hopeless_work // 2, all_work * record.par**3 // wanted**3)
        return climb.finder.work - record.work > patience

    def finished(self, tray: SlidingBoard, par: int, limits: Limits) -> SlidingBoard:
        """Returns the board after the mode's last touches, which keep its par."""
        return tray

    def misses(self, board: SlidingBoard, verdict: Verdict) -> Iterator[Miss]:
        have = self.rules.settings_like(board) | {"pieces": len(board.pieces)}
        record = self.record_par()
        if 0 < record < self.settings.window.low and (verdict.par or 0) <= record:
            yield Miss("par", f"the hardest known board of this kind has par {record}; ask for less or a larger board")
        for name, value in have.items():
            wanted = self.settings.grid.shape if name == "shape" else getattr(self.settings, name)
            if value != wanted and (name, wanted) not in (("pieces", 0), ("exit_side", "any")):
                advice = "ask for fewer, or allow a higher par or a larger board"
                yield Miss(name, f"{name} is {value}, not {wanted}; {advice}", 2)
        for cell in idle_checkpoints(board, verdict.par or 0):
            yield Miss("checkpoints", f"the checkpoint at {place(cell)} does not raise par; ask for fewer")


def _updated(record: Record, findings: list[Finding], climb: HillClimb) -> Record:
    """Returns the record after a round. It counts as new while the climb has a style, which may be holding it back."""
    highest = max([record.par, *(finding.par for finding in findings)])
    if highest > record.par or climb.layouts.required or climb.layouts.keeps_starts:
        return Record(highest, climb.finder.work, climb.restarts)
    return record
