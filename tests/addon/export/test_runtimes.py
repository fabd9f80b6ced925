"""Which scripts and project files an export writes. tests/engines runs them."""

import json

import pytest
from exported import pack_of, run

from puzzle_rooms.addon.settings.output import Output
from puzzle_rooms.solver_core.errors import InputError

BARE = {"shell": False}


def test_a_game_is_for_godot():
    assert Output.read({"game": True})[0].suffixes == ("glb", "tscn", "json")
    for clash in ({"engine": "unity"}, {"format": "fbx"}):
        with pytest.raises(InputError, match=f"cannot have the {' '.join(*clash.items())}"):
            Output.read({"game": True} | clash)


def test_a_game_gains_new_rooms_and_keeps_the_users_changes(tmp_path):
    run(pack_of("classic"), tmp_path, engine="godot", game=True, look=BARE)
    player = tmp_path / "game" / "player.gd"
    player.write_text("# mine\n")
    run(pack_of("classic", count=2), tmp_path, engine="godot", game=True, look=BARE)
    assert player.read_text() == "# mine\n"
    rooms = json.loads((tmp_path / "game" / "contents.json").read_text())["rooms"]
    assert [room["scene"] for room in rooms] == ["res://classic-s.tscn", "res://classic-s-2.tscn"]
    for folder in ("game", "puzzle_rooms"):
        assert (tmp_path / folder / "LICENSE.txt").read_text().startswith("MIT License")


def test_games_of_one_name_save_apart_and_keep_their_saves(tmp_path):
    def identity(folder):
        run(pack_of("classic"), folder, engine="godot", game=True, look=BARE)
        return json.loads((folder / "game" / "identity.json").read_text())["id"]

    first = identity(tmp_path / "one")
    assert identity(tmp_path / "two") != first
    assert identity((tmp_path / "one").rename(tmp_path / "moved")) == first


def test_an_earlier_game_stays_whole_while_it_holds_a_changed_script(tmp_path):
    game = tmp_path / "game"
    game.mkdir()
    (game / "contents.json").write_text("{}")
    (game / "hud.gd").write_text("# mine\n")
    results = run(pack_of("classic"), tmp_path, engine="godot", game=True, look=BARE)
    assert any("game/hud.gd were made for the game of 0.2" in name for name in results)
    assert [path.name for path in game.glob("*.gd")] == ["hud.gd"]
    (game / "hud.gd").unlink()
    run(pack_of("classic"), tmp_path, engine="godot", game=True, look=BARE)
    assert json.loads((game / "identity.json").read_text())["has_earlier_progress"]


def test_a_unity_project_gets_the_scripts_once(tmp_path):
    for wing in ("East", "West"):
        run(pack_of("classic"), tmp_path / "Assets" / wing, engine="unity", look=BARE)
    assert list(tmp_path.rglob("PuzzleRoomImporter.cs")) == [
        tmp_path / "Assets" / "East" / "PuzzleRooms" / "Editor" / "PuzzleRoomImporter.cs"
    ]
