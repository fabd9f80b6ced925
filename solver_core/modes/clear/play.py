"""Clear in play."""

from ...interface.play_rules import PlayRules
from ...interface.roles import PartRef, Role
from ...interface.rules import Limits, Rules
from ...labels import counted
from .board import OBSTACLE, ClearBoard, exit_of
from .rules import Removed
from .solver import rounds_of


class ClearPlay(PlayRules[ClearBoard, Removed, int]):
    verb = "Click a piece"

    def objective(self, board: ClearBoard) -> str:
        return "Send every piece off along its arrow"

    def counter(self, board: ClearBoard, position: Removed) -> str:
        return f"{counted(len(board.pieces) - len(position), 'piece')} left"

    def actor(self, move: int) -> PartRef:
        return Role.PIECE, move

    def advice(self, rules: Rules[ClearBoard, Removed, int], board: ClearBoard, move: int) -> str:
        return f"Send off piece {rules.name_move(board, move)}"

    def blockers(self, board: ClearBoard, position: Removed, move: int) -> list[PartRef]:
        waiting = board.blockers[move] - position
        for cell in exit_of(board, board.pieces[move]).path:
            if (holder := board.holder(cell)) in waiting:
                return [(Role.OBSTACLE, board.obstacles.index(cell)) if holder == OBSTACLE else (Role.PIECE, holder)]
        return []

    def finish(
        self, rules: Rules[ClearBoard, Removed, int], board: ClearBoard, position: Removed, limits: Limits
    ) -> tuple[bool, tuple[int, ...]]:
        """No removal blocks another, so any winning order still wins without the pieces that have left."""
        order = tuple(piece for pieces in rounds_of(board) for piece in pieces if piece not in position)
        return (True, order) if len(order) + len(position) == len(board.pieces) else (False, ())
