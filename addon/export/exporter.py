"""The one path by which a room or a level becomes files: its model, its picture, its scene and its sidecar."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Generic, TypeVar

from ...solver_core.errors import cause_of
from ...solver_core.fields import Json
from ..render.preview import thumbnail_of
from ..settings.preview import Preview
from . import folder
from .formats import models
from .request import ExportRequest, Result
from .staging.colliders import Collider, add_colliders
from .staging.staged import StagedParts

StagedKind = TypeVar("StagedKind", bound=StagedParts)


class Exporter(ABC, Generic[StagedKind]):
    """Exports one room or level. All its files are made in a scratch folder, and published only once they are whole."""

    is_level = False

    def __init__(self, request: ExportRequest, name: str, stem: str, stamp: str) -> None:
        self.request = request
        self.output = request.output
        self.name = name
        self.stem = stem
        self.stamp = stamp
        self.problems: list[str] = []
        self.notes: list[str] = []
        self.data_files: dict[str, bytes] = {}  # that `describe` wants beside the sidecar, by name

    @abstractmethod
    def stage(self, picture: Path) -> StagedKind:
        """Stands it at the origin of the export scene. Its picture, and any video beside that, are rendered now."""

    @abstractmethod
    def describe(self, staged: StagedKind, colliders: Sequence[Collider]) -> Json:
        """Gives what the sidecar's `export` says of its nodes."""

    @abstractmethod
    def engine_scene(self, staged: StagedKind) -> bytes:
        """Gives the scene file that plays it in an engine that has such files."""

    def animate(self, staged: StagedKind) -> None:
        """Keys the solution, where staging has not done so already."""

    @abstractmethod
    def write_sidecar(self, record: Json, path: Path) -> None:
        """Writes the sidecar, with `record` as its `export`."""

    @property
    def preview_options(self) -> Preview:
        """The settings of its picture, which is only an asset's thumbnail unless previews were asked for."""
        return self.request.preview if self.output.has_pictures else thumbnail_of(self.request.preview)

    def run(self) -> Result:
        """Exports it. An error becomes a failed result, so that it does not stop the rest of the batch."""
        try:
            with tempfile.TemporaryDirectory(prefix="puzzle-rooms-") as scratch:
                self._write_files(Path(scratch))
        except Exception as error:  # Blender's exporters raise anything
            return failure(self.name, error, self.is_level)
        return Result("exported", self.name, tuple(self.problems), tuple(self.notes), self.is_level)

    def _write_files(self, scratch: Path) -> None:
        output = self.output
        picture = scratch / f"{self.stem}.png"
        staged = self.stage(picture)
        if output.scene_suffix:  # it casts rays, for which Blender would evaluate the scene again after any new object
            (scratch / f"{self.stem}.{output.scene_suffix}").write_bytes(self.engine_scene(staged))
        colliders = add_colliders(staged, output)
        record = self.describe(staged, colliders)
        if output.animate:
            self.animate(staged)
        models.write(staged, colliders, output, scratch / f"{self.stem}.{output.model_format}", picture)
        self.problems += staged.problems

        *made, sidecar = (scratch / path.name for path in folder.files_of(self.request, self.stem))
        made += scratch.glob("*.mp4")
        for name, content in self.data_files.items():
            (scratch / name).parent.mkdir(exist_ok=True)
            (scratch / name).write_bytes(content)
            made.append(scratch / name)
        made += sorted(scratch.glob("*/*"))  # textures that lie beside the model
        files = {path.relative_to(scratch).as_posix(): path for path in made}
        vouching = folder.file_record(self.request, self.stem, self.stamp, files, self.problems)
        self.write_sidecar({"engine": output.engine} | vouching | record, sidecar)
        self.notes += folder.publish(self.request, files, sidecar)


def failure(name: str, error: Exception, is_level: bool = False) -> Result:
    """The result of a room or a level that this error kept from being exported."""
    return Result("failed", name, (f"not exported: {cause_of(error)}",), is_level=is_level)
