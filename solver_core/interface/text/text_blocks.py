"""Cuts typed text into blocks of lines, one for each board, before anything is known about their modes."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...errors import InputError

MAX_LINES = 2_000_000
MAX_ROWS = 14_000  # more than any board has pieces
MAX_ROW_LENGTH = 2000
MAX_LIST_LENGTH = 200_000  # of a line with a colon, which may list every cell of a lattice
SEPARATORS = ',;|"'  # between cells and numbers, as white space is
KEYS = "mode|id|size|shape|hero|target|exit|counting|checkpoints|obstacles|pieces|start|goal"

_NO_SEPARATORS = str.maketrans(SEPARATORS, " " * len(SEPARATORS))
_KEY = re.compile(rf"({KEYS})\s*[:=](.*)", re.IGNORECASE)
_NAMED = re.compile(r"(\w{1,4}|[0-9]{5})\s*:(.*)")
_COMMENT = re.compile(r"//|```|sep=|#+\s.*(?:[a-np-wyz]{2}|[A-Z]{4})")  # `#` is a cell too, and so are `o` and `x`
_BANNER_EDGE = re.compile(r"[#=*-]+")
_HEADING = re.compile(r"[^\W\d]{3,}(?: [^\W\d]{3,}){3,}")
# Rows with / between them, more letters than a row can have, or a par and then a board. A v may be an arrow.
_WHOLE_BOARD = re.compile(r"/|^(?!.*[<>^])(?=.*[A-UW-Za-uw-z])(?:.*[A-Za-z.]{17}|[0-9]{1,5} [A-Za-z.]{9})")
_SMALL_BOARD = re.compile(r"(?=.*(?:AA|XX))[A-Za-z.]{16}")  # 4x4 with its hero, if every line is like it
_SIZE = re.compile(r"([1-9][0-9]?)(?:( ?[xX×] ?| )([1-9][0-9]?))?")


class TextRow(NamedTuple):
    """One typed line of a board."""

    line: int
    name: str  # what stood before a colon, in capitals
    text: str  # the rest, with single spaces for separators
    follows_comment: bool = False  # with no empty line since the row before

    @property
    def cells(self) -> str:
        return self.text.replace(" ", "")

    @property
    def is_whole_board(self) -> bool:
        return not self.name and bool(_WHOLE_BOARD.search(self.text))

    @property
    def stated_size(self) -> tuple[int, int] | None:
        """The size that the row states, if it looks like `6`, `4 5` or `4x5`."""
        match = None if self.name else _SIZE.fullmatch(self.text)
        return (int(match[1]), int(match[3] or match[1])) if match else None

    @property
    def is_heading(self) -> bool:
        """Whether the row looks like the headings of a table's columns."""
        return bool(_HEADING.fullmatch(self.text))

    def error(self, message: str) -> InputError:
        return InputError(f"line {self.line} {message}")


class TextBlock(NamedTuple):
    """The lines of one board."""

    rows: list[TextRow]
    keys: dict[str, str]  # from lines such as `hero: B`

    size: tuple[int, ...] = ()  # of the board, if its only row is known to hold the whole of it

    def grid(self) -> list[TextRow]:
        """Returns the rows, where `/` also starts a new one, and so does the width of a board that is on one line."""
        if self.size:
            [row] = self.rows
            width, height = self.size
            cells = row.text.split() if row.text.count(" ") == width * height - 1 else list(row.cells)
            return [row._replace(text=" ".join(cells[at : at + width])) for at in range(0, len(cells), width)]
        return [row._replace(text=part.strip()) for row in self.rows for part in row.text.split("/") if part.strip()]


def words_of(text: str) -> list[str]:
    return text.translate(_NO_SEPARATORS).split()


def text_blocks(text: str) -> Iterator[TextBlock]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    if text.count("\n") > MAX_LINES:
        raise InputError(f"it has more than {MAX_LINES:,} lines, which is the limit; split it")
    for block in _separate(text.split("\n")):
        if _has_a_board_on_each_line(block):
            yield from (TextBlock([row], block.keys) for row in block.rows)
        else:
            yield block


def _has_a_board_on_each_line(block: TextBlock) -> bool:
    if block.rows[0].is_heading:
        return False
    if not block.keys.keys() & {"exit", "target"} and all(_SMALL_BOARD.fullmatch(row.text) for row in block.rows):
        return True
    return any(row.is_whole_board for row in block.rows)


def _filled(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Yields the lines that hold something, with their numbers. Comments count as such, but are left empty."""
    for number, line in enumerate(lines, 1):
        most = MAX_LIST_LENGTH if ":" in line else MAX_ROW_LENGTH
        if len(line) > most:
            raise InputError(f"line {number} has more than {most:,} characters, which is the limit")
        if line := line.strip().strip(SEPARATORS).strip():
            yield number, "" if _COMMENT.match(line) else line


def _without_banners(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Empties the lines that only decorate a comment: a lone `#`, and equal lines above and below it."""
    lines = list(lines)

    def text_at(index: int, beside: int) -> str | None:
        """Returns the text at `index` if it was typed on the very next line to that at `beside`, or else None."""
        return lines[index][1] if 0 <= index < len(lines) and abs(lines[index][0] - lines[beside][0]) == 1 else None

    last = -1
    for index in range(len(lines)):
        if index <= last or lines[index][1]:
            continue
        first = index
        last = index
        while text_at(first - 1, first) == "#":
            first -= 1
        while text_at(last + 1, last) in ("", "#"):
            last += 1
        edge = text_at(first - 1, first) or ""
        if _BANNER_EDGE.fullmatch(edge) and text_at(last + 1, last) == edge and not text_at(first - 2, first - 1):
            first -= 1
            last += 1
        lines[first : last + 1] = [(number, "") for number, _ in lines[first : last + 1]]
    return lines


def _separate(texts: list[str]) -> Iterator[TextBlock]:
    """Yields the blocks that empty lines separate. In double-spaced text, only a wider gap does."""
    lines = _without_banners(list(_filled(texts)))
    spacing = min((after - before for (before, _), (after, _) in pairwise(lines)), default=1)
    block = TextBlock([], {})
    previous = 0
    apart = False
    comment = 0
    for number, line in lines:
        apart = apart or number - previous > spacing
        previous = number
        if not line:
            comment = number
            continue
        key = _KEY.match(line)
        row = _read_row(number, line, is_key=bool(key))
        if apart and block.rows and not _continues_table(block, row):
            yield block
            block = TextBlock([], {})
        elif len(block.rows) == MAX_ROWS:
            _check_may_be_whole_board(row)
            yield block
            block = TextBlock([], block.keys)
        apart = False
        if key:
            _add_key(block, row, key[1].lower(), key[2].strip())
        elif block.rows and comment > block.rows[-1].line:
            block.rows.append(row._replace(follows_comment=True))
        else:
            block.rows.append(row)
    if block.rows:
        yield block
    elif block.keys:
        raise InputError(f"no board follows the {next(iter(block.keys))} line at its end")


def _read_row(number: int, line: str, is_key: bool) -> TextRow:
    named = _NAMED.match(line)
    name = named[1].upper() if named and not is_key else ""
    return TextRow(number, name, " ".join(words_of(named[2] if named else line)))


def _check_may_be_whole_board(row: TextRow) -> None:
    """Refuses a row past `MAX_ROWS`, unless it could be one of a long list with a board on each line."""
    if row.name or not (row.is_whole_board or len(row.cells) >= 9):
        raise row.error(f"is past the limit of {MAX_ROWS:,} lines for a board; leave an empty line between boards")


def _add_key(block: TextBlock, row: TextRow, key: str, value: str) -> None:
    if key in block.keys:
        raise row.error(f"gives {key} a second time; leave an empty line between boards")
    block.keys[key] = value


def _continues_table(block: TextBlock, row: TextRow) -> bool:
    """Whether a table goes on after an empty line, as it does until its names start again or its columns change."""
    first = block.rows[0]
    last = block.rows[-1]
    if first.is_heading:
        return not row.is_heading and row.text.count(" ") == first.text.count(" ")
    if last.name:
        return (len(row.name), row.name) > (len(last.name), last.name)
    if len(block.rows) == 1 and first.stated_size and first.cells.strip("012"):
        return not row.stated_size  # the size above a grid
    return bool(row.name) and len(block.rows) == 1 and not last.is_whole_board
