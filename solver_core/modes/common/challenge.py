"""The challenge score, which says what a board costs a model player, and the players that several modes share.

A point stands for about a second of play. No human times back that, so it is never shown as a time.

A model player plays 12 games, and its third shortest game counts. Its dice are fixed, and it sees the board in a
standard form, so a relettered board has the same score. It gives up after three times par, or 60 wasted moves if that
is more. A board that it wins in less than three times par has three stars at most, and within twice par its way of
playing is reported as a mindless strategy.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from ...interface.settings import NO_LIMIT
from ...interface.verdict import StarBands
from ...stream import Stream

STAR_BANDS: StarBands = (30, 75, 180, 360)
TOP_OF_TWO_STARS = STAR_BANDS[1] - 1
TOP_OF_THREE_STARS = STAR_BANDS[2] - 1
GAMES = 12
WINS = 3  # a player is timed by the luckiest quarter of its games
MOST_WASTED_MOVES = 60  # enough for five stars at any par
LONGEST_GAME = 400
EVERY_STATE = -1  # as bits
NEVER_RIGHT = 1024  # to a curious player, one such state outweighs any number of wrong ones

Following = Callable[[int], Sequence[int]]  # the positions one move on; a position is packed into bits


class ModelPlayer(NamedTuple):
    """A model player, who goes to the position that it has seen least often and may have preferences among those."""

    curious: bool  # first, for a state that has never been right
    greedy: bool  # then, for the fewest wrong states


GREEDY = ModelPlayer(False, True)
CURIOUS = ModelPlayer(True, True)
AIMLESS = ModelPlayer(False, False)


class Rating(NamedTuple):
    """A challenge score, and the mindless strategy that wins, if one does."""

    challenge: int
    strategy: str = ""  # a mindless one that wins


def mindless(points: int, strategy: str) -> Rating:
    """Rates a board that falls to a strategy. However long it takes, a board that needs no thought is not hard."""
    return Rating(min(points, TOP_OF_THREE_STARS), strategy)


def cheapest(ratings: Iterable[Rating]) -> Rating:
    """Returns the lowest score, with the cheapest of the mindless strategies."""
    ordered = sorted(ratings)
    return Rating(ordered[0].challenge, next((each.strategy for each in ordered if each.strategy), ""))


def rate_play(points: int, moves: int, par: int, strategy: str) -> Rating:
    """Rates a board that a player who does not plan won in `moves`. Four stars must hold it up for three times par."""
    if moves <= 2 * par:
        return mindless(points, strategy)
    return Rating(min(points, TOP_OF_THREE_STARS) if moves < 3 * par else points)


def moves_to_win(
    start: int, goal: int, following: Following, par: int, player: ModelPlayer = GREEDY, most: int = 0
) -> int:
    """Returns the moves in which a quarter of a model player's games are won; more than `most` if it gives up.

    Dice settle what the player's preferences leave open, and they are the same for every board.
    """
    most = most or max(3 * par, par + MOST_WASTED_MOVES)
    if par > LONGEST_GAME:
        return most + 1
    dice = Stream("model player").below
    lengths = [most + 1] * WINS
    greedy = player.greedy

    @cache
    def favourites(position: int, never_right: int) -> list[list[int]]:
        """Groups the positions one move on by how good they look, the best first. The goal always comes first."""
        groups: defaultdict[int, list[int]] = defaultdict(list)
        for after in following(position):
            looks = (after ^ goal).bit_count() if greedy else after != goal
            if never_right:
                looks += NEVER_RIGHT * ((after ^ goal) & never_right).bit_count()
            groups[looks].append(after)
        return [groups[looks] for looks in sorted(groups)]

    for played in range(GAMES):
        if played + lengths.count(most + 1) > GAMES:  # too few games are left for the wins that it lacks
            break
        position = start
        visits = {start: 1}
        never_right = EVERY_STATE if player.curious else 0
        for moves in range(1, lengths[-1]):
            never_right &= position ^ goal
            if not (options := _least_visited(favourites(position, never_right), visits)):
                break
            position = options[dice(len(options))] if len(options) > 1 else options[0]
            if position == goal:
                lengths = sorted([*lengths[:-1], moves])
                break
            visits[position] = visits.get(position, 0) + 1
        if lengths[-1] == par:
            break
    return lengths[-1]


def _least_visited(groups: list[list[int]], visits: dict[int, int]) -> list[int]:
    """Returns the positions that were visited least often, taken from the first group that has such a one."""
    for group in groups:
        if fresh := [position for position in group if position not in visits]:
            return fresh
    least: list[int] = []
    fewest = NO_LIMIT
    for group in groups:
        for position in group:
            if (count := visits[position]) < fewest:
                least = [position]
                fewest = count
                first_group = group
            elif count == fewest and group is first_group:
                least.append(position)
    return least


def stars_to_aim_at(asked: int, usual: int, stream: Stream) -> int:
    """Chooses the stars that a generator works towards; 0 is none.

    An exact par gets its `usual` stars where it can, so that a ramp of pars also rises in stars. A few seeds aim at
    nothing, which keeps every board of that par within reach of a batch.
    """
    return asked or (usual if usual and stream.chance(97) else 0)


def distance_from_stars(rating: Rating, stars: int) -> int:
    """Returns the points by which a rating misses these stars. From three stars on, a mindless strategy adds one."""
    edges = (0, *STAR_BANDS, rating.challenge + 1)
    distance = points_outside((edges[stars - 1], edges[stars] - 1), rating.challenge)
    if stars > 2 and rating.strategy:
        distance += 1
    return distance


def points_outside(band: tuple[int, int], challenge: int) -> int:
    return max(band[0] - challenge, challenge - band[1], 0)
