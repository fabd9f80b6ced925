"""A shape with its colours, made from samples of a picture or a mesh."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...solver_core.errors import InputError
from ...solver_core.fields import Json
from ...solver_core.interface.cells import CellGrid
from ...solver_core.interface.mode import Mode
from ...solver_core.modes.clear.colours import ColourMap

Mask = NDArray[np.bool_]
Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

SAMPLES = 3  # along each side of a cell
INSIDE_SHARE = 0.4  # of a cell's samples; under a half, so that thin strokes hold together
MOST_COLOURS = 12  # each becomes a material
SAME_COLOUR = 0.15  # the distance in sRGB under which two colours are one
GREY = 0.08  # the most by which the channels of a grey differ


class ColourSamples(NamedTuple):
    """Colours that were seen in cells. A cell may have any number of them."""

    cells: Indices  # a row of z, y and x for each
    colours: Floats  # a row of sRGB values from 0 to 1 for each


class TracedShape(NamedTuple):
    """The cells of a source, their colours, and what the user should be told about them."""

    grid: CellGrid
    colours: ColourMap | None = None
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, inside: Mask, samples: ColourSamples | None, *notes: str) -> "TracedShape":
        """Makes the shape of a mask of cells by z, y and x, without its empty margins."""
        if not inside.any():
            raise InputError("its shape is too thin to fill any cell at this size; make the board larger")
        cells = np.argwhere(inside)
        corner = cells.min(axis=0)
        cropped = inside[tuple(map(slice, corner, cells.max(axis=0) + 1))]
        grid = CellGrid.from_mask(cropped.shape[::-1], cropped.ravel().tolist())
        if samples is None or not (kept := inside[tuple(samples.cells.T)]).any():
            return cls(grid, None, notes)
        return cls(grid, _colour_map(grid, ColourSamples(samples.cells[kept] - corner, samples.colours[kept])), notes)

    @classmethod
    def flat(cls, inside: Mask, colours: Floats | None) -> "TracedShape":
        """Makes a shape of one layer from `SAMPLES` by `SAMPLES` samples for each cell, by y and x."""
        cells = np.argwhere(inside[None]) // SAMPLES
        samples = None if colours is None else ColourSamples(cells, colours[inside])
        return cls.of(cell_means(inside)[None] >= INSIDE_SHARE, samples)

    def settings(self, mode: Mode) -> Json:
        """Returns the mode's settings for a board of this shape. It is filled, or its picture would have gaps."""
        grid = self.grid
        values = {"width": grid.width, "height": grid.height, "depth": grid.depth, "shape": grid.shape}
        values |= {"colours": str(self.colours or ""), "fill": 1.0}
        return {name: value for name, value in values.items() if name in mode.settings.declared()}


def cell_means(samples: Mask) -> Floats:
    """Returns the share of each cell's samples that are true, in any number of dimensions."""
    blocks = samples.reshape([part for side in samples.shape for part in (side // SAMPLES, SAMPLES)])
    return np.asarray(blocks.mean(axis=tuple(range(1, blocks.ndim, 2))), np.float32)


def local_means(values: NDArray[Any], reach: int) -> Floats:
    """Returns the mean of the square or cube that extends `reach` around each value. Beyond the edge is zero."""
    width = 2 * reach + 1
    for axis in range(values.ndim):
        along = np.moveaxis(values, axis, 0)
        padding = [(reach + 1, reach)] + [(0, 0)] * (values.ndim - 1)
        sums = np.pad(along, padding).cumsum(axis=0, dtype=np.float64)
        values = np.moveaxis((sums[width:] - sums[:-width]) / width, 0, axis)
    return values.astype(np.float32)


def box_of(inside: Mask) -> tuple[slice, slice]:
    """Returns the rows and the columns that the true values of a flat mask span."""
    rows = np.flatnonzero(inside.any(axis=1))
    columns = np.flatnonzero(inside.any(axis=0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(columns[0]), int(columns[-1]) + 1)


def to_srgb(linear: Floats) -> Floats:
    """Converts linear colours to sRGB, clipped to the range from 0 to 1."""
    linear = np.clip(np.nan_to_num(linear), 0, 1)
    return np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055).astype(np.float32)


def is_grey(colours: Floats) -> bool:
    """Tells whether every one of the colours is a grey."""
    return bool(np.ptp(colours, axis=-1).max() <= GREY)


def _colour_map(grid: CellGrid, samples: ColourSamples) -> ColourMap | None:
    """Gives each cell the palette's colour that most of its samples are nearest to, so edges stay sharp."""
    palette = _palette(samples.colours)
    nearest = np.square(samples.colours[:, None] - palette).sum(axis=2).argmin(axis=1)
    votes = np.zeros((*grid.size[::-1], len(palette)), int)
    np.add.at(votes, (*samples.cells.T, nearest), 1)
    sampled = votes.any(axis=3)
    winners = votes.argmax(axis=3)[sampled]
    if np.ptp(winners) == 0 and is_grey(palette[winners[0]]):  # plain ink or clay; the theme's colours look better
        return None
    names = ["#" + bytes(round(255 * float(channel)) for channel in colour).hex() for colour in palette]
    cells = np.argwhere(sampled).tolist()
    return ColourMap.from_cells(grid.size, {(x, y, z): names[at] for (z, y, x), at in zip(cells, winners.tolist())})


def _palette(colours: Floats) -> Floats:
    """Sorts the colours into bins, then keeps adding the bin that the palette so far serves worst."""
    _, bins, counts = np.unique(np.rint(colours * 15) @ (256, 16, 1), return_inverse=True, return_counts=True)
    means = np.stack([np.bincount(bins, channel) for channel in colours.T], axis=1) / counts[:, None]
    chosen: list[int] = []
    errors = np.full(len(means), 3.0)
    while len(chosen) < MOST_COLOURS and errors.max() > SAME_COLOUR**2:
        weights = np.where(errors > SAME_COLOUR**2, counts * errors, 0)
        chosen.append(int(weights.argmax()))
        errors = np.minimum(errors, np.square(means - means[chosen[-1]]).sum(axis=1))
    return np.asarray(means[chosen], np.float32)
