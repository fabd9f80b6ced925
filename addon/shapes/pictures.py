"""Turns the figure of a picture into cells."""

from math import prod

import numpy as np

from .figure import InsideBy, figure_of
from .pixel_art import pixel_grid_of
from .sizing import SizeLimit
from .traced import INSIDE_SHARE, SAMPLES, Floats, Indices, Mask, TracedShape, box_of, cell_means, is_grey

Size = tuple[int, int]  # rows and columns of cells
LEAST_SHARE_OF_SIZE = 0.75  # plain geometry gives up no more of a chosen size to keep its edges on whole cells


def shape_of_pixels(pixels: Floats, limit: SizeLimit, by: InsideBy = "auto") -> TracedShape:
    """Traces a picture. Pixel art keeps its own grid, and anything else is fitted to the limit."""
    inside, is_cut_out = figure_of(pixels, by)
    colours = pixels[..., :3]
    if _is_a_cell_for_each_pixel(inside, limit):
        rows, columns = inside[box_of(inside)].shape
        size = rows, columns
    elif on_grid := size_on_its_grid(inside, colours, limit):
        size = on_grid
    else:
        inside = without_specks(inside, limit)
        size = fitted_size(inside, limit)
    inside, colours = sampled(inside, colours, size)
    is_ink = not is_cut_out and (not inside.any() or is_grey(colours[inside]))  # its greys are only soft edges
    return TracedShape.flat(inside, None if is_ink else colours)


def fitted_size(inside: Mask, limit: SizeLimit) -> Size:
    """Returns the size at which the figure fills the limit."""
    height, width = inside[box_of(inside)].shape
    scale = limit.scale_for((width, height))
    return max(1, round(height * scale)), max(1, round(width * scale))


def size_on_its_grid(inside: Mask, colours: Floats, limit: SizeLimit) -> Size | None:
    """Returns a size that gives each square of pixel art whole cells, or None for a figure that is no pixel art."""
    box = box_of(inside)
    grid = pixel_grid_of(inside[box], colours[box], max(limit.largest))
    if grid is None or grid.columns > limit.largest[0] or grid.rows > limit.largest[1]:
        return None
    scale = limit.scale_for((grid.columns, grid.rows))
    zoom = int(scale + 1e-6)
    if limit.usual_cells and grid.is_sprite:
        is_enlarged = inside[box].shape[0] > grid.rows
        fits = is_enlarged or grid.rows * grid.columns <= 2 * limit.usual_cells
        return (grid.rows, grid.columns) if fits else None
    if not grid.is_sprite and zoom < LEAST_SHARE_OF_SIZE * scale:
        return None
    return zoom * grid.rows, zoom * grid.columns


def sampled(inside: Mask, colours: Floats, size: Size) -> tuple[Mask, Floats]:
    """Returns `SAMPLES` by `SAMPLES` pixels for each cell, from the box of the figure."""
    at = np.ix_(*_sample_places(inside, size))
    return inside[at], colours[at]


def without_specks(inside: Mask, limit: SizeLimit) -> Mask:
    """Removes dust and hairlines far from the figure, which fill no cell and would only make the figure smaller."""
    rows, columns = _sample_places(inside, fitted_size(inside, limit))
    filled = cell_means(inside[np.ix_(rows, columns)]) >= INSIDE_SHARE
    if not filled.any():
        return inside
    filled_rows, filled_columns = box_of(filled)
    near = _pixels_near(filled_rows, rows), _pixels_near(filled_columns, columns)
    kept = np.zeros_like(inside)
    kept[near] = inside[near]
    return kept


def _pixels_near(cells: slice, places: Indices) -> slice:
    """Returns the pixels of a run of cells and of one more cell at each end. `places` are the pixels of the samples."""
    first = SAMPLES * (cells.start - 1)
    last = SAMPLES * (cells.stop + 1)
    return slice(places[first] if first > 0 else None, places[last] if last < len(places) else None)


def _sample_places(inside: Mask, size: Size) -> list[Indices]:
    """Returns the rows and the columns of pixels to look at."""
    places = []
    for side, cells in zip(box_of(inside), size):
        count = SAMPLES * cells
        offsets = (np.arange(count) + 0.5) * (side.stop - side.start) / count
        places.append(side.start + offsets.astype(np.intp))
    return places


def _is_a_cell_for_each_pixel(inside: Mask, limit: SizeLimit) -> bool:
    """Tells whether the picture fits the limit as it is, and is either small or of the size that was asked for."""
    spare = min(most - side for most, side in zip(limit.largest, inside.shape[::-1]))
    if limit.usual_cells:
        return spare >= 0 and prod(inside.shape) <= 2 * limit.usual_cells
    return spare == 0
