"""Surfaces of tiles, bricks or planks, in metres.

Each tile is a closed solid that touches no other, so that a Boolean modifier can cut a wall with its default options.
"""

from itertools import pairwise
from math import ceil, sqrt
from typing import NamedTuple

from ....solver_core.stream import Stream
from .mesh_builder import MeshBuilder, Outline, Point, rectangle

RELIEF = 0.02  # how far tiles stand out of their backing
CLEARANCE = 0.001  # between solids that must not touch
MOST_TILES = 2500  # a vast surface gets larger tiles


class Masonry(NamedTuple):
    width: float
    height: float
    paints: tuple[str, ...]
    gap: float = 0.012
    bevel: float = 0.012
    stagger: bool = False
    unevenness: float = 0.0
    rise: float = 0.0  # beyond the finished face, as for a rail
    motifs: tuple[Outline, ...] = ()  # each tile carries one of these, in metres; an empty one leaves it plain
    motif_paint: str = "accent"


class Course(NamedTuple):
    """A level band of a wall, which starts where the one below ends."""

    top: float
    masonry: Masonry


def band(paint: str, rise: float = 0.02, bevel: float = 0.01) -> Masonry:
    """Returns the masonry of one unbroken strip."""
    return Masonry(1000, 1000, (paint,), 2 * CLEARANCE, bevel, rise=rise)


def pave(model: MeshBuilder, width: float, height: float, masonry: Masonry, centre: Point) -> None:
    """Covers a rectangle whose finished face is at the height of `centre`."""
    stream = Stream(f"{width} {height} {centre}")
    paving = len(model.solids) + 1
    growth = max(1, sqrt(width * height / masonry.width / masonry.height / MOST_TILES))
    rows = max(1, round(height / masonry.height / growth))
    columns = max(1, round(width / masonry.width / growth))
    tall = height / rows - masonry.gap
    for row in range(rows):
        shift = 0.5 if masonry.stagger and row % 2 else 0
        edges = [0, *((column - shift) / columns for column in range(1, ceil(columns + shift))), 1]
        for left, right in pairwise(edges):
            wide = (right - left) * width - masonry.gap
            if min(wide, tall) <= 0:
                continue
            x = centre[0] + ((left + right) / 2 - 0.5) * width
            y = centre[1] + ((row + 0.5) / rows - 0.5) * height
            top = centre[2] + masonry.rise + masonry.unevenness * (stream.below(100) / 100 - 0.5)
            bevel = 2 * min(masonry.bevel, wide / 3, tall / 3)
            rings = [
                rectangle(wide, tall, centre[2] - RELIEF + CLEARANCE, x, y),
                rectangle(wide - bevel, tall - bevel, top, x, y),
            ]
            model.loft(rings, stream.choice(masonry.paints), paving=paving)
            motif = stream.choice(masonry.motifs) if masonry.motifs else ()
            if motif and all(2 * abs(across) < wide - bevel and 2 * abs(up) < tall - bevel for across, up in motif):
                model.slab(motif, 1, 0.005, masonry.motif_paint, (x, y, top + CLEARANCE))
