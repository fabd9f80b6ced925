"""Paints the symbol of a seal as an icon, so that the panel shows what a player sees."""

import numpy as np
from numpy.typing import NDArray

from ...kit.geometry.symbols import SYMBOLS, seal_figure, state_paint
from ...kit.themes import THEMES
from .picture import Pixels

SIZE = 32
SAMPLES = 3  # along each side of a pixel
FACE = (0.09, 0.1, 0.13, 1)
SYMBOL_SIZE = 0.66  # as a share of the icon


def paint_seal(room: int, theme: str) -> Pixels:
    """Paints the seal of the room at this place in a level."""
    steps = (np.arange(SIZE * SAMPLES) + 0.5) / (SIZE * SAMPLES) - 0.5
    x, y = np.meshgrid(steps, -steps)
    colour = bytes.fromhex(THEMES[theme].paint(state_paint(room)).colour)
    outline = np.array(list(SYMBOLS.values())[seal_figure(room)]) * SYMBOL_SIZE
    pixels = np.zeros((*x.shape, 4), np.float32)
    pixels[np.hypot(x, y) < 0.5] = FACE
    pixels[_is_inside(x, y, outline)] = (*(share / 255 for share in colour), 1)
    smoothed: Pixels = pixels.reshape(SIZE, SAMPLES, SIZE, SAMPLES, 4).mean(axis=(1, 3))
    return smoothed


def _is_inside(x: NDArray[np.float64], y: NDArray[np.float64], outline: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Marks the points from which a ray to the right crosses the outline an odd number of times."""
    inside = np.zeros(x.shape, bool)
    for (x1, y1), (x2, y2) in zip(outline, np.roll(outline, 1, axis=0)):
        if y1 != y2:
            inside ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    return inside
