"""Reasons a Classic door out, one lever at a time.

A lever is *settled* once it is known whether to pull it. A *clue* settles one: a laser that only one unsettled lever
flips, or two lasers between which only one unsettled lever makes a difference. A door is *deducible* if clues settle
every lever. Settling a lever never spoils a clue for another, so it does not matter which clue is taken first, and a
deducible door has at most one solution.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class LeverClue(NamedTuple):
    """One or two lasers, and the lever that they settle."""

    lever: int
    lasers: tuple[int, ...]


def is_deducible(switches: Sequence[Sequence[int]]) -> bool:
    """Whether clues settle every lever. `switches` lists the lasers that each lever flips."""
    return len(list(clues(switches))) == len(switches)


def clues(switches: Sequence[Sequence[int]], *, compare: bool = True) -> Iterator[LeverClue]:
    """Yields clues in turn until none is left, a single laser wherever one will do.

    Without `compare`, two lasers are never compared.
    """
    levers_on: defaultdict[int, int] = defaultdict(int)  # the unsettled levers of each laser, as bits
    for lever, lasers in enumerate(switches):
        for laser in lasers:
            levers_on[laser] |= 1 << lever
    unsettled = dict(sorted(levers_on.items()))
    while clue := _lone_laser(unsettled) or (_differing_pair(unsettled) if compare else None):
        yield clue
        unsettled = {laser: levers & ~(1 << clue.lever) for laser, levers in unsettled.items()}


def _lone_laser(unsettled: dict[int, int]) -> LeverClue | None:
    for laser, levers in unsettled.items():
        if levers.bit_count() == 1:
            return LeverClue(levers.bit_length() - 1, (laser,))
    return None


def _differing_pair(unsettled: dict[int, int]) -> LeverClue | None:
    """Returns the clue of a laser with one lever more than another, the pair with the fewest levers first."""
    laser_with = {levers: laser for laser, levers in reversed(unsettled.items())}
    for laser, levers in sorted(unsettled.items(), key=lambda item: item[1].bit_count()):
        for lever in range(levers.bit_length()):
            if levers >> lever & 1 and (other := laser_with.get(levers ^ 1 << lever)) is not None:
                return LeverClue(lever, (laser, other))
    return None
