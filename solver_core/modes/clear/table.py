"""Clear as a table.

Each cell has a variable that is 1 while it is covered. Each piece then has one that is 1 once it has left, and the last
counts those. A piece needs the lines of cells ahead of it to be empty, which takes three numbers a line however long it
is. Its nearest blockers would not do: one of them may leave sideways while a further one stays.
"""

from collections.abc import Iterator, Sequence

from ...interface.rule_table import Action, Pairs, RuleTable
from .board import EMPTY, ClearBoard
from .geometry import DIRECTIONS
from .piece_set import Removed


class ClearTable(RuleTable[ClearBoard, Removed, int]):
    any_order = True

    def gone(self, piece: int) -> int:
        """Returns the variable that says whether a piece has left."""
        return len(self.board.holders) + piece

    @property
    def _count(self) -> int:
        return self.gone(len(self.board.pieces))

    def values(self, position: Removed, played: Sequence[int]) -> list[int]:
        cells = [int(holder != EMPTY and holder not in position) for holder in self.board.holders]
        return [*cells, *(int(piece in position) for piece in range(len(self.board.pieces))), len(position)]

    def actions(self) -> Iterator[Action[int]]:
        tables = self.board.tables
        for index, piece in enumerate(self.board.pieces):
            yield Action(
                index,
                needs=[(self.gone(index), 0)],
                zeros=list(self._lines_ahead(index)),
                sets=[(self.gone(index), 1), *((tables.id_of[cell], 0) for cell in piece.cells)],
                adds=[(self._count, 1)],
            )

    def _lines_ahead(self, index: int) -> Iterator[range]:
        """Yields the cells that must be empty for a piece to leave, without those that a snake vacates in time."""
        board = self.board
        piece = self.board.pieces[index]
        rays = board.tables.rays[DIRECTIONS.index(piece.direction)]
        for cell in piece.leading_cells:
            ray = rays[board.tables.id_of[cell]]
            line = board.tables.cell_ids[ray]
            holders = board.holders[ray]
            if index in holders and index not in board.blockers[index]:
                yield from (range(cell_id, cell_id + 1) for cell_id, holder in zip(line, holders) if holder != index)
            elif line:
                yield line

    def win(self) -> Pairs:
        return [(self._count, len(self.board.pieces))]
