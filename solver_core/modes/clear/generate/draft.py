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
from ..geometry import DIRECTIONS, space_of

NEVER = 1 << 20  # the round in which an obstacle leaves
NO_WAY = -1


class Carved(NamedTuple):
    spots: Sequence[int]
    way: int
    snake: bool
    round: int
    emptied: list[int]


class Draft:
    def __init__(self, grid: CellGrid, obstacles: Sequence[int], late_obstacles: int = 0) -> None:
        """Late obstacles go on cells that are still open at the end, which are in no piece's path."""
        self.grid = grid
        self.obstacles = obstacles
        self.late_obstacles = late_obstacles
        self.space = space = space_of(*grid.size)
        self.open = bytearray(grid.mask)
        self.open_cells = set(grid.cells)  # the same, for growing snakes
        self.round_at = [0] * len(space.spots)
        self.way_at = [NO_WAY] * len(space.spots)
        self.pieces: list[Carved] = []
        self.rounds: list[list[Carved]] = []
        self.way_counts = [0] * len(space.ways)
        self.filled = self.in_snakes = self.emptied = 0
        self._mark(obstacles, False, NEVER)

    def _mark(self, spots: Sequence[int], is_open: bool, round: int = 0, way: int = NO_WAY) -> None:
        for spot in spots:
            self.open[spot] = is_open
            self.round_at[spot] = round
            self.way_at[spot] = way
        cells = map(self.space.cells.__getitem__, spots)
        (self.open_cells.update if is_open else self.open_cells.difference_update)(cells)

    @property
    def room(self) -> int:
        """The open cells that may still be filled or left empty."""
        return len(self.open_cells) - self.late_obstacles

    def ahead(self, spot: int, way: int) -> tuple[int, int]:
        """The round in which a piece could leave from here, and the number of cells that it would leave empty."""
        ray = self.space.rays[way][spot]
        return max(self.round_at[ray] or [0]) + 1, self.open[ray].count(True)

    def open_band(self, rows: int) -> set[Cell]:
        """The open cells in that many rows, from the first row that has any."""
        band = islice(dropwhile(lambda row: True not in self.open[row], self.space.rows), rows)
        return {cell for row in band for cell in compress(self.space.cells[row], self.open[row])}

    def open_neighbours(self, spot: int) -> int:
        return sum(map(self.open.__getitem__, self.space.neighbours[spot]))

    def is_tunnel(self, spot: int) -> bool:
        """Whether it is open on all sides but one. The pieces along a tunnel can only point the same way."""
        return self.open_neighbours(spot) >= len(self.space.ways) - 1

    def open_sides(self, spot: int) -> int:
        """The number of directions in which there is any open cell."""
        return sum(True in self.open[rays[spot]] for rays in self.space.rays)

    def parallel_neighbours(self, spot: int, way: int) -> int:
        return [self.way_at[neighbour] for neighbour in self.space.neighbours[spot]].count(way)

    def add(self, spots: Sequence[int], way: int, snake: bool) -> None:
        """A snake's spots run from tail to head."""
        space = self.space
        self._mark(spots, False)
        path = [each for spot in (spots[-1:] if snake else spots) for each in space.spots[space.rays[way][spot]]]
        round = max([0, *map(self.round_at.__getitem__, path)]) + 1
        piece = Carved(spots, way, snake, round, sorted({spot for spot in path if self.open[spot]}))
        self._mark(piece.emptied, False)
        self._mark(spots, False, round, way)
        if round > len(self.rounds):
            self.rounds.append([])
        self.rounds[round - 1].append(piece)
        self.pieces.append(piece)
        self._tally(piece, 1)

    def undo(self) -> None:
        piece = self.pieces.pop()
        self.rounds[piece.round - 1].pop()
        if not self.rounds[-1]:
            self.rounds.pop()
        self._mark([*piece.spots, *piece.emptied], True)
        self._tally(piece, -1)

    def _tally(self, piece: Carved, sign: int) -> None:
        self.filled += sign * len(piece.spots)
        self.in_snakes += sign * len(piece.spots) * piece.snake
        self.emptied += sign * len(piece.emptied)
        self.way_counts[piece.way] += sign

    def board(self, stream: Stream, colours: Sequence[str]) -> ClearBoard:
        """With the pieces in reading order, so that their numbers give nothing away. `colours` goes by spot."""
        cells = self.space.cells

        def colour(piece: Carved) -> str:
            return mode(colours[spot] for spot in piece.spots) if colours else ""

        pieces = tuple(
            ClearPiece(tuple(map(cells.__getitem__, piece.spots)), DIRECTIONS[piece.way], piece.snake, colour(piece))
            for piece in sorted(self.pieces, key=lambda piece: min(piece.spots))
        )
        late = stream.sample((spot for spot in self.space.spots if self.open[spot]), self.late_obstacles)
        obstacles = tuple(map(cells.__getitem__, sorted([*self.obstacles, *late])))
        return ClearBoard(*self.grid.size, pieces, obstacles, self.grid.shape)
