"""A pack as lines of text, and the tasks that a worker does on them.

Thousands of boards take seconds to check or to pickle; their texts take milliseconds. So a window holds only these.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..errors import FileError, InputError, about
from ..fields import Json
from ..files import same_file
from ..progress import OnProgress, Progress
from .pack import Pack, ids_from_file, read_bytes, text_of, with_unique_ids
from .puzzle import Puzzle
from .reading import Reader, is_json
from .saving import keep_if_needed
from .verify import Checked, verify


class Entry(NamedTuple):
    """One puzzle of an open pack, as its text and the few facts that a list shows."""

    name: str  # its id, or the one that it would be given
    text: str  # its JSON
    fingerprint: str
    rating: str  # the verdict in a word or two
    is_flawed: bool
    problems: tuple[str, ...] | None = None  # None until it is verified
    notes: tuple[str, ...] = ()  # of verifying it
    par: int | None = None

    @classmethod
    def of(cls, name: str, puzzle: Puzzle, problems: Sequence[str] | None = None) -> Entry:
        verdict = puzzle.verdict
        rating = verdict.in_brief() if verdict else "unproven"
        par = verdict.par if verdict else None
        is_flawed = bool(problems or puzzle.misses or (verdict and (verdict.flaw or not verdict.solvable)))
        told = None if problems is None else tuple(problems)
        return cls(name, json.dumps(puzzle.entry), puzzle.fingerprint, rating, is_flawed, told, par=par)

    def matches(self, words: str) -> bool:
        """Whether a search in lower case finds it: by its id, its rating, or its par as in `par 12`."""
        par = "" if self.par is None else f"par {self.par}"
        return any(words in text for text in (self.name.lower(), self.rating, par))

    @property
    def puzzle(self) -> Puzzle:
        return _parse(self.text)


class PackSource(NamedTuple):
    """The file that entries came from, as it was then."""

    path: Path
    digest: bytes
    notes: Json
    is_pack: bool  # and not a notation, which saving would destroy
    note: str = ""  # says where saving has kept a file that was in the way

    def is_at(self, path: Path) -> bool:
        return same_file(path, self.path)


@lru_cache(maxsize=64)
def _parse(text: str) -> Puzzle:
    return Puzzle.read(json.loads(text))


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def read_entries(reader: Reader, path: Path, on_progress: OnProgress) -> Iterator[Entry | PackSource]:
    """Yields the entries of a file, and last its source, so that a cancelled reading cannot pass for the whole pack."""
    with about(path):
        data = read_bytes(path)
        text = text_of(data)
        pack = reader.for_file(path).text(text)
    with_ids = with_unique_ids(pack.puzzles, defaults=ids_from_file(path, pack))
    for number, (puzzle, named) in enumerate(zip(pack.puzzles, with_ids), 1):
        on_progress(Progress(number, len(pack.puzzles)))
        yield Entry.of(named.id, puzzle)
    yield PackSource(path.absolute(), _digest(data), pack.notes, is_json(text))


def verify_entries(names: Sequence[str], texts: Sequence[str], on_progress: OnProgress) -> Iterator[Entry]:
    for name, result in zip(names, verify(list(map(_parse, texts)), on_progress)):
        yield Entry.of(name, result.puzzle, result.problems)._replace(notes=result.notes)


def save_entries(source: PackSource, path: Path, texts: Sequence[str], on_progress: OnProgress) -> Iterator[PackSource]:
    """Writes the entries as a pack, and yields its new source. It refuses to replace typed boards or a changed file."""
    pack = Pack(list(map(_parse, texts)), source.notes)
    kept = list[str]()

    def last_check() -> None:
        if not source.is_at(path):
            kept.extend(keep_if_needed(path, pack))
        with about(f"{path} was not saved"):
            if source.is_at(path) and not source.is_pack:
                raise FileError("it holds typed boards, which a pack would replace; use Save As")
            if source.is_at(path) and _digest(read_bytes(path)) != source.digest:
                raise FileError("it changed on disk since it was read; use Save As with another name, or Reload")

    data = pack.write(path, last_check)
    yield PackSource(path.absolute(), _digest(data), source.notes, True, "".join(kept))


def read_proven(
    reader: Reader, source: Path | str, most: int, on_progress: OnProgress
) -> Iterator[tuple[Checked, Json]]:
    """Yields each puzzle of a file or a text, verified, with the pack's notes."""
    if isinstance(source, Path):
        name = str(source)
        pack = reader.file(source)
    else:
        name = "the clipboard"
        with about(name):
            pack = reader.text(source)
    if len(pack.puzzles) > most:
        limit = f"the limit for one import is {most:,}; choose among them with Browse Pack"
        raise InputError(f"{name} holds {len(pack.puzzles):,} puzzles; {limit}")
    defaults = ids_from_file(source, pack) if isinstance(source, Path) else ()
    for result in verify(with_unique_ids(pack.puzzles, defaults=defaults), on_progress):
        yield result, pack.notes
