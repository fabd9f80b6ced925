"""Covers a built-in prop with a few boxes that leave its holes and notches open.

A grid of rays from above finds the prop's outline. Neighbouring rays that meet it become one box, so an L is two boxes.
"""

from itertools import product
from math import ceil
from typing import NamedTuple

import numpy as np
from bpy.types import Mesh
from mathutils.bvhtree import BVHTree
from numpy.typing import NDArray

from ..kit.meshes.meshing import Floats, read

SPACING = 0.1  # metres between rays, on a mesh of middling size
FEWEST_RAYS = 16
MOST_RAYS = 100  # along a side
NARROWEST_GAP = 3  # in rays; a narrower one, such as a rounded corner, is filled
HEADROOM = 2.0
Mask = NDArray[np.bool_]


class Box(NamedTuple):
    """A box that is parallel to the axes."""

    low: Floats
    high: Floats

    @classmethod
    def around(cls, points: Floats) -> "Box":
        return cls(points.min(axis=0), points.max(axis=0))


class Geometry(NamedTuple):
    """The faces of a mesh, as arrays."""

    points: Floats
    triangles: NDArray[np.int32]  # of indices into the points

    @classmethod
    def of(cls, mesh: Mesh) -> "Geometry":
        return cls(points_of(mesh), read(mesh.loop_triangles, "vertices", 3, np.int32).astype(np.int32))


def points_of(mesh: Mesh) -> Floats:
    return read(mesh.attributes["position"].data, "vector", 3)  # type: ignore[attr-defined]


def posts(frame: Floats) -> list[Box]:
    """Returns the left and right ends of a frame's points, as wide as they are below its lintel."""
    points = frame[frame[:, 2] < HEADROOM]
    xs = points[:, 0]
    sides = (points[xs < xs.min(initial=0) / 2], points[xs > xs.max(initial=0) / 2])
    found = [Box.around(side) for side in sides if len(side)]
    for box in found:
        box.high[2] = frame[:, 2].max()
    return found


def treads(geometry: Geometry, depth: float) -> list[Box]:
    """Returns a box for each tread of a flight that rises along +y from its origin, round the faces over that tread."""
    corners = geometry.points[geometry.triangles]
    numbers = np.floor(corners[:, :, 1].mean(axis=1) / depth)
    boxes = []
    for number in np.unique(numbers):
        boxes.append(box := Box.around(corners[numbers == number].reshape(-1, 3)))
        box.low[1] = number * depth
        box.high[1] = (number + 1) * depth
    return boxes


def footprint(geometry: Geometry) -> list[Box]:
    """Returns boxes of a mesh's full height, which follow its outline from above."""
    whole = Box.around(geometry.points)
    lengths = (whole.high - whole.low)[:2]
    if lengths.min() < SPACING:
        return [whole]
    counts = [min(MOST_RAYS, max(FEWEST_RAYS, ceil(length / SPACING))) for length in lengths]
    edges = [np.linspace(whole.low[axis], whole.high[axis], count + 1) for axis, count in enumerate(counts)]
    gaps = _wide_parts(_missed(geometry, edges, float(whole.high[2]) + 1))
    if gaps.all() or not gaps.any():
        return [whole]
    boxes = []
    for spans in _rectangles(~gaps):
        box = Box(whole.low.copy(), whole.high.copy())
        for axis, (lines, span) in enumerate(zip(edges, spans)):
            box.low[axis] = _snapped(lines, span.start, geometry.points[:, axis])
            box.high[axis] = _snapped(lines, span.stop, geometry.points[:, axis])
        boxes.append(box)
    return boxes


def _missed(geometry: Geometry, edges: list[Floats], height: float) -> Mask:
    """Marks the squares of a grid through whose middle a ray from above misses the mesh."""
    tree: BVHTree = BVHTree.FromPolygons(geometry.points.tolist(), geometry.triangles.tolist(), all_triangles=True)
    xs, ys = (((lines[1:] + lines[:-1]) / 2).tolist() for lines in edges)
    return np.array([[tree.ray_cast((x, y, height), (0, 0, -1))[0] is None for y in ys] for x in xs])


def _wide_parts(mask: Mask) -> Mask:
    """Returns what can be covered by squares of the narrowest gap's size."""
    fits = np.lib.stride_tricks.sliding_window_view(mask, (NARROWEST_GAP, NARROWEST_GAP)).all(axis=(2, 3))
    wide = np.zeros_like(mask)
    for row, column in product(range(NARROWEST_GAP), repeat=2):
        wide[row : row + fits.shape[0], column : column + fits.shape[1]] |= fits
    return wide


def _rectangles(solid: Mask) -> list[tuple[slice, slice]]:
    """Covers a mask with rectangles. Each grows from the first square that is left, along its row and then down."""
    left = solid.copy()
    found = []
    while left.any():
        row, column = divmod(int(left.argmax()), left.shape[1])
        rest = np.pad(left[row:, column:], (0, 1))
        width = int(rest[0].argmin())
        height = int(rest[:, :width].all(axis=1).argmin())
        found.append((slice(row, row + height), slice(column, column + width)))
        left[found[-1]] = False
    return found


def _snapped(lines: Floats, place: int, coordinates: Floats) -> float:
    """Moves a line of the grid to the nearest vertex, where the edge that it stands for is likely to be."""
    nearest = coordinates[abs(coordinates - lines[place]).argmin()]
    return float(nearest if abs(nearest - lines[place]) < 0.6 * (lines[1] - lines[0]) else lines[place])
