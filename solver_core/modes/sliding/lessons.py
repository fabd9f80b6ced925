"""How a course teaches Gridlock and Klotski."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ...interface.lessons import Lessons
from .board import Piece, SlidingBoard


class GridlockLessons(Lessons[SlidingBoard]):
    twist = "a checkpoint"
    plain = {
        1: dict(width=5, height=5, par_min=3, par_max=4),
        2: dict(width=6, height=6, par_min=8, par_max=10),
        3: dict(width=6, height=6, par_min=13, par_max=15),
    }
    twisted = {
        2: dict(width=6, height=6, par_min=9, par_max=12, checkpoints=1),
        3: dict(width=6, height=6, par_min=13, par_max=17, checkpoints=1),
    }

    def without_twist(self, board: SlidingBoard) -> SlidingBoard:
        return replace(board, checkpoints=())


class KlotskiLessons(Lessons[SlidingBoard]):
    twist = "a bent piece"
    plain = {
        1: dict(width=4, height=4, par_min=4, par_max=5),
        2: dict(width=4, height=5, par_min=10, par_max=12),
        3: dict(width=4, height=5, par_min=16, par_max=18),
    }
    twisted = {
        2: dict(width=4, height=5, par_min=11, par_max=15, bent_pieces=1),
        3: dict(width=4, height=5, par_min=16, par_max=21, bent_pieces=1),
    }

    def without_twist(self, board: SlidingBoard) -> SlidingBoard:
        """Cuts each bent piece into straight ones, which cover the same cells."""
        pieces = (part for piece in board.pieces for part in (_rows_of(piece) if piece.shape else [piece]))
        return replace(board, pieces=tuple(pieces))


def _rows_of(piece: Piece) -> Iterator[Piece]:
    """Yields a piece for each unbroken row of this one's cells."""
    for y, row in enumerate(piece.shape.split("/"), piece.y):
        x = piece.x
        for mark, marks in groupby(row):
            length = len(list(marks))
            if mark == "#":
                yield Piece(x, y, length, 1)
            x += length
