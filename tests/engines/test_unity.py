"""The part of the Unity run-time that needs no UnityEngine plays the same games as Godot, under Mono."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from puzzle_rooms.addon.export.runtimes import RUNTIMES


@pytest.mark.skipif(not shutil.which("mcs"), reason="the Unity test needs Mono's compiler, mcs, on the PATH")
def test_the_table_plays_in_c_sharp(project, tmp_path):
    sources = RUNTIMES / "unity" / "Table.cs", RUNTIMES / "unity" / "Game.cs", Path(__file__).with_name("PlayGames.cs")
    program = tmp_path / "play.exe"
    subprocess.run(["mcs", "-warnaserror", "-r:System.Web.Extensions", f"-out:{program}", *sources], check=True)
    said = subprocess.check_output(["mono", program], cwd=project, text=True)
    assert said.splitlines() == [f"played {len(json.loads((project / 'games.json').read_text()))}"]
