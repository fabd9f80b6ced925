"""Finds the hardest puzzle in each of several layouts.

A sweep from the layout finds what it can reach. If that ends within the budget, a second sweep back from all the won
positions gives every par at once. If not, the layout's own start is the only one whose par is known.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..mode import Pulse
from ..stream import Stream
from .board import Tray
from .keys import Flags, Ints, Keys, distinct
from .space import Space
from .sweep import Sweep

LAYER_WORK = 200  # what numpy's overhead for one layer costs, in states
TRAY_WORK = 200  # and what drawing and tabulating a tray does
NEVER = 2**30


class Finding(NamedTuple):
    tray: Tray
    par: int
    states: int


class Reached(NamedTuple):
    """Every state of a sweep, nearest first."""

    keys: Keys
    depths: Ints
    routes: Ints  # as in `Sweep.routes`


class Surveyor:
    def __init__(self, stream: Stream, pulse: Pulse, unique: bool) -> None:
        self.stream, self.pulse, self.unique = stream, pulse, unique
        self.work = 0  # done so far, in states

    def swept(self, space: Space, sources: Keys, budget: int, deepest: int = NEVER) -> tuple[Sweep, Reached]:
        """Routes are counted only if they matter; otherwise each is given as 1."""
        sweep = Sweep(space, sources, budget, self.pulse).run(deepest)
        keys = np.concatenate(sweep.layers, axis=1)
        depths = np.arange(len(sweep.layers), dtype=np.int64).repeat([layer.shape[1] for layer in sweep.layers])
        routes = np.concatenate(sweep.routes()) if self.unique else np.ones(len(depths), np.int64)
        self.work += (keys.size + LAYER_WORK * len(sweep.layers)) * (1 + self.unique)
        return sweep, Reached(keys, depths, routes)

    def hardest(self, trays: Sequence[Tray], ceiling: int, budget: int) -> tuple[list[Finding], int]:
        """For each tray that holds a puzzle, the one of highest par up to `ceiling`; and how many overran."""
        space = Space(trays)
        self.work += TRAY_WORK * len(trays)
        sweep, reached = self.swept(space, space.starts, budget)
        heroes = space.hero_of(reached.keys)
        arrivals, fit = self._arrivals(space, reached, heroes, ceiling)
        targets = space.targets if trays[0].exit else self._targets(space, arrivals, fit | ~sweep.overran[:, None])
        numbers = heroes // space.hero_fields
        won = reached.keys.compress((heroes == targets.take(numbers)) & ~sweep.overran.take(numbers), axis=1)
        starts, pars = self._farthest(space, won, ceiling)
        own = sweep.overran & fit.take(targets)
        starts[:, own], pars[own] = space.starts[:, own], arrivals.take(targets)[own]
        found = (pars > 0).nonzero()[0].tolist()
        findings = [
            Finding(replace(tray, target=space.hero_corner(targets[at])), int(pars[at]), int(sweep.states[at]))
            for at, tray in zip(found, space.trays_at(starts[:, found]))
        ]
        return findings, int(sweep.overran.sum())

    def _arrivals(self, space: Space, reached: Reached, heroes: Ints, ceiling: int) -> tuple[Ints, Flags]:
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

    def _targets(self, space: Space, arrivals: Ints, allowed: Flags) -> Ints:
        """Klotski's target is chosen now: the place that the hero takes longest to reach."""
        first_fields = np.arange(len(space.trays), dtype=np.int64) * space.hero_fields
        targets: Ints = first_fields + np.where(allowed, arrivals, -1).argmax(axis=1)
        return targets

    def _farthest(self, space: Space, won: Keys, ceiling: int) -> tuple[Keys, Ints]:
        """For each tray a state as far from a win as can be, and that distance."""
        starts, pars = space.starts.copy(), np.zeros(len(space.trays), np.int64)
        if won.size:
            _, reached = self.swept(space, distinct([won]), NEVER, ceiling)
            numbers, depths = space.tray_of(reached.keys), reached.depths * (reached.routes == 1)
            np.maximum.at(pars, numbers, depths)
            farthest = ((depths == pars.take(numbers)) & (depths > 0)).nonzero()[0]
            for number, at in dict(self._some(numbers.take(farthest), farthest)).items():
                starts[:, number] = reached.keys[:, at]
        return starts, pars

    def _some(self, numbers: Ints, places: Ints) -> list[tuple[int, int]]:
        """A random one of the places of each number; equal numbers are neighbours."""
        edges = [0, *((numbers[1:] != numbers[:-1]).nonzero()[0] + 1).tolist(), len(numbers)]
        chosen = [self.stream.between(low, high - 1) for low, high in zip(edges, edges[1:]) if low < high]
        return list(zip(numbers[chosen].tolist(), places[chosen].tolist()))
