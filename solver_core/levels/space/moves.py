"""All that a body might do, as a graph of regions: walking, falling, jumping, and being moved by a gate.

It is generous about time. One who jumps may meet a gate that can be opened in any of its poses, though never in an
earlier one than they have stood on. One who only walks meets it shut or open, and goes with it if they stand on it.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

import numpy as np

from ..world import NO_GATE, Indices, Mask, transformed
from .flights import Flights
from .places import NO_SOLID, Places, gates_to_open
from .regions import Links, Regions, is_step, links_from

VOID = -2  # in place of a region: out of the world


class Move(NamedTuple):
    """One way from a region to another."""

    source: int
    target: int
    gates: frozenset[int]  # that must have opened
    take_off: int  # a place in the source
    landing: int  # a place in the target
    is_flight: bool
    shut_gates: frozenset[int] = frozenset()  # that must be shut when it starts


class Descent(NamedTuple):
    """Places to which a walking player can come down, and from which the same way may not lead back."""

    source: int
    gates: frozenset[int]
    places: Indices
    shut_gates: frozenset[int] = frozenset()


class Floor:
    """The regions in which a body can stand, and the links that leave its places."""

    def __init__(self, places: Places) -> None:
        self.places = places
        self.links = links_from(places, places.stands)
        self.is_step = is_step(places, self.links, places.body.step)
        self.regions = Regions(places, places.stands, _with_gates_under_way(places, self.links.taken(self.is_step)))
        at_spawn = places.under(places.world.spawn)
        self.start_places = at_spawn[places.stands[at_spawn]]


class Moves:
    """The moves out of every region that can be reached from Spawn, for a body that jumps `jump` high."""

    def __init__(self, floor: Floor, jump: float, locked: frozenset[int] = frozenset()) -> None:
        """Finds the moves, but for those that need one of the gates `locked`, which are known to stay shut."""
        self.floor = floor
        self.places = floor.places
        self.regions = floor.regions
        self.out_of = defaultdict[int, list[Move]](list)
        self.descents: list[Descent] = []
        self._jumps = jump > 0
        self._flights = Flights(self.places, self.regions, jump, locked)
        self._locked = locked
        self._gates = [gates_to_open(condition) for condition in self.places.condition_table]
        self._known: set[tuple[int, int, frozenset[int], frozenset[int]]] = set()
        self.starts: list[int] = self.regions.of_place[floor.start_places].tolist()
        self._add_crossings()
        if not self._jumps:
            self._add_doubtful_steps()
        self._add_all_from(self.starts)

    def drop_what_comes_too_late(self, reached_without: Callable[[int], Container[int]]) -> None:
        """Drops the ways down that need a gate shut, and that start where nobody gets before it has opened."""

        def is_in_time(way: Move | Descent) -> bool:
            return all(way.source in reached_without(gate) for gate in way.shut_gates)

        kept = {region: list(filter(is_in_time, moves)) for region, moves in self.out_of.items()}
        self.descents = list(filter(is_in_time, self.descents))
        self.out_of.update(kept)

    def _add_all_from(self, starts: list[int]) -> None:
        """Flies from many regions at once, since a round of a flight costs nearly the same for one as for many."""
        is_take_off = self._find_take_offs()
        seen = {VOID, *starts}
        fresh = list(starts)
        while fresh:
            for region in fresh:  # the list grows on the way
                self._add_rides(region)
                fresh += self._new_targets(region, seen)
            inside = np.concatenate([self.regions.places_of(region) for region in fresh])
            self._add_flights(inside[is_take_off[inside]])
            fresh = [target for region in fresh for target in self._new_targets(region, seen)]

    def _new_targets(self, region: int, seen: set[int]) -> list[int]:
        targets = sorted({move.target for move in self.out_of[region]} - seen)
        seen.update(targets)
        return targets

    def _add(
        self,
        take_off: int,
        landing: int,
        gates: frozenset[int],
        is_flight: bool,
        shut_gates: frozenset[int] = frozenset(),
    ) -> None:
        source = int(self.regions.of_place[take_off])
        target = VOID if self.places.solids[landing] == NO_SOLID else int(self.regions.of_place[landing])
        if (source, target, gates, shut_gates) not in self._known and self._locked.isdisjoint(gates):
            self._known.add((source, target, gates, shut_gates))
            self.out_of[source].append(Move(source, target, gates, take_off, landing, is_flight, shut_gates))

    def _add_crossings(self) -> None:
        crossings = self.regions.crossings
        first, second, _ = crossings if self._jumps else crossings.taken(~self.places.is_under_way[crossings.second])
        pairs = self.regions.of_place[first] * len(self.regions) + self.regions.of_place[second]
        for link in _middle_of_each(pairs):
            self._add(first[link], second[link], self._gates[self.places.conditions[second[link]]], is_flight=False)

    def _add_doubtful_steps(self) -> None:
        """Notes as descents the steps that the bold body walks back up, but that may be too high for a player."""
        places = self.places
        step = places.body.player.step + 0.002
        links = self.floor.links
        goes_down = places.grounds[links.first] > places.grounds[links.second]
        goes_down |= places.contacts[links.first] > places.contacts[links.second]
        first, second, _ = steps = links.taken(self.floor.is_step & goes_down)
        is_firm = places.grounds >= places.contacts - places.body.player.overhang - 0.002
        is_high = (
            np.maximum(*(heights[first] - heights[second] for heights in (places.grounds, places.contacts))) > step
        )
        doubtful = steps.taken(is_high | (~is_firm[first] & (places.grounds[first] > places.grounds[second] + 0.01)))
        sources = self.regions.of_place[doubtful.first]
        for source in np.unique(sources).tolist():
            self.descents.append(Descent(source, frozenset(), doubtful.second[sources == source]))

    def _find_take_offs(self) -> Mask:
        """Marks the places to fly from. A flight from anywhere else passes one, and is no better than one from it."""
        links: Links = self.floor.links
        leaves = ~self.floor.is_step
        if self._jumps:
            leaves |= self.regions.of_place[links.first] != self.regions.of_place[links.second]
            leaves |= self._flights.peaks[links.second] < self._flights.peaks[links.first] - 0.002
        leaves &= self.places.floors[links.second] <= self._flights.peaks[links.first] + 0.001
        is_take_off = np.zeros(len(self.places), bool)
        is_take_off[links.first[leaves]] = True
        return is_take_off

    def _add_flights(self, take_offs: Indices) -> None:
        ends = self._flights.landings(take_offs)
        targets = self.regions.of_place[ends.places]
        for end in _first_of_each(ends.flights * (len(self.regions) + 1) + targets):
            _, gates, shut_gates = self._flights.kinds[ends.flights[end]]
            self._add(ends.take_offs[end], ends.places[end], gates, True, shut_gates)
        if not self._jumps:
            has_fallen = self.places.grounds[ends.take_offs] - self.places.grounds[ends.places] > self.places.body.step
            falls = ends.taken(has_fallen & (targets >= 0))
            for flight in np.unique(falls.flights).tolist():
                region, gates, shut_gates = self._flights.kinds[flight]
                self.descents.append(Descent(region, gates, falls.places[falls.flights == flight], shut_gates))

    def _add_rides(self, region: int) -> None:
        """Adds the moves by which a gate that goes on lifts a player, drops them, or leaves them where they are."""
        condition = self.places.condition_table[self.regions.conditions[region]]
        for gate, pose in condition:
            last = self.places.world.gates[gate].poses - 1
            next_poses = {pose + 1, last} if self._jumps else {last}
            for next_pose in sorted(next_poses) if pose < last else ():
                self._add_ride(region, gates_to_open(condition) | {gate}, (gate, pose, next_pose))

    def _add_ride(self, region: int, gates: frozenset[int], motion: tuple[int, int, int]) -> None:
        before, after = self._after_gate_moves(self.regions.places_of(region), *motion)
        has_moved = abs(self.places.floors[after] - self.places.floors[before]) > self.places.body.player.step
        descends = bool(has_moved.any()) and not self._jumps
        shut_gates = frozenset(motion[:1] if descends else ())
        for pair in _first_of_each(self.regions.of_place[after]):
            self._add(before[pair], after[pair], gates, False, shut_gates)
        if descends:
            self.descents.append(Descent(region, gates, after[has_moved], shut_gates))

    def _after_gate_moves(self, own: Indices, gate: int, pose: int, next_pose: int) -> tuple[Indices, Indices]:
        """Pairs of places at which a player is before and after a gate goes from one pose to another."""
        places = self.places
        points = places.points(own)
        carried = points.copy()
        rides = np.zeros(len(own), bool)
        for number in np.unique(places.solids[own]).tolist():
            solid = places.world.solids[number]
            if solid.gate == gate:
                is_on_it = places.solids[own] == number
                carried[is_on_it] = transformed(
                    points[is_on_it], solid.motions[next_pose] @ np.linalg.inv(solid.motions[pose])
                )
                rides |= is_on_it
        stays = ~rides | (carried[:, 2] <= points[:, 2] + 0.01)
        which, after = places.holding(np.concatenate([points[stays], carried[rides]]))
        before = np.concatenate([own[stays], own[rides]])[which]
        wanted = dict(places.condition_table[places.conditions[own[0]]]) | {gate: next_pose}
        conditions, inverse = np.unique(places.conditions[after], return_inverse=True)
        fits = [all(wanted.get(each, at) == at for each, at in places.condition_table[number]) for number in conditions]
        ends_there = np.array(fits, bool)[inverse] & (places.stands[after] | (places.solids[after] == NO_SOLID))
        if not self._jumps:
            ends_there &= ~places.is_under_way[after]
        return before[ends_there], after[ends_there]


def _with_gates_under_way(places: Places, steps: Links) -> Links:
    """Adds links that make all places on a moving gate one region. Telling its posts and rails apart would be slow."""
    riding = np.flatnonzero(places.stands & places.is_under_way & (places.gates_under != NO_GATE))
    keys = places.conditions[riding] * len(places.world.gates) + places.gates_under[riding]
    _, firsts, inverse = np.unique(keys, return_index=True, return_inverse=True)
    added = Links(riding, riding[firsts[inverse]], np.zeros(len(riding), np.intp))
    return Links(*map(np.concatenate, zip(steps, added)))


def _first_of_each(keys: Indices) -> Iterator[int]:
    """Yields the position at which each different key first stands."""
    return iter(np.unique(keys, return_index=True)[1].tolist())


def _middle_of_each(keys: Indices) -> Iterator[int]:
    """Yields, for each different key, the middle one of the positions at which it stands."""
    order = np.argsort(keys, kind="stable")
    _, firsts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    return iter(order[firsts + counts // 2].tolist())
