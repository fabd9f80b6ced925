"""A scripted player walks exported levels in a real Godot 4."""

import json
import re
import shutil
from pathlib import Path

import pytest
from engines.test_godot import godot, pytestmark  # noqa: F401
from exported import pack_of

from puzzle_rooms.addon.export.batch import export
from puzzle_rooms.addon.export.request import ExportRequest
from puzzle_rooms.addon.settings.output import Output


@pytest.mark.parametrize(("plan", "theme"), [("line", "temple"), ("winding", "laboratory"), ("hub", "dungeon")])
def test_finish_is_reached_by_solving_every_room(tmp_path, plan, theme):
    pack = pack_of("classic", "gridlock", "lights_out")
    output = Output(engine="godot", game=True)
    request = ExportRequest(tmp_path / "vault.json", tmp_path, pack, output, look={"theme": theme}, level=plan)
    assert not [result for result in export(request) if result.problems]
    for path in Path(__file__).parent.glob("*.gd"):
        shutil.copy(path, tmp_path)
    godot(tmp_path, "--import")
    said = godot(tmp_path, "--fixed-fps", "30", "--quit-after", "30000", "--script", "walk_the_level.gd")
    pars = {puzzle.id: puzzle.verdict.par for puzzle in pack.puzzles}
    expected = {"wins": pars, "early": [], "complete": True, "ended": True}
    assert json.loads(re.findall("^RESULT (.*)", said, re.MULTILINE)[0]) == expected and "ERROR" not in said


def test_a_court_is_open_to_the_sky_and_a_round_rooms_corners_may_be_outside(tmp_path):
    output = Output(engine="godot", game=True)
    scenes = []
    for mode, form in (("classic", "round"), ("gridlock", "court")):
        pack = pack_of(mode)
        list(export(ExportRequest(tmp_path / "vault.json", tmp_path, pack, output, look={"form": form})))
        scenes.append(f"res://{pack.puzzles[0].id}.tscn")
    shutil.copy(Path(__file__).with_name("see_through_cells.gd"), tmp_path)
    godot(tmp_path, "--import")
    said = godot(tmp_path, "--quit-after", "10", "--script", "see_through_cells.gd", "--", *scenes)
    seen = json.loads(re.findall("^RESULT (.*)", said, re.MULTILINE)[0])
    assert seen[scenes[0]] == {"down": "inside", "up": "inside", "corner": "both", "above": "outside"}
    assert seen[scenes[1]] == {"down": "inside", "up": "both", "corner": "inside", "above": "both"}
