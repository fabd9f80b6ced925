"""The files that a game ships: the scripts that play the tables, and Godot's ready-made game."""

import json
from collections.abc import Mapping
from pathlib import Path

from .folder import SharedFile
from .request import Request

RUNTIMES = Path(__file__).parents[2] / "runtimes"


def runtime_files(request: Request, stems: Mapping[str, str], level: str = "") -> dict[str, SharedFile]:
    """By their paths in the output folder. A game plays the scene `level`, or else the rooms, whose stems go by id."""
    output = request.output
    files = _copies("godot/puzzle_rooms", "puzzle_rooms") if output.playable_in == "godot" else {}
    if output.game:
        files |= _copies("godot/game", "game", editable=True)
        files |= {name: SharedFile(text.encode(), True) for name, text in _game_texts(request, stems, level).items()}
    return files


def _game_texts(request: Request, stems: Mapping[str, str], level: str) -> dict[str, str]:
    """The project is named after the source, and Godot keeps saved progress under that name."""
    title = (request.original or request.source).stem.encode(errors="replace").decode()
    project = (RUNTIMES / "godot" / "project.godot").read_text("utf-8")
    rooms = [{"id": name, "scene": f"res://{stem}.tscn"} for name, stem in stems.items()]
    return {
        "project.godot": project.replace('"Puzzle Rooms"', json.dumps(title, ensure_ascii=False)),
        "game/contents.json": json.dumps({"level": level and f"res://{level}", "rooms": rooms}, indent=1) + "\n",
    }


def _copies(source: str, folder: str, editable: bool = False) -> dict[str, SharedFile]:
    paths = [*sorted((RUNTIMES / source).glob("[!.]*")), RUNTIMES / "LICENSE.txt"]
    return {f"{folder}/{path.name}": SharedFile(path.read_bytes(), editable) for path in paths}
