"""The analysis of Ordered. Its solutions are the shortest sequences."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from ...interface.analyser import MOST_NAMED, SequenceAnalyser, not_needed
from ...interface.analysis_items import Fact, Figure, Item, Note, SolutionRole, Tile
from ...interface.rules import Limits
from ...labels import letter
from ..common import switch_analysis
from .board import OrderedBoard, Position, Switch, rule_in_words, states_in_words
from .challenge import rate_ordered
from .packed import states_in
from .state_graph import OutOfStates, StateGraph

MATRIX_LEGEND = "1 needs it on, 0 needs it off; + turns it on, - turns it off."


class OrderedAnalyser(SequenceAnalyser[OrderedBoard, Position, int, int]):
    modest_states = 30_000
    move_noun = "press"

    def figure(self, position: Position, coming: int | None = None) -> Figure:
        return switch_analysis.lamps(position)

    def board_items(self) -> Iterator[Item]:
        states = range(len(self.board.start))
        rows = ([_matrix_tile(switch, state) for state in states] for switch in self.board.switches)
        yield switch_analysis.matrix(self.board.start, self.board.goal, rows)
        yield Note(MATRIX_LEGEND)

    def rule_items(self) -> Iterator[Item]:
        for index, switch in enumerate(self.board.switches):
            yield Note(f"{letter(index)} n{rule_in_words(switch)[1:]}")

    def diagnostics(self) -> Iterator[Item]:
        rules = self.board.switches
        return switch_analysis.wiring([switch.touched for switch in rules], rules, len(self.board.start), "state")

    def search(self, limits: Limits) -> bool:
        try:
            self._graph = StateGraph(self.board, limits)
        except OutOfStates:
            return False
        self._routes = list(self._graph.capped_routes(1))[::-1]
        self._roles = self._find_roles()
        return True

    def origin(self) -> int:
        return self._graph.start

    def onward(self, node: int, depth: int) -> Iterator[tuple[int, int]]:
        self._graph.tick()
        return (turn for turn in enumerate(self._graph.following(node)) if turn[1] in self._routes[depth + 1])

    def roles(self) -> list[SolutionRole]:
        return self._roles

    def _find_roles(self) -> list[SolutionRole]:
        """Gives each switch its role.

        A required one is in every shortest sequence, and an optional one in some. Of the rest, a trap can really turn a
        state off, and a decoy cannot.
        """
        ever_pressed = 0
        always_pressed = {self._graph.goal: 0}  # switches as bits; the second from each position on
        for depth in reversed(range(len(self._routes) - 1)):
            ahead = always_pressed
            always_pressed = dict.fromkeys(self._routes[depth], -1)
            for position in always_pressed:
                for index, after in self.onward(position, depth):
                    ever_pressed |= 1 << index
                    always_pressed[position] &= ahead[after] | 1 << index
        required = always_pressed[self.origin()]
        undoers = self._graph.undoers()

        def role(index: int) -> SolutionRole:
            if ever_pressed >> index & 1:
                return "required" if required >> index & 1 else "optional"
            return "trap" if index in undoers else "decoy"

        return list(map(role, range(len(self.board.switches))))

    def mindless_strategy(self) -> str:
        return rate_ordered(self._graph).strategy

    @cached_property
    def _setbacks(self) -> list[tuple[int, int, list[int]]]:
        """The presses of the best solution that darken wanted states: the number, the switch and the states."""
        graph = self._graph
        found = []
        position = graph.start
        for number, switch in enumerate(self.verdict.solution if graph.has_setback else (), 1):
            before = position
            position = list(graph.following(position))[switch]
            if darkened := states_in(before & ~position & graph.goal):
                found.append((number, switch, darkened))
        return found

    def _setback_hints(self) -> Iterator[str]:
        if not self._setbacks:
            return
        yield "There is a setback: a state that the goal wants on has to go off on the way."
        suspects = dict.fromkeys(state for _, _, darkened in self._setbacks for state in darkened)
        for state in islice((state for state in suspects if self._graph.must_darken(1 << state)), 2):
            yield f"State {state + 1} has to go off, and come on again later."

    def design_notes(self) -> Iterator[Item]:
        told = [f"{letter(at)} turns {states_in_words(states)} off at press {n}" for n, at, states in self._setbacks]
        if len(told) > MOST_NAMED:
            told[MOST_NAMED:] = [f"and {len(told) - MOST_NAMED:,} more"]
        yield Fact("Setbacks", "; ".join(told) or "none is needed")
        if not self.verdict.flaw:
            yield Note("A player can never get stuck.")

    def hints(self) -> Iterator[str]:
        if spare := self.having("decoy", "trap"):
            yield not_needed(len(spare), "switches")
        yield self.least_moves()
        yield from self._setback_hints()
        yield from (f"Switch {letter(at)} is not needed." for at in self.having("decoy")[:2])
        yield from (f"Switch {letter(at)} is a trap: it turns a state off." for at in self.having("trap")[:2])
        if required := [at for at in self.having("required") if at not in self.openings]:
            yield f"Every shortest solution presses {letter(required[0])}."
        yield from self.opening_hints()


def _matrix_tile(switch: Switch, state: int) -> Tile:
    signs = {"1": switch.needs_on, "0": switch.needs_off, "+": switch.turns_on, "-": switch.turns_off}
    text = "".join(sign for sign, states in signs.items() if state in states)
    return Tile(text=text) if text else Tile("floor")
