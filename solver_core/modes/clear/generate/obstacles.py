"""Scatters obstacles so that the rest of the board can be packed solid."""

from collections.abc import Callable

from ....interface.cells import CellGrid
from ....stream import Stream
from ..geometry import space_of


def scatter_obstacles(grid: CellGrid, count: int, stream: Stream, on_work: Callable[[], None]) -> list[int]:
    """Spots that leave every other cell a straight way out.

    Any count below the number of cells is reached: some cell is always on nobody's only way.
    """
    space = space_of(*grid.size)
    # A bit for each way; none for an obstacle or a hole.
    ways_out = [inside * ((1 << len(space.ways)) - 1) for inside in grid.mask]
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
