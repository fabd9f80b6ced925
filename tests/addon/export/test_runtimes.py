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


def test_a_unity_project_gets_the_scripts_once(tmp_path):
    for wing in ("East", "West"):
        run(pack_of("classic"), tmp_path / "Assets" / wing, engine="unity", look=BARE)
    assert list(tmp_path.rglob("PuzzleRoomImporter.cs")) == [
        tmp_path / "Assets" / "East" / "PuzzleRooms" / "Editor" / "PuzzleRoomImporter.cs"
    ]
