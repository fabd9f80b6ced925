"""The script that a `Job` runs: `worker.py -- FOLDER` does the pickled task there and appends its messages."""

import os
import pickle
import shutil
import sys
import threading
import time
import traceback
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

PROGRESS_SECONDS = 0.05


def adopt_package(name: str) -> None:
    """Makes Puzzle Rooms importable by the name that it has in the parent, such as `bl_ext.….puzzle_rooms`."""
    parts = name.split(".")
    for length in range(1, len(parts) + 1):
        module = ModuleType(".".join(parts[:length]))
        module.__path__ = [str(Path(__file__).parents[2])] if length == len(parts) else []
        sys.modules.setdefault(module.__name__, module)


def follow_parent(folder: Path) -> None:
    """Ends this process when its parent ends, which closes its standard input."""
    os.read(sys.stdin.fileno(), 1)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def main(folder: Path) -> None:
    """Does the task in the folder, and sends its progress, its results and any error meant for the user."""
    with (folder / "task").open("rb") as file:
        package, sys.path[:] = pickle.load(file)
        adopt_package(package)
        import_module("numpy")  # on Windows, loading a DLL can hang while another thread waits on stdin
        threading.Thread(target=follow_parent, args=[folder], daemon=True).start()
        task = pickle.load(file)
    next_report = 0.0

    def send(message: object) -> None:
        data = pickle.dumps(message)
        messages.write(len(data).to_bytes(4, "little") + data)
        messages.flush()

    def report(progress: Any) -> None:
        nonlocal next_report
        if progress.complete or time.monotonic() >= next_report:
            next_report = time.monotonic() + PROGRESS_SECONDS
            send(progress)

    with (folder / "messages").open("ab") as messages:
        try:
            for result in task(report):
                send(result)
        except import_module(f"{package}.solver_core.errors").PuzzleError as error:
            send(error)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[-1]))
    except Exception:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)  # a shutdown would only free memory, and the parent removes this process's files
