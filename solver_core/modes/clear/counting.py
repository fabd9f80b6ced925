"""Counts removal orders: the linear extensions of the blocker graph.

The graph is split in series (every piece of one stage leaves before any of the next) and in parallel (groups that never
wait for each other) for as long as it will. From each subgraph that remains, pieces are taken off one end, merging
equal remainders and splitting them again. The count is exact if no such subgraph has more than 24 pieces, and for
larger ones that fit a work budget. Otherwise it is a lower bound, which is still never 1, so that `unique` is exact at
any size.

A set of pieces is the bits of an integer, with the pieces renumbered in an order in which they can leave.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from math import comb, factorial, prod
from typing import NamedTuple

from ...interface.rules import Limits
from .piece_set import members

ALWAYS_EXACT = 24  # pieces in a part that does not split
USUAL_STATES = 16_000  # for a larger part
HORIZON = 64  # steps for which the present width of a search is expected to last; more in a very large part
STATES_PER_PULSE = 256
FRONT = 0
BACK = 1


class OrderCount(NamedTuple):
    orders: int
    exact: bool  # if not, it is a lower bound


class Subgraph(NamedTuple):
    pieces: int
    ends: tuple[int, int]  # those of them that can leave first, and last


class _TooCostly(Exception):
    pass


def count_orders(blockers: Sequence[Collection[int]], rounds: Sequence[Sequence[int]], limits: Limits) -> OrderCount:
    """Counts the orders that clear a solvable board, given the pieces that leave in each round."""
    return _OrderCounter(blockers, rounds, limits).total()


class _OrderCounter:
    def __init__(self, blockers: Sequence[Collection[int]], rounds: Sequence[Sequence[int]], limits: Limits) -> None:
        order = [piece for pieces in rounds for piece in pieces]
        place = {piece: place for place, piece in enumerate(order)}
        self.round_of = [number for number, pieces in enumerate(rounds) for _ in pieces]
        # Seen from the front and from the back: the pieces beyond each piece, and those directly beyond it.
        later = [0] * len(order)
        earlier = [0] * len(order)
        self.beyond = (later, earlier)
        self.next: tuple[list[list[int]], ...] = ([[] for _ in order], [[] for _ in order])
        for at, piece in enumerate(order):
            for blocker in sorted(map(place.__getitem__, blockers[piece]), reverse=True):
                if not earlier[at] >> blocker & 1:
                    earlier[at] |= earlier[blocker] | 1 << blocker
                    self.next[FRONT][blocker].append(at)
                    self.next[BACK][at].append(blocker)
        for at in reversed(range(len(order))):
            for blocked in self.next[FRONT][at]:
                later[at] |= later[blocked] | 1 << blocked
        self.limits = limits
        self.states = 0
        self.last_state: int | None = None
        self.known: dict[int, int] = {}

    def total(self) -> OrderCount:
        """Splits the graph for as long as it will, and searches only the parts that are left."""
        orders = 1
        exact = True
        todo = [(1 << len(self.round_of)) - 1]
        while todo:
            self._visit()
            stages = self._stages(todo.pop())
            for stage in (self._part(stage) for stage in stages if stage.bit_count() > 1):
                groups = self._groups(stage.pieces, stage.ends[FRONT], FRONT)
                if len(groups) > 1:
                    orders *= _interleavings(groups)
                    todo += groups
                else:
                    count = self._within_budget(stage)
                    orders = orders * count.orders
                    exact = exact and count.exact
        return OrderCount(orders, exact)

    def _part(self, pieces: int) -> Subgraph:
        first = sum(1 << piece for piece in members(pieces) if not self.beyond[BACK][piece] & pieces)
        last = sum(1 << piece for piece in members(pieces) if not self.beyond[FRONT][piece] & pieces)
        return Subgraph(pieces, (first, last))

    def _stages(self, pieces: int) -> Iterator[int]:
        """Splits the pieces in series: every piece of a stage leaves before any of the next."""
        rest = pieces
        after_all = pieces
        for piece in members(pieces):
            rest ^= 1 << piece
            after_all &= self.beyond[FRONT][piece]
            if after_all == rest:
                yield pieces ^ rest
                pieces = rest

    def _groups(self, pieces: int, ends: int, side: int) -> list[int]:
        """Splits the pieces in parallel: no piece of a group waits for a piece of another."""
        groups: list[int] = []
        for end in members(ends):
            group = self.beyond[side][end] & pieces | 1 << end
            apart = []
            for other in groups:
                if other & group:
                    group |= other
                else:
                    apart.append(other)
            if group == pieces:
                return [pieces]
            groups = [*apart, group]
        return groups

    def _within_budget(self, part: Subgraph) -> OrderCount:
        size = part.pieces.bit_count()
        if size > ALWAYS_EXACT:
            self.last_state = self.states + 4 * size + (self.limits.max_states or USUAL_STATES)
        try:
            return OrderCount(self._search(part), True)
        except _TooCostly:  # round by round is always a way, in any order within each round
            widths = Counter(self.round_of[piece] for piece in members(part.pieces))
            return OrderCount(max(2, prod(map(factorial, widths.values()))), False)
        finally:
            self.last_state = None

    def _visit(self) -> None:
        self.states += 1
        if not self.states % STATES_PER_PULSE:
            self.limits.pulse(self.states)

    def _expect(self, states: int) -> None:
        """Gives up early if the budget does not hold that many more."""
        if self.last_state is not None and self.states + states > self.last_state:
            raise _TooCostly

    def _search(self, whole: Subgraph) -> int:
        """Takes pieces off an end, one at a time, merging the ways that leave the same pieces.

        What is left often falls apart. Only its largest group is carried on; the others, at most half its size,
        are counted by recursion, which therefore stays shallow.
        """
        if whole.pieces in self.known:
            return self.known[whole.pieces]
        ways_to: defaultdict[int, defaultdict[Subgraph, int]] = defaultdict(lambda: defaultdict(int))
        ways_to[whole.pieces.bit_count()][whole] = 1
        side = _narrow_side(whole)
        for size in range(whole.pieces.bit_count(), 2, -1):
            parts: dict[Subgraph, int] = ways_to.pop(size, {})
            breadth = sum(part.ends[side].bit_count() for part in parts)
            self._expect(breadth * min(max(1, size - ALWAYS_EXACT), max(HORIZON, size // 8)))
            for part, ways in parts.items():
                if size <= ALWAYS_EXACT:  # changing ends caps the worst case here, but multiplies states in a long part
                    side = _narrow_side(part)
                for piece in members(part.ends[side]):
                    self._visit()
                    rest, weight = self._without(part, piece, side)
                    ways_to[rest.pieces.bit_count()][rest] += ways * weight
        self.known[whole.pieces] = sum(ways for parts in ways_to.values() for ways in parts.values())
        return self.known[whole.pieces]

    def _without(self, part: Subgraph, piece: int, side: int) -> tuple[Subgraph, int]:
        """Takes `piece` off that side. Returns the largest group left, and the ways to fit the others around it."""
        pieces = part.pieces ^ 1 << piece
        near = part.ends[side] ^ 1 << piece
        far = part.ends[1 - side]
        for other in self.next[side][piece]:
            if not self.beyond[1 - side][other] & pieces:
                near |= 1 << other & pieces
        first, last = (near, far) if side == FRONT else (far, near)
        groups = self._groups(pieces, near, side)
        if len(groups) == 1:
            return Subgraph(pieces, (first, last)), 1
        *others, largest = (
            Subgraph(group, (first & group, last & group)) for group in sorted(groups, key=int.bit_count)
        )
        return largest, _interleavings(groups) * prod(map(self._search, others))


def _narrow_side(part: Subgraph) -> int:
    """Chooses the end with fewer pieces to choose from; the front unless the back is clearly better."""
    return BACK if part.ends[BACK].bit_count() + 3 < part.ends[FRONT].bit_count() else FRONT


def _interleavings(groups: list[int]) -> int:
    """Counts the ways to merge one order of each group into a single order."""
    ways = 1
    total = 0
    for size in map(int.bit_count, groups):
        total += size
        ways *= comb(total, size)
    return ways
