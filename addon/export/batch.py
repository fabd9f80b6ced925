"""A whole export, for the command line and the panel alike. It takes over the Blender that it runs in."""

import tempfile
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...solver_core.errors import FileError, WorkerError
from ...solver_core.labels import counted
from ...solver_core.progress import OnProgress, Progress, ignore
from ...solver_core.workers.pool import in_workers, job_count
from ..render.preview import usable
from ..render.video import check_ffmpeg
from ..rooms.words import level_words
from . import folder
from .blender_workers import blender
from .contact_sheets import write_sheets
from .handover.translations import write_table
from .level_exporter import LevelExporter
from .level_proof import places_in
from .request import ExportRequest, PlaceInLevel, Result, RoomItem
from .room_exporter import RoomResult, export_rooms
from .runtimes import runtime_files, runtime_notes
from .source.levels import LevelItem, LevelSource
from .source.rooms import RoomSource

ROOMS_FOR_A_JOB = 12  # fewer do not repay the start of another Blender
MOST_AUTOMATIC_JOBS = 8


def export(request: ExportRequest, on_progress: OnProgress = ignore) -> Generator[Result, None, None]:
    """Exports what is out of date, and yields what became of each room and level, with notes and leftovers.

    A bad request raises before any file is changed.
    """
    if request.output.has_video:
        check_ffmpeg()
    batch = BatchExport(request, on_progress)
    batch.prepare_folder()
    yield from batch.remarks()
    with tempfile.TemporaryDirectory(prefix="puzzle-rooms-") as scratch:
        yield from batch.set_aside_stale_rooms(Path(scratch))
        yield from batch.set_aside_stale_levels(Path(scratch))
        yield from batch.choose_render_engine()
        yield from batch.export_stale()
    yield from batch.write_shared_files()
    yield from batch.report_leftovers()


class BatchExport:
    """The steps of one export, in the order in which `export` takes them."""

    def __init__(self, request: ExportRequest, on_progress: OnProgress) -> None:
        self._request = request
        self._on_progress = on_progress
        self._rooms = RoomSource(request)
        self._levels = LevelSource(request, self._rooms)
        shard, shards = request.shard
        self._own_levels = self._levels.levels if shard == shards else []  # the last shard writes them
        self._results: dict[str, Result] = {}  # of rooms, by stem
        self._stale_rooms: list[RoomItem] = []
        self._stale_levels: list[LevelItem] = []
        # A game plays the first level, or else the rooms.
        self._game_level = next(iter(self._levels.contents), "")
        self._game_rooms = self._playable_rooms()
        words = level_words(None, (item.notes for item in self._rooms.chosen))
        self._runtime_files = runtime_files(request, self._game_rooms, self._game_level, words)

    def _playable_rooms(self) -> dict[str, str]:
        """The stems, by id, of the game's rooms. It names none whose files will not be in the folder."""
        stems = self._levels.contents.get(self._game_level, self._rooms.stems)
        chosen = {item.stem for item in self._rooms.chosen}
        return {name: stem for name, stem in stems.items() if stem in chosen or folder.has_files(self._request, stem)}

    def prepare_folder(self) -> None:
        stems = {item.stem for item in self._rooms.items} | {level.stem for level in self._own_levels}
        folder.prepare(self._request, stems, self._runtime_files)

    def remarks(self) -> Iterator[Result]:
        """Yields what was noticed in reading the source."""
        yield from self._rooms.remarks
        yield from self._levels.remarks
        yield from runtime_notes(self._request)
        others = len(self._rooms.stems) - len(self._game_rooms)
        if not self._request.output.game or not others:
            return
        rooms = counted(others, "room")
        if not self._game_level:
            yield Result("note", f"the game leaves out {rooms} for which the folder has no files")
        elif not self._request.names_rooms:
            yield Result("note", f"the game plays only {self._game_level}, and not the {rooms} outside it")

    def set_aside_stale_rooms(self, scratch: Path) -> Iterator[Result]:
        """Yields the rooms whose files are up to date, and readies the others for export."""
        items = self._rooms.items
        for number, item in enumerate(map(self._rooms.stamped, items)):
            self._on_progress(Progress(len(self._results) + 1, len(items)))
            if result := folder.unchanged(self._request, item.stem, item.stamp, item.puzzle.id):
                self._results[item.stem] = result
                yield result
            else:
                item = self._rooms.set_aside(item, scratch / f"{number}.blend")
                self._stale_rooms.append(self._rooms.with_surroundings(item))

    def set_aside_stale_levels(self, scratch: Path) -> Iterator[Result]:
        """Yields the levels whose files are up to date, and readies the others for export."""
        for level in map(self._levels.stamped, self._own_levels):
            if result := folder.unchanged(self._request, level.stem, level.stamp, level.name):
                yield result._replace(is_level=True)
            else:
                self._stale_levels.append(self._levels.set_aside(level, scratch))

    def choose_render_engine(self) -> Iterator[Result]:
        """Falls back on Cycles, with a note, if something is to be rendered and the chosen engine cannot run."""
        wanted = self._request.preview
        if not self._request.output.renders or not (self._stale_rooms or self._stale_levels):
            return
        preview = usable(wanted, blender())
        if preview != wanted:
            self._request = replace(self._request, preview=preview)
            yield Result("note", f"{wanted.preview_engine} cannot render on this machine; using cycles")

    def export_stale(self) -> Iterator[Result]:
        request = replace(self._request, pack=None)  # workers need only their items
        places: dict[str, PlaceInLevel] = {}
        for level in self._stale_levels:
            places |= places_in(level)
        items = [item._replace(in_level=places.get(item.stem)) for item in self._stale_rooms]
        world_parts = {}
        for item, (result, world_part) in _export_in_jobs(request, items):
            self._results[item.stem] = result
            if world_part:
                world_parts[item.stem] = world_part
            yield from _with_notes(result)
            self._on_progress(Progress(len(self._results), len(self._rooms.items), complete=True))
        for level in self._stale_levels:
            yield from _with_notes(LevelExporter(request, level, world_parts).run())

    def write_shared_files(self) -> Iterator[Result]:
        """Writes the scripts, texts and contact sheets. The rooms are written by now, so a failure is no bad input."""
        try:
            yield from folder.publish_shared(self._request, self._runtime_files)
            if self._request.output.game:
                yield from write_table(self._request, filter(None, [self._game_level, *self._game_rooms.values()]))
            if self._request.output.contact_sheet:
                yield from write_sheets(self._request, self._stems_on_sheets())
        except FileError as error:
            yield Result("incomplete", str(self._request.folder), (str(error),))

    def _stems_on_sheets(self) -> list[str]:
        """A shard's sheets show its own rooms. Otherwise they also show those that were not asked for now."""
        stems = self._rooms.stems.values() if self._request.shard == (1, 1) else self._results
        failed = {stem for stem, result in self._results.items() if result.kind == "failed"}
        return [stem for stem in stems if stem not in failed and folder.has_preview(self._request, stem)]

    def report_leftovers(self) -> Iterator[Result]:
        request = self._request
        leftovers = folder.leftovers(request, [*self._rooms.stems.values(), *self._levels.contents])
        for name in leftovers:
            yield Result("leftover", name)
        if f"{request.level_name}.json" in leftovers and not request.level:
            warning = f"{request.level_name} may no longer fit its rooms, which were built without it"
            advice = "to keep it working, export with --level again, which redoes only what has changed"
            yield Result("note", f"{warning}; {advice}")


def _with_notes(result: Result) -> Iterator[Result]:
    yield result
    for note in result.notes:
        yield Result("note", note)


def _export_in_jobs(request: ExportRequest, items: Sequence[RoomItem]) -> Iterator[tuple[RoomItem, RoomResult]]:
    """Shares a long list among further Blenders. What they put off is exported here afterwards, alone."""
    most = len(items) if request.jobs else min(MOST_AUTOMATIC_JOBS, len(items) // ROOMS_FOR_A_JOB)
    jobs = job_count(request.jobs, most)
    left = list(items)
    if jobs > 1:
        left = []
        results = in_workers(partial(export_rooms, request, jobs), items, ignore, jobs, blender(), _crashed)
        for item, result in zip(items, results, strict=True):
            if result:
                yield item, result
            else:
                left.append(item)
    for item, result in zip(left, export_rooms(request, 1, left, ignore)):
        assert result is not None
        yield item, result


def _crashed(item: RoomItem, error: WorkerError) -> RoomResult:
    return RoomResult(Result("failed", item.puzzle.id, (str(error),)))
