"""Writes a pack where a user asked for it, and loses neither the pack nor the file that was there."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import FileError, PuzzleError
from ..files import free_name, keep_copy, same_file
from ..labels import counted
from .pack import Pack, TooLarge
from .puzzle import Puzzle


def save(pack: Pack, path: Path, generated: bool = False, sources: Sequence[Path] = ()) -> list[str]:
    """Writes the pack, and returns notes for the user.

    A file in the way is kept under another name, unless it is an untouched generated pack, one of the `sources` whose
    puzzles this pack was read from, or a pack that this one holds in full. `generated` lets a later pack replace this.
    """
    try:
        return _save(pack, path, generated, sources)
    except FileError as error:  # on Windows, for example, another program may hold the file open
        spare = free_name(path, "unsaved")
        try:
            _save(pack, spare, generated, ())
        except FileError:
            raise error from None
        raise FileError(f"{error}; the puzzles are in {spare.name} instead") from None


def keep_if_needed(path: Path, new: Pack, sources: Sequence[Path] = ()) -> list[str]:
    """Keeps a copy of the file that `new` is about to replace, and says so, unless nothing would be lost."""
    if not path.is_file() or not path.stat().st_size or _may_replace(path, new, sources):
        return []
    return [f"{path.name} was not an untouched generated pack, and is kept as {keep_copy(path).name}"]


def _save(pack: Pack, path: Path, generated: bool, sources: Sequence[Path]) -> list[str]:
    notes: list[str] = []

    def write(part: Pack, to: Path) -> None:
        if generated:
            part = part.as_generated()
        part.write(to, lambda: notes.extend(keep_if_needed(to, pack, sources)))

    try:
        write(pack, path)
    except TooLarge:
        parts = list(_parts(pack))
        paths = [path, *(path.with_stem(f"{path.stem}.part{number}") for number in range(2, len(parts) + 1))]
        for part, to in reversed(list(zip(parts, paths))):  # the first, which may be the source of all, goes last
            write(part, to)
        names = (f"{to.name} has {counted(len(part.puzzles), 'puzzle')}" for part, to in zip(parts, paths))
        notes.append(f"the puzzles are too many for one file, so {', and '.join(names)}")
    return notes


def _parts(pack: Pack) -> Iterator[Pack]:
    """Halves the pack until each part fits in a file."""
    middle = len(pack.puzzles) // 2
    if not middle or pack.fits_in_a_file():
        yield pack
    else:
        yield from _parts(replace(pack, puzzles=pack.puzzles[:middle]))
        yield from _parts(replace(pack, puzzles=pack.puzzles[middle:]))


def _may_replace(path: Path, new: Pack, sources: Sequence[Path]) -> bool:
    try:
        old = Pack.read(path)
    except PuzzleError:
        return False
    if old.is_as_generated or any(same_file(path, source) for source in sources):
        return True
    return old.notes.items() <= new.notes.items() and set(map(_work_in, old.puzzles)) <= set(map(_work_in, new.puzzles))


def _work_in(puzzle: Puzzle) -> str:
    """Returns all that a user may have put in an entry, and whether it has a proof, which may have been costly."""
    is_proven = puzzle.verdict is not None and puzzle.verdict.solvable is not None
    return json.dumps(puzzle.entry | {"verdict": [puzzle.verdict_notes, is_proven]}, sort_keys=True)
