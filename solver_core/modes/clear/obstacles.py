"""Scatters obstacles so that the rest of the board can be packed solid."""

from collections.abc import Callable

from ...stream import Stream
from .space import Space


def scatter_obstacles(space: Space, count: int, stream: Stream, on_work: Callable[[], None]) -> list[int]:
    """Spots that leave every other cell a straight way out.

    Any count below the number of cells is reached: some cell is always on nobody's only way.
    """
    ways_out = [(1 << len(space.ways)) - 1] * len(space.spots)  # a bit for each way; none for an obstacle
    chosen: list[int] = []
    while len(chosen) < count:
        for spot in stream.shuffled(spot for spot in space.spots if ways_out[spot]):
            on_work()
            behind = [(1 << way, space.rays[way ^ 1][spot]) for way in space.ways]
            if any(way in ways_out[ray] for way, ray in behind):
                continue
            for way, ray in behind:
                ways_out[ray] = [ways & ~way for ways in ways_out[ray]]
            ways_out[spot] = 0
            chosen.append(spot)
            if len(chosen) == count:
                break
    return sorted(chosen)
