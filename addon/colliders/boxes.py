"""Covers a mesh with a few boxes that leave its holes and notches open.

A grid of rays along one axis finds where the mesh begins and ends. Neighbouring rays that agree become one box, so
an L seen from above is two boxes, and a floor with a pit is four.
"""

from itertools import count, product
from math import ceil
from typing import NamedTuple

import numpy as np
from bpy.types import Mesh
from mathutils.bvhtree import BVHTree
from numpy.typing import NDArray

from ..kit.meshes.mesh_memo import once_per_mesh
from ..kit.meshes.meshing import Floats, read

SPACING = 0.1  # metres between rays, on a mesh of middling size
FEWEST_RAYS = 16
MOST_RAYS = 100  # along a side
NARROWEST_GAP = 3  # in rays; a narrower one, such as a rounded corner, is filled
RELIEF = 0.12  # metres by which the surface under one box may vary
MOST_BOXES = 64
HEADROOM = 2.0
Mask = NDArray[np.bool_]


class Box(NamedTuple):
    low: Floats
    high: Floats

    @classmethod
    def around(cls, points: Floats) -> "Box":
        return cls(points.min(axis=0), points.max(axis=0))


@once_per_mesh
def bounds(mesh: Mesh) -> Box:
    return Box.around(points_of(mesh))


@once_per_mesh
def posts(mesh: Mesh) -> list[Box]:
    """The left and right ends of a frame, as wide as they are below its lintel."""
    points = points_of(mesh)
    points = points[points[:, 2] < HEADROOM]
    xs = points[:, 0]
    top = bounds(mesh).high[2]
    sides = (points[xs < xs.min(initial=0) / 2], points[xs > xs.max(initial=0) / 2])
    found = [Box.around(side) for side in sides if len(side)]
    for box in found:
        box.high[2] = top
    return found


@once_per_mesh
def footprint(mesh: Mesh) -> list[Box]:
    """Boxes of the mesh's full height, which follow its outline from above."""
    return _along(_tree(mesh), points_of(mesh), 2, relief=0)


@once_per_mesh
def volume(mesh: Mesh) -> list[Box]:
    """Boxes that also follow doorways, steps and hollows, found along the axis that gives the closest fit."""
    tree = _tree(mesh)
    points = points_of(mesh)
    fits = [_along(tree, points, axis, RELIEF) for axis in (2, 1, 0)]
    return min(fits, key=lambda boxes: sum(np.prod(high - low + 0.01) for low, high in boxes))


def points_of(mesh: Mesh) -> Floats:
    return read(mesh.attributes["position"].data, "vector", 3)  # type: ignore[attr-defined]


def _tree(mesh: Mesh) -> BVHTree:
    corners = read(mesh.loop_triangles, "vertices", 3, np.int32)
    return BVHTree.FromPolygons(points_of(mesh).tolist(), corners.tolist(), all_triangles=True)


def _along(tree: BVHTree, points: Floats, axis: int, relief: float) -> list[Box]:
    """With no `relief`, only the outline counts."""
    whole = Box.around(points)
    across = [each for each in range(3) if each != axis]
    lengths = (whole.high - whole.low)[across]
    if lengths.min() < SPACING:
        return [whole]
    edges = [
        np.linspace(whole.low[each], whole.high[each], 1 + min(MOST_RAYS, max(FEWEST_RAYS, ceil(length / SPACING))))
        for each, length in zip(across, lengths)
    ]
    near = _depths(tree, edges, axis, whole.low[axis] - 1, 1)
    empty = np.isnan(near)
    gaps = _wide_parts(empty)
    if gaps.all() or not (relief or gaps.any()):
        return [whole]
    far = _depths(tree, edges, axis, whole.high[axis] + 1, -1) if relief else near
    if not relief:
        near, far = np.full_like(near, whole.low[axis]), np.full_like(near, whole.high[axis])
    for times in count():
        tolerance = RELIEF * 2**times
        ends = _levelled(near, whole.low[axis], tolerance), _levelled(far, whole.high[axis], tolerance)
        rectangles = _rectangles(~gaps, np.dstack(ends), tolerance)
        if len(rectangles) <= MOST_BOXES or tolerance > whole.high[axis] - whole.low[axis]:
            break
    boxes = []
    for spans in rectangles:
        low = whole.low.copy()
        high = whole.high.copy()
        low[axis] = ends[0][spans].min()
        high[axis] = ends[1][spans].max()
        for each, lines, span in zip(across, edges, spans):
            low[each], high[each] = (_snapped(lines, place, points[:, each]) for place in (span.start, span.stop))
        boxes.append(Box(low, high))
    return boxes


def _depths(tree: BVHTree, edges: list[Floats], axis: int, start: float, way: int) -> Floats:
    """Where the ray through the middle of each square of the grid meets the mesh, or NaN."""
    middles = [((lines[1:] + lines[:-1]) / 2).tolist() for lines in edges]
    direction = [way * (each == axis) for each in range(3)]
    hits = (tree.ray_cast((*at[:axis], float(start), *at[axis:]), direction)[0] for at in product(*middles))
    return np.array([np.nan if hit is None else hit[axis] for hit in hits], np.float32).reshape(len(middles[0]), -1)


def _wide_parts(mask: Mask) -> Mask:
    """What can be covered by squares of the narrowest gap's size."""
    fits = np.lib.stride_tricks.sliding_window_view(mask, (NARROWEST_GAP, NARROWEST_GAP)).all(axis=(2, 3))
    wide = np.zeros_like(mask)
    for row, column in product(range(NARROWEST_GAP), repeat=2):
        wide[row : row + fits.shape[0], column : column + fits.shape[1]] |= fits
    return wide


def _levelled(depths: Floats, outermost: float, tolerance: float) -> Floats:
    """Grooves and narrow dents are filled up to the surface around them."""
    is_level = abs(depths - outermost) <= tolerance
    dents = _wide_parts(~is_level)
    surface = np.median(depths[is_level]) if is_level.any() else outermost
    return np.where(dents & ~np.isnan(depths), depths, surface).astype(np.float32)


def _rectangles(solid: Mask, ends: Floats, tolerance: float) -> list[tuple[slice, slice]]:
    """Each grows from the first square that is left, along its row and then down, while the ends stay alike."""
    left = solid.copy()
    found = []
    while left.any():
        row, column = divmod(int(left.argmax()), left.shape[1])
        alike = np.pad((left & (abs(ends - ends[row, column]) <= tolerance).all(axis=2))[row:, column:], (0, 1))
        width = int(alike[0].argmin())
        height = int(alike[:, :width].all(axis=1).argmin())
        found.append((slice(row, row + height), slice(column, column + width)))
        left[found[-1]] = False
    return found


def _snapped(lines: Floats, place: int, coordinates: Floats) -> float:
    """A line of the grid moves to the nearest vertex, where the edge that it stands for is likely to be."""
    nearest = coordinates[abs(coordinates - lines[place]).argmin()]
    return float(nearest if abs(nearest - lines[place]) < 0.6 * (lines[1] - lines[0]) else lines[place])
