"""Cuts typed text into blocks of lines, one for each board, before anything is known about their modes."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..errors import InputError

MAX_LINES = 2_000_000
MAX_ROWS = 2000  # more than any board has
MAX_ROW_LENGTH = 2000
MAX_LIST_LENGTH = 20_000  # of a line with a colon, which may list every cell of a lattice
SEPARATORS = ',;|"'  # between cells and numbers, as white space is

_NO_SEPARATORS = str.maketrans(SEPARATORS, " " * len(SEPARATORS))
_KEY = re.compile(r"(mode|id|size|hero|target|exit|checkpoints|obstacles|pieces|start|goal)\s*[:=](.*)", re.IGNORECASE)
_NAMED = re.compile(r"(\w{1,4})\s*:(.*)")
_COMMENT = re.compile(r"//|```|sep=|#+\s.*[a-np-wyz]{2}")  # `#` is a cell too, and so are `o` and `x`
_HEADING = re.compile(r"[^\W\d]{3,}(?: [^\W\d]{3,}){3,}")
_WHOLE_BOARD = re.compile(r"/|[A-Za-z.]{17}")


class Row(NamedTuple):
    line: int
    name: str  # what stood before a colon, in capitals
    text: str  # the rest, with single spaces for separators

    @property
    def cells(self) -> str:
        return self.text.replace(" ", "")

    @property
    def is_whole_board(self) -> bool:
        return not self.name and bool(_WHOLE_BOARD.search(self.text))

    @property
    def is_heading(self) -> bool:
        """Of a table's columns."""
        return bool(_HEADING.fullmatch(self.text))

    def error(self, message: str) -> InputError:
        return InputError(f"line {self.line} {message}")


class TextBlock(NamedTuple):
    rows: list[Row]
    keys: dict[str, str]  # from lines such as `hero: B`

    def grid(self) -> list[Row]:
        """The rows, where `/` also starts a new one."""
        return [row._replace(text=part.strip()) for row in self.rows for part in row.text.split("/") if part.strip()]


def words_of(text: str) -> list[str]:
    return text.translate(_NO_SEPARATORS).split()


def text_blocks(text: str) -> Iterator[TextBlock]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    if text.count("\n") > MAX_LINES:
        raise InputError(f"it has more than {MAX_LINES:,} lines, which is the limit; split it")
    for block in _separate(text.split("\n")):
        if not block.rows[0].is_heading and any(row.is_whole_board for row in block.rows):
            yield from (TextBlock([row], block.keys) for row in block.rows)
        else:
            yield block


def _filled(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Those that hold something, with their numbers. Comments count as lines but are left empty."""
    for number, line in enumerate(lines, 1):
        if len(line) > (most := MAX_LIST_LENGTH if ":" in line else MAX_ROW_LENGTH):
            raise InputError(f"line {number} has more than {most:,} characters, which is the limit")
        if line := line.strip().strip(SEPARATORS).strip():
            yield number, "" if _COMMENT.match(line) else line


def _spacing(lines: list[str]) -> int:
    """The least distance between two lines: 2 in double-spaced text."""
    least = len(lines)
    for (before, _), (after, _) in pairwise(_filled(lines)):
        if (least := min(least, after - before)) == 1:
            break
    return least


def _separate(lines: list[str]) -> Iterator[TextBlock]:
    """Empty lines separate them; in double-spaced text, only a wider gap does."""
    block, spacing, previous, apart = TextBlock([], {}), _spacing(lines), 0, False
    for number, line in _filled(lines):
        apart, previous = apart or number - previous > spacing, number
        if not line:
            continue
        key, named = _KEY.match(line), _NAMED.match(line)
        row = Row(
            number, named[1].upper() if named and not key else "", " ".join(words_of(named[2] if named else line))
        )
        if apart and block.rows and not _continues_table(block, row):
            yield block
            block = TextBlock([], {})
        elif len(block.rows) == MAX_ROWS:
            if not block.rows[-1].is_whole_board:
                raise row.error(
                    f"is past the limit of {MAX_ROWS:,} lines for a board; leave an empty line between boards"
                )
            yield block
            block = TextBlock([], block.keys)
        apart = False
        if not key:
            block.rows.append(row)
        elif key[1].lower() in block.keys:
            raise row.error(f"gives {key[1].lower()} a second time; leave an empty line between boards")
        else:
            block.keys[key[1].lower()] = key[2].strip()
    if block.rows:
        yield block
    elif block.keys:
        raise InputError(f"no board follows the {next(iter(block.keys))} line at its end")


def _continues_table(block: TextBlock, row: Row) -> bool:
    """A table goes on after an empty line, until its names start again or its columns change."""
    first, last = block.rows[0], block.rows[-1]
    if first.is_heading:
        return not row.is_heading and row.text.count(" ") == first.text.count(" ")
    if last.name:
        return (len(row.name), row.name) > (len(last.name), last.name)
    return bool(row.name) and len(block.rows) == 1 and not last.is_whole_board
