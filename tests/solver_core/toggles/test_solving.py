"""The linear algebra, held to brute force."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzle_rooms
from puzzle_rooms import Puzzle


def winning_presses(start, goal, reach, modulus):
    for presses in product(range(modulus), repeat=len(reach)):
        values = list(start)
        for states, times in zip(reach, presses):
            for state in states:
                values[state] += times
        if [value % modulus for value in values] == goal:
            yield presses


def check(mode, board, reach, modulus):
    wins = list(winning_presses(board["start"], board["goal"], reach, modulus))
    verdict = puzzle_rooms.solve({"mode": mode, "board": board})
    assert (verdict.solvable, verdict.solution_count) == (bool(wins), len(wins))
    assert verdict.par == min(map(sum, wins), default=None)
    assert not wins or tuple(map(verdict.solution.count, range(len(reach)))) in wins
    return wins, verdict


@given(st.data(), st.integers(1, 6), st.integers(1, 9))
def test_classic(data, states, switches):
    values = st.lists(st.integers(0, 1), min_size=states, max_size=states)
    rules = st.lists(st.lists(st.integers(0, states - 1), unique=True), min_size=switches, max_size=switches)
    board = {"start": data.draw(values), "goal": data.draw(values), "switches": data.draw(rules)}
    wins, verdict = check("classic", board, board["switches"], 2)
    if wins:
        door = Puzzle.read({"mode": "classic", "board": board}).board
        assert door.dummies(verdict.solution) == [at for at, uses in enumerate(zip(*wins)) if not any(uses)]


@pytest.mark.parametrize(
    ("mode", "modulus", "sizes"),
    [("lights_out", 2, [(2, 3), (3, 3), (5, 2), (1, 5)]), ("trilight", 3, [(2, 2), (3, 2), (1, 5)])],
)
@given(data=st.data())
def test_grids(data, mode, modulus, sizes):
    width, height = data.draw(st.sampled_from(sizes))
    cells = [(x, y) for y in range(height) for x in range(width)]
    reach = [[at for at, (a, b) in enumerate(cells) if abs(a - x) + abs(b - y) <= 1] for x, y in cells]
    values = st.lists(st.integers(0, modulus - 1), min_size=len(cells), max_size=len(cells))
    check(
        mode, {"width": width, "height": height, "start": data.draw(values), "goal": data.draw(values)}, reach, modulus
    )


def test_thirty_two_levers_on_two_lasers():
    board = {"start": [1, 1], "goal": [0, 0], "switches": [[0], [1]] * 15 + [[0], [0, 1]]}
    verdict = puzzle_rooms.solve({"mode": "classic", "board": board})
    assert (verdict.solution, verdict.solution_count) == ((31,), 2**30)
