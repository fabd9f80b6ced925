"""The shape of meshes, texts and curves: their outline, or their volume in a lattice.

Rays cross the triangles along each axis. A point is inside if it lies between the first and the last hit of all three
rays through it. That needs no normals and allows overlapping parts. A ray with an odd number of hits has gone through
an opening, so it has no vote, and the other two close the opening. A hit where the material is transparent does not
count.
"""

from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple

import numpy as np
from bpy.types import Object
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from ...solver_core.errors import InputError
from .clay import clay_samples, connected_parts
from .shading import SurfacePoints, has_cut_outs, shade
from .sizing import SizeLimit
from .traced import (
    INSIDE_SHARE,
    SAME_COLOUR,
    SAMPLES,
    ColourSamples,
    Floats,
    Indices,
    Mask,
    TracedShape,
    cell_means,
    is_grey,
)
from .triangles import Points, Triangles, triangles_of

View = Literal["auto", "front", "side", "top"]
# For each view, the directions in the world of a board's z (away), y (down) and x (right).
AXES = {
    "front": ((0, 1, 0), (0, 0, -1), (1, 0, 0)),
    "side": ((-1, 0, 0), (0, 0, -1), (0, 1, 0)),
    "top": ((0, 0, -1), (0, -1, 0), (1, 0, 0)),
}
FLAT = 0.25  # a thickness, against the shorter of the other sides, under which a model is seen face on
NUDGES = (0.00131, 0.00073, 0.00029)  # in cells; they keep the rays off the edges of a regular mesh
STEP = 0.001  # in cells, from a hit to where its ray goes on
MOST_HITS = 100  # of one ray
OPEN_SHARE = 0.05  # of the rays that hit, above which the user is told that the mesh is open


class Hits(NamedTuple):
    """Where the rays along one axis meet triangles. The hits of a ray are together, nearest first."""

    rays: Indices  # a row with the ray's place along each of the other two axes
    points: Floats
    triangles: Indices
    colours: Floats  # sRGB

    def at(self, chosen: Mask) -> "Hits":
        """Returns some of the hits."""
        return Hits(self.rays[chosen], self.points[chosen], self.triangles[chosen], self.colours[chosen])


class Scan(NamedTuple):
    """A model that is fitted to a box of cells, and what rays see of it. Everything goes by z, y and x, in cells."""

    size: Indices
    corners: Floats  # of the triangles
    hits: list[Hits]  # along z alone for an outline, and along each axis for a volume
    is_cut: bool  # some hits were transparent


def shape_of_objects(objects: Sequence[Object], limit: SizeLimit, view: View = "auto") -> TracedShape:
    """Traces the volume of objects, or their outline if `limit` has one layer.

    The view `auto` looks from the front, but faces a text, a curve or a flat model.
    """
    triangles = triangles_of(objects)
    corners = _as_seen(triangles.corners, objects, view)
    low = corners.min(axis=(0, 1))
    extent = corners.max(axis=(0, 1)) - low
    if not extent[1:].all():
        raise InputError("it has no area when it is seen from this side")
    scan = _scan(objects, triangles, corners - low, extent, limit)
    if scan.is_cut:
        start, stop = _box_of_hits(scan)
        if (stop - start < scan.size - 0.5).any():  # a leaf should fill the board, however large its card is
            cell = extent / scan.size
            scan = _scan(objects, triangles, corners - low - start * cell, (stop - start) * cell, limit)
    return _volume(scan) if scan.size[0] > 1 else _outline(scan)


def _as_seen(corners: Points, objects: Sequence[Object], view: View) -> Points:
    """Turns points from the world's axes to those of a board."""
    if view == "auto" and all(obj.type == "FONT" for obj in objects):  # a word must read well however it stands
        corners = corners @ np.array(objects[0].matrix_world.to_quaternion().to_matrix())
        view = "top"
    if view == "auto":
        view = _best_view(corners)
    return np.asarray(corners.reshape(-1, 3) @ np.array(AXES[view], float).T).reshape(-1, 3, 3)


def _best_view(corners: Points) -> View:
    x, y, z = np.ptp(corners, axis=(0, 1))
    if z < FLAT * min(x, y):
        return "top"
    if x < FLAT * min(y, z):
        return "side"
    return "front"


def _scan(objects: Sequence[Object], triangles: Triangles, seen: Points, extent: Points, limit: SizeLimit) -> Scan:
    """Fits the box from the origin to `extent` to the limit, and casts rays through the corners `seen` in it."""
    size = np.array(limit.size_for(extent[::-1].tolist())[::-1])
    corners = (seen / np.maximum(extent, 1e-6 * extent.max()) * size).astype(np.float32)
    indices = np.arange(3 * len(corners)).reshape(-1, 3)
    tree = BVHTree.FromPolygons(corners.reshape(-1, 3).tolist(), indices.tolist(), all_triangles=True)
    if size[0] > 1:
        casts = [_cast(tree, size, axis, MOST_HITS) for axis in range(3)]
    else:
        casts = [_cast(tree, size, 0, MOST_HITS if has_cut_outs(objects) else 1)]
    faces = np.concatenate([hits.triangles for hits in casts])
    weights = _corner_weights(corners[faces], np.concatenate([hits.points for hits in casts]))
    colours, shown = shade(objects, triangles, SurfacePoints(faces, weights))
    if len(shown) and not shown.any():
        raise InputError("its materials are wholly transparent")
    ends = np.cumsum([len(hits.points) for hits in casts])[:-1]
    coloured = [hits._replace(colours=own) for hits, own in zip(casts, np.split(colours, ends))]
    return Scan(size, corners, [hits.at(own) for hits, own in zip(coloured, np.split(shown, ends))], not shown.all())


def _corner_weights(corners: Floats, points: Floats) -> Floats:
    """Returns the barycentric weights of a point on each triangle."""
    to_corners = corners - points[:, None]
    areas = np.linalg.norm(np.cross(np.roll(to_corners, -1, 1), np.roll(to_corners, 1, 1)), axis=2) + 1e-12
    return np.asarray(areas / areas.sum(axis=1, keepdims=True))


def _box_of_hits(scan: Scan) -> tuple[Points, Points]:
    """Returns the lowest and the highest corner of what the rays saw, with room for what lies between rays."""
    points = np.concatenate([hits.points for hits in scan.hits])
    margin = 0.5 / SAMPLES
    return np.maximum(points.min(axis=0) - margin, 0), np.minimum(points.max(axis=0) + margin, scan.size)


def _cast(tree: BVHTree, size: Indices, axis: int, most_hits: int) -> Hits:
    """Casts `SAMPLES` by `SAMPLES` rays through each row of cells along an axis. The hits are still black."""
    first, second = (other for other in range(3) if other != axis)
    origin = Vector()
    direction = Vector([float(each == axis) for each in range(3)])
    rays = []
    points = []
    triangles = []
    for ray in product(range(SAMPLES * size[first]), range(SAMPLES * size[second])):
        origin[axis] = -1
        origin[first] = (ray[0] + 0.5) / SAMPLES + NUDGES[first]
        origin[second] = (ray[1] + 0.5) / SAMPLES + NUDGES[second]
        for _ in range(most_hits):
            point, _, triangle, _ = tree.ray_cast(origin, direction)
            if point is None:
                break
            rays.append(ray)
            points.append(point[:])
            triangles.append(triangle)
            origin[axis] = point[axis] + STEP
    return Hits(
        np.array(rays, np.intp).reshape(-1, 2),
        np.array(points, np.float32).reshape(-1, 3),
        np.array(triangles, np.intp),
        np.zeros((len(points), 3), np.float32),
    )


def _outline(scan: Scan) -> TracedShape:
    [hits] = scan.hits
    hits = hits.at(_starts_a_ray(hits))
    inside = np.zeros(SAMPLES * scan.size[1:], bool)
    colours = np.zeros((*inside.shape, 3), np.float32)
    inside[tuple(hits.rays.T)] = True
    colours[tuple(hits.rays.T)] = hits.colours
    return TracedShape.flat(inside, colours)


def _volume(scan: Scan) -> TracedShape:
    enclosed, open_share = _enclosed(scan)
    solid = cell_means(enclosed) >= INSIDE_SHARE
    inside = solid.copy()
    for axis, hits in enumerate(scan.hits):
        inside |= _thin_parts(solid, hits, axis)
    samples = _surface_colours(scan, enclosed, solid)
    if open_share <= OPEN_SHARE:
        return TracedShape.of(inside, samples)
    result = "its openings were closed as well as they could be" if solid.any() else "only its surface is used"
    return TracedShape.of(inside, samples, f"the mesh is open, so {result}")


def _starts_a_ray(hits: Hits) -> Mask:
    """Tells for each hit whether it is the first of its ray."""
    return np.asarray(np.diff(hits.rays, axis=0, prepend=-1).any(axis=1))


def _enclosed(scan: Scan) -> tuple[Mask, float]:
    """Returns which samples are inside, and the share of the rays with hits that went through an opening."""
    samples = SAMPLES * scan.size
    votes = np.zeros(samples, np.int8)
    vetoed = np.zeros(samples, bool)
    rays = 0
    open_rays = 0
    for axis, hits in enumerate(scan.hits):
        places = tuple(hits.rays.T)
        plane = np.delete(samples, axis)
        near = np.full(plane, np.inf)
        far = np.full(plane, -np.inf)
        counts = np.zeros(plane, int)
        np.minimum.at(near, places, hits.points[:, axis])
        np.maximum.at(far, places, hits.points[:, axis])
        np.add.at(counts, places, 1)
        along = ((np.arange(samples[axis]) + 0.5) / SAMPLES)[:, None, None]
        between = (near <= along) & (along <= far)
        votes += np.moveaxis(between, 0, axis)
        vetoed |= np.moveaxis(~between & (counts % 2 == 0), 0, axis)
        rays += np.count_nonzero(counts)
        open_rays += np.count_nonzero(counts % 2)
    return (votes >= 2) & ~vetoed, open_rays / max(1, rays)


def _surface_colours(scan: Scan, enclosed: Mask, solid: Mask) -> ColourSamples:
    """Returns the colours of the first and the last hit of each ray. A plain grey model is painted as clay."""
    outermost = []
    for hits in scan.hits:
        is_first = _starts_a_ray(hits)
        outermost.append(hits.at(is_first | np.roll(is_first, -1)))
    _, points, faces, colours = map(np.concatenate, zip(*outermost))
    samples = ColourSamples(_cells_of(points, solid), colours)
    if len(colours) and is_grey(colours) and np.ptp(colours) < SAME_COLOUR:
        return clay_samples(enclosed, points, samples.cells, connected_parts(scan.corners)[faces]) or samples
    return samples


def _cells_of(points: Floats, lattice: Mask) -> Indices:
    return np.clip(points.astype(np.intp), 0, np.array(lattice.shape) - 1)


def _thin_parts(solid: Mask, hits: Hits, axis: int) -> Mask:
    """Returns the cells crossed by a surface that is no skin of a solid cell, such as a wing or a cup's wall."""
    cells = _cells_of(hits.points, solid)
    crossings = np.unique(np.column_stack([cells, hits.rays]), axis=0)  # a ray counts once in a cell
    counts = np.zeros(solid.shape, int)
    np.add.at(counts, tuple(crossings[:, :3].T), 1)
    padded = np.pad(np.moveaxis(solid, axis, 0), ((1, 1), (0, 0), (0, 0)))
    return np.asarray((counts >= INSIDE_SHARE * SAMPLES**2) & ~np.moveaxis(padded[2:] | padded[:-2], 0, axis))
