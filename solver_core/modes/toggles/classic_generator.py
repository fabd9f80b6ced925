"""Plans a Classic board (its par, dummies and number of solutions) and has it wired to that plan."""

from collections.abc import Iterator
from itertools import count

from ...interface.generator import Conflict, Generator, Miss, Reject
from ...interface.rules import Limits
from ...interface.settings import NO_LIMIT
from ...interface.verdict import Verdict
from ...stream import Stream
from . import classic_requirements as requirements
from .classic import MAX_BONUS, MAX_PENALTY, POINTS_PER_MOVE, ClassicBoard
from .classic_settings import ClassicSettings
from .classic_wiring import Plan, Wiring, states_of

# For this many attempts it also asks for what no setting does: a usual par, tidy rules, no idle laser.
FUSSY_ATTEMPTS = 40


class ClassicGenerator(Generator[ClassicBoard, ClassicSettings]):
    def ramp_range(self) -> tuple[int, int]:
        """Spare levers bring shortcuts."""
        return 2, self.settings.usual_pars()[1] + (self.settings.switches <= self.settings.states)

    def conflicts(self) -> Iterator[Conflict]:
        yield from requirements.conflicts(self.settings)
        stars, (low, high) = self.settings.stars, self._pars()
        if stars and low > high:
            too_hard = self._par_band()[0] > high
            advice = "add lasers and levers, or allow a higher par" if too_hard else "allow a lower par"
            message = f"{stars} stars cannot be earned at the par that these settings allow; {advice}"
            nearest = high if too_hard else low
            yield Conflict(message, {"stars": 0} | self.settings.window.moved_to(nearest, nearest))

    def misses(self, board: ClassicBoard, verdict: Verdict) -> Iterator[Miss]:
        return requirements.misses(self.settings, board, verdict)

    def _par_band(self) -> tuple[int, int]:
        """The pars at which some challenge score earns the stars asked for."""
        stars, edges = self.settings.stars, (0, *self.rules.star_bands, NO_LIMIT)
        if not stars:
            return 1, NO_LIMIT
        return -((MAX_BONUS - edges[stars - 1]) // POINTS_PER_MOVE), (edges[stars] + MAX_PENALTY) // POINTS_PER_MOVE

    def _pars(self) -> tuple[int, int]:
        possible, window, band = requirements.pars(self.settings), self.settings.window, self._par_band()
        chosen = len(self.settings.levers())
        return max(possible[0], window.low, band[0], chosen), min(
            possible[-1], window.high, band[1], chosen or NO_LIMIT
        )

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[ClassicBoard | Reject[ClassicBoard]]:
        settings, (lowest, highest) = self.settings, self._pars()
        usual = settings.window._replace(low=lowest).aim(*settings.usual_pars())
        if settings.stars:
            usual = lowest + (settings.stars == 2), lowest + 1
        low, high = (min(max(par, lowest), highest) for par in usual)
        for attempt in count():
            fussy = attempt < FUSSY_ATTEMPTS
            par = stream.between(low, high) if fussy or stream.chance(50) else stream.between(lowest, highest)
            start = settings.start_values() or self._mixed_start(par, stream)
            wanted = sum((a != b) << state for state, (a, b) in enumerate(zip(start, settings.goal_values())))
            plan = self._plan(par, wanted.bit_count(), fussy, stream)
            board = self._board(start, Wiring(settings.states, wanted, plan, stream).rules, par, stream)
            blemish = fussy and attempt + 1 < (settings.max_attempts or NO_LIMIT) and self._blemish(board, plan, limits)
            yield Reject(blemish) if blemish else board

    def _mixed_start(self, par: int, stream: Stream) -> tuple[int, ...]:
        states, goal = self.settings.states, self.settings.goal_values()
        most = min(states - 1, par * self.settings.sizes()[-1])
        flipped = stream.sample(range(states), stream.between(min(most, (states + 1) // 2), most))
        return tuple(value ^ (state in flipped) for state, value in enumerate(goal))

    def _plan(self, par: int, flips: int, fussy: bool, stream: Stream) -> Plan:
        settings, nullities = self.settings, requirements.nullities(self.settings)
        needs_dummy, others = settings.dummies == "require", settings.switches - par
        fewest = max(nullities[0], settings.dummies == "none" and others > 0)
        most = max(fewest, min(nullities[-1], others - needs_dummy))
        loops = stream.between(fewest, min(most, fewest + (settings.solution_style == "few" or 3 * (not fussy))))
        if not loops or settings.dummies == "none":
            dummies = others * (not loops)
        else:
            dummies = stream.between(needs_dummy, max(needs_dummy, (others - loops) // 2 * (loops < 4)))
        levers = [1] * loops
        for _ in range(others - dummies - loops):
            levers[stream.below(loops)] += 1
        return Plan(
            par, dummies, levers, self._sizes(par, flips, fussy, stream), stream.chance(50 if loops > 1 else 10)
        )

    def _sizes(self, par: int, flips: int, fussy: bool, stream: Stream) -> range:
        """Levers that flip a few lasers each, and enough for the solution's to overlap."""
        settings, allowed = self.settings, self.settings.sizes()
        if not fussy and stream.chance(50):
            return allowed[: stream.between(1, len(allowed))] if stream.chance(50) else allowed
        needed = max(-(-flips // par), -(-2 * settings.overlap_min // settings.switches))
        high = min(allowed[-1], max(3, needed + 1 + needed // 3, allowed[0] + 1, 2 + settings.states // 6))
        low = min(high - (high > allowed[0]), max(allowed[0], 2, needed - 1))
        sizes = range(low, min(high, max(settings.states - 1, needed, low)) + 1)
        return sizes if settings.rules_of_size(sizes) >= 2 * settings.switches else allowed

    def _board(self, start: tuple[int, ...], rules: list[int], par: int, stream: Stream) -> ClassicBoard:
        levers = range(self.settings.switches)
        solution = self.settings.levers() or stream.sample(levers, par)
        places = solution + stream.shuffled(lever for lever in levers if lever not in solution)
        return ClassicBoard(
            start, self.settings.goal_values(), tuple(states_of(rule) for _, rule in sorted(zip(places, rules)))
        )

    def _blemish(self, board: ClassicBoard, plan: Plan, limits: Limits) -> str:
        if any(len(rule) not in plan.sizes for rule in board.switches):
            return "odd lever"
        if board.duplicates and self.settings.rules_of_size(plan.sizes) >= 2 * len(board.switches):
            return "twin levers"
        if len({state for rule in board.switches for state in rule}) < len(board.start):
            return "idle laser"
        return "shortcut" if self.rules.solve(board, limits).par != plan.par else ""
