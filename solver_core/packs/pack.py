"""The pack file: reading with its checks and limits, and writing."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .. import fields
from ..errors import FileError, InputError, about
from ..fields import Json
from ..files import replacing
from .puzzle import Puzzle

FORMAT = "puzzle-rooms"
VERSION = 2  # the newest that is read; a pack is written with the lowest that holds its boards
CHECKSUM = "generated_checksum"
MAX_BYTES = 64 * 2**20
MAX_PUZZLES = 100_000
MAX_DEPTH = 64
MAX_BRACKETS = 8_000_000  # an object counts twice; 64 MB of real boards have fewer
TOO_DEEP = f"its JSON is nested more than {MAX_DEPTH} deep, which is the limit"

_to_json = json.JSONEncoder(ensure_ascii=False).encode


class TooLarge(InputError):
    """The error for a pack that one file cannot hold."""


@dataclass(frozen=True)
class Pack:
    puzzles: Sequence[Puzzle]
    notes: Json = field(default_factory=dict)  # top-level keys of the user's own
    checksum: str = ""  # of the content as it was generated; it no longer fits once somebody has changed the pack

    @classmethod
    def parse(cls, text: str, mode: str | None = None) -> Pack:
        """Reads a pack from its JSON text. `mode` is given to puzzles that name none."""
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
        checksum = notes.pop(CHECKSUM) if isinstance(notes.get(CHECKSUM), str) else ""
        puzzles = [_read_entry(entry, number, mode) for number, entry in enumerate(entries, 1)]
        return cls(puzzles, notes, checksum)

    @classmethod
    def read(cls, path: Path) -> Pack:
        """Reads a pack file and nothing else; `reading.Reader` takes notations too."""
        with about(path):
            return cls.parse(text_of(read_bytes(path)))

    def as_generated(self) -> Pack:
        """Returns the pack with the checksum that allows a later command to replace its file."""
        content = json.dumps([self.notes, [puzzle.entry for puzzle in self.puzzles]])
        return replace(self, checksum=hashlib.blake2b(content.encode(), digest_size=12).hexdigest())

    @property
    def is_as_generated(self) -> bool:
        return bool(self.checksum) and self.checksum == self.as_generated().checksum

    def text(self) -> str:
        """Returns the pack's JSON, with one line for each key of each puzzle, so that packs read and diff well."""

        def lines(data: Json, indent: str) -> str:
            return f",\n{indent}".join(f"{_to_json(key)}: {_to_json(value)}" for key, value in data.items())

        version = max((puzzle.pack_version for puzzle in self.puzzles), default=1)
        checksum = {CHECKSUM: self.checksum} if self.checksum else {}
        head = lines({"format": FORMAT, "version": version} | checksum | self.notes, " ")
        body = ",\n".join(f"  {{{lines(puzzle.entry, '   ')}}}" for puzzle in self.puzzles)
        # Half a surrogate pair has no UTF-8 form; its backslash form is the JSON escape that it was read from.
        return f'{{{head},\n "puzzles": [\n{body}\n ]}}\n'.encode(errors="backslashreplace").decode()

    def write(self, path: Path, last_check: Callable[[], None] = lambda: None) -> bytes:
        """Writes the pack, and returns what was written. If `last_check` raises, the file stays as it is."""
        with about(f"cannot write {path}"):
            data = self._bytes()
        with replacing(path.resolve() if path.is_symlink() else path) as scratch:
            scratch.write_bytes(data)
            last_check()
        return data

    def fits_in_a_file(self) -> bool:
        try:
            return bool(self._bytes())
        except TooLarge:
            return False

    def _bytes(self) -> bytes:
        """Returns the content of the pack's file. Raises InputError if that could not be read back."""
        fields.listed(self.puzzles, "the list of puzzles", 1, MAX_PUZZLES)
        text = self.text()
        data = text.encode()
        _check_size(data)
        _check_brackets(text)
        return data


def _read_entry(entry: object, number: int, mode: str | None) -> Puzzle:
    subject = f"puzzle {number}"
    if isinstance(entry, dict):
        if isinstance(entry.get("id"), str):
            subject += f" ({entry['id'][:80]})"
        if mode:
            entry = {"mode": mode} | entry
    with about(subject):
        return Puzzle.read(entry)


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


def ids_from_file(path: Path, pack: Pack) -> list[str]:
    """Returns ids for puzzles that have none.

    They are named after their file, so that the rooms of two files stay apart.
    """
    return [f"{path.stem}-{number}" for number in range(1, len(pack.puzzles) + 1)]


def with_unique_ids(puzzles: Sequence[Puzzle], taken: Iterable[str] = (), defaults: Sequence[str] = ()) -> list[Puzzle]:
    """Gives a new id to each puzzle that has none, or one that an earlier puzzle or `taken` has."""
    used = set(taken)
    reserved = {puzzle.id for puzzle in puzzles}
    copies: dict[str, int] = {}
    named = []
    for number, puzzle in enumerate(puzzles, 1):
        default = (
            defaults[number - 1] if defaults and not puzzle.seed else f"{puzzle.mode.name}-{puzzle.seed or number}"
        )
        stem = puzzle.id or default
        name = stem
        while name in used or (name in reserved and name != puzzle.id):
            copies[stem] = copies.get(stem, 1) + 1
            name = f"{stem}_{copies[stem]}"
        used.add(name)
        named.append(puzzle if name == puzzle.id else puzzle.with_id(name))
    return named


def merged_notes(packs: Iterable[tuple[object, Pack]]) -> Json:
    """Merges the notes of packs, each given after its source. Where they disagree on a key, both values are kept."""
    notes: Json = {}
    for source, pack in packs:
        for key, value in pack.notes.items():
            notes[key if notes.get(key, value) == value else f"{key} ({source})"] = value
    return notes


def _check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise TooLarge(f"it is larger than {MAX_BYTES >> 20} MB, the limit for a pack; split it")


def _check_brackets(text: str) -> None:
    if text.count("[") + 2 * text.count("{") > MAX_BRACKETS:
        raise TooLarge(f"its JSON has more lists and objects than fit in memory; the limit is {MAX_BRACKETS:,}")


def _load_json(text: str) -> Any:
    if not text.strip():
        raise InputError("it is empty")
    _check_brackets(text)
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
