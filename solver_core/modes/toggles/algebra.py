"""Exact solving of `effects @ presses = wanted` over GF(2) and GF(3).

Elimination gives one solution and the null space, so the count is 2 or 3 to the power of the nullity, and par is the
lightest of those solutions. Where a board has more solutions than reachable positions, the positions are searched
instead, so Classic never visits more than 2^16 of either.

A shaped grid can have a huge null space. It is split into groups of cells that vary independently, such as islands, and
the lightest presses are found for each. If one group alone has more than `MOST_LISTED` solutions, the board is
undecided.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...errors import PuzzleError

Digits = NDArray[np.uint8]
Indices = NDArray[np.intp]
# For each group of moves, its ways to have one effect, one in each row. A way of each group makes a solution.
Equivalents = list[tuple[Indices, Digits]]
FEWEST_SPLIT = 1024  # solutions; fewer are quicker to list together
MOST_LISTED = 1 << 18  # solutions of one group


class TooManySolutions(PuzzleError):
    """The error for a group of moves that has more solutions than can be compared."""


class LinearSystem:
    """The equations of a board, eliminated once for any `wanted`.

    `effects` has a row for each state and a column for each move.
    """

    def __init__(self, effects: Digits, modulus: int) -> None:
        states, self.moves = effects.shape
        self.modulus = modulus
        rows = np.concatenate([effects, np.eye(states, dtype=np.uint8)], axis=1)
        self.pivots: list[int] = []
        self.free: list[int] = []
        for move in range(self.moves):
            rank = len(self.pivots)
            column = rows[:, move]
            if rank == states or not column[found := rank + int(column[rank:].argmax())]:
                self.free.append(move)
                continue
            pivot = rows[found] * column[found] % modulus  # 1 and 2 are their own inverses
            rows[found] = rows[rank]
            touched = column.nonzero()[0]
            rows[touched] = (rows[touched] + (modulus - column[touched, None]) * pivot) % modulus
            rows[rank] = pivot
            self.pivots.append(move)
        self.rank = len(self.pivots)
        self._transform = rows[:, self.moves :].astype(np.uint16)
        self._free_in_pivots = rows[: self.rank, self.free].T

    @property
    def solution_count(self) -> int:
        """The number of solutions of any `wanted` that has one."""
        return int(self.modulus ** len(self.free))

    @cached_property
    def quiet_basis(self) -> Digits:
        """Independent presses that change nothing: the null space, one vector in each row."""
        basis = np.zeros((len(self.free), self.moves), np.uint8)
        basis[:, self.pivots] = (self.modulus - self._free_in_pivots) % self.modulus
        basis[range(len(self.free)), self.free] = 1
        return basis

    @cached_property
    def groups(self) -> list[tuple[Indices, Digits]]:
        """The moves, split into groups that vary independently, each with its part of the null space.

        Forty islands of two cells have 2^40 solutions, but they are forty groups with two each.
        """
        if self.solution_count < FEWEST_SPLIT:
            return [(np.arange(self.moves), self.quiet_basis)]
        labels = np.full(self.moves, -1)  # the moves that never vary keep this one
        for label, vector in enumerate(self.quiet_basis > 0):
            labels[vector | (labels >= 0) & np.isin(labels, labels[vector])] = label
        groups = (np.flatnonzero(labels == label) for label in sorted(set(labels.tolist())))
        return [(moves, self.quiet_basis[labels[self.free] == labels[moves[0]]][:, moves]) for moves in groups]

    @property
    def listable(self) -> bool:
        return all(self.modulus ** len(basis) <= MOST_LISTED for _, basis in self.groups)

    @cached_property
    def _quiet(self) -> Equivalents:
        if not self.listable:
            raise TooManySolutions(f"one part of it has over {MOST_LISTED:,} solutions, too many to prove the shortest")
        return [(moves, self._span(basis)) for moves, basis in self.groups]

    def _span(self, basis: Digits) -> Digits:
        span = np.zeros((1, basis.shape[1]), np.uint8)
        for vector in basis:
            span = np.concatenate([self._add(span, vector * times % self.modulus) for times in range(self.modulus)])
        return span

    @property
    def has_fewer_effects(self) -> bool:
        """Whether it is quicker to search the 2^rank effects than the solutions."""
        return self.modulus == 2 and len(self.free) > self.rank and 1 << self.rank <= MOST_LISTED

    def _add(self, left: Digits, right: Digits) -> Digits:
        total = left + right
        return np.minimum(total, total - np.uint8(self.modulus))  # a sum below the modulus wraps high; faster than %

    def equivalents(self, presses: Digits) -> Equivalents:
        """Returns every way to have the same effect as `presses`.

        Raises TooManySolutions unless the system is `listable`.
        """
        return [(moves, self._add(quiet, presses[moves])) for moves, quiet in self._quiet]

    def any_solution(self, wanted: Digits) -> Digits | None:
        reduced = self._transform @ wanted % self.modulus
        if reduced[self.rank :].any():
            return None
        presses = np.zeros(self.moves, np.uint8)
        presses[self.pivots] = reduced[: self.rank]
        return presses

    def shortest(self, wanted: Digits) -> Digits | None:
        presses = self.any_solution(wanted)
        return None if presses is None else self.shortest_like(presses)

    def shortest_like(self, presses: Digits) -> Digits:
        """Returns the fewest presses that have the same effect as these."""
        if not self.free:
            return presses
        if self.has_fewer_effects:
            return self._shortest_by_effect(presses)
        best = np.empty_like(presses)
        for moves, options in self.equivalents(presses):
            best[moves] = options[options.sum(axis=1, dtype=np.uint16).argmin()]
        return best

    def _shortest_by_effect(self, presses: Digits) -> Digits:
        """Finds the fewest presses for every effect, adding one free move at a time, and traces back the wanted one."""
        bits = np.arange(self.rank)
        effects = np.arange(1 << self.rank)
        columns = self._free_in_pivots @ (1 << bits)
        fewest = np.zeros(1, np.uint8)  # moves needed for each effect, with the pivots alone
        for _ in bits:
            fewest = np.concatenate([fewest, fewest + 1])
        stages = [fewest]
        for column in columns:
            stages.append(np.minimum(stages[-1], stages[-1][effects ^ column] + 1))
        effect = presses[self.pivots] @ (1 << bits) ^ np.bitwise_xor.reduce(columns * presses[self.free])
        best = np.zeros_like(presses)
        for stage in reversed(range(len(columns))):
            if stages[stage + 1][effect] < stages[stage][effect]:
                best[self.free[stage]] = 1
                effect ^= columns[stage]
        best[self.pivots] = effect >> bits & 1
        return best
