"""Plans a Classic board (its par, dummies and number of solutions), wires it, and rewires it towards its stars.

`wiring` or `deducible_wiring` wires levers to the plan. To meet `stars`, one or two wires are then moved at a time, and
each change is kept that leaves the score no further off. With `par_target` and no `stars`, it aims at the stars that
are usual for that par, so that a ramp gets harder.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from ....interface.generator import Conflict, Generator, Miss, Reject
from ....interface.rules import Limits
from ....interface.settings import NO_LIMIT
from ....interface.verdict import Verdict, stars_for
from ....stream import Stream
from ...common.challenge import Rating, distance_from_stars, stars_to_aim_at
from ..algebra import Digits
from . import requirements
from .challenge import pulling_every_lever, trying_every_set
from .deducible_wiring import deducible_rules
from .rules import ClassicBoard, ClassicRules
from .settings import ClassicSettings
from .wiring import LeverWiring, WiringPlan, rewired, states_of

# For this many attempts it also asks for what no setting does: a usual par, tidy rules, no idle laser.
STRICT_ATTEMPTS = 40
DEDUCIBLE_ATTEMPTS = 300  # each of these is a small search of its own
REWIRINGS = 40  # of one board, in pursuit of the stars asked for
CLIMBS = 80  # attempts that rewire; settings that outlast these seldom hold at all
MINDLESS_DRAFTS = 2  # with no stars asked for, so many boards are passed over because they need no thought
PARS_OF_A_RAMP = (3, 4, 5, 7)  # the lowest that aims at 2, 3, 4 and 5 stars
HIGHEST_USUAL_PAR = {1: 3, 2: 4, 3: 5, 4: 6}  # by stars; longer solutions are seldom that easy


class ClassicGenerator(Generator[ClassicBoard, ClassicSettings]):
    version = 3
    rules: ClassicRules

    def attempts(self) -> int:
        return DEDUCIBLE_ATTEMPTS if self.settings.deducible else self.usual_attempts

    def ramp_range(self) -> tuple[int, int]:
        if self.settings.stars:
            return self._usual_pars()
        return 2, self.settings.usual_pars()[1]

    def conflicts(self) -> Iterator[Conflict]:
        yield from requirements.conflicts(self.settings)
        low, high = self._allowed_pars()
        why = "a player would soon win by trying sets of levers; add lasers and levers, or allow a higher par"
        yield from self.stars_out_of_reach(1, max(map(self._most_stars, range(low, high + 1))), why)
        if 4 < low <= high < self.settings.switches - 1:
            yield from self.stars_out_of_reach(2, 5, f"{low} pulls are too many to see at a glance; allow a lower par")

    def misses(self, board: ClassicBoard, verdict: Verdict) -> Iterator[Miss]:
        return requirements.misses(self.settings, board, verdict)

    def _most_stars(self, par: int) -> int:
        levers = self.settings.switches
        rank = levers - requirements.nullities(self.settings).start
        if par == 1:
            return 1
        most = trying_every_set(levers, par, rank)
        if par >= levers - 1:
            most = min(most, pulling_every_lever(levers, put_back=par < levers))
        return stars_for(most, self.rules.star_bands)

    def _allowed_pars(self) -> tuple[int, int]:
        possible = requirements.pars(self.settings)
        window = self.settings.window
        chosen = len(self.settings.levers())
        return max(possible[0], window.low, chosen), min(possible[-1], window.high, chosen or NO_LIMIT)

    def _pars(self) -> list[int]:
        """Lists the pars that the settings allow, and at which the stars are not ruled out."""
        low, high = self._allowed_pars()
        return [par for par in range(low, high + 1) if self._most_stars(par) >= self.settings.stars]

    def _usual_pars(self) -> tuple[int, int]:
        low, high = self.settings.usual_pars()
        high = min(high, HIGHEST_USUAL_PAR.get(self.settings.stars, high))
        return min(low, max(2, high - 1)), high

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[ClassicBoard | Reject[ClassicBoard]]:
        settings = self.settings
        pars = self._pars()
        usual = settings.window._replace(low=pars[0]).aim(*self._usual_pars())
        low, high = (min(max(par, pars[0]), pars[-1]) for par in usual)
        stars = stars_to_aim_at(settings.stars, self._usual_stars(), stream)
        for attempt in count():
            strict = attempt < STRICT_ATTEMPTS
            par = stream.between(low, high) if strict or stream.chance(50) else stream.choice(pars)
            start = settings.start_values() or self._mixed_start(par, stream)
            wanted = sum(1 << state for state, (a, b) in enumerate(zip(start, settings.goal_values())) if a != b)
            plan = self._plan(par, wanted.bit_count(), strict, stream)
            board = self._board(start, self._wired(wanted, plan, stream), par, stream)
            if strict and attempt + 1 < (settings.max_attempts or NO_LIMIT) and (blemish := self._blemish(board, plan)):
                yield Reject(blemish)
            elif stars and attempt < CLIMBS:
                yield self._climbed(board, stars, stream, limits)
            elif attempt < MINDLESS_DRAFTS and par > 2 and self._rating(board).strategy:
                yield Reject("no thought", board)
            else:
                yield board

    def _wired(self, wanted: int, plan: WiringPlan, stream: Stream) -> list[int]:
        if self.settings.deducible:
            return deducible_rules(self.settings.states, wanted, plan, stream)
        return LeverWiring(self.settings.states, wanted, plan, stream).rules

    def _usual_stars(self) -> int:
        """Returns the stars that go with an exact par, or 0 if none is asked for."""
        par = self.settings.par_target
        return par and min(stars_for(par, PARS_OF_A_RAMP), self._most_stars(par))

    def _best(self, board: ClassicBoard) -> Digits:
        best = board.system.shortest(self.rules.wanted(board))
        return np.zeros(len(board.switches), np.uint8) if best is None else best

    def _rating(self, board: ClassicBoard) -> Rating:
        return self.rules.rating(board, self._best(board))

    def _climbed(self, board: ClassicBoard, stars: int, stream: Stream, limits: Limits) -> ClassicBoard:
        """Changes a wire or two at a time, and keeps each change that leaves the board no further from its stars."""
        distance = self._distance(board, stars)
        solution = self.settings.levers() or np.flatnonzero(self._best(board)).tolist()
        for _ in range(REWIRINGS if 0 < distance < NO_LIMIT else 0):
            limits.pulse(0)
            rules = rewired(board.masks, solution, self.settings.states, self.settings.sizes(), stream)
            other = replace(board, switches=tuple(map(states_of, rules)))
            if not _is_worse_wired(other, board) and (nearer := self._distance(other, stars)) <= distance:
                board = other
                distance = nearer
                if not distance:
                    break
        return board

    def _distance(self, board: ClassicBoard, stars: int) -> int:
        """Returns the points by which the board misses these stars, or NO_LIMIT if another setting does not hold."""
        settings = self.settings
        best = self._best(board)
        solution = tuple(np.flatnonzero(best).tolist())
        count = board.system.solution_count
        missed = next(self.misses(board, Verdict(True, len(solution), count, solution=solution)), None)
        if missed or settings.window.distance(len(solution)) or (settings.unique and count > 1):
            return NO_LIMIT
        return distance_from_stars(self.rules.rating(board, best), stars)

    def _mixed_start(self, par: int, stream: Stream) -> tuple[int, ...]:
        states = self.settings.states
        goal = self.settings.goal_values()
        most = min(states - 1, par * self.settings.sizes()[-1])
        flipped = stream.sample(range(states), stream.between(min(most, (states + 1) // 2), most))
        return tuple(value ^ (state in flipped) for state, value in enumerate(goal))

    def _plan(self, par: int, flips: int, strict: bool, stream: Stream) -> WiringPlan:
        """Shares the levers outside the solution among dummies and loops; see `wiring`."""
        others = self.settings.switches - par
        loops = self._loop_count(others, strict, stream)
        dummies = self._dummy_count(others, loops, stream)
        levers = [1] * loops
        for _ in range(others - dummies - loops):
            levers[stream.below(loops)] += 1
        sizes = self._sizes(par, flips, strict, stream)
        return WiringPlan(par, dummies, levers, sizes, shortcut_proof=stream.chance(50 if loops > 1 else 10))

    def _loop_count(self, others: int, strict: bool, stream: Stream) -> int:
        settings = self.settings
        nullities = requirements.nullities(settings)
        fewest = nullities[0]
        if settings.dummies == "none" and others > 0:
            fewest = max(fewest, 1)
        most = max(fewest, min(nullities[-1], others - settings.fewest_dummies))
        extra = 0 if strict else 3
        if settings.solution_style == "few":
            extra = 1
        return stream.between(fewest, min(most, fewest + extra))

    def _dummy_count(self, others: int, loops: int, stream: Stream) -> int:
        if not loops:
            return others
        if self.settings.dummies == "none":
            return 0
        fewest = self.settings.fewest_dummies
        most = (others - loops) // 2 if loops < 4 else 0
        return stream.between(fewest, max(fewest, most))

    def _sizes(self, par: int, flips: int, strict: bool, stream: Stream) -> range:
        """Chooses how many lasers a lever flips: a few each, and enough for the levers of the solution to overlap."""
        settings = self.settings
        allowed = self.settings.sizes()
        if not strict and stream.chance(50):
            return allowed[: stream.between(1, len(allowed))] if stream.chance(50) else allowed
        needed = max(-(-flips // par), -(-2 * settings.overlap_min // settings.switches))
        # Greed misses a solution whose last pull puts out many lasers, so hard boards get wider levers.
        stars = settings.stars or self._usual_stars() or (3 if settings.states > 5 else 2)
        wider = max(0, stars - 2)
        high = min(allowed[-1], max(3 + wider, needed + 1 + needed // 3, allowed[0] + 1, 2 + settings.states // 6))
        below_high = high - 1 if high > allowed[0] else high
        low = min(below_high, max(allowed[0], 3 if wider > 1 else 2, needed - 1))
        sizes = range(low, min(high, max(settings.states - 1, needed, low)) + 1)
        return sizes if settings.rules_of_size(sizes) >= 2 * settings.switches else allowed

    def _board(self, start: tuple[int, ...], rules: list[int], par: int, stream: Stream) -> ClassicBoard:
        levers = range(self.settings.switches)
        solution = self.settings.levers() or stream.sample(levers, par)
        places = solution + stream.shuffled(lever for lever in levers if lever not in solution)
        return ClassicBoard(
            start, self.settings.goal_values(), tuple(states_of(rule) for _, rule in sorted(zip(places, rules)))
        )

    def _blemish(self, board: ClassicBoard, plan: WiringPlan) -> str:
        """Names a fault that no setting forbids, but that early attempts avoid; empty if there is none."""
        if any(len(rule) not in plan.sizes for rule in board.switches):
            return "odd lever"
        if board.duplicates and self.settings.rules_of_size(plan.sizes) >= 2 * len(board.switches):
            return "twin levers"
        if board.idle_states:
            return "idle laser"
        return "shortcut" if self._best(board).sum() != plan.par else ""


def _is_worse_wired(board: ClassicBoard, before: ClassicBoard) -> bool:
    return board.duplicates > before.duplicates or board.idle_states > before.idle_states
