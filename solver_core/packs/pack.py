"""The pack file: reading with its checks and limits, and writing."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .. import fields
from ..errors import FileError, InputError, about
from ..fields import Json
from ..files import replacing
from .puzzle import Puzzle

FORMAT = "puzzle-rooms"
VERSION = 2  # the newest that is read; a pack is written with the lowest that holds its boards
MAX_BYTES = 64 * 2**20
MAX_PUZZLES = 100_000
MAX_DEPTH = 64
MAX_BRACKETS = 8_000_000  # an object counts twice; 64 MB of real boards have fewer
TOO_DEEP = f"its JSON is nested more than {MAX_DEPTH} deep, which is the limit"

_to_json = json.JSONEncoder(ensure_ascii=False).encode


@dataclass(frozen=True)
class Pack:
    puzzles: Sequence[Puzzle]
    notes: Json = field(default_factory=dict)  # top-level keys of the user's own

    @classmethod
    def parse(cls, text: str, mode: str | None = None) -> Pack:
        """`mode` is given to puzzles that name none."""
        notes = _load_json(text)
        if not isinstance(notes, dict) or notes.pop("format", None) != FORMAT:
            raise InputError(f'it is not a pack, which starts with {{"format": "{FORMAT}"')
        version = fields.whole(notes.pop("version", None), "version", 1, 2**31)
        if version > VERSION:
            raise InputError(f"it is version {version} and this release reads up to {VERSION}; update Puzzle Rooms")
        if notes.get("puzzles") == []:
            raise InputError("it holds no puzzle")
        entries = fields.listed(notes.pop("puzzles", None), "puzzles", 1, MAX_PUZZLES)
        _check_depth([notes, *entries])
        puzzles = []
        for number, entry in enumerate(entries, 1):
            name = entry.get("id") if isinstance(entry, dict) else None
            with about(f"puzzle {number}" + (f" ({name[:80]})" if isinstance(name, str) else "")):
                puzzles.append(Puzzle.read({"mode": mode} | entry if mode and isinstance(entry, dict) else entry))
        return cls(puzzles, notes)

    @classmethod
    def read(cls, path: Path) -> Pack:
        """A pack and nothing else; `reading.Reader` takes notations too."""
        with about(path):
            return cls.parse(text_of(read_bytes(path)))

    def text(self) -> str:
        """One line for each key of each puzzle, so that packs read and diff well."""

        def lines(data: Json, indent: str) -> str:
            return f",\n{indent}".join(f"{_to_json(key)}: {_to_json(value)}" for key, value in data.items())

        version = max((puzzle.pack_version for puzzle in self.puzzles), default=1)
        head = lines({"format": FORMAT, "version": version} | self.notes, " ")
        body = ",\n".join(f"  {{{lines(puzzle.entry, '   ')}}}" for puzzle in self.puzzles)
        # Half a surrogate pair has no UTF-8 form; its backslash form is the JSON escape that it was read from.
        return f'{{{head},\n "puzzles": [\n{body}\n ]}}\n'.encode(errors="backslashreplace").decode()

    def write(self, path: Path, last_check: Callable[[], None] = lambda: None) -> bytes:
        """Returns what was written. If `last_check` raises, the file stays as it is."""
        data = self.text().encode()
        with about(f"cannot write {path}"):  # never write what could not be read back
            fields.listed(self.puzzles, "the list of puzzles", 1, MAX_PUZZLES)
            _check_size(data)
        with replacing(path.resolve() if path.is_symlink() else path) as scratch:
            scratch.write_bytes(data)
            last_check()
        return data


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(f"cannot read it: {error.strerror}") from None
    _check_size(data)
    return data


def text_of(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))  # as json.loads does
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text; save it as UTF-8") from None


def with_unique_ids(puzzles: Sequence[Puzzle], taken: Iterable[str] = ()) -> list[Puzzle]:
    """Gives a new id to each puzzle that has none, or one that an earlier puzzle or `taken` has."""
    used = set(taken)
    reserved = {puzzle.id for puzzle in puzzles}
    copies: dict[str, int] = {}
    named = []
    for number, puzzle in enumerate(puzzles, 1):
        name = stem = puzzle.id or f"{puzzle.mode.name}-{puzzle.seed or number}"
        while name in used or (name in reserved and name != puzzle.id):
            copies[stem] = copies.get(stem, 1) + 1
            name = f"{stem}_{copies[stem]}"
        used.add(name)
        named.append(puzzle if name == puzzle.id else puzzle.with_id(name))
    return named


def merged_notes(packs: Iterable[tuple[object, Pack]]) -> Json:
    """Takes packs with their sources. Where they disagree on a key, both values are kept."""
    notes: Json = {}
    for source, pack in packs:
        for key, value in pack.notes.items():
            notes[key if notes.get(key, value) == value else f"{key} ({source})"] = value
    return notes


def _check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise InputError(f"it is larger than {MAX_BYTES >> 20} MB, the limit for a pack; split it")


def _load_json(text: str) -> Any:
    if not text.strip():
        raise InputError("it is empty")
    if text.count("[") + 2 * text.count("{") > MAX_BRACKETS:
        raise InputError(f"its JSON has more lists and objects than fit in memory; the limit is {MAX_BRACKETS:,}")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"it is not valid JSON: {error.msg} (line {error.lineno}, column {error.colno})") from None
    except ValueError:
        raise InputError("it holds a number with too many digits") from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None


def _check_depth(level: list[Any]) -> None:
    for _ in range(MAX_DEPTH):
        level = [each for each in level if type(each) in (dict, list)]
        if not level:
            return
        level = [child for each in level for child in (each.values() if type(each) is dict else each)]
    raise InputError(TOO_DEEP)
