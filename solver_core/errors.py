"""Errors whose text is meant for the user. Anything else that is raised is a bug."""

from collections.abc import Iterator
from contextlib import contextmanager


class PuzzleError(Exception):
    """Something that the user can put right; the message names the cause."""


class InputError(PuzzleError):
    """A pack, a board or a setting is wrong."""


class FileError(PuzzleError):
    """A file cannot be read or written."""


class WorkerError(PuzzleError):
    """A worker process ended before its work did."""


class Cancelled(Exception):
    """Raised from a progress callback to stop the work that called it."""


@contextmanager
def about(subject: object) -> Iterator[None]:
    """Puts `subject` (a file, a puzzle, a piece) in front of any message raised inside."""
    try:
        yield
    except PuzzleError as error:
        raise type(error)(f"{subject}: {error}") from None


def cause_of(error: Exception) -> str:
    """Returns the last line of an error. A Blender operator's error holds a whole traceback, even that of Ctrl+C."""
    lines = [line for line in str(error).splitlines() if line and not line.startswith("Location:")]
    cause = lines[-1] if lines else repr(error)
    if cause == KeyboardInterrupt.__name__:
        raise KeyboardInterrupt
    return cause
