"""A board that is being carved, in the order in which its pieces will leave.

A cell inside the shape starts *open*, and is then given to a piece or left empty. A new piece leaves every open cell
in its path empty, so nothing carved later can block it: the board stays solvable, and its round is known at once.
"""

from collections.abc import Sequence
from itertools import compress, dropwhile, islice
from statistics import mode
from typing import NamedTuple

from ....interface.cells import Cell, CellGrid
from ....stream import Stream
from ..board import ClearBoard, ClearPiece
from ..geometry import DIRECTIONS, box_tables

NEVER = 1 << 20  # the round in which an obstacle leaves
NO_DIRECTION = -1


class CarvedPiece(NamedTuple):
    """A piece of a draft, with the round in which it leaves and the cells that it left empty."""

    cell_ids: Sequence[int]
    direction_id: int
    snake: bool
    round: int
    emptied: list[int]


class Draft:
    def __init__(self, grid: CellGrid, obstacles: Sequence[int], late_obstacles: int = 0) -> None:
        """Starts an empty board.

        Late obstacles go on cells that are still open at the end, and so in no piece's path.
        """
        self.grid = grid
        self.obstacles = obstacles
        self.late_obstacles = late_obstacles
        tables = box_tables(*grid.size)
        self.tables = tables
        self.open = bytearray(grid.mask)
        self.open_cells = set(grid.cells)  # the same, for growing snakes
        self.round_at = [0] * len(tables.cell_ids)
        self.direction_at = [NO_DIRECTION] * len(tables.cell_ids)
        self.pieces: list[CarvedPiece] = []
        self.rounds: list[list[CarvedPiece]] = []
        self.direction_counts = [0] * len(tables.direction_ids)
        self.filled = 0  # cells, as are the next two
        self.in_snakes = 0
        self.emptied = 0
        self._mark(obstacles, False, NEVER)

    def _mark(self, cell_ids: Sequence[int], is_open: bool, round: int = 0, direction_id: int = NO_DIRECTION) -> None:
        for cell_id in cell_ids:
            self.open[cell_id] = is_open
            self.round_at[cell_id] = round
            self.direction_at[cell_id] = direction_id
        cells = map(self.tables.cells.__getitem__, cell_ids)
        if is_open:
            self.open_cells.update(cells)
        else:
            self.open_cells.difference_update(cells)

    @property
    def room(self) -> int:
        """The number of open cells that may still be filled or left empty."""
        return len(self.open_cells) - self.late_obstacles

    def ahead(self, cell_id: int, direction_id: int) -> tuple[int, int]:
        """Returns the round in which a piece could leave from here, and how many cells it would leave empty."""
        ray = self.tables.rays[direction_id][cell_id]
        return max(self.round_at[ray] or [0]) + 1, self.open[ray].count(True)

    def open_band(self, rows: int) -> set[Cell]:
        """Returns the open cells in that many rows, from the first row that has any."""
        band = islice(dropwhile(lambda row: True not in self.open[row], self.tables.rows), rows)
        return {cell for row in band for cell in compress(self.tables.cells[row], self.open[row])}

    def open_neighbours(self, cell_id: int) -> int:
        return sum(map(self.open.__getitem__, self.tables.neighbours[cell_id]))

    def is_tunnel(self, cell_id: int) -> bool:
        """Whether the cell is open on all sides but one. The pieces along a tunnel can only point the same way."""
        return self.open_neighbours(cell_id) >= len(self.tables.direction_ids) - 1

    def open_sides(self, cell_id: int) -> int:
        """Counts the directions in which there is any open cell."""
        return sum(True in self.open[rays[cell_id]] for rays in self.tables.rays)

    def parallel_neighbours(self, cell_id: int, direction_id: int) -> int:
        """Counts the neighbouring cells whose pieces point in this direction."""
        return [self.direction_at[neighbour] for neighbour in self.tables.neighbours[cell_id]].count(direction_id)

    def add(self, cell_ids: Sequence[int], direction_id: int, snake: bool) -> None:
        """Adds a piece, and leaves the open cells in its path empty. A snake's cells run from tail to head."""
        tables = self.tables
        self._mark(cell_ids, False)
        path = [
            each
            for cell_id in (cell_ids[-1:] if snake else cell_ids)
            for each in tables.cell_ids[tables.rays[direction_id][cell_id]]
        ]
        round = max([0, *map(self.round_at.__getitem__, path)]) + 1
        piece = CarvedPiece(
            cell_ids, direction_id, snake, round, sorted({cell_id for cell_id in path if self.open[cell_id]})
        )
        self._mark(piece.emptied, False)
        self._mark(cell_ids, False, round, direction_id)
        if round > len(self.rounds):
            self.rounds.append([])
        self.rounds[round - 1].append(piece)
        self.pieces.append(piece)
        self._tally(piece, 1)

    def undo(self) -> None:
        """Takes back the last piece."""
        piece = self.pieces.pop()
        self.rounds[piece.round - 1].pop()
        if not self.rounds[-1]:
            self.rounds.pop()
        self._mark([*piece.cell_ids, *piece.emptied], True)
        self._tally(piece, -1)

    def _tally(self, piece: CarvedPiece, sign: int) -> None:
        self.filled += sign * len(piece.cell_ids)
        if piece.snake:
            self.in_snakes += sign * len(piece.cell_ids)
        self.emptied += sign * len(piece.emptied)
        self.direction_counts[piece.direction_id] += sign

    def board(self, stream: Stream, colours: Sequence[str]) -> ClearBoard:
        """Returns the finished board, with its pieces in reading order so that their numbers give nothing away.

        `colours` has one for each cell of the box, or none at all.
        """
        cells = self.tables.cells

        def colour(piece: CarvedPiece) -> str:
            return mode(colours[cell_id] for cell_id in piece.cell_ids) if colours else ""

        pieces = tuple(
            ClearPiece(
                tuple(map(cells.__getitem__, piece.cell_ids)),
                DIRECTIONS[piece.direction_id],
                piece.snake,
                colour(piece),
            )
            for piece in sorted(self.pieces, key=lambda piece: min(piece.cell_ids))
        )
        late = stream.sample((cell_id for cell_id in self.tables.cell_ids if self.open[cell_id]), self.late_obstacles)
        obstacles = tuple(map(cells.__getitem__, sorted([*self.obstacles, *late])))
        return ClearBoard(*self.grid.size, pieces, obstacles, self.grid.shape)
