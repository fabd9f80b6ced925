"""Finds par, one best solution and the exact number of them. A tray's verdict never depends on its company.

Up to 63 trays are searched breadth first together, and one that outgrows its share of the memory is searched again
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
from .choosing import encoding_for, groups_of, solving_encoding_for
from .encoding import ANCHORS, Encoding
from .keys import Ints, gather
from .replay import Replay

BUDGET_WORDS = 90_000_000  # of keys; a layer can be held twice while it grows, and that must fit in 2 GB
BUDGET_STATES = 45_000_000
SHARED_WORDS = 2**25  # of keys, for trays searched together; one that needs more than its share is searched alone
COMPANY = 63  # as many as one `LinkEncoding` holds
GUIDED_STATES = 600_000  # beyond this a Gridlock search is worth the cost of lower bounds
SAFE_COUNT = 2**49  # a state has fewer than 2**13 moves, so sums of such counts fit 63 bits
NO_STEP = 2**62
INDEX_BITS = 36
LATE_RANK = 2**24  # is above the rank of any move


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
    encoding = solving_encoding_for([tray]) if first_piece is None else encoding_for([tray])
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
        encoding = solving_encoding_for([trays[number] for number in numbers])
        share = min(GUIDED_STATES, SHARED_WORDS // (encoding.words * len(numbers) * limits.sharers))
        budget = min(share, limits.max_states or share)
        for number, outcome in zip(numbers, search(encoding, budget, limits.pulse)):
            if outcome.solvable is not None or budget == limits.max_states:
                yield number, outcome


def sweep_to_wins(encoding: Encoding, budget: int, pulse: Pulse) -> tuple[BreadthFirstSearch, dict[int, Ints]]:
    """Returns a search whose layers hold every shortest solution of each tray, and the wins' indices by depth."""
    sweep = BreadthFirstSearch(encoding, encoding.starts, budget, pulse, keeps_links=True)
    may_guide = len(encoding.trays) == 1 and encoding.trays[0].keeps_lanes
    wins = {}
    is_solved = np.zeros(len(encoding.trays), np.bool_)
    while sweep.frontier.size:
        won = sweep.won(sweep.frontier)
        if won.size:
            wins[len(sweep.layers) - 1] = won
            is_solved[encoding.tray_of(sweep.frontier[:, won])] = True
            sweep.retire(is_solved)
        elif may_guide and sweep.states.item() > GUIDED_STATES:
            from .guided_search import GuidedSearch  # few searches get this far

            GuidedSearch(sweep, budget).run()
            won = sweep.won(sweep.layers[-1])
            return sweep, {len(sweep.layers) - 1: won} if won.size else {}
        sweep.advance()
    return sweep, wins


def search(
    encoding: Encoding, budget: int, pulse: Pulse, counted: bool = True, first_anchor: int | None = None
) -> list[SearchOutcome]:
    """Solves each tray within `budget` states. Unless `counted`, the outcomes have no ways and no solution."""
    sweep, wins = sweep_to_wins(encoding, budget, pulse)
    pars = np.full(len(encoding.trays), -1, np.int64)
    for depth, won in wins.items():
        pars[encoding.tray_of(sweep.layers[depth][:, won])] = depth
    counts, steps = _count_back(sweep, wins, first_anchor) if counted and wins else ([], [])
    outcomes = []
    for number, (par, states) in enumerate(zip(pars.tolist(), sweep.states.tolist())):
        if par >= 0 and counted:
            outcomes.append(SearchOutcome(True, states, par, counts[number], _solution(encoding, number, steps[:par])))
        elif par >= 0:
            outcomes.append(SearchOutcome(True, states, par))
        elif sweep.overran[number]:
            flaw = f"the search stopped at its budget of {budget:,} states; raise max_states to go on"
            outcomes.append(SearchOutcome(None, budget, flaw=flaw))
        else:
            is_stuck = states == 1 and not encoding.slides(encoding.starts[:, [number]]).moves.size
            flaw = f"none of the {states:,} positions that can be reached wins{encoding.remark}"
            outcomes.append(SearchOutcome(False, states, flaw="nothing can move" if is_stuck else flaw))
    return outcomes


def _count_back(
    sweep: BreadthFirstSearch, wins: dict[int, Ints], first_anchor: int | None
) -> tuple[list[int], list[Ints]]:
    """Counts each tray's solutions, back from the wins. Also returns a step onward from each state on one, by depth.

    A step holds a move's rank, and then the index of the state to which it leads. That with the lowest rank is
    chosen, because the order of states depends on the company.
    """
    ways: NDArray[Any] = np.zeros(sweep.layers[max(wins)].shape[1], np.int64)
    steps_back = []
    for depth in range(max(wins), 0, -1):
        if depth in wins:
            ways[wins[depth]] = 1
        if ways.item(ways.argmax()) > SAFE_COUNT:
            ways = ways.astype(object, copy=False)
        on_path = ways.astype(np.bool_)
        sums = np.zeros(sweep.layers[depth - 1].shape[1], ways.dtype)
        steps = np.full(len(sums), NO_STEP, np.int64)
        for links in sweep.links(depth, on_path):
            useful = gather(on_path, links.targets).nonzero()[0]
            sources = gather(links.sources, useful)
            targets = gather(links.targets, useful)
            np.add.at(sums, sources, gather(ways, targets))
            ranks = sweep.encoding.move_ranks(gather(links.moves, useful))
            if depth == 1 and first_anchor is not None:
                ranks[sweep.encoding.anchor_pairs(links.moves[useful]) // ANCHORS != first_anchor] += LATE_RANK
            np.minimum.at(steps, sources, ranks << INDEX_BITS | targets)
        ways = sums
        steps_back.append(steps)
    ways[wins.get(0, [])] = 1
    return ways.tolist(), steps_back[::-1]


def _solution(encoding: Encoding, number: int, steps_by_depth: list[Ints]) -> tuple[Move, ...]:
    """Returns the slides of one solution of a tray, by following the steps from its start."""
    ranks = []
    at = number
    for steps in steps_by_depth:
        rank, at = divmod(steps.item(at), 2**INDEX_BITS)
        ranks.append(rank % LATE_RANK)
    replay = Replay(encoding.trays[number])
    return tuple(slide for pair in encoding.played(number, ranks) for slide in replay.move(*divmod(pair, ANCHORS)))
