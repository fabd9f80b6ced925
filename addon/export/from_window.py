"""An export that was asked for in the window. Importing this needs no bpy, since a plain worker runs it."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ...solver_core.errors import FileError
from ...solver_core.progress import OnProgress
from .blender_workers import in_another_blender
from .request import ExportRequest, Result

if TYPE_CHECKING:
    from bpy.types import Context

    from .handover.program import Godot


def copy_scene(context: "Context") -> tuple[TemporaryDirectory[str], Path]:
    """Saves a copy of the open scene for another Blender to work on. The file lasts as long as its folder is kept."""
    import bpy

    scratch = TemporaryDirectory(prefix="puzzle-rooms-", ignore_cleanup_errors=True)
    copy = Path(scratch.name, "scene.blend")
    context.view_layer.update()
    try:
        bpy.data.libraries.write(str(copy), {context.scene}, path_remap="ABSOLUTE")
    except OSError as error:
        raise FileError(f"Cannot make a temporary copy of the scene: {error}") from None
    return scratch, copy


def export_in_another_blender(
    launcher: Sequence[str], request: ExportRequest, on_progress: OnProgress
) -> Iterator[Result]:
    """Runs the whole export in another Blender, for a caller whose own must stay as it is."""
    return in_another_blender(launcher, partial(_export, request), on_progress)


def export_for_godot(
    godot: "Godot", launcher: Sequence[str], request: ExportRequest, on_progress: OnProgress, platform: str = ""
) -> Iterator[list[Result]]:
    """Exports a game if this Godot can play it, and build it for any `platform` that is named.

    The results come all at once, so a cancelled export gives none.
    """
    from .handover.building import check_template

    godot.check_version()
    if platform:
        check_template(godot, request.folder, platform)
    yield list(export_in_another_blender(launcher, request, on_progress))


def _export(request: ExportRequest, on_progress: OnProgress) -> Iterator[Result]:
    from .batch import export

    return export(request, on_progress)
