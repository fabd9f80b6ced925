"""Builds the extension's zip with Blender's own builder, and validates it. The zip bundles resvg for each platform."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from environment import ROOT, python_with, run

MANIFEST = "blender_manifest.toml"
BUNDLED = "resvg-py==0.5.0"  # one wheel of it serves the Python of every Blender
PLATFORMS = (
    "win_amd64",
    "win_arm64",
    "macosx_11_0_x86_64",
    "macosx_11_0_arm64",
    "manylinux2014_x86_64",
    "manylinux2014_aarch64",
)


def builder_of(python: str | Path) -> Path:
    """Returns the script in the bpy wheel that builds extensions."""
    where = "import importlib.util; print(importlib.util.find_spec('bpy').submodule_search_locations[0])"
    wheel = Path(subprocess.check_output([python, "-c", where], text=True).strip())
    return next(wheel.glob("*/scripts/addons_core/bl_pkg/cli/blender_ext.py"))


def add_wheels(python: str | Path, source: Path) -> None:
    """Downloads the bundled wheels into a copy of the source, and lists them in its manifest."""
    folder = source / "wheels"
    download = ("-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:")
    for platform in PLATFORMS:
        run(python, *download, "--python-version=3.11", f"--platform={platform}", "--dest", folder, BUNDLED)
    wheels = [f"./wheels/{wheel.name}" for wheel in sorted(folder.iterdir())]
    manifest = source / MANIFEST
    manifest.write_text(f"wheels = {json.dumps(wheels, indent=2)}\n{manifest.read_text('utf-8')}", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="the folder for the zip; by default dist/")
    parser.add_argument("--here", action="store_true", help="use this Python, and set nothing up")
    options = parser.parse_args()
    python = sys.executable if options.here else python_with("blender")
    builder = builder_of(python)
    manifest = tomllib.loads((ROOT / MANIFEST).read_text("utf-8"))
    archive = options.out.resolve() / f"{manifest['id']}-{manifest['version']}.zip"
    archive.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        add_wheels(python, source)
        run(python, builder, "build", "--source-dir", source, "--output-filepath", archive)
    run(python, builder, "validate", archive)


if __name__ == "__main__":
    main()
