"""How a course teaches Clear."""

from dataclasses import replace

from ...interface.lessons import Lessons
from .board import ClearBoard

# A longer snake could curl round to lie in its own way, which no block does.
SHORT_SNAKES = dict(snake_ratio=0.35, snake_max_length=5, snake_bendiness=0.7)


class ClearLessons(Lessons[ClearBoard]):
    twist = "a snake"
    plain = {
        1: dict(width=3, height=3, fill=0.7, max_length=2, chain_min=3, chain_max=4),
        2: dict(width=6, height=6, fill=0.75, max_length=2, chain_min=6, chain_max=9),
        3: dict(width=7, height=7, fill=0.9, max_length=2, chain_min=14, chain_max=22),
    }
    twisted = {
        2: dict(SHORT_SNAKES, width=7, height=7, fill=0.75, max_length=2, chain_min=7, chain_max=11),
        3: dict(SHORT_SNAKES, width=8, height=8, fill=0.9, max_length=2, chain_min=14, chain_max=22),
    }

    def without_twist(self, board: ClearBoard) -> ClearBoard:
        """Makes each snake stiff, so that its whole body sweeps to the edge as a block's does."""
        return replace(board, pieces=tuple(replace(piece, snake=False) for piece in board.pieces))
