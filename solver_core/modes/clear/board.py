"""A Clear board, how its pieces leave, and what stands in their way."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...interface.cells import Cell, CellGrid
from .space import DIRECTIONS, STEPS, Space, shifted, space_of

EMPTY, OBSTACLE = -1, -2  # what holds a cell where no piece does


@dataclass(frozen=True)
class Piece:
    cells: tuple[Cell, ...]  # a snake's run from tail to head
    direction: str
    snake: bool = False

    @property
    def leading_cells(self) -> list[Cell]:
        """Those that break new ground: a snake's head, or a block's front face."""
        if self.snake or len(self.cells) == 1:
            return [self.cells[-1]]
        step, own = STEPS[self.direction], set(self.cells)
        return [cell for cell in self.cells if shifted(cell, step) not in own]

    def cells_after(self, steps: int) -> tuple[Cell, ...]:
        """Where each of its cells is after that many steps on the way out, on the board or off it."""
        step = STEPS[self.direction]
        if not self.snake:
            return tuple(shifted(cell, step, steps) for cell in self.cells)
        return (*self.cells, *(shifted(self.cells[-1], step, ahead + 1) for ahead in range(steps)))[steps:]


@dataclass(frozen=True)
class ClearBoard:
    """A flat board is a lattice of depth 1."""

    width: int
    height: int
    depth: int
    pieces: tuple[Piece, ...]
    obstacles: tuple[Cell, ...] = ()

    @property
    def grid(self) -> CellGrid:
        return CellGrid(self.width, self.height, self.depth)

    @property
    def space(self) -> Space:
        return space_of(*self.grid.size)

    @property
    def free_cells(self) -> int:
        return self.width * self.height * self.depth - len(self.obstacles)

    def lengths(self, *, snakes: bool) -> list[int]:
        """The number of cells in each snake, or in each block."""
        return [len(piece.cells) for piece in self.pieces if piece.snake == snakes]

    @property
    def filled_cells(self) -> int:
        return sum(len(piece.cells) for piece in self.pieces)

    @cached_property
    def holders(self) -> list[int]:
        """For each cell in reading order: a piece's index, EMPTY or OBSTACLE."""
        spot_of = self.space.spot_of
        holders = [EMPTY] * len(spot_of)
        for holder, cells in [(OBSTACLE, self.obstacles), *enumerate(piece.cells for piece in self.pieces)]:
            for cell in cells:
                holders[spot_of[cell]] = holder
        return holders

    def holder(self, cell: Cell) -> int:
        return self.holders[self.space.spot_of[cell]]

    @cached_property
    def blockers(self) -> tuple[frozenset[int], ...]:
        """The movement law: for each piece, what must be gone before it can leave.

        OBSTACLE never goes, and neither does a snake that is among its own blockers.
        """
        return tuple(map(self._blockers_of, range(len(self.pieces))))

    def _blockers_of(self, index: int) -> frozenset[int]:
        piece, space = self.pieces[index], self.space
        rays = space.rays[DIRECTIONS.index(piece.direction)]
        found = set().union(*(self.holders[rays[space.spot_of[cell]]] for cell in piece.leading_cells))
        if index in found:  # a snake facing its body, of which each step takes one cell off the tail
            place = {cell: place for place, cell in enumerate(piece.cells)}
            if all(place.get(cell, 0) < step for step, cell in enumerate(exit_of(self, piece).path, 1)):
                found.remove(index)
        return frozenset(found - {EMPTY})


class Exit(NamedTuple):
    path: tuple[Cell, ...]  # the cells of the board that the piece moves into, nearest first
    distance: int  # the steps after which all of it is off the board


def exit_of(board: ClearBoard, piece: Piece) -> Exit:
    space, leading, step = board.space, piece.leading_cells, STEPS[piece.direction]
    room = space.room[DIRECTIONS.index(piece.direction)][space.spot_of[leading[0]]]
    path = tuple(shifted(cell, step, ahead + 1) for ahead in range(room) for cell in leading)
    return Exit(path, room + len(piece.cells) // len(leading))
