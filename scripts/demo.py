"""Makes a game of seven rooms for Godot, with previews and a map: `python scripts/demo.py [FOLDER]`."""

import sys
import tempfile
from pathlib import Path

from environment import ROOT, python_with, run

command = python_with("blender").with_name("puzzle-rooms")
folder = Path(sys.argv[1] if sys.argv[1:] else ROOT / "demo").resolve()
with tempfile.TemporaryDirectory() as scratch:
    pack = Path(scratch, "vault.json")
    run(command, "generate", "--mode", "all", "--count", "7", "--ramp", "--seed", "vault", "--out", pack)
    level = "--level", "winding", "--form", "mixed"
    run(command, "export", pack, "--out", folder, "--engine", "godot", *level, "--game", "--previews")
print(f"Open {folder / 'project.godot'} in Godot 4, and press F5.")
