"""Hides a chain among traps and decoys. None of them ever lights a key; see `chain`.

A *trap* is gated on a key in mid-chain and puts it out, sometimes with an earlier one; many also light a state, as
bait. A *detour* is a decoy that works: it lights, early, a state that a step would have lit anyway. An *inert* decoy is
shaped like a step, but never changes anything. So the presses still needed always equal the dark keys: a decoy never
helps, a trap costs a press for each key that it puts out, and no position is a dead end.
"""

from dataclasses import replace
from functools import reduce
from itertools import cycle
from operator import and_, or_

from ...interface.rules import Limits
from ...stream import Stream
from .board import OrderedBoard, Switch
from .chain import Chain
from .packed import bits, pressable, states_in
from .state_graph import StateGraph

MOST_BAITS = 3  # each can double the positions of a board
TRIES_PER_DECOY = 12


class DecoyBuilder:
    def __init__(self, chain: Chain, stream: Stream) -> None:
        self.chain = chain
        self.stream = stream
        self.states = range(len(chain.unlit_by(0) + chain.lit + chain.dark))
        self.baits = stream.sample(chain.extras, MOST_BAITS)  # what traps and detours offer

    def board(self, switches: int, traps: int, limits: Limits) -> OrderedBoard | None:
        """Builds a board of that many switches around the chain, or returns None if the chain leaves no room for a
        decoy.
        """
        steps = self.chain.steps
        stream = self.stream
        decoys = switches - len(steps) - traps
        detours = stream.between((decoys + 3) // 4, (decoys + 1) // 2) if self.baits else 0
        wrong_turns = [self._trap() for _ in range(traps)] + [self._detour() for _ in range(detours)]
        wrong_turns = list(dict.fromkeys(wrong_turns))

        # What is added from here on changes nothing that a player can do, so one search serves for all of it.
        graph = StateGraph(self._with_switches(steps + wrong_turns), limits)
        positions = [position for position in graph.positions if position != graph.goal]
        real = self._with_constants([self._guarded(step, positions) for step in steps] + wrong_turns)
        inert = self._inert_decoys(switches - len(real), real[: len(steps)], positions)
        return None if inert is None else self._with_switches(stream.shuffled(real + inert))

    def _with_switches(self, switches: list[Switch]) -> OrderedBoard:
        start = tuple(int(state in self.chain.lit) for state in self.states)
        goal = tuple(int(state not in self.chain.dark) for state in self.states)
        return OrderedBoard(start, goal, tuple(switches))

    def _perhaps(self, percent: int, states: list[int]) -> list[int]:
        """Returns one of the states with that chance, and otherwise none."""
        return self.stream.sample(states, 1) if self.stream.chance(percent) else []

    def _trap(self) -> Switch:
        """Makes a switch that works from a moment in mid-chain, puts out the key that it is gated on, and may offer
        bait.
        """
        chain = self.chain
        moment = self.stream.between(len(chain.steps) // 3 or 1, len(chain.steps) - 1)
        gate = self.stream.choice(chain.keys[:moment][-2:])
        bait = self._perhaps(80, [state for state in chain.unlit_by(moment) if state in self.baits])
        return Switch.of(
            [gate, *self._perhaps(40, chain.lit_by(moment))],
            self._perhaps(35, [state for state in chain.unlit_by(moment) if state not in bait]),
            bait,
            [gate, *self._perhaps(30, chain.keys[1:moment][-3:-1])],
        )

    def _detour(self) -> Switch:
        """Makes a decoy that lights a state early that the chain would have lit anyway, which wastes a press."""
        chain = self.chain
        bait = self.stream.choice(self.baits)
        latest = next(at for at, step in enumerate(chain.steps) if bait in step.turns_on)
        moment = self.stream.between(min(1, latest), latest)
        lit = chain.lit_by(moment)
        return Switch.of(
            self.stream.sample(lit[-2:], 1) + self._perhaps(30, lit),
            self._perhaps(35, [state for state in chain.unlit_by(moment) if state != bait]),
            [bait],
        )

    def _guarded(self, step: Switch, positions: list[int]) -> Switch:
        """May make a step forbid a state that is off whenever it is of use, so that `needs_off` marks no decoy."""
        if not self.stream.chance(40):
            return step
        effect = bits(step.turns_on)
        ever_on = reduce(or_, (position for position in pressable(step, positions) if effect & ~position), effect)
        never_on = states_in(bits(self.chain.unlit_by(0)) & ~ever_on)
        return Switch.of(step.needs_on, self.stream.sample(never_on, 1), step.turns_on)

    def _with_constants(self, switches: list[Switch]) -> list[Switch]:
        """Makes each state that never changes a condition of some switch, so that no lamp is plainly idle."""
        switches = list(switches)
        hosts = cycle(self.stream.shuffled(range(len(switches))))
        for state, host in zip(self.chain.lit + self.chain.dark, hosts):
            key = "needs_on" if state in self.chain.lit else "needs_off"
            switches[host] = replace(switches[host], **{key: tuple(sorted((*getattr(switches[host], key), state)))})
        return switches

    def _inert_decoys(self, wanted: int, models: list[Switch], positions: list[int]) -> list[Switch] | None:
        """Makes decoys that never change anything. They repeat only on boards too small for enough different ones."""
        inert: dict[Switch, None] = {}  # a set that keeps its order
        for _ in range(TRIES_PER_DECOY * wanted):
            if decoy := self._inert_decoy(self.stream.choice(models), positions):
                inert[decoy] = None
                if len(inert) == wanted:
                    break
        return (list(inert) * wanted)[:wanted] if inert or not wanted else None

    def _inert_decoy(self, model: Switch, positions: list[int]) -> Switch | None:
        """Makes a decoy shaped like a step.

        Either its conditions never hold together, or by then its effects are lit.
        """
        stream = self.stream
        needed = len(model.needs_on) or 1
        forbidden = len(model.needs_off) or (1 if stream.chance(20) else 0)
        most = len(self.states) - 1 if stream.chance(80) else len(self.states)
        conditions = stream.sample(self.states, min(needed + forbidden, most))
        decoy = Switch.of(conditions[:needed], conditions[needed:])
        harmless = reduce(and_, pressable(decoy, positions), bits(self.states))
        effects = states_in(harmless & ~bits([*decoy.needs_on, *self.chain.lit]))
        if not effects:
            return None
        return Switch.of(decoy.needs_on, decoy.needs_off, stream.sample(effects, len(model.turns_on)))
