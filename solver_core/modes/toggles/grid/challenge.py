"""What a light grid costs a player.

A press *mends* a wrong cell by one step and spoils a right one. The score follows a shortest solution, always with the
presses that mend most. A press is *plain* if it mends more than every wrong press would, and otherwise *hidden*.

A cheaper way to win lowers the score, to three stars at most: pressing every cell or the cells that start wrong,
chasing the wrong cells from one side with no guess in the first line, or greed that wins within twice par.
"""

from collections.abc import Iterator

import numpy as np

from ...common.challenge import STAR_BANDS, Following, Rating, cheapest, mindless, moves_to_win
from ..algebra import Digits, Equivalents
from .geometry import GridGeometry

POINTS_PER_PLAIN_PRESS = 6
POINTS_PER_HIDDEN_PRESS = 28
POINTS_FOR_CHASING = STAR_BANDS[1]
POINTS_PER_CHASED_PRESS = 2  # the method has to be known, or found
MOST_HIDDEN = 13  # enough for five stars; the presses after these are not looked at, and count as hidden
MOST_FOLLOWED = 8  # shortest solutions
NO_PRESS = -100  # below what any press mends
GREED = "pressing whichever cell mends the most"
CHASES = ("down from the top", "up from the bottom", "across from the left", "across from the right")


def rate_grid(geometry: GridGeometry, wanted: Digits, best: Digits, *, thorough: bool = False) -> Rating:
    """Rates a grid by its shortest solution `best`.

    Unless `thorough`, greed is played only where it could cost the fourth star.
    """
    par = int(best.sum())
    if not par:
        return Rating(0)
    solutions = geometry.system.equivalents(best)
    hidden = min(_hidden_presses(geometry, wanted, *route) for route in _routes(solutions, best))
    points = POINTS_PER_PLAIN_PRESS * (par - hidden) + POINTS_PER_HIDDEN_PRESS * hidden
    ratings = [Rating(points), *_blind_strategies(geometry, wanted, solutions, par)]
    worth_playing = hidden < MOST_HIDDEN and (thorough or min(ratings).challenge >= STAR_BANDS[2])
    if worth_playing and _greed_wins(geometry, wanted, par):
        ratings.append(mindless(points, GREED))
    return cheapest(ratings)


def _routes(solutions: Equivalents, best: Digits) -> Iterator[tuple[Digits, Digits]]:
    """Yields shortest solutions, each with the cells that another one presses instead. Those are no wrong presses."""
    in_some = np.zeros_like(best)
    routes = best[None]
    for cells, options in solutions:
        lengths = options.sum(axis=1)
        shortest = options[lengths == lengths.min()]
        in_some[cells] = shortest.max(axis=0)
        routes = shortest[:MOST_FOLLOWED] if len(solutions) == 1 else routes
    return ((route, np.where(route == 0, in_some, np.uint8(0))) for route in routes)


def _hidden_presses(geometry: GridGeometry, wanted: Digits, route: Digits, alternatives: Digits) -> int:
    modulus = geometry.modulus
    hidden = 0
    worth = np.array([1 - modulus, *[1] * (modulus - 1)], np.int8)  # of stepping a cell, by the steps that it wants
    left = route.copy()
    may_mislead = geometry.inside & (alternatives == 0)
    while (right := left > 0).any():
        if hidden >= MOST_HIDDEN:
            return hidden + int(left.sum())
        mends = geometry.cross_sums(worth[wanted])
        presses = right & (mends > mends.max(initial=NO_PRESS, where=may_mislead & ~right))
        if not presses.any():
            presses = right & (mends == mends.max(initial=NO_PRESS, where=right))
            hidden += int(np.count_nonzero(presses))
        left -= presses
        wanted = geometry.stepped_back(wanted, presses)
    return hidden


def _blind_strategies(geometry: GridGeometry, wanted: Digits, solutions: Equivalents, par: int) -> Iterator[Rating]:
    for presses, strategy in (
        (geometry.inside, "pressing every cell once"),
        (wanted, "pressing the cells that start wrong"),
    ):
        if not geometry.stepped_back(wanted, presses).any():
            yield mindless(POINTS_PER_PLAIN_PRESS * int(presses.sum()), strategy)
    for edge, way in zip(geometry.edges, CHASES):
        # Chasing presses the cell beyond each wrong one, so it finds the solution that leaves the first edge alone.
        if not any(options[:, edge[cells]].any(axis=1).all() for cells, options in solutions):
            yield mindless(POINTS_FOR_CHASING + POINTS_PER_CHASED_PRESS * par, f"chasing the wrong cells {way}")


def _greed_wins(geometry: GridGeometry, wanted: Digits, par: int) -> bool:
    geometry, wanted = geometry.standard_view(wanted)  # so that the dice favour no mirror image
    start = sum(1 << at for at in np.flatnonzero(np.concatenate([wanted > 0, wanted > 1])).tolist())
    return moves_to_win(start, 0, _following(geometry), par, most=2 * par) <= 2 * par


def _following(geometry: GridGeometry) -> Following:
    """Makes the function that lists the positions one press on.

    A position has a bit for each cell that wants a step, and above those one for each that wants a second.
    """
    cells = len(geometry.reach)
    crosses = [sum(1 << cell for cell in cross) for cross in geometry.reach if cross]
    if geometry.modulus == 2:
        return lambda position: [position ^ cross for cross in crosses]
    doubled = [cross | cross << cells for cross in crosses]
    every = (1 << cells) - 1

    def following(position: int) -> list[int]:
        wrong = position & every
        twice = position >> cells
        right = every ^ wrong
        changes = position ^ (twice | right | right << cells)  # if every cell were stepped
        return [position ^ changes & cross for cross in doubled]

    return following
