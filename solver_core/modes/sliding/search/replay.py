"""Turns the moves of a search, which knows places but not pieces, into slides of numbered pieces."""

from ..bit_board import BitBoard
from ..board import MAX_SIDE, Move, SlidingBoard


class Replay:
    def __init__(self, tray: SlidingBoard) -> None:
        self._piece_on = {piece.anchor: index for index, piece in enumerate(tray.pieces)}
        self._bits = BitBoard(tray) if tray.counts_paths else None
        self._bodies = list(self._bits.start if self._bits else ())

    def move(self, leaves: int, arrives: int) -> tuple[Move, ...]:
        """Takes the piece on one anchor to another, in the fewest slides."""
        piece = self._piece_on[arrives] = self._piece_on.pop(leaves)
        across = arrives % MAX_SIDE - leaves % MAX_SIDE
        down = arrives // MAX_SIDE - leaves // MAX_SIDE
        if self._bits:
            body = self._bodies[piece]
            self._bodies[piece] = goal = self._bits.shifted(body, across, down)
            if abs(across) + abs(down) > 1:
                return self._bits.path(piece, body, self._bits.walls | sum(self._bodies) - goal, goal)
        direction = ("right" if across > 0 else "left") if across else "down" if down > 0 else "up"
        return (Move(piece, direction, abs(across + down)),)
