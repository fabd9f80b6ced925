"""The movement law on positions packed into integers, in which bit i is state i."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import or_

import numpy as np
from numpy.typing import NDArray

from .board import Position, Switch
from .settings import MOST_STATES

BLOCKED = -1  # every bit is set, so it survives being or-ed with anything
LOW_HALF = (1 << MOST_STATES // 2) - 1
HIGH_HALF = ~LOW_HALF
FEWEST_FOR_ARRAYS = 16  # positions; on fewer, the calls to numpy cost more than they save


def bits(states: Iterable[int]) -> int:
    packed = 0
    for state in states:
        packed |= 1 << state
    return packed


def states_in(packed: int) -> list[int]:
    return [state for state in range(packed.bit_length()) if packed >> state & 1]


def pack(position: Position) -> int:
    return bits(state for state, on in enumerate(position) if on)


def condition(switch: Switch) -> tuple[int, int]:
    """Returns the bits that a switch reads, and what it needs them to be."""
    return bits(switch.needs_on + switch.needs_off), bits(switch.needs_on)


def pressable(switch: Switch, positions: Iterable[int]) -> list[int]:
    """Lists the positions in which the conditions of a switch hold."""
    read, needed = condition(switch)
    return [position for position in positions if position & read == needed]


class _Half(dict[int, list[int]]):
    """What each switch makes of one half of a position, worked out when that half is first met."""

    def __init__(self, rules: list[tuple[int, int, int, int]], half: int) -> None:
        self._rules = [(read & half, needed & half, kept, lit & half) for read, needed, kept, lit in rules]

    def __missing__(self, part: int) -> list[int]:
        results = [part & kept | lit if part & read == needed else BLOCKED for read, needed, kept, lit in self._rules]
        self[part] = results
        return results


class Movement:
    """Presses switches in packed positions, one position or a whole layer at a time.

    Typed boards have anything from a few wide layers to a million layers of one position, and both must be quick.
    """

    def __init__(self, switches: Sequence[Switch]) -> None:
        self._rules = [(*condition(switch), ~bits(switch.turns_off), bits(switch.turns_on)) for switch in switches]
        self._low = _Half(self._rules, LOW_HALF)
        self._high = _Half(self._rules, HIGH_HALF)

    @cached_property
    def _columns(self) -> tuple[NDArray[np.int32], ...]:
        return tuple(np.array(self._rules, np.int32).T.copy())

    def following(self, position: int) -> Iterator[int]:
        """Yields what each switch makes of a position, or BLOCKED. A million positions have two thousand halves."""
        return map(or_, self._low[position & LOW_HALF], self._high[position & HIGH_HALF])

    def pressed(self, positions: Sequence[int]) -> NDArray[np.int32]:
        """Returns what each switch makes of each position, or BLOCKED, by [position, switch]."""
        read, needed, kept, lit = self._columns
        before = np.array(positions, np.int32)[:, None]
        return np.where(before & read == needed, before & kept | lit, np.int32(BLOCKED))

    def steps(self, positions: Sequence[int], flags: bytearray) -> list[tuple[int, list[int]]]:
        """Lists the positions from which a press leads to flagged ones, each with those.

        BLOCKED indexes the last flag.
        """
        if len(positions) < FEWEST_FOR_ARRAYS:
            return [(at, found) for at in positions if (found := [to for to in self.following(at) if flags[to]])]
        results = self.pressed(positions)
        flagged = np.frombuffer(flags, np.bool_).take(results)
        found = results[flagged].tolist()
        ends = flagged.sum(axis=1).cumsum().tolist()
        return [(at, found[start:end]) for at, start, end in zip(positions, [0, *ends], ends) if start < end]
