"""Games are built with a real Godot, which needs its Linux template. Stand-ins show what a user is told is missing."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

import bpy
import pytest
from exported import pack_of

import puzzle_rooms
from puzzle_rooms.addon.export.handover.program import Godot
from puzzle_rooms.solver_core.packs.pack import Pack

GODOT = os.environ.get("GODOT") or shutil.which("godot")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the builds and the stand-ins run on Linux")


def stand_in(folder, version="4.6.stable", otherwise=":"):
    """Writes a program that tells a version as Godot does, and for anything else runs a line of shell."""
    program = folder / "godot"
    program.write_text(f'#!/bin/sh\nif [ "$1" = --version ]; then echo {version}; else {otherwise}; fi\n')
    program.chmod(0o755)
    return str(program)


def export(command, folder, *flags, **variables):
    words = [*command, "export", "my yard.json", "--out", "game", *flags]
    return subprocess.run(words, cwd=folder, env=os.environ | variables, capture_output=True, text=True)


@pytest.fixture
def folder(tmp_path):
    [puzzle] = pack_of("gridlock").puzzles
    pack = Pack([puzzle.with_keys(words={"title": "The Yard"})], {"words": {"ending": "Home"}})
    pack.write(tmp_path / "my yard.json")
    return tmp_path


@pytest.fixture
def scene(folder):
    bpy.ops.wm.read_homefile(use_empty=True)
    puzzle_rooms.register()
    bpy.ops.puzzle_rooms.import_pack(filepath=str(folder / "my yard.json"))
    yield bpy.context.scene
    puzzle_rooms.unregister()


@pytest.mark.skipif(not GODOT or platform.machine() != "x86_64", reason="it needs Godot 4 on x86_64")
def test_the_linux_game_is_built_with_its_data_and_translations_and_starts(command, folder):
    game = folder / "game"
    (game / "translations").mkdir(parents=True)
    (game / "translations" / "texts.csv").write_text("keys,en,fr\nThe Yard,The Yard,La Cour\n")
    done = export(command, folder, "--level", "line", "--build", "linux")
    assert done.returncode == 0, done.stderr
    built = game / "build" / "linux" / "my yard.x86_64"
    own_saves = os.environ | {"XDG_DATA_HOME": str(folder / "saves")}

    def said_by(*words):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.run(words, cwd=built.parent, env=own_saves, check=True, timeout=300, **output).stdout

    said = said_by(built, "--headless", "--verbose", "--quit-after", "30", "--", "--room=gridlock-s")
    assert re.search("Loading resource: .*gridlock-s.glb", said), said
    # Godot's release builds for Linux complain of the engine's own signals, whose callables have no name there.
    assert re.findall("^.*ERROR(?!.*callable:? '').*", said, re.MULTILINE) == []

    kinds = ("*.json", "*.tres", "game/*.json")
    data = [f"res://{path.relative_to(game)}" for kind in kinds for path in game.glob(kind)]
    script = Path(__file__).with_name("read_the_build.gd")
    said = said_by(GODOT, "--headless", "--main-pack", built, "--quit-after", "30", "--script", script, "--", *data)
    assert json.loads(re.findall("^RESULT (.*)", said, re.M)[0]) == {"missing": [], "texts": ["La Cour", "Home"]}


@pytest.mark.parametrize(
    ("version", "cause"),
    [(None, "from the variable GODOT, is no program"), ("3.6.stable", "is Godot 3.6"), ("", "does not tell a version")],
)
def test_without_a_usable_godot_nothing_is_written(command, folder, version, cause):
    program = str(folder / "absent") if version is None else stand_in(folder, version)
    done = export(command, folder, "--build", "web", GODOT=program)
    assert (done.returncode, (folder / "game").exists()) == (2, False)
    assert cause in done.stderr


def test_a_missing_template_is_named_before_anything_is_written(scene, folder, monkeypatch):
    refusal = "printf 'No export template found at the expected path:\\n/t/web.zip\\n'; exit 1"
    monkeypatch.setenv("GODOT", stand_in(folder, otherwise=f'case "$*" in *--export-release*) {refusal};; esac'))
    scene.puzzle_rooms.export_folder = str(folder / "game")
    with pytest.raises(RuntimeError, match=r"lacks the export template /t/web\.zip"):
        bpy.ops.puzzle_rooms.build_game(platform="WEB")
    assert not (folder / "game" / "project.godot").exists()


def test_a_missing_template_is_bad_input_on_the_command_line(command, folder):
    refusal = "printf 'No export template found at the expected path:\\n/t/web.zip\\n'; exit 1"
    done = export(command, folder, "--build", "web", GODOT=stand_in(folder, otherwise=refusal))
    assert (done.returncode, (folder / "game").exists()) == (2, False)
    assert "lacks the export template /t/web.zip" in done.stderr


def test_playtest_needs_no_folder_and_starts_at_the_room(scene, folder, monkeypatch):
    calls = folder / "calls"
    monkeypatch.setenv("GODOT", stand_in(folder, otherwise=f'test -f "$2/project.godot" && echo "$*" >> "{calls}"'))
    bpy.ops.puzzle_rooms.playtest()
    imported, started = calls.read_text().splitlines()
    assert imported.endswith("--import")
    assert started.endswith("-- --room=gridlock-s")


def test_godot_ends_with_the_work_that_started_it(tmp_path):
    number = tmp_path / "process"
    steps = Godot(stand_in(tmp_path, otherwise=f'echo $$ > "{number}"; exec sleep 600')).run(tmp_path)
    while not (number.exists() and number.read_text()):
        next(steps)
    steps.close()
    assert not Path("/proc", number.read_text().strip()).exists()


def test_the_preferences_come_before_the_variable_and_that_before_the_path(tmp_path, monkeypatch):
    on_the_path = stand_in(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("GODOT", sys.executable)
    assert Godot.find(on_the_path).program == on_the_path
    assert Godot.find().program == sys.executable
    monkeypatch.delenv("GODOT")
    assert Godot.find().program == on_the_path
