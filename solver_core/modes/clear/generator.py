"""Carves boards, which are solvable by construction, and corrects its aim until one fits the settings."""

from collections.abc import Iterator
from itertools import count

from ...interface.generator import Conflict, Generator, Miss, Reject
from ...interface.rules import AnyRules, Limits
from ...interface.verdict import Verdict
from ...labels import counted
from ...stream import Stream
from .board import ClearBoard
from .carver import Carver
from .draft import Draft
from .obstacles import scatter_obstacles
from .plan import Planner
from .requirements import Requirements
from .settings import ClearSettings
from .space import space_of

CELLS_PER_SEARCH = 50_000  # an attempt costs in proportion to the board, so a large one gets fewer
FEWEST_ATTEMPTS = 24
WORK_PER_PULSE = 256
CHOOSY_ATTEMPTS = 8  # after these, a board that only looks dull will do


class ClearGenerator(Generator[ClearBoard, ClearSettings]):
    usual_attempts = 600

    def __init__(self, rules: AnyRules, settings: ClearSettings) -> None:
        super().__init__(rules, settings)
        self.requirements = Requirements(settings)

    def attempts(self) -> int:
        volume = self.settings.volume
        cost = 3 * (volume + 100) if self.settings.unique else volume  # a single chain backtracks
        return max(FEWEST_ATTEMPTS, min(self.usual_attempts, CELLS_PER_SEARCH // cost))

    def ramp_range(self) -> tuple[int, int]:
        """Many pieces cannot all leave in a few rounds, and a unique board has as many rounds as pieces."""
        low, high = Planner(self.requirements, self.starred_window()).usual_depths()
        if self.settings.unique:
            return low, high
        return max(2, low // 3, 2 * self.requirements.lowest_depth()), high * 4 // 3

    def conflicts(self) -> Iterator[Conflict]:
        settings, requirements, window = self.settings, self.requirements, self.settings.window
        if not requirements.fills:
            nearest = round(requirements.usual_cells / requirements.free, 4)
            message = f"no share of {counted(requirements.free, 'free cell')} is close to fill {settings.fill:g}"
            yield Conflict(f"{message}; use {nearest:.2f} or enlarge the board", {"fill": nearest})
        if settings.snake_ratio and settings.snake_max_length == 1:
            yield Conflict("a snake needs two cells; raise snake_max_length", {"snake_max_length": 2})
        if settings.snake_ratio and requirements.fills[-1] == 1:
            yield Conflict("a snake needs two cells; raise fill or enlarge the board", {"snake_ratio": 0.0})
        lowest, highest = requirements.lowest_depth(), requirements.most_pieces()
        why = f"at most {counted(highest, 'piece')} fit; lower it, raise fill or enlarge the board"
        yield from self.out_of_reach(highest, why)
        why = f"these settings need a chain depth of {lowest} or more"
        advice = f"{'turn off unique, ' * settings.unique}lower fill, allow longer pieces or shrink the board"
        if window.high < lowest:
            message = f"chain depth {window} is out of reach: {why}; raise it, {advice}"
            yield Conflict(message, window.moved_to(lowest, lowest))
        yield from self.star_conflicts(highest)
        if self.starred_window().high < lowest:
            message = f"{counted(settings.stars, 'star')} cannot be had: {why}; ask for more, {advice}"
            yield Conflict(message, {"stars": settings.stars + 1})

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[ClearBoard | Reject[ClearBoard]]:
        space, planner = space_of(*self.settings.size), Planner(self.requirements, self.starred_window())
        work, closest = count(1), None

        def on_work() -> None:
            if not (done := next(work)) % WORK_PER_PULSE:
                limits.pulse(done)

        for attempt in count(1):
            # Obstacles in place from the start look best, but a hard request is easier with them last.
            late = self.settings.obstacles * min(attempt // 4, 4) // 4
            draft = Draft(space, scatter_obstacles(space, self.settings.obstacles - late, stream, on_work), late)
            Carver(draft, planner.plan(attempt, stream), stream, on_work).carve()
            planner.correct(len(draft.rounds))
            board = draft.board(stream)
            faults = self._faults(draft, board)
            if not faults and (attempt > CHOOSY_ATTEMPTS or not _is_dull(draft)):
                yield board
                continue
            distance = sum(faults.values())
            improves = closest is None or distance < closest
            closest = distance if improves else closest
            yield Reject(next(iter(faults), "dull"), board if improves else None)

    def _faults(self, draft: Draft, board: ClearBoard) -> dict[str, int]:
        """How far each setting is missed, as far as the draft knows; this saves solving boards that will not do."""
        depth = len(draft.rounds)
        distances = {
            "chain": self.starred_window().distance(depth),
            "unique": self.settings.unique * (len(draft.pieces) - depth),
            **{miss.setting: miss.distance for miss in self.requirements.misses(board)},
        }
        return {name: distance for name, distance in distances.items() if distance}

    def misses(self, board: ClearBoard, verdict: Verdict) -> Iterator[Miss]:
        return self.requirements.misses(board)


def _is_dull(draft: Draft) -> bool:
    """A direction is missing although there are pieces enough, or over half of them point one way."""
    pieces, counts = len(draft.pieces), draft.way_counts
    return pieces >= 2 * len(counts) and (min(counts) == 0 or 2 * max(counts) > pieces)
