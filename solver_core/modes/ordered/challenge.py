"""What an Ordered board costs a player: the presses of the best of several players that do not plan."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..common.challenge import AIMLESS, CURIOUS, GREEDY, TOP_OF_THREE_STARS, Rating, moves_to_win, rate_play
from .packed import BLOCKED
from .state_graph import StateGraph

MOST_POINTS_PER_PRESS = 20
POINTS_PER_WASTED_PRESS = 6


class Play(NamedTuple):
    presses: int
    strategy: str


def points_per_press(switches: int) -> int:
    """The right switch has to be found among the others."""
    return min(2 + switches, MOST_POINTS_PER_PRESS)


def better_plays(graph: StateGraph) -> Iterator[Play]:
    """Of a solvable board. Each takes fewer presses than the one before."""
    order = graph.board.standard_form.order
    goal = graph.goal
    par = graph.par or 0

    @cache
    def glowing(position: int) -> list[int]:
        results = list(graph.following(position))
        return [results[switch] for switch in order if results[switch] not in (BLOCKED, position)]

    @cache
    def harmless(position: int) -> list[int]:
        return [after for after in glowing(position) if not position & ~after & goal]

    players = [(harmless, AIMLESS, "pressing any switch that works and darkens nothing")] * (not graph.has_setback) + [
        (glowing, CURIOUS, "pressing whichever switch lights a new state, or else leaves the most states right"),
        (glowing, GREEDY, "pressing whichever switch leaves the most states right"),
        (glowing, AIMLESS, "pressing any switch that leads somewhere new"),
    ]
    fewest = 0
    for following, player, strategy in players:
        presses = moves_to_win(graph.start, goal, following, par, player, most=max(0, fewest - 1))
        if not fewest or presses < fewest:
            yield Play(fewest := presses, strategy)
        if presses == par:
            return


def rate_ordered(graph: StateGraph, play: Play | None = None) -> Rating:
    if not graph.par:
        return Rating(0)
    presses, strategy = play or min(better_plays(graph))
    points = points_per_press(len(graph.board.switches)) * graph.par + POINTS_PER_WASTED_PRESS * (presses - graph.par)
    return rate_play(points if graph.has_setback else min(points, TOP_OF_THREE_STARS), presses, graph.par, strategy)
