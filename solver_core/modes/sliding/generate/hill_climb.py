"""Hard trays are made, not found: the best layouts so far are changed a little and searched again."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..board import SlidingBoard
from ..search.choosing import groups_of
from .hardest_starts import Finding, HardestStartFinder
from .random_trays import RandomTrays

PARENTS = 3
FAR_BELOW = 3  # times below its aim, a climb in one style is given up
STYLE_WORK = 800_000  # after this, new climbs are free to use any trays
LARGEST_BUDGET = 60_000
ROUND_STATES = 360_000


class HillClimb:
    def __init__(self, layouts: RandomTrays[Any], finder: HardestStartFinder, ceiling: int, budget: int) -> None:
        self.layouts = layouts
        self.finder = finder
        self.ceiling = ceiling
        self.first_budget = budget
        self.budget = budget  # of states for one layout; it starts low, since small puzzles are cheap to search
        self._parents: list[Finding] = []
        self._tried: set[object] = set()
        self._stalled = 0
        self.restarts = 0
        self._renew()

    def _renew(self) -> None:
        self._parents = []
        self._tried = set()
        self._stalled = 0
        self.layouts.renew(styled=self.finder.work < STYLE_WORK)
        self.finder.symmetric = self.layouts.symmetric

    def round(self) -> list[Finding]:
        """The best few new puzzles, in order of merit."""
        size = min(self.layouts.round_size, ROUND_STATES // self.budget, 2 + self.ceiling)
        trays = list(islice(self._variations(2 * size), size))
        trays += [self.layouts.fresh(sure=at % 4 == 3) for at in range(len(trays), size)]
        trays = [tray for tray in trays if self.layouts.has_required(tray)] or trays[:1]
        trays = [
            trays[at] for at in max(groups_of(trays, range(len(trays))), key=len)
        ]  # an odd one would slow them all
        findings, overran = self.finder.hardest(trays, self.ceiling, self.budget)
        rose = bool(findings) and (not self._parents or self._merit(findings[0]) > self._merit(self._parents[0]))
        self._stalled = 0 if rose else self._stalled + 1
        if not rose and 5 * overran > 3 * len(trays):
            self.budget = max(self.budget, min(LARGEST_BUDGET, self.budget * 3 // 2))
        # The newer of equals comes first, so that a climb drifts across a plateau.
        self._parents = sorted([*findings, *self._parents], key=self._merit, reverse=True)[:PARENTS]
        if self._stalled > self._patience():
            self._renew()
            self.restarts += 1
        return findings

    def _patience(self) -> int:
        """How many rounds may pass without a better puzzle. A climb that is near its aim is worth more of them."""
        usual = self.layouts.patience
        if not self._parents:
            return usual // 4
        if self.layouts.required and FAR_BELOW * self._parents[0].par < self.ceiling:
            return -1  # these blocks are unlikely to get there at all
        return max(usual // 2, 3 * usual * self._parents[0].par ** 2 // self.ceiling**2)

    def forget(self, finding: Finding) -> None:
        """Breeds no more from a puzzle that was turned down, because its like would be too."""
        self._parents = [parent for parent in self._parents if parent != finding]

    def _merit(self, finding: Finding) -> int:
        return int(self.finder.merit(finding.par, finding.tray.journey)) // (
            1 + self.layouts.lacking(finding.tray.pieces)
        )

    def _variations(self, tries: int) -> Iterator[SlidingBoard]:
        stream = self.layouts.stream
        for _ in range(tries if self._parents else 0):
            rank = min(stream.below(len(self._parents)), stream.below(len(self._parents)))
            tray = self.layouts.varied(self._parents[rank].tray)
            if (layout := _layout_of(tray)) not in self._tried:
                self._tried.add(layout)
                yield tray


def _layout_of(tray: SlidingBoard) -> object:
    """Equal for trays that can most likely be slid into each other, and so need only one search."""
    if tray.exit is None:
        return tray.pieces[0], tuple(sorted((p.w, p.h, p.shape) for p in tray.pieces)), frozenset(tray.obstacles)
    lanes = sorted((piece.w, piece.h, piece.y if piece.w > piece.h else piece.x) for piece in tray.pieces)
    return tray.target, tuple(lanes), frozenset(tray.obstacles)
