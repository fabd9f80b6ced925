"""The toggle modes as tables. The first variables are the board's states."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...interface.rule_table import Action, Pairs, RuleTable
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


class ClassicTable(ToggleTable[ClassicBoard]):
    def pulled(self, lever: int) -> int:
        """Returns the variable that says which way a lever points."""
        return len(self.board.start) + lever

    def values(self, position: Values, played: Sequence[int]) -> list[int]:
        return [*position, *(played.count(lever) % 2 for lever in range(len(self.board.switches)))]

    def actions(self) -> Iterator[Action[int]]:
        return (replace(each, adds=[*each.adds, (self.pulled(each.move), 1)]) for each in super().actions())
