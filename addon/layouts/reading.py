"""The inverse of a layout with cells: from a part's transform on the Board back to the cells that it covers."""

from collections.abc import Sequence
from itertools import permutations
from math import floor, prod

from mathutils import Euler, Matrix, Vector

from ...solver_core.interface.cells import Cell, box, size_of
from ...solver_core.interface.editing.cell_editor import BoardItem, CellEditor, Misplaced
from ...solver_core.interface.editing.strokes import in_reading_order
from ...solver_core.interface.roles import Role
from ...solver_core.packs.puzzle import Puzzle
from .parts import Pose


class BoardReader:
    """Reads a board's items from the scene. It reads transforms and never meshes, so any kit reads the same."""

    def __init__(self, puzzle: Puzzle, cell: float, first_centre: Sequence[float]) -> None:
        """Takes the size of a cell in metres, and where the cell (0, 0, 0) lies on the Board."""
        assert isinstance(puzzle.mode.parts.editor, CellEditor)
        self.board = puzzle.board
        self.editor = puzzle.mode.parts.editor
        self.size = self.board.grid.size
        self.cell = cell
        self.from_cells = cell_space(cell, first_centre)
        self.to_cells = self.from_cells.inverted()

    def read(self, item: BoardItem, rest: Pose, placed: Matrix, children: Sequence[Matrix]) -> BoardItem:
        """Returns an item that was built at `rest` with the cells that it covers now that it is `placed`.

        `children` are the transforms of its parts, in order and relative to it.
        """
        motion = self.motion(rest, placed)
        turn = squared(motion)
        low = Vector([min(along) for along in zip(*item.cells)])
        high = Vector([max(along) for along in zip(*item.cells)])
        middle = (low + high) / 2
        is_bent = len(item.cells) < prod(size_of(item.cells))
        size = self._size_now(item, motion, turn, may_stretch=item.role == Role.PIECE and not is_bent)
        half = Vector([side - 1 for side in size]) / 2
        corner = self.nearest(motion @ middle - half)
        if not is_bent:
            return item._replace(cells=box(corner, size))
        cells = [self.nearest(Vector(corner) + half + turn @ (Vector(cell) - middle)) for cell in item.cells]
        return item._replace(cells=in_reading_order(cells))

    def _size_now(self, item: BoardItem, motion: Matrix, turn: Matrix, may_stretch: bool) -> list[int]:
        """Returns the sides of the item's box in cells, once it has been turned and perhaps stretched."""
        is_flat = self.size[2] == 1
        sides = Vector(size_of(item.cells))
        if may_stretch:
            for axis in range(2 if is_flat else 3):  # not upwards from a flat board
                sides[axis] *= motion.col[axis].length
        size = [min(max(1, round(abs(side))), limit + 1) for side, limit in zip((turn @ sides)[:], self.size)]
        if is_flat and size[2] > 1:
            raise self.not_flat(item)
        return size

    def motion(self, rest: Pose, placed: Matrix) -> Matrix:
        """Returns the transform from where a part was built to where it is, in cells."""
        return self.to_cells @ placed @ matrix_of(rest).inverted() @ self.from_cells

    def nearest(self, point: Vector) -> Cell:
        """Returns the cell nearest to a point. On a flat board its height does not count.

        A turn can leave a piece half way between cells, and noise must not decide that.
        """
        x, y, z = (floor(along + 0.501) for along in point[:])
        return x, y, z if self.size[2] > 1 else 0

    def not_flat(self, item: BoardItem) -> Misplaced:
        return Misplaced(f"{self.editor.name(self.board, item)} does not lie flat on the board", item)


def cell_space(cell: float, first_centre: Sequence[float]) -> Matrix:
    """Returns the transform from cells to metres on the Board."""
    return Matrix.Translation(first_centre) @ Matrix.Diagonal((cell, -cell, -cell, 1))


def matrix_of(pose: Pose) -> Matrix:
    return Matrix.LocRotScale(pose.location, Euler(pose.rotation), pose.scale)


def squared(matrix: Matrix) -> Matrix:
    """Returns the nearest 3x3 matrix that only swaps and flips axes."""
    axes = [matrix.col[axis].xyz.normalized() for axis in range(3)]
    order = max(permutations(range(3)), key=lambda order: sum(abs(axis[to]) for axis, to in zip(axes, order)))
    nearest = Matrix.Diagonal((0, 0, 0))
    for column, row in enumerate(order):
        nearest[row][column] = -1 if axes[column][row] < 0 else 1
    return nearest
