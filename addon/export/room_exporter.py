"""Proves rooms and exports them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...solver_core.errors import Cancelled
from ...solver_core.fields import Json
from ...solver_core.interface.verdict import Verdict
from ...solver_core.packs.pack import Pack
from ...solver_core.packs.puzzle import EXPORT
from ...solver_core.packs.verify import verify
from ...solver_core.progress import OnProgress, Progress
from ..levels.checking.world_builder import WorldPart
from ..render.preview import render
from ..render.video import render_video
from .exporter import Exporter, failure
from .formats import sidecar
from .formats.hints import hint_data
from .godot.room import room_scene
from .level_proof import world_part_of
from .request import ExportRequest, Result, RoomItem
from .source.surroundings import surroundings_shown
from .staging.colliders import Collider
from .staging.export_scene import ExportScene
from .staging.staged import Staged

SHARED_STATES = 4_000_000  # what the searches of all jobs may hold together, well inside the memory budget


class RoomResult(NamedTuple):
    """What became of a room, and what the proof of its level reads of it, which spares staging it once more."""

    result: Result
    world_part: WorldPart | None = None


class RoomExporter(Exporter[Staged]):
    """Exports one room whose puzzle has just been proven."""

    def __init__(self, scene: ExportScene, item: RoomItem, verdict: Verdict) -> None:
        super().__init__(scene.request, item.puzzle.id, item.stem, item.stamp)
        self._scene = scene
        self._item = item
        self._verdict = verdict
        self.world_part: WorldPart | None = None

    def stage(self, picture: Path) -> Staged:
        if self.output.video in ("turntable", "solution"):  # filming animates the room, so it is staged for that alone
            filmed = self._scene.stage(self._item)
            with surroundings_shown(self._item.surroundings if self.output.video == "solution" else None, filmed):
                video = picture.with_suffix(".mp4")
                self.problems += render_video(filmed, self.output.video, self.request.preview, video)
        staged = self._scene.stage(self._item)
        if self._item.in_level:
            self.world_part = world_part_of(staged, self.name, self._item.in_level)
        if self.output.renders:
            with surroundings_shown(self._item.surroundings, staged):
                render(staged, self.preview_options, picture)
        return staged

    def describe(self, staged: Staged, colliders: Sequence[Collider]) -> Json:
        record = sidecar.of_room(staged, colliders)
        solution = self._item.puzzle.verdict.solution
        runtime = self.output.runtime
        if runtime and solution:
            record["table"]["hints"], content = hint_data(staged.layout.table, solution)
            if reasons := sidecar.reasons_of(staged):
                record["table"]["hints"]["reasons"] = reasons
            if content:
                self.data_files[f"{self.stem}.{runtime.hints_suffix}"] = runtime.pack_hints(content)
        return sidecar.of_puzzle(self._item.puzzle, self._verdict, staged) | record

    def engine_scene(self, staged: Staged) -> bytes:
        outdoors = self._item.outdoors
        if outdoors.sky:
            self.data_files[outdoors.sky.file_name] = outdoors.sky.png
        return room_scene(staged, self.stem, self.output, outdoors)

    def animate(self, staged: Staged) -> None:
        staged.animate()

    def write_sidecar(self, record: Json, path: Path) -> None:
        puzzle = self._item.puzzle.with_keys(**{EXPORT: {"version": sidecar.VERSION} | record})
        Pack([puzzle], self._item.notes).write(path)


def export_rooms(
    request: ExportRequest, jobs: int, items: Sequence[RoomItem], _: OnProgress
) -> Iterator[RoomResult | None]:
    """Exports rooms as one of `jobs` processes, and yields a result for each.

    None stands for a room whose search outgrew this job's share of memory, and which must be exported alone.
    """

    def watch(progress: Progress) -> None:
        if jobs > 1 and progress.states > SHARED_STATES // jobs:
            raise Cancelled

    scene = ExportScene(request)
    for item in items:
        try:
            exporter = _proving_exporter(scene, item, watch)
            result = exporter.run()
            outcome = RoomResult(result, exporter.world_part)
        except Cancelled:
            yield None
            continue
        except Exception as error:  # one bad puzzle must not stop the others
            outcome = RoomResult(failure(item.puzzle.id, error))
        if outcome.result.kind == "failed":
            scene = ExportScene(request)
        yield outcome


def _proving_exporter(scene: ExportScene, item: RoomItem, watch: OnProgress) -> RoomExporter:
    """Solves the puzzle afresh, and gives an exporter that carries what was found."""
    [checked] = verify([item.puzzle], watch, 1, scene.request.max_states)
    puzzle = checked.puzzle.with_keys()
    puzzle.entry.pop(EXPORT, None)  # of an earlier export
    exporter = RoomExporter(scene, item._replace(puzzle=puzzle), checked.verdict)
    exporter.problems += checked.problems
    exporter.notes += [f"{puzzle.id}: {note}" for note in checked.notes]
    return exporter
