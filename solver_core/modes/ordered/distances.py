"""Counts the presses that are left in every position of a board, for the hints in an exported game.

A first search spreads out from all the positions of one solution. It finds every position that a player can reach or,
on a larger board, as many of the nearest as fit. A second goes back from the goal through those positions alone. So on
a larger board a distance is that of a way which stays near the solution, and may not be the shortest.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .board import OrderedBoard
from .packed import BLOCKED, Movement, pack

BATCH = 1024  # positions that are pressed at once
ELSEWHERE = -1  # in place of a position's index


def presses_left(board: OrderedBoard, solution: Sequence[int], most: int) -> dict[int, int]:
    """Maps up to `most` packed positions that can be won to the presses that win. `solution` must be shorter."""
    movement = Movement(board.switches)
    path = [pack(board.start)]
    for switch in solution:
        path.append(list(movement.following(path[-1]))[switch])
    positions = _surroundings(movement, path[::-1], len(board.start), most)
    predecessors, bounds = _predecessors(movement, positions, len(board.start))
    left = {0: 0}  # by index
    reached = [0]
    for index in reached:
        for before in predecessors[bounds[index] : bounds[index + 1]].tolist():
            if before not in left:
                left[before] = left[index] + 1
                reached.append(before)
    return {positions[index]: presses for index, presses in left.items()}


def _surroundings(movement: Movement, sources: list[int], states: int, most: int) -> list[int]:
    """Lists the sources, of which the first is the goal, and then the positions that they lead to, nearest first."""
    unseen = bytearray([True]) * ((1 << states) + 1)
    for position in (*sources, BLOCKED):
        unseen[position] = False
    positions = list(sources)
    done = 1  # play ends at the goal
    while done < len(positions) < most:
        batch = positions[done : done + BATCH]
        done += len(batch)
        for _, targets in movement.steps(batch, unseen):
            for after in targets:
                if unseen[after]:
                    unseen[after] = False
                    positions.append(after)
    return positions[:most]


def _predecessors(movement: Movement, positions: list[int], states: int) -> tuple[NDArray[np.int64], list[int]]:
    """Returns the indices of the positions that lead to each position in turn, and where each one's begin."""
    index_of = np.full((1 << states) + 1, ELSEWHERE, np.int32)  # BLOCKED indexes the last
    index_of[positions] = range(len(positions))
    targets = index_of[movement.pressed(positions)]
    leads_on = (targets != ELSEWHERE) & (targets != np.arange(len(positions))[:, None])
    sources = leads_on.nonzero()[0]
    presses = np.sort(targets[leads_on].astype(np.int64) * len(positions) + sources)
    bounds = presses.searchsorted(np.arange(len(positions) + 1, dtype=np.int64) * len(positions))
    return presses % len(positions), bounds.tolist()
