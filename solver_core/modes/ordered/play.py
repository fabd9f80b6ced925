"""Ordered in play."""

from ...interface.play_rules import PlayRules
from ...interface.roles import PartRef, Role
from .board import OrderedBoard, Position, states_in_words


class OrderedPlay(PlayRules[OrderedBoard, Position, int]):
    verb = "Click a switch"

    def objective(self, board: OrderedBoard) -> str:
        wanted = [state for state, on in enumerate(board.goal) if on]
        if len(wanted) in (0, len(board.goal)):
            return f"Turn every state {'on' if wanted else 'off'}"
        return f"Leave only {states_in_words(wanted)} on"

    def counter(self, board: OrderedBoard, position: Position) -> str:
        right = sum(value == wanted for value, wanted in zip(position, board.goal))
        return f"{right} of {len(position)} states {'on' if all(board.goal) else 'right'}"

    def actor(self, move: int) -> PartRef:
        return Role.SWITCH, move

    def blockers(self, board: OrderedBoard, position: Position, move: int) -> list[PartRef]:
        switch = board.switches[move]
        still_off = [state for state in switch.needs_on if not position[state]]
        still_on = [state for state in switch.needs_off if position[state]]
        return [(Role.STATE, state) for state in sorted(still_off + still_on)]
