"""Generates, builds, exports and renders a room of each mode: `python scripts/demo.py [FOLDER]`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from environment import ROOT, python_with, run

python = python_with("blender")
command, folder = python.with_name("puzzle-rooms"), Path(sys.argv[1] if sys.argv[1:] else ROOT / "demo").resolve()
modes = subprocess.check_output([python, "-c", "import puzzle_rooms; print(*puzzle_rooms.MODES)"], text=True).split()
with tempfile.TemporaryDirectory() as scratch:
    for mode in modes:
        pack = Path(scratch, f"{mode}.json")
        run(command, "generate", "--mode", mode, "--seed", "demo", "--out", pack)
        run(command, "export", pack, "--out", folder, "--previews")
