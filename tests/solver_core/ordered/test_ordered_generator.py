"""Generated boards, judged by playing every press that a player can make."""

import random
from collections import Counter

import pytest
from model_players import must_darken

import puzzle_rooms
from puzzle_rooms.solver_core.modes.ordered import ORDERED
from puzzle_rooms.solver_core.modes.ordered.settings import OrderedSettings

RULES = ORDERED.rules


def generate(seed="test", **settings):
    return puzzle_rooms.generate("ordered", seed=seed, **settings)


def batch(count, **settings):
    return puzzle_rooms.generate_batch("ordered", count, seed="batch", **settings)


def costs(board):
    """For each switch, the changes that its presses can make to the distance from the goal."""
    presses = []
    queue = [board.start]
    for position in queue:
        for move in RULES.moves(board, position) if position != board.goal else ():
            presses.append((position, move, after := RULES.apply(board, position, move)))
            queue += [after] * (after not in queue)
    distance = {board.goal: 0}
    while nearer := {old: distance[new] + 1 for old, _, new in presses if new in distance and old not in distance}:
        distance |= nearer
    assert len(distance) == len(queue), "a player can get stuck"
    return [
        {distance[new] - distance[old] for old, move, new in presses if move == at} for at in range(len(board.switches))
    ]


@pytest.mark.parametrize("traps", ["none", "allow", "require"])
def test_decoys_never_help_and_traps_always_cost(traps):
    seen = Counter()
    for puzzle in batch(25, states=9, switches=12, traps=traps, setbacks="none"):
        roles = puzzle_rooms.analyse(puzzle).roles
        for switch, role, cost in zip(puzzle.board.switches, roles, costs(puzzle.board)):
            assert bool(switch.turns_off) == (role == "trap")
            assert min(cost) > 0 if role == "trap" else cost <= {0} if role == "decoy" else cost == {-1}
            seen[role, bool(cost)] += 1
        seen["trapped"] += "trap" in roles
    assert seen["trapped"] in {"none": [0], "allow": range(1, 25), "require": [25]}[traps]
    assert seen["decoy", True] > 20 and seen["decoy", False] > 20


def test_every_possible_request_is_met():
    draw = random.Random(4)
    for states in (2, 3, 4, 7, 13, 20):
        for switches in (2, 3, 5, 11, 32):
            for traps in ("none", "allow", "require"):
                size = dict(states=states, switches=switches, traps=traps)
                pars = OrderedSettings(**size).chain_pars()
                for par in (0, pars[0], pars[-1]) if pars else ():
                    puzzle = generate(**size, par_target=par, unique=draw.random() < 0.5)
                    assert not puzzle.misses, (size, par)
                    assert set().union(*(switch.touched for switch in puzzle.board.switches)) == set(range(states))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (dict(states=3, switches=9, par_target=4, setbacks="none"), "par 3 at most"),
        (dict(states=3, switches=9, par_target=6), "par 5 at most"),
        (dict(switches=5, par_min=5, traps="require", setbacks="none"), "par 4 at most"),
        (dict(switches=2, traps="require"), "add a switch"),
        (dict(par_target=1, traps="require"), "no room for traps"),
        (dict(states=4, stars=5), "add states"),
        (dict(stars=4, traps="none"), "needs a setback"),
        (dict(setbacks="require", traps="none"), "nothing turns a state off"),
        (dict(setbacks="require", par_max=2), "no room for a setback"),
        (dict(stars=1, par_min=7), "lower par"),
    ],
)
def test_an_impossible_request_is_explained_at_once(settings, cause):
    puzzle = generate(**settings)
    assert cause in puzzle.misses[0] and puzzle.verdict.solvable
    assert puzzle.report["attempts"] < 50


def test_misses_are_judged_from_the_board():
    puzzle = generate(traps="require")
    generator = ORDERED.generator(OrderedSettings(states=9, traps="none"))
    assert [miss.setting for miss in generator.misses(puzzle.board, puzzle.verdict)] == ["states", "traps"]


@pytest.mark.parametrize("settings", [dict(setbacks="require"), dict(stars=4, traps="require"), dict(par_target=11)])
def test_a_setback_is_real_and_leaves_no_dead_end(settings):
    for puzzle in batch(3, **settings):
        assert not puzzle.misses and puzzle.verdict.facts["setback"]
        assert must_darken(puzzle, [state for state, on in enumerate(puzzle.board.goal) if on])
        assert any(-1 in cost and switch.turns_off for switch, cost in zip(puzzle.board.switches, costs(puzzle.board)))
        assert "traps" not in settings or "trap" in puzzle_rooms.analyse(puzzle).roles


def test_boards_differ_in_structure_and_numbers_give_nothing_away():
    puzzles = batch(200, par_target=6, setbacks="none")
    assert len({puzzle.verdict.solution_count for puzzle in puzzles}) > 10
    last_switches = Counter(puzzle.verdict.solution[-1] for puzzle in puzzles)
    last_states = Counter(
        state for puzzle in puzzles for state in puzzle.board.switches[puzzle.verdict.solution[-1]].turns_on
    )
    for tally, choices in ((last_switches, 10), (last_states, 8)):
        assert len(tally) == choices and max(tally.values()) < 2 * tally.total() / choices


@pytest.mark.every_blender
def test_seeds_are_pinned():
    """If this fails on purpose, raise the generator's version."""
    assert [generate("pin", preset=preset).fingerprint for preset in ORDERED.presets] == [
        "0ab4ba29af69067e",
        "ecdd337a9081fbc2",
        "8421ac1c010f23d3",
        "dfb2d2bf50cb2b51",
        "debbc67b96d9a9a7",
    ]
