"""Sets up the virtual environments that the other scripts run in."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON_OF_BLENDER = {"4.2": "3.11", "4.5": "3.11", "5.2": "3.13"}  # each bpy wheel is built for one Python
USUAL_BLENDER = "4.5"


def python_with(extra: str, blender: str = USUAL_BLENDER) -> Path:
    """Returns the Python of an environment that holds this checkout, that extra of pyproject.toml and that bpy."""
    folder = ROOT / (".venv" if blender == USUAL_BLENDER else f".venv-{blender}")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = folder / f"{extra}-{recipe[:16]}"
    if not stamp.exists():
        print(f"Setting up {folder}. The first time, this downloads Blender's bpy (about 400 MB).", flush=True)
        run(*_interpreter(PYTHON_OF_BLENDER[blender]), "-m", "venv", folder)
        run(python, "-m", "pip", "install", "--quiet", f"bpy=={blender}.*", "--editable", f".[{extra}]")
        stamp.touch()
    return python


def _interpreter(version: str) -> list[str]:
    if sys.version.startswith(f"{version}."):
        return [sys.executable]
    command = ["py", f"-{version}"] if os.name == "nt" else [f"python{version}"]
    if not shutil.which(command[0]) or subprocess.run([*command, "-V"], capture_output=True, check=False).returncode:
        sys.exit(f"This needs Python {version}, as `{' '.join(command)}`.")
    return command


def run(*command: str | Path, folder: Path = ROOT) -> None:
    """Runs a command, and ends this script too if the command fails."""
    if status := subprocess.run(command, cwd=folder, check=False).returncode:
        sys.exit(status)
