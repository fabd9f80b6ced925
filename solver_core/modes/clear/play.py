"""Clear in play."""

from ...interface.play_rules import PlayRules
from ...interface.roles import PartRef, Role
from ...interface.rules import Limits, Rules
from ...labels import counted
from .board import OBSTACLE, ClearBoard
from .piece_set import Removed
from .wording import described, nearest_obstruction


class ClearPlay(PlayRules[ClearBoard, Removed, int]):
    verb = "Click a piece"

    def objective(self, board: ClearBoard) -> str:
        return "Send every piece off along its arrow"

    def counter(self, board: ClearBoard, position: Removed) -> str:
        return f"{counted(len(board.pieces) - len(position), 'piece')} left"

    def actor(self, move: int) -> PartRef:
        return Role.PIECE, move

    def advice(self, rules: Rules[ClearBoard, Removed, int], board: ClearBoard, move: int) -> str:
        return f"Send off {described(board, move)}"

    def blockers(self, board: ClearBoard, position: Removed, move: int) -> list[PartRef]:
        if not (found := nearest_obstruction(board, move, position)):
            return []
        is_obstacle = found.holder == OBSTACLE
        return [(Role.OBSTACLE, board.obstacles.index(found.cell)) if is_obstacle else (Role.PIECE, found.holder)]

    def finish(
        self,
        rules: Rules[ClearBoard, Removed, int],
        board: ClearBoard,
        position: Removed,
        group: int | None,
        limits: Limits,
    ) -> tuple[bool, tuple[int, ...]]:
        """Finishes without a search.

        No removal blocks another, so a winning order still wins without those that have left.
        """
        order = tuple(piece for pieces in board.rounds for piece in pieces if piece not in position)
        return (True, order) if len(order) + len(position) == len(board.pieces) else (False, ())
