"""Saved games and exported levels of every format version still play, in a real Godot."""

import json
import re
import shutil
from hashlib import sha256
from pathlib import Path

import pytest
from engines.test_godot import godot, pytestmark  # noqa: F401
from exported import run

from puzzle_rooms.solver_core.packs.pack import Pack

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """Today's export of the first pack, into a game of 0.2, and a hub of 0.2 that has got today's scripts."""
    folder = tmp_path_factory.mktemp("game")
    (folder / "game").mkdir()
    (folder / "game" / "contents.json").write_text("{}")
    (folder / ".puzzle-rooms-checksums").write_text(json.dumps({"game/contents.json": sha256(b"{}").hexdigest()}))
    pack = Pack.read(STORED / "version-1" / "pack.json")
    run(pack, folder, engine="godot", game=True, level="line", look={"dressing": "none"})
    shutil.unpack_archive(STORED / "version-2" / "hub.zip", folder / "hub")
    shutil.copytree(folder / "puzzle_rooms", folder / "hub" / "puzzle_rooms")
    shutil.copy(Path(__file__).with_name("open_stored.gd"), folder)
    godot(folder, "--import")
    return folder


def opened(game, what):
    said = godot(game, "--quit-after", "1000", "--script", "open_stored.gd", "--", what)
    assert "ERROR" not in said
    return json.loads(re.findall("^RESULT (.*)", said, re.MULTILINE)[0])


@pytest.mark.parametrize("version", ["version-2", "version-3"])
def test_a_saved_game_goes_on_where_it_was(game, version):
    saves = game / ".user" / "godot" / "app_userdata" / "pack"
    shutil.rmtree(saves, ignore_errors=True)
    if version == "version-3":
        saves = saves / "games" / json.loads((game / "game" / "identity.json").read_text())["id"]
    saves.mkdir(parents=True)
    shutil.copy(STORED / version / "progress.cfg", saves)
    assert opened(game, "saved_game") == {
        "moves": [3, 6, 3, 2, 2, 2, 2],
        "open": [True] * 3 + [False] * 4,
        "last_room": "trilight-stored",
    }


def test_a_hub_of_version_1_opens_its_last_door_with_todays_scripts(game):
    assert opened(game, "hub") == [False, True, True]
