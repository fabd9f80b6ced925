"""A Clear board, how its pieces leave, and what stands in their way."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...interface.cells import Cell, CellGrid
from .geometry import DIRECTIONS, STEPS, BoxTables, box_tables, shifted

EMPTY = -1
OBSTACLE = -2  # what holds a cell where no piece does


@dataclass(frozen=True)
class ClearPiece:
    """A block or a snake, with the direction in which it leaves."""

    cells: tuple[Cell, ...]  # a snake's run from tail to head
    direction: str
    snake: bool = False
    colour: str = ""  # sRGB, such as #ff8800; empty leaves it to the theme

    @cached_property
    def leading_cells(self) -> list[Cell]:
        """The cells that go first when the piece leaves: a snake's head, or a block's front face."""
        if self.snake or len(self.cells) == 1:
            return [self.cells[-1]]
        step = STEPS[self.direction]
        own = set(self.cells)
        return [cell for cell in self.cells if shifted(cell, step) not in own]

    def cells_after(self, steps: int) -> tuple[Cell, ...]:
        """Returns where each of its cells is after that many steps on the way out, on the board or off it."""
        step = STEPS[self.direction]
        if not self.snake:
            return tuple(shifted(cell, step, steps) for cell in self.cells)
        trail = [shifted(self.cells[-1], step, ahead + 1) for ahead in range(steps)]
        return (*self.cells, *trail)[steps:]


@dataclass(frozen=True)
class ClearBoard:
    """Pieces and obstacles in a box of cells. A flat board is a lattice of depth 1."""

    width: int
    height: int
    depth: int
    pieces: tuple[ClearPiece, ...]
    obstacles: tuple[Cell, ...] = ()
    shape: str = ""  # where pieces and obstacles may lie; pieces leave across the whole box

    def __getstate__(self) -> dict[str, object]:
        """Leaves the tables out of a pickle. Boards of one size share them, and they are larger than any board."""
        return {name: value for name, value in vars(self).items() if name != "tables"}

    @cached_property
    def grid(self) -> CellGrid:
        return CellGrid(self.width, self.height, self.depth, self.shape)

    @cached_property
    def tables(self) -> BoxTables:
        return box_tables(*self.grid.size)

    @property
    def free_cells(self) -> int:
        return sum(self.grid.mask) - len(self.obstacles)

    def lengths(self, *, snakes: bool) -> list[int]:
        """Lists the number of cells in each snake, or in each block."""
        return [len(piece.cells) for piece in self.pieces if piece.snake == snakes]

    @property
    def filled_cells(self) -> int:
        return sum(len(piece.cells) for piece in self.pieces)

    @cached_property
    def holders(self) -> list[int]:
        """What holds each cell, in reading order: a piece's index, EMPTY or OBSTACLE."""
        id_of = self.tables.id_of
        holders = [EMPTY] * len(id_of)
        for holder, cells in [(OBSTACLE, self.obstacles), *enumerate(piece.cells for piece in self.pieces)]:
            for cell in cells:
                holders[id_of[cell]] = holder
        return holders

    def holder(self, cell: Cell) -> int:
        return self.holders[self.tables.id_of[cell]]

    @cached_property
    def blockers(self) -> tuple[frozenset[int], ...]:
        """The movement law: for each piece, what must be gone before it can leave.

        OBSTACLE never goes, and neither does a snake that is among its own blockers. What lies beyond a blocker that
        leaves along the same line is left out, because it blocks that one too. That keeps the sets small at any size.
        """
        tables = self.tables
        holders = self.holders
        fronts = [[tables.id_of[cell] for cell in piece.leading_cells] for piece in self.pieces]
        front_directions = self._front_directions(fronts)
        blockers = []
        for index, (piece, cell_ids) in enumerate(zip(self.pieces, fronts)):
            rays = tables.rays[DIRECTIONS.index(piece.direction)]
            found = set()
            for cell_id in cell_ids:
                arrows = front_directions[rays[cell_id]]
                ahead = holders[rays[cell_id]]
                found.update(ahead[: arrows.index(piece.direction) + 1] if piece.direction in arrows else ahead)
            if index in found and self._outruns_its_body(piece):
                found.remove(index)
            found.discard(EMPTY)
            blockers.append(frozenset(found))
        return tuple(blockers)

    def _front_directions(self, fronts: list[list[int]]) -> list[str]:
        """Lists, for each cell, the direction of the piece whose front is there; empty if there is none."""
        directions = [""] * len(self.holders)
        for piece, cell_ids in zip(self.pieces, fronts):
            for cell_id in cell_ids:
                directions[cell_id] = piece.direction
        return directions

    def _outruns_its_body(self, snake: ClearPiece) -> bool:
        """Whether a snake that faces its own body has vacated each such cell by the time its head gets there."""
        place = {cell: place for place, cell in enumerate(snake.cells)}
        return all(place.get(cell, 0) < step for step, cell in enumerate(exit_of(self, snake).path, 1))

    @cached_property
    def blocked(self) -> list[list[int]]:
        """The pieces that each piece blocks; the reverse of `blockers`."""
        blocked: list[list[int]] = [[] for _ in self.pieces]
        for piece, blockers in enumerate(self.blockers):
            for blocker in blockers:
                if blocker != OBSTACLE:
                    blocked[blocker].append(piece)
        return blocked

    @cached_property
    def rounds(self) -> list[list[int]]:
        """The pieces that leave in each round, if all free ones leave at once. Those that never can are in none."""
        waiting = list(map(len, self.blockers))
        blocked = self.blocked
        rounds = []
        free = [piece for piece, count in enumerate(waiting) if not count]
        while free:
            rounds.append(sorted(free))
            free = []
            for gone in rounds[-1]:
                for piece in blocked[gone]:
                    waiting[piece] -= 1
                    if not waiting[piece]:
                        free.append(piece)
        return rounds


class ExitPath(NamedTuple):
    """The way along which a piece leaves the board."""

    path: tuple[Cell, ...]  # the cells of the board that the piece moves into, nearest first
    distance: int  # the steps after which all of it is off the board


def exit_of(board: ClearBoard, piece: ClearPiece) -> ExitPath:
    leading = piece.leading_cells
    step = STEPS[piece.direction]
    path = tuple(shifted(cell, step, ahead + 1) for ahead in range(_room_ahead(board, piece)) for cell in leading)
    return ExitPath(path, exit_distance(board, piece))


def exit_distance(board: ClearBoard, piece: ClearPiece) -> int:
    """Returns `ExitPath.distance`, without the cost of listing the path."""
    return _room_ahead(board, piece) + len(piece.cells) // len(piece.leading_cells)


def _room_ahead(board: ClearBoard, piece: ClearPiece) -> int:
    return board.tables.room[DIRECTIONS.index(piece.direction)][board.tables.id_of[piece.leading_cells[0]]]
