"""Further Blenders, each in a process of its own. Importing this needs no bpy."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, TypeVar

from ...solver_core.errors import WorkerError
from ...solver_core.workers.job import Job, Task
from .request import Item, Result

Made = TypeVar("Made")
POLL_SECONDS = 0.03
# bpy comes first, because the parent's search path holds a folder of that name which is only half of it.
WITH_THE_WHEEL = "import bpy, runpy, sys; runpy.run_path(sys.argv[1], run_name='__main__')"


def blender() -> list[str]:
    """The words that run a script in another Blender like this one."""
    import bpy

    from ..render.gpu import statement_for_workers

    gpu = statement_for_workers()
    if not bpy.app.binary_path:
        return [sys.executable, "-P", "-c", f"{gpu}\n{WITH_THE_WHEEL}"]
    options = ["--background", "--factory-startup", "--disable-autoexec", *(["--python-expr", gpu] if gpu else [])]
    return [bpy.app.binary_path, *options, "--python"]


def share(
    task_for: Callable[[Sequence[Item]], Task[Made]], items: Sequence[Item], jobs: int
) -> Iterator[tuple[Item, Made | Result]]:
    """A task gives one result for each item. A crash costs the room in hand, and a new worker takes the rest."""
    with ExitStack() as stack:
        workers: dict[Job[Any], deque[Item]] = {}

        def start_worker(share: Sequence[Item]) -> None:
            if share:
                workers[stack.enter_context(Job(task_for(share), blender()))] = deque(share)

        for first in range(jobs):
            start_worker(items[first::jobs])
        while workers:
            time.sleep(POLL_SECONDS)
            for job, waiting in list(workers.items()):
                try:
                    for result in job.poll():
                        yield waiting.popleft(), result
                    if job.done and waiting:
                        job.poll()  # raises the cause
                        raise WorkerError("the worker process stopped")
                except WorkerError as error:
                    item = waiting.popleft()
                    yield item, Result("failed", item.puzzle.id, (str(error),))
                    start_worker(list(waiting))
                    waiting.clear()
                if not waiting:
                    job.cancel()
                    del workers[job]
