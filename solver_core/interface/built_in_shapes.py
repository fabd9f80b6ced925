"""Shapes that have a name, fitted to any size.

Each says whether a point is inside it. x, y and z run from -1 to 1 across the box, with y down, and z is 0 on a flat
board. They use plain arithmetic only, which gives the same cells on every machine.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from .cells import CORNER, CellGrid, box

STAR_OUTLINE = ((0, -1.15), (0.34, -0.36), (1.15, -0.3), (0.54, 0.28), (0.76, 1.12), (0, 0.62))  # its right half


def _heart(x: float, y: float, z: float) -> bool:
    grown = 1 + 0.45 * z * z  # its section shrinks towards the front and the back
    x = abs(x) * grown
    y = y * grown
    across = x - 0.5
    down = y + 0.38
    return across * across + down * down <= 0.3 or (y >= -0.45 and x <= min(1, 0.88 * (1.08 - y)))


def _circle(x: float, y: float, z: float) -> bool:
    return x * x + y * y + z * z <= 1


def _ring(x: float, y: float, z: float) -> bool:
    thinned = 0.2 * z * z
    return 0.15 + thinned <= x * x + y * y <= 1 - 2 * thinned


def _diamond(x: float, y: float, z: float) -> bool:
    return abs(x) + abs(y) + abs(z) <= 1.1


def _triangle(x: float, y: float, z: float) -> bool:
    return 2 * max(abs(x), abs(z)) <= y + 1.17


def _star(x: float, y: float, z: float) -> bool:
    """Tests a point by a ray that goes right: from inside, it crosses the outline an odd number of times."""
    grown = 1 + 0.8 * abs(z)
    x = abs(x) * grown
    y = y * grown
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1)
        for (x1, y1), (x2, y2) in pairwise(STAR_OUTLINE)
    )
    return crossings % 2 == 1


def _cross(x: float, y: float, z: float) -> bool:
    return sum(abs(along) > 0.45 for along in (x, y, z)) <= 1


def _ell(x: float, y: float, z: float) -> bool:
    return x <= 0.2 or y >= -0.2


def _frame(x: float, y: float, z: float) -> bool:
    return max(abs(x), abs(y)) >= 0.39


BUILT_IN_SHAPES: dict[str, Callable[[float, float, float], bool]] = {
    "heart": _heart,
    "star": _star,
    "circle": _circle,
    "ball": _circle,
    "ring": _ring,
    "diamond": _diamond,
    "triangle": _triangle,
    "pyramid": _triangle,
    "cross": _cross,
    "l": _ell,
    "frame": _frame,
}


@lru_cache(16)
def fitted(name: str, width: int, height: int, depth: int = 1) -> CellGrid:
    """Fits the named shape to a box. A box that is too small to show the shape at all is left full."""
    size = (width, height, depth)
    is_inside = BUILT_IN_SHAPES[name]
    mask = []
    for cell in box(CORNER, size):
        x, y, z = ((2 * at + 1 - side) / side for at, side in zip(cell, size))
        mask.append(is_inside(x, y, z))
    return CellGrid.from_mask(size, mask) if any(mask) else CellGrid(*size)
