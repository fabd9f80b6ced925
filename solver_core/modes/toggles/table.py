"""The toggle modes as tables. The first variables are the board's states."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...interface.hint_data import Cycle, Distances
from ...interface.rule_table import Action, Pairs, RuleTable
from .algebra import FEWEST_SPLIT
from .classic.rules import ClassicBoard
from .rules import Board, ToggleRules, Values


class ToggleTable(RuleTable[Board, Values, int]):
    any_order = True
    rules: ToggleRules[Board]

    def values(self, position: Values, played: Sequence[int]) -> list[int]:
        return list(position)

    def actions(self) -> Iterator[Action[int]]:
        reach = self.rules.reach(self.board)
        for move in self.rules.moves(self.board, self.board.start):
            yield Action(move, adds=[(state, 1) for state in reach[move]], modulus=self.rules.modulus)

    def win(self) -> Pairs:
        return list(enumerate(self.board.goal))

    def cycles(self) -> list[list[Cycle]]:
        system = self.rules.system(self.board)
        if not system.listable:
            return []
        real = set(self.rules.moves(self.board, self.board.start))
        families: list[list[Cycle]] = []
        for moves, basis in system.groups:
            counts = (zip(moves.tolist(), vector) for vector in basis.tolist())
            cycles = ([(move, times) for move, times in pairs if times and move in real] for pairs in counts)
            families.append(sorted(filter(None, cycles), key=len))  # a run-time adds the first ones most often
        return list(filter(None, families))


class ClassicTable(ToggleTable[ClassicBoard]):
    def pulled(self, lever: int) -> int:
        """Returns the variable that says which way a lever points."""
        return len(self.board.start) + lever

    def values(self, position: Values, played: Sequence[int]) -> list[int]:
        return [*position, *(played.count(lever) % 2 for lever in range(len(self.board.switches)))]

    def actions(self) -> Iterator[Action[int]]:
        return (replace(each, adds=[*each.adds, (self.pulled(each.move), 1)]) for each in super().actions())

    def distances(self, solution: Sequence[int]) -> Distances | None:
        """Lists the positions of a door that has many solutions and fewer positions, which are then 2^15 at most."""
        system = self.rules.system(self.board)
        if system.solution_count < FEWEST_SPLIT or not system.has_fewer_effects:
            return None
        keys = np.array([sum(value << state for state, value in enumerate(self.board.goal))], np.int64)
        pulls = np.zeros(1, np.int64)
        for states in self.rules.reach(self.board):  # each pass lets one more lever be pulled
            keys = np.concatenate([keys, keys ^ sum(1 << state for state in states)])
            pulls = np.concatenate([pulls, pulls + 1])
            order = pulls.argsort(kind="stable")
            keys, fewest = np.unique(keys[order], return_index=True)
            pulls = pulls[order][fewest]
        return Distances.of_bits(len(self.board.start), keys, pulls)
