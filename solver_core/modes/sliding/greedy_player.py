"""A model player that never plans. A board that it wins needs no thought, whatever its par.

A game is lost after three times par. The analysis calls a board mindless if the player wins four of eight games, and
the generator turns one down at two.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...stream import Stream
from .bit_board import BitBoard
from .board import Piece, SlidingBoard

PATIENCE = 3  # a game is lost after this many times par
GAMES = 8  # by which a board is judged

VISIT = 1024  # outweighs any distance
NAME_BITS = 9  # enough for the number of any cell of a `BitBoard`

# The slides of a piece in one direction on an empty tray: its cells afterwards, and the change to the position's name.
Line = list[tuple[int, int]]


class NextSlides(NamedTuple):
    """The slides from one position. A position's name is a number that holds how far each piece is from its start."""

    names: list[int]  # of where each leads
    distances: list[int]  # how far from the win that looks
    slides: list[tuple[int, int]]  # the piece, and its cells afterwards


class GreedyPlayer:
    """Plays by moving to the position that looks nearest to the win, among those that it has visited least.

    That is where the hero has the least way to go and the fewest cells in its way. Dice settle a tie; they are the same
    for every board, so the result follows from the board alone.
    """

    def __init__(self, tray: SlidingBoard) -> None:
        self._tray = tray
        self._bits = BitBoard(tray)
        self._dice = Stream("greedy player")
        self._checkpoints = self._bits.mask(tray.checkpoints)
        self._ways: dict[int, tuple[int, int]] = {}
        self._choices: dict[int, NextSlides] = {}
        self._lines: list[dict[int, list[Line]]] = [{} for _ in tray.pieces]

    def games(self, par: int, count: int) -> Iterator[bool]:
        """Plays so many games, and yields whether it wins each."""
        return (self.slides_to_win(PATIENCE * par) is not None for _ in range(count))

    def wins_at_least(self, wanted: int, par: int) -> bool:
        """Tells whether it wins so many of `GAMES` games, playing only until that is decided."""
        games = self.games(par, GAMES)
        wins = 0
        left = GAMES
        while wins < wanted <= wins + left:
            if next(games):
                wins += 1
            left -= 1
        return wins >= wanted

    def slides_to_win(self, most: int) -> int | None:
        """Plays one game and returns its length, or None if it is not won after `most` slides."""
        bodies = list(self._bits.start)
        name = 0
        visits = {0: VISIT}
        for made in range(1, most + 1):
            if name not in self._choices:
                self._choices[name] = self._choices_at(bodies, name)
            names, distances, slides = self._choices[name]
            ranks = [visits.get(after, 0) + distance for after, distance in zip(names, distances)]
            best = min(ranks)
            chosen = self._dice.choice([at for at, rank in enumerate(ranks) if rank == best])
            if not distances[chosen]:
                return made
            name = names[chosen]
            piece, moved = slides[chosen]
            bodies[piece] = moved
            visits[name] = visits.get(name, 0) + VISIT
        return None

    def _choices_at(self, bodies: list[int], name: int) -> NextSlides:
        names = []
        distances = []
        slides = []
        covered = sum(bodies)
        hero = self._tray.hero
        checkpoints = self._checkpoints
        standing = self._ways.get(bodies[hero]) or self._way_from(bodies[hero])
        for piece, body in enumerate(bodies):
            others = covered - body
            for line in self._lines[piece].get(body) or self._lines_from(piece, body):
                for moved, change in line:
                    if moved & others:
                        break
                    journey, way = standing if piece != hero else self._ways.get(moved) or self._way_from(moved)
                    taken = others | moved
                    names.append(name + change)
                    distances.append(journey + (way & taken | checkpoints & ~taken).bit_count())
                    slides.append((piece, moved))
        return NextSlides(names, distances, slides)

    def _lines_from(self, piece: int, body: int) -> list[Line]:
        lines: dict[str, Line] = {}
        for direction, _, moved in self._bits.slides(piece, body, self._bits.walls):
            change = moved.bit_length() - body.bit_length() << NAME_BITS * piece
            lines.setdefault(direction, []).append((moved, change))
        self._lines[piece][body] = list(lines.values())
        return self._lines[piece][body]

    def _way_from(self, body: int) -> tuple[int, int]:
        """Returns how far the hero on these cells has to go, and the cells between it and its target."""
        hero = self._tray.pieces[self._tray.hero]
        left, top = self._tray.target
        x, y = self._bits.first_cell(body)
        across = abs(x - hero.indent - left)
        down = abs(y - top)
        span = Piece(min(x - hero.indent, left), min(y, top), across + hero.w, down + hero.h)
        journey = across + down
        way = self._bits.mask(span.cells()) & ~body if journey else 0
        self._ways[body] = journey, way
        return self._ways[body]
