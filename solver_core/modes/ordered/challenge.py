"""What an Ordered board costs a player: the presses of the best of several players that do not plan.

Each player goes to the position that it has seen least often. Among those, the curious one prefers to light a state
that it has never lit, the greedy one to leave the most states right, and the aimless one nothing. Where there is no
setback, a fourth is aimless but never darkens a wanted state. Each press of par costs 2 points and 1 for each switch,
up to 20, and each press beyond par costs 6. A board with no setback stops at three stars.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..common.challenge import AIMLESS, CURIOUS, GREEDY, TOP_OF_THREE_STARS, Rating, moves_to_win, rate_play
from .packed import BLOCKED
from .state_graph import StateGraph

MOST_POINTS_PER_PRESS = 20
POINTS_PER_WASTED_PRESS = 6


class PlayerResult(NamedTuple):
    presses: int
    strategy: str


def points_per_press(switches: int) -> int:
    """Returns the cost of one press, which grows with the switches among which the right one has to be found."""
    return min(2 + switches, MOST_POINTS_PER_PRESS)


def better_plays(graph: StateGraph) -> Iterator[PlayerResult]:
    """Yields the players' results on a solvable board, each only if it takes fewer presses than the one before."""
    order = graph.board.standard_form.order
    goal = graph.goal
    par = graph.par or 0

    @cache
    def after_any_press(position: int) -> list[int]:
        results = list(graph.following(position))
        return [results[switch] for switch in order if results[switch] not in (BLOCKED, position)]

    @cache
    def after_harmless_press(position: int) -> list[int]:
        return [after for after in after_any_press(position) if not position & ~after & goal]

    players = [
        (
            after_any_press,
            CURIOUS,
            "pressing whichever switch lights a new state, or else leaves the most states right",
        ),
        (after_any_press, GREEDY, "pressing whichever switch leaves the most states right"),
        (after_any_press, AIMLESS, "pressing any switch that leads somewhere new"),
    ]
    if not graph.has_setback:
        players.insert(0, (after_harmless_press, AIMLESS, "pressing any switch that works and darkens nothing"))
    fewest = 0
    for following, player, strategy in players:
        presses = moves_to_win(graph.start, goal, following, par, player, most=max(0, fewest - 1))
        if not fewest or presses < fewest:
            fewest = presses
            yield PlayerResult(presses, strategy)
        if presses == par:
            return


def rate_ordered(graph: StateGraph, play: PlayerResult | None = None) -> Rating:
    if not graph.par:
        return Rating(0)
    presses, strategy = play or min(better_plays(graph))
    points = points_per_press(len(graph.board.switches)) * graph.par + POINTS_PER_WASTED_PRESS * (presses - graph.par)
    return rate_play(points if graph.has_setback else min(points, TOP_OF_THREE_STARS), presses, graph.par, strategy)
