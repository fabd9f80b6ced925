"""Lever doors that can be reasoned out."""

import random
from itertools import combinations

import pytest

import puzzle_rooms
from puzzle_rooms.solver_core.modes.toggles.classic.deduction import is_deducible


def by_definition(switches, states):
    lasers = [{lever for lever, rule in enumerate(switches) if laser in rule} for laser in range(states)]
    unsettled = set(range(len(switches)))
    for _ in switches:
        for levers in [*lasers, *(first ^ second for first, second in combinations(lasers, 2))]:
            if len(levers & unsettled) == 1:
                unsettled -= levers
    return not unsettled


def door(start, *switches):
    board = {"start": start, "goal": [0] * len(start), "switches": list(switches)}
    return puzzle_rooms.Puzzle.read({"mode": "classic", "board": board})


def test_the_clues_agree_with_the_definition():
    rng = random.Random("clues")
    answers = []
    for _ in range(400):
        states = rng.randint(1, 7)
        switches = [rng.sample(range(states), rng.randint(0, states)) for _ in range(rng.randint(1, states + 1))]
        answers.append(is_deducible(switches))
        assert answers[-1] == by_definition(switches, states)
    assert 50 < sum(answers) < 350


@pytest.mark.parametrize(
    "settings",
    [
        *({"preset": name} for name in ("first", "easy", "medium", "hard")),
        *({"deducible": True, "states": size, "switches": size} for size in (2, 3, 14, 32)),
        {"deducible": True, "preset": "expert"},
        {"deducible": True, "states": 20, "switches": 9, "start": "mixed", "solution": "A,C,D"},
        {"deducible": True, "dummies": "none", "goal": "all_on"},
    ],
    ids=str,
)
def test_generated_doors_are_deducible(settings):
    for seed in "abc":
        puzzle = puzzle_rooms.generate("classic", seed=seed, **settings)
        assert not puzzle.misses and puzzle.verdict.unique
        assert by_definition(puzzle.board.switches, len(puzzle.board.start))


@pytest.mark.parametrize("settings", [{"states": 4, "switches": 6}, {"solution_style": "few"}], ids=str)
def test_a_door_with_several_solutions_cannot_be_deducible(settings):
    asked = puzzle_rooms.generate("classic", seed="a", deducible=True, **settings)
    assert "turn off deducible" in asked.misses[0] and asked.report["attempts"] < 50
    from_preset = puzzle_rooms.generate("classic", seed="a", preset="easy", **settings)
    assert not from_preset.entry["settings"]["deducible"]


def test_the_analysis_gives_the_chain_of_reasons():
    notes = puzzle_rooms.analyse(door([1, 1, 1], [0, 1, 2], [0, 1], [1, 2])).sections["Reasoning"]
    assert [note[:2] for note in notes] == [
        ("Needs guessing", "no"),
        ("1. Only lever B flips just one of lasers 2 and 3. Both are on, so leave lever B alone.", False),
        ("2. Of the levers left, only lever A flips laser 1. That is on, so pull lever A.", False),
        ("The door is now open.", False),
    ]


def test_the_hints_say_where_guessing_starts():
    hints = puzzle_rooms.hints(door([1, 1, 1], [0], [1, 2], [1, 2]))
    assert "Only lever A flips laser 1. That is on, so pull lever A." in hints
    assert "No laser or pair of lasers settles levers B and C, so they take guessing or algebra." in hints
