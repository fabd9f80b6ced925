"""Builds an exported game for a platform, and readies one for a playtest. Importing this needs no bpy."""

import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ....solver_core.progress import OnProgress
from ....solver_core.workers.job import Job
from ...common.steps import Steps, finished
from ...engines.platforms import PLATFORMS
from ..folder import SharedFile, publish_shared
from ..names import file_stems
from ..request import ExportRequest, Result
from .presets import BUILDS, PRESETS
from .program import POLL_SECONDS, Godot, GodotError, MissingTemplate


def check_template(godot: Godot, folder: Path, platform: str) -> None:
    """Raises MissingTemplate now if the game in this folder could not be built later for want of one.

    Only Godot knows where it keeps them. So it is asked to build an empty project, into a folder that does not exist.
    """
    own = folder / PRESETS.name
    presets = (own if own.is_file() else PRESETS).read_bytes()
    if re.search(rb'custom_template/\w+="[^"]', presets):  # which may lie in the game's project
        return
    with tempfile.TemporaryDirectory(prefix="puzzle-rooms-", ignore_cleanup_errors=True) as scratch:
        project = Path(scratch)
        (project / "project.godot").write_text("config_version=5\n", "utf-8")
        (project / PRESETS.name).write_bytes(presets)
        preset, file_name, _ = PLATFORMS[platform]
        nowhere = project / "nowhere" / file_name.format("game")
        try:
            finished(godot.run(project, "--export-release", preset, str(nowhere)))
        except MissingTemplate:
            raise
        except GodotError:
            return


def import_game(godot: Godot, request: ExportRequest, exported: Sequence[Result]) -> Steps[None]:
    """Has Godot import what an export wrote. It refuses a game of which a part could not be exported."""
    for result in exported:
        if result.kind in ("failed", "incomplete"):
            raise GodotError(f"the game is incomplete: {result.name}: {result.problems[0]}")
    yield from godot.run(request.folder, "--import")


def build(
    godot: Godot, request: ExportRequest, exported: Sequence[Result], platform: str
) -> Steps[tuple[Path, list[Result]]]:
    """Builds the exported game, and returns its main file and any notes. If Godot fails, the last build stays."""
    preset, file_name, _ = PLATFORMS[platform]
    name = (request.original or request.source).stem
    file_name = file_name.format(file_stems([name])[name])
    yield from import_game(godot, request, exported)
    with tempfile.TemporaryDirectory(prefix="puzzle-rooms-", ignore_cleanup_errors=True) as scratch:
        made = Path(scratch, file_name)
        yield from godot.run(request.folder, "--export-release", preset, str(made))
        if not made.is_file():
            raise GodotError(f"Godot wrote nothing; try the preset {preset} in its Project > Export")
        # A build is large, and the window must not wait while it is copied.
        with Job(partial(_publish, replace(request, pack=None), made.parent, platform)) as job:
            while job.poll() or not job.done:
                time.sleep(POLL_SECONDS)
                yield None
    return request.folder / BUILDS / platform / file_name, job.results


def _publish(request: ExportRequest, scratch: Path, platform: str, _: OnProgress) -> Iterator[Result]:
    """Copies a build into the game's folder. A file of the user's own that is in the way is kept."""
    made = (path for path in sorted(scratch.rglob("*")) if path.is_file())
    paths = {f"{BUILDS}/{platform}/{path.relative_to(scratch).as_posix()}": path for path in made}
    yield from publish_shared(request, {name: SharedFile(path.read_bytes()) for name, path in paths.items()})
    for name, path in paths.items():
        shutil.copymode(path, request.folder / name)
