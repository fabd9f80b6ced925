"""Runs work in further Blenders, each in a process of its own.

Importing this needs no bpy: the window hands an export to a plain worker, which starts the Blender that does it.
"""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from ...solver_core.progress import OnProgress
from ...solver_core.workers.job import Job, Task

Made = TypeVar("Made")
POLL_SECONDS = 0.03
# bpy comes first, because the parent's search path holds a folder of that name which is only half of it.
WITH_THE_WHEEL = "import bpy, runpy, sys; runpy.run_path(sys.argv[1], run_name='__main__')"


def blender() -> list[str]:
    """The words that run a script in another Blender like this one."""
    import bpy

    from ..render.gpu import statement_for_workers

    choose_gpu = statement_for_workers()
    if not bpy.app.binary_path:
        return [sys.executable, "-P", "-c", f"{choose_gpu}\n{WITH_THE_WHEEL}"]
    words = [bpy.app.binary_path, "--background", "--factory-startup", "--disable-autoexec"]
    if choose_gpu:
        words += ["--python-expr", choose_gpu]
    return [*words, "--python"]


def in_another_blender(launcher: Sequence[str], task: Task[Made], on_progress: OnProgress) -> Iterator[Made]:
    """Runs a task in the Blender that `launcher` starts, and passes on its results and its progress."""
    with Job(task, launcher) as job:
        while (results := job.poll()) or not job.done:
            yield from results
            if job.progress:
                on_progress(job.progress)
            time.sleep(POLL_SECONDS)
