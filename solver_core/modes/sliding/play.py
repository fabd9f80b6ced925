"""Gridlock and Klotski in play."""

from ...interface.play_rules import PlayRules
from ...interface.roles import PartRef, Role
from ...interface.rules import Limits, Rules
from ...labels import counted
from .board import BlockedSlide, Move, Position, SlidingBoard, apply
from .search.solver import solve_alone


class SlidingPlay(PlayRules[SlidingBoard, Position, Move]):
    verb = "Drag a block"

    def objective(self, board: SlidingBoard) -> str:
        goal = f"Get the hero, {board.label(board.hero)}, {'to the exit' if board.exit else 'onto the target'}"
        return f"{goal} with every checkpoint covered" if board.checkpoints else goal

    def counter(self, board: SlidingBoard, position: Position) -> str:
        if board.checkpoints:
            covered = len(board.owners(position).keys() & board.checkpoints)
            return f"{covered} of {len(board.checkpoints)} checkpoints covered"
        away = sum(abs(here - there) for here, there in zip(position[board.hero], board.target))
        return f"{counted(away, 'cell')} from the {'exit' if board.exit else 'target'}"

    def actor(self, move: Move) -> PartRef:
        return Role.PIECE, move.piece

    def advice(self, rules: Rules[SlidingBoard, Position, Move], board: SlidingBoard, move: Move) -> str:
        return f"Slide {rules.name_move(board, move)}"

    def blockers(self, board: SlidingBoard, position: Position, move: Move) -> list[PartRef]:
        try:
            apply(board, position, move)
        except BlockedSlide as blocked:
            return blocked.blockers
        return []

    def restarted(self, board: SlidingBoard, position: Position) -> SlidingBoard:
        return board.starting_at(position)

    def finish(
        self,
        rules: Rules[SlidingBoard, Position, Move],
        board: SlidingBoard,
        position: Position,
        group: int | None,
        limits: Limits,
    ) -> tuple[bool | None, tuple[Move, ...]]:
        """Solves from a position, going on with the piece `group` wherever a shortest solution starts with it.

        Where paths are counted that saves a move, and no other choice saves more.
        """
        outcome = solve_alone(self.restarted(board, position), limits, first_piece=group)
        return outcome.solvable, outcome.solution
