"""Shares a list of items among worker processes, and returns the results in order."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from ..errors import WorkerError
from ..progress import OnProgress

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[Sequence[Item], OnProgress], Iterator[Result]]  # one result for each item

WORTH_WORKERS_SECONDS = 0.3
POLL_SECONDS = 0.01
MOST_JOBS = 16  # each process costs memory before it searches anything, and all must fit in 2 GB


def job_count(jobs: int, items: int) -> int:
    """How many processes may work at once; 0 asks for every core that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(jobs or cores, items, MOST_JOBS))


def spread(
    work: Work[Item, Result], items: Sequence[Item], on_progress: OnProgress, jobs: int
) -> Generator[Result, None, None]:
    """With `jobs` 0, starts in this process, and calls in every core once the work has proved slow."""
    if jobs == 0:
        jobs = job_count(0, len(items))
        began = time.monotonic()
        for done, result in enumerate(work(items, on_progress), 1):
            yield result
            spent = time.monotonic() - began
            if jobs > 1 and min(spent, spent / done * (len(items) - done) / 2) > WORTH_WORKERS_SECONDS:
                yield from spread(work, items[done:], on_progress, jobs)
                return
    elif job_count(jobs, len(items)) == 1:
        yield from work(items, on_progress)
    else:
        yield from _in_workers(work, items, on_progress, job_count(jobs, len(items)))


def _in_workers(
    work: Work[Item, Result], items: Sequence[Item], on_progress: OnProgress, jobs: int
) -> Iterator[Result]:
    from .job import Job  # subprocess and pickle would slow the start of every command

    with ExitStack() as stack:

        def start_worker(first: int) -> Job[Result]:
            return stack.enter_context(Job(partial(work, items[first::jobs])))

        workers = list(map(start_worker, range(jobs)))
        waiting = [deque[Result]() for _ in range(jobs)]
        for index in range(len(items)):
            lane = index % jobs
            tried_again = False
            while not waiting[lane]:
                try:
                    waiting[lane].extend(workers[lane].poll())
                except WorkerError:  # another takes over, unless this very item has ended two
                    if tried_again:
                        raise
                    workers[lane] = start_worker(index)
                    tried_again = True
                if not waiting[lane]:
                    if progress := workers[lane].progress:
                        on_progress(progress)
                    time.sleep(POLL_SECONDS)
            yield waiting[lane].popleft()
