"""Where a body can come down after it has jumped or stepped off an edge.

A player steers freely in the air, round corners and through windows. So a flight spreads from its take-offs like a
wave, one cell in each round, and carries the greatest height that the feet can still have. Rounds take four and eight
neighbours in turn, which makes the wave an octagon round the true circle. A part of the wave ends where it could do no
better than to land and jump again, or where it has been already at a greater height.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from ..player import GRAVITY
from ..world import Floats, Indices, Mask
from .arrays import is_first_of_run, taken
from .neighbours import Neighbours
from .places import NO_SOLID, Places, gates_to_open
from .regions import Regions

IMPOSSIBLE = -1  # in place of the number of a flight that needs a gate both shut and open
ROUNDS_REMEMBERED = 3  # a wave that turns back meets itself within so many rounds


class Wave(NamedTuple):
    """The front of some flights. Each array has an item for each place that a flight has just come to."""

    places: Indices
    flights: Indices  # numbers in `Flights.kinds`
    heights: Floats  # the highest that the feet can be
    peaks: Floats  # the top of the arc
    take_offs: Indices

    @classmethod
    def joined(cls, waves: "list[Wave]") -> "Wave":
        return cls(*map(np.concatenate, zip(*waves)))

    def taken(self, which: Indices | Mask) -> "Wave":
        return taken(self, which)


class FlightKind(NamedTuple):
    """What flights must have in common for the higher one to stand for both."""

    region: int  # from which they start
    gates: frozenset[int] = frozenset()  # that must have opened
    shut_gates: frozenset[int] = frozenset()  # that must not have; they are noted only for one who never jumps


class Flights:
    """The flights of a body that jumps `jump` high, or that only falls if that is 0. No gate in `locked` opens."""

    def __init__(self, places: Places, regions: Regions, jump: float, locked: frozenset[int]) -> None:
        self.kinds: list[FlightKind] = []
        self._numbers: dict[FlightKind, int] = {}
        self._places = places
        self._regions = regions
        self._jump = jump
        self._locked = locked
        self._lowest = places.floors[places.solids != NO_SOLID].min(initial=0)
        body = places.body
        self._rising = body.speed * sqrt(2 * jump / GRAVITY) + body.head_start  # metres until the top of the arc
        # On a slope, the ground under a player's foot may be higher than that under the nearest cell.
        slack = np.where(places.contacts > places.grounds + 0.001, body.rounding, 0)
        self.peaks: Floats = np.where(places.stands, np.maximum(places.grounds + jump + slack, places.floors), -np.inf)
        sag = body.player.radius - sqrt(body.player.radius**2 - body.player.foot**2)  # with the foot on an edge
        self._landing_heights = np.where(places.stands, places.grounds - sag, np.inf)
        self._neighbours = Neighbours(places, ~places.is_repeated if jump else ~places.is_under_way)

    def landings(self, take_offs: Indices) -> Wave:
        """Every place outside their own region on which flights from `take_offs` can end, and those over the void."""
        regions, of_take_off = np.unique(self._regions.of_place[take_offs], return_inverse=True)
        numbers = np.array([self._number(FlightKind(region)) for region in regions.tolist()], np.intp)
        peaks = self.peaks[take_offs] + 0.001
        wave = self._through_gates(Wave(take_offs, numbers[of_take_off], peaks, peaks, take_offs))
        recent = [wave]
        found = [wave.taken(np.zeros(0, np.intp))]
        round_number = 0
        while len(wave.places):
            round_number += 1
            wave = self._highest_new(self._advanced(wave, round_number), recent)
            recent = [wave, *recent[: ROUNDS_REMEMBERED - 1]]
            lands = wave.heights >= self._landing_heights[wave.places]
            lands &= ~self._places.goes_back_in_time(wave.take_offs, wave.places)
            found.append(wave.taken(lands | (self._places.solids[wave.places] == NO_SOLID)))
            is_outdone = lands & (wave.heights <= self.peaks[wave.places] + 0.002)
            wave = wave.taken(~is_outdone & ~self._places.is_contained[wave.places])
        return Wave.joined(found)

    def _advanced(self, wave: Wave, round_number: int) -> Wave:
        """The wave one cell further, in every direction in which it is high enough to go."""
        places = self._places
        distance = round_number * places.grid.spacing
        still_rises = self._jump if distance <= self._rising else 0
        heights = np.minimum(wave.heights, places.ceilings[wave.places] + still_rises) - self._fall(wave, distance)
        slid = np.where(places.stands[wave.places], -np.inf, places.floors[wave.places] - places.slide_per_cell)
        wave = wave._replace(heights=np.maximum(heights, slid))
        wave = wave.taken(wave.heights >= self._lowest - places.body.step)
        own_regions = self._regions.of_place[wave.take_offs]
        came_from = []
        arrivals = []
        for which, others in self._neighbours.of(wave.places, with_corners=round_number % 2 == 0):
            heights = wave.heights[which]
            is_own = self._regions.of_place[others] == own_regions[which]
            is_idle = is_own & (heights <= self.peaks[others] + 0.002)
            goes_on = np.flatnonzero((heights >= places.floors[others]) & ~is_idle)
            came_from.append(which[goes_on])
            arrivals.append(others[goes_on])
        which = np.concatenate(came_from)
        others = np.concatenate(arrivals)
        best = _highest_of_each(wave.flights[which] * len(places) + others, wave.heights[which])
        return self._through_gates(wave.taken(which[best])._replace(places=others[best]))

    def _fall(self, wave: Wave, distance: float) -> Floats:
        """How far each part of the wave falls on its way to the next cell, which is `distance` from the take-off."""
        spacing = self._places.grid.spacing
        curve = GRAVITY / 2 / self._places.body.speed**2
        beyond_peak = max(distance - self._rising, 0)
        by_time = curve * (beyond_peak**2 - max(beyond_peak - spacing, 0) ** 2)
        # One who has slid down a slope has taken longer, but is no faster than the height that they lost makes them.
        by_energy = 2 * spacing * np.sqrt(curve * np.maximum(wave.peaks - wave.heights, 0)) + curve * spacing**2
        return np.minimum(by_time, by_energy)

    def _through_gates(self, wave: Wave) -> Wave:
        """Makes each flight through a place that exists only once a gate has moved need that gate from then on."""
        table = self._places.condition_table
        conditions = self._places.conditions[wave.places]
        at_gates = np.flatnonzero(conditions)
        pairs, inverse = np.unique(wave.flights[at_gates] * len(table) + conditions[at_gates], return_inverse=True)
        numbers = []
        for pair in pairs.tolist():
            region, gates, shut_gates = self.kinds[pair // len(table)]
            condition = table[pair % len(table)]
            gates |= gates_to_open(condition)
            shut_gates |= {gate for gate, pose in condition if not (pose or self._jump)}
            is_possible = gates.isdisjoint(shut_gates | self._locked)
            numbers.append(self._number(FlightKind(region, gates, shut_gates)) if is_possible else IMPOSSIBLE)
        wave.flights[at_gates] = np.array(numbers, np.intp)[inverse]
        return wave.taken(wave.flights != IMPOSSIBLE) if IMPOSSIBLE in numbers else wave

    def _highest_new(self, wave: Wave, recent: list[Wave]) -> Wave:
        """The highest of the wave for each flight and place, unless a recent wave was as high there."""
        both = [*recent, wave]
        keys = np.concatenate([each.flights * len(self._places) + each.places for each in both])
        heights = np.concatenate([each.heights for each in both])
        winners = _highest_of_each(keys, heights) - (len(keys) - len(wave.places))
        return wave.taken(winners[winners >= 0])

    def _number(self, kind: FlightKind) -> int:
        if kind not in self._numbers:
            self._numbers[kind] = len(self.kinds)
            self.kinds.append(kind)
        return self._numbers[kind]


def _highest_of_each(keys: Indices, heights: Floats) -> Indices:
    """Returns, for each different key, the first position at which it has its greatest height."""
    if not len(keys):
        return keys
    order = np.argsort(keys, kind="stable")
    heights = heights[order]
    is_first = is_first_of_run(keys[order])
    groups = np.cumsum(is_first) - 1
    highest = np.flatnonzero(heights == np.maximum.reduceat(heights, np.flatnonzero(is_first))[groups])
    return order[highest[is_first_of_run(groups[highest])]]
