"""Finds the pieces in a grid of letters or numbers, and refuses a grid that could mean another board."""

import re
from itertools import pairwise
from reprlib import repr as short
from typing import NamedTuple

from ....errors import InputError
from ....interface.cells import Cell, CellGrid
from ....interface.text.text_blocks import TextBlock, words_of
from ....interface.text.typed_grids import EMPTY_MARKS, WALL_MARKS, TypedGrid, read_grid
from ..board import MAX_SIDE, Piece, place
from ..forms import fault_of

_WORD = re.compile(r"[^._-]*[aeiouy][^._-]*", re.IGNORECASE)
_NUMBER_OR_MARK = re.compile(r"[0-9]{1,3}|.")


class Drawing(NamedTuple):
    """A tray that has no hero and no goal yet."""

    grid: CellGrid
    pieces: dict[str, Piece]
    obstacles: tuple[Cell, ...] = ()


def is_label(mark: str) -> bool:
    return mark.isalnum() and mark not in EMPTY_MARKS + WALL_MARKS


def read_drawing(block: TextBlock, hero: str, may_bend: bool) -> Drawing:
    """A `pieces` line gives the order of the pieces, and settles every doubt about what is one."""
    order = words_of(block.keys.get("pieces", ""))
    typed = read_grid(block, MAX_SIDE, any(len(name) > 1 for name in order) or _has_long_numbers(block))
    covered: dict[str, list[Cell]] = {}
    for (x, y), mark in typed.marks.items():
        if not (mark.isalpha() or (mark.isalnum() and mark.isascii())) and mark not in EMPTY_MARKS + WALL_MARKS:
            raise typed.rows[y].error(f"has a {short(mark)}; write a letter for a piece, . for empty and # for a wall")
        covered.setdefault("0" if not mark.strip("0") else mark, []).append((x, y))
    names = {mark for mark in covered if is_label(mark) or (mark in order and mark.isalnum())}
    if hero in covered and hero.isalnum() and hero.upper() not in names:
        names.add(hero)
    if not order:
        _check_for_a_title(typed, covered, names)
        _check_small_x(typed, covered, names)
    elif sorted(order) != sorted(names):
        raise InputError(f"the pieces line must name each of {', '.join(sorted(names))} once")
    advice = "a wall, write #; if it is a piece, give it another letter; and if it is "
    typed.check_one_kind_of_empty(covered.keys() - names, advice)
    if not order and "O" in names and not covered.keys() & set(EMPTY_MARKS):
        raise InputError("it has no empty cell; O is a piece, and an empty cell is a small o or a point")
    in_order = order or sorted(names, key=lambda name: (len(name), name))
    obstacles = tuple(cell for cell, mark in typed.marks.items() if mark in WALL_MARKS and mark not in names)
    return Drawing(typed.grid, {name: _piece(name, covered[name], may_bend) for name in in_order}, obstacles)


def _has_long_numbers(block: TextBlock) -> bool:
    """As in `9 10 10 0`, where spaces must be what separates the cells."""
    rows = [row.text.split() for row in block.grid()]
    words = [word for row in rows for word in row]
    is_table = len(set(map(len, rows))) == 1 and len(rows[0]) > 1
    return is_table and any(len(word) > 1 for word in words) and all(map(_NUMBER_OR_MARK.fullmatch, words))


def _piece(name: str, cells: list[Cell], may_bend: bool) -> Piece:
    piece = Piece.covering(cells, label=name)
    if fault_of(piece, is_car=not may_bend):
        advice = {"O": "an empty cell is a small o", "X": "a wall is a small x"}.get(
            name, "each piece needs a letter or number of its own"
        )
        form = "piece" if may_bend else "rectangle"
        raise InputError(f"the cells of {name}, from {place(cells[0])}, do not form one {form}; {advice}")
    return piece


def _check_small_x(typed: TypedGrid, covered: dict[str, list[Cell]], names: set[str]) -> None:
    """Beside other small letters, or beside walls that are written #, x is likely to be a piece."""
    could_be_a_piece = "x" in covered and "x" not in names and not fault_of(Piece.covering(covered["x"]), False)
    if could_be_a_piece and ("#" in covered or any(map(str.islower, names))):
        advice = "write # for a wall, or give the piece another letter or name it with --hero"
        raise typed.row_with("x").error(f"has x, which could be a wall or a piece; {advice}")


def _check_for_a_title(typed: TypedGrid, covered: dict[str, list[Cell]], names: set[str]) -> None:
    """A word above or below the grid reads as a row of one-cell pieces."""
    for y in (0, typed.grid.height - 1):
        row = typed.rows[y]
        elsewhere = {name for name in names if any(cell[1] != y for cell in covered[name])}
        own = [name for name in covered if name in names - elsewhere]  # from left to right
        singles = sum(len(covered[name]) == 1 for name in own)
        is_word = bool(_WORD.fullmatch(row.text))
        if elsewhere and singles >= (2 if is_word and len(own) > 2 else 3) and _stand_out(own, elsewhere, is_word):
            advice = f"start a title with //, or add the line pieces: {' '.join(sorted(names))}"
            raise row.error(f"is {short(row.text)}, which could be a title or a row of small pieces; {advice}")


def _stand_out(names: list[str], others: set[str], is_word: bool) -> bool:
    """Real pieces are named in a run, such as p q r, or else with the same kind of letters as the others, from A on."""
    if all(ord(after[-1]) - ord(before[-1]) == 1 for before, after in pairwise(names)):
        return False
    kinds = {(name.isupper(), name.islower()) for name in others}
    if any((name.isupper(), name.islower()) not in kinds for name in names):
        return True
    return is_word and max(ord(name.lower()[0]) - ord("a") for name in names) > len(names) + len(others)
