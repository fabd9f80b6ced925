"""The files that a game ships: the scripts that play the tables, and Godot's ready-made game."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ...solver_core.fields import Json
from ...solver_core.packs.words import WORDS, Words, title_from
from ..engines.engine import Runtime
from .folder import SharedFile, edited
from .handover.presets import PRESETS, preset_files
from .request import ExportRequest, Result

RUNTIMES = Path(__file__).parents[2] / "runtimes"
CONTENTS = "game/contents.json"
IDENTITY = "game/identity.json"
# The files of a game of 0.2 that cannot work with today's, or today's with them
REWRITTEN = {
    f"game/{name}"
    for name in (
        "game.tscn",
        "game.gd",
        "controls.gd",
        "hands.gd",
        "hud.gd",
        "menu.gd",
        "overview.gd",
        "player.gd",
        "progress.gd",
    )
}


def runtime_files(
    request: ExportRequest, stems: Mapping[str, str], level: str = "", words: Words | None = None
) -> dict[str, SharedFile]:
    """Gives the scripts and project files by their paths in the output folder.

    A game plays the level with the stem `level`, or else the rooms, whose stems go by id, with these `words`.
    """
    output = request.output
    runtime = output.runtime
    if runtime is None or _project_has_scripts_elsewhere(runtime, request.folder):
        return {}
    files = _copies(runtime.source, runtime.folder)
    if not output.game:
        return files
    texts = {
        name: SharedFile(text.encode(), True) for name, text in _game_texts(request, stems, level, words or {}).items()
    }
    files |= preset_files(PRESETS, (request.original or request.source).stem)
    if _outdated_edits(request):
        return files | {CONTENTS: texts[CONTENTS]}
    return files | _game_scripts() | texts | {IDENTITY: SharedFile(_identity(request), True)}


def runtime_notes(request: ExportRequest) -> list[Result]:
    """Says why a game stays as an earlier release wrote it, if it does."""
    names = _outdated_edits(request) if request.output.game else []
    if not names:
        return []
    text = (
        f"your changes to {', '.join(names)} were made for the game of 0.2, and cannot work in today's. So the scripts "
        "in game/ stay as they are, and play the new rooms with a player for whom no level is proven. To get today's "
        "game, move what you changed out of the project and export again"
    )
    return [Result("note", text)]


def _game_scripts() -> dict[str, SharedFile]:
    return _copies("godot/game", "game", editable=True)


def _is_earlier_game(request: ExportRequest) -> bool:
    """Whether the folder holds a game of 0.2, which lacks scripts that today's has."""
    return (request.folder / CONTENTS).exists() and not (request.folder / "game" / "world.gd").exists()


def _outdated_edits(request: ExportRequest) -> list[str]:
    """Names the changed files of a game of 0.2 with which today's game would not start."""
    if not _is_earlier_game(request):
        return []
    return edited(request, {name: file for name, file in _game_scripts().items() if name in REWRITTEN})


def _identity(request: ExportRequest) -> bytes:
    """Gives the file that names the folder of a game's saved progress. A game keeps the one that it has."""
    with suppress(OSError):
        return (request.folder / IDENTITY).read_bytes()
    places = [os.fsencode(path.resolve()) for path in (request.original or request.source, request.folder)]
    identity = {
        "id": hashlib.sha256(b"\0".join(places)).hexdigest()[:16],
        "has_earlier_progress": _is_earlier_game(request),
    }
    return json.dumps(identity, indent=1).encode() + b"\n"


def _game_texts(request: ExportRequest, stems: Mapping[str, str], level: str, words: Words) -> dict[str, str]:
    """Gives the files that differ between games. The project is named after the source."""
    title = (request.original or request.source).stem.encode(errors="replace").decode()
    project = (RUNTIMES / "godot" / "project.godot").read_text("utf-8")
    rooms = [{"id": name, "scene": f"res://{stem}.tscn"} for name, stem in stems.items()]
    contents: Json = {"level": level and f"res://{level}.tscn", "rooms": rooms}
    if not level:  # a level has its words in its own sidecar
        contents[WORDS] = {"title": title_from(title)} | words
    return {
        "project.godot": project.replace('"Puzzle Rooms"', json.dumps(title, ensure_ascii=False)),
        CONTENTS: json.dumps(contents, indent=1) + "\n",
    }


def _project_has_scripts_elsewhere(runtime: Runtime, folder: Path) -> bool:
    """Whether the project around the folder has its one copy already. In Unity a second would not compile."""
    folder = folder.resolve()
    script = f"{runtime.folder}/{runtime.main_script}"
    if not runtime.project_folder or (folder / script).exists():
        return False
    for parent in (folder, *folder.parents):
        if parent.name == runtime.project_folder:
            return any(parent.rglob(script))
    return False


def _copies(source: str, folder: str, editable: bool = False) -> dict[str, SharedFile]:
    """Reads the files of a folder in `runtimes/`, and the licence, by their paths in the output folder."""
    paths = {path.relative_to(RUNTIMES / source): path for path in sorted((RUNTIMES / source).rglob("[!.]*.*"))}
    paths[Path("LICENSE.txt")] = RUNTIMES / "LICENSE.txt"
    return {f"{folder}/{name.as_posix()}": SharedFile(path.read_bytes(), editable) for name, path in paths.items()}
