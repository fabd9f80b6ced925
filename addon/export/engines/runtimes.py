"""The files that a game ships: the scripts that play the tables, and Godot's ready-made game."""

import json
from collections.abc import Mapping
from pathlib import Path

from ..folder import SharedFile
from ..request import Request

RUNTIMES = Path(__file__).parents[3] / "runtimes"
UNITY_FOLDER = "PuzzleRooms"


def runtime_files(request: Request, stems: Mapping[str, str], level: str = "") -> dict[str, SharedFile]:
    """By their paths in the output folder. A game plays the scene `level`, or else the rooms, whose stems go by id."""
    output = request.output
    if output.playable_in == "unity":
        return {} if _unity_has_scripts_elsewhere(request.folder) else _copies("unity", UNITY_FOLDER)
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


def _unity_has_scripts_elsewhere(folder: Path) -> bool:
    """A second copy of a class in one project would not compile."""
    folder = folder.resolve()
    script = f"{UNITY_FOLDER}/PuzzleRoom.cs"
    assets = next((path for path in (folder, *folder.parents) if path.name == "Assets"), None)
    return bool(assets and not (folder / script).exists() and next(assets.rglob(script), None))


def _copies(source: str, folder: str, editable: bool = False) -> dict[str, SharedFile]:
    paths = {path.relative_to(RUNTIMES / source): path for path in sorted((RUNTIMES / source).rglob("[!.]*.*"))}
    paths[Path("LICENSE.txt")] = RUNTIMES / "LICENSE.txt"
    return {f"{folder}/{name.as_posix()}": SharedFile(path.read_bytes(), editable) for name, path in paths.items()}
