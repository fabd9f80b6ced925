"""An Ordered board, and its switches in words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..common.relabelling import Links, StandardForm, standard_form

States = tuple[int, ...]  # indices, in rising order
Position = tuple[int, ...]  # 0 or 1 for each state


@dataclass(frozen=True, order=True)
class Switch:
    """The conditions under which a switch can be pressed, and its effects."""

    needs_on: States = ()
    needs_off: States = ()
    turns_on: States = ()
    turns_off: States = ()

    @classmethod
    def of(
        cls,
        needs_on: Iterable[int] = (),
        needs_off: Iterable[int] = (),
        turns_on: Iterable[int] = (),
        turns_off: Iterable[int] = (),
    ) -> Switch:
        """Makes a switch from states in any order, so that equal rules compare equal."""
        return cls(*[tuple(sorted(set(states))) for states in (needs_on, needs_off, turns_on, turns_off)])

    @property
    def lists(self) -> tuple[States, ...]:
        return self.needs_on, self.needs_off, self.turns_on, self.turns_off

    @property
    def links(self) -> Links:
        """The states that the switch names, each with a bit for every list that it is in."""
        bits: dict[int, int] = {}
        for kind, states in enumerate(self.lists):
            for state in states:
                bits[state] = bits.get(state, 0) | 1 << kind
        return tuple(bits.items())

    @property
    def touched(self) -> set[int]:
        """The states that its conditions or effects name."""
        return {*self.needs_on, *self.needs_off, *self.turns_on, *self.turns_off}


@dataclass(frozen=True)
class OrderedBoard:
    start: Position
    goal: Position
    switches: tuple[Switch, ...]

    @cached_property
    def touched(self) -> set[int]:
        return set().union(*(switch.touched for switch in self.switches))

    @cached_property
    def standard_form(self) -> StandardForm:
        kinds = [2 * start + goal for start, goal in zip(self.start, self.goal)]
        return standard_form(kinds, [switch.links for switch in self.switches])


def states_in_words(states: Sequence[int]) -> str:
    """Names states by their numbers, such as `states 1, 2 and 5`."""
    *others, last = (str(state + 1) for state in states)
    return f"states {', '.join(others)} and {last}" if others else f"state {last}"


def values_in_words(on: Sequence[int], off: Sequence[int]) -> str:
    """Writes a phrase such as `state 1 on and state 4 off`; empty if there are no states."""
    return " and ".join(f"{states_in_words(states)} {value}" for states, value in ((on, "on"), (off, "off")) if states)


def rule_in_words(switch: Switch) -> str:
    """Writes a switch as a sentence, such as `Needs states 1 and 2 on; turns state 5 on.`"""
    needs = values_in_words(switch.needs_on, switch.needs_off) or "nothing"
    turns = values_in_words(switch.turns_on, switch.turns_off)
    effect = f"turns {turns}" if turns else "does nothing"
    return f"Needs {needs}; {effect}."
