"""Names a piece by what a player sees: its place, its arrow and its length."""

from ...interface.cells import Cell, place_of
from .board import ClearBoard, Piece

POINTING = {"in": "to the back", "out": "to the front"}


def _head(piece: Piece) -> Cell:
    return min(piece.leading_cells)


def short_name(board: ClearBoard, index: int) -> str:
    """The row and column of its head, and in a lattice the layer: `r3c4`, or `r3c4l2`."""
    x, y, z = _head(board.pieces[index])
    return f"r{y + 1}c{x + 1}" + f"l{z + 1}" * (board.depth > 1)


def described(board: ClearBoard, index: int) -> str:
    """Such as `the 2-cell block pointing left at row 3, column 4`."""
    piece = board.pieces[index]
    kind = f"{len(piece.cells)}-cell {'snake' if piece.snake else 'block'}"
    pointing = POINTING.get(piece.direction, piece.direction)
    return f"the {kind} pointing {pointing} at {place_of(_head(piece), board.grid)}"
