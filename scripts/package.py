"""Builds the extension's zip with Blender's own builder, and validates it."""

import argparse
import subprocess
import sys
import tomllib
from pathlib import Path

from environment import ROOT, python_with, run

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--out", type=Path, default=ROOT / "dist", help="the folder for the zip; by default dist/")
parser.add_argument("--here", action="store_true", help="use this Python, and set nothing up")
options = parser.parse_args()
python = sys.executable if options.here else python_with("blender")
where = "import importlib.util; print(importlib.util.find_spec('bpy').submodule_search_locations[0])"
wheel = Path(subprocess.check_output([python, "-c", where], text=True).strip())
builder = next(wheel.glob("*/scripts/addons_core/bl_pkg/cli/blender_ext.py"))
manifest = tomllib.loads((ROOT / "blender_manifest.toml").read_text("utf-8"))
archive = options.out.resolve() / f"{manifest['id']}-{manifest['version']}.zip"
archive.parent.mkdir(parents=True, exist_ok=True)
run(python, builder, "build", "--source-dir", ROOT, "--output-filepath", archive)
run(python, builder, "validate", archive)
