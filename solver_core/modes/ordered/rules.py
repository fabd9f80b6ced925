"""How Ordered boards are read, played, solved and shown."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from ... import fields
from ...errors import InputError, about
from ...fields import Json
from ...interface.rules import Limits, Rules
from ...interface.verdict import Verdict, stars_for
from ...labels import counted, letter, marks
from ..common.challenge import STAR_BANDS
from .board import OrderedBoard, Position, Switch, rule_in_words, states_in_words, values_in_words
from .challenge import rate_ordered
from .packed import states_in
from .settings import MOST_STATES, MOST_SWITCHES
from .state_graph import OutOfStates, Presses, StateGraph

SWITCH_KEYS = ("needs_on", "needs_off", "turns_on", "turns_off")
MOST_PRESSES_TOLD = 100


class OrderedRules(Rules[OrderedBoard, Position, int]):
    star_bands = STAR_BANDS
    facts = ("challenge", "states_explored", "traps", "setback", "dead_end")

    def read_board(self, data: Json) -> OrderedBoard:
        states = len(fields.listed(data.get("start"), "start", 1, MOST_STATES))
        start, goal = (fields.wholes(data.get(key), key, states, 1) for key in ("start", "goal"))
        rules = enumerate(fields.listed(data.get("switches"), "switches", 1, MOST_SWITCHES))
        return OrderedBoard(
            start, goal, tuple(_read_switch(rule, f"switch {letter(at)}", states) for at, rule in rules)
        )

    def write_board(self, board: OrderedBoard) -> Json:
        switches = [{key: list(getattr(switch, key)) for key in SWITCH_KEYS} for switch in board.switches]
        return {"start": list(board.start), "goal": list(board.goal), "switches": switches}

    def read_move(self, board: OrderedBoard, data: object) -> int:
        return fields.whole(data, "a move", 0, len(board.switches) - 1)

    def start(self, board: OrderedBoard) -> Position:
        return board.start

    def moves(self, board: OrderedBoard, position: Position) -> Iterable[int]:
        return [
            move
            for move, switch in enumerate(board.switches)
            if not _unmet(switch, position) and self.apply(board, position, move) != position
        ]

    def apply(self, board: OrderedBoard, position: Position, move: int) -> Position:
        switch = board.switches[move]
        if unmet := _unmet(switch, position):
            raise InputError(f"switch {letter(move)} is blocked: it needs {unmet}")
        return tuple(
            int(state in switch.turns_on or (on and state not in switch.turns_off)) for state, on in enumerate(position)
        )

    def sidecar_keys(self, board: OrderedBoard) -> Json:
        when = "A switch works while its needs_on are on and its needs_off are off."
        return {
            "rules": {"move": f"{when} It sets turns_on, and clears turns_off.", "win": "The values equal the goal."}
        }

    def won(self, board: OrderedBoard, position: Position) -> bool:
        return position == board.goal

    def solve(self, board: OrderedBoard, limits: Limits) -> Verdict:
        try:
            graph = StateGraph(board, limits)
        except OutOfStates as error:
            return Verdict(None, count_complete=False, facts={"states_explored": limits.max_states}, flaw=str(error))
        facts: Json = {"states_explored": len(graph.positions)}
        if graph.par is None:
            return Verdict(False, facts=facts, flaw=_why_unsolvable(graph))
        count = graph.solution_count()
        flaw = ""
        facts["traps"] = len(graph.undoers())
        facts["setback"] = graph.has_setback
        facts["challenge"] = rate_ordered(graph).challenge
        if (dead_end := graph.dead_end()) is not None:
            presses = graph.presses_to(dead_end)
            facts["dead_end"] = list(presses)
            flaw = _dead_end_in_words(presses)
        stars = stars_for(facts["challenge"], self.star_bands)
        return Verdict(True, graph.par, count, True, stars, graph.presses_to(graph.goal), facts, flaw)

    def identity(self, board: OrderedBoard) -> object:
        return board.standard_form.table

    def settings_like(self, board: OrderedBoard) -> Json:
        trapped = any(switch.turns_off for switch in board.switches)
        return {"states": len(board.start), "switches": len(board.switches), "traps": "require" if trapped else "none"}

    def size_in_words(self, board: OrderedBoard) -> str:
        return f"{counted(len(board.start), 'state')}, {counted(len(board.switches), 'switch')}"

    def picture(self, board: OrderedBoard) -> list[str]:
        numbers = [str(state + 1) for state in range(len(board.start))]
        rows = {"state": numbers, "start": list(marks(board.start)), "goal": list(marks(board.goal))}
        return [
            *(f"{name:6}{' '.join(cell.rjust(len(numbers[-1])) for cell in cells)}" for name, cells in rows.items()),
            *(f"{letter(at):6}{rule_in_words(switch)}" for at, switch in enumerate(board.switches)),
        ]

    def name_move(self, board: OrderedBoard, move: int) -> str:
        return letter(move)


def _read_switch(data: object, name: str, states: int) -> Switch:
    rule = fields.record(data, name)
    with about(name):
        if rule and rule.keys().isdisjoint(SWITCH_KEYS):
            raise InputError(f"it has none of the lists {', '.join(SWITCH_KEYS)}")
        lists = (() if rule.get(key) is None else fields.indices(rule[key], key, states) for key in SWITCH_KEYS)
        switch = Switch.of(*lists)
        if both := [state for state in switch.needs_on if state in switch.needs_off]:
            raise InputError(f"it needs {states_in_words(both)} both on and off: needs_on and needs_off share {both}")
        if both := [state for state in switch.turns_on if state in switch.turns_off]:
            raise InputError(f"it turns {states_in_words(both)} both on and off: turns_on and turns_off share {both}")
    return switch


def _unmet(switch: Switch, position: Position) -> str:
    """Names the conditions of a switch that do not hold; empty if it can be pressed."""
    return values_in_words(
        [state for state in switch.needs_on if not position[state]],
        [state for state in switch.needs_off if position[state]],
    )


def _why_unsolvable(graph: StateGraph) -> str:
    ever_changed = reduce(or_, map(graph.start.__xor__, graph.positions))
    stuck = (graph.start ^ graph.goal) & ~ever_changed
    if never := values_in_words(states_in(stuck & graph.goal), states_in(stuck & graph.start)):
        return f"no sequence of presses turns {never}"
    return "no sequence of presses gives every state its goal value at once"


def _dead_end_in_words(presses: Presses) -> str:
    told = ", ".join(map(letter, presses[:MOST_PRESSES_TOLD]))
    if len(presses) > MOST_PRESSES_TOLD:
        told += f" and {len(presses) - MOST_PRESSES_TOLD:,} more (see dead_end in the verdict)"
    return f"a player can get stuck: after pressing {told} the goal can no longer be reached"
