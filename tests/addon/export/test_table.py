"""The table, played as its page describes it, agrees with `Session`."""

import json

import pytest
from exported import pack_of
from table_games import typed_puzzles, wandering

from puzzle_rooms.addon.export.formats.table import TableWriter
from puzzle_rooms.addon.layouts.modes import layout_of
from puzzle_rooms.addon.settings.look import Look
from puzzle_rooms.solver_core.modes import MODES
from puzzle_rooms.solver_core.packs.puzzle import Puzzle


def stepped(values, action):
    """None if the action is refused."""
    offset = values[action.anchor] if action.anchor >= 0 else 0
    after = list(values)
    if any(values[at + offset] != value for at, value in action.needs):
        return None
    if any(values[at] for run in action.zeros for at in run):
        return None
    for at, value in action.sets:
        after[at + offset] = value
    for at, amount in action.adds:
        after[at] = (after[at] + amount) % action.modulus if action.modulus else after[at] + amount
    return after if after != values else None


def played(values, actions, move):
    name, times = (tuple(move.values())[:2], move["distance"]) if isinstance(move, dict) else (move, 1)
    for _ in range(times):
        values = values and name in actions and stepped(values, actions[name])
    for action in actions.values():
        if values and action.ready >= 0:
            values[action.ready] = int(stepped(values, action) is not None)
    return values


@pytest.mark.parametrize("kind", [*MODES, "typed"])
def test_the_table_makes_the_moves_that_a_session_makes(kind):
    outcomes = set()
    for puzzle in typed_puzzles() if kind == "typed" else pack_of(kind, count=4).puzzles:
        table = layout_of(puzzle, Look()).table
        actions = {each.move[:2] if each.direction else each.move: each for each in table.actions()}
        values = table.values(table.rules.start(table.board), ())
        solved = False
        for step in wandering(puzzle, puzzle.id, 200):
            if step["move"] is not None and not solved:
                assert (played(values, actions, step["move"]) or None) == (step["values"] if step["made"] else None)
                outcomes.add(step["made"])
            values = step["values"]
            solved = step["solved"]
            assert all(values[at] == value for at, value in table.win()) == solved
    assert True in outcomes


def test_the_rules_grow_only_with_the_pieces():
    def bytes_for_a_piece(side):
        pieces = [{"cells": [[x, y, 0]], "direction": "right"} for x in range(side) for y in range(side)]
        puzzle = Puzzle.read({"mode": "clear", "board": {"width": side, "height": side, "pieces": pieces}})
        writer = TableWriter((), None, ())
        actions = [writer.action(each, each.move, 1) for each in layout_of(puzzle, Look()).table.actions()]
        return len(json.dumps(actions)) / len(pieces)

    assert bytes_for_a_piece(60) < 1.2 * bytes_for_a_piece(10)
