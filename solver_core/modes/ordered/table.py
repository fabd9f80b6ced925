"""Ordered as a table. The first variables are the board's states."""

from collections.abc import Iterator, Sequence

from ...interface.hint_data import MOST_POSITIONS, Distances
from ...interface.rule_table import Action, Pairs, RuleTable
from .board import OrderedBoard, Position, States
from .distances import presses_left


class OrderedTable(RuleTable[OrderedBoard, Position, int]):
    def ready(self, switch: int) -> int:
        """Returns the variable that says whether a switch would change something now."""
        return len(self.board.start) + switch

    def values(self, position: Position, played: Sequence[int]) -> list[int]:
        moves = set(self.rules.moves(self.board, position))
        return [*position, *(int(switch in moves) for switch in range(len(self.board.switches)))]

    def actions(self) -> Iterator[Action[int]]:
        for move, switch in enumerate(self.board.switches):
            needs = _pairs(switch.needs_on, switch.needs_off)
            sets = _pairs(switch.turns_on, switch.turns_off)
            yield Action(move, needs=needs, sets=sets, ready=self.ready(move))

    def win(self) -> Pairs:
        return list(enumerate(self.board.goal))

    def distances(self, solution: Sequence[int]) -> Distances | None:
        if len(solution) >= MOST_POSITIONS:
            return None
        left = presses_left(self.board, solution, MOST_POSITIONS)
        return Distances.of_bits(len(self.board.start), list(left), list(left.values()))


def _pairs(on: States, off: States) -> Pairs:
    return [(state, 1) for state in on] + [(state, 0) for state in off]
