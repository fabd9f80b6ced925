"""The public Python API, which `import puzzle_rooms` offers. See docs/reference/python.md."""

import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path

from .solver_core.analysis.analyse import analyse, hints
from .solver_core.analysis.report import Analysis
from .solver_core.errors import Cancelled, InputError, PuzzleError
from .solver_core.fields import Json, text
from .solver_core.generation.batch import BaseBatch, slots_of
from .solver_core.generation.course import course_for
from .solver_core.generation.mixed import batch_for
from .solver_core.generation.offers import offers
from .solver_core.generation.reroll import rerolling
from .solver_core.interface.rules import Limits
from .solver_core.interface.text.notation import Choices
from .solver_core.interface.verdict import Verdict
from .solver_core.modes import MODES, mode_named
from .solver_core.modes.selection import modes_named
from .solver_core.packs.pack import Pack, with_unique_ids
from .solver_core.packs.puzzle import Puzzle
from .solver_core.packs.reading import Reader, board_text
from .solver_core.play.session import Session
from .solver_core.progress import OnProgress, Progress, ignore
from .solver_core.stream import fresh_seed
from .solver_core.workers.job import Job

__all__ = [
    "MODES",
    "Analysis",
    "Cancelled",
    "Job",
    "Pack",
    "Progress",
    "Puzzle",
    "PuzzleError",
    "Session",
    "Verdict",
    "analyse",
    "board_text",
    "easier",
    "generate",
    "generate_batch",
    "generate_in_background",
    "harder",
    "hints",
    "read_pack",
    "read_text",
    "reroll",
    "solve",
    "write_pack",
]


def generate(mode: str, *, seed: str | None = None, preset: str | None = None, **settings: object) -> Puzzle:
    """Generates one puzzle. If it could not meet every setting, its `misses` say why."""
    [puzzle] = _batch(mode, 1, seed, preset, settings).run()
    return puzzle


def generate_batch(
    mode: str | Iterable[str],
    count: int,
    *,
    seed: str | None = None,
    preset: str | None = None,
    ramp: bool = False,
    teach: bool = False,
    jobs: int = 1,
    on_progress: OnProgress = ignore,
    **settings: object,
) -> list[Puzzle]:
    """Generates `count` different puzzles, of one mode, of a list of modes in turn, or of "all".

    With `teach` they make a course, in which each mode has a short run that ends with a twist.
    Raise `Cancelled` in `on_progress` to stop and get the finished ones.
    """
    puzzles: list[Puzzle] = []
    with suppress(Cancelled):
        puzzles.extend(_batch(mode, count, seed, preset, settings, ramp, teach).run(on_progress, jobs))
    return puzzles


def generate_in_background(
    mode: str | Iterable[str],
    count: int = 1,
    *,
    seed: str | None = None,
    preset: str | None = None,
    ramp: bool = False,
    teach: bool = False,
    jobs: int = 1,
    **settings: object,
) -> Job[Puzzle]:
    """Starts the batch that `generate_batch` would make in another process, and returns at once."""
    return Job(partial(_batch(mode, count, seed, preset, settings, ramp, teach).run, jobs=jobs))


def solve(puzzle: Puzzle | Json, *, max_states: int = 0) -> Verdict:
    """Proves a puzzle afresh. A dictionary needs `mode` and `board`, as in a pack."""
    puzzle = _as_puzzle(puzzle)
    return puzzle.mode.rules.solve(puzzle.board, Limits(max_states))


def reroll(puzzle: Puzzle | Json, *, pinned: Iterable[int] = (), seed: str | None = None, **settings: object) -> Puzzle:
    """Draws another board from the puzzle's settings with these changes, around the parts with these indices.

    The goal, the id and your own keys stay. If the pins left no match, `misses` says which to release.
    """
    puzzle = _as_puzzle(puzzle).with_pins(pinned)
    if not puzzle.entry.get("settings"):  # its own difficulty is asked for, which must be known
        puzzle = puzzle.with_verdict(solve(puzzle))
    asked, notes = puzzle.changed_settings(settings)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    [other] = rerolling(puzzle, _seed(seed), settings=asked, keeps_goal=True).run()
    return puzzle.replaced_with(other)


def easier(puzzle: Puzzle | Json, *, pinned: Iterable[int] = (), on_progress: OnProgress = ignore) -> list[Puzzle]:
    """Lists up to eight easier boards that are one or two changes away, best first. `report["change"]` says how."""
    return [offer.puzzle for offer in offers(_as_puzzle(puzzle).with_pins(pinned), False, on_progress)]


def harder(puzzle: Puzzle | Json, *, pinned: Iterable[int] = (), on_progress: OnProgress = ignore) -> list[Puzzle]:
    """Lists up to eight harder boards that are one or two changes away, best first. `report["change"]` says how."""
    return [offer.puzzle for offer in offers(_as_puzzle(puzzle).with_pins(pinned), True, on_progress)]


def read_pack(path: str | PathLike[str], *, mode: str | None = None, **choices: str) -> Pack:
    """Reads a file that holds a pack or typed boards.

    `mode`, `hero`, `target`, `goal` and `board_size` settle what a notation leaves open.
    """
    return _reader(mode, choices).file(Path(path))


def read_text(text: str, *, mode: str | None = None, **choices: str) -> Pack:
    """Reads a pack or typed boards from a text, such as one from `board_text`. Its options are `read_pack`'s."""
    return _reader(mode, choices).text(text)


def write_pack(path: str | PathLike[str], puzzles: Pack | Iterable[Puzzle]) -> None:
    """Writes puzzles to a file, which it replaces atomically. Missing and repeated ids get new ones."""
    pack = puzzles if isinstance(puzzles, Pack) else Pack(list(puzzles))
    Pack(with_unique_ids(pack.puzzles), pack.notes).write(Path(path))


def _as_puzzle(puzzle: Puzzle | Json) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else Puzzle.read(puzzle)


def _seed(seed: str | None) -> str:
    return fresh_seed() if seed in (None, "") else text(seed, "seed")


def _reader(mode: str | None, choices: Json) -> Reader:
    return Reader(mode_named(mode) if mode else None, Choices.read(choices)[0])


def _batch(
    modes: str | Iterable[str],
    count: int,
    seed: str | None,
    preset: str | None,
    values: Json,
    ramp: bool = False,
    teach: bool = False,
) -> BaseBatch:
    seed = _seed(seed)
    slots = slots_of(count)
    if ramp and teach:
        raise InputError("a course rises by itself; ask for either ramp or teach")
    batch: BaseBatch
    if teach:
        batch, notes = course_for(modes_named(modes), values, preset, seed, slots, slots)
    else:
        batch, notes = batch_for(modes_named(modes), values, preset, seed, slots, slots if ramp else None)
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return batch
