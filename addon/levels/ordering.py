"""The order in which a plan takes rooms that are new to it."""

from collections.abc import Sequence
from itertools import pairwise, permutations

from mathutils import Vector

from ..settings.level import BRANCHING
from .plans import PLACED, Member, runs_of

CLEARLY_SHORTER = 0.5  # of the list's way, beyond which the geometry is in doubt and the list decides


def order_for(plan: str, members: Sequence[Member]) -> list[int]:
    """Returns the indices of these members in the order that suits a plan."""
    if plan == BRANCHING:
        return _easiest_first(members)
    if plan == PLACED:
        return _door_to_entrance(members)
    return list(range(len(members)))


def _easiest_first(members: Sequence[Member]) -> list[int]:
    """Sorts by stars. A lesson counts as no easier than those before it in its run, so a course keeps its runs."""
    stars = []
    so_far: dict[str, int] = {}
    for member, run in zip(members, runs_of(members)):
        stars.append(max(member.puzzle.verdict.stars, so_far.get(run, 0)))
        if run:
            so_far[run] = stars[-1]
    return sorted(range(len(members)), key=stars.__getitem__)


def _door_to_entrance(members: Sequence[Member]) -> list[int]:
    """Chains the rooms, the nearest pairs of a door and an entrance first."""
    as_listed = list(range(len(members)))
    doors = [member.matrix.translation for member in members]
    entrances = [member.matrix @ Vector(member.layout.entrance().location) for member in members]
    gaps = {(one, other): (doors[one] - entrances[other]).length for one, other in permutations(as_listed, 2)}
    chains = {place: [place] for place in as_listed}
    for one, other in sorted(gaps, key=gaps.__getitem__):
        first = chains[one]
        second = chains[other]
        if first is not second and first[-1] == one and second[0] == other:
            first += second
            chains |= dict.fromkeys(second, first)
    chained, listed = (sum(map(gaps.__getitem__, pairwise(order))) for order in (chains[0], as_listed))
    return chains[0] if chained < CLEARLY_SHORTER * listed else as_listed
