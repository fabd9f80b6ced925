"""Fits pinned switches into a board that was made without them.

Renumbering the states and relettering the switches changes nothing about a board. So each pin is matched with the
switch that is most like it, counting how it overlaps the pins before it, and the states are renumbered to make the two
agree. With a few pins the match is often exact, and the board is then as good as it was.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .relabelling import Links

BEAM = 6  # partial matches that are followed
Signatures = list[tuple[int, ...]]  # for each state: its kind, and then how each switch so far touches it


class Graft(NamedTuple):
    """How to renumber a board so that its switches come nearest to the pinned ones."""

    states: list[int]  # the new number of each state
    switches: list[int]  # for each new index, the switch that goes there


class _Match(NamedTuple):
    errors: int
    switches: tuple[int, ...]
    signatures: Signatures


def graft(
    kinds: Sequence[int], switches: Sequence[Links], wanted_kinds: Sequence[int], pinned: Mapping[int, Links]
) -> Graft:
    """Matches a board's switches with pinned ones. A state gets the number of one of its kind, while those last."""
    wanted: Signatures = [(kind,) for kind in wanted_kinds]
    matches = [_Match(0, (), [(kind,) for kind in kinds])]
    for links in pinned.values():
        wanted = _extended(wanted, links)
        matches = _best_matches(matches, switches, Counter(wanted))
    places = dict(zip(pinned, matches[0].switches))
    others = (switch for switch in range(len(switches)) if switch not in matches[0].switches)
    order = [places[index] if index in places else next(others) for index in range(len(switches))]
    return Graft(_numbers(matches[0].signatures, wanted), order)


def _extended(signatures: Signatures, links: Links) -> Signatures:
    how = dict(links)
    return [(*signature, how.get(state, 0)) for state, signature in enumerate(signatures)]


def _best_matches(matches: list[_Match], switches: Sequence[Links], wanted: Counter[tuple[int, ...]]) -> list[_Match]:
    longer = []
    for match in matches:
        for switch, links in enumerate(switches):
            if switch not in match.switches:
                signatures = _extended(match.signatures, links)
                longer.append(_Match((wanted - Counter(signatures)).total(), (*match.switches, switch), signatures))
    return sorted(longer, key=lambda match: match.errors)[:BEAM]


def _numbers(signatures: Signatures, wanted: Signatures) -> list[int]:
    """Pairs the states with the wanted ones: first those that agree in everything, then those that agree in less."""
    numbers: dict[int, int] = {}
    for length in reversed(range(len(wanted[0]) + 1)):
        free = defaultdict(list)
        for number in sorted(set(range(len(wanted))).difference(numbers.values())):
            free[wanted[number][:length]].append(number)
        for state, signature in enumerate(signatures):
            if state not in numbers and free[signature[:length]]:
                numbers[state] = free[signature[:length]].pop()
    return [numbers[state] for state in range(len(signatures))]
