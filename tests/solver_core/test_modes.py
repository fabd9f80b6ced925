"""What every mode owes the shared interface. A new mode is tested by being in the table."""

import json
import re
import subprocess
import sys
import tempfile

import pytest

import puzzle_rooms
from puzzle_rooms import MODES, Puzzle
from puzzle_rooms.solver_core.errors import InputError

every_mode = pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
PRESETS = [(mode.name, preset) for mode in MODES.values() for preset in mode.presets]


def replayed(puzzle):
    rules = puzzle.mode.rules
    board = puzzle.board
    position = rules.start(board)
    for move in puzzle.verdict.solution:
        assert not rules.won(board, position)
        assert move in rules.moves(board, position)
        position = rules.apply(board, position, move)
    return position


@pytest.mark.parametrize(("mode", "preset"), PRESETS)
def test_a_preset_matches_and_its_solution_wins_in_par(mode, preset):
    for puzzle in puzzle_rooms.generate_batch(mode, 2, seed="presets", preset=preset):
        assert puzzle.report["matched"], puzzle.misses
        assert len(puzzle.verdict.solution) == puzzle.verdict.par > 0
        assert puzzle.mode.rules.won(puzzle.board, replayed(puzzle))


@every_mode
def test_a_puzzle_survives_json(mode):
    puzzle = puzzle_rooms.generate(mode.name, seed="json")
    again = Puzzle.read(json.loads(json.dumps(puzzle.entry)))
    assert (again.board, again.fingerprint) == (puzzle.board, puzzle.fingerprint)
    assert again.verdict == puzzle_rooms.solve(again)
    assert mode.rules.write_board(again.board) == puzzle.entry["board"]


@every_mode
def test_recorded_seed_and_settings_give_the_board_again(mode):
    puzzle = puzzle_rooms.generate_batch(mode.name, 3)[2]
    assert puzzle_rooms.generate(mode.name, seed=puzzle.seed, **puzzle.entry["settings"]).entry == puzzle.entry


@every_mode
@pytest.mark.parametrize("stars", [2, 3, 4])
def test_the_default_size_reaches_the_middle_stars(mode, stars):
    assert puzzle_rooms.generate(mode.name, seed="stars", stars=stars).verdict.stars == stars


@every_mode
def test_a_budget_of_one_still_gives_a_playable_board(mode):
    for seed in "abc":
        puzzle = puzzle_rooms.generate(mode.name, seed=seed, max_attempts=1, stars=4)
        assert puzzle.verdict.par > 0
        assert puzzle.report["matched"] == (puzzle.verdict.stars == 4)


@every_mode
def test_a_typed_puzzle_has_a_recipe_of_its_size_and_difficulty(mode):
    made = puzzle_rooms.generate(mode.name, seed="typed")
    typed = Puzzle.read({key: made.entry[key] for key in ("mode", "board", "verdict")})
    other = puzzle_rooms.generate(mode.name, seed="other", **typed.reroll_settings().to_json())
    assert mode.rules.measure(other.verdict) == mode.rules.measure(made.verdict)
    assert mode.rules.settings_like(other.board) == mode.rules.settings_like(made.board)


@every_mode
def test_a_board_with_any_key_spoilt_is_refused_by_name(mode):
    board = puzzle_rooms.generate(mode.name, seed="spoilt").entry["board"]
    for key in board:
        for junk in ("text", -1, [[-1]], 10**9):
            with pytest.raises(InputError):
                mode.rules.read_board(board | {key: junk})


@every_mode
def test_pictures_are_ascii(mode):
    puzzle = puzzle_rooms.generate(mode.name, seed="picture")
    words = [*mode.rules.picture(puzzle.board), mode.rules.name_move(puzzle.board, puzzle.verdict.solution[0])]
    assert len(words) > 2 and all(line.isascii() for line in words)


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    with tempfile.TemporaryFile("w+") as said:  # under Wine, a desktop that bpy starts would keep a pipe open
        subprocess.run([sys.executable, "-c", script], stdout=said, check=True)
        said.seek(0)
        return said.read().split()


def test_the_core_never_loads_blender():
    loaded = modules_after(
        "import pkgutil, importlib, puzzle_rooms.solver_core as core\n"
        "for found in pkgutil.walk_packages(core.__path__, core.__name__ + '.'): importlib.import_module(found.name)"
    )
    assert "puzzle_rooms.solver_core.modes.toggles.algebra" in loaded
    assert not {"bpy", "mathutils", "bmesh"} & set(loaded)


def test_enabling_the_add_on_loads_no_solver():
    loaded = modules_after("import bpy, puzzle_rooms; puzzle_rooms.register(); puzzle_rooms.unregister()")
    of_modes = [name for name in loaded if re.search(r"\.(toggles|ordered|sliding|clear)\.", name)]
    assert of_modes and all(name.endswith(("settings", "toggles.classic", "toggles.grid")) for name in of_modes)


def test_the_table_of_modes_loads_no_solver():
    assert "numpy" not in modules_after("import puzzle_rooms.solver_core.modes")
