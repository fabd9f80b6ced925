"""A script that uses the bpy wheel ends as any other Python script does."""

import os
import subprocess
import sys

import pytest

ROOM = "import bpy, puzzle_rooms; puzzle_rooms.register(); bpy.ops.puzzle_rooms.generate(); "
IN_THE_BACKGROUND = (
    "from puzzle_rooms.addon.jobs import background, generating; "
    "background.run(bpy.context, 'Generate', generating.generate(bpy.context)._replace(quick_to_try=False))"
)
COMMANDS = (
    "from puzzle_rooms.cli.main import main; "
    "main('generate --mode classic --out pack.json'.split()); main('export pack.json --out out --format fbx'.split())"
)


@pytest.mark.parametrize(
    ("script", "status"),
    [
        (ROOM + "bpy.ops.puzzle_rooms.play(); held = list(bpy.data.objects)", 0),
        (ROOM + "puzzle_rooms.unregister(); raise SystemExit(7)", 7),
        (ROOM + "bpy.ops.puzzle_rooms.import_pack(filepath='absent.json')", 1),
        (ROOM + "bpy.context.scene.puzzle_rooms.count = 50; " + IN_THE_BACKGROUND, 0),
        (COMMANDS, 0),
    ],
    ids=["in play", "unregistered", "uncaught error", "work in hand", "commands"],
)
@pytest.mark.every_blender
def test_python_ends_with_the_scripts_status_and_leaves_nothing(script, status, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == status, done.stderr
    assert "Not freed memory" not in done.stdout + done.stderr
    assert list(scratch.iterdir()) == []
