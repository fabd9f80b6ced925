"""Turns the moves of a search into the slides of a solution."""

from ..bit_board import BitBoard
from ..board import MAX_SIDE, Move, SlidingBoard


class Replay:
    """Turns the moves of a search, which knows places but not pieces, into slides of numbered pieces."""

    def __init__(self, tray: SlidingBoard) -> None:
        self._piece_on = {piece.anchor: index for index, piece in enumerate(tray.pieces)}
        self._bits = BitBoard(tray) if tray.counts_paths else None
        self._bodies = list(self._bits.start if self._bits else ())

    def move(self, leaves: int, arrives: int) -> tuple[Move, ...]:
        """Takes the piece on one anchor to another, in the fewest slides."""
        piece = self._piece_on.pop(leaves)
        self._piece_on[arrives] = piece
        across = arrives % MAX_SIDE - leaves % MAX_SIDE
        down = arrives // MAX_SIDE - leaves // MAX_SIDE
        if self._bits:
            body = self._bodies[piece]
            goal = self._bits.shifted(body, across, down)
            self._bodies[piece] = goal
            if abs(across) + abs(down) > 1:
                others = sum(self._bodies) - goal
                return self._bits.path(piece, body, self._bits.walls | others, goal)
        if across:
            return (Move(piece, "right" if across > 0 else "left", abs(across)),)
        return (Move(piece, "down" if down > 0 else "up", abs(down)),)
