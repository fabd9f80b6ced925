"""Letter grids, Fogleman's database lines and car lists."""

import re
from abc import abstractmethod
from dataclasses import replace
from math import isqrt
from reprlib import repr as short
from typing import NamedTuple

from ... import fields
from ...errors import InputError
from ...fields import Json
from ...interface.cells import Cell
from ...interface.notation import (
    Choices,
    Fit,
    Notation,
    OpenQuestion,
    key_line,
    read_cell,
    read_size,
    rectangle,
    write_cell,
)
from ...interface.text_blocks import Row, TextBlock, words_of
from .board import MAX_SIDE, STEPS, Exit, Piece, SlidingBoard, axis_of, place
from .storage import write_tray

EMPTY, WALLS = (".", "o", "-"), ("x", "#")
CAR_COLUMNS = ("car", "orientation", "col", "row", "length")
_DATABASE_LINE = re.compile(r"(?:([0-9]{1,5}) )?([^0-9/]+?)(?: ([0-9]{1,18}))?")


class Drawing(NamedTuple):
    """A tray that has no hero and no goal yet."""

    width: int
    height: int
    pieces: dict[str, Piece]
    obstacles: tuple[Cell, ...] = ()


class LetterGrid(Notation[SlidingBoard]):
    def fit(self, block: TextBlock) -> Fit:
        rows = block.grid()
        if len(rows) < 2 or any(row.name or row.is_heading for row in rows):
            return Fit.NO
        if not any(_is_label(mark) for row in rows for mark in row.cells):
            return Fit.NO
        widths = [len(row.cells) for row in rows]
        return Fit.YES if 2 * widths.count(widths[-1]) > len(widths) else Fit.IF_ASKED  # prose is ragged

    def read(self, block: TextBlock, choices: Choices) -> Json:
        return self._entry(_drawing(block.grid(), words_of(block.keys.get("pieces", ""))), block, choices)

    def _entry(self, drawing: Drawing, block: TextBlock, choices: Choices) -> Json:
        pieces = dict(drawing.pieces)
        if not pieces:
            raise InputError("it has no piece; each letter is one, but for o (empty) and x (a wall)")
        name = choices.hero or self.usual_hero(drawing)
        name = name if name in pieces else name.swapcase()
        if name not in pieces:
            raise InputError(f"the hero is to be {short(choices.hero)}, but the pieces are {', '.join(pieces)}")
        hero = pieces[name] = replace(pieces[name], hero=True)
        checkpoints = [read_cell(word, "a checkpoint") for word in words_of(block.keys.get("checkpoints", ""))]
        tray = write_tray(
            SlidingBoard(drawing.width, drawing.height, tuple(pieces.values()), drawing.obstacles, (), (0, 0))
        )
        del tray["target"]
        return {"board": tray | {"checkpoints": checkpoints} | self.read_goal(drawing, hero, block, choices)}

    def write(self, board: SlidingBoard) -> list[str] | None:
        labels = [board.label(index) for index in range(len(board.pieces))]
        spaced = max(map(len, labels)) > 1
        if not all(map(_is_label, labels)) or (spaced and not "".join(labels).isupper()):
            return None
        marks = dict.fromkeys(board.obstacles, "x") | {
            cell: labels[index] for cell, index in board.owners(board.start).items()
        }
        return [
            *((" " * spaced).join(marks.get((x, y), ".") for x in range(board.width)) for y in range(board.height)),
            f"hero: {labels[board.hero]}",
            self.write_goal(board),
            *key_line("checkpoints", map(write_cell, board.checkpoints)),
            *key_line("pieces", labels if spaced or labels != sorted(labels) else ()),
        ]

    @abstractmethod
    def usual_hero(self, drawing: Drawing) -> str: ...

    @abstractmethod
    def read_goal(self, drawing: Drawing, hero: Piece, block: TextBlock, choices: Choices) -> Json: ...

    @abstractmethod
    def write_goal(self, board: SlidingBoard) -> str: ...


class GridlockNotation(LetterGrid):
    keys = ("hero", "exit", "checkpoints", "pieces", "size")

    def fit(self, block: TextBlock) -> Fit:
        return Fit.YES if _is_car_list(block) or _database_line(block) else super().fit(block)

    def read(self, block: TextBlock, choices: Choices) -> Json:
        if _is_car_list(block):
            return self._entry(_car_list(block.rows, block.keys.get("size", choices.board_size)), block, choices)
        if not (match := _database_line(block)):
            return super().read(block, choices)
        row, (par, text, cluster_size) = block.rows[0], match.groups()
        cells = text.replace(" ", "")
        side = isqrt(len(cells))
        if side < 6 or side * side != len(cells):
            limit = f"a board on one line has 36, and the limit for a grid is {MAX_SIDE}x{MAX_SIDE}"
            raise row.error(f"has {len(cells)} cells; {limit}")
        drawing = _drawing([row._replace(text=cells[at : at + side]) for at in range(0, len(cells), side)], [])
        if not choices.hero and drawing.pieces.keys() >= {"A", "X"}:
            choices = replace(choices, hero=_in_exit_row(drawing))
        claims = {key: int(number) for key, number in (("par", par), ("cluster_size", cluster_size)) if number}
        return self._entry(drawing, block, choices) | ({"verdict": claims} if claims else {})

    def usual_hero(self, drawing: Drawing) -> str:
        if name := next((name for name in "XA" if name in drawing.pieces), ""):
            return name
        raise OpenQuestion.about("neither X nor A is there to be the hero (a small x is a wall)", "hero", "LETTER")

    def read_goal(self, drawing: Drawing, hero: Piece, block: TextBlock, choices: Choices) -> Json:
        side, *lane = words_of(block.keys.get("exit", "")) or ["right"]
        side = fields.choice(side, "exit", STEPS)
        sideways = axis_of(side) == "x"
        if hero.w != hero.h and sideways != (hero.w > hero.h):
            advice = f"name another hero, or add a line such as exit: {'down' if sideways else 'right'}"
            raise InputError(f"the hero, {hero.label}, cannot slide {side} to leave; {advice}")
        if lane and not re.fullmatch(r"[1-9][0-9]?", " ".join(lane)):
            raise InputError("exit must be a side, and perhaps its row or column from 1, as in exit: right 3")
        return {"exit": Exit(side, int(lane[0]) - 1 if lane else hero.y if sideways else hero.x)._asdict()}

    def write_goal(self, board: SlidingBoard) -> str:
        assert board.exit
        return f"exit: {board.exit.side} {board.exit.index + 1}"


class KlotskiNotation(LetterGrid):
    keys = ("hero", "target", "checkpoints", "pieces")

    def usual_hero(self, drawing: Drawing) -> str:
        largest = max(piece.w * piece.h for piece in drawing.pieces.values())
        first, *others = (name for name, piece in drawing.pieces.items() if piece.w * piece.h == largest)
        if others:
            raise OpenQuestion.about(
                f"the hero is the largest block, but {others[0]} is as large as {first}", "hero", first
            )
        return first

    def read_goal(self, drawing: Drawing, hero: Piece, block: TextBlock, choices: Choices) -> Json:
        columns, rows = drawing.width - hero.w, drawing.height - hero.h
        if choices.target:
            x, y, *layer = read_cell(choices.target, "target")
            if x > columns or y > rows or layer:
                limit = f"its top-left cell can go as far as {write_cell((columns, rows))}"
                raise InputError(f"the hero, {hero.label}, does not fit on target {choices.target}; {limit}")
            return {"target": [x, y]}
        if columns % 2:
            either = " or ".join(write_cell((columns // 2 + more, rows)) for more in (0, 1))
            raise OpenQuestion.about(f"the hero, {hero.label}, cannot stand in the very centre", "target", either)
        return {"target": [columns // 2, rows]}

    def write_goal(self, board: SlidingBoard) -> str:
        return f"target: {write_cell(board.target)}"


def _is_label(mark: str) -> bool:
    return mark.isalpha() and mark not in EMPTY + WALLS


def _drawing(rows: list[Row], order: list[str]) -> Drawing:
    """`order` names the pieces, if it is not alphabetical. A longer name in it means that spaces separate cells."""
    spaced = any(len(name) > 1 for name in order)
    grid = [row.text.split() if spaced else list(row.cells) for row in rows]
    width, height = rectangle(rows, grid, MAX_SIDE)
    covered: dict[str, list[Cell]] = {}
    for y, (row, marks) in enumerate(zip(rows, grid)):
        for x, mark in enumerate(marks):
            if mark not in EMPTY:
                if mark not in WALLS and not mark.isalpha():
                    raise row.error(f"has a {short(mark)}; write a letter for a piece, . for empty and x for a wall")
                covered.setdefault("" if mark in WALLS else mark, []).append((x, y))
    obstacles = tuple(covered.pop("", ()))
    if order and sorted(order) != sorted(covered):
        raise InputError(f"the pieces line must name each of {', '.join(sorted(covered))} once")
    return Drawing(width, height, {name: _piece(name, covered[name]) for name in order or sorted(covered)}, obstacles)


def _piece(name: str, cells: list[Cell]) -> Piece:
    (left, top), (right, bottom) = cells[0], cells[-1]
    piece = Piece(left, top, right - left + 1, bottom - top + 1, label=name)
    if piece.cells() != cells:
        advice = {"O": "an empty cell is a small o", "X": "a wall is a small x"}.get(
            name, "each piece needs its own letter"
        )
        raise InputError(f"the cells of {name}, from {place(cells[0])}, do not form one rectangle; {advice}")
    return piece


def _database_line(block: TextBlock) -> re.Match[str] | None:
    row = block.rows[0]
    return _DATABASE_LINE.fullmatch(row.text) if row.is_whole_board and row.text.strip(".# ") else None


def _in_exit_row(drawing: Drawing) -> str:
    """Fogleman's hero is A, but ThinkFun's cards are written on one line too."""
    cars = (drawing.pieces[name] for name in "AX")
    names = [car.label for car in cars if car.y == (drawing.height - 1) // 2 and car.w > car.h]
    if len(names) != 1:
        raise OpenQuestion.about("the hero could be Fogleman's A or ThinkFun's X", "hero", "A or X")
    return names[0]


def _is_car_list(block: TextBlock) -> bool:
    return "orientation" in block.rows[0].text.lower().split()


def _car_list(rows: list[Row], size: str) -> Drawing:
    heading, pieces = rows[0].text.lower().split(), {}
    if missing := [column for column in CAR_COLUMNS if column not in heading]:
        raise rows[0].error(f"has no column {missing[0]}; a car list has {','.join(CAR_COLUMNS)}")
    if not size:
        raise OpenQuestion.about("a car list does not say how large its board is", "board-size", "6x6")
    width, height = (fields.whole(side, "each side of size", 1, MAX_SIDE) for side in read_size(size))
    if len(rows) == 1:
        raise rows[0].error("is a heading, but no car follows it")
    for row in rows[1:]:
        values = dict(zip(heading, row.text.split()))
        name, way, *numbers = (values.get(column, "") for column in CAR_COLUMNS)
        if len(row.text.split()) != len(heading) or way.upper() not in ("H", "V"):
            raise row.error(f"is {short(row.text)}, but must have {','.join(heading)}, with H or V as the orientation")
        if not all(re.fullmatch(r"0*[1-9][0-9]?(\.0+)?", number) for number in numbers):
            raise row.error(f"has {', '.join(numbers)} for col, row and length, which are whole numbers from 1")
        if name in pieces:
            raise row.error(f"gives car {name} a second time")
        column, line, length = (int(float(number)) for number in numbers)
        w, h = (length, 1) if way.upper() == "H" else (1, length)
        pieces[name] = Piece(column - 1, line - 1, w, h, label=name)
    return Drawing(width, height, pieces)
