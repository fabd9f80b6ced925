"""Work in a process of its own, polled without threads, which Blender does not tolerate.

The worker appends its messages to a file, because Windows cannot poll a pipe.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from ..errors import PuzzleError, WorkerError
from ..files import WAITS_FOR_A_BUSY_FILE
from ..progress import OnProgress, Progress

PACKAGE = __name__.removesuffix(".solver_core.workers.job")

Result = TypeVar("Result")
Task = Callable[[OnProgress], Iterator[Result]]  # must pickle, and need bpy only if its launcher is a Blender


class Job(Generic[Result]):
    """One task that runs in a process of its own, which `launcher` starts."""

    def __init__(self, task: Task[Result], launcher: Sequence[str] = (sys.executable, "-I")) -> None:
        self._launcher = launcher
        self.results: list[Result] = []
        self.progress: Progress | None = None
        self.done = False
        self._unread = bytearray()
        self._error: PuzzleError | None = None
        try:
            self._folder = tempfile.TemporaryDirectory(prefix="puzzle-rooms-", ignore_cleanup_errors=True)
            self._start(task, Path(self._folder.name))
        except OSError as error:
            raise WorkerError(f"cannot start a worker process: {error}") from None

    def _start(self, task: Task[Result], folder: Path) -> None:
        (folder / "task").write_bytes(pickle.dumps((PACKAGE, sys.path)) + pickle.dumps(task))
        (folder / "messages").touch()
        temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder))  # so that a kill leaves no files
        with (folder / "log").open("wb") as log:
            self._process = subprocess.Popen(
                [*self._launcher, Path(__file__).with_name("worker.py"), "--", folder],
                stdin=subprocess.PIPE,  # it closes when this process ends, however that happens, and the worker follows
                stdout=log,
                stderr=log,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"} | temporary,
                start_new_session=True,  # Ctrl+C is for this process to handle
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        self._messages = (folder / "messages").open("rb", buffering=0)

    def poll(self) -> list[Result]:
        """The results that arrived since the last call. Never waits. A failure is raised after the last result."""
        known = len(self.results)
        if not self.done:
            status = self._process.poll()
            self._read()
            if status is not None:
                if status and not self._error:
                    cause = self._last_words() or f"status {status}"
                    self._error = WorkerError(f"the worker process stopped: {cause}")
                self.cancel()
        if self._error and known == len(self.results):
            raise self._error
        return self.results[known:]

    def wait(self) -> list[Result]:
        """Waits for the task to end, and gives all its results."""
        while self.poll() or not self.done:
            time.sleep(0.01)
        return self.results

    def cancel(self) -> None:
        """Ends the process at once; `results` keeps what was finished."""
        if not self.done:
            self.done = True
            with self._process, self._messages:
                self._process.kill()
                self._process.wait()
                self._read()
            self._remove_folder()

    def _remove_folder(self) -> None:
        """Removes the worker's files, and tries again for a while, since Windows keeps a file that is open.

        The worker's own children end a moment after it does. In a virtual environment the real Python is such a child.
        """
        self._folder.cleanup()
        for seconds in WAITS_FOR_A_BUSY_FILE:
            if Path(self._folder.name).exists():
                time.sleep(seconds)
                self._folder.cleanup()

    def _last_words(self) -> str:
        """The last line of the log, leaving out what Blender says about its memory as it ends."""
        lines = Path(self._folder.name, "log").read_text(errors="replace").splitlines()
        return next((line for line in reversed(lines) if line.strip() and "Not freed memory" not in line), "")

    def _read(self) -> None:
        """Takes in the messages that have arrived whole. Each is a pickle, after four bytes that give its length."""
        self._unread += self._messages.readall()
        while True:
            end = 4 + int.from_bytes(self._unread[:4], "little")
            if len(self._unread) < end:
                return
            message: Any = pickle.loads(self._unread[4:end])
            del self._unread[:end]
            if isinstance(message, Progress):
                self.progress = message
            elif isinstance(message, PuzzleError):
                self._error = message
            else:
                self.results.append(message)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.cancel()
