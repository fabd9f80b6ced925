"""The artist's words, from a pack or the panel to the sidecars."""

import json

import bpy
import pytest
from exported import pack_of, record_of, run, save

from puzzle_rooms.addon.layouts.modes import layout_of
from puzzle_rooms.addon.rooms.changes.protection import protection
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.addon.settings.look import Look
from puzzle_rooms.solver_core.packs.pack import Pack
from puzzle_rooms.solver_core.packs.puzzle import Puzzle
from puzzle_rooms.solver_core.packs.words import room_words

ops = bpy.ops.puzzle_rooms
LEVER = {"mode": "classic", "board": {"start": [1, 1], "goal": [0, 0], "switches": [[0, 1], [1]]}}
YARD = {
    "id": "yard",
    "mode": "gridlock",
    "board": {
        "width": 5,
        "height": 4,
        "pieces": [{"x": 0, "y": 0, "w": 2, "h": 1, "hero": True}, {"x": 3, "y": 0, "w": 1, "h": 3}],
        "exit": {"side": "right", "index": 0},
    },
}


def rooms():
    return SceneIndex(bpy.context.scene).rooms


def import_puzzles(folder, *entries, **notes):
    Pack(list(map(Puzzle.read, entries)), notes).write(folder / "in.json")
    ops.import_pack(filepath=str(folder / "in.json"))


def level_words_in(path):
    return json.loads(path.read_text("utf-8"))["export"]["words"]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("The Vault", "The Vault"),
        ("Hall 2", "Hall 2"),
        *((each, "Classic") for each in ("classic-v-3", "Room_01", "A1")),
    ],
)
def test_an_id_is_the_title_only_if_it_was_written_for_people(name, title):
    assert room_words(Puzzle.read(LEVER | {"id": name})) == {"title": title}


def test_words_protect_a_room_and_outlast_new_boards():
    settings = bpy.context.scene.puzzle_rooms
    settings.seed = "s"
    ops.generate()
    ops.set_room_words(title="Cellar", entering="Mind the step")
    ops.set_room_words(entering="", solving="Über!")
    [room] = rooms()
    assert room.is_proven
    assert protection(room, SceneIndex(bpy.context.scene))
    settings.mode = "LIGHTS_OUT"
    for operator in (ops.reroll, ops.verify, ops.use_settings):
        operator()
        assert room.puzzle.entry["words"] == {"title": "Cellar", "solving": "Über!"}
    assert room.puzzle.mode.name == "lights_out"


def test_a_note_of_the_users_own_under_that_key_is_kept(tmp_path):
    import_puzzles(tmp_path, LEVER | {"id": "a", "words": ["tag"]})
    with pytest.raises(RuntimeError, match="a note of your own called words"):
        ops.set_room_words(title="Cellar")
    assert rooms()[0].puzzle.entry["words"] == ["tag"]


def test_a_packs_words_reach_the_sidecars_and_a_misspelt_one_is_noted(tmp_path):
    words = {"objective": 'Say "when"', "titel": "Lost"}
    pack = Pack([pack_of("classic").puzzles[0].with_keys(words=words)], {"words": {"ending": "Home"}})
    results = run(pack, tmp_path, level="line")
    assert record_of(tmp_path / "classic-s.json")["words"] == {"title": "Classic", "objective": 'Say "when"'}
    assert level_words_in(tmp_path / "pack-level.json") == {"title": "Pack", "ending": "Home"}
    assert any("words.titel is not shown" in name for name in results)


def test_a_levels_words_come_from_its_pack_and_go_to_packs_and_exports(tmp_path):
    import_puzzles(tmp_path, LEVER | {"id": "a"}, LEVER | {"id": "b"}, words={"opening": "Night", "ending": "Day"})
    ops.join_rooms(plan="LINE")
    ops.set_level_words(title="Deep", ending="")
    ops.export_pack(filepath=str(tmp_path / "out.json"))
    assert Pack.read(tmp_path / "out.json").notes == {"words": {"title": "Deep", "opening": "Night"}}
    run(save(tmp_path / "scene.blend"), tmp_path / "out")
    assert level_words_in(tmp_path / "out" / "Level.json") == {"title": "Deep", "opening": "Night"}


@pytest.mark.parametrize(("theme", "nouns"), [("harbour", ["boat", "barge"]), ("dungeon", ["cart", "cart"])])
def test_pieces_are_named_as_the_theme_shows_them(theme, nouns):
    board = layout_of(Puzzle.read(YARD), Look(theme=theme)).named_board()
    assert [piece.label.split()[-1] for piece in board.pieces] == nouns


def test_a_mirrored_room_has_its_own_left_and_right(tmp_path):
    pieces = [*YARD["board"]["pieces"], {"x": 1, "y": 1, "w": 2, "h": 1}]
    import_puzzles(tmp_path, YARD | {"board": YARD["board"] | {"pieces": pieces}})
    rooms()[0].root.scale.x = -1
    run(save(tmp_path / "scene.blend"), tmp_path / "out")
    record = record_of(tmp_path / "out" / "yard.json")
    assert record["solution"][-1]["move"]["direction"] == "right"
    assert record["solution"][-1]["name"].endswith("left 3")
    assert any("row 2, column 4" in hint for hint in record["hints"])
