"""A board in ASCII, with numbered rows and columns. A snake's head and every cell of a block show the arrow."""

from itertools import pairwise

from ...interface.cells import Cell
from .board import EMPTY, OBSTACLE, ClearBoard, ClearPiece
from .geometry import STEPS, shifted

ARROWS = {"left": "<", "right": ">", "up": "^", "down": "v", "out": "o", "in": "x"}
LATTICE_LEGEND = "x points in, to the next layer; o points out, to the one before; cells of one number are one piece"
PAGE_WIDTH = 100
GUTTER = "    "

Link = tuple[Cell, Cell]


def draw(board: ClearBoard) -> list[str]:
    links = {link for piece in board.pieces for link in _links(piece)}
    layers = [_layer(board, z, links) for z in range(board.depth)]
    if board.depth == 1:
        return [line.rstrip() for line in layers[0]]
    span = max(len(layers[0][0]), len(f"layer {board.depth}"))
    titled = [[line.ljust(span) for line in (f"layer {number}", *lines)] for number, lines in enumerate(layers, 1)]
    abreast = max(1, PAGE_WIDTH // (span + len(GUTTER)))
    lines: list[str] = []
    for first in range(0, board.depth, abreast):
        lines += [*(GUTTER.join(row).rstrip() for row in zip(*titled[first : first + abreast])), ""]
    return [*lines, LATTICE_LEGEND]


def _links(piece: ClearPiece) -> list[Link]:
    """Lists the pairs of cells to join with a line, the left or upper one first."""
    if piece.snake:
        return [(min(pair), max(pair)) for pair in pairwise(piece.cells)]
    own = set(piece.cells)
    pairs = ((cell, shifted(cell, STEPS[direction])) for cell in piece.cells for direction in ("right", "down"))
    return [pair for pair in pairs if pair[1] in own]


def _layer(board: ClearBoard, z: int, links: set[Link]) -> list[str]:
    number_width = len(str(len(board.pieces))) if board.depth > 1 else 0
    span = max(len(str(board.width)), number_width + 1, 2)
    margin = " " * len(str(board.height))
    lines = [margin + "".join(f" {x + 1:{span}}" for x in range(board.width))]
    for y in range(board.height):
        row = str(y + 1).rjust(len(margin))
        under = margin
        for x in range(board.width):
            cell = x, y, z
            joins_left = ((x - 1, y, z), cell) in links
            joins_below = (cell, (x, y + 1, z)) in links
            row += _label(board, cell).rjust(span + 1, "-" if joins_left else " ")
            under += ("|" if joins_below else " ").rjust(span + 1)
        lines += [row, under]
    return lines[:-1]


def _label(board: ClearBoard, cell: Cell) -> str:
    """Returns a cell's mark. No line can join the layers of a lattice, so there it also has its piece's number."""
    holder = board.holder(cell)
    if holder == OBSTACLE:
        return "#"
    if holder == EMPTY:
        return "." if board.grid.holds(cell) else ""
    piece = board.pieces[holder]
    mark = "+" if piece.snake and cell != piece.cells[-1] else ARROWS[piece.direction]
    return f"{holder + 1}{mark}" if board.depth > 1 else mark
