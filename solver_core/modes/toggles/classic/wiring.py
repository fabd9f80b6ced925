"""Wires levers to lasers around a solution that was chosen first.

A rule is a bit mask of states. The solution's rules are independent and together flip `wanted`. Dummies are
independent of all else, so no solution can hold one. Every other lever belongs to a loop: a group that together
does what some earlier levers do, which doubles the number of solutions.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from operator import xor
from typing import NamedTuple

from ....stream import Stream

TRIES = 24


class WiringPlan(NamedTuple):
    par: int
    dummies: int
    loops: list[int]  # how many levers each has
    sizes: range  # of a rule
    shortcut_proof: bool  # no lever does the work of two of the solution's, so par is certain, at some cost in variety


class Span:
    """The rules that combinations of the added ones can make."""

    def __init__(self, rules: Iterable[int] = ()) -> None:
        self._basis = list(rules)

    def copy(self) -> Span:
        return Span(self._basis)

    def add(self, rule: int) -> bool:
        """Adds a rule. Returns False if it was in the span already."""
        for vector in self._basis:
            rule = min(rule, rule ^ vector)
        if rule:
            self._basis.append(rule)
        return bool(rule)


class LeverWiring:
    def __init__(self, states: int, wanted: int, plan: WiringPlan, stream: Stream) -> None:
        self.states = states
        self.plan = plan
        self.stream = stream
        self.span = Span()
        self.uses = [0] * states
        self.rules: list[int] = []  # the solution's first
        self.spare: list[int] = []  # the independent rules of loops
        self._add(self._independent(wanted, plan.par, plan.par))
        for levers in sorted(plan.loops, reverse=True):
            self._add(self._loop(levers) if levers > 1 else [self._combination()])
        for _ in range(plan.dummies):
            self._add([self._dummy()])

    def _add(self, rules: list[int]) -> None:
        self.rules += rules
        for rule in rules:
            self.span.add(rule)
            for state in states_of(rule):
                self.uses[state] += 1

    def _random_rule(self, uses: list[int]) -> int:
        """Draws a rule that leans to the states that are used least, which spreads the overlap."""
        noise = self.stream.raw(self.states)
        order = sorted(range(self.states), key=lambda state: 100 * min(uses[state], 2) + noise[state])
        chosen = order[: self.stream.choice(self.plan.sizes)]
        for state in chosen:
            uses[state] += 1
        return sum(1 << state for state in chosen)

    def _split(self, total: int, count: int) -> list[int]:
        """Draws `count` rules that together flip `total`, of the planned sizes if that can be done."""
        uses = self.uses.copy()
        sizes = self.plan.sizes
        rules = [self._random_rule(uses) for _ in range(count)]

        def flip(bit: int, times: int) -> None:
            order = self.stream.shuffled(range(count))
            order.sort(key=lambda index: size_error(rules[index] ^ bit, sizes) - size_error(rules[index], sizes))
            for index in order[:times]:
                rules[index] ^= bit

        for state in self.stream.shuffled(states_of(reduce(xor, rules, total))):
            flip(1 << state, 1)
        for _ in range(3 * self.states if count > 1 else 0):  # flipping a state in two rules keeps the total
            if not any(size_error(rule, sizes) for rule in rules):
                break
            flip(1 << self.stream.below(self.states), 2)
        return rules

    def _fits(self, rule: int) -> bool:
        return rule.bit_count() in self.plan.sizes and rule not in self.rules

    def _independent(self, total: int, count: int, rank: int) -> list[int]:
        """Draws a split whose first `rank` rules are independent of each other and of all before them."""
        for _ in range(TRIES // 4):
            rules = self._split(total, count)
            span = self.span.copy()
            if all(map(self._fits, rules)) and len(set(rules)) == count and all(map(span.add, rules[:rank])):
                break
        return rules

    def _loop(self, levers: int) -> list[int]:
        most = 1 if self.plan.shortcut_proof else levers  # replacing more of the solution would be a shortcut
        replaced = self.stream.sample(self.rules[: self.plan.par], self.stream.between(1 if levers < 3 else 0, most))
        replaced += self.stream.sample(self.spare, self.stream.below(2))
        rules = self._independent(reduce(xor, replaced, 0), levers, levers - 1)
        self.spare += rules[:-1]
        return rules

    def _combination(self) -> int:
        """Draws one lever that does what a few earlier ones do."""
        stream = self.stream
        solution = self.rules[: self.plan.par]
        fallback = stream.choice(self.rules)  # a twin, which is never a shortcut
        rule = fallback
        for _ in range(TRIES * 4):
            if self.plan.shortcut_proof:
                parts = stream.sample(self.spare, stream.between(1, 5)) + stream.sample(solution, stream.below(2))
                rule = reduce(xor, parts, 0)
            else:
                rule ^= stream.choice(self.rules)
                if rule.bit_count() > self.plan.sizes[-1] + 2:
                    rule = stream.choice(self.rules)
            if self._fits(rule):
                return rule
        return fallback

    def _dummy(self) -> int:
        for _ in range(TRIES):
            rule = self._random_rule(self.uses.copy())
            if self.span.copy().add(rule):
                break
        return rule


def rewired(rules: list[int], solution: list[int], states: int, sizes: range, stream: Stream) -> list[int]:
    """Makes a small change after which `solution` still wins: what changes in one of its levers changes in two."""
    for _ in range(TRIES):
        change = sum(1 << state for state in stream.sample(range(states), stream.between(1, 2)))
        levers = [stream.below(len(rules))]
        if levers[0] in solution:
            levers = stream.sample(solution, 2)
            if len(levers) < 2:
                continue
        if all((rules[lever] ^ change).bit_count() in sizes for lever in levers):
            return [rule ^ change if lever in levers else rule for lever, rule in enumerate(rules)]
    return rules


def size_error(rule: int, sizes: range) -> int:
    """Counts the states that a rule has too few or too many."""
    return max(sizes[0] - rule.bit_count(), rule.bit_count() - sizes[-1], 0)


def states_of(rule: int) -> tuple[int, ...]:
    return tuple(state for state in range(rule.bit_length()) if rule >> state & 1)
