"""Editing Ordered."""

from collections.abc import Iterator
from dataclasses import astuple, replace

from ...interface.editing.editor import OFF, ON, Button, Change, Section
from ...interface.roles import Role
from ...interface.settings import Settings
from ...labels import letter
from ..common.switch_editor import SwitchEditor, renumbered, with_switch
from .board import OrderedBoard, Switch
from .settings import MOST_STATES, MOST_SWITCHES, OrderedSettings


class OrderedEditor(SwitchEditor[OrderedBoard]):
    nouns = {Role.SWITCH: "switch", Role.STATE: "state"}
    most = {Role.SWITCH: MOST_SWITCHES, Role.STATE: MOST_STATES}
    records = {Role.SWITCH: "switches"}
    blank = Switch()

    def blank_board(self, settings: Settings) -> OrderedBoard:
        assert isinstance(settings, OrderedSettings)
        return OrderedBoard((0,) * settings.states, (1,) * settings.states, (Switch(),) * settings.switches)

    def tables(self, board: OrderedBoard) -> Iterator[Section]:
        states = range(len(board.start))
        yield Section("States", [*self.value_rows(board), self.removal_row(board)], len(states))
        for title, verb in (("Conditions", "needs"), ("Effects", "turns")):
            rows = [
                self.switch_row(board, switch, [_cell(board, switch, verb, state) for state in states])
                for switch in range(len(board.switches))
            ]
            yield Section(title, rows, len(states), f"{ON} {verb} it on, {OFF} {verb} it off")

    def without_state(self, switch: Switch, state: int) -> Switch:
        return Switch(*(renumbered(states, state) for states in astuple(switch)))


def _cell(board: OrderedBoard, index: int, verb: str, state: int) -> Button:
    """Makes a button whose clicks go from nothing to on, to off and back, so a switch never has a state both ways."""
    switch = board.switches[index]
    name = letter(index)
    on, off = (getattr(switch, f"{verb}_{value}") for value in ("on", "off"))

    def cycled() -> Change:
        new_on = {*on} - {state} if state in on + off else {*on, state}
        new_off = {*off, state} if state in on else {*off} - {state}
        lists = {f"{verb}_on": tuple(sorted(new_on)), f"{verb}_off": tuple(sorted(new_off))}
        return with_switch(board, index, replace(switch, **lists))

    mark = ""
    if state in on:
        mark = ON
    elif state in off:
        mark = OFF
    tip = f"Whether switch {name} {verb} state {state + 1} on, off or neither. Click for the next"
    return Button(f"{verb} {name} {state + 1}", mark, tip, cycled, bool(mark))
