"""The one way in which the window runs a slow task: here if it takes no more than a blink, and else in a worker."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import TYPE_CHECKING, Generic, TypeVar

from ...solver_core.errors import Cancelled, PuzzleError
from ...solver_core.progress import Progress

if TYPE_CHECKING:
    from ...solver_core.workers.job import Job, Task

Result = TypeVar("Result")
INSTANT_SECONDS = 0.04  # work that takes less is not worth a process


class RunningTask(Generic[Result]):
    """A task that has been started, with its results so far."""

    def __init__(self, task: Task[Result], try_here: bool = True) -> None:
        """Starts the task. Only one that reports progress often can be tried here, as that is how it is stopped."""
        self._task = task
        self.done = False
        self.job: Job[Result] | None = None  # from the first poll
        self.results: list[Result] = []
        self.error: PuzzleError | None = None
        deadline = time.monotonic() + INSTANT_SECONDS

        def watch(progress: Progress) -> None:
            if time.monotonic() > deadline and progress.fraction < 1:
                raise Cancelled

        if try_here:
            with suppress(Cancelled):
                self.results = list(task(watch))
                self.done = True

    @property
    def progress(self) -> Progress | None:
        return self.job.progress if self.job else None

    def poll(self) -> bool:
        """Returns whether the task has ended, with all its results or with an `error`. It never waits."""
        from ...solver_core.workers.job import Job  # subprocess and pickle would slow every start of Blender

        if not self.done:
            try:
                self.job = self.job or Job(self._task)
                self.results = self.job.results
                self.job.poll()
                if self.job.done:
                    self.job.poll()  # a failure comes after the last result
                self.done = self.job.done
            except PuzzleError as error:
                self.error = error
                self.cancel()
        return self.done

    def cancel(self) -> None:
        """Stops the task. `results` keeps what was finished."""
        self.done = True
        if self.job:
            self.job.cancel()
