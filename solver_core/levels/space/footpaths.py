"""What a player who never jumps can surely do, as a graph of regions: keep clear of brinks, or step off them."""

from collections import defaultdict
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from ..world import Floats, Indices, Mask
from .grid import SIDES
from .moves import Floor
from .places import ALWAYS, NO_SOLID
from .regions import NO_REGION, Links, Regions

BRINK_MARGIN = 0.12  # metres by which someone who follows a route may stray from it
LANDING_MARGIN = 0.25  # of safe floor before the point at which a drop ends
LONGEST_BRINK = 1.0  # that is crossed on the way to a drop
LONGEST_SLIDE = 6.0
NOWHERE = -1
Edges = dict[int, list[tuple[int, int]]]  # by region: other regions, each with the condition of the way there


class Drops(NamedTuple):
    """Straight ways down from one safe place to another. Each array has an item for each way."""

    starts: Indices
    ends: Indices
    sides: Indices
    conditions: Indices  # of the places in between


class Footpaths:
    """The safe regions of the cautious body's floor, and the steps and drops between them."""

    def __init__(self, floor: Floor) -> None:
        self.places = floor.places
        steps = floor.links.taken(floor.is_step)
        self.is_safe = self._clear_of_brinks(floor, steps)
        self.steps = steps.taken(self.is_safe[steps.first] & self.is_safe[steps.second])
        self.regions = Regions(self.places, self.is_safe, self.steps)
        self.drops = self._find_drops(steps.taken(self.is_safe[steps.first] & ~self.is_safe[steps.second]))
        self.conditions_met = lru_cache(256)(self.places.conditions_met)
        self.region_conditions: list[int] = self.regions.conditions.tolist()
        self.forwards: Edges = defaultdict(list)
        self._backwards: Edges = defaultdict(list)
        first, second, _ = self.regions.crossings
        self._add_edges(first, second, np.full(len(first), ALWAYS))
        self._add_edges(self.drops.starts, self.drops.ends, self.drops.conditions)

    def region_of(self, place: int) -> int:
        return int(self.regions.of_place[place])

    def regions_at_gate(self, gate: int) -> set[int]:
        """The regions whose condition names a gate."""
        names_it = np.array([gate in dict(condition) for condition in self.places.condition_table])
        return set(np.flatnonzero(names_it[self.regions.conditions]).tolist())

    def reachable(self, region: int, opened: frozenset[int], within: set[int] | None = None) -> set[int]:
        """The regions to which a player can get while exactly the gates `opened` are open."""
        return self._spread(region, opened, self.forwards, within)

    def area(self, region: int, opened: frozenset[int]) -> frozenset[int]:
        """The regions to which a player can get, and from which they can get back."""
        return frozenset(self.reachable(region, opened) & self._spread(region, opened, self._backwards))

    def ways_out(self, area: frozenset[int], opened: frozenset[int]) -> list[int]:
        """The regions to which a drop leads from an area."""
        met = self.conditions_met(opened)
        edges = (edge for region in area for edge in self.forwards[region])
        ends = {end for end, condition in edges if met[condition] and met[self.region_conditions[end]]}
        return sorted(ends - area)

    def neighbours(self, region: int) -> set[int]:
        """The regions that are joined to one in some state of the gates, either way round."""
        return {other for other, _ in self.forwards[region] + self._backwards[region]}

    def same_place(self, place: int, opened: frozenset[int]) -> int:
        """Where a player at a place is once the gates `opened` are open, or NOWHERE if they cannot stay there."""
        places = self.places
        _, others = places.in_cells(places.cells[[place]])
        is_same = self.is_safe[others] & (abs(places.floors[others] - places.floors[place]) < 0.02)
        found = others[is_same & self.conditions_met(opened)[places.conditions[others]]]
        return int(found[0]) if len(found) else NOWHERE

    def _spread(self, start: int, opened: frozenset[int], edges: Edges, within: set[int] | None = None) -> set[int]:
        met = self.conditions_met(opened).tolist()
        found = {start}
        queue = [start]
        for region in queue:
            for other, condition in edges[region]:
                is_open = met[condition] and met[self.region_conditions[other]]
                if is_open and other not in found and (within is None or other in within):
                    found.add(other)
                    queue.append(other)
        return found

    def _add_edges(self, starts: Indices, ends: Indices, conditions: Indices) -> None:
        of_place = self.regions.of_place
        for start, end, condition in sorted(
            set(zip(of_place[starts].tolist(), of_place[ends].tolist(), conditions.tolist()))
        ):
            self.forwards[start].append((end, condition))
            self._backwards[end].append((start, condition))

    def _clear_of_brinks(self, floor: Floor, steps: Links) -> Mask:
        """Marks the safe places. A void that is beside one only while a bridge is raised does not count."""
        places = self.places

        def is_always_beside(links: Links) -> Mask:
            beside = places.conditions[links.second]
            return (beside == ALWAYS) | (beside == places.conditions[links.first])

        others = floor.links.taken(~floor.is_step)
        goes_down = places.floors[others.second] < places.floors[others.first] + 0.001
        is_safe = places.stands.copy()
        is_safe[others.first[goes_down & is_always_beside(others)]] = False
        for _ in range(ceil(BRINK_MARGIN / places.grid.spacing) - 1):
            is_safe[steps.first[~is_safe[steps.second] & is_always_beside(steps)]] = False
        return is_safe

    def _find_drops(self, to_brinks: Links) -> Drops:
        found = [Drops(*[np.zeros(0, np.intp)] * 4)]
        for side in range(len(SIDES)):
            found += self._drops_towards(to_brinks.first[to_brinks.sides == side], side)
        return Drops(*map(np.concatenate, zip(*found)))

    def _drops_towards(self, starts: Indices, side: int) -> list[Drops]:
        """Goes straight on from each start for as long as the floor falls, until it is safe again."""
        places = self.places
        spacing = places.grid.spacing
        found = []
        here = starts
        conditions = places.conditions[starts]
        safe_metres = np.zeros(len(starts))
        brink_metres = np.zeros(len(starts))
        for _ in range(ceil(LONGEST_SLIDE / spacing)):
            which, there = places.beside(here, SIDES[side])
            fall = places.floors[here[which]] - places.floors[there]
            starts = starts[which]
            conditions, agree = _combined(conditions[which], places.conditions[there])
            safe_metres = np.where(self.is_safe[there], safe_metres[which] + spacing, 0)
            brink_metres = brink_metres[which] + np.where(fall < places.slide_per_cell, spacing, 0)
            is_clear = (places.ceilings[there] > places.floors[starts]) & ~places.is_on_loose_solid[there]
            goes_on = agree & is_clear & (places.solids[there] != NO_SOLID) & (brink_metres <= LONGEST_BRINK)
            goes_on &= (fall > -0.005) | (safe_metres > spacing)
            has_landed = safe_metres >= LANDING_MARGIN
            ends = goes_on & has_landed & (places.floors[starts] - places.floors[there] > places.body.step)
            found.append(Drops(starts[ends], there[ends], np.full(ends.sum(), side), conditions[ends]))
            goes_on &= ~has_landed
            if not goes_on.any():
                break
            here = there[goes_on]
            starts = starts[goes_on]
            conditions = conditions[goes_on]
            safe_metres = safe_metres[goes_on]
            brink_metres = brink_metres[goes_on]
        return found

    def safe_places_near(self, cells: Indices, floors: Floats) -> Indices:
        """The safe places in some cells that are within a step of the given heights."""
        which, found = self.places.in_cells(cells)
        is_near = abs(self.places.floors[found] - floors[which]) <= self.places.body.step
        return found[is_near & (self.regions.of_place[found] != NO_REGION)]


class Spread:
    """The regions that a player has been able to get to, as more and more gates open."""

    def __init__(self, paths: Footpaths, start: int) -> None:
        self.reached: set[int] = set()
        self._paths = paths
        self._ahead = [(start, ALWAYS)]  # edges that have not been open yet

    def go_on(self, opened: frozenset[int]) -> list[int]:
        """Returns the regions that are new now that the gates `opened` are open."""
        paths = self._paths
        fresh = []
        queue = self._ahead
        self._ahead = []
        for region, condition in queue:
            if region in self.reached:
                continue
            poses = (
                paths.places.condition_table[condition] + paths.places.condition_table[paths.region_conditions[region]]
            )
            if all((gate in opened) == (pose > 0) for gate, pose in poses):
                self.reached.add(region)
                fresh.append(region)
                queue += paths.forwards[region]
            elif not any(gate in opened and pose == 0 for gate, pose in poses):
                self._ahead.append((region, condition))
        return fresh


def _combined(first: Indices, second: Indices) -> tuple[Indices, Mask]:
    """Pairs of conditions as one each, and whether that one says all that both do."""
    return np.maximum(first, second), (first == second) | (first == ALWAYS) | (second == ALWAYS)
