"""Traces an SVG drawing. resvg draws it as a viewer would, and the picture that it makes is traced."""

from pathlib import Path

import numpy as np

from ...solver_core.errors import InputError
from .figure import LEAST_CONTRAST, InsideBy, backdrop_of, difference
from .pictures import fitted_size, sampled, shape_of_pixels, size_on_its_grid, without_specks
from .pixels import LARGEST_SIDE
from .sizing import SizeLimit
from .svg import SvgDocument
from .traced import Floats, Mask, TracedShape, box_of, local_means

FIRST_SIDE = 480  # pixels
PIXELS_PER_CELL = 12
LEAST_ALPHA = 0.15  # the pale half of a two-tone icon has 0.2 or more
LINKS_NOTE = "it links to other files, which are not read; embed its pictures to have them traced"


def shape_of_drawing(path: Path, limit: SizeLimit, by: InsideBy = "auto") -> TracedShape:
    """Traces what an SVG file shows on its page, without a plain backdrop. It reads no file that the SVG links to."""
    drawing = SvgDocument.read(path)
    notes = (LINKS_NOTE,) if drawing.had_links else ()
    if by != "auto":
        return shape_of_pixels(drawing.pixels(LARGEST_SIDE // 2), limit, by)._replace(notes=notes)
    inside, colours = _figure_in_detail(drawing, limit)
    if not inside.any():
        raise InputError("; ".join(["it shows nothing on its page", *notes]))
    size = size_on_its_grid(inside, colours, limit)
    if size is None:
        inside, colours = _with_lines_widened(inside, colours, limit)
        inside = without_specks(inside, limit)
        size = fitted_size(inside, limit)
    return TracedShape.flat(*sampled(inside, colours, size))._replace(notes=notes)


def _figure_in_detail(drawing: SvgDocument, limit: SizeLimit) -> tuple[Mask, Floats]:
    """Draws the page, and once more at a larger size if the figure is too small on it to trace well."""
    inside, colours = _figure(drawing, FIRST_SIDE)
    if not inside.any():
        return _figure(drawing, LARGEST_SIDE)
    pixels_per_cell = max(inside[box_of(inside)].shape) / max(fitted_size(inside, limit))
    if pixels_per_cell >= 0.6 * PIXELS_PER_CELL:
        return inside, colours
    return _figure(drawing, min(LARGEST_SIDE, round(FIRST_SIDE * PIXELS_PER_CELL / pixels_per_cell)))


def _figure(drawing: SvgDocument, side: int) -> tuple[Mask, Floats]:
    """Draws the page, and returns which pixels are the figure, and their colours on white."""
    pixels = drawing.pixels(side)
    inside = pixels[..., 3] >= LEAST_ALPHA
    if not inside.any():
        return inside, pixels[..., :3]
    box = box_of(inside)
    inside = inside[box]
    colours = 1 - (1 - pixels[box][..., :3]) * pixels[box][..., 3:]
    backdrop = backdrop_of(colours) if inside.all() else None
    if backdrop is not None and (on_backdrop := difference(colours, backdrop) > LEAST_CONTRAST).any():
        return on_backdrop, colours
    return inside, colours


def _with_lines_widened(inside: Mask, colours: Floats, limit: SizeLimit) -> tuple[Mask, Floats]:
    """Widens thin lines to one cell, so that a line drawing holds together at any size.

    A line is whatever has no room for a whole cell in it or near it. Blurred by one cell, it is at least half as strong
    as at its middle over a width of just one cell.
    """
    cell = max(inside[box_of(inside)].shape) / max(1, max(fitted_size(inside, limit)) - 1)
    reach = max(1, round(cell / 2))
    inside = np.pad(inside, reach)
    colours = np.pad(colours, ((reach, reach), (reach, reach), (0, 0)))
    has_room = local_means(inside, reach) > 0.999
    lines = inside & (local_means(has_room, 3 * reach) < 1e-6)
    if not lines.any():
        return inside, colours
    blurred = local_means(lines, reach)
    near = ~inside & (blurred > 0.25 / (2 * reach + 1))  # a line runs past here, and not just a speck
    at_middle = local_means(np.where(lines, blurred, 0), reach)[near] / blurred[near]
    added = np.zeros_like(inside)
    added[near] = blurred[near] >= at_middle / 2
    for channel in range(3):
        of_lines = local_means(np.where(lines, colours[..., channel], 0), reach)
        colours[added, channel] = np.clip(of_lines[added] / blurred[added], 0, 1)
    return inside | added, colours
