"""Reads and writes typed boards: grids of letters or numbers, Fogleman's database lines, and lists of cars."""

import re
from abc import abstractmethod
from dataclasses import replace
from math import isqrt
from reprlib import repr as short
from typing import ClassVar

from .... import fields
from ....errors import InputError
from ....fields import Json
from ....interface.cells import CellGrid
from ....interface.text.notation import Choices, Fit, Notation, OpenQuestion, key_line, read_cell, read_size, write_cell
from ....interface.text.text_blocks import TextBlock, TextRow, words_of
from ....interface.text.typed_grids import HOLE_MARK, boards_in
from ....labels import letter
from ..board import MAX_SIDE, STEPS, Exit, Piece, SlidingBoard, axis_of
from .drawing import Drawing, is_label, read_drawing
from .storage import write_tray

CAR_COLUMNS = ("car", "orientation", "col", "row", "length")
OTHER_HEROES = ("R", "P", "H", "Z")  # what other collections call the red car, the player or the hero
_DATABASE_LINE = re.compile(r"(?:([0-9]{1,5}) )?([^0-9/<>^]+?)(?: ([0-9]{1,18}))?")


class LetterGrid(Notation[SlidingBoard]):
    """The grid that both modes are typed as. Each mode adds its own hero and goal."""

    pieces_may_bend: ClassVar[bool]

    def fit(self, block: TextBlock) -> Fit:
        rows = block.grid()
        if len(rows) < 2 or any(row.name or row.is_heading for row in rows):
            return Fit.NO
        marks = set("".join(row.cells for row in rows))
        labels = set(filter(is_label, marks))
        if not labels or (labels <= set("vV") and marks & set("<>^←→↑↓")):
            return Fit.NO
        if labels <= set("12"):  # as in a light grid
            return Fit.IF_ASKED
        widths = [len(row.cells) for row in rows]
        words = {len(row.text.split()) for row in rows}
        is_even = 2 * widths.count(widths[-1]) > len(widths)
        is_table_of_numbers = len(words) == 1 and "".join(labels).isdecimal()
        return Fit.YES if is_even or is_table_of_numbers else Fit.IF_ASKED  # prose is ragged

    def read(self, block: TextBlock, choices: Choices) -> Json:
        if _database_line(block):
            block = _as_square(block)
        return self._entry(read_drawing(block, choices.hero, self.pieces_may_bend), block, choices)

    def _entry(self, drawing: Drawing, block: TextBlock, choices: Choices) -> Json:
        pieces = dict(drawing.pieces)
        grid = drawing.grid
        if not pieces:
            raise InputError("it has no piece; each letter is one, but for o (empty) and x (a wall)")
        name = choices.hero or self.usual_hero(drawing, block)
        name = name if name in pieces else name.swapcase()
        if name not in pieces:
            raise InputError(f"the hero is to be {short(choices.hero)}, but the pieces are {', '.join(pieces)}")
        hero = replace(pieces[name], hero=True)
        pieces[name] = hero
        checkpoints = [read_cell(word, "a checkpoint") for word in words_of(block.keys.get("checkpoints", ""))]
        placed = tuple(pieces.values())
        aimless = SlidingBoard(grid.width, grid.height, placed, drawing.obstacles, (), (0, 0), shape=grid.shape)
        tray = write_tray(aimless)
        del tray["target"]
        return {"board": tray | {"checkpoints": checkpoints} | self.read_goal(drawing, hero, block, choices)}

    def write(self, board: SlidingBoard) -> list[str] | None:
        labels = [board.label(index) for index in range(len(board.pieces))]
        spaced = max(map(len, labels)) > 1
        if not all(label.isalpha() and is_label(label) for label in labels):
            return None
        if spaced and not "".join(labels).isupper():
            return None
        marks = dict.fromkeys(((x, y) for x, y, _ in board.grid.holes), HOLE_MARK) | dict.fromkeys(board.obstacles, "x")
        marks |= {cell: labels[index] for cell, index in board.owners(board.start).items()}
        is_full = len(marks) == board.width * board.height
        is_plain = labels == list(map(letter, range(len(labels)))) and not spaced and not is_full
        separator = " " if spaced else ""
        return [
            *(separator.join(marks.get((x, y), ".") for x in range(board.width)) for y in range(board.height)),
            *key_line("shape", [board.shape]),
            f"hero: {labels[board.hero]}",
            *self.write_goal(board),
            *key_line("checkpoints", map(write_cell, board.checkpoints)),
            *key_line("pieces", () if is_plain else labels),
        ]

    @abstractmethod
    def usual_hero(self, drawing: Drawing, block: TextBlock) -> str:
        """Returns the name of the hero where none was given. Raises `OpenQuestion` if it is in doubt."""

    @abstractmethod
    def read_goal(self, drawing: Drawing, hero: Piece, block: TextBlock, choices: Choices) -> Json:
        """Returns the keys of the stored board that say how it is won."""

    @abstractmethod
    def write_goal(self, board: SlidingBoard) -> list[str]:
        """Returns the lines that say how the board is won."""


class GridlockNotation(LetterGrid):
    keys = ("hero", "exit", "checkpoints", "pieces", "size", "shape")
    pieces_may_bend = False

    def fit(self, block: TextBlock) -> Fit:
        return Fit.YES if _is_car_list(block) or _database_line(block) else super().fit(block)

    def read(self, block: TextBlock, choices: Choices) -> Json:
        if _is_car_list(block):
            return self._entry(_car_list(block, block.keys.get("size", choices.board_size)), block, choices)
        match = _database_line(block)
        if not match:
            return super().read(block, choices)
        par, text, cluster_size = match.groups()
        [block, *_] = boards_in(block._replace(rows=[block.rows[0]._replace(text=text)]), choices.board_size)
        claims = {key: int(number) for key, number in (("par", par), ("cluster_size", cluster_size)) if number}
        return super().read(_as_square(block), choices) | ({"verdict": claims} if claims else {})

    def usual_hero(self, drawing: Drawing, block: TextBlock) -> str:
        """Returns ThinkFun's X or Fogleman's A, unless another car stands where the hero usually does."""
        height = drawing.grid.height
        usual = [name for name in "XA" if name in drawing.pieces]
        if not usual:
            raise OpenQuestion.about("neither X nor A is there to be the hero (a small x is a wall)", "hero", "LETTER")
        first = usual[0]
        rows = {name: car.y for name, car in drawing.pieces.items() if car.w > car.h}
        in_exit_row = [name for name in usual if rows.get(name) == (height - 1) // 2]
        if block.size and len(usual) == 2 and len(in_exit_row) == 1:
            return in_exit_row[0]
        if "exit" in block.keys or first in in_exit_row:
            rivals = in_exit_row[1:] if block.size else []
        elif first == "X":
            rivals = in_exit_row if rows.get("X") != height // 2 else []
        else:
            rivals = _rivals_of_a(drawing, block, rows)
        if rivals:
            raise OpenQuestion.about(f"the hero could be {first} or {rivals[0]}", "hero", f"{first} or {rivals[0]}")
        return first

    def read_goal(self, drawing: Drawing, hero: Piece, block: TextBlock, choices: Choices) -> Json:
        side, *lane = words_of(block.keys.get("exit", "")) or ["right"]
        side = fields.choice(side, "exit", STEPS)
        sideways = axis_of(side) == "x"
        if hero.w != hero.h and sideways != (hero.w > hero.h):
            advice = f"name another hero, or add a line such as exit: {'down' if sideways else 'right'}"
            raise InputError(f"the hero, {hero.label}, cannot slide {side} to leave; {advice}")
        if lane and not re.fullmatch(r"[1-9][0-9]?", " ".join(lane)):
            raise InputError("exit must be a side, and perhaps its row or column from 1, as in exit: right 3")
        own_lane = hero.y if sideways else hero.x
        return {"exit": Exit(side, int(lane[0]) - 1 if lane else own_lane)._asdict()}

    def write_goal(self, board: SlidingBoard) -> list[str]:
        assert board.exit
        return [f"exit: {board.exit.side} {board.exit.index + 1}"]


class KlotskiNotation(LetterGrid):
    keys = ("hero", "target", "counting", "checkpoints", "pieces", "size", "shape")
    pieces_may_bend = True

    def fit(self, block: TextBlock) -> Fit:
        match = _database_line(block)
        if not match:
            return super().fit(block)
        is_foglemans = match[1] or (len(block.rows[0].cells) == 36 and not block.size)
        return Fit.NO if is_foglemans else Fit.IF_ASKED

    def usual_hero(self, drawing: Drawing, block: TextBlock) -> str:
        first, *others = sorted(drawing.pieces.values(), key=lambda piece: -piece.area)
        if others and others[0].area == first.area:
            doubt = f"the hero is the largest block, but {others[0].label} is as large as {first.label}"
            raise OpenQuestion.about(doubt, "hero", first.label)
        if others and first.shape:
            raise OpenQuestion.about(
                f"the largest block, {first.label}, is bent, and may not be the hero", "hero", "LETTER"
            )
        return first.label

    def read_goal(self, drawing: Drawing, hero: Piece, block: TextBlock, choices: Choices) -> Json:
        counting = {"counting": block.keys["counting"].lower()} if "counting" in block.keys else {}
        return {"target": _target(drawing.grid, hero, choices.target)} | counting

    def write_goal(self, board: SlidingBoard) -> list[str]:
        lines = [f"target: {write_cell(board.target)}"]
        if board.counts_paths:
            lines.append(f"counting: {board.counting}")
        return lines


def _rivals_of_a(drawing: Drawing, block: TextBlock, rows: dict[str, int]) -> list[str]:
    """Returns the likely heroes of a board whose A is not in the exit's row. `rows` has the row of each wide car."""
    height = drawing.grid.height
    exit_row = (height - 1) // 2
    middle = {exit_row} if rows.get("A") == height // 2 else {exit_row, height // 2}
    rivals = [name for name in OTHER_HEROES if name in rows and ord(name) - ord("A") >= len(drawing.pieces)]
    rivals += [name for name, row in rows.items() if row in middle]
    walls = {x for x, y in drawing.obstacles if y == exit_row}
    if any(x + 1 in walls for x in walls) and any("xx" in row.cells for row in block.rows):
        rivals.append("x")
    return rivals


def _target(grid: CellGrid, hero: Piece, typed: str) -> list[int]:
    """Returns the typed target, or else the middle of the bottom edge."""
    columns = grid.width - hero.w
    rows = grid.height - hero.h
    if typed:
        x, y, *layer = read_cell(typed, "target")
        if x > columns or y > rows or layer:
            limit = f"its top-left cell can go as far as {write_cell((columns, rows))}"
            raise InputError(f"the hero, {hero.label}, does not fit on target {typed}; {limit}")
        return [x, y]
    if columns % 2:
        either = " or ".join(write_cell((columns // 2 + more, rows)) for more in (0, 1))
        raise OpenQuestion.about(f"the hero, {hero.label}, cannot stand in the very centre", "target", either)
    return [columns // 2, rows]


def _database_line(block: TextBlock) -> re.Match[str] | None:
    """Matches a whole board of letters on one line, perhaps between its par and the size of its cluster."""
    row, *others = block.rows
    if others or row.name or not any(mark.isalpha() and is_label(mark) for mark in row.text):
        return None
    is_small_board = len(row.text) == 16 and " " not in row.text and not block.keys.keys() & {"exit", "target"}
    return _DATABASE_LINE.fullmatch(row.text) if row.is_whole_board or is_small_board else None


def _as_square(block: TextBlock) -> TextBlock:
    """Gives a board on one line a square size, unless it has a size already."""
    row = block.rows[0]
    side = isqrt(len(row.cells))
    if block.size:
        return block
    if side * side != len(row.cells):
        doubt = (
            f"line {row.line} has {len(row.cells)} cells, which make no square board, and a row has {MAX_SIDE} at most"
        )
        raise OpenQuestion.about(doubt, "board-size", "with its width and height")
    return block._replace(size=(side, side))


def _is_car_list(block: TextBlock) -> bool:
    return "orientation" in block.rows[0].text.lower().split()


def _car_list(block: TextBlock, size: str) -> Drawing:
    """Reads a table with a heading and a row for each car."""
    first, *rows = block.rows
    heading = first.text.lower().split()
    if missing := [column for column in CAR_COLUMNS if column not in heading]:
        raise first.error(f"has no column {missing[0]}; a car list has {','.join(CAR_COLUMNS)}")
    if not size:
        raise OpenQuestion.about("a car list does not say how large its board is", "board-size", "6x6")
    width, height = (fields.whole(side, "each side of size", 1, MAX_SIDE) for side in read_size(size))
    if not rows:
        raise first.error("is a heading, but no car follows it")
    pieces = {}
    for row in rows:
        car = _car(row, heading)
        if car.label in pieces:
            raise row.error(f"gives car {car.label} a second time")
        pieces[car.label] = car
    return Drawing(CellGrid.read(block.keys.get("shape"), width, height), pieces)


def _car(row: TextRow, heading: list[str]) -> Piece:
    words = row.text.split()
    values = dict(zip(heading, words))
    name, way, *numbers = (values.get(column, "") for column in CAR_COLUMNS)
    if len(words) != len(heading) or way.upper() not in ("H", "V"):
        raise row.error(f"is {short(row.text)}, but must have {','.join(heading)}, with H or V as the orientation")
    if not all(re.fullmatch(r"0*[1-9][0-9]?(\.0+)?", number) for number in numbers):
        raise row.error(f"has {', '.join(numbers)} for col, row and length, which are whole numbers from 1")
    column, line, length = (int(float(number)) for number in numbers)
    if way.upper() == "H":
        return Piece(column - 1, line - 1, length, 1, label=name)
    return Piece(column - 1, line - 1, 1, length, label=name)
