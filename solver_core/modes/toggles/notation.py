"""Lever tables and light grids."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from reprlib import repr as short
from typing import TYPE_CHECKING

from ...errors import InputError, about
from ...fields import Json
from ...interface.cells import CellGrid
from ...interface.text.notation import Choices, Fit, Notation, key_line, lettered
from ...interface.text.text_blocks import TextBlock, TextRow, words_of
from ...interface.text.typed_grids import (
    HOLE_MARK,
    TypedGrid,
    check_not_a_board_on_each_line,
    check_not_a_stray_line,
    read_grid,
)
from ...labels import letter
from .classic.settings import MOST
from .grid.settings import MAX_SIDE

if TYPE_CHECKING:
    from .classic.rules import ClassicBoard
    from .grid.rules import GridBoard

LASERS = {"o": 1, "#": 1, "x": 0, ".": 0}
Levers = list[list[int]]  # the lasers that each flips, from 1


class LeverTable(Notation["ClassicBoard"]):
    keys = ("start", "goal")

    def fit(self, block: TextBlock) -> Fit:
        lever = next((row for row in block.rows[:2] if row.name), None)
        return Fit.YES if lever and re.match(r"[0-9]|-?$", lever.text) else Fit.NO

    def read(self, block: TextBlock, choices: Choices) -> Json:
        rows = block.rows
        typed = dict(block.keys)
        if not rows[0].name and "start" not in typed:
            typed["start"] = rows[0].text
            rows = rows[1:]
        start, goal = (_lasers(typed[key], key) if key in typed else [] for key in self.keys)
        if not rows:
            raise InputError("it has no lever; write a line such as A: 12 for each")
        levers = _levers(lettered(rows, "lever", MOST), len(start or goal))
        count = len(start or goal) or max(max(lever, default=1) for lever in levers)
        switches = [sorted(laser - 1 for laser in lever) for lever in levers]
        return {"board": {"start": start or [1] * count, "goal": goal or [0] * count, "switches": switches}}

    def write(self, board: ClassicBoard) -> list[str]:
        start, goal = (" ".join("xO"[on] for on in values) for values in (board.start, board.goal))
        gap = " " if len(board.start) > 9 else ""
        levers = (gap.join(str(state + 1) for state in rule) or "-" for rule in board.switches)
        lines = [start, *(f"{letter(index)}: {lasers}" for index, lasers in enumerate(levers))]
        if any(board.goal):
            lines.append(f"goal: {goal}")
        return lines


def _lasers(text: str, name: str) -> list[int]:
    marks = "".join(words_of(text)).lower()
    if not marks or not set(marks) <= LASERS.keys():
        raise InputError(f"the {name} must be a row such as O x O O, where x is off, not {short(text)}")
    return [LASERS[mark] for mark in marks]


def _levers(rows: Sequence[TextRow], lasers: int) -> Levers:
    """Reads the lasers of each lever. `lasers` is how many there are, or 0 where no start row tells."""
    words = list(map(_laser_words, rows))
    digits = [list(map(int, "".join(own))) for own in words]
    numbers = [list(map(int, own)) for own in words]
    if not lasers:
        levers = _likelier_reading(rows, digits, numbers)
    elif lasers <= 9:
        levers = digits
    else:
        levers = numbers
    for row, lever in zip(rows, levers):
        if fault := _fault(lever, lasers or MOST):
            raise row.error(fault)
    return levers


def _laser_words(row: TextRow) -> list[str]:
    words = row.text.split() if row.text != "-" else []
    if strange := [word for word in words if not re.fullmatch(r"[0-9]{1,32}", word)]:
        raise row.error(f"has {short(strange[0])}, which is not a laser's number")
    return words


def _likelier_reading(rows: Sequence[TextRow], digits: Levers, numbers: Levers) -> Levers:
    """Decides whether `12` is two lasers or the twelfth. Raises InputError if the table allows both."""
    if any(10 in lever for lever in numbers):
        return numbers
    if all(len(lever) <= 1 for lever in numbers):
        return digits
    if any(_fault(lever, MOST) for lever in digits):
        return numbers
    if digits == numbers or any(_fault(lever, MOST) for lever in numbers):
        return digits
    row, number = next((row, max(lever)) for row, lever in zip(rows, numbers) if max(lever, default=0) > 9)
    advice = "separate all numbers, or put a row such as O O O O first, with an O for each laser"
    raise row.error(f"has {number}, which could be laser {number} or lasers {' and '.join(str(number))}; {advice}")


def _fault(lever: list[int], lasers: int) -> str:
    if strange := [laser for laser in lever if not 1 <= laser <= lasers]:
        return f"has laser {strange[0]}, but lasers are numbered from 1 to {lasers}"
    return "names a laser twice" if len(set(lever)) < len(lever) else ""


@dataclass(frozen=True)
class LightGrid(Notation["GridBoard"]):
    keys = ("goal", "size", "shape")
    values: dict[str, int]
    shades: str  # how it writes each value
    legend: str

    def fit(self, block: TextBlock) -> Fit:
        marks = set("".join(row.name + row.text for row in block.rows)) - set(" /-_")
        if not marks or not marks <= set("#.0123456789"):
            return Fit.NO
        # Only digits can be Trilight's own way of writing, and a 2 is nothing else's.
        own = ("2" in marks) == ("2" in self.values) or marks <= set("01")
        return Fit.YES if own and marks <= set("#.012") else Fit.IF_ASKED

    def read(self, block: TextBlock, choices: Choices) -> Json:
        typed = self._typed(block)
        grid = typed.grid
        marks = set(typed.marks.values())
        if "#" in marks and marks & set("012"):
            digit = self.values["#"]
            raise typed.row_with("#").error(
                f"has a # among digits; if it is lit, write {digit}, and if it is {typed.advice_on_holes('#')}"
            )
        typed.check_one_kind_of_empty(".0")
        if "mode" not in block.keys or not marks <= set(self.shades):  # Copy Board leaves no doubt
            check_not_a_board_on_each_line(block, grid, choices.board_size)
        check_not_a_stray_line(block, grid)
        board = {"width": grid.width, "height": grid.height, **grid.shape_json(), "start": self._values(typed)}
        return {"board": board | {"goal": self._goal(choices.goal, block, grid)}}

    def _goal(self, goal: str, block: TextBlock, grid: CellGrid) -> list[int]:
        word = re.sub(r"^all|[\s_-]", "", goal.lower()) or "dark"
        if word in ("dark", "lit"):
            value = self.values["#" if word == "lit" else "."]
            return [value if inside else 0 for inside in grid.mask]
        with about("the goal, which is neither all_lit nor all_dark"):
            row = block.rows[0]._replace(text=" ".join(words_of(goal)))
            typed = self._typed(TextBlock([row], {"shape": grid.shape}))
        if typed.grid != grid:
            raise InputError(f"the goal is {typed.grid.size_in_words}, but the grid is {grid.size_in_words}")
        return self._values(typed)

    def _typed(self, block: TextBlock) -> TypedGrid:
        for row in block.rows:
            if " " in row.text and (decimal := re.search(r"\b[0-9]\.0+\b", row.text)):
                raise row.error(f"has {decimal[0]}, which could be a number or cells; write numbers without a point")
        typed = read_grid(block, MAX_SIDE)
        if strange := next((mark for mark in typed.marks.values() if mark not in self.values), None):
            advice = f". If it is {typed.advice_on_holes(strange)}" if strange in "-_x" else ""
            raise typed.row_with(strange).error(f"has a {strange!r}; {self.legend}{advice}")
        return typed

    def _values(self, typed: TypedGrid) -> list[int]:
        width, height, _ = typed.grid.size
        return [self.values[typed.marks.get((x, y), ".")] for y in range(height) for x in range(width)]

    def write(self, board: GridBoard) -> list[str]:
        grid = board.grid

        def drawn(values: tuple[int, ...]) -> list[str]:
            marks = "".join(self.shades[value] if inside else HOLE_MARK for value, inside in zip(values, grid.mask))
            return [marks[at : at + grid.width] for at in range(0, len(marks), grid.width)]

        is_all_lit = set(compress(board.goal, grid.mask)) == {self.values["#"]}
        goal = "all_lit" if is_all_lit else "/".join(drawn(board.goal))
        lines = [*drawn(board.start), *key_line("shape", [grid.shape])]
        if any(board.goal):
            lines.append(f"goal: {goal}")
        return lines
