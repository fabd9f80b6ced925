"""The files that a game ships: the scripts that play the tables, and Godot's ready-made game."""

import json
from collections.abc import Mapping
from pathlib import Path

from ...solver_core.fields import Json
from ...solver_core.packs.words import WORDS, Words, title_from
from ..engines.engine import Runtime
from .folder import SharedFile
from .handover.presets import preset_files
from .request import ExportRequest

RUNTIMES = Path(__file__).parents[2] / "runtimes"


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
    if output.game:
        files |= _copies("godot/game", "game", editable=True)
        texts = _game_texts(request, stems, level, words or {})
        files |= {name: SharedFile(text.encode(), True) for name, text in texts.items()}
        files |= preset_files(RUNTIMES / "godot" / "export_presets.cfg", (request.original or request.source).stem)
    return files


def _game_texts(request: ExportRequest, stems: Mapping[str, str], level: str, words: Words) -> dict[str, str]:
    """Gives the files that differ between games. Godot keeps progress under the project's name: the source's."""
    title = (request.original or request.source).stem.encode(errors="replace").decode()
    project = (RUNTIMES / "godot" / "project.godot").read_text("utf-8")
    rooms = [{"id": name, "scene": f"res://{stem}.tscn"} for name, stem in stems.items()]
    contents: Json = {"level": level and f"res://{level}.tscn", "rooms": rooms}
    if not level:  # a level has its words in its own sidecar
        contents[WORDS] = {"title": title_from(title)} | words
    return {
        "project.godot": project.replace('"Puzzle Rooms"', json.dumps(title, ensure_ascii=False)),
        "game/contents.json": json.dumps(contents, indent=1) + "\n",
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
