"""Scatters obstacles so that the rest of the board can be packed solid."""

from collections.abc import Callable

from ....interface.cells import CellGrid
from ....stream import Stream
from ..geometry import box_tables


def scatter_obstacles(grid: CellGrid, count: int, stream: Stream, on_work: Callable[[], None]) -> list[int]:
    """Chooses cells for obstacles that leave every other cell a straight way out.

    Any count below the number of cells is reached: some cell is always on nobody's only way.
    """
    tables = box_tables(*grid.size)
    # A bit for each direction in which a cell can leave; none for an obstacle or a hole.
    every_direction = (1 << len(tables.direction_ids)) - 1
    ways_out = [every_direction if inside else 0 for inside in grid.mask]
    chosen: list[int] = []
    while len(chosen) < count:
        for cell_id in stream.shuffled(cell_id for cell_id in tables.cell_ids if ways_out[cell_id]):
            on_work()
            behind = [
                (1 << direction_id, tables.rays[direction_id ^ 1][cell_id]) for direction_id in tables.direction_ids
            ]
            if any(bit in ways_out[ray] for bit, ray in behind):
                continue
            for bit, ray in behind:
                ways_out[ray] = [bits & ~bit for bits in ways_out[ray]]
            ways_out[cell_id] = 0
            chosen.append(cell_id)
            if len(chosen) == count:
                break
    return sorted(chosen)
