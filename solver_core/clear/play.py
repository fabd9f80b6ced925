"""Clear in play."""

from __future__ import annotations

from ..labels import counted
from ..mode import Limits, Rules
from ..play.referee import Referee, Thing
from .board import OBSTACLE, Lattice, exit_of
from .rules import Removed
from .solver import rounds_of


class Clearing(Referee[Lattice, Removed, int]):
    verb = "Click a piece"

    def objective(self, board: Lattice) -> str:
        return "Send every piece off along its arrow"

    def counter(self, board: Lattice, position: Removed) -> str:
        return f"{counted(len(board.pieces) - len(position), 'piece')} left"

    def actor(self, move: int) -> Thing:
        return "piece", move

    def advice(self, rules: Rules[Lattice, Removed, int], board: Lattice, move: int) -> str:
        return f"Send off piece {rules.name_move(board, move)}"

    def blockers(self, board: Lattice, position: Removed, move: int) -> list[Thing]:
        waiting = board.blockers[move] - position
        for cell in exit_of(board, board.pieces[move]).path:
            if (holder := board.holder(cell)) in waiting:
                return [("obstacle", board.obstacles.index(cell)) if holder == OBSTACLE else ("piece", holder)]
        return []

    def finish(
        self, rules: Rules[Lattice, Removed, int], board: Lattice, position: Removed, limits: Limits
    ) -> tuple[bool, tuple[int, ...]]:
        """No removal blocks another, so any winning order still wins without the pieces that have left."""
        order = tuple(piece for pieces in rounds_of(board) for piece in pieces if piece not in position)
        return (True, order) if len(order) + len(position) == len(board.pieces) else (False, ())


CLEAR = Clearing()
