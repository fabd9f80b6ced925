"""Joins places into regions, within which a body walks to and fro whatever the gates do."""

from typing import NamedTuple

import numpy as np

from ..world import Indices, Mask
from .arrays import components, starts_of, taken
from .grid import SIDES
from .places import ALWAYS, Condition, Places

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
        joining = np.flatnonzero(is_inner & (steps.sides < len(SIDES) // 2))  # the others are the same steps, back
        roots = components(len(places), steps.first[joining], steps.second[joining])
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
        links = Links(own[which], others, np.full(len(others), side, np.int8))
        parts.append(links.taken(_can_coexist(places, links)))
    return Links(*map(np.concatenate, zip(*parts)))


def is_step(places: Places, links: Links, step: float) -> Mask:
    """Whether a body that takes steps of this height can walk along each link, and so back again too."""
    walks = places.stands[links.first] & places.stands[links.second]
    for heights in (places.contacts, places.grounds):
        finite = np.where(places.stands, heights, 0)
        walks &= abs(finite[links.first] - finite[links.second]) <= step
    return walks


def _can_coexist(places: Places, links: Links) -> Mask:
    """Whether both places of each link can exist at once, which they cannot if they want one gate in two poses."""
    agree = np.ones(len(links.first), bool)
    has_condition = places.conditions != ALWAYS
    doubtful = np.flatnonzero(has_condition[links.first] & has_condition[links.second])
    agree[doubtful] = places.judge_conditions(links.first[doubtful], links.second[doubtful], _agree)
    return agree


def _agree(first: Condition, second: Condition) -> bool:
    poses = {*first, *second}
    return len(poses) == len(dict(poses))
