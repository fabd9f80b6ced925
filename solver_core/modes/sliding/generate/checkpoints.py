"""Lays checkpoints on a finished tray, such that par would be lower without any one of them.

A search forwards lists the endings, which are the positions with the hero on its target. With some checkpoints, par is
the depth of the nearest ending that covers them all. So many random sets of cells can be tried without another search.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....interface.cells import Cell
from ....interface.rules import Limits
from ....stream import Stream
from ..board import SlidingBoard
from ..search.breadth_first import BreadthFirstSearch
from ..search.choosing import encoding_for
from ..search.keys import Flags, Ints
from ..search.solver import solve_all
from .hardest_starts import NEVER, Finding, HardestStartFinder
from .policy import POLICY


class Endings(NamedTuple):
    """The positions of one tray that have the hero on its target, by depth and then by the cells that they cover."""

    covered: Ints
    depths: Ints
    routes: Ints


def with_checkpoints(
    finder: HardestStartFinder, trays: Sequence[SlidingBoard], count: int, aim: int, budget: int
) -> Iterator[Finding]:
    """Yields the trays that take checkpoints, with as many as possible up to `count`, and a par near to `aim`."""
    encoding = encoding_for(trays)
    reached = finder.reached(
        BreadthFirstSearch(encoding, encoding.starts, budget, finder.pulse, keeps_links=finder.unique)
    )
    heroes = encoding.hero_of(reached.keys)
    for tray, target in zip(trays, encoding.targets):
        arrived = (heroes == target).nonzero()[0]
        if len(arrived) > POLICY.checkpoint_endings:
            too_deep = reached.depths[arrived[POLICY.checkpoint_endings]]
            arrived = arrived[reached.depths.take(arrived) < too_deep]
        if len(arrived) < 2:
            continue
        finder.work += POLICY.checkpoint_work + count * len(arrived)
        finder.pulse(len(heroes))
        [covered] = encoding.covered(reached.keys[:, arrived])
        order = np.lexsort((covered, reached.depths[arrived]))  # the order of keys depends on the encoding
        endings = Endings(covered[order], reached.depths[arrived[order]], reached.routes[arrived[order]])
        if finding := _best_trial(finder, tray, endings, count, aim):
            yield finding


def _best_trial(
    finder: HardestStartFinder, tray: SlidingBoard, endings: Endings, count: int, aim: int
) -> Finding | None:
    """Returns the tray with the largest set of checkpoints that each raise par, if any set does."""
    for marks in reversed(list(_trials(endings.covered, count, finder.stream))):
        wanted = np.bitwise_or.reduce(marks, axis=0)
        pars = _pars(endings, wanted)
        good = pars < NEVER
        for mark in marks:
            good &= _pars(endings, wanted ^ mark) < pars
        if finder.unique:
            shortest = _wins(endings.covered, wanted) & (endings.depths == pars[:, None])
            good &= shortest @ endings.routes == 1
        if good.any():
            best = int(np.where(good, np.abs(pars - aim), NEVER).argmin())
            return Finding(replace(tray, checkpoints=_cells(int(wanted[best]), tray)), int(pars[best]))
    return None


def idle_checkpoints(tray: SlidingBoard, par: int) -> list[Cell]:
    """Returns the checkpoints without which par would be the same."""
    marks = tray.checkpoints
    without = [replace(tray, checkpoints=tuple(other for other in marks if other != mark)) for mark in marks]
    return [mark for mark, outcome in zip(marks, solve_all(without, Limits())) if outcome.par == par]


def _trials(covered: Ints, count: int, stream: Stream) -> Iterator[Ints]:
    """Yields random sets of 1 to `count` cells, by [cell, trial]. Each is empty in the ending that won without it."""
    trials = POLICY.checkpoint_trials
    bits = np.int64(1) << np.arange(64, dtype=np.int64)
    marks = np.zeros((0, trials), np.int64)
    for _ in range(count):
        wins = _wins(covered, np.bitwise_or.reduce(marks, axis=0))
        ever_covered = np.bitwise_or.reduce(np.where(wins, covered, 0), axis=1)
        useful = ever_covered & ~covered.take(wins.argmax(axis=1))
        luck = np.frombuffer(stream.raw(trials * 64), np.uint8).reshape(trials, 64) | 1
        luckiest = np.where(useful[:, None] & bits, luck, 0).argmax(axis=1)
        marks = np.vstack([marks, bits.take(luckiest) & useful])
        yield marks


def _wins(covered: Ints, wanted: Ints) -> Flags:
    """Tells, by [trial, ending], whether the ending covers all the cells that the trial wants."""
    wins: Flags = covered & wanted[:, None] == wanted[:, None]
    return wins


def _pars(endings: Endings, wanted: Ints) -> Ints:
    """Returns each trial's par, or `NEVER` if no ending covers its cells."""
    wins = _wins(endings.covered, wanted)
    return np.where(wins.any(axis=1), endings.depths.take(wins.argmax(axis=1)), NEVER)


def _cells(mask: int, tray: SlidingBoard) -> tuple[Cell, ...]:
    return tuple((at % tray.width, at // tray.width) for at in range(tray.width * tray.height) if mask >> at & 1)
