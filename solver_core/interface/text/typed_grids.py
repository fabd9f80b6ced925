"""What the notations that draw a grid share: its size, its shape, and the checks that it is one grid."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from math import isqrt
from reprlib import repr as short
from typing import NamedTuple

from ...errors import InputError
from ..cells import Cell, CellGrid
from .notation import OpenQuestion, read_size
from .text_blocks import TextBlock, TextRow

EMPTY_MARKS = (".", "o", "-", "_", "0")
WALL_MARKS = ("x", "#")
HOLE_MARK = "-"  # what is written outside a shape; any mark of the two kinds above is read there


class TypedGrid(NamedTuple):
    grid: CellGrid
    rows: list[TextRow]
    marks: dict[Cell, str]  # by (x, y), in reading order, without the holes

    def row_with(self, mark: str) -> TextRow:
        return self.rows[next(y for (_, y), own in self.marks.items() if own == mark)]

    def check_one_kind_of_empty(self, empty: Collection[str], advice: str = "") -> None:
        """Refuses a grid in which two marks both mean an empty cell, since one probably means something else."""
        used = [mark for mark in EMPTY_MARKS if mark in empty and mark in self.marks.values()]
        if len(used) > 1:
            usual, odd, *_ = used
            doubt = f"has {odd!r}, but {usual!r} already marks the empty cells"
            raise self.row_with(odd).error(f"{doubt}; if it is {advice}{self.advice_on_holes(odd)}")

    def advice_on_holes(self, mark: str) -> str:
        holes = [(x, y, 0) for (x, y), own in self.marks.items() if own == mark]
        shape = self.grid.with_holes([*self.grid.holes, *holes]).shape if len(holes) < len(self.marks) else ""
        line = f"the line shape: {shape}" if 0 < len(shape) < 100 else "a shape line"
        return f"outside the board, add {line}"


def boards_in(block: TextBlock, board_size: str) -> Iterator[TextBlock]:
    """Takes a size from above the grid, and makes a block of each line that holds a whole board of the given size."""
    block = _with_size_from_above(block)
    size: list[int] = []
    with suppress(InputError):  # a notation that needs the size says what is wrong with it
        size = read_size(block.keys.get("size", board_size))
    if size and size[1] > 1 and all(_is_whole(row, size[0] * size[1]) for row in block.rows):
        yield from (TextBlock([row], block.keys, tuple(size)) for row in block.rows)
    else:
        yield block


def _is_whole(row: TextRow, cells: int) -> bool:
    return not row.name and "/" not in row.text and cells in (len(row.cells), len(row.text.split()))


def _with_size_from_above(block: TextBlock) -> TextBlock:
    first, *rest = block.rows
    if not (stated := first.stated_size) or not rest or rest[0].name or "size" in block.keys:
        return block
    rows = TextBlock(rest, {}).grid()
    widths = {len(row.cells) for row in rows[:1]} | {len(row.text.split()) for row in rows[:1] if " " in row.text}
    is_plain = "x" not in first.text.lower() and "×" not in first.text
    if is_plain and len(first.cells) in widths:
        return block  # it is as wide as the other rows, and so is one of them
    fitting = [(width, height) for width, height in (stated, stated[::-1]) if width in widths and height == len(rows)]
    if not fitting and (is_plain or len(first.cells) in widths):
        return block
    width, height = fitting[0] if fitting else stated
    return TextBlock(rest, block.keys | {"size": f"{width}x{height}"})


def read_grid(block: TextBlock, most: int, spaced: bool = False) -> TypedGrid:
    """Reads a block as one grid of at most `most` cells a side.

    With `spaced` a cell is a word, and otherwise a character.
    """
    rows = block.grid()
    cells = [row.text.split() if spaced else list(row.cells) for row in rows]
    width, height = _rectangle(rows, cells)
    if max(width, height) > most:
        may_be_boards = width > most and isqrt(width) ** 2 == width
        advice = "; if each line is a whole board, give --board-size" if may_be_boards else ""
        raise InputError(f"the grid is {width}x{height}; the limit is {most}x{most}{advice}")
    if "size" in block.keys and sorted(read_size(block.keys["size"])) != sorted((width, height)):
        raise InputError(f"the grid is {width}x{height}, but its size is given as {block.keys['size']}")
    if second := next((row for row in rows[2:-1] if row.follows_comment), None):
        raise second.error("follows a comment inside a grid; leave an empty line if another board starts there")
    grid = CellGrid.read(block.keys.get("shape"), width, height)
    for x, y, _ in grid.holes:
        if cells[y][x] not in EMPTY_MARKS + WALL_MARKS:
            raise rows[y].error(f"has {short(cells[y][x])} in column {x + 1}, which is outside the shape")
    return TypedGrid(grid, rows, {(x, y): cells[y][x] for x, y, _ in grid.cells})


def check_not_a_board_on_each_line(block: TextBlock, grid: CellGrid, board_size: str) -> None:
    """Asks for the size if lines of 9 or 16 cells are as likely to be whole square boards as the rows of one."""
    side = isqrt(grid.width)
    size = grid.size_in_words
    is_settled = block.keys.keys() & {"size", "shape"} or len(block.rows) != grid.height
    if side > 2 and side * side == grid.width != grid.height and not is_settled:
        if board_size and sorted(read_size(board_size)) == sorted(grid.size[:2]):
            return
        doubt = f"each line could be a {side}x{side} board, or a row of one {size} board"
        raise OpenQuestion.about(doubt, "board-size", f"{side}x{side} or {size}")


def check_not_a_stray_line(block: TextBlock, grid: CellGrid) -> None:
    """Refuses a single row or column, which is likelier to be part of another grid, or of a banner, than a board."""
    if min(grid.width, grid.height) == 1 and not block.keys.keys() & {"mode", "size"}:
        raise block.rows[0].error(
            "stands alone, but a grid has two rows and two columns or more; remove the empty line beside it, "
            "start a comment with //, or give the size of a board that is on one line"
        )


def _rectangle(rows: Sequence[TextRow], cells: Sequence[Sequence[str]]) -> tuple[int, int]:
    if not rows:
        raise InputError("the grid has no cell")
    [(width, _)] = Counter(map(len, cells)).most_common(1)
    for row, own in zip(rows, cells):
        if row.name:
            raise row.error(f"starts with {row.name}:, which is no part of a grid")
        if len(own) != width:
            advice = "; start a title with //" if row is rows[0] else ""
            raise row.error(f"has a row of {len(own)} cells, {short(row.text)}, but others have {width}{advice}")
    return width, len(rows)
