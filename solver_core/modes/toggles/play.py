"""The toggle modes in play."""

from ...interface.play_rules import PlayRules, Reason
from ...interface.roles import PartRef, Role
from ...interface.rules import Rules
from .classic.reasons import reasons_to_pull
from .classic.rules import ClassicBoard
from .grid.rules import GridBoard
from .rules import Board, Values


class TogglePlay(PlayRules[Board, Values, int]):
    def __init__(self, role: Role, noun: str, verb: str) -> None:
        self.role = role
        self.noun = noun
        self.verb = verb

    def counter(self, board: Board, position: Values) -> str:
        wrong = sum(value != wanted for value, wanted in zip(position, board.goal))
        count = len(self.goal(board))
        return f"{count - wrong} of {count} {self.noun} {self.wanted(board) or 'right'}"

    def goal(self, board: Board) -> Values:
        """Returns the goal of the states that a player sees."""
        return board.goal

    def actor(self, move: int) -> PartRef:
        return self.role, move

    def wanted(self, board: Board) -> str:
        """Says what every state must become; empty for a pattern."""
        if len(set(board.goal)) > 1:
            return ""
        return "on" if board.goal[0] else "off"

    def objective(self, board: Board) -> str:
        if wanted := self.wanted(board):
            return f"Turn all {self.noun} {wanted}"
        lit = ", ".join(str(state + 1) for state, on in enumerate(board.goal) if on)
        return f"Leave only these {self.noun} on: {lit}"


class ClassicPlay(TogglePlay[ClassicBoard]):
    def advice(self, rules: Rules[ClassicBoard, Values, int], board: ClassicBoard, move: int) -> str:
        return f"Pull lever {rules.name_move(board, move)}"

    def reasons(self, board: ClassicBoard) -> list[Reason]:
        return list(reasons_to_pull(board))


class GridPlay(TogglePlay[GridBoard]):
    def __init__(self, *shades: str) -> None:
        super().__init__(Role.CELL, "cells", "Click a cell")
        self.shades = shades

    def goal(self, board: GridBoard) -> Values:
        return board.inside(board.goal)

    def wanted(self, board: GridBoard) -> str:
        goal = self.goal(board)
        return "" if len(set(goal)) > 1 else self.shades[goal[0]]

    def objective(self, board: GridBoard) -> str:
        return f"Make every cell {wanted}" if (wanted := self.wanted(board)) else "Match the pattern on the goal sign"
