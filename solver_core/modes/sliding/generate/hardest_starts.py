"""Finds the hardest puzzle in each of several layouts: a sweep back from the won positions gives every par at once.

Cars on a small tray have so few won positions that all can be listed. Otherwise a first sweep finds those that the
layout can reach; if that overruns its budget, the layout's own start is the only one whose par is known.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ....interface.rules import Pulse
from ....stream import Stream
from ..board import SlidingBoard
from ..search.breadth_first import BreadthFirstSearch
from ..search.choosing import encoding_for
from ..search.encoding import Encoding
from ..search.field_encoding import FieldEncoding
from ..search.keys import Flags, Ints, Keys, distinct
from .won_positions import endings

LAYER_WORK = 200  # what numpy's overhead for one layer costs, in states
TRAY_WORK = 200  # and what drawing and tabulating a tray does
NEVER = 2**30
LISTABLE_CELLS = 49  # larger trays have too many endings
FINDINGS = 4
LOOKAHEAD = 8  # layers; a layout that spreads too fast for its budget is dropped early
MOVES_PER_CELL = 5  # of par that a climb trades for a cell of the journey that it still lacks


class Finding(NamedTuple):
    tray: SlidingBoard
    par: int


class Reached(NamedTuple):
    """Every state of a sweep, nearest first."""

    keys: Keys
    depths: Ints
    routes: Ints  # as in `BreadthFirstSearch.routes`


class Hardest(NamedTuple):
    """An entry for each tray."""

    starts: Keys
    targets: Ints  # as in `Encoding.targets`
    pars: Ints  # 0 if it holds no puzzle
    overran: Flags


class HardestStartFinder:
    def __init__(self, stream: Stream, pulse: Pulse, unique: bool) -> None:
        self.stream = stream
        self.pulse = pulse
        self.unique = unique
        self.work = 0  # done so far, in states
        self.journey = 0  # how far the hero should travel
        self.symmetric = False  # whether a start must be its own mirror image, as each layout's then is

    def merit(self, par: Any, journey: Any) -> Any:
        """Of one puzzle, or of arrays of them."""
        return par + MOVES_PER_CELL * np.minimum(journey, self.journey)

    def reached(self, sweep: BreadthFirstSearch, deepest: int = NEVER) -> Reached:
        """Runs a sweep. Routes are counted only if they matter; otherwise each is given as 1."""
        layers = sweep.run(deepest).layers
        keys = np.concatenate(layers, axis=1)
        depths = np.arange(len(layers), dtype=np.int64).repeat([layer.shape[1] for layer in layers])
        routes = np.concatenate(sweep.routes()) if self.unique else np.ones(len(depths), np.int64)
        self.work += (keys.size + LAYER_WORK * len(layers)) * (1 + self.unique)
        return Reached(keys, depths, routes)

    def hardest(self, trays: Sequence[SlidingBoard], ceiling: int, budget: int) -> tuple[list[Finding], int]:
        """The best few puzzles with a par up to `ceiling`, best first; and how many trays overran the budget."""
        space = encoding_for(trays)
        self.work += TRAY_WORK * len(trays)
        is_listable = trays[0].exit and trays[0].width * trays[0].height <= LISTABLE_CELLS
        if is_listable and isinstance(space, FieldEncoding) and space.on_lanes:
            starts, targets, pars, overran = self._by_endings(space, ceiling, budget)
        else:
            starts, targets, pars, overran = self._by_reach(space, ceiling, budget)
        merits = self.merit(pars, space.journeys(space.hero_of(starts), targets)) * (pars > 0)
        best = [at for at in np.argsort(-merits, kind="stable")[:FINDINGS].tolist() if pars[at] > 0]
        placed = zip(space.trays_at(starts[:, best]), *space.hero_corners(targets[best]).tolist(), pars[best].tolist())
        findings = [Finding(replace(tray, target=(x, y)), par) for tray, x, y, par in placed]
        return findings, int(overran.sum())

    def _by_endings(self, space: FieldEncoding, ceiling: int, budget: int) -> Hardest:
        """An ending stands for dozens of states, so their number turns down a large layout before any search."""
        won, overran, tried = endings(space, budget // 12, max(budget, 1500))
        self.work += tried // 16
        sweep = BreadthFirstSearch(space, won, max(6000, 4 * budget), self.pulse, LOOKAHEAD // 2)
        if won.size:
            sweep.advance()  # endings in which the hero is boxed in were not listed, and must not count as a move
            sweep.narrow(space.hero_of(sweep.frontier) != space.targets.take(space.tray_of(sweep.frontier)))
        starts, pars = self._farthest(sweep, space.targets, ceiling)
        return Hardest(starts, space.targets, pars, overran)

    def _by_reach(self, space: Encoding, ceiling: int, budget: int) -> Hardest:
        fixed = space.trays[0].exit
        sweep = BreadthFirstSearch(space, space.starts, budget, self.pulse, LOOKAHEAD if fixed else 1)
        reached = self.reached(sweep)
        heroes = space.hero_of(reached.keys)
        arrivals, fit = self._arrivals(space, reached, heroes, ceiling)
        targets = space.targets if fixed else self._targets(space, arrivals, fit | ~sweep.overran[:, None])
        numbers = heroes // space.hero_fields
        won = reached.keys.compress((heroes == targets.take(numbers)) & ~sweep.overran.take(numbers), axis=1)
        starts, pars = self._farthest(BreadthFirstSearch(space, distinct([won]), NEVER, self.pulse), targets, ceiling)
        own = sweep.overran & fit.take(targets)
        pars[own] = arrivals.take(targets)[own]
        return Hardest(starts, targets, pars, sweep.overran)

    def _arrivals(self, space: Encoding, reached: Reached, heroes: Ints, ceiling: int) -> tuple[Ints, Flags]:
        """By [tray, hero's field]: the par with that as the target, or -1; and whether that puzzle would do."""
        arrivals = np.full(len(space.trays) * space.hero_fields, NEVER, np.int64)
        np.minimum.at(arrivals, heroes, reached.depths)
        fit = arrivals <= ceiling
        if self.unique:
            ways = np.zeros_like(arrivals)
            np.add.at(ways, heroes, reached.routes * (reached.depths == arrivals.take(heroes)))
            fit &= ways == 1
        arrivals[arrivals == NEVER] = -1
        return arrivals.reshape(len(space.trays), -1), fit.reshape(len(space.trays), -1)

    def _targets(self, space: Encoding, arrivals: Ints, allowed: Flags) -> Ints:
        """Klotski's target is chosen now: a place that is far from the hero, takes long to reach, and is at a wall."""
        places = np.arange(arrivals.size, dtype=np.int64).reshape(arrivals.shape)
        merits = self.merit(arrivals, space.journeys(space.hero_of(space.starts)[:, None], places))
        (x, y) = space.hero_corners(places)
        tray = space.trays[0]
        right = tray.width - tray.pieces[0].w
        bottom = tray.height - tray.pieces[0].h
        merits += MOVES_PER_CELL * ((x == 0) | (x == right) | (y == 0) | (y == bottom))
        merits += 2 * MOVES_PER_CELL * (2 * x == right) * self.symmetric
        targets: Ints = places[:, 0] + np.where(allowed & (arrivals > 0), merits, -1).argmax(axis=1)
        return targets

    def _farthest(self, backwards: BreadthFirstSearch, targets: Ints, ceiling: int) -> tuple[Keys, Ints]:
        """For each tray the start with the most merit, and its par; or else its own start, and 0."""
        space = backwards.encoding
        reached = self.reached(backwards, ceiling)
        starts = space.starts.copy()
        pars = np.zeros(len(space.trays), np.int64)
        depths = reached.depths * (reached.routes == 1)
        if self.symmetric:
            depths *= space.are_symmetric(reached.keys)
        places = np.arange(len(pars) * space.hero_fields, dtype=np.int64)
        journeys = space.journeys(places, targets.repeat(space.hero_fields)).take(space.hero_of(reached.keys))
        numbers = space.tray_of(reached.keys)
        merits = self.merit(depths, journeys) * (depths > 0)
        highest = np.ones_like(pars)
        np.maximum.at(highest, numbers, merits)
        best = (merits == highest.take(numbers)).nonzero()[0]
        luck = np.frombuffer(self.stream.raw(2 * len(best)), "<u2")
        ranks = np.zeros_like(pars)  # the longest journey wins, and luck settles a tie
        np.maximum.at(ranks, numbers.take(best), (journeys.take(best) << 16 | luck) << 32 | best)
        found = ranks > 0
        chosen = ranks[found] & 2**32 - 1
        starts[:, found] = reached.keys[:, chosen]
        pars[found] = depths.take(chosen)
        return starts, pars
