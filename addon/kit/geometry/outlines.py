"""Flat figures for signs and ornaments, anticlockwise and about one unit across. Those that point, point along +x."""

from __future__ import annotations

from math import cos, pi, sin
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .mesh_builder import Flat, Outline


def mirrored(*half: Flat) -> Outline:
    """Completes an outline from its right half, which is given from the bottom up."""
    return (*half, *((-x, y) for x, y in reversed(half) if x))


def pointing(*half: Flat) -> Outline:
    """Completes an outline from its upper half, which is given from the tip back."""
    return (*half, *((x, -y) for x, y in reversed(half) if y))


def star(tips: int, inner: float) -> Outline:
    reaches = [0.5, inner] * tips
    return tuple((-reach * sin(tip * pi / tips), reach * cos(tip * pi / tips)) for tip, reach in enumerate(reaches))


def polygon(sides: int) -> Outline:
    return tuple((-sin(2 * pi * side / sides) / 2, cos(2 * pi * side / sides) / 2) for side in range(sides))


def stretched(outline: Outline, across: float, up: float) -> Outline:
    return tuple((x * across, y * up) for x, y in outline)


ARROW = pointing((0.5, 0), (0.02, 0.42), (0.02, 0.16), (-0.5, 0.16))
CHEVRON = pointing((0.3, 0), (-0.05, 0.5), (-0.3, 0.5), (0.05, 0))
POINTER = pointing((0.35, 0), (-0.35, 0.5))
SQUARE = mirrored((0.5, -0.5), (0.5, 0.5))
PLUS = mirrored((0.16, -0.5), (0.16, -0.16), (0.5, -0.16), (0.5, 0.16), (0.16, 0.16), (0.16, 0.5))
CROSS = mirrored((0, -0.12), (0.38, -0.5), (0.5, -0.38), (0.12, 0), (0.5, 0.38), (0.38, 0.5), (0, 0.12))
HEART = mirrored((0, -0.48), (0.46, 0.04), (0.48, 0.28), (0.34, 0.44), (0.14, 0.43), (0, 0.24))
DROP = mirrored((0.14, -0.5), (0.32, -0.34), (0.34, -0.1), (0, 0.5))
HOURGLASS = mirrored((0.4, -0.46), (0.07, 0), (0.4, 0.46))
CROWN = mirrored((0.4, -0.36), (0.5, 0.34), (0.22, 0.02), (0, 0.42))
BOLT = ((-0.22, -0.5), (0.36, 0.12), (0.06, 0.12), (0.22, 0.5), (-0.36, -0.12), (-0.06, -0.12))
MOON = pointing((0, 0), (0.06, 0.2), (0.2, 0.33), (0.42, 0.38), (0.1, 0.5), (-0.2, 0.4), (-0.38, 0.16))
DIAMOND = polygon(4)
CIRCLE = polygon(12)
STAR = star(5, 0.22)
TRIANGLE = mirrored((0.5, -0.4), (0, 0.48))
