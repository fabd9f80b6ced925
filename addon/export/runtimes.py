"""The files that a game ships: the scripts that play the tables, and Godot's ready-made game."""

from pathlib import Path

from ..options.output import Output
from .folder import SharedFile

RUNTIMES = Path(__file__).parents[2] / "runtimes"


def runtime_files(output: Output) -> dict[str, SharedFile]:
    """By their paths in the output folder."""
    if output.playable_in == "godot":
        return _copies(RUNTIMES / "godot" / "puzzle_rooms", "puzzle_rooms")
    return {}


def _copies(source: Path, folder: str, editable: bool = False) -> dict[str, SharedFile]:
    files = {path.relative_to(source).as_posix(): path for path in sorted(source.rglob("*")) if path.is_file()}
    files["LICENSE.txt"] = RUNTIMES / "LICENSE.txt"
    return {f"{folder}/{name}": SharedFile(path.read_bytes(), editable) for name, path in files.items()}
