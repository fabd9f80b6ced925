"""Finds par, one best solution and the exact number of them. A tray's verdict never depends on its company.

Up to 128 trays are searched breadth first together, and one that outgrows its share of the memory is searched again
alone. A large Gridlock search goes on as A*, in `guided_search.py`, unless it has square blocks. Solutions are counted
on the way back from the wins, over shortest paths only, and in Python integers once the counts near 64 bits. A search
stops at its state budget, which by default fits in 2 GB, and then decides nothing.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....interface.rules import Limits, Pulse
from ..board import Move, SlidingBoard, place
from .breadth_first import BreadthFirstSearch
from .choosing import encoding_for, groups_of
from .encoding import Encoding
from .field_encoding import FieldEncoding
from .guided_search import GuidedSearch
from .keys import Ints, Keys
from .shortest_paths import Replay

BUDGET_WORDS = 90_000_000  # of keys; a layer can be held twice while it grows, and that must fit in 2 GB
BUDGET_STATES = 45_000_000
SHARED_WORDS = 2**25  # of keys, for trays searched together; one that needs more than its share is searched alone
COMPANY = 128
GUIDED_STATES = 600_000  # beyond this a Gridlock search is worth the cost of lower bounds
SAFE_COUNT = 2**49  # a state has fewer than 2**13 moves, so sums of such counts fit 63 bits
NO_STEP = 2**62


class SearchOutcome(NamedTuple):
    """What the search of one tray found. `solvable` is None if it stopped at its budget."""

    solvable: bool | None
    states: int
    par: int = 0
    ways: int = 0
    solution: tuple[Move, ...] = ()
    flaw: str = ""


def solve_all(trays: Sequence[SlidingBoard], limits: Limits) -> Iterator[SearchOutcome]:
    """Yields the outcome of each tray in order, searching only a few trays ahead."""
    for at in range(0, len(trays), COMPANY):
        some = trays[at : at + COMPANY]
        flaws = list(map(hopeless, some))
        outcomes = {number: SearchOutcome(False, 0, flaw=flaw) for number, flaw in enumerate(flaws) if flaw}
        for group in groups_of(some, [number for number, flaw in enumerate(flaws) if not flaw]):
            outcomes.update(_solve_sharing(some, group, limits))
        for number, tray in enumerate(some):
            yield outcomes.get(number) or solve_alone(tray, limits)


def hopeless(tray: SlidingBoard) -> str:
    """Says why a tray is unsolvable, if that can be seen without a search."""
    hero = tray.pieces[tray.hero]
    for cell in tray.checkpoints:
        if cell in tray.obstacles:
            return f"no block can cover the checkpoint at {place(cell)}, which is under an obstacle"
    needed = set(hero.cells(tray.target))
    axes = tray.axes(tray.hero)
    if axes != "xy":
        left, right = sorted((hero.x, tray.target[0]))
        top, bottom = sorted((hero.y, tray.target[1]))
        needed = {(x, y) for x in range(left, right + hero.w) for y in range(top, bottom + hero.h)}
        for index, piece in enumerate(tray.pieces):
            if tray.axes(index) == axes and not piece.hero and not needed.isdisjoint(piece.cells()):
                return f"{tray.label(index)} is ahead of the hero in its lane, and can never leave it"
    for noun, cells in (("obstacle", tray.obstacles), ("hole", tray.holes)):
        for cell in cells:
            if cell in needed:
                return f"the {noun} at {place(cell)} is in the hero's way"
    return ""


def usual_budget(encoding: Encoding) -> int:
    """Returns the number of states that a search may visit by default."""
    return min(BUDGET_STATES, BUDGET_WORDS // encoding.words)


def solve_alone(tray: SlidingBoard, limits: Limits, first_piece: int | None = None) -> SearchOutcome:
    """Solves one tray with the whole budget. The solution starts with `first_piece` if any shortest one does."""
    encoding = encoding_for([tray])
    budget = limits.max_states or usual_budget(encoding)
    if limits.sharers > 1:  # each also needs room for the successors that wait to be merged
        budget = min(budget, usual_budget(encoding) // (2 * limits.sharers))
    first_anchor = None if first_piece is None else tray.pieces[first_piece].anchor
    [outcome] = search(encoding, budget, limits.pulse, first_anchor=first_anchor)
    return outcome


def _solve_sharing(
    trays: Sequence[SlidingBoard], numbers: list[int], limits: Limits
) -> Iterator[tuple[int, SearchOutcome]]:
    """Searches some trays together, and yields the outcomes of those that fit their share of the memory."""
    if len(numbers) > 1:
        encoding = encoding_for([trays[number] for number in numbers])
        share = min(GUIDED_STATES, SHARED_WORDS // (encoding.words * len(numbers) * limits.sharers))
        budget = min(share, limits.max_states or share)
        for number, outcome in zip(numbers, search(encoding, budget, limits.pulse)):
            if outcome.solvable is not None or budget == limits.max_states:
                yield number, outcome


def sweep_to_wins(encoding: Encoding, budget: int, pulse: Pulse) -> tuple[BreadthFirstSearch, list[Keys]]:
    """Returns a search whose layers hold every shortest solution of each tray, and the won states by depth."""
    sweep = BreadthFirstSearch(encoding, encoding.starts, budget, pulse)
    wins = []
    is_solved = np.zeros(len(encoding.trays), np.bool_)
    while sweep.frontier.size:
        won = sweep.won(sweep.frontier)
        wins.append(won)
        if won.size:
            is_solved[encoding.tray_of(won)] = True
            sweep.retire(is_solved)
        elif sweep.states[0] > GUIDED_STATES and isinstance(encoding, FieldEncoding) and _is_one_lane_tray(encoding):
            par, won = GuidedSearch(sweep, encoding, budget).run()
            return sweep, [*[won[:, :0]] * par, won]
        sweep.advance()
    return sweep, wins


def _is_one_lane_tray(encoding: FieldEncoding) -> bool:
    return len(encoding.trays) == 1 and encoding.on_lanes and bool(encoding.trays[0].exit)


def search(
    encoding: Encoding, budget: int, pulse: Pulse, counted: bool = True, first_anchor: int | None = None
) -> list[SearchOutcome]:
    """Solves each tray within `budget` states. Unless `counted`, the outcomes have no ways and no solution."""
    sweep, wins = sweep_to_wins(encoding, budget, pulse)
    pars = np.full(len(encoding.trays), -1, np.int64)
    for depth, won in enumerate(wins):
        if won.size:
            pars[encoding.tray_of(won)] = depth
    solutions = _solutions(sweep, wins[: pars.max() + 1], first_anchor) if counted else {}
    outcomes = []
    for number, (par, states) in enumerate(zip(pars.tolist(), sweep.states.tolist())):
        if par >= 0:
            outcomes.append(SearchOutcome(True, states, par, *solutions.get(number, (int(counted), ()))))
        elif sweep.overran[number]:
            flaw = f"the search stopped at its budget of {budget:,} states; raise max_states to go on"
            outcomes.append(SearchOutcome(None, budget, flaw=flaw))
        else:
            reach = f"none of the {states:,} positions that can be reached wins" if states > 1 else "nothing can move"
            outcomes.append(SearchOutcome(False, states, flaw=reach))
    return outcomes


def _solutions(
    sweep: BreadthFirstSearch, wins: list[Keys], first_anchor: int | None
) -> dict[int, tuple[int, tuple[Move, ...]]]:
    """Counts back from the wins of each depth, over shortest paths only, and notes a step onward from each state."""
    encoding = sweep.encoding
    keys = encoding.starts[:, :0]
    trail = []
    ways: NDArray[Any] = np.zeros(0, np.int64)
    for depth in range(len(wins) - 1, 0, -1):
        if wins[depth].size:
            keys = np.concatenate([keys, wins[depth]], axis=1)
            ways = np.concatenate([ways, np.ones(wins[depth].shape[1], ways.dtype)])
        if ways.dtype != object and ways.max() > SAFE_COUNT:
            ways = ways.astype(object)
        layer = sweep.layers[depth - 1]
        sums = np.zeros(layer.shape[1], ways.dtype)
        steps = np.full(layer.shape[1], NO_STEP, np.int64)
        for sources, places, slides, found in sweep.links(keys, depth - 1):
            np.add.at(sums, places, ways.take(sources))
            # The step with the lowest anchors is chosen, because the order of keys depends on the company.
            leaves = encoding.anchors.take(slides.end.take(found))
            arrives = encoding.anchors.take(slides.origin.take(found))
            ranks = leaves << 48 | arrives << 40 | sources
            if depth == 1 and first_anchor is not None:
                ranks[leaves != first_anchor] |= 1 << 56
            np.minimum.at(steps, places, ranks)
        on_path = (steps != NO_STEP).nonzero()[0]
        keys = layer[:, on_path]
        ways = sums.take(on_path)
        trail.append(steps.take(on_path))
    trail.reverse()
    return {
        number: (int(ways[at]), tuple(_follow(encoding.trays[number], trail, at)))
        for at, number in enumerate(encoding.tray_of(keys).tolist())
    }


def _follow(tray: SlidingBoard, trail: list[Ints], at: int) -> Iterator[Move]:
    """Yields the slides of one solution, from the steps that were noted at each depth."""
    replay = Replay(tray)
    for steps in trail:
        if at >= len(steps):  # the wins of a depth come after the states that lead on
            return
        step = steps.item(at)
        yield from replay.move(step >> 48 & 255, step >> 40 & 255)
        at = step & 2**40 - 1
