"""Runs ruff on all code and mypy on the source. `--here` uses this Python and sets nothing up."""

import shutil
import sys
import tempfile
from pathlib import Path

from environment import ROOT, python_with, run

python = sys.executable if "--here" in sys.argv else python_with("lint")
run(python, "-m", "ruff", "check", ".")
run(python, "-m", "ruff", "format", "--check", ".")
with tempfile.TemporaryDirectory() as scratch:
    # mypy must see the root under its package name, and Windows does not let everyone make a symlink.
    package = Path(scratch, "puzzle_rooms")
    for folder in ("addon", "cli", "solver_core"):
        shutil.copytree(ROOT / folder, package / folder)
    for file in ROOT.glob("*.py"):
        shutil.copy(file, package)
    options = ("--config-file", ROOT / "pyproject.toml", "--cache-dir", ROOT / ".mypy_cache")
    run(python, "-m", "mypy", *options, "puzzle_rooms", folder=Path(scratch))
