"""What play needs from a mode beyond its rules."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Generic, NamedTuple

from .roles import PartRef
from .rules import Board, Limits, Move, Position, Rules


class Reason(NamedTuple):
    """Why a numbered move must be made. It holds wherever a win needs this move, and that of no earlier reason."""

    move: int
    nudge: str  # where to look
    text: str


class PlayRules(ABC, Generic[Board, Position, Move]):
    """The words, blockers and hints with which a mode is played."""

    verb: str  # how a move is made

    @abstractmethod
    def objective(self, board: Board) -> str:
        """Says what the player must achieve."""

    @abstractmethod
    def counter(self, board: Board, position: Position) -> str:
        """Says how near the goal is, in a few words."""

    @abstractmethod
    def actor(self, move: Move) -> PartRef:
        """Returns the part that a player touches to make the move."""

    def advice(self, rules: Rules[Board, Position, Move], board: Board, move: Move) -> str:
        """Tells the player to make this move."""
        return f"Press {self.actor(move)[0]} {rules.name_move(board, move)}"

    def reasons(self, board: Board) -> list[Reason]:
        """Returns the moves that can be reasoned out, in the order in which a player would find them."""
        return []

    def blockers(self, board: Board, position: Position, move: Move) -> list[PartRef]:
        """Returns the parts that stand in the way of a move that is blocked."""
        return []

    def restarted(self, board: Board, position: Position) -> Board:
        """Returns the board whose start is `position`."""
        return replace(board, start=position)  # type: ignore[type-var]

    def finish(
        self, rules: Rules[Board, Position, Move], board: Board, position: Position, group: int | None, limits: Limits
    ) -> tuple[bool | None, tuple[Move, ...]]:
        """Returns whether `position` can be won (None if the budget ran out), and a shortest way.

        `group` is the `Rules.move_group` of the last move, so more moves of that group cost nothing.
        """
        verdict = rules.solve(self.restarted(board, position), limits)
        return verdict.solvable, verdict.solution
