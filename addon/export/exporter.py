"""Proves a room, stands it at the origin, and writes its model, its preview and its sidecar."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...solver_core.errors import Cancelled
from ...solver_core.packs.pack import Pack
from ...solver_core.packs.puzzle import EXPORT
from ...solver_core.packs.verify import verify
from ...solver_core.progress import OnProgress, Progress
from ..render.preview import render, thumbnail_of
from ..render.video import render_video
from . import folder
from .engines.godot_room import room_scene
from .formats import models as formats
from .formats import sidecar
from .request import Item, Request, Result
from .staging.colliders import add_colliders
from .staging.export_scene import ExportScene

SHARED_STATES = 4_000_000  # what the searches of all jobs may hold together, well inside the memory budget


def export_each(request: Request, items: Sequence[Item], jobs: int, _: OnProgress) -> Iterator[Result | None]:
    """As one of `jobs`. None is a room whose search outgrew this job's share of memory, and must run alone."""

    def watch(progress: Progress) -> None:
        if jobs > 1 and progress.states > SHARED_STATES // jobs:
            raise Cancelled

    export_scene = ExportScene(request)
    for item in items:
        try:
            with tempfile.TemporaryDirectory(prefix="puzzle-rooms-") as scratch:
                result = _export(request, item, export_scene, Path(scratch), watch)
            yield result
        except Cancelled:
            yield None
        except Exception as error:  # Blender's exporters raise anything, and one bad room must not stop the others
            export_scene = ExportScene(request)
            yield Result("failed", item.puzzle.id, (f"not exported: {cause_of(error)}",))


def cause_of(error: Exception) -> str:
    """An operator's error holds the whole traceback of what went wrong in it, even of Ctrl+C."""
    lines = [line for line in str(error).splitlines() if line and not line.startswith("Location:")] or [repr(error)]
    if lines[-1] == KeyboardInterrupt.__name__:
        raise KeyboardInterrupt
    return lines[-1]


def _export(request: Request, item: Item, export_scene: ExportScene, scratch: Path, watch: OnProgress) -> Result:
    output = request.output
    [checked] = verify([item.puzzle], watch, 1, request.max_states)
    puzzle = checked.puzzle.with_keys()
    puzzle.entry.pop(EXPORT, None)  # of an earlier export
    item = item._replace(puzzle=puzzle)
    videos = []
    problems = list(checked.problems)
    if output.has_video:
        videos.append(scratch / f"{item.stem}.mp4")
        problems += render_video(export_scene.stage(item), output.video, request.preview, videos[0])
    staged = export_scene.stage(item)
    model = scratch / f"{item.stem}.{output.model_format}"
    picture = scratch / f"{item.stem}.png"
    if output.renders:
        render(staged, request.preview if "png" in output.suffixes else thumbnail_of(request.preview), picture)
    colliders = add_colliders(staged, output)
    record = sidecar.of_puzzle(puzzle, checked.verdict, staged.layout) | sidecar.of_room(staged, colliders)
    if "tscn" in output.suffixes:
        model.with_suffix(".tscn").write_bytes(room_scene(staged, item.stem, output))
    if output.animate:
        staged.animate()
    formats.write(staged, colliders, output, model, picture)
    *made, last = (scratch / path.name for path in folder.files_of(request, item.stem))
    made += videos
    problems += staged.problems
    head = {"version": sidecar.VERSION, "engine": output.engine}
    head |= folder.file_record(request, item.stem, item.stamp, made, problems)
    Pack([puzzle.with_keys(**{EXPORT: head | record})], item.notes).write(last)
    notes = (*(f"{puzzle.id}: {note}" for note in checked.notes), *folder.publish(request, made, last))
    return Result("exported", item.puzzle.id, tuple(problems), notes)
