"""An export that was asked for in the window. Importing this needs no bpy, since a plain worker runs it."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...solver_core.progress import OnProgress
from .blender_workers import in_another_blender
from .request import ExportRequest, Result


def export_in_another_blender(
    launcher: Sequence[str], request: ExportRequest, on_progress: OnProgress
) -> Iterator[Result]:
    """Runs the whole export in another Blender, for a caller whose own must stay as it is."""
    return in_another_blender(launcher, partial(_export, request), on_progress)


def _export(request: ExportRequest, on_progress: OnProgress) -> Iterator[Result]:
    from .batch import export

    return export(request, on_progress)
