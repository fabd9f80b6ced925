"""Hard trays are made, not found: the best layouts so far are changed a little and searched again.

Each round replaces a few blocks or an obstacle in the best layouts, and searches all the results together. In Gridlock
a layout counts for less each time that it is bred from, so a climb wanders on from a summit over the layouts that are
nearly as good. A climb that stalls starts afresh, and the nearer it is to its aim, the longer it may stall.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from ..board import SlidingBoard
from ..forms import form_of
from .hardest_starts import Finding, HardestStartFinder
from .policy import POLICY
from .random_trays import RandomTrays


@dataclass
class Parent:
    """A puzzle from which a climb may breed."""

    finding: Finding
    wear: int = 0  # in moves of par, from the rounds that it has had


class HillClimb:
    """Climbs towards a puzzle whose par is `ceiling`, one round of layouts at a time."""

    def __init__(self, layouts: RandomTrays[Any], finder: HardestStartFinder, ceiling: int, budget: int) -> None:
        self.layouts = layouts
        self.finder = finder
        self.ceiling = ceiling
        self.first_budget = budget
        self.budget = budget  # of states for one layout; it starts low, since small puzzles are cheap to search
        self._parents: list[Parent] = []  # the most promising first
        self._tried: set[object] = set()
        self._stalled = 0
        self.restarts = 0
        self._renew()

    def _renew(self) -> None:
        self._parents = []
        self._tried = set()
        self._stalled = 0
        self.layouts.renew(styled=self.finder.work < POLICY.style_work)
        self.finder.symmetric = self.layouts.symmetric
        self.finder.keeps_starts = self.layouts.keeps_starts

    def round(self) -> list[Finding]:
        """Searches one round of layouts, and returns the best few new puzzles in order of merit."""
        trays = self._next_layouts()
        findings, overran = self.finder.hardest(trays, self.ceiling, self.budget)
        if findings and all(self._merit(findings[0]) > self._merit(each.finding) for each in self._parents):
            self._stalled = 0
        else:
            self._stalled += 1
            if 100 * overran > POLICY.overrun_percent * len(trays):
                self.budget = max(self.budget, min(POLICY.largest_budget, self.budget * 3 // 2))
        for parent, wear in zip(self._parents, self.layouts.variation.wear):
            parent.wear += wear
        # The newer of equals comes first, so that a climb drifts across a plateau.
        parents = sorted([*map(Parent, findings), *self._parents], key=self._promise, reverse=True)
        self._parents = parents[: POLICY.kept_parents if self.layouts.variation.wear else POLICY.parents]
        if self._stalled > self._patience():
            self._renew()
            self.restarts += 1
        return findings

    def _next_layouts(self) -> list[SlidingBoard]:
        """Returns new variations of the best layouts, and fresh layouts where those run out."""
        size = min(self.layouts.round_size, POLICY.round_states // self.budget, 2 + self.ceiling)
        trays = list(islice(self._variations(2 * size), size))
        while len(trays) < size:
            trays.append(self.layouts.fresh(sure=(len(trays) + 1) % POLICY.sure_every == 0))
        in_style = [tray for tray in trays if self.layouts.has_required(tray)]
        return _commonest_kind(in_style or trays[:1])

    def _patience(self) -> int:
        """Returns how many rounds may pass without a better puzzle. A climb near its aim is worth more of them."""
        usual = self.layouts.patience
        if not self._parents:
            return usual // 4
        par = max((parent.finding for parent in self._parents), key=self._merit).par
        if self.layouts.required and POLICY.far_below * par < self.ceiling:
            return -1  # these blocks are unlikely to get there at all
        return max(usual // 2, 3 * usual * par**2 // self.ceiling**2)

    def forget(self, finding: Finding) -> None:
        """Breeds no more from a puzzle that was turned down, because its like would be too."""
        self._parents = [parent for parent in self._parents if parent.finding != finding]

    def _merit(self, finding: Finding) -> int:
        merit = int(self.finder.merit(finding.par, finding.tray.journey))
        return merit // (1 + self.layouts.lacking(finding.tray.pieces))

    def _promise(self, parent: Parent) -> int:
        """Scores a parent. One with fewer positions has more changes that can be searched in full."""
        crowding = parent.finding.states * self.layouts.variation.moves_per_million_states
        return (self._merit(parent.finding) - parent.wear) * 10**6 - crowding

    def _variations(self, tries: int) -> Iterator[SlidingBoard]:
        """Yields changed copies of the parents, more often of the better ones, that were not tried before."""
        if not self._parents:
            return
        stream = self.layouts.stream
        best = [parent.finding.tray for parent in self._parents[: POLICY.parents]]
        tightened: Iterable[SlidingBoard] = ()
        if self._stalled and best[0] not in self._tried:  # it costs a search, which a rising climb can do without
            self._tried.add(best[0])
            tightened = self.layouts.tightened(best[0])
        ranks = (min(stream.below(len(best)), stream.below(len(best))) for _ in range(tries))
        for tray in chain(tightened, (self.layouts.varied(best[rank]) for rank in ranks)):
            layout = _layout_of(tray)
            if layout not in self._tried:
                self._tried.add(layout)
                yield tray


def _commonest_kind(trays: list[SlidingBoard]) -> list[SlidingBoard]:
    """Keeps the tight trays with one set of walls, or the others, whichever are more: an odd one slows a search."""
    kinds = defaultdict(list)
    for tray in trays:
        kinds[tray.walls if _is_tight(tray) else None].append(tray)
    return max(kinds.values(), key=len)


def _is_tight(tray: SlidingBoard) -> bool:
    """Tells whether a tray is like the classic Klotski: small, crowded, and with no block of the hero's form."""
    if tray.exit or tray.width * tray.height > POLICY.small_cells or tray.empty_cells > POLICY.tight_empty_cells:
        return False
    return form_of(tray.pieces[0]) not in map(form_of, tray.pieces[1:])


def _layout_of(tray: SlidingBoard) -> object:
    """Returns a value that is equal for trays that can most likely be slid into each other, and need one search."""
    if tray.exit is None:
        return tray.pieces[0], tuple(sorted((p.w, p.h, p.shape) for p in tray.pieces)), frozenset(tray.obstacles)
    lanes = sorted((piece.w, piece.h, piece.y if piece.w > piece.h else piece.x) for piece in tray.pieces)
    return tray.target, tuple(lanes), frozenset(tray.obstacles)
