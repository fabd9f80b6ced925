"""Reading, playing and rating typed boards."""

from dataclasses import replace

import pytest

from puzzle_rooms.solver_core.errors import InputError
from puzzle_rooms.solver_core.interface.rules import Limits
from puzzle_rooms.solver_core.modes.ordered.board import Switch, rule_in_words
from puzzle_rooms.solver_core.modes.ordered.rules import OrderedRules

RULES = OrderedRules()
CHAIN = [{"turns_on": [0]}, {"needs_on": [0], "turns_on": [1]}, {"needs_on": [1, 0], "needs_off": [2], "turns_on": [2]}]


def typed(*extra):
    return RULES.read_board({"start": [0, 0, 0], "goal": [1, 1, 1], "switches": [*CHAIN, *extra]})


def test_missing_lists_are_empty_and_states_are_sorted():
    assert typed({}).switches[2:] == (Switch((0, 1), (2,), (2,), ()), Switch())


@pytest.mark.parametrize(
    ("switch", "cause"),
    [
        ({"needs_on": [1], "needs_off": [1]}, "needs state 2 both on and off"),
        ({"turns_on": [0, 2], "turns_off": [2]}, "turns state 3 both on and off"),
        ({"turns_on": [3]}, "turns_on"),
        ({"needs_on": [0, 0]}, "twice"),
        ({"needs_off": 0}, "needs_off"),
        ({"needs": [0], "effects": [1]}, "none of the lists"),
        ([0, 1], "object"),
    ],
)
def test_a_bad_switch_is_named(switch, cause):
    with pytest.raises(InputError, match=f"^switch D.*{cause}"):
        typed(switch)


def test_a_board_over_the_limits_is_refused():
    with pytest.raises(InputError, match="1 to 32"):
        typed(*[{}] * 30)
    with pytest.raises(InputError, match="1 to 20"):
        RULES.read_board({"start": [0] * 21, "goal": [1] * 21, "switches": CHAIN})


def test_only_presses_that_change_something_are_moves():
    assert RULES.moves(typed(), (1, 0, 0)) == [1]
    assert RULES.apply(typed(), (1, 0, 0), 0) == (1, 0, 0)


def test_a_blocked_press_names_only_the_unmet_conditions():
    with pytest.raises(InputError, match=r"^switch C is blocked: it needs state 2 on and state 3 off$"):
        RULES.apply(typed(), (1, 0, 1), 2)


def test_rules_read_as_sentences():
    assert rule_in_words(Switch((0, 1, 4), (2,), (), (1,))) == (
        "Needs states 1, 2 and 5 on and state 3 off; turns state 2 off."
    )
    assert rule_in_words(Switch()) == "Needs nothing; does nothing."


def test_the_order_of_switches_does_not_make_another_board():
    board = typed()
    assert repr(RULES.identity(board)) == repr(RULES.identity(replace(board, switches=board.switches[::-1])))
    assert RULES.identity(board) != RULES.identity(replace(board, start=(1, 0, 0)))


def test_a_setback_counts_only_if_no_longer_way_avoids_it():
    spend = {"needs_on": [0], "turns_on": [1, 2], "turns_off": [0]}
    forced = RULES.read_board({"start": [0, 0, 0], "goal": [1, 1, 1], "switches": [CHAIN[0], spend]})
    verdict = RULES.solve(forced, Limits())
    assert (verdict.solution, verdict.facts["setback"]) == ((0, 1, 0), True)
    steps = [{"needs_on": [state], "turns_on": [state + 1]} for state in range(3)]
    switches = [CHAIN[0], spend | {"turns_on": [1, 2, 3]}, *steps]
    verdict = RULES.solve(RULES.read_board({"start": [0] * 4, "goal": [1] * 4, "switches": switches}), Limits())
    assert (verdict.par, verdict.facts["setback"]) == (3, False)
