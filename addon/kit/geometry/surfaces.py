"""Turns what a MeshBuilder recorded into arrays. Solids with equally many rings and sides are done in one step."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .mesh_builder import MeshBuilder, Sheet, Solid

Floats = NDArray[np.float32]
Indices = NDArray[np.int32]
FOOT_SHADE = 0.68  # each solid brightens from this at its foot, and a tile from its joints
SHADOW_DEPTH = 0.42
HIDDEN_SCALE = 0.02  # in the lightmap, for the backs of tiles


class MeshArrays(NamedTuple):
    """The points and faces of a model, or of a part of one."""

    points: Floats
    shades: Floats  # for each point
    corners: Indices  # the points of all faces, in a row
    uvs: Floats  # for each corner: in metres, within its island of the lightmap
    sizes: Indices  # for each face: how many corners it has
    paints: Indices  # for each face
    islands: Indices  # for each face


def surface_of(model: MeshBuilder) -> tuple[MeshArrays, list[str]]:
    """Returns a model's arrays, and its paints in the order of their numbers."""
    paints = list(dict.fromkeys([solid.paint for solid in model.solids] + [sheet.paint for sheet in model.sheets]))
    alike: dict[tuple[int, int, str, bool], list[Solid]] = defaultdict(list)
    for solid in model.solids:
        alike[len(solid.rings), len(solid.rings[0]), solid.caps, bool(solid.paving)].append(solid)
    islands = count()
    parts = [_lofts(solids, paints, islands, model.wear) for solids in alike.values()]
    parts += [_sheet(sheet, paints.index(sheet.paint), next(islands)) for sheet in model.sheets]
    starts = np.cumsum([0, *(len(part.points) for part in parts)])
    parts = [part._replace(corners=part.corners + start) for part, start in zip(parts, starts)]
    whole = MeshArrays(*map(np.concatenate, zip(*parts)))
    for axis, at, reach in model.shadows:
        whole.shades[:] *= 1 - SHADOW_DEPTH * np.clip(1 - np.abs(whole.points[:, axis] - at) / reach, 0, 1) ** 2
    return whole, paints


def bounds_of(model: MeshBuilder) -> Floats:
    """Returns the lowest and the highest corner of the box around a model."""
    points = np.array([point[:] for point in model.points], np.float32)
    return np.array([points.min(axis=0), points.max(axis=0)])


def _lofts(solids: Sequence[Solid], paints: list[str], islands: Iterator[int], wear: float) -> MeshArrays:
    """Makes the arrays of solids that have equally many rings and sides, and the same caps."""
    local = np.array([solid.rings for solid in solids], np.float32)
    total, rings, sides, _ = local.shape
    matrices = np.array([solid.matrix for solid in solids], np.float32)
    points = local @ matrices[:, None, :3, :3].swapaxes(2, 3) + matrices[:, None, None, :3, 3]
    scales = np.linalg.norm(matrices[:, :3, :2], axis=1)[:, None]

    ring, side = _quad_corners(rings, sides)
    caps = _cap_corners(rings, sides, solids[0].caps)
    corners = np.concatenate([ring * sides + side % sides, *caps])
    sizes = np.array([4] * (rings - 1) * sides + [sides] * len(caps))
    surfaces = np.array([0] * (rings - 1) * sides + [1, 2][: len(caps)])  # the sides, the top and the bottom

    if solids[0].paving:  # seen from the front, tiles do not overlap
        uvs = local.reshape(total, -1, 3)[:, corners, :2] * scales
        uvs[:, -sides:] *= (-HIDDEN_SCALE, HIDDEN_SCALE)
        fronts = -2 * np.array([[solid.paving] for solid in solids])  # below 0, apart from the counted islands
        face_islands = np.where(surfaces == 2, fronts + 1, fronts)
    else:
        across = _distances(np.concatenate([points, points[:, :, :1]], axis=2))
        up = _distances(points.swapaxes(1, 2))
        unrolled = np.stack([across[:, side], up[:, ring]], axis=2)
        uvs = np.concatenate([unrolled, *(_flat(local.reshape(total, -1, 3)[:, cap]) * scales for cap in caps)], axis=1)
        face_islands = np.array([[next(islands) for _ in range(3)] for _ in solids])[:, surfaces]

    shades = _shades(points, (local if solids[0].paving else points)[..., 2], wear)
    return MeshArrays(
        points.reshape(-1, 3),
        shades.ravel(),
        (corners + rings * sides * np.arange(total)[:, None]).ravel(),
        uvs.reshape(-1, 2),
        np.tile(sizes, total),
        np.repeat([paints.index(solid.paint) for solid in solids], len(sizes)),
        face_islands.ravel(),
    )


def _quad_corners(rings: int, sides: int) -> tuple[Indices, Indices]:
    """Returns the ring and the side of each corner of the quads between the rings. A side may be one past the last."""
    ring, side = np.divmod(np.arange((rings - 1) * sides), sides)
    return (ring[:, None] + (0, 0, 1, 1)).ravel(), (side[:, None] + (0, 1, 1, 0)).ravel()


def _cap_corners(rings: int, sides: int, caps: str) -> list[Indices]:
    """Returns the points of the top and then of the bottom, as far as the solid has these faces."""
    top: Indices = (rings - 1) * sides + np.arange(sides)
    bottom: Indices = np.arange(sides)[::-1]
    return {"none": [], "top": [top], "both": [top, bottom]}[caps]


def _shades(points: Floats, heights: Floats, wear: float) -> Floats:
    """Returns the brightness of each point. It falls towards the foot of each solid, and at random with wear."""
    drops = heights.max(axis=(1, 2), keepdims=True) - heights
    shades: Floats = 1 - (1 - FOOT_SHADE) * drops / (drops.max(axis=(1, 2), keepdims=True) + 1e-4)
    shades *= 1 - wear * (_noise(points[:, :1, :1]) + _noise(points)) / 2
    return shades


def _sheet(sheet: Sheet, paint: int, island: int) -> MeshArrays:
    local = np.array(sheet.points, np.float32)
    matrix = np.array(sheet.matrix, np.float32)
    corners = np.array(list(chain.from_iterable(sheet.polygons)))
    faces = len(sheet.polygons)
    return MeshArrays(
        local @ matrix[:3, :3].T + matrix[:3, 3],
        np.array(sheet.shades or [1] * len(local), np.float32),
        corners,
        local[corners, :2] * np.linalg.norm(matrix[:3, :2], axis=0),
        np.array([len(polygon) for polygon in sheet.polygons]),
        np.full(faces, paint),
        np.full(faces, island),
    )


def _distances(rows: Floats) -> Floats:
    """Measures from the start of each solid's rows to each point along them, taking the longest step of any row."""
    steps = np.linalg.norm(np.diff(rows, axis=2, prepend=rows[:, :, :1]), axis=3).max(axis=1)
    distances: Floats = steps.cumsum(axis=1)
    return distances


def _flat(caps: Floats) -> Floats:
    """Projects each cap along the axis on which it is thinnest."""
    axes = np.sort(np.ptp(caps, axis=1).round(5).argsort(axis=1, kind="stable")[:, 1:])
    return np.take_along_axis(caps, axes[:, None], axis=2)


def projected(points: Floats, normals: Floats) -> Floats:
    """Returns each point's place in the plane with that normal, in metres.

    Up a wall is v, and along x on a floor is u.
    """
    x, y, z = np.moveaxis(normals, -1, 0)
    across = np.where(np.abs(z) > 0.95, [1 - x * x, -x * y, -x * z], [-y, x, 0 * z])
    across = np.moveaxis(across / (np.linalg.norm(across, axis=0) + 1e-20), 0, -1)
    uvs: Floats = np.stack([(points * way).sum(axis=-1) for way in (across, np.cross(normals, across))], axis=-1)
    return uvs


def _noise(points: Floats) -> Floats:
    """Returns a value from 0 to 1 for each place.

    The offset keeps round coordinates away from the edges of the centimetre grid.
    """
    cells = np.floor(points * 100 + 0.318).astype(np.int64) @ np.array([73_856_093, 19_349_663, 83_492_791])
    noise: Floats = ((cells % 65_521) ** 2 % 251 / 250).astype(np.float32)
    return noise
