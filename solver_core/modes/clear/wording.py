"""Names a piece by what a player sees, and says why it cannot leave, now or ever."""

from typing import NamedTuple

from ...interface.cells import Cell, place_of
from .board import OBSTACLE, ClearBoard, ClearPiece, exit_of
from .piece_set import Removed

MOST_IN_A_CYCLE = 12  # pieces that a message names
POINTING = {"in": "to the back", "out": "to the front"}


def _head(piece: ClearPiece) -> Cell:
    return min(piece.leading_cells)


def short_name(board: ClearBoard, index: int) -> str:
    """Names a piece by the row and column of its head, and in a lattice the layer: `r3c4`, or `r3c4l2`."""
    x, y, z = _head(board.pieces[index])
    name = f"r{y + 1}c{x + 1}"
    return f"{name}l{z + 1}" if board.depth > 1 else name


def described(board: ClearBoard, index: int) -> str:
    """Describes a piece in words, such as `the 2-cell block pointing left at row 3, column 4`."""
    piece = board.pieces[index]
    kind = f"{len(piece.cells)}-cell {'snake' if piece.snake else 'block'}"
    pointing = POINTING.get(piece.direction, piece.direction)
    return f"the {kind} pointing {pointing} at {place_of(_head(piece), board.grid)}"


class Obstruction(NamedTuple):
    holder: int  # a piece's index, or OBSTACLE
    cell: Cell


def nearest_obstruction(board: ClearBoard, piece: int, removed: Removed) -> Obstruction | None:
    waiting = board.blockers[piece] - removed
    ahead = (Obstruction(board.holder(cell), cell) for cell in exit_of(board, board.pieces[piece]).path)
    return next((each for each in ahead if each.holder in waiting), None)


def why_blocked(board: ClearBoard, piece: int, removed: Removed) -> str:
    """Says what blocks the piece, or returns an empty text if it is free."""
    if board.blockers[piece] <= removed or not (found := nearest_obstruction(board, piece, removed)):
        return ""
    if found.holder == OBSTACLE:
        blocker = f"the obstacle at {place_of(found.cell, board.grid)}"
    else:
        blocker = "its own body" if found.holder == piece else described(board, found.holder)
    return f"{described(board, piece)} is blocked by {blocker}"


def why_stuck(board: ClearBoard, removed: Removed) -> str:
    """Names the root cause when no piece is free and some are left."""
    stuck = [piece for piece in range(len(board.pieces)) if piece not in removed]
    for piece in stuck:
        if not board.blockers[piece].isdisjoint((OBSTACLE, piece)):
            return why_blocked(board, piece, board.blockers[piece] - {OBSTACLE, piece})
    # Each is blocked by another stuck piece, so following the blockers must come round.
    trail: dict[int, int] = {}
    piece = stuck[0]
    while piece not in trail:
        trail[piece] = len(trail)
        piece = min(board.blockers[piece] - removed)
    cycle = [short_name(board, each) for each in list(trail)[trail[piece] :]]
    named = cycle if len(cycle) <= MOST_IN_A_CYCLE else [*cycle[:MOST_IN_A_CYCLE], "..."]
    return f"pieces wait for each other in a cycle: {' -> '.join([*named, cycle[0]])}"
