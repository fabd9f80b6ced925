"""A whole export, for the command line and the panel alike. It takes over the Blender that it runs in."""

import tempfile
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...solver_core.files import check_folder_writable, make_folder
from ...solver_core.progress import OnProgress, Progress, ignore
from ...solver_core.workers.pool import job_count
from . import blender_workers, folder
from .contact_sheet import write_sheets
from .exporter import export_each
from .preview import usable
from .request import Item, Request, Result
from .runtimes import runtime_files
from .sources import Source

ROOMS_FOR_A_JOB = 12  # fewer do not repay the start of another Blender
MOST_AUTOMATIC_JOBS = 8


def export(request: Request, on_progress: OnProgress = ignore) -> Generator[Result, None, None]:
    source = Source(request)
    items, output = source.items, request.output
    folder.check_inputs_survive(request, [item.stem for item in items])
    make_folder(request.folder)
    check_folder_writable(request.folder)
    folder.sweep(request, {item.stem for item in items})
    yield from source.remarks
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
        request = replace(request, pack=None)  # workers need only their items
        if stale and output.renders and (preview := usable(request.preview)) != request.preview:
            yield Result("note", f"{request.preview.preview_engine} cannot render on this machine; using cycles")
            request = replace(request, preview=preview)
        for item, result in _export_all(request, stale):
            results[item.stem] = result
            yield result
            yield from (Result("note", note) for note in result.notes)
            on_progress(Progress(len(results), len(items), complete=True))
    yield from folder.publish_shared(request, runtime_files(request, source.stems))
    if output.contact_sheet:
        stems = source.stems.values() if request.shard == (1, 1) else results  # also those that were not asked for now
        failed = {stem for stem, result in results.items() if result.kind == "failed"}
        yield from write_sheets(
            request, [stem for stem in stems if stem not in failed and folder.has_preview(request, stem)]
        )
    yield from (Result("leftover", name) for name in folder.leftovers(request, source.stems.values()))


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
