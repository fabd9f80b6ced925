"""The search behind a hint, as a task that a worker can run."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..interface.mode import Mode
from ..interface.rules import Limits
from ..progress import OnProgress, Progress


class Situation(NamedTuple):
    """A position and the move that led to it, which is all that the best way onward depends on."""

    position: object
    group: int | None = None  # the `Rules.move_group` of the move that led here


class Route(NamedTuple):
    """Whether a situation can be won, and how."""

    solvable: bool | None  # None: the search budget ran out
    moves: tuple[object, ...] = ()  # a shortest way to the win
    made: int = 0  # of those, before this position; the positions along a long solution share its moves


class SearchResult(NamedTuple):
    """The route that a search found from one situation."""

    board: object
    situation: Situation
    route: Route


def search_back(
    mode: Mode, board: object, situations: Sequence[Situation], max_states: int, on_progress: OnProgress
) -> Iterator[SearchResult]:
    """Solves from each situation in turn, for as long as they are lost."""
    limits = Limits(max_states, lambda states: on_progress(Progress(1, 1, states=states)))
    for situation in situations:
        on_progress(Progress(1, 1))
        route = Route(*mode.parts.play.finish(mode.rules, board, *situation, limits))
        yield SearchResult(board, situation, route)
        if route.solvable is not False:
            return
