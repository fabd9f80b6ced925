"""Light grids with holes, and symmetric starts."""

import random
from itertools import product

import pytest

import puzzle_rooms
from puzzle_rooms import Puzzle, PuzzleError, analyse, generate, generate_batch, solve
from puzzle_rooms.solver_core.interface.editing.editor import Focus
from puzzle_rooms.solver_core.modes.toggles import algebra
from puzzle_rooms.solver_core.modes.toggles.grid import geometry as grid_geometry
from puzzle_rooms.solver_core.packs.edited import edited

RING = ".###./#####/##.##/#####/.###."


def shaped(mode, shape, start=None):
    """Without a `start`, every cell is at 1."""
    rows = shape.split("/")
    start = start or [int(mark == "#") for mark in "".join(rows)]
    board = dict(width=len(rows[0]), height=len(rows), shape=shape, start=start, goal=[0] * len(start))
    return Puzzle.read({"mode": mode, "board": board})


def after(puzzle, *edits):
    for edit in edits:
        puzzle = edited(puzzle, puzzle.mode.parts.editor.change(puzzle.board, edit, Focus()))
    return puzzle


@pytest.fixture
def always_split(monkeypatch):
    """Boards that brute force can check have too few solutions to be split into groups."""
    monkeypatch.setattr(algebra, "FEWEST_SPLIT", 2)
    grid_geometry.geometry_of.cache_clear()
    yield
    grid_geometry.geometry_of.cache_clear()


@pytest.mark.usefixtures("always_split")
@pytest.mark.parametrize(("mode", "modulus", "size"), [("lights_out", 2, 8), ("trilight", 3, 6)])
def test_solutions_agree_with_brute_force(mode, modulus, size):
    dice = random.Random(mode)
    ambiguous = 0
    for _ in range(40):
        cells = sorted(dice.sample(range(15), size))
        near = [[abs(a % 5 - b % 5) + abs(a // 5 - b // 5) <= 1 for b in cells] for a in cells]

        def start_of(presses, near=near):
            return [-sum(times * hit for times, hit in zip(presses, row)) % modulus for row in near]

        start = start_of(dice.choices(range(modulus), k=size))
        wins = [presses for presses in product(range(modulus), repeat=size) if start_of(presses) == start]
        wins = [tuple(cell for cell, times in zip(cells, presses) for _ in range(times)) for presses in wins]
        shape = "/".join("".join(".#"[y * 5 + x in cells] for x in range(5)) for y in range(3))
        analysis = analyse(shaped(mode, shape, [dict(zip(cells, start)).get(at, 0) for at in range(15)]), listed=99)
        assert list(analysis.solutions) == sorted(wins, key=lambda moves: (len(moves), moves))
        assert (analysis.verdict.par, analysis.verdict.solution_count) == (min(map(len, wins)), len(wins))
        assert [at for at, role in enumerate(analysis.roles) if role != "hole"] == cells
        ambiguous += len(wins) > 1
    assert ambiguous > 3


def test_many_islands_are_solved_listed_and_rated():
    analysis = analyse(shaped("lights_out", "/".join(["##." * 5 + ".", "." * 16] * 8)))
    assert (analysis.verdict.par, analysis.verdict.solution_count, analysis.verdict.stars) == (40, 2**40, 3)
    assert [moves[-2:] for moves in analysis.solutions[:3]] == [(233, 236), (233, 237), (234, 236)]
    assert "Row 1 takes 5 presses." in analysis.hints


def test_a_part_with_too_many_solutions_is_undecided(monkeypatch):
    monkeypatch.setattr(algebra, "MOST_LISTED", 8)
    grid_geometry.geometry_of.cache_clear()
    verdict = solve(shaped("lights_out", "####./####./####./####."))
    assert (verdict.solvable, verdict.par, verdict.count_complete) == (None, None, False)
    with pytest.raises(PuzzleError, match="too many solutions"):
        generate("lights_out", shape="####./####./####./####.")


def test_a_lit_hole_is_refused():
    with pytest.raises(PuzzleError, match="start must be 0 at row 1, column 2"):
        shaped("lights_out", "#./##", [0, 1, 0, 0])


def test_a_hole_is_not_pressed_or_counted_in_play():
    session = puzzle_rooms.Session(generate("trilight", seed="ring", shape=RING))
    assert not session.move(12) and len(session.moves()) == 20
    assert session.objective == "Make every cell fully lit" and " of 20 cells" in session.counter


def test_a_margin_of_holes_makes_no_new_board():
    assert shaped("lights_out", "##./#../...").fingerprint == shaped("lights_out", ".#/##").fingerprint
    assert shaped("lights_out", "##/##", [1, 1, 1, 0]).fingerprint != shaped("lights_out", "##/#.").fingerprint


def test_holes_and_sizes_are_edited_and_survive_a_reroll():
    full = generate("lights_out", seed="edit", width=3, height=3)
    holed = after(full, "hole r2c2", "add column", "drop row")
    assert (holed.board.shape, holed.board.goal) == ("####/#.##", (1, 1, 1, 1, 1, 0, 1, 1))
    assert holed.board.start == (*full.board.start[:3], 1, full.board.start[3], 0, full.board.start[5], 1)
    assert generate("lights_out", **holed.reroll_settings().to_json()).board.shape == "####/#.##"
    assert after(holed, "start lit").board.start == holed.board.goal
    assert "shape" not in after(holed, "hole r2c2").entry["board"]
    with pytest.raises(PuzzleError, match="r2c2 is a hole"):
        after(holed, "start r2c2")


@pytest.mark.parametrize(
    ("mode", "settings"),
    [
        ("lights_out", dict(stars=4)),
        ("lights_out", dict(width=6, height=6, par_target=12)),
        ("lights_out", dict(pattern="##.../.#.../..#../....#/#...#", width=5, height=5, par_min=5)),
        ("trilight", dict(shape=RING, par_min=10)),
        ("trilight", dict(width=5, height=3, scramble=7)),
    ],
)
def test_a_symmetric_start_is_its_own_mirror_image(mode, settings):
    for puzzle in generate_batch(mode, 3, seed="mirror", symmetric=True, **settings):
        assert not puzzle.misses and all(row == row[::-1] for row in puzzle.board.rows(puzzle.board.start))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [(dict(shape="###/##./##."), "not its own mirror image"), (dict(width=6, height=6, par_target=7), "must be even")],
)
def test_a_symmetry_that_cannot_hold_is_explained(settings, cause):
    assert cause in generate("lights_out", seed="mirror", symmetric=True, **settings).misses[0]
