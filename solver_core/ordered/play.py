"""Ordered in play."""

from __future__ import annotations

from ..play.referee import Referee, Thing
from .board import Console, Position, states_in_words


class Switching(Referee[Console, Position, int]):
    verb = "Click a switch"

    def objective(self, board: Console) -> str:
        wanted = [state for state, on in enumerate(board.goal) if on]
        if len(wanted) in (0, len(board.goal)):
            return f"Turn every state {'on' if wanted else 'off'}"
        return f"Leave only {states_in_words(wanted)} on"

    def counter(self, board: Console, position: Position) -> str:
        right = sum(value == wanted for value, wanted in zip(position, board.goal))
        return f"{right} of {len(position)} states {'on' if all(board.goal) else 'right'}"

    def actor(self, move: int) -> Thing:
        return "switch", move

    def blockers(self, board: Console, position: Position, move: int) -> list[Thing]:
        switch = board.switches[move]
        return [
            ("state", state) for state, on in enumerate(position) if state in (switch.needs_on, switch.needs_off)[on]
        ]


ORDERED = Switching()
