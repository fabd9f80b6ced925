"""Finds the grid of pixel art that was saved enlarged.

Such a picture changes only along a few rows and columns, and these lie at multiples of one pitch. Each number of
squares along the figure's longer side gives a pitch to try, and the coarsest that explains every edge is the grid.
Large squares may be a pixel off, since enlarging by a fraction, or saving as JPEG, moves edges that much.
"""

from typing import NamedTuple

import numpy as np

from .figure import difference
from .traced import SAME_COLOUR, Floats, Indices, Mask

LARGE_SQUARE = 6  # pixels
SPRITE_EDGES = 10  # a figure with fewer edges is plain geometry, such as an L, which fits a grid by chance


class PixelGrid(NamedTuple):
    """The squares that a figure is made of."""

    rows: int
    columns: int
    is_sprite: bool  # it is detailed enough to have been drawn square by square


def pixel_grid_of(inside: Mask, colours: Floats, most_squares: int) -> PixelGrid | None:
    """Returns the grid of a figure that is cropped to its box, or None if it has none with so few squares on a side."""
    outline = [_outline_edges(inside), _outline_edges(inside.T)]
    by_outline = _coarsest_grid(outline, inside.shape, most_squares)
    if by_outline is None:
        return None
    painted = [_colour_edges(inside, colours), _colour_edges(inside.T, colours.swapaxes(0, 1))]
    edges = [np.union1d(*pair) for pair in zip(outline, painted)]
    by_colours = _coarsest_grid(edges, inside.shape, most_squares)
    if by_colours is None and by_outline.is_sprite:  # its colours are noisy, or shaded
        return by_outline
    return by_colours


def _outline_edges(inside: Mask) -> Indices:
    """Returns the rows whose outline differs from the row above."""
    return np.flatnonzero((inside[1:] != inside[:-1]).any(axis=1)) + 1


def _colour_edges(inside: Mask, colours: Floats) -> Indices:
    """Returns the rows in which the figure has another colour than in the row above."""
    step = 1 + inside.shape[1] // 256  # this still looks at every square
    inside = inside[:, ::step]
    colours = colours[:, ::step]
    changes = (difference(colours[1:], colours[:-1]) > SAME_COLOUR / 2) & inside[1:] & inside[:-1]
    return np.flatnonzero(changes.any(axis=1)) + 1


def _coarsest_grid(edges: list[Indices], sides: tuple[int, ...], most_squares: int) -> PixelGrid | None:
    """Returns the grid with the largest squares that has the horizontal and the vertical edges on its lines."""
    places = np.concatenate([*edges, sides])
    for squares in range(1, min(most_squares, max(sides)) + 1):
        pitch = max(sides) / squares
        tolerance = 1 if pitch >= LARGE_SQUARE else 0
        errors = np.abs(places - pitch * np.rint(places / pitch))
        if errors.max() > tolerance + 1e-6 or min(sides) < pitch / 2:
            continue
        rows, columns = (round(side / pitch) for side in sides)
        lines = [np.unique(np.rint(each / pitch)) for each in edges]
        is_sprite = sum(map(len, lines)) >= SPRITE_EDGES
        # An edge on the border of the box is that of a speck, far from the figure.
        has_speck = any(np.isin(own, (0, last)).any() for own, last in zip(lines, (rows, columns)))
        if is_sprite or not has_speck:
            return PixelGrid(rows, columns, is_sprite)
    return None
