"""Sets up the virtual environment that the other scripts run in. Needs only Python 3.11."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def python_with(extra: str) -> Path:
    """The Python of `.venv`, with this checkout and that extra of pyproject.toml installed."""
    if sys.version_info[:2] != (3, 11):
        sys.exit("Run this with Python 3.11, which the bpy 4.5 wheel needs.")
    folder = ROOT / ".venv"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / f"{extra}-{hashlib.sha256((ROOT / 'pyproject.toml').read_bytes()).hexdigest()[:16]}"
    if not stamp.exists():
        print(f"Setting up {folder}. The first time, this downloads Blender's bpy (about 400 MB).", flush=True)
        venv.create(folder, with_pip=True)
        run(python, "-m", "pip", "install", "--quiet", "bpy==4.5.*", "--editable", f".[{extra}]")
        stamp.touch()
    return python


def run(*command: str | Path, folder: Path = ROOT) -> None:
    """Ends this script too if the command fails."""
    if status := subprocess.run(command, cwd=folder, check=False).returncode:
        sys.exit(status)
