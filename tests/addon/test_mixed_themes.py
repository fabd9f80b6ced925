"""The theme `mixed` gives a level regions, and each room a theme that it keeps."""

import json
import re
from itertools import groupby, pairwise

import pytest
from artist import CLICK, choose, ops, panel, rooms
from exported import run, save
from joined import join, piece
from typed_boards import typed_puzzle
from typed_rooms import typed_room

from puzzle_rooms.addon.kit.themes import THEMES
from puzzle_rooms.addon.layouts.modes import unmixed, with_theme
from puzzle_rooms.addon.settings.look import Look
from puzzle_rooms.solver_core.generation.course import course_for
from puzzle_rooms.solver_core.modes import MODES
from puzzle_rooms.solver_core.packs.pack import Pack

MIXED = Look(theme="mixed")


def themes_in(folder, stem):
    names = re.findall(rb'"name":\s*"([a-z]+)_', (folder / f"{stem}.glb").read_bytes())
    return {name.decode() for name in names} & set(THEMES)


@pytest.mark.parametrize("count", [11, 12, 21, 28])
def test_each_run_of_a_course_has_one_theme_and_its_neighbours_have_others(count):
    slots = range(1, count + 1)
    course, _ = course_for(list(MODES.values()), {}, None, "42", slots, slots)
    runs = []
    for mode, lessons in groupby(course.lessons, lambda lesson: lesson.mode):
        puzzles = [typed_puzzle(mode.name).with_keys(lesson=each.number, run=each.run) for each in lessons]
        [theme] = {with_theme(puzzle, MIXED).theme for puzzle in puzzles}
        runs.append(theme)
    assert set(runs) == set(THEMES)
    assert all(one != other for one, other in pairwise(runs))


def test_a_batch_takes_the_themes_two_rooms_at_a_time_even_where_a_board_was_drawn_again():
    seeds = ["vault", "vault-2-r1", *(f"vault-{slot}" for slot in range(3, 8))]
    puzzles = [typed_puzzle(mode).with_id(f"{mode}-{seed}") for mode, seed in zip(MODES, seeds)]
    themes = [with_theme(puzzle, MIXED).theme for puzzle in puzzles]
    assert [len(list(same)) for _, same in groupby(themes)] == [2, 2, 2, 1]
    assert set(themes) == set(THEMES)


def test_a_generated_course_keeps_its_themes_and_its_corridors_follow():
    panel().modes = {"CLASSIC", "TRILIGHT"}
    panel().seed = "school"
    panel().teach = True
    panel().count = 5
    panel().look.theme = "MIXED"
    panel().look.dressing = "NONE"
    ops.generate_level(plan="LINE")
    themes = [room.look.theme for room in rooms()]
    assert themes == ["laboratory"] * 2 + ["dungeon"] * 3
    assert piece("Corridor_4_Floor").data.name.startswith("dungeon")
    choose(rooms()[3])
    ops.reroll(*CLICK)
    ops.restyle(*CLICK, scope="ALL", whole_look=True)
    assert [room.look.theme for room in rooms()] == themes
    assert ops.new_kit() == ops.add_architecture(piece="COLUMN") == {"FINISHED"}


def test_a_renamed_room_keeps_its_theme_and_form_through_restyle():
    panel().look.theme = panel().look.form = "MIXED"
    room = typed_room("classic", shell=True)
    drawn = room.look
    room.root.name = "Vault"
    ops.restyle(*CLICK)
    assert room.puzzle.id == "Vault" and room.look == drawn != unmixed(room.puzzle, panel().read_style().look)


def test_a_room_is_exported_in_one_theme_whatever_is_exported_with_it(tmp_path):
    pack = Pack([typed_puzzle("lights_out").with_id(f"room-{number}") for number in (2, 3)])
    look = {"theme": "mixed", "dressing": "none"}
    run(pack, tmp_path / "level", look=look, level="line", engine="godot")
    run(pack, tmp_path / "shard", look=look, shard=(2, 2))
    run(pack, tmp_path / "only", look=look, only=("room-3",))
    [first] = themes_in(tmp_path / "level", "room-2")
    [second] = themes_in(tmp_path / "level", "room-3")
    assert themes_in(tmp_path / "shard", "room-3") == themes_in(tmp_path / "only", "room-3") == {second} != {first}
    contents = next(path for path in (tmp_path / "level").glob("*.json") if "plan" in json.loads(path.read_text()))
    assert themes_in(tmp_path / "level", contents.stem) == {first, second}


@pytest.mark.parametrize("form", ["mixed", "round"])
def test_a_room_of_a_saved_level_is_exported_in_one_form_with_its_level_or_alone(form, tmp_path):
    names = tuple(room.puzzle.id for room in join("LINE"))
    source = save(tmp_path / "level.blend")
    look = {"theme": "mixed", "form": form}
    run(source, tmp_path / "whole", look=look)
    run(source, tmp_path / "some", look=look, only=names[1:])
    for name in names[1:]:
        assert (tmp_path / "some" / f"{name}.glb").read_bytes() == (tmp_path / "whole" / f"{name}.glb").read_bytes()
