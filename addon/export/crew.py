"""Further Blenders, each in a process of its own. Importing this needs no bpy."""

from __future__ import annotations

import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar

from ...solver_core.errors import WorkerError
from ...solver_core.mode import load
from ...solver_core.progress import OnProgress
from ...solver_core.workers.job import Job, Task
from .request import Item, Request, Result

Made = TypeVar("Made")
POLL_SECONDS = 0.03
# bpy comes first, because the parent's search path holds a folder of that name which is only half of it.
WITH_THE_WHEEL = "import bpy, runpy, sys; runpy.run_path(sys.argv[1], run_name='__main__')"


def blender() -> list[str]:
    """The words that run a script in another Blender like this one."""
    import bpy

    if not bpy.app.binary_path:
        return [sys.executable, "-P", "-c", WITH_THE_WHEEL]
    return [bpy.app.binary_path, "--background", "--factory-startup", "--disable-autoexec", "--python"]


def export_apart(launcher: Sequence[str], request: Request, on_progress: OnProgress) -> Iterator[Result]:
    """The whole export in another Blender, for a caller whose own must stay as it is."""
    with Job(partial(_export, request), launcher) as job:
        while (results := job.poll()) or not job.done:
            yield from results
            if job.progress:
                on_progress(job.progress)
            time.sleep(POLL_SECONDS)


def _export(request: Request, on_progress: OnProgress) -> Iterator[Result]:
    results: Iterator[Result] = load("batch:export", __package__)(request, on_progress)
    return results


def share(
    task_for: Callable[[Sequence[Item]], Task[Made]], items: Sequence[Item], jobs: int
) -> Iterator[tuple[Item, Made | Result]]:
    """A task gives one result for each item. A crash costs the room in hand, and a new worker takes the rest."""
    with ExitStack() as stack:
        crew: dict[Job[Any], deque[Item]] = {}

        def hire(share: Sequence[Item]) -> None:
            if share:
                crew[stack.enter_context(Job(task_for(share), blender()))] = deque(share)

        for first in range(jobs):
            hire(items[first::jobs])
        while crew:
            time.sleep(POLL_SECONDS)
            for job, waiting in list(crew.items()):
                try:
                    for result in job.poll():
                        yield waiting.popleft(), result
                    if job.done and waiting:
                        job.poll()  # raises the cause
                        raise WorkerError("the worker process stopped")
                except WorkerError as error:
                    item = waiting.popleft()
                    yield item, Result("failed", item.puzzle.id, (str(error),))
                    hire(list(waiting))
                    waiting.clear()
                if not waiting:
                    job.cancel()
                    del crew[job]
