"""The entry points, and what turns errors into messages and exit statuses."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from ..solver_core.errors import PuzzleError
from ..solver_core.workers.exiting import exit_at_once
from .arguments import parse
from .process import StopHandler, handled_by
from .terminal import BAD_INPUT, tell


def main(words: Sequence[str], program: str = "puzzle-rooms") -> int:
    """Runs one command line, reports any error, and returns the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # an id may hold what the console cannot show
    stop = StopHandler()
    try:
        with handled_by(stop):
            status = _run(words, program, stop)
            print(end="", flush=True)  # a full disk may show only now
        return status
    except PuzzleError as error:
        tell(f"error: {error}")
        return BAD_INPUT
    except (KeyboardInterrupt, BrokenPipeError):
        return stop.exit_status
    except OSError as error:
        tell(f"error: {error.filename or 'cannot write the output'}: {error.strerror or error}")
        return BAD_INPUT


def _run(words: Sequence[str], program: str, stop: StopHandler) -> int:
    try:
        options = parse(words, program)
    except SystemExit as end:  # from argparse; it must not end a Blender that called us
        return int(end.code or 0)
    options.stop = stop
    return _command(options.command)(options)


def _command(name: str) -> Callable[[Namespace], int]:
    """Imports and returns the function of one command. Leaving the others unloaded keeps the start quick."""
    if name == "generate":
        from .generate import run
    elif name == "verify":
        from .verify import run
    else:
        from .export import run
    return run


def console() -> NoReturn:
    """Runs the `puzzle-rooms` command, and ends the process."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # no solver uses BLAS, and its threads slow numpy's import
    status = main(sys.argv[1:])
    with suppress(OSError):
        print(end="", flush=True)
    exit_at_once(status)
