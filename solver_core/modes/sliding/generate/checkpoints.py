"""Lays checkpoints on a finished tray, such that each of them raises its par."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ....interface.cells import Cell
from ....interface.rules import Limits
from ....stream import Stream
from ..board import SlidingBoard
from ..search.breadth_first import BreadthFirstSearch
from ..search.choosing import encoding_for
from ..search.keys import Ints
from ..search.solver import solve_all
from .hardest_starts import NEVER, Finding, HardestStartFinder

TRIALS = 96
ENDINGS = 600  # the nearest ones are enough: par never needs to rise far


def with_checkpoints(
    finder: HardestStartFinder, trays: Sequence[SlidingBoard], count: int, aim: int, budget: int
) -> Iterator[Finding]:
    """For each tray that takes any: as many as possible up to `count`, with a par as near to `aim` as possible."""
    encoding = encoding_for(trays)
    reached = finder.reached(BreadthFirstSearch(encoding, encoding.starts, budget, finder.pulse))
    heroes = encoding.hero_of(reached.keys)
    for number, tray in enumerate(trays):
        endings = (heroes == encoding.targets[number]).nonzero()[0]  # the states with the hero on its target
        if len(endings) > ENDINGS:
            endings = endings[reached.depths.take(endings) < reached.depths[endings[ENDINGS]]]
        if len(endings) < 2:
            continue
        finder.work += 1000 + count * len(endings)
        finder.pulse(len(heroes))
        [covered] = encoding.covered(reached.keys[:, endings])
        depths = reached.depths.take(endings)
        for marks in reversed(list(_trials(covered, count, finder.stream))):
            wanted = np.bitwise_or.reduce(marks, axis=0)
            pars = _pars(covered, depths, wanted)
            good = pars < NEVER
            for mark in marks:
                good &= _pars(covered, depths, wanted ^ mark) < pars
            if finder.unique:
                wins = (covered & wanted[:, None] == wanted[:, None]) & (depths == pars[:, None])
                good &= wins @ reached.routes.take(endings) == 1
            if good.any():
                best = int(np.where(good, np.abs(pars - aim), NEVER).argmin())
                marked = replace(tray, checkpoints=_cells(int(wanted[best]), tray))
                yield Finding(marked, int(pars[best]))
                break


def idle_checkpoints(tray: SlidingBoard, par: int) -> list[Cell]:
    """Those without which par would be the same."""
    marks = tray.checkpoints
    without = [replace(tray, checkpoints=tuple(other for other in marks if other != mark)) for mark in marks]
    return [mark for mark, outcome in zip(marks, solve_all(without, Limits())) if outcome.par == par]


def _trials(covered: Ints, count: int, stream: Stream) -> Iterator[Ints]:
    """Random sets of 1 to `count` cells, by [cell, trial]. Each cell is empty in the ending that won without it."""
    bits = np.int64(1) << np.arange(64, dtype=np.int64)
    marks = np.zeros((0, TRIALS), np.int64)
    for _ in range(count):
        wanted = np.bitwise_or.reduce(marks, axis=0)[:, None]
        wins = covered & wanted == wanted
        useful = np.bitwise_or.reduce(covered * wins, axis=1) & ~covered.take(wins.argmax(axis=1))
        luck = np.frombuffer(stream.raw(TRIALS * 64), np.uint8).reshape(TRIALS, 64) | 1
        marks = np.vstack([marks, bits.take((luck * (useful[:, None] & bits != 0)).argmax(axis=1)) & useful])
        yield marks


def _pars(covered: Ints, depths: Ints, wanted: Ints) -> Ints:
    wins = covered & wanted[:, None] == wanted[:, None]
    return np.where(wins.any(axis=1), depths.take(wins.argmax(axis=1)), NEVER)


def _cells(mask: int, tray: SlidingBoard) -> tuple[Cell, ...]:
    return tuple((at % tray.width, at // tray.width) for at in range(tray.width * tray.height) if mask >> at & 1)
