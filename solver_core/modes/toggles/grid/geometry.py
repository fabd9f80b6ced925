"""Which cells each press of a light grid steps. All boards of one size and shape share it."""

from __future__ import annotations

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from ....interface.cells import CellGrid
from ..algebra import Digits, LinearSystem
from ..rules import effects_of

CROSS = ((0, -1), (-1, 0), (0, 0), (1, 0), (0, 1))
ABOVE, LEFT, _, RIGHT, BELOW = range(len(CROSS))
Mask = NDArray[np.bool_]


class GridGeometry:
    """The cells that each press steps.

    Cells are numbered across the whole box; a hole steps nothing, and nothing steps it.
    """

    def __init__(self, grid: CellGrid, modulus: int) -> None:
        self.grid = grid
        self.modulus = modulus
        self.inside: Mask = np.array(grid.mask)
        nowhere = len(grid.mask)  # the number of any neighbour that is missing
        self._nowhere = nowhere
        numbers = {(x, y): y * grid.width + x for x, y, _ in grid.cells}
        crosses = [[nowhere] * len(CROSS)] * nowhere
        for (x, y), cell in numbers.items():
            crosses[cell] = [numbers.get((x + dx, y + dy), nowhere) for dx, dy in CROSS]
        self.reach = tuple(tuple(cell for cell in cross if cell != nowhere) for cross in crosses)
        self._crosses = np.array(crosses).T.copy()

    @cached_property
    def effects(self) -> Digits:
        return effects_of(self.reach, len(self.reach))

    @cached_property
    def system(self) -> LinearSystem:
        """The grid's equations.

        In them a hole steps itself, so that no solution presses one and holes add no solutions.
        """
        return LinearSystem(self.effects + np.diag(~self.inside), self.modulus)

    @cached_property
    def edges(self) -> list[Mask]:
        """The cells with none above them, then with none below, to the left and to the right."""
        return [self.inside & (self._crosses[side] == self._nowhere) for side in (ABOVE, BELOW, LEFT, RIGHT)]

    def cross_sums(self, values: NDArray[np.int8] | Digits | Mask) -> NDArray[np.int8]:
        """Sums the values over each cell and its neighbours."""
        padded = np.zeros(self._nowhere + 1, np.int8)
        padded[:-1] = values
        sums: NDArray[np.int8] = np.add.reduce(padded.take(self._crosses), 0, np.int8)
        return sums

    def stepped_back(self, values: Digits, presses: Digits | Mask) -> Digits:
        """Returns the values that these presses turn into `values`."""
        return ((values.view(np.int8) - self.cross_sums(presses)) % self.modulus).view(np.uint8)

    def standard_view(self, values: Digits) -> tuple[GridGeometry, Digits]:
        """Returns the grid and its values, turned and mirrored in the one way that all their images share."""
        view = least_view((values + self.inside).reshape(self.grid.height, self.grid.width))
        geometry = geometry_of(CellGrid.from_mask(view.shape[::-1], view.ravel().tolist()), self.modulus)
        return geometry, view.ravel() - geometry.inside


@lru_cache(32)
def geometry_of(grid: CellGrid, modulus: int) -> GridGeometry:
    return GridGeometry(grid, modulus)


def least_view(cells: Digits) -> Digits:
    """Returns the least of the eight ways to turn and mirror a picture, without any margin of zeros."""
    if not cells.all():
        rows, columns = cells.nonzero()
        cells = cells[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    views = (view[::down, ::across] for view in (cells, cells.T) for down in (1, -1) for across in (1, -1))
    return min(views, key=lambda view: (view.shape, view.tobytes()))
