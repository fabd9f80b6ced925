"""Builds the extension's zip into dist/ with Blender's own builder, and validates it. `--here` sets nothing up."""

import subprocess
import sys
import tomllib
from pathlib import Path

from environment import ROOT, python_with, run

python = sys.executable if "--here" in sys.argv else python_with("blender")
where = "import importlib.util; print(importlib.util.find_spec('bpy').submodule_search_locations[0])"
wheel = Path(subprocess.check_output([python, "-c", where], text=True).strip())
builder = next(wheel.glob("*/scripts/addons_core/bl_pkg/cli/blender_ext.py"))
manifest = tomllib.loads((ROOT / "blender_manifest.toml").read_text("utf-8"))
archive = ROOT / "dist" / f"{manifest['id']}-{manifest['version']}.zip"
archive.parent.mkdir(exist_ok=True)
run(python, builder, "build", "--source-dir", ROOT, "--output-filepath", archive)
run(python, builder, "validate", archive)
