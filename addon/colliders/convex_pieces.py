"""Splits any mesh into convex pieces with the same surface, for an engine that imports no other collider."""

from collections.abc import Iterator

import numpy as np

from ...solver_core.levels.space.arrays import components
from ...solver_core.levels.world import Indices
from ..kit.meshes.meshing import Floats
from .shapes import THINNEST, convex_hull

FLATNESS = 0.002  # metres by which a point may stand out of a face's plane
MOST_FACES_OF_A_HULL = 500


def convex_pieces(triangles: Floats) -> Iterator[Floats]:
    """Yields the triangles of each piece. A closed, convex island is one piece, and any other face is a thin plate."""
    points, corners = np.unique(triangles.reshape(-1, 3).round(4), axis=0, return_inverse=True)
    corners = corners.reshape(-1, 3)
    islands = components(len(points), corners[:, :2].ravel(), corners[:, 1:].ravel())[corners[:, 0]]
    for island in np.unique(islands):
        own = corners[islands == island]
        if _is_closed(own) and _is_convex(points[own]):
            yield convex_hull(points[own].reshape(-1, 3))
        else:
            yield from map(_plate, _faces(points[own]))


def _is_closed(corners: Indices) -> bool:
    edges = np.sort(corners[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2), axis=1)
    return bool((np.unique(edges, axis=0, return_counts=True)[1] == 2).all())


def _is_convex(triangles: Floats) -> bool:
    if len(triangles) > MOST_FACES_OF_A_HULL:
        return False
    normals = _normals(triangles)
    heights = triangles.reshape(-1, 3) @ normals.T - (normals * triangles[:, 0]).sum(axis=1)
    return bool(((heights.max(axis=0) < FLATNESS) | (heights.min(axis=0) > -FLATNESS)).all())


def _normals(triangles: Floats) -> Floats:
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    unit: Floats = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
    return unit


def _faces(triangles: Floats) -> Iterator[Floats]:
    """Yields the triangles singly, or in pairs where two that follow each other make a parallelogram."""
    place = 0
    while place < len(triangles):
        pair = triangles[place : place + 2]
        points, counts = np.unique(pair.reshape(-1, 3), axis=0, return_counts=True)
        is_one = sorted(counts) == [1, 1, 2, 2] and np.allclose(*(points[counts == n].sum(axis=0) for n in (1, 2)))
        face = pair if is_one else pair[:1]
        place += len(face)
        if _normals(face).any():
            yield face


def _plate(face: Floats) -> Floats:
    points = face.reshape(-1, 3)
    offset = _normals(face)[0] * THINNEST / 2
    return convex_hull(np.concatenate([points - offset, points + offset]))
