"""The toggle modes in play."""

from __future__ import annotations

from ..mode import Rules
from ..play.referee import Referee, Thing
from .rules import ToggleBoard, Values


class Toggling(Referee[ToggleBoard, Values, int]):
    def __init__(self, role: str, noun: str, verb: str) -> None:
        self.role, self.noun, self.verb = role, noun, verb

    def counter(self, board: ToggleBoard, position: Values) -> str:
        right = sum(value == wanted for value, wanted in zip(position, board.goal))
        return f"{right} of {len(position)} {self.noun} {self.wanted(board) or 'right'}"

    def actor(self, move: int) -> Thing:
        return self.role, move

    def wanted(self, board: ToggleBoard) -> str:
        """What every state must become; empty for a pattern."""
        return "" if len(set(board.goal)) > 1 else "on" if board.goal[0] else "off"

    def objective(self, board: ToggleBoard) -> str:
        if wanted := self.wanted(board):
            return f"Turn all {self.noun} {wanted}"
        lit = ", ".join(str(state + 1) for state, on in enumerate(board.goal) if on)
        return f"Leave only these {self.noun} on: {lit}"


class Levers(Toggling):
    def advice(self, rules: Rules[ToggleBoard, Values, int], board: ToggleBoard, move: int) -> str:
        return f"Pull lever {rules.name_move(board, move)}"


class Cells(Toggling):
    def __init__(self, *shades: str) -> None:
        super().__init__("cell", "cells", "Click a cell")
        self.shades = shades

    def wanted(self, board: ToggleBoard) -> str:
        return "" if len(set(board.goal)) > 1 else self.shades[board.goal[0]]

    def objective(self, board: ToggleBoard) -> str:
        return f"Make every cell {wanted}" if (wanted := self.wanted(board)) else "Match the pattern on the goal sign"


CLASSIC = Levers("switch", "lasers", "Click a lever")
LIGHTS_OUT = Cells("dark", "lit")
TRILIGHT = Cells("dark", "dim", "fully lit")
