"""Exported rooms are played in a real Godot 4: the one that GODOT names, or `godot` on the PATH."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

GODOT = os.environ.get("GODOT") or shutil.which("godot")
pytestmark = pytest.mark.skipif(not GODOT, reason="the Godot tests need Godot 4, in GODOT or on the PATH")


def godot(project, *words):
    own_saves = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME", "APPDATA"), str(project / ".user"))
    command = [GODOT, "--headless", "--path", ".", *words]
    done = subprocess.run(command, cwd=project, env=os.environ | own_saves, capture_output=True, text=True, timeout=600)
    said = done.stdout + done.stderr
    assert done.returncode == 0, said
    assert not re.search("SCRIPT ERROR|Failed loading", said), said
    return said


@pytest.fixture(scope="module")
def script(project):
    """Runs one of the scripts beside this file. Gives its result, and the engine's errors."""
    for path in Path(__file__).parent.glob("*.gd"):
        shutil.copy(path, project)
    godot(project, "--import")

    def run(name, *arguments):
        # A script error leaves the engine running, hence the limit on frames.
        said = godot(project, "--fixed-fps", "30", "--quit-after", "30000", "--script", name, "--", *arguments)
        return json.loads(re.findall("^RESULT (.*)", said, re.MULTILINE)[0]), re.findall("^ERROR: (.*)", said, re.M)

    return run


def test_rooms_play_and_move_as_in_blender(script):
    assert script("play_rooms.gd", "replay") == ([], [])


def test_triggers_plates_and_the_door_that_stays_open(script):
    assert script("play_rooms.gd", "physics") == ([], [])


def test_a_room_takes_the_mouse_by_itself(script):
    assert script("play_rooms.gd", "mouse") == ([], [])


def test_a_broken_or_newer_table_gives_one_error(project, script):
    text = (project / "gridlock-s.json").read_text()
    damaged = {
        "it is not JSON": text[:-100],
        "it holds no table": "[]",
        "its table has version 2": re.sub(r'("table": ?\{"version": ?)1', r"\g<1>2", text),
        "`adds` is out of range": re.sub(r'"adds": ?\[\d+', '"adds": [9999', text),
        "`needs` is damaged": re.sub(r'"needs": ?\[-?\d+', '"needs": [null', text),
        "the model has no node Lost": text.replace('"Piece_2"', '"Lost"'),
    }
    for number, content in enumerate(damaged.values()):
        (project / f"damaged {number}.txt").write_text(content)
    faults, errors = script("play_rooms.gd", "damaged")
    assert faults == []
    assert len(errors) == len(damaged)
    for error, cause in zip(errors, damaged):
        assert cause in error


def test_the_game_follows_the_player_through_a_level(project, script):
    ids = [game["id"] for game in json.loads((project / "games.json").read_text())]
    before = {"starts_in_a_room": False, "followed": ids, "ends_early": False}
    assert script("play_level.gd") == (before | {"resumed": ids[-1], "hall_is_open": True, "ends": True}, [])


def test_the_game_teaches_nudges_logs_and_culls(script):
    assert script("use_the_shell.gd") == ([], [])


def test_a_list_of_rooms_is_won_with_simulated_input(project, script):
    games = json.loads((project / "games.json").read_text())
    contents = project / "game" / "contents.json"
    with_level = contents.read_text()
    contents.write_text(json.dumps(json.loads(with_level) | {"level": ""}))
    result, errors = script("win_the_game.gd")
    contents.write_text(with_level)
    assert result["wins"] == {game["id"]: game["par"] for game in games}
    assert result["ended"]
    assert result["resumed"] == {"id": "lattice", "solved": True, "ends_at_once": False}
    assert errors == []


def test_no_room_of_a_level_is_left_dark_and_the_air_changes_by_degrees(script):
    result, _ = script("watch_lights.gd")
    assert result["most_on"] <= 32 < result["spots"] and result["dark_rooms"] == []
    assert result["most_shadows"] == 1 and result["has_air"] and not result["leaves_air"]
    assert result["air"]["later"] < 0.05 and 0.5 < result["air"]["soon"] < 1
