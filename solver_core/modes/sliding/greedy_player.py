"""A model player that never plans. A board that it wins needs no thought, whatever its par."""

from collections import Counter
from collections.abc import Iterator

from ...stream import Stream
from .bit_board import BitBoard
from .board import Piece, SlidingBoard

PATIENCE = 3  # a game is lost after this many times par
GAMES = 8  # by which a board is judged

Bodies = tuple[int, ...]  # the cells of each piece, as in `BitBoard`


class GreedyPlayer:
    """Of the positions that it has visited least, it moves to the one that looks nearest to the win.

    That is where the hero has the least way to go and the fewest cells in its way. Dice settle a tie; they are the
    same for every board, so the result follows from the board alone.
    """

    def __init__(self, tray: SlidingBoard) -> None:
        self._tray, self._bits, self._dice = tray, BitBoard(tray), Stream("greedy player")
        self._checkpoints = self._bits.mask(tray.checkpoints)
        self._ways: dict[int, tuple[int, int]] = {}
        self._choices: dict[Bodies, list[tuple[int, Bodies]]] = {}

    def games(self, par: int, count: int) -> Iterator[bool]:
        """Whether it wins each of so many games."""
        return (self.slides_to_win(PATIENCE * par) is not None for _ in range(count))

    def slides_to_win(self, most: int) -> int | None:
        """None if it has not won after `most`."""
        here = self._bits.start
        visits = Counter([here])
        for made in range(1, most + 1):
            if here not in self._choices:
                self._choices[here] = list(self._following(here))
            ranks = [(visits.get(after, 0), distance) for distance, after in self._choices[here]]
            best = min(ranks)
            distance, here = self._dice.choice([each for each, rank in zip(self._choices[here], ranks) if rank == best])
            if not distance:
                return made
            visits[here] += 1
        return None

    def _following(self, bodies: Bodies) -> Iterator[tuple[int, Bodies]]:
        """Each position one slide on, and how far from the win it looks."""
        covered, hero = sum(bodies), self._tray.hero
        for piece, body in enumerate(bodies):
            others = covered - body
            for _, _, moved in self._bits.slides(piece, body, others | self._bits.walls):
                after = (*bodies[:piece], moved, *bodies[piece + 1 :])
                journey, way = self._ways.get(after[hero]) or self._way_from(after[hero])
                taken = others | moved
                yield journey + (way & taken | self._checkpoints & ~taken).bit_count(), after

    def _way_from(self, body: int) -> tuple[int, int]:
        """For the hero on these cells: how far it has to go, and the cells between it and its target."""
        hero, (left, top) = self._tray.pieces[self._tray.hero], self._tray.target
        x, y = self._bits.first_cell(body)
        across, down = abs(x - hero.indent - left), abs(y - top)
        span = Piece(min(x - hero.indent, left), min(y, top), across + hero.w, down + hero.h)
        self._ways[body] = across + down, self._bits.mask(span.cells()) & ~body if across + down else 0
        return self._ways[body]
