"""Grids of arrows, and piece lists, where `3: snake r1c1 RRD down` is a first cell, steps, and the arrow."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from ...errors import InputError, about
from ...fields import Json
from ...interface.cells import Cell
from ...interface.text.notation import Choices, Fit, Notation, key_line, read_cell, read_size, write_cell
from ...interface.text.text_blocks import TextBlock, TextRow, words_of
from ...interface.text.typed_grids import EMPTY_MARKS, WALL_MARKS, check_not_a_stray_line, read_grid
from .board import ClearBoard
from .geometry import STEPS, direction_between, shifted
from .settings import MAX_CELLS, MAX_SIDE

KINDS = ("block", "snake")
ARROWS = {
    mark: direction
    for direction, marks in dict(left="<←Ll", right=">→Rr", up="^↑Uu", down="vV↓Dd").items()
    for mark in marks
}
_STEP_OF = {direction[0]: step for direction, step in STEPS.items()}


class PieceList(Notation[ClearBoard]):
    keys = ("size", "shape", "obstacles")

    def fit(self, block: TextBlock) -> Fit:
        row = block.rows[0]
        if row.name:
            return Fit.YES if row.text.lower().startswith(KINDS) else Fit.NO
        marks = set("".join(row.cells for row in block.grid())).difference(EMPTY_MARKS, WALL_MARKS)
        if not marks or not marks <= ARROWS.keys():
            return Fit.NO
        return Fit.IF_ASKED if all(map(str.isalpha, marks)) else Fit.YES

    def read(self, block: TextBlock, choices: Choices) -> Json:
        obstacles = _cells(words_of(block.keys.get("obstacles", "")))
        if not block.rows[0].name:
            return {"board": _arrow_grid(block, obstacles)}
        if "size" not in block.keys:
            raise InputError("it has no size; add a line such as size: 8x8")
        size = dict(zip(("width", "height", "depth"), read_size(block.keys["size"], 3)))
        pieces = [_piece(row, number) for number, row in enumerate(block.rows, 1)]
        shape = {"shape": block.keys["shape"]} if block.keys.get("shape") else {}
        return {"board": size | shape | {"pieces": pieces, "obstacles": obstacles}}

    def write(self, board: ClearBoard) -> list[str]:
        axes = 3 if board.depth > 1 else 2
        lines = [f"size: {board.grid.size_in_words}", *key_line("shape", [board.shape])]
        lines += key_line("obstacles", _path(board.obstacles, axes))
        for number, piece in enumerate(board.pieces, 1):
            kind = "snake" if piece.snake else "block"
            words = [kind, *_path(piece.cells, axes), piece.direction, piece.colour]
            lines.append(f"{number}: {' '.join(words)}".rstrip())
        return lines


def _arrow_grid(block: TextBlock, obstacles: list[list[int]]) -> Json:
    """Reads a grid in which each arrow is a block of one cell."""
    typed = read_grid(block, MAX_SIDE)
    pieces = []
    for (x, y), mark in typed.marks.items():
        if mark in ARROWS:
            pieces.append({"cells": [[x, y, 0]], "direction": ARROWS[mark], "snake": False})
        elif mark in WALL_MARKS:
            obstacles = [*obstacles, [x, y, 0]]
        elif mark not in EMPTY_MARKS:
            raise typed.rows[y].error(f"has a {mark!r}; write < > ^ v for a piece, . for empty and # for an obstacle")
    typed.check_one_kind_of_empty(EMPTY_MARKS, "an obstacle, write #, and if it is ")
    grid = typed.grid
    check_not_a_stray_line(block, grid)
    return {"width": grid.width, "height": grid.height, **grid.shape_json(), "pieces": pieces, "obstacles": obstacles}


def _piece(row: TextRow, number: int) -> Json:
    words = row.text.lower().split()
    colour = {"colour": words.pop()} if words and words[-1].startswith("#") else {}
    if row.name != str(number) or len(words) < 3 or words[0] not in KINDS:
        raise row.error(f"must look like {number}: block r1c1 R right, or {number}: snake r1c1 RRD down")
    with about(f"line {row.line}"):
        return {"cells": _cells(words[1:-1]), "direction": words[-1], "snake": words[0] == "snake"} | colour


def _cells(words: Iterable[str]) -> list[list[int]]:
    cells: list[Cell] = []
    for word in words:
        if cells and re.fullmatch(r"[lrudio]+", word.lower()):
            for step in word.lower()[:MAX_CELLS]:
                cells.append(shifted(cells[-1], _STEP_OF[step]))
        else:
            x, y, *layer = read_cell(word, "a cell")
            cells.append((x, y, layer[0] if layer else 0))
        if len(cells) > MAX_CELLS:
            raise InputError(f"it lists more than {MAX_CELLS:,} cells, which is the limit")
    return list(map(list, cells))


def _path(cells: Sequence[Cell], axes: int) -> list[str]:
    """Writes cells as words. A cell that touches the one before is written as a step."""
    words = [write_cell(cell[:axes]) for cell in cells[:1]]
    for cell, following in pairwise(cells):
        direction = direction_between(cell, following)
        words.append(direction[0].upper() if direction else write_cell(following[:axes]))
    return [("" if steps else " ").join(run) for steps, run in groupby(words, str.isupper)]
