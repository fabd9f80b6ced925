"""An export that was asked for in the window. Importing this needs no bpy, since a plain worker runs it."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from ...solver_core.progress import OnProgress
from ...solver_core.workers.job import Job, Task
from .blender_workers import POLL_SECONDS, Made
from .request import Request, Result


def export_in_another_blender(launcher: Sequence[str], request: Request, on_progress: OnProgress) -> Iterator[Result]:
    """The whole export in another Blender, for a caller whose own must stay as it is."""
    return in_another_blender(launcher, partial(_export, request), on_progress)


def in_another_blender(launcher: Sequence[str], task: Task[Made], on_progress: OnProgress) -> Iterator[Made]:
    with Job(task, launcher) as job:
        while (results := job.poll()) or not job.done:
            yield from results
            if job.progress:
                on_progress(job.progress)
            time.sleep(POLL_SECONDS)


def _export(request: Request, on_progress: OnProgress) -> Iterator[Result]:
    from .batch import export

    return export(request, on_progress)
