"""A board in ASCII. A cell shows its piece's number, with an arrow on every cell of a block and on a snake's head."""

from itertools import pairwise

from ...interface.cells import Cell
from .board import EMPTY, OBSTACLE, ClearBoard, Piece
from .space import STEPS, shifted

ARROWS = {"left": "<", "right": ">", "up": "^", "down": "v", "out": "o", "in": "x"}
LATTICE_LEGEND = "x points in, to the next layer; o points out, to the one before"
PAGE_WIDTH = 100
GUTTER = "    "

Link = tuple[Cell, Cell]


def draw(board: ClearBoard) -> list[str]:
    links = {link for piece in board.pieces for link in _links(piece)}
    layers = [_layer(board, z, links) for z in range(board.depth)]
    if board.depth == 1:
        return [line.rstrip() for line in layers[0]]
    span = len(layers[0][0])
    titled = [[f"layer {number}".ljust(span), *lines] for number, lines in enumerate(layers, 1)]
    abreast = max(1, PAGE_WIDTH // (span + len(GUTTER)))
    lines: list[str] = []
    for first in range(0, board.depth, abreast):
        lines += [*(GUTTER.join(row).rstrip() for row in zip(*titled[first : first + abreast])), ""]
    return [*lines, LATTICE_LEGEND]


def _links(piece: Piece) -> list[Link]:
    """The cells to join with a line, the left or upper one first."""
    if piece.snake:
        return [(min(pair), max(pair)) for pair in pairwise(piece.cells)]
    own = set(piece.cells)
    pairs = ((cell, shifted(cell, STEPS[direction])) for cell in piece.cells for direction in ("right", "down"))
    return [pair for pair in pairs if pair[1] in own]


def _layer(board: ClearBoard, z: int, links: set[Link]) -> list[str]:
    digits, lines = len(str(len(board.pieces))), []
    for y in range(board.height):
        row = under = ""
        for x in range(board.width):
            cell = x, y, z
            before, after = (" -"[link in links] for link in (((x - 1, y, z), cell), (cell, (x + 1, y, z))))
            name, arrow = _label(board, cell)
            row += name.rjust(digits, before) + arrow.ljust(2, after)
            under += " |"[(cell, (x, y + 1, z)) in links].rjust(digits) + "  "
        lines += [row, under]
    return lines[:-1]


def _label(board: ClearBoard, cell: Cell) -> tuple[str, str]:
    holder = board.holder(cell)
    if holder in (EMPTY, OBSTACLE):
        return "." if holder == EMPTY else "#", ""
    piece = board.pieces[holder]
    return str(holder + 1), "" if piece.snake and cell != piece.cells[-1] else ARROWS[piece.direction]
