"""Carves boards, which are solvable by construction, and corrects its aim until one fits the settings."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Any

from ..labels import counted
from ..mode import Conflict, Generator, Limits, Miss, Reject, Rules
from ..stream import Stream
from ..verdict import Verdict
from .board import Lattice
from .carver import Carver
from .demands import Demands
from .draft import Draft
from .obstacles import scatter_obstacles
from .plan import Planner
from .settings import ClearSettings
from .space import space_of

CELLS_PER_SEARCH = 50_000  # an attempt costs in proportion to the board, so a large one gets fewer
FEWEST_ATTEMPTS = 24
WORK_PER_PULSE = 256
CHOOSY_ATTEMPTS = 8  # after these, a board that only looks dull will do


class ClearGenerator(Generator[Lattice, ClearSettings]):
    usual_attempts = 600

    def __init__(self, rules: Rules[Lattice, Any, Any], settings: ClearSettings) -> None:
        super().__init__(rules, settings)
        self.demands = Demands(settings)

    def attempts(self) -> int:
        volume = self.settings.volume
        cost = 3 * (volume + 100) if self.settings.unique else volume  # a single chain backtracks
        return max(FEWEST_ATTEMPTS, min(self.usual_attempts, CELLS_PER_SEARCH // cost))

    def conflicts(self) -> Iterator[Conflict]:
        settings, demands, window = self.settings, self.demands, self.settings.window
        if not demands.fills:
            nearest = round(demands.usual_cells / demands.free, 4)
            message = f"no share of {counted(demands.free, 'free cell')} is close to fill {settings.fill:g}"
            yield Conflict(f"{message}; use {nearest:.2f} or enlarge the board", {"fill": nearest})
        if settings.snake_ratio and settings.snake_max_length == 1:
            yield Conflict("a snake needs two cells; raise snake_max_length", {"snake_max_length": 2})
        if settings.snake_ratio and demands.fills[-1] == 1:
            yield Conflict("a snake needs two cells; raise fill or enlarge the board", {"snake_ratio": 0.0})
        lowest, highest = demands.lowest_depth(), demands.most_pieces()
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

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[Lattice | Reject[Lattice]]:
        space, planner = space_of(*self.settings.size), Planner(self.demands, self.starred_window())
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

    def _faults(self, draft: Draft, board: Lattice) -> dict[str, int]:
        """How far each setting is missed, as far as the draft knows; this saves solving boards that will not do."""
        depth = len(draft.rounds)
        distances = {
            "chain": self.starred_window().distance(depth),
            "unique": self.settings.unique * (len(draft.pieces) - depth),
            **{miss.setting: miss.distance for miss in self.demands.misses(board)},
        }
        return {name: distance for name, distance in distances.items() if distance}

    def misses(self, board: Lattice, verdict: Verdict) -> Iterator[Miss]:
        return self.demands.misses(board)


def _is_dull(draft: Draft) -> bool:
    """A direction is missing although there are pieces enough, or over half of them point one way."""
    pieces, counts = len(draft.pieces), draft.way_counts
    return pieces >= 2 * len(counts) and (min(counts) == 0 or 2 * max(counts) > pieces)
