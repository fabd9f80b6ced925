"""Editing Ordered."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import astuple, replace

from ..editing.controls import OFF, ON, Button, Change, Section
from ..editing.switches import SwitchEditor, renumbered, with_switch
from ..labels import letter
from .board import Console, Switch
from .settings import MOST_STATES, MOST_SWITCHES


class OrderedEditor(SwitchEditor):
    nouns = {"switch": "switch", "state": "state"}
    most = {"switch": MOST_SWITCHES, "state": MOST_STATES}
    records = {"switch": "switches"}
    blank = Switch()

    def tables(self, board: Console) -> Iterator[Section]:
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


def _cell(board: Console, index: int, verb: str, state: int) -> Button:
    """Each click goes on from nothing to on, to off and back, so a switch never has a state both ways."""
    switch, name = board.switches[index], letter(index)
    on, off = (getattr(switch, f"{verb}_{value}") for value in ("on", "off"))

    def cycled() -> Change:
        new_on = {*on} - {state} if state in on + off else {*on, state}
        new_off = {*off, state} if state in on else {*off} - {state}
        lists = {f"{verb}_on": tuple(sorted(new_on)), f"{verb}_off": tuple(sorted(new_off))}
        return with_switch(board, index, replace(switch, **lists))

    mark = ON if state in on else OFF * (state in off)
    tip = f"Whether switch {name} {verb} state {state + 1} on, off or neither. Click for the next"
    return Button(f"{verb} {name} {state + 1}", mark, tip, cycled, bool(mark))


ORDERED = OrderedEditor()
