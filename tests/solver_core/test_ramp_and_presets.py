import json
import os

import pytest

import puzzle_rooms
from puzzle_rooms import MODES, PuzzleError, generate, generate_batch
from puzzle_rooms.solver_core.generation import preset_folders
from puzzle_rooms.solver_core.generation.batch import Batch, slots_of
from puzzle_rooms.solver_core.generation.presets import delete_preset, preset_values, read_settings, save_preset
from puzzle_rooms.solver_core.packs.verify import verify


def measures(puzzles):
    return [puzzle.mode.rules.measure(puzzle.verdict) for puzzle in puzzles]


@pytest.mark.parametrize("mode", MODES)
def test_a_ramp_rises_with_no_window_and_each_slot_can_be_drawn_again(mode):
    puzzles = generate_batch(mode, 3, seed="up", ramp=True)
    low, middle, high = measures(puzzles)
    assert low < middle < high and not any(puzzle.misses for puzzle in puzzles)
    assert puzzles[0].verdict.stars < puzzles[-1].verdict.stars
    assert generate(mode, seed=puzzles[1].seed, **puzzles[1].entry["settings"]) == puzzles[1]


@pytest.mark.parametrize(
    ("count", "settings", "pars"),
    [
        (6, dict(par_min=3, par_max=5), [3, 3, 4, 4, 5, 5]),
        (3, dict(par_min=1, par_max=11), [1, 6, 11]),
        (3, dict(stars=3), [7, 8, 9]),
        (1, dict(par_min=4, par_max=9), [4]),
    ],
)
def test_a_ramp_spans_what_was_asked(count, settings, pars):
    assert measures(generate_batch("lights_out", count, seed="up", ramp=True, **settings)) == pars


def test_a_ramp_climbs_to_the_exact_par_of_a_preset():
    assert measures(generate_batch("classic", 2, seed="up", preset="hard", ramp=True)) == [2, 5]


def test_a_ramp_with_no_room_says_so():
    with pytest.raises(PuzzleError, match=r"room to rise.*only par 4"):
        generate_batch("classic", 3, ramp=True, par_target=4)


def test_a_ramp_is_the_same_across_jobs_and_shards():
    mode = MODES["lights_out"]
    whole = generate_batch(mode.name, 7, seed="up", ramp=True, jobs=2)
    shards = (Batch(mode, mode.settings(), "up", slots_of(7, shard, 3), ramp=slots_of(7)) for shard in (1, 2, 3))
    assert [puzzle for shard in shards for puzzle in shard.run()] == whole


def test_a_board_that_outgrows_its_share_of_memory_gets_all_of_it(monkeypatch):
    from puzzle_rooms.solver_core.modes.sliding.search import solver
    from puzzle_rooms.solver_core.workers import pool

    puzzles = generate_batch("klotski", 3, seed="big", preset="easy")
    alone = list(verify(puzzles))
    most = max(result.verdict.facts["states_explored"] for result in alone)
    monkeypatch.setattr(solver, "BUDGET_STATES", 2 * most)
    monkeypatch.setattr(solver, "SHARED_WORDS", 100)
    monkeypatch.setattr(pool, "in_workers", lambda work, items, report, jobs: work(items, report))  # sees the patches
    budgets = []
    search = solver.search
    monkeypatch.setattr(solver, "search", lambda *args, **more: budgets.append(args[1]) or search(*args, **more))
    assert list(verify(puzzles, jobs=2)) == alone
    assert budgets[-1] == 2 * most and budgets == sorted(budgets) and budgets.count(most // 2) == 3


def test_a_preset_of_ones_own(own_presets):
    mode = MODES["lights_out"]
    settings, _ = read_settings(mode, dict(width=3, par_target=4))
    assert save_preset(mode, " My Wing-2", settings).parent == own_presets
    assert generate(mode.name, seed="a", preset="my wing 2") == generate(mode.name, seed="a", width=3, par_target=4)
    assert generate(mode.name, preset="my_wing_2", par_max=2).verdict.par <= 2
    with pytest.raises(PuzzleError, match="preset must be one of"):
        generate("trilight", preset="my_wing_2")
    delete_preset(mode, "MY WING 2")
    assert not list(own_presets.iterdir())


@pytest.mark.parametrize("name", ["", "../up", "a.b", "x" * 41, "Easy", "a\0"])
def test_an_unsafe_or_built_in_name_is_refused(name, own_presets):
    with pytest.raises(PuzzleError):
        save_preset(MODES["classic"], name, MODES["classic"].settings())
    assert not own_presets.exists()


@pytest.mark.parametrize("text", ["{", "[1]", '{"states": "many"}'])
def test_a_damaged_preset_is_named(text):
    save_preset(MODES["classic"], "mine", MODES["classic"].settings()).write_text(text)
    with pytest.raises(PuzzleError, match=r"classic\.mine\.json"):
        puzzle_rooms.generate("classic", preset="mine")


def test_the_extension_saves_in_its_user_folder_and_every_folder_is_read(tmp_path, monkeypatch):
    monkeypatch.delenv(preset_folders.FOLDER_VARIABLE)
    monkeypatch.delenv("BLENDER_USER_RESOURCES", raising=False)
    monkeypatch.setattr(preset_folders, "SETTINGS_VARIABLE", "")
    monkeypatch.setattr(preset_folders, "USUAL_SETTINGS", str(tmp_path))
    user_folder = tmp_path / preset_folders.BLENDER / "4.5/extensions/.user/user_default/puzzle_rooms/presets"
    mode = MODES["classic"]
    earlier = save_preset(mode, "wing", mode.settings(states=5))
    assert earlier == tmp_path / "puzzle-rooms/presets/classic.wing.json"
    os.utime(earlier, (0, 0))
    with preset_folders.saving_in(user_folder):
        assert preset_values(mode, "wing")["states"] == 5
        later = save_preset(mode, "wing", mode.settings(states=6))
    assert later.parent == user_folder and json.loads(earlier.read_text())["states"] == 5
    assert preset_values(mode, "wing")["states"] == 6
    os.utime(later, (0, 0))
    save_preset(mode, "wing", mode.settings(states=7))
    with preset_folders.saving_in(user_folder):
        assert preset_values(mode, "wing")["states"] == 7
        delete_preset(mode, "wing")
    assert not list(tmp_path.rglob("*.json"))
