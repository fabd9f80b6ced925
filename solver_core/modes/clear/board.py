"""A Clear board, how its pieces leave, and what stands in their way."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...interface.cells import Cell, CellGrid
from .geometry import DIRECTIONS, STEPS, BoxTables, shifted, space_of

EMPTY = -1
OBSTACLE = -2  # what holds a cell where no piece does


@dataclass(frozen=True)
class ClearPiece:
    cells: tuple[Cell, ...]  # a snake's run from tail to head
    direction: str
    snake: bool = False
    colour: str = ""  # sRGB, such as #ff8800; empty leaves it to the theme

    @cached_property
    def leading_cells(self) -> list[Cell]:
        """Those that break new ground: a snake's head, or a block's front face."""
        if self.snake or len(self.cells) == 1:
            return [self.cells[-1]]
        step = STEPS[self.direction]
        own = set(self.cells)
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
    pieces: tuple[ClearPiece, ...]
    obstacles: tuple[Cell, ...] = ()
    shape: str = ""  # where pieces and obstacles may lie; pieces leave across the whole box

    @cached_property
    def grid(self) -> CellGrid:
        return CellGrid(self.width, self.height, self.depth, self.shape)

    @cached_property
    def space(self) -> BoxTables:
        return space_of(*self.grid.size)

    @property
    def free_cells(self) -> int:
        return sum(self.grid.mask) - len(self.obstacles)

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

        OBSTACLE never goes, and neither does a snake that is among its own blockers. What lies beyond a blocker that
        leaves along the same line is left out, because it blocks that one too. That keeps the sets small at any size.
        """
        space = self.space
        holders = self.holders
        fronts = [[space.spot_of[cell] for cell in piece.leading_cells] for piece in self.pieces]
        leads = [""] * len(holders)  # the direction of the piece whose front is there
        for piece, spots in zip(self.pieces, fronts):
            for spot in spots:
                leads[spot] = piece.direction
        blockers = []
        for index, (piece, spots) in enumerate(zip(self.pieces, fronts)):
            rays = space.rays[DIRECTIONS.index(piece.direction)]
            found = set()
            for spot in spots:
                arrows = leads[rays[spot]]
                ahead = holders[rays[spot]]
                found.update(ahead[: arrows.index(piece.direction) + 1] if piece.direction in arrows else ahead)
            if index in found and self._outruns_its_body(piece):
                found.remove(index)
            found.discard(EMPTY)
            blockers.append(frozenset(found))
        return tuple(blockers)

    def _outruns_its_body(self, snake: ClearPiece) -> bool:
        """Each step of a snake that faces its body takes one cell off the tail."""
        place = {cell: place for place, cell in enumerate(snake.cells)}
        return all(place.get(cell, 0) < step for step, cell in enumerate(exit_of(self, snake).path, 1))

    @cached_property
    def blocked(self) -> list[list[int]]:
        """For each piece, those that have it among their blockers."""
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
    path: tuple[Cell, ...]  # the cells of the board that the piece moves into, nearest first
    distance: int  # the steps after which all of it is off the board


def exit_of(board: ClearBoard, piece: ClearPiece) -> ExitPath:
    leading = piece.leading_cells
    step = STEPS[piece.direction]
    path = tuple(shifted(cell, step, ahead + 1) for ahead in range(_room_ahead(board, piece)) for cell in leading)
    return ExitPath(path, exit_distance(board, piece))


def exit_distance(board: ClearBoard, piece: ClearPiece) -> int:
    """`ExitPath.distance`, without the cost of listing the path."""
    return _room_ahead(board, piece) + len(piece.cells) // len(piece.leading_cells)


def _room_ahead(board: ClearBoard, piece: ClearPiece) -> int:
    return board.space.room[DIRECTIONS.index(piece.direction)][board.space.spot_of[piece.leading_cells[0]]]
