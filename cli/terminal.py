"""What the commands print: boards and verdicts on stdout, notes and progress on stderr."""

import shutil
import sys
import textwrap
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Self

from ..solver_core.packs.puzzle import Puzzle
from ..solver_core.progress import Progress

GOOD = 0
FLAWED = 1
BAD_INPUT = 2
BAR_WIDTH = 24
REDRAW_SECONDS = 0.1
MAX_PROBLEMS_SHOWN = 20


def printable(text: str) -> str:
    """Spells out control characters, so that text from a pack cannot reach the terminal as escape codes."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def tell(message: str) -> None:
    """Prints a line on stderr."""
    with suppress(OSError):  # a log that cannot be written must not stop the work
        print(printable(message), file=sys.stderr, flush=True)


def show(puzzle: Puzzle, problems: Iterable[str]) -> None:
    """Prints a puzzle's board, verdict, solution and problems on stdout."""
    rules = puzzle.mode.rules
    verdict = puzzle.verdict
    lines = [*rules.picture(puzzle.board), "", str(verdict)]
    if verdict and verdict.solution:
        # A line may break only between moves, so the spaces within a move are hidden from textwrap.
        moves = (rules.name_move(puzzle.board, move).replace(" ", "\0") for move in verdict.solution)
        wrapped = textwrap.wrap(f"solution: {', '.join(moves)}", 100, subsequent_indent="  ")
        lines += [line.replace("\0", " ") for line in wrapped]
    if "twist" in puzzle.report:
        lines.append(f"twist: {puzzle.report['twist']}")
    print(printable(puzzle.heading))
    for line in [*lines, *problems]:
        print(printable(f"  {line}".rstrip()))
    print()


def tell_problems(problems: Iterable[tuple[str, list[str]]]) -> None:
    """Prints the problems of each id on stderr. A problem that many puzzles share is told once."""
    affected: dict[str, list[str]] = {}
    for name, messages in problems:
        for message in messages:
            affected.setdefault(message, []).append(name)
    for message, names in list(affected.items())[:MAX_PROBLEMS_SHOWN]:
        others = f" and {len(names) - 1:,} more" if len(names) > 1 else ""
        tell(f"{names[0]}{others}: {message}")
    if len(affected) > MAX_PROBLEMS_SHOWN:
        tell(f"and {len(affected) - MAX_PROBLEMS_SHOWN:,} more problems; verify without --out lists them all")


class ProgressBar:
    """Draws the progress that it is called with on stderr, if that is a terminal."""

    def __init__(self) -> None:
        self._next_redraw = time.monotonic() + REDRAW_SECONDS if sys.stderr.isatty() else float("inf")
        self._drawn = 0

    def __call__(self, progress: Progress) -> None:
        if time.monotonic() >= self._next_redraw:
            self._next_redraw = time.monotonic() + REDRAW_SECONDS
            bar = "#" * int(progress.fraction * BAR_WIDTH)
            self._draw(f"[{bar:.<{BAR_WIDTH}}] {progress.fraction:4.0%}  {progress}")

    def _draw(self, line: str) -> None:
        line = line[: shutil.get_terminal_size().columns - 1]
        with suppress(OSError):  # the terminal may have been closed
            print(f"\r{line:{self._drawn}}\r", end="", file=sys.stderr, flush=True)
        self._drawn = len(line)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._drawn:
            self._draw("")
