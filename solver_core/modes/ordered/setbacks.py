"""Works setbacks into a chain, by changing one rule at a time. The caller keeps the changes that help.

A step may put out a state that has to be lit again (a *cost*), or need a state off that only a former decoy can put out
(a *gate*). Other changes add traps, and swap or drop conditions and effects.
"""

from ...stream import Stream
from .board import OrderedBoard, Switch
from .packed import states_in
from .state_graph import StateGraph

MOST_CONDITIONS = 3  # and the same number of effects; longer rules are a chore to read
TRIES = 20
Changes = dict[int, Switch]  # by switch


class RuleChanger:
    """Proposes changes to one solvable board."""

    def __init__(self, graph: StateGraph, stream: Stream) -> None:
        self.graph = graph
        self.stream = stream
        self.switches = graph.board.switches
        self.solution = graph.presses_to(graph.goal)
        self.path = [graph.start]  # the position before each press
        for switch in self.solution:
            self.path.append(list(graph.following(self.path[-1]))[switch])
        self.spare = [switch for switch in range(len(self.switches)) if switch not in self.solution]

    def changed(self, lengthen: bool) -> OrderedBoard:
        """Returns the board with one change.

        Costs and gates `lengthen` the solution; the others mostly hide it better.
        """
        kinds = [self._cost, self._cost, self._gate, self._gate]
        if not lengthen or self.stream.chance(30):
            kinds += [self._exchange, self._trap, self._loosened]
        board = self.graph.board
        for _ in range(TRIES):
            changes = self.stream.choice(kinds)()
            if changes and all(self._is_tidy(new, self.switches[at]) for at, new in changes.items()):
                switches = tuple(changes.get(at, old) for at, old in enumerate(self.switches))
                return OrderedBoard(board.start, board.goal, switches)
        return board

    def _is_tidy(self, new: Switch, old: Switch) -> bool:
        """Whether a changed rule is short, new to the board, and free of contradictions and of idle effects."""
        conditions = new.needs_on + new.needs_off
        effects = new.turns_on + new.turns_off
        if len(set(conditions)) < len(conditions) or len(set(effects)) < len(effects):
            return False
        if len(conditions) > max(MOST_CONDITIONS, len(old.needs_on + old.needs_off)):
            return False
        if not 0 < len(effects) <= max(MOST_CONDITIONS, len(old.turns_on)):
            return False
        if {*new.needs_on} & {*new.turns_on} or {*new.needs_off} & {*new.turns_off}:
            return False
        return new not in self.switches

    def _lit(self, position: int) -> list[int]:
        """Lists the states that a player has lit."""
        return states_in(position & ~self.graph.start)

    def _dark(self, position: int) -> list[int]:
        """Lists the states that a player has yet to light."""
        return states_in(self.graph.goal & ~position)

    def _some(self, states: list[int], percent: int = 100) -> list[int]:
        """Returns one of the states with that chance, and otherwise none."""
        return self.stream.sample(states, 1) if self.stream.chance(percent) else []

    def _moment(self) -> int:
        return self.stream.between(min(1, len(self.solution) - 1), len(self.solution) - 1)

    def _cost(self) -> Changes:
        """Makes a step put out a state, which has to be lit again."""
        moment = self._moment()
        at = self.solution[moment]
        step = self.switches[at]
        spent = self._some(list(step.needs_on), 40) or self._some(self._lit(self.path[moment]))
        return {at: Switch.of(step.needs_on, step.needs_off, step.turns_on, [*step.turns_off, *spent])}

    def _gate(self) -> Changes:
        """Makes a step need a state off that is lit by then. The switch that puts it out looks just like a trap."""
        moment = self._moment()
        at = self.solution[moment]
        step = self.switches[at]
        position = self.path[moment]
        barred = self._some(self._lit(position))
        changes = {at: Switch.of(step.needs_on, [*step.needs_off, *barred], step.turns_on, step.turns_off)}
        if self.spare and self.stream.chance(80):
            changes[self.stream.choice(self.spare)] = self._darkening(position, barred)
        return changes

    def _trap(self) -> Changes:
        position = self.path[self._moment()] if self.stream.chance(60) else self.stream.choice(self.graph.positions)
        gate = self._some(self._lit(position))
        return {self.stream.choice(self.spare): self._darkening(position, gate)} if self.spare and gate else {}

    def _darkening(self, position: int, gate: list[int]) -> Switch:
        """Makes a switch that works in `position`, puts out the state that it is gated on, and may offer another as
        bait.
        """
        lit = self._lit(position)
        dark = self._dark(position)
        return Switch.of(
            gate + self._some(lit, 60), self._some(dark, 25), self._some(dark, 60), gate + self._some(lit, 30)
        )

    def _exchange(self) -> Changes:
        """Gives any switch another condition or effect, perhaps in place of one that it had."""
        at = self.stream.below(len(self.switches))
        kind = self.stream.below(4)
        lists = list(self.switches[at].lists)
        dropped = 1 if self.stream.chance(50) else 0
        kept = self.stream.sample(lists[kind], max(0, len(lists[kind]) - dropped))
        lists[kind] = (*kept, *self._some(self._lit(self.graph.goal)))
        return {at: Switch.of(*lists)}

    def _loosened(self) -> Changes:
        """Takes a condition or an effect from any switch."""
        at = self.stream.below(len(self.switches))
        kind = self.stream.below(4)
        lists = list(self.switches[at].lists)
        lists[kind] = tuple(self.stream.shuffled(lists[kind])[1:])
        return {at: Switch.of(*lists)}
