"""The search behind a hint, as a task that a worker can run."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..interface.mode import Mode
from ..interface.rules import Limits
from ..progress import OnProgress, Progress


class Route(NamedTuple):
    """What is known of a position."""

    solvable: bool | None  # None: the search budget ran out
    moves: tuple[object, ...] = ()  # a shortest way to the win
    made: int = 0  # of those, before this position; the positions along a long solution share its moves


class Finding(NamedTuple):
    board: object
    position: object
    route: Route


def search_back(
    mode: Mode, board: object, positions: Sequence[object], max_states: int, on_progress: OnProgress
) -> Iterator[Finding]:
    """Solves from each position in turn, for as long as they are lost."""
    limits = Limits(max_states, lambda states: on_progress(Progress(1, 1, states=states)))
    for position in positions:
        on_progress(Progress(1, 1))
        route = Route(*mode.parts.play.finish(mode.rules, board, position, limits))
        yield Finding(board, position, route)
        if route.solvable is not False:
            return
