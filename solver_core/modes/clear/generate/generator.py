"""Carves boards, which are solvable by construction, and corrects its aim until one fits the settings.

`plan` says what an attempt aims for, and `carver` carves it. After a miss of the chain depth, the next attempt changes
its pace, and then its fill. To reach the stars, `star_aim` moves the planner's hardness by half as much each time.
Turned up, that gives a deeper chain, a higher automatic fill, and then smaller pieces.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from ....interface.generator import Conflict, Generator, Miss, Reject
from ....interface.rules import AnyRules, Limits
from ....interface.verdict import Verdict, stars_for
from ....labels import counted
from ....stream import Stream
from ..board import ClearBoard
from ..rating import LOOK_BANDS, looks_range, looks_to_clear, mindless_strategy, stars_of
from ..settings import ClearSettings
from .carver import Carver
from .draft import Draft
from .obstacles import scatter_obstacles
from .plan import CarvingPlan
from .requirements import Requirements
from .star_aim import StarAim

CELLS_PER_SEARCH = 50_000  # an attempt costs in proportion to the board, so a large one gets fewer
FEWEST_ATTEMPTS = 24
WORK_PER_PULSE = 256
CHOOSY_ATTEMPTS = 8  # after these, a board that only looks dull will do
TO_HARDEN = "enlarge the board, raise fill or the chain depth, or ask for shorter pieces"
TO_EASE = "shrink the board, lower fill or the chain depth, or allow longer pieces"


class ClearGenerator(Generator[ClearBoard, ClearSettings]):
    version = 2
    usual_attempts = 600

    def __init__(self, rules: AnyRules, settings: ClearSettings) -> None:
        super().__init__(rules, settings)
        self.requirements = Requirements(settings)

    def attempts(self) -> int:
        volume = self.settings.volume
        cost = 3 * (volume + 100) if self.settings.unique else volume  # a single chain backtracks
        return max(FEWEST_ATTEMPTS, min(self.usual_attempts, CELLS_PER_SEARCH // cost))

    def ramp_range(self) -> tuple[int, int]:
        """Returns the usual depths.

        Many pieces cannot all leave in a few rounds, and a unique board has a round for each.
        """
        planner = StarAim(self.requirements, *self.star_band()).planner
        low, high = planner.usual_depths()
        if self.settings.unique:
            return low, high
        if not self.settings.stars:  # a chain this deep takes more pieces than usual, so the stars rise with it
            high = max(high, min(9 * high // 4, planner.pieces, 3 * planner.cells // 5))
        return max(2, low // 3, 2 * self.requirements.lowest_depth()), high * 4 // 3

    def conflicts(self) -> Iterator[Conflict]:
        settings = self.settings
        requirements = self.requirements
        window = self.settings.window
        if not requirements.fills:
            nearest = round(requirements.usual_cells / requirements.free, 4)
            message = f"no share of {counted(requirements.free, 'free cell')} is close to fill {settings.fill:g}"
            yield Conflict(f"{message}; use {nearest:.2f} or enlarge the board", {"fill": nearest})
        if settings.snake_ratio and settings.snake_max_length == 1:
            yield Conflict("a snake needs two cells; raise snake_max_length", {"snake_max_length": 2})
        if settings.snake_ratio and requirements.fills[-1] == 1:
            yield Conflict("a snake needs two cells; raise fill or enlarge the board", {"snake_ratio": 0.0})
        lowest = requirements.lowest_depth()
        highest = requirements.most_pieces()
        why = f"at most {counted(highest, 'piece')} fit; lower it, raise fill or enlarge the board"
        yield from self.out_of_reach(highest, why)
        why = f"these settings need a chain depth of {lowest} or more"
        advice = "lower fill, allow longer pieces or shrink the board"
        if settings.unique:
            advice = f"turn off unique, {advice}"
        if window.high < lowest:
            message = f"chain depth {window} is out of reach: {why}; raise it, {advice}"
            yield Conflict(message, window.moved_to(lowest, lowest))
        yield from self._star_conflicts(max(requirements.fewest_pieces(), window.low), highest)

    def _star_conflicts(self, fewest_pieces: int, most_pieces: int) -> Iterator[Conflict]:
        least, most = looks_range(fewest_pieces, most_pieces)
        fewest_stars = stars_for(least, LOOK_BANDS)
        most_stars = stars_for(most, LOOK_BANDS)
        too_hard = self.settings.stars < fewest_stars
        pieces = f"at least {fewest_pieces:,}" if too_hard else f"at most {most_pieces:,}"
        why = f"a board of these settings has {pieces} pieces; {TO_EASE if too_hard else TO_HARDEN}"
        yield from self.stars_out_of_reach(fewest_stars, most_stars, why)

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[ClearBoard | Reject[ClearBoard]]:
        settings = self.settings
        aim = StarAim(self.requirements, *self.star_band())
        work = count(1)
        closest = None

        def on_work() -> None:
            if not (done := next(work)) % WORK_PER_PULSE:
                limits.pulse(done)

        for attempt in count(1):
            # Obstacles in place from the start look best, but a hard request is easier with them last.
            late = settings.obstacles * min(attempt // 4, 4) // 4
            early = scatter_obstacles(settings.grid, settings.obstacles - late, stream, on_work)
            draft = self._carved(early, late, aim.planner.plan(attempt, stream), stream, on_work)
            aim.planner.correct(len(draft.rounds))
            board = draft.board(stream, self.requirements.colours)
            faults = self._faults(draft, board)
            if settings.stars:
                looks = looks_to_clear(board)
                aim.correct(looks)
                if stars_of(board, looks) != settings.stars:
                    faults["stars"] = 1 + aim.percent_off(looks) // 5
            if not faults and (attempt > CHOOSY_ATTEMPTS or not _is_dull(draft, board)):
                yield board
                continue
            distance = sum(faults.values())
            improves = closest is None or distance < closest
            closest = distance if improves else closest
            yield Reject(next(iter(faults), "dull"), board if improves else None, final=aim.is_hopeless)

    def _carved(
        self, early: Sequence[int], late: int, plan: CarvingPlan, stream: Stream, on_work: Callable[[], None]
    ) -> Draft:
        """Carves one draft around the `early` obstacles, with room for so many `late` ones."""
        draft = Draft(self.settings.grid, early, late)
        Carver(draft, plan, stream, on_work).carve()
        return draft

    def _faults(self, draft: Draft, board: ClearBoard) -> dict[str, int]:
        """Returns how far each setting is missed, as far as the draft knows.

        This saves solving boards that will not do.
        """
        depth = len(draft.rounds)
        distances = {
            "chain": self.settings.window.distance(depth),
            "unique": len(draft.pieces) - depth if self.settings.unique else 0,
            **{miss.setting: miss.distance for miss in self.requirements.misses(board)},
        }
        return {name: distance for name, distance in distances.items() if distance}

    def star_miss(self, board: ClearBoard, verdict: Verdict) -> Miss:
        stars = self.settings.stars
        advice = TO_HARDEN if verdict.stars < stars else TO_EASE
        message = f"it earns {verdict.stars} of 5 stars in {verdict.length}, not {stars}; {advice}"
        return super().star_miss(board, verdict)._replace(message=message)

    def misses(self, board: ClearBoard, verdict: Verdict) -> Iterator[Miss]:
        return self.requirements.misses(board)


def _is_dull(draft: Draft, board: ClearBoard) -> bool:
    """Whether a board with pieces enough lacks a direction, has over half pointing one way, or needs no looking."""
    pieces = len(draft.pieces)
    counts = draft.direction_counts
    if pieces < 2 * len(counts):
        return False
    return min(counts) == 0 or 2 * max(counts) > pieces or (len(draft.rounds) > 2 and bool(mindless_strategy(board)))
