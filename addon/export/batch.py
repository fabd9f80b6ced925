"""A whole export, for the command line and the panel alike. It takes over the Blender that it runs in."""

import tempfile
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...solver_core.files import check_folder_writable, make_folder
from ...solver_core.labels import counted
from ...solver_core.progress import OnProgress, Progress, ignore
from ...solver_core.workers.pool import job_count
from ..render.preview import usable
from ..render.video import check_ffmpeg
from . import blender_workers, folder
from .contact_sheets import write_sheets
from .engines.runtimes import runtime_files
from .exporter import export_each
from .level_exporter import export_level, holds_rooms
from .request import Item, Request, Result
from .source.levels import LevelSource
from .source.rooms import Source

ROOMS_FOR_A_JOB = 12  # fewer do not repay the start of another Blender
MOST_AUTOMATIC_JOBS = 8


def export(request: Request, on_progress: OnProgress = ignore) -> Generator[Result, None, None]:
    if request.output.has_video:
        check_ffmpeg()
    source = Source(request)
    items = source.items
    output = request.output
    level_source = LevelSource(request, source)
    levels = level_source.levels * (request.shard[0] == request.shard[1])  # the last shard writes them
    own_stems = {item.stem for item in items} | {level.stem for level in levels}
    folder.check_inputs_survive(request, own_stems)
    make_folder(request.folder)
    check_folder_writable(request.folder)
    folder.sweep(request, own_stems)
    yield from source.remarks + level_source.remarks
    with tempfile.TemporaryDirectory(prefix="puzzle-rooms-") as scratch:
        stale = []
        results: dict[str, Result] = {}
        for number, item in enumerate(map(source.stamped, items)):
            on_progress(Progress(len(results) + 1, len(items)))
            if not output.force and (result := folder.unchanged(request, item.stem, item.stamp, item.puzzle.id)):
                results[item.stem] = result
                yield result
            else:
                stale.append(source.set_aside(item, Path(scratch, f"{number}.blend")))
        stale_levels = []
        for level in map(level_source.stamped, levels):
            if not output.force and (result := folder.unchanged(request, level.stem, level.stamp, level.name)):
                yield result._replace(is_level=True)
            else:
                stale_levels.append(level_source.set_aside(level, Path(scratch), holds_rooms(output) or output.renders))
        request = replace(request, pack=None)  # workers need only their items
        if (
            (stale or stale_levels)
            and output.renders
            and (preview := usable(request.preview, blender_workers.blender())) != request.preview
        ):
            yield Result("note", f"{request.preview.preview_engine} cannot render on this machine; using cycles")
            request = replace(request, preview=preview)
        for item, result in _export_all(request, stale):
            results[item.stem] = result
            yield result
            yield from (Result("note", note) for note in result.notes)
            on_progress(Progress(len(results), len(items), complete=True))
        for level in stale_levels:
            yield (result := export_level(request, level))
            yield from (Result("note", note) for note in result.notes)
    played, in_game = next(iter(level_source.contents.items()), ("", source.stems))
    yield from folder.publish_shared(request, runtime_files(request, in_game, played and f"{played}.tscn"))
    if output.game and (others := len(source.stems) - len(in_game)) and not request.names_rooms:
        yield Result("note", f"the game plays only {played}, and not the {counted(others, 'room')} outside it")
    if output.contact_sheet:
        stems = source.stems.values() if request.shard == (1, 1) else results  # also those that were not asked for now
        failed = {stem for stem, result in results.items() if result.kind == "failed"}
        yield from write_sheets(
            request, [stem for stem in stems if stem not in failed and folder.has_preview(request, stem)]
        )
    leftovers = folder.leftovers(request, [*source.stems.values(), *level_source.contents])
    yield from (Result("leftover", name) for name in leftovers)
    if f"{request.level_name}.json" in leftovers and not request.level:
        advice = "to keep it working, export with --level again, which redoes only what has changed"
        yield Result("note", f"{request.level_name} may no longer fit its rooms, which were built without it; {advice}")


def _export_all(request: Request, items: Sequence[Item]) -> Iterator[tuple[Item, Result]]:
    most = len(items) if request.jobs else min(MOST_AUTOMATIC_JOBS, len(items) // ROOMS_FOR_A_JOB)
    jobs = job_count(request.jobs, most)
    if jobs > 1:
        postponed = []
        for item, result in blender_workers.share(
            lambda share: partial(export_each, request, share, jobs), items, jobs
        ):
            if result:
                yield item, result
            else:
                postponed.append(item)
        items = postponed
    for item, result in zip(items, export_each(request, items, 1, ignore)):
        assert result is not None
        yield item, result
