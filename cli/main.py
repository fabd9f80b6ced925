"""The entry points, and what turns errors into messages and exit statuses."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import NoReturn

from ..solver_core.errors import PuzzleError
from .arguments import parse
from .terminal import BAD_INPUT, INTERRUPTED, tell


def main(words: Sequence[str], program: str = "puzzle-rooms") -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # an id may hold what the console cannot show
    try:
        options = parse(words, program)
        return _command(options.command)(options)
    except SystemExit as stop:  # from argparse; it must not end a Blender that called us
        return int(stop.code or 0)
    except PuzzleError as error:
        tell(f"error: {error}")
        return BAD_INPUT
    except (KeyboardInterrupt, BrokenPipeError):
        return INTERRUPTED


def _command(name: str) -> Callable[[Namespace], int]:
    """Only the one that runs is imported."""
    if name == "generate":
        from .generate import run
    elif name == "verify":
        from .verify import run
    else:
        from .export import run
    return run


def console() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # no solver uses BLAS, and its threads slow numpy's import
    status = main(sys.argv[1:])
    try:
        sys.stdout.flush()
    finally:
        os._exit(status)  # the bpy 4.x wheels can hang or crash in their own shutdown
