"""Makes a branching game for Godot that teaches every mode: `python scripts/demo.py [FOLDER]`."""

import sys
import tempfile
from pathlib import Path

from environment import ROOT, python_with, run

command = python_with("blender").with_name("puzzle-rooms")
folder = Path(sys.argv[1] if sys.argv[1:] else ROOT / "demo").resolve()
with tempfile.TemporaryDirectory() as scratch:
    pack = Path(scratch, "vault.json")
    run(command, "generate", "--mode", "all", "--count", "21", "--teach", "--seed", "vault", "--out", pack)
    level = "--level", "branching", "--theme", "mixed", "--form", "mixed"
    run(command, "export", pack, "--out", folder, "--engine", "godot", *level, "--game")
print(f"Open {folder / 'project.godot'} in Godot 4, and press F5.")
