"""Piece lists: `3: snake r1c1 RRD down` is a first cell, steps to each further cell, and the arrow."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from ...errors import InputError, about
from ...fields import Json
from ...interface.cells import Cell
from ...interface.notation import Choices, Fit, Notation, key_line, read_cell, read_size, write_cell
from ...interface.text_blocks import Row, TextBlock, words_of
from .board import ClearBoard
from .settings import MAX_CELLS
from .space import STEPS, direction_between, shifted

KINDS = ("block", "snake")
_STEP_OF = {direction[0]: step for direction, step in STEPS.items()}


class PieceList(Notation[ClearBoard]):
    keys = ("size", "obstacles")

    def fit(self, block: TextBlock) -> Fit:
        row = block.rows[0]
        return Fit.YES if row.name and row.text.lower().startswith(KINDS) else Fit.NO

    def read(self, block: TextBlock, choices: Choices) -> Json:
        if "size" not in block.keys:
            raise InputError("it has no size; add a line such as size: 8x8")
        size = dict(zip(("width", "height", "depth"), read_size(block.keys["size"], 3)))
        pieces = [_piece(row, number) for number, row in enumerate(block.rows, 1)]
        return {"board": size | {"pieces": pieces, "obstacles": _cells(words_of(block.keys.get("obstacles", "")))}}

    def write(self, board: ClearBoard) -> list[str]:
        axes = 3 if board.depth > 1 else 2
        lines = [f"size: {'x'.join(map(str, board.grid[:axes]))}", *key_line("obstacles", _path(board.obstacles, axes))]
        for number, piece in enumerate(board.pieces, 1):
            lines.append(f"{number}: {KINDS[piece.snake]} {' '.join(_path(piece.cells, axes))} {piece.direction}")
        return lines


def _piece(row: Row, number: int) -> Json:
    words = row.text.lower().split()
    if row.name != str(number) or len(words) < 3 or words[0] not in KINDS:
        raise row.error(f"must look like {number}: block r1c1 R right, or {number}: snake r1c1 RRD down")
    with about(f"line {row.line}"):
        return {"cells": _cells(words[1:-1]), "direction": words[-1], "snake": words[0] == "snake"}


def _cells(words: Iterable[str]) -> list[list[int]]:
    cells: list[Cell] = []
    for word in words:
        if cells and re.fullmatch(r"[lrudio]+", word.lower()):
            for step in word.lower()[:MAX_CELLS]:
                cells.append(shifted(cells[-1], _STEP_OF[step]))
        else:
            x, y, z, *_ = *read_cell(word, "a cell"), 0
            cells.append((x, y, z))
        if len(cells) > MAX_CELLS:
            raise InputError(f"it lists more than {MAX_CELLS:,} cells, which is the limit")
    return list(map(list, cells))


def _path(cells: Sequence[Cell], axes: int) -> list[str]:
    """A cell that touches the one before is written as a step."""
    words = [write_cell(cell[:axes]) for cell in cells[:1]]
    for cell, following in pairwise(cells):
        direction = direction_between(cell, following)
        words.append(direction[0].upper() if direction else write_cell(following[:axes]))
    return [("" if steps else " ").join(run) for steps, run in groupby(words, str.isupper)]
