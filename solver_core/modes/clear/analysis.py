"""The analysis of Clear. Every order in which the pieces can leave is a solution.

A piece is *loose* if it is free at the start and blocks nothing. A *longest chain* has one piece from each round, each
of which blocks the next.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise

from ...interface.analyser import SequenceAnalyser, some_of
from ...interface.analysis_items import Fact, Figure, Item, Note, Tile, Tone
from ...interface.cells import Cell
from ...labels import as_sentence, counted
from .board import EMPTY, OBSTACLE, ClearBoard
from .piece_set import Removed
from .rating import mindless_strategy
from .wording import described

Node = tuple[int, tuple[int, ...]]  # the removed pieces as bits, and the free ones


class ClearAnalyser(SequenceAnalyser[ClearBoard, Removed, int, Node]):
    best_noun = "solution"

    def figure(self, position: Removed, coming: int | None = None) -> Figure:
        """Draws a flat board, or the layer of a lattice that holds the piece that comes next."""
        return self._layer(0 if coming is None else self.board.pieces[coming].cells[-1][2], position, coming)

    def _layer(self, z: int, removed: Removed, coming: int | None = None) -> Figure:
        board = self.board
        removed = frozenset(removed)
        rows = ([self._tile((x, y, z), removed, coming) for x in range(board.width)] for y in range(board.height))
        return Figure.of(f"Layer {z + 1}" if board.depth > 1 else "", rows, "picture")

    def _tile(self, cell: Cell, removed: Removed, coming: int | None) -> Tile:
        board = self.board
        if not board.grid.holds(cell):
            return Tile()
        index = board.holder(cell)
        if index == OBSTACLE:
            return Tile("wall")
        if index == EMPTY or index in removed:
            return Tile("floor")
        tone: Tone = "piece"
        if index == coming:
            tone = "next"
        elif board.blockers[index] <= removed:
            tone = "free"
        piece = board.pieces[index]
        shows_arrow = cell == piece.cells[-1] or (not piece.snake and board.depth > 1)
        x, y, z = cell
        joins = self._continues(index, cell, (x + 1, y, z)), self._continues(index, cell, (x, y + 1, z))
        return Tile(tone, str(index + 1), piece.direction if shows_arrow else "", joins=joins, piece=index)

    def _continues(self, piece: int, cell: Cell, neighbour: Cell) -> bool:
        """Whether the piece goes on from its cell to that neighbour."""
        if self.board.pieces[piece].snake:
            return (cell, neighbour) in self._snake_links or (neighbour, cell) in self._snake_links
        return self.board.grid.holds(neighbour) and self.board.holder(neighbour) == piece

    @cached_property
    def _snake_links(self) -> set[tuple[Cell, Cell]]:
        return {link for piece in self.board.pieces if piece.snake for link in pairwise(piece.cells)}

    def board_items(self) -> Iterator[Item]:
        layers = (self._layer(z, frozenset()) for z in range(self.board.depth))
        return (layer._replace(title=layer.title or "Start") for layer in layers)

    def rule_items(self) -> Iterator[Item]:
        yield Note("A piece leaves along its arrow if nothing is in its way. Every piece must leave.")
        if self._snake_links:
            yield Note("A snake follows its head, so only the cells ahead of the head matter.")

    def mindless_strategy(self) -> str:
        return mindless_strategy(self.board)

    def diagnostics(self) -> Iterator[Item]:
        pieces = len(self.board.pieces)
        free = self.board.rounds[0] if self.board.rounds else []
        yield Fact("Free at start", f"{len(free):,} of {pieces:,}: {self._names(free)}" if free else "none")
        yield Fact("Leave by round", ", ".join(str(len(each)) for each in self.board.rounds) or "none")
        arrows = Counter(piece.direction for piece in self.board.pieces)
        yield Fact("Arrows", ", ".join(f"{count} {direction}" for direction, count in arrows.most_common()))
        if loose := [piece for piece in free if not self.board.blocked[piece]]:
            yield Fact("Loose", self._names(loose))
        if stuck := sorted(set(range(pieces)).difference(*self.board.rounds)):
            yield Note(f"{counted(len(stuck), 'piece')} can never leave: {self._names(stuck)}.", warning=True)
        elif 2 * len(free) > pieces > 1:
            yield Note("More than half of the pieces are free at the start.", warning=True)

    def _names(self, pieces: list[int]) -> str:
        return some_of(map(self.name, pieces))

    def design_notes(self) -> Iterator[Item]:
        if len(self._chain) > 1:
            yield Fact("A longest chain", self.spelled(self._chain))

    @cached_property
    def _chain(self) -> list[int]:
        """A piece from each round, each of which blocks the next."""
        chain: list[int] = []
        for pieces in reversed(self.board.rounds):
            chain.append(next(each for each in pieces if not chain or each in self.board.blockers[chain[-1]]))
        return chain[::-1]

    def origin(self) -> Node:
        return 0, tuple(self.board.rounds[0])

    def onward(self, node: Node, depth: int) -> Iterator[tuple[int, Node]]:
        removed, free = node
        blocked = self.board.blocked
        blockers = self.board.blockers
        for at, piece in enumerate(free):
            gone = removed | 1 << piece
            freed = (other for other in blocked[piece] if all(gone >> each & 1 for each in blockers[other]))
            yield piece, (gone, tuple(sorted([*free[:at], *free[at + 1 :], *freed])))

    def hints(self) -> Iterator[str]:
        free = self.board.rounds[0]
        chain = self._chain
        describe = partial(described, self.board)
        yield "A piece that can leave may go at once: no move is a mistake."
        yield f"{counted(len(free), 'piece')} can leave at the start."
        yield f"Start with {describe(chain[0])}."
        if len(chain) > 1:
            yield f"{as_sentence(describe(chain[0]))} must leave before {describe(chain[-1])}."
        if len(chain) > 2:
            yield f"These must leave in this order: {self.spelled(chain)}."
