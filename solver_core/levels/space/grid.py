"""A square grid over a level, seen from above. Only the tiles that are near a collider have cells."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from ..world import Floats, Indices
from .arrays import expand

TILE_BITS = 4
TILE = 1 << TILE_BITS  # cells along a tile's side
CHUNK = 1 << 15  # pairs of a polygon and a cell that are worked on at once, so that they stay in the cache
POLYGONS_AT_ONCE = 4096
SIDES = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])  # the opposite of a side is two further on
CORNERS = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])


class Grid:
    """Covers what lies within `margin` of some triangles, between the corners `low` and `high`."""

    def __init__(self, triangles: Floats, low: Floats, high: Floats, spacing: float, margin: float) -> None:
        self.spacing = spacing
        tile_size = TILE * spacing
        self.origin: Floats = low - tile_size + (0.0037, 0.0023)  # off the round numbers at which faces meet
        shape = np.ceil((high - low) / tile_size).astype(int) + 2
        is_used = np.zeros(shape, bool)
        for _, x, y in cover((triangles[..., :2] - self.origin) / tile_size - 0.5, 0.5, shape):
            is_used[x, y] = True
        for _ in range(ceil(margin / tile_size)):
            is_used[1:] |= is_used[:-1].copy()
            is_used[:-1] |= is_used[1:].copy()
            is_used[:, 1:] |= is_used[:, :-1].copy()
            is_used[:, :-1] |= is_used[:, 1:].copy()
        is_used[[0, -1]] = False  # so that the neighbour of any cell has a tile to look up
        is_used[:, [0, -1]] = False
        self.shape: Indices = shape * TILE
        self._tile_x, self._tile_y = np.nonzero(is_used)
        self._tiles = np.full(shape, -1)
        self._tiles[is_used] = np.arange(len(self._tile_x))
        self.cell_count = len(self._tile_x) * TILE * TILE

    def cells_at(self, x: Indices, y: Indices) -> Indices:
        """The cells in these columns and rows. The number is negative where there is none."""
        tiles = self._tiles[x >> TILE_BITS, y >> TILE_BITS]
        return (tiles << 2 * TILE_BITS) | (x & TILE - 1) << TILE_BITS | y & TILE - 1

    def cells_under(self, points: Floats) -> Indices:
        """The cell that is nearest to each point. The number is negative where there is none."""
        indices = np.rint((points[:, :2] - self.origin) / self.spacing).astype(np.intp)
        x, y = indices.clip(0, self.shape - 1).T
        return self.cells_at(x, y)

    def indices_of(self, cells: Indices) -> tuple[Indices, Indices]:
        """The column and the row of each cell."""
        tiles = cells >> 2 * TILE_BITS
        x = self._tile_x[tiles] << TILE_BITS | cells >> TILE_BITS & TILE - 1
        y = self._tile_y[tiles] << TILE_BITS | cells & TILE - 1
        return x, y

    def cells_around(self, low: Floats, high: Floats) -> Indices:
        """The cells between two corners."""
        first = np.floor((low[:2] - self.origin) / self.spacing).astype(int).clip(0, self.shape - 1)
        last = np.ceil((high[:2] - self.origin) / self.spacing).astype(int).clip(0, self.shape - 1)
        cells = self.cells_at(np.arange(first[0], last[0] + 1)[:, None], np.arange(first[1], last[1] + 1))
        return cells[cells >= 0]

    def cover(self, polygons: Floats, radius: float) -> Iterator[tuple[Indices, Indices, Floats, Floats]]:
        """Pairs each convex polygon with every cell that may be within `radius` of it, some pairs at a time.

        Yields the polygons, the cells, and the x and y of the cells' middles.
        """
        for which, x, y in cover((polygons[..., :2] - self.origin) / self.spacing, radius / self.spacing, self.shape):
            cells = self.cells_at(x, y)
            exists = np.flatnonzero(cells >= 0)
            middle_x = self.origin[0] + x[exists] * self.spacing
            middle_y = self.origin[1] + y[exists] * self.spacing
            yield which[exists], cells[exists], middle_x, middle_y


def cover(polygons: Floats, radius: float, shape: Indices) -> Iterator[tuple[Indices, Indices, Indices]]:
    """Yields polygons with the whole-numbered x and y that are within `radius` of them along both axes.

    It goes row by row, since the box round a long, slanting wall would be nearly all empty.
    """
    for offset in range(0, len(polygons), POLYGONS_AT_ONCE):
        some = polygons[offset : offset + POLYGONS_AT_ONCE]
        first_x, row_counts = _whole_numbers(some[..., 0].min(axis=1), some[..., 0].max(axis=1), radius, shape[0])
        which, x = expand(first_x, row_counts)
        first_y, counts = _whole_numbers(*_extent_in_slab(some[which], x - radius, x + radius), radius, shape[1])
        ends = np.searchsorted(np.cumsum(counts), np.arange(CHUNK, counts.sum(), CHUNK))
        for rows in np.split(np.arange(len(x)), ends):
            row, y = expand(first_y[rows], counts[rows])
            yield which[rows][row] + offset, x[rows][row], y


def _whole_numbers(low: Floats, high: Floats, radius: float, limit: int) -> tuple[Indices, Indices]:
    """The first whole number within `radius` of each range, and how many there are from 0 up to `limit`."""
    first = np.ceil(low - radius).clip(0, limit)
    end = (np.floor(high + radius) + 1).clip(0, limit)
    return first.astype(np.intp), np.maximum(end - first, 0).astype(np.intp)


def _extent_in_slab(polygons: Floats, left: Floats, right: Floats) -> tuple[Floats, Floats]:
    """The lowest and the highest y of each polygon between two values of x."""
    x, y = polygons.T.copy()  # with the corners first, since numpy is slow to reduce a short last axis
    run = np.roll(x, -1, axis=0) - x
    rise = np.roll(y, -1, axis=0) - y
    run[abs(run) < 1e-9] = 1e-9
    at_left = (left - 1e-6 - x) / run
    at_right = (right + 1e-6 - x) / run
    enters = np.maximum(np.minimum(at_left, at_right), 0)
    leaves = np.minimum(np.maximum(at_left, at_right), 1)
    ends = np.stack([y + enters * rise, y + leaves * rise])
    is_inside = enters <= leaves
    return np.where(is_inside, ends, np.inf).min(axis=(0, 1)), np.where(is_inside, ends, -np.inf).max(axis=(0, 1))
