"""Gridlock and Klotski as a table.

Each cell has a variable that is 1 while it is covered, and so has a ring of cells round the tray, which always is. Each
piece then has three: the number of its top-left cell's variable, its column and its row. An action moves a piece one
cell, and names cells from that corner, so four actions serve a piece wherever it stands.
"""

from collections.abc import Iterator, Sequence
from itertools import count, product

import numpy as np

from ...interface.cells import Cell
from ...interface.hint_data import KEY_MASK, MOST_POSITIONS, Distances
from ...interface.rule_table import Action, Pairs, RuleTable
from ...stream import Stream
from .board import STEPS, Move, Piece, Position, SlidingBoard, axis_of
from .search.distances import TrayDistances

FACTOR_BITS = 24  # a factor times a weight then fits 63 bits


class SlidingTable(RuleTable[SlidingBoard, Position, Move]):
    def covered(self, cell: Cell) -> int:
        """Returns the number of a cell's variable."""
        return self._offset((cell[0] + 1, cell[1] + 1))

    def _offset(self, step: Cell) -> int:
        return step[1] * (self.board.width + 2) + step[0]

    def place(self, piece: int) -> range:
        """Returns the numbers of a piece's variables: its corner, column and row."""
        first = (self.board.width + 2) * (self.board.height + 2) + 3 * piece
        return range(first, first + 3)

    def values(self, position: Position, played: Sequence[Move]) -> list[int]:
        board = self.board
        taken = {*board.owners(position), *board.walls}
        rows = range(-1, board.height + 1)
        columns = range(-1, board.width + 1)
        cells = [int((x, y) in taken or not board.grid.holds((x, y))) for y, x in product(rows, columns)]
        return cells + [value for corner in position for value in (self.covered(corner), *corner)]

    def actions(self) -> Iterator[Action[Move]]:
        for (index, piece), (direction, step) in product(enumerate(self.board.pieces), STEPS.items()):
            if axis_of(direction) in self.board.axes(index):
                before = set(map(self._offset, piece.cells((0, 0))))
                after = set(map(self._offset, piece.cells(step)))
                entered = sorted(after - before)
                left = sorted(before - after)
                yield Action(
                    Move(index, direction, 1),
                    direction,
                    needs=[(cell, 0) for cell in entered],
                    sets=[(cell, 1) for cell in entered] + [(cell, 0) for cell in left],
                    adds=[pair for pair in zip(self.place(index), (self._offset(step), *step)) if pair[1]],
                    anchor=self.place(index)[0],
                )

    def win(self) -> Pairs:
        arrived = self.place(self.board.hero)[0], self.covered(self.board.target)
        return [arrived, *((self.covered(cell), 1) for cell in self.board.checkpoints)]

    def steps(self, move: Move) -> tuple[Move, int]:
        return move._replace(distance=1), move.distance

    def distances(self, solution: Sequence[Move]) -> Distances:
        found = TrayDistances(self.board, solution, MOST_POSITIONS)
        keyed = (self._keyed(found, Stream(f"hint keys {attempt}")) for attempt in count())
        return next(each for each in keyed if np.diff(np.sort(each.keys)).all())

    def _keyed(self, found: TrayDistances, stream: Stream) -> Distances:
        """Draws a weight for each corner and a factor for each kind of piece, so that swapping twins changes no key."""
        weights = np.frombuffer(stream.raw(8 * self.place(0).start), "<i8") & KEY_MASK
        kinds = dict.fromkeys(map(_kind, found.pieces))
        factor_of = {kind: stream.below(1 << FACTOR_BITS) | 1 for kind in kinds}
        keys = np.zeros_like(found.moves_left)
        for slot, piece in enumerate(found.pieces):
            columns, rows = found.corners(slot)
            corners = self.covered((0, 0)) + rows * self._offset((0, 1)) + columns
            keys = (keys + factor_of[_kind(piece)] * weights.take(corners)) & KEY_MASK
        factors = [(self.place(index)[0], factor_of[_kind(piece)]) for index, piece in enumerate(self.board.pieces)]
        return Distances(factors, weights.tolist(), keys, found.moves_left)


def _kind(piece: Piece) -> tuple[bool, int, int, str]:
    return piece.hero, piece.w, piece.h, piece.shape
