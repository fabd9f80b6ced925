"""Pins and small changes for Ordered.

A chain with its decoys is drawn as if nothing were pinned, and renumbered to fit the pinned switches (see `grafting`).
Those then replace the switches that are most like them. A chain that this breaks is drawn again, and the climb to a
setback leaves the pinned switches alone.

A chain lights a state with each press. Where the goal has too few lit states for that, some of the chain's states are
inverted, so that they start on and are turned off, which changes nothing about the order of the presses.
"""

from collections.abc import Collection
from dataclasses import replace
from itertools import product

from ...interface.editing.editor import Change, with_item
from ...interface.roles import Role
from ...interface.rules import AnyRules, Limits
from ...interface.steering import Pins, Steering, Tweak
from ...interface.verdict import Verdict
from ...labels import letter
from ...stream import Stream
from ..common.grafting import graft
from .board import OrderedBoard, States, Switch
from .chain import Chain, grow_chain
from .generator import OrderedGenerator
from .settings import OrderedSettings
from .state_graph import StateGraph

GRAFTS = 30  # in one attempt
MOST_TWEAKS = 500
PHRASES = ("needs state {} on", "needs state {} off", "turns state {} on", "turns state {} off")  # as `Switch.lists`


class PinnedOrderedGenerator(OrderedGenerator):
    usual_attempts = 60

    def __init__(self, rules: AnyRules, settings: OrderedSettings, pins: Pins) -> None:
        super().__init__(rules, settings)
        self.pinned = pins.indices
        self.switches = pins.board.switches
        goal = pins.board.goal
        self.goal = goal if len(goal) == settings.states else (1,) * settings.states

    def _grown(self, par: int, single_order: bool, stream: Stream) -> Chain:
        """Grows a chain that lights as many states as the goal has lit, and those that are to be inverted."""
        lit = sum(self.goal)
        if self.settings.traps != "none":
            rules = [self.switches[index] for index in self.pinned]
            ever_on = {state for rule in rules for state in rule.turns_on + rule.turns_off if not self.goal[state]}
            lit = max(par, lit + len(ever_on))
        lit = max(1, lit)
        chain = grow_chain(lit, min(par, lit), single_order, stream)
        return replace(chain, lit=chain.lit + chain.dark, dark=list(range(lit, len(self.goal))))

    def _chain(self, par: int, strict: bool, stream: Stream, limits: Limits) -> OrderedBoard | None:
        for _ in range(GRAFTS):
            limits.pulse(0)
            if board := super()._chain(par, strict, stream, limits):
                graph = StateGraph(self._grafted(self._darkened(board, stream)), limits)
                if graph.par and graph.dead_end() is None:
                    return graph.board
        return None

    def _darkened(self, board: OrderedBoard, stream: Stream) -> OrderedBoard:
        """Inverts states of a board until its goal has as few lit ones as the goal that is kept."""
        lit = [state for state, value in enumerate(board.goal) if value]
        for state in stream.sample(lit, len(lit) - sum(self.goal)):
            board = _inverted(board, state)
        return board

    def _grafted(self, board: OrderedBoard) -> OrderedBoard:
        pinned = {index: self.switches[index].links for index in self.pinned}
        states, order = graft(board.goal, [switch.links for switch in board.switches], self.goal, pinned)
        switches = [Switch.of(*(map(states.__getitem__, each) for each in board.switches[at].lists)) for at in order]
        for index in self.pinned:
            switches[index] = self.switches[index]
        start = tuple(value for _, value in sorted(zip(states, board.start)))
        return OrderedBoard(start, self.goal, tuple(switches))


class OrderedSteering(Steering[OrderedBoard]):
    role = Role.SWITCH
    noun = "switch"

    def held(self, board: OrderedBoard) -> dict[int, object]:
        return dict(enumerate(board.switches))

    def name(self, board: OrderedBoard, index: int) -> str:
        return letter(index)

    def misfits(self, pins: Pins, settings: OrderedSettings) -> list[int]:
        highest = {index: max(pins.board.switches[index].touched, default=0) for index in pins.indices}
        return [index for index, state in highest.items() if index >= settings.switches or state >= settings.states]

    def generator(self, settings: OrderedSettings, pins: Pins) -> PinnedOrderedGenerator:
        return PinnedOrderedGenerator(self.rules, settings, pins)

    def has_own_goal(self, board: OrderedBoard, settings: OrderedSettings) -> bool:
        return len(board.goal) == settings.states

    def score(self, verdict: Verdict) -> int:
        return int(verdict.facts["challenge"])

    def work(self, board: OrderedBoard, verdict: Verdict) -> int:
        playing = 600 + 12 * self.score(verdict) if verdict.solvable else 0
        return 150 + playing + 25 * int(verdict.facts["states_explored"])

    def max_states(self, verdict: Verdict) -> int:
        return 1000 + 4 * int(verdict.facts["states_explored"])

    def tweaks(self, board: OrderedBoard, pinned: Collection[int], harder: bool, stream: Stream) -> list[Tweak]:
        """Lists one condition or effect added or dropped. Dropping comes first, since it changes more."""
        free = [index for index in range(len(board.switches)) if index not in pinned]
        places = stream.shuffled(product(free, range(len(PHRASES)), range(len(board.start))))
        if not harder:
            places.sort(key=lambda place: place[2] not in board.switches[place[0]].lists[place[1]])
        return list(filter(None, (_toggled(board, *place) for place in places[:MOST_TWEAKS])))


def _inverted(board: OrderedBoard, state: int) -> OrderedBoard:
    """Returns the same puzzle with on and off exchanged for one state."""

    def exchanged(on: States, off: States) -> tuple[set[int], set[int]]:
        moved = {state}.intersection(on + off)
        return moved.symmetric_difference(on), moved.symmetric_difference(off)

    switches = (Switch.of(*exchanged(*each.lists[:2]), *exchanged(*each.lists[2:])) for each in board.switches)
    start = with_item(board.start, state, 1 - board.start[state])
    goal = with_item(board.goal, state, 1 - board.goal[state])
    return OrderedBoard(start, goal, tuple(switches))


def _toggled(board: OrderedBoard, index: int, kind: int, state: int) -> Tweak | None:
    """Adds a state to one of a switch's lists, or drops it. Returns None if the switch would make no sense."""
    lists = list(board.switches[index].lists)
    is_dropped = state in lists[kind]
    if not is_dropped and state in lists[kind ^ 1] + lists[kind ^ 2]:  # a contradiction, or an effect that is idle
        return None
    lists[kind] = tuple(sorted(set(lists[kind]) ^ {state}))
    switch = Switch(*lists)
    if not switch.turns_on + switch.turns_off or switch in board.switches:
        return None
    words = f"switch {letter(index)} {'no longer' if is_dropped else 'also'} {PHRASES[kind].format(state + 1)}"
    changed = OrderedBoard(board.start, board.goal, with_item(board.switches, index, switch))
    return Tweak(Change(changed), words, ((Role.SWITCH, index), (Role.STATE, state)))
