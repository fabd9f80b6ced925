"""Switch tables: `C: needs 1 2 -4 turns 5`, where a minus sign means off."""

import re

from ...errors import InputError
from ...fields import Json
from ...interface.text.notation import Choices, Fit, Notation, lettered
from ...interface.text.text_blocks import TextBlock, TextRow, words_of
from ...labels import letter, marks, read_marks
from .board import OrderedBoard, States
from .settings import MOST_SWITCHES

_RULE = re.compile(r"(?:needs((?: -?[0-9]{1,2})*) ?)?(?:turns((?: -?[0-9]{1,2})*))?")


class SwitchTable(Notation[OrderedBoard]):
    keys = ("start", "goal")

    def fit(self, block: TextBlock) -> Fit:
        row = block.rows[0]
        return Fit.YES if row.name and row.text.lower().startswith(("needs", "turns")) else Fit.NO

    def read(self, block: TextBlock, choices: Choices) -> Json:
        start, goal = (list(read_marks("".join(words_of(block.keys.get(key, ""))), key)) for key in self.keys)
        if not goal:
            raise InputError("it has no goal; add a line such as goal: ##.#")
        switches = [_switch(row, len(goal)) for row in lettered(block.rows, "switch", MOST_SWITCHES)]
        return {"board": {"start": start or [0] * len(goal), "goal": goal, "switches": switches}}

    def write(self, board: OrderedBoard) -> list[str]:
        lines = [f"start: {marks(board.start)}", f"goal: {marks(board.goal)}"]
        for index, switch in enumerate(board.switches):
            needs = _signed(switch.needs_on, switch.needs_off)
            turns = _signed(switch.turns_on, switch.turns_off)
            rule = f"needs{needs}, turns{turns}" if needs else f"turns{turns}"
            lines.append(f"{letter(index)}: {rule}")
        return lines


def _signed(on: States, off: States) -> str:
    return "".join([*(f" {state + 1}" for state in on), *(f" -{state + 1}" for state in off)])


def _switch(row: TextRow, states: int) -> Json:
    if not (match := _RULE.fullmatch(row.text.lower())):
        raise row.error("must look like C: needs 1 -4, turns 5")
    switch = {}
    for verb, typed in zip(("needs", "turns"), match.groups("")):
        numbers = list(map(int, typed.split()))
        if strange := [abs(number) for number in numbers if not 1 <= abs(number) <= states]:
            raise row.error(f"has state {strange[0]}, but states are numbered from 1 to {states}")
        switch[f"{verb}_on"] = [number - 1 for number in numbers if number > 0]
        switch[f"{verb}_off"] = [-number - 1 for number in numbers if number < 0]
    return switch
