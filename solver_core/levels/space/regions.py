"""Joins places into regions, within which a body walks to and fro whatever the gates do."""

from typing import NamedTuple

import numpy as np

from ..world import Indices, Mask
from .arrays import components, starts_of, taken
from .grid import SIDES
from .places import Places

NO_REGION = -1


class Links(NamedTuple):
    """Pairs of neighbouring places. Each array has an item for each pair."""

    first: Indices
    second: Indices
    sides: Indices  # the number in SIDES that leads from the first to the second

    def taken(self, which: Mask) -> "Links":
        return taken(self, which)


class Regions:
    """The places of each region, which share one condition."""

    def __init__(self, places: Places, members: Mask, steps: Links) -> None:
        """Regions hold only `members`, and are joined by the `steps` between those."""
        is_inner = places.conditions[steps.first] == places.conditions[steps.second]
        roots = components(len(places), steps.first[is_inner], steps.second[is_inner])
        is_root = members & (roots == np.arange(len(places)))
        self.of_place: Indices = np.where(members, np.cumsum(is_root)[roots] - 1, NO_REGION)
        self.conditions: Indices = places.conditions[is_root]
        self.crossings = steps.taken(~is_inner)  # the steps from one region to another
        inside = np.flatnonzero(members)
        self._places = inside[np.argsort(self.of_place[inside], kind="stable")]
        self._starts = starts_of(self.of_place[self._places], len(self))

    def __len__(self) -> int:
        return len(self.conditions)

    def places_of(self, region: int) -> Indices:
        return self._places[self._starts[region] : self._starts[region + 1]]


def links_from(places: Places, starts: Mask) -> Links:
    """Links the places `starts` to every neighbour that shares some height, and can exist at the same time."""
    own = np.flatnonzero(starts)
    parts = []
    for side, offset in enumerate(SIDES):
        which, others = places.beside(own, offset)
        parts.append((own[which], others, np.full(len(others), side)))
    links = Links(*map(np.concatenate, zip(*parts)))
    return links.taken(can_coexist(places, places.conditions[links.first], places.conditions[links.second]))


def is_step(places: Places, links: Links) -> Mask:
    """Whether the body can walk along each link, and so back again too."""
    walks = places.stands[links.first] & places.stands[links.second]
    first = links.first[walks]
    second = links.second[walks]
    contact_change = abs(places.contacts[first] - places.contacts[second])
    ground_change = abs(places.grounds[first] - places.grounds[second])
    walks[walks] = np.maximum(contact_change, ground_change) <= places.body.step
    return walks


def can_coexist(places: Places, first: Indices, second: Indices) -> Mask:
    """Whether pairs of conditions can hold at once, which they cannot if they want one gate in two poses."""
    agree = np.ones(len(first), bool)
    doubtful = np.flatnonzero((first != second) & (first > 0) & (second > 0))
    table = places.condition_table
    pairs, inverse = np.unique(first[doubtful] * len(table) + second[doubtful], return_inverse=True)
    merged = ({*table[pair // len(table)], *table[pair % len(table)]} for pair in pairs.tolist())
    agree[doubtful] = np.array([len(poses) == len(dict(poses)) for poses in merged], bool)[inverse]
    return agree
