"""Silences Blender's exporters and renderers, which print from C as well as from Python."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

STDOUT = 1
STDERR = 2


@contextmanager
def quiet() -> Iterator[None]:
    """Discards all that is printed inside its block. Errors still arrive, as exceptions."""
    with _silenced(sys.stdout, STDOUT), _silenced(sys.stderr, STDERR):
        yield


@contextmanager
def _silenced(stream: TextIO, descriptor: int) -> Iterator[None]:
    stream.flush()
    saved = os.dup(descriptor)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), descriptor)
        yield
    finally:
        stream.flush()
        os.dup2(saved, descriptor)
        os.close(saved)
