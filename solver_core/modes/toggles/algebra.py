"""Exact solving of `effects @ presses = wanted` over GF(2) and GF(3)."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Digits = NDArray[np.uint8]


class System:
    """`effects` has a row for each state and a column for each move. It is eliminated once, for any `wanted`."""

    def __init__(self, effects: Digits, modulus: int) -> None:
        states, self.moves = effects.shape
        self.modulus = modulus
        rows = np.concatenate([effects, np.eye(states, dtype=np.uint8)], axis=1)
        self.pivots: list[int] = []
        self.free: list[int] = []
        for move in range(self.moves):
            rank, column = len(self.pivots), rows[:, move]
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
        """Of any `wanted` that has a solution."""
        return int(self.modulus ** len(self.free))

    @cached_property
    def quiet_basis(self) -> Digits:
        """Independent presses that change nothing: the null space, one vector in each row."""
        basis = np.zeros((len(self.free), self.moves), np.uint8)
        basis[:, self.pivots] = (self.modulus - self._free_in_pivots) % self.modulus
        basis[range(len(self.free)), self.free] = 1
        return basis

    @cached_property
    def _quiet(self) -> Digits:
        span = np.zeros((1, self.moves), np.uint8)
        for vector in self.quiet_basis:
            span = np.concatenate([self._add(span, vector * times % self.modulus) for times in range(self.modulus)])
        return span

    def _add(self, left: Digits, right: Digits) -> Digits:
        total = left + right
        return np.minimum(total, total - np.uint8(self.modulus))  # a sum below the modulus wraps high; faster than %

    def equivalents(self, presses: Digits) -> Digits:
        """Every way to have the same effect, one in each row."""
        return self._add(self._quiet, presses)

    def any_solution(self, wanted: Digits) -> Digits | None:
        reduced = self._transform @ wanted % self.modulus
        if reduced[self.rank :].any():
            return None
        presses = np.zeros(self.moves, np.uint8)
        presses[self.pivots] = reduced[: self.rank]
        return presses

    def shortest(self, wanted: Digits) -> Digits | None:
        presses = self.any_solution(wanted)
        if presses is None or not self.free:
            return presses
        if self.modulus == 2 and len(self.free) > self.rank:
            return self._shortest_by_effect(presses)
        options = self.equivalents(presses)
        best: Digits = options[options.sum(axis=1, dtype=np.uint16).argmin()]
        return best

    def _shortest_by_effect(self, presses: Digits) -> Digits:
        """Searches the 2^rank effects, where they are fewer than the solutions."""
        bits = np.arange(self.rank)
        effects = np.arange(1 << self.rank)
        columns = self._free_in_pivots @ (1 << bits)
        fewest = np.zeros(1, np.uint8)  # moves needed for each effect, with the pivots alone
        for _ in bits:
            fewest = np.concatenate([fewest, fewest + 1])
        stages = [fewest]
        for column in columns:
            stages.append(np.minimum(stages[-1], stages[-1][effects ^ column] + 1))
        effect, best = presses[self.pivots] @ (1 << bits), np.zeros_like(presses)
        for stage in reversed(range(len(columns))):
            if stages[stage + 1][effect] < stages[stage][effect]:
                best[self.free[stage]] = 1
                effect ^= columns[stage]
        best[self.pivots] = effect >> bits & 1
        return best
