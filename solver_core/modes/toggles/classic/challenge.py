"""What a Classic board costs a player: the cheapest of several ways to open the door.

A greedy player pulls the lever that leaves the fewest lasers wrong. Others pull every lever and perhaps put one back,
or try every set of up to par levers, or decide the levers one by one, each from a laser that no other undecided lever
flips. So a long solution is not always a hard one.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from math import comb
from operator import or_, xor

from ...common.challenge import TOP_OF_TWO_STARS, Rating, cheapest, moves_to_win, rate_play

POINTS_PER_PULL = 6
POINTS_PER_WASTED_PULL = 8
POINTS_PER_BLIND_PULL = 3
POINTS_PER_TRIED_SET = 5
POINTS_PER_DEDUCTION = 20


def rate_classic(wanted: int, rules: Sequence[int], different: Sequence[int], par: int, rank: int) -> Rating:
    """Rates a door.

    `wanted` and the rules are bit masks of lasers; `different` has no twins, and is in standard order.
    """
    if not par:
        return Rating(0)
    pulls = moves_to_win(wanted, 0, lambda wrong: [wrong ^ rule for rule in different], par)
    points = POINTS_PER_PULL * par + POINTS_PER_WASTED_PULL * (pulls - par)
    ratings = [
        rate_play(points, pulls, par, "pulling whichever lever leaves the fewest lasers wrong"),
        Rating(trying_every_set(len(different), par, rank)),
        *_blind_strategies(wanted, rules),
    ]
    if _follows_one_by_one(different):
        ratings.append(Rating(POINTS_PER_DEDUCTION * len(different)))
    return cheapest(ratings)


def trying_every_set(levers: int, par: int, rank: int) -> int:
    """Returns the points for trying the smallest sets first, or else every position. No board scores more."""
    return POINTS_PER_TRIED_SET * min(1 << rank, sum(comb(levers, size) for size in range(1, par + 1)))


def pulling_every_lever(levers: int, *, put_back: bool) -> int:
    """Returns the points for pulling every lever, and perhaps for finding the one to put back."""
    pulls = 2 * levers if put_back else levers
    return min(POINTS_PER_BLIND_PULL * pulls, TOP_OF_TWO_STARS)


def _blind_strategies(wanted: int, rules: Sequence[int]) -> Iterator[Rating]:
    left = reduce(xor, rules, wanted)
    if not left:
        yield Rating(pulling_every_lever(len(rules), put_back=False), "pulling every lever")
    elif left in rules:
        yield Rating(pulling_every_lever(len(rules), put_back=True), "pulling every lever, and then putting one back")


def _follows_one_by_one(rules: Sequence[int]) -> bool:
    """Whether all levers can be decided in turn, each by a laser that no other undecided lever flips."""
    while rules:
        flipped = 0
        shared = 0
        for rule in rules:
            shared |= flipped & rule
            flipped |= rule
        undecided = [rule for rule in rules if not rule & ~shared]
        if len(undecided) == len(rules):
            return not reduce(or_, rules)
        rules = undecided
    return True
