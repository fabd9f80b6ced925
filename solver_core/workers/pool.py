"""Shares a list of items among worker processes, and returns the results in order."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import Generic, TypeVar

from ..errors import WorkerError
from ..progress import OnProgress

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[Sequence[Item], OnProgress], Iterator[Result]]  # one result for each item

WORTH_WORKERS_SECONDS = 0.3
POLL_SECONDS = 0.01
PLAIN_PYTHON = (sys.executable, "-I")
MOST_JOBS = 16  # each process costs memory before it searches anything, and all must fit in 2 GB


def job_count(jobs: int, items: int) -> int:
    """How many processes may work at once; 0 asks for every core that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(jobs or cores, items, MOST_JOBS))


def spread(
    work: Work[Item, Result], items: Sequence[Item], on_progress: OnProgress, jobs: int
) -> Generator[Result, None, None]:
    """Does the work in this many processes. With 0 it starts here, and calls in every core if it proves slow."""
    workers = job_count(jobs, len(items))
    if workers == 1:
        yield from work(items, on_progress)
    elif jobs:
        yield from in_workers(work, items, on_progress, workers)
    else:
        began = time.monotonic()
        for done, result in enumerate(work(items, on_progress), 1):
            yield result
            spent = time.monotonic() - began
            still_to_spend = spent / done * (len(items) - done)
            if min(spent, still_to_spend / 2) > WORTH_WORKERS_SECONDS:
                yield from spread(work, items[done:], on_progress, workers)
                return


def in_workers(
    work: Work[Item, Result],
    items: Sequence[Item],
    on_progress: OnProgress,
    jobs: int,
    launcher: Sequence[str] = PLAIN_PYTHON,
    on_crash: Callable[[Item, WorkerError], Result] | None = None,
) -> Iterator[Result]:
    """Deals the items out to `jobs` processes that `launcher` starts, and yields their results in order.

    A new process takes over from one that crashes. If the same item ends that one too, `on_crash` gives the item's
    result, and the others go on; without it the error is raised.
    """
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(Worker(work, items[at::jobs], launcher))) for at in range(jobs)]
        for index, item in enumerate(items):
            worker = workers[index % jobs]
            try:
                result = worker.next_result(on_progress)
            except WorkerError as error:
                if on_crash is None:
                    raise
                result = on_crash(item, error)
                worker.skip_item()
            yield result


class Worker(Generic[Item, Result]):
    """One process with its share of the items, which is started again if it crashes."""

    def __init__(self, work: Work[Item, Result], items: Sequence[Item], launcher: Sequence[str]) -> None:
        self._work = work
        self._launcher = launcher
        self._items = deque(items)  # whose results have not been taken
        self._results: deque[Result] = deque()
        self._start()

    def _start(self) -> None:
        from .job import Job  # subprocess and pickle would slow the start of every command

        self._job: Job[Result] = Job(partial(self._work, list(self._items)), self._launcher)

    def next_result(self, on_progress: OnProgress) -> Result:
        """Waits for the next item's result. Raises WorkerError if that item ends two processes."""
        try:
            self._wait(on_progress)
        except WorkerError:
            self._start()
            self._wait(on_progress)
        self._items.popleft()
        return self._results.popleft()

    def _wait(self, on_progress: OnProgress) -> None:
        while not self._results:
            self._results.extend(self._job.poll())
            if self._results:
                return
            if self._job.done:
                raise WorkerError("the worker process stopped")
            if self._job.progress:
                on_progress(self._job.progress)
            time.sleep(POLL_SECONDS)

    def skip_item(self) -> None:
        """Gives up the item that has ended the process, and starts another for the rest."""
        self._items.popleft()
        if self._items:
            self._start()

    def close(self) -> None:
        self._job.cancel()
