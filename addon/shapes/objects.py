"""The shape of meshes, texts and curves: their outline, or their volume in a lattice.

Rays cross the triangles along each axis. A point is inside if it lies between the first and the last hit of all three
rays through it. That needs no normals and allows overlapping parts. A ray with an odd number of hits has gone through
an opening, so it has no vote, and the other two close the opening.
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
from .triangles import Triangles, triangles_of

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


def shape_of_objects(objects: Sequence[Object], limit: SizeLimit, view: View = "auto") -> TracedShape:
    """An outline if `limit` has one layer. `auto` looks from the front, but faces a text, a curve or a flat model."""
    triangles = triangles_of(objects)
    points = triangles.points
    if view == "auto" and all(obj.type == "FONT" for obj in objects):  # a word must read well however it stands
        points = points @ np.array(objects[0].matrix_world.to_quaternion().to_matrix(), np.float32)
        view = "top"
    points = points @ np.array(AXES[_best_view(points) if view == "auto" else view], np.float32).T
    points -= points.min(axis=(0, 1))
    extent = points.max(axis=(0, 1))
    if not extent[1:].all():
        raise InputError("it has no area when it is seen from this side")
    size = np.array(limit.size_for(extent[::-1].tolist())[::-1])
    triangles = triangles._replace(points=(points / np.maximum(extent, 1e-6 * extent.max()) * size).astype(np.float32))
    corners = triangles.points.reshape(-1, 3).tolist()
    tree = BVHTree.FromPolygons(corners, np.arange(len(corners)).reshape(-1, 3).tolist(), all_triangles=True)
    return (_volume if size[0] > 1 else _outline)(triangles, tree, size)


def _best_view(points: Floats) -> str:
    x, y, z = np.ptp(points, axis=(0, 1))
    return "top" if z < FLAT * min(x, y) else "side" if x < FLAT * min(y, z) else "front"


def _cast(tree: BVHTree, size: Indices, axis: int, most_hits: int) -> Hits:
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
    )


def _outline(triangles: Triangles, tree: BVHTree, size: Indices) -> TracedShape:
    hits = _cast(tree, size, 0, 1)
    inside = np.zeros(SAMPLES * size[1:], bool)
    colours = np.zeros((*inside.shape, 3), np.float32)
    inside[tuple(hits.rays.T)] = True
    colours[tuple(hits.rays.T)] = triangles.colours_at(hits.points, hits.triangles)
    return TracedShape.flat(inside, colours)


def _volume(triangles: Triangles, tree: BVHTree, size: Indices) -> TracedShape:
    all_hits = [_cast(tree, size, axis, MOST_HITS) for axis in range(3)]
    votes = np.zeros(SAMPLES * size, np.int8)
    vetoed = np.zeros(SAMPLES * size, bool)
    visible = []
    rays = 0
    open_rays = 0
    for axis, hits in enumerate(all_hits):
        places = tuple(hits.rays.T)
        depths = hits.points[:, axis]
        plane = np.delete(SAMPLES * size, axis)
        near = np.full(plane, np.inf)
        far = np.full(plane, -np.inf)
        counts = np.zeros(plane, int)
        np.minimum.at(near, places, depths)
        np.maximum.at(far, places, depths)
        np.add.at(counts, places, 1)
        along = ((np.arange(SAMPLES * size[axis]) + 0.5) / SAMPLES)[:, None, None]
        between = (near <= along) & (along <= far)
        votes += np.moveaxis(between, 0, axis)
        vetoed |= np.moveaxis(~between & (counts % 2 == 0), 0, axis)
        visible.append((depths == near[places]) | (depths == far[places]))
        rays = rays + np.count_nonzero(counts)
        open_rays = open_rays + np.count_nonzero(counts % 2)
    enclosed = (votes >= 2) & ~vetoed
    solid = cell_means(enclosed) >= INSIDE_SHARE
    inside = solid.copy()
    for axis, hits in enumerate(all_hits):
        inside |= _thin_parts(solid, hits, axis)
    points = np.concatenate([hits.points[seen] for hits, seen in zip(all_hits, visible)])
    faces = np.concatenate([hits.triangles[seen] for hits, seen in zip(all_hits, visible)])
    colours = triangles.colours_at(points, faces)
    samples = ColourSamples(_cells_of(points, solid), colours)
    if len(colours) and is_grey(colours) and np.ptp(colours) < SAME_COLOUR:
        samples = clay_samples(enclosed, points, samples.cells, connected_parts(triangles.points)[faces]) or samples
    if open_rays <= OPEN_SHARE * rays:
        return TracedShape.of(inside, samples)
    result = "its openings were closed as well as they could be" if solid.any() else "only its surface is used"
    return TracedShape.of(inside, samples, f"the mesh is open, so {result}")


def _cells_of(points: Floats, lattice: Mask) -> Indices:
    return np.clip(points.astype(np.intp), 0, np.array(lattice.shape) - 1)


def _thin_parts(solid: Mask, hits: Hits, axis: int) -> Mask:
    """Cells crossed by a surface that is not the skin of a solid cell, such as a wing or the wall of a cup."""
    cells = _cells_of(hits.points, solid)
    crossings = np.unique(np.column_stack([cells, hits.rays]), axis=0)  # a ray counts once in a cell
    counts = np.zeros(solid.shape, int)
    np.add.at(counts, tuple(crossings[:, :3].T), 1)
    padded = np.pad(np.moveaxis(solid, axis, 0), ((1, 1), (0, 0), (0, 0)))
    return np.asarray((counts >= INSIDE_SHARE * SAMPLES**2) & ~np.moveaxis(padded[2:] | padded[:-2], 0, axis))
