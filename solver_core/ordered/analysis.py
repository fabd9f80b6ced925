"""What people ask about a board beyond its verdict. Both functions search it, and may raise `OutOfStates`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from ..mode import Limits
from .board import Console
from .survey import Presses, Survey

Role = Literal["required", "optional", "decoy", "trap"]
UNLIMITED = Limits()


def shortest_sequences(board: Console, offset: int = 0, limits: Limits = UNLIMITED) -> Iterator[Presses]:
    """Every shortest sequence in sorted order, after the first `offset`, which are skipped by counting."""
    survey = Survey(board, limits)
    routes = list(survey.capped_routes(offset + 1))[::-1]
    presses: list[int] = []
    # A stack, because a typed board's par can be far beyond the recursion limit. Each is (depth, press, position).
    open_turns = [(0, 0, survey.start)] if routes else []
    while open_turns:
        survey.tick()
        depth, press, position = open_turns.pop()
        ways = routes[depth][position]
        if ways <= offset:
            offset -= ways
            continue
        presses[depth:] = [press]
        if position == survey.goal:
            yield tuple(presses[1:])
        else:
            turns = enumerate(survey.following(position))
            open_turns += reversed([(depth + 1, index, after) for index, after in turns if after in routes[depth + 1]])


def switch_roles(board: Console, limits: Limits = UNLIMITED) -> list[Role]:
    """Required: in every shortest sequence. Optional: in some. Of the rest, a trap can really turn a state off."""
    survey = Survey(board, limits)
    ever_pressed, always_pressed = 0, {survey.goal: 0}  # sets of switches as bits; the second from each position on
    for layer in islice(survey.capped_routes(1), 1, None):
        ahead, always_pressed = always_pressed, {}
        for position in layer:
            survey.tick()
            unavoidable = -1
            for index, after in enumerate(survey.following(position)):
                if after in ahead:
                    ever_pressed |= 1 << index
                    unavoidable &= ahead[after] | 1 << index
            always_pressed[position] = unavoidable
    required, undoers = always_pressed.get(survey.start, 0), survey.undoers()

    def role(index: int) -> Role:
        if ever_pressed >> index & 1:
            return "required" if required >> index & 1 else "optional"
        return "trap" if index in undoers else "decoy"

    return list(map(role, range(len(board.switches))))
