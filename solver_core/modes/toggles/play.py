"""The toggle modes in play."""

from ...interface.play_rules import PlayRules
from ...interface.roles import PartRef, Role
from ...interface.rules import Rules
from .rules import ToggleBoard, Values


class TogglePlay(PlayRules[ToggleBoard, Values, int]):
    def __init__(self, role: Role, noun: str, verb: str) -> None:
        self.role, self.noun, self.verb = role, noun, verb

    def counter(self, board: ToggleBoard, position: Values) -> str:
        right = sum(value == wanted for value, wanted in zip(position, board.goal))
        return f"{right} of {len(position)} {self.noun} {self.wanted(board) or 'right'}"

    def actor(self, move: int) -> PartRef:
        return self.role, move

    def wanted(self, board: ToggleBoard) -> str:
        """What every state must become; empty for a pattern."""
        return "" if len(set(board.goal)) > 1 else "on" if board.goal[0] else "off"

    def objective(self, board: ToggleBoard) -> str:
        if wanted := self.wanted(board):
            return f"Turn all {self.noun} {wanted}"
        lit = ", ".join(str(state + 1) for state, on in enumerate(board.goal) if on)
        return f"Leave only these {self.noun} on: {lit}"


class ClassicPlay(TogglePlay):
    def advice(self, rules: Rules[ToggleBoard, Values, int], board: ToggleBoard, move: int) -> str:
        return f"Pull lever {rules.name_move(board, move)}"


class GridPlay(TogglePlay):
    def __init__(self, *shades: str) -> None:
        super().__init__(Role.CELL, "cells", "Click a cell")
        self.shades = shades

    def wanted(self, board: ToggleBoard) -> str:
        return "" if len(set(board.goal)) > 1 else self.shades[board.goal[0]]

    def objective(self, board: ToggleBoard) -> str:
        return f"Make every cell {wanted}" if (wanted := self.wanted(board)) else "Match the pattern on the goal sign"
