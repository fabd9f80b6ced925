"""Finds the pieces in a grid of letters or numbers, and refuses a grid that could mean another board.

A title as wide as the grid would read as a row of one-cell pieces. It is told from one by its letters: people name such
pieces in a run, as in N, O, P, Q, wherever they then put them, and the letters of a word are scattered.
"""

import re
from itertools import pairwise
from reprlib import repr as short
from typing import NamedTuple

from ....errors import InputError
from ....interface.cells import Cell, CellGrid
from ....interface.text.text_blocks import TextBlock, TextRow, words_of
from ....interface.text.typed_grids import EMPTY_MARKS, WALL_MARKS, TypedGrid, read_grid
from ..board import MAX_SIDE, Piece, place
from ..forms import fault_of

_WORD = re.compile(r"[^._-]*[aeiouy][^._-]*", re.IGNORECASE)
_NUMBER_OR_MARK = re.compile(r"[0-9]{1,3}|.")
_MINUS_ONE = re.compile(r"(?<![^ /])[-\u2212]1(?:\.0+)?(?![^ /])")
_ZERO_FRACTION = re.compile(r"(?<=[0-9])\.0+\b")
_USUAL_SIZES = ((4, 5), (6, 6))  # of published Klotski and Gridlock boards
_SKIPPED_LETTERS = "oOxX"  # a run of names may leave out what looks like an empty cell or a wall

Covered = dict[str, list[Cell]]  # the cells of each mark, in reading order


class Drawing(NamedTuple):
    """A tray that has no hero and no goal yet."""

    grid: CellGrid
    pieces: dict[str, Piece]
    obstacles: tuple[Cell, ...] = ()


def is_label(mark: str) -> bool:
    return mark.isalnum() and mark not in EMPTY_MARKS + WALL_MARKS


def read_drawing(block: TextBlock, hero: str, may_bend: bool) -> Drawing:
    """Reads a grid. A `pieces` line gives the order of the pieces, and settles every doubt about what is one."""
    order = words_of(block.keys.get("pieces", ""))
    has_minus_one = any(" " in row.text and _MINUS_ONE.search(row.text) for row in block.rows)
    if has_minus_one:
        block = block._replace(rows=list(map(_with_points_for_minus_one, block.rows)))
    is_spaced = has_minus_one or _has_long_numbers(block) or any(len(name) > 1 for name in order)
    typed = read_grid(block, MAX_SIDE, is_spaced)
    covered = _cells_by_mark(typed)
    names = _piece_names(covered, order, hero)
    if has_minus_one and "0" in covered.keys() - names:
        _check_zero_is_a_piece(typed, covered)
        names.add("0")
    _check_names(typed, covered, names, order)
    in_order = order or sorted(names, key=lambda name: (len(name), name))
    obstacles = tuple(cell for cell, mark in typed.marks.items() if mark in WALL_MARKS and mark not in names)
    return Drawing(typed.grid, {name: _piece(name, covered[name], may_bend) for name in in_order}, obstacles)


def _with_points_for_minus_one(row: TextRow) -> TextRow:
    """Rewrites a row of numbers such as `-1 2.0` as `. 2`, and refuses one that holds anything else."""
    text = _ZERO_FRACTION.sub("", _MINUS_ONE.sub(".", row.text))
    for word in text.replace("/", " ").split():
        if not _NUMBER_OR_MARK.fullmatch(word):
            raise row.error(f"has a {short(word)}; write a whole number for a piece, -1 for empty and # for a wall")
    return row._replace(text=text)


def _cells_by_mark(typed: TypedGrid) -> Covered:
    covered: Covered = {}
    for (x, y), mark in typed.marks.items():
        is_name = mark.isalpha() or (mark.isalnum() and mark.isascii())
        if not is_name and mark not in EMPTY_MARKS + WALL_MARKS:
            raise typed.rows[y].error(f"has a {short(mark)}; write a letter for a piece, . for empty and # for a wall")
        covered.setdefault(mark if mark.strip("0") else "0", []).append((x, y))
    return covered


def _piece_names(covered: Covered, order: list[str], hero: str) -> set[str]:
    """Returns the marks that are pieces. An o, an x or a 0 is one only if it is named as such."""
    names = {mark for mark in covered if is_label(mark) or (mark in order and mark.isalnum())}
    if hero in covered and hero.isalnum() and hero.upper() not in names:
        names.add(hero)
    return names


def _check_names(typed: TypedGrid, covered: Covered, names: set[str], order: list[str]) -> None:
    """Refuses a grid in which some mark may not be what it was taken for."""
    if not order:
        _check_for_a_title(typed, covered, names)
        _check_small_x(typed, covered, names)
    elif sorted(order) != sorted(names):
        raise InputError(f"the pieces line must name each of {', '.join(sorted(names))} once")
    advice = "a wall, write #; if it is a piece, give it another letter; and if it is "
    typed.check_one_kind_of_empty(covered.keys() - names, advice)
    if not order and "O" in names and not covered.keys() & set(EMPTY_MARKS):
        raise InputError("it has no empty cell; O is a piece, and an empty cell is a small o or a point")


def _check_zero_is_a_piece(typed: TypedGrid, covered: Covered) -> None:
    """Refuses a grid whose -1 looks like a wall and whose 0 like an empty cell. Otherwise pieces count from 0."""
    top_row = [mark for (_, y), mark in typed.marks.items() if y == 0]
    sides = [mark for (x, _), mark in typed.marks.items() if x in (0, typed.grid.width - 1)]
    is_framed = set(top_row + sides) == {"."}
    if is_framed or Piece.covering(covered["0"]).shape:
        advice = "write # for a wall and . for an empty cell, or name piece 0 in a pieces line"
        raise typed.rows[covered["0"][0][1]].error(f"has 0 as well as -1, and either could be empty; {advice}")


def _has_long_numbers(block: TextBlock) -> bool:
    """Tells whether the grid is like `9 10 10 0`, where spaces must be what separates the cells."""
    rows = [row.text.split() for row in block.grid()]
    words = [word for row in rows for word in row]
    is_table = len(set(map(len, rows))) == 1 and len(rows[0]) > 1
    return is_table and any(len(word) > 1 for word in words) and all(map(_NUMBER_OR_MARK.fullmatch, words))


def _piece(name: str, cells: list[Cell], may_bend: bool) -> Piece:
    piece = Piece.covering(cells, label=name)
    if fault_of(piece, is_car=not may_bend):
        lookalikes = {"O": "an empty cell is a small o", "X": "a wall is a small x"}
        advice = lookalikes.get(name, "each piece needs a letter or number of its own")
        form = "piece" if may_bend else "rectangle"
        raise InputError(f"the cells of {name}, from {place(cells[0])}, do not form one {form}; {advice}")
    return piece


def _check_small_x(typed: TypedGrid, covered: Covered, names: set[str]) -> None:
    """Refuses an x that is likely to be a piece: beside other small letters, or beside walls written as #."""
    could_be_a_piece = "x" in covered and "x" not in names and not fault_of(Piece.covering(covered["x"]), False)
    if could_be_a_piece and ("#" in covered or any(map(str.islower, names))):
        advice = "write # for a wall, or give the piece another letter or name it with --hero"
        raise typed.row_with("x").error(f"has x, which could be a wall or a piece; {advice}")


def _check_for_a_title(typed: TypedGrid, covered: Covered, names: set[str]) -> None:
    """Refuses a first or last row that is more likely to be a word than a row of small pieces."""
    for y in (0, typed.grid.height - 1):
        if _could_be_a_title(typed, covered, names, y):
            row = typed.rows[y]
            advice = f"start a title with //, or add the line pieces: {' '.join(sorted(names))}"
            raise row.error(f"is {short(row.text)}, which could be a title or a row of small pieces; {advice}")


def _could_be_a_title(typed: TypedGrid, covered: Covered, names: set[str], y: int) -> bool:
    elsewhere = {name for name in names if any(cell[1] != y for cell in covered[name])}
    own = [name for name in covered if name in names - elsewhere]  # from left to right
    singles = [name for name in own if len(covered[name]) == 1]
    is_word = bool(_WORD.fullmatch(typed.rows[y].text))
    least_singles = 2 if is_word and len(own) > 2 else 3
    if not elsewhere or len(singles) < least_singles:
        return False
    is_one_row_too_many = (typed.grid.width, typed.grid.height - 1) in _USUAL_SIZES
    if _are_from_one_run(singles, names) and not is_one_row_too_many:
        return False
    return _stand_out(own, elsewhere, is_word)


def _are_from_one_run(some: list[str], names: set[str]) -> bool:
    """Tells whether every letter between the lowest and the highest of `some` names a piece too."""
    codes = [ord(name[-1]) for name in some]
    between = set(map(chr, range(min(codes), max(codes) + 1)))
    return between <= {*(name[-1] for name in names), *_SKIPPED_LETTERS}


def _stand_out(names: list[str], others: set[str], is_word: bool) -> bool:
    """Tells whether a row's names are out of order, and of another kind or much later in the alphabet than the rest."""
    if all(ord(after[-1]) - ord(before[-1]) == 1 for before, after in pairwise(names)):
        return False
    kinds = {(name.isupper(), name.islower()) for name in others}
    if any((name.isupper(), name.islower()) not in kinds for name in names):
        return True
    return is_word and max(ord(name.lower()[0]) - ord("a") for name in names) > len(names) + len(others)
