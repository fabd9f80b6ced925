"""The hints of exported rooms, in a real Godot."""

import json
import re
import shutil
from pathlib import Path

from engines.test_godot import godot, pytestmark  # noqa: F401
from hint_games import check_followed, export_hint_games


def test_hints_lead_the_way_that_a_session_takes(tmp_path):
    folder = tmp_path / "deep" / "in a project"
    games = export_hint_games(folder, "godot")
    shutil.copy(Path(__file__).with_name("follow_hints.gd"), folder)
    (tmp_path / "project.godot").write_text("config_version=5\n")
    said = godot(tmp_path, "--quit-after", "1", "--script", "deep/in a project/follow_hints.gd")
    check_followed(games, json.loads(re.findall("^RESULT (.*)", said, re.MULTILINE)[0]))
    assert set(re.findall(r"poorer hints, as .*/(\w+)/", said)) == {"stale"}
