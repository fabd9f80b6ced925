"""Turns what a MeshBuilder recorded into arrays.

Most models are small, so their time goes with the number of calls to numpy. All solids are therefore done at once,
whatever their numbers of rings and sides: their points lie in one row, and each face finds its corners by arithmetic.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .mesh_builder import MeshBuilder, Sheet, Solid

Floats = NDArray[np.float32]
Indices = NDArray[np.int32]
FOOT_SHADE = 0.68  # each solid brightens from this at its foot, and a tile from its joints
SHADOW_DEPTH = 0.42
HIDDEN_SCALE = 0.02  # in the lightmap, for the backs of tiles
SIDES, TOP, BOTTOM = range(3)  # the surfaces of a solid, each of which is an island of the lightmap
CAPS = {"none": 0, "top": 1, "both": 2}
ACROSS = np.array([[1, 2], [0, 2], [0, 1]])  # the other two axes, for each axis


class MeshArrays(NamedTuple):
    """The points and faces of a model, or of a part of one."""

    points: Floats
    shades: Floats  # for each point
    corners: Indices  # the points of all faces, in a row
    uvs: Floats  # for each corner: in metres, within its island of the lightmap
    sizes: Indices  # for each face: how many corners it has
    paints: Indices  # for each face
    islands: Indices  # for each face


class Faces(NamedTuple):
    """Faces on one kind of surface of many solids."""

    corners: Indices
    uvs: Floats  # for each corner
    sizes: Indices
    owners: Indices  # the solid of each face
    surfaces: Indices


def surface_of(model: MeshBuilder) -> tuple[MeshArrays, list[str]]:
    """Returns a model's arrays, and its paints in the order of their numbers."""
    paints = list(dict.fromkeys([solid.paint for solid in model.solids] + [sheet.paint for sheet in model.sheets]))
    parts = [Lofts(model.solids).arrays(paints, model.wear)] if model.solids else []
    if model.sheets:
        sheets = _sheets(model.sheets, paints)
        start = sum(len(part.points) for part in parts)
        parts.append(sheets._replace(corners=sheets.corners + start, islands=sheets.islands + 3 * len(model.solids)))
    whole = MeshArrays(*map(np.concatenate, zip(*parts)))
    for axis, at, reach in model.shadows:
        whole.shades[:] *= 1 - SHADOW_DEPTH * np.maximum(1 - np.abs(whole.points[:, axis] - at) / reach, 0) ** 2
    return whole, paints


def bounds_of(model: MeshBuilder) -> Floats:
    """Returns the lowest and the highest corner of the box around a model."""
    points = np.array([point[:] for point in model.points], np.float32)
    return np.array([points.min(axis=0), points.max(axis=0)])


def starts_of(counts: Indices) -> Indices:
    """Returns where each run starts, in a row of runs of these lengths."""
    starts: Indices = counts.cumsum() - counts
    return starts


def dots(first: Floats, second: Floats) -> Floats:
    """Returns the dot product of each pair of rows."""
    products: Floats = np.einsum("ij,ij->i", first, second)
    return products


def cross(first: Floats, second: Floats) -> Floats:
    """Returns the cross product of each pair of rows, several times as fast as numpy's own."""
    x, y, z = first.T
    u, v, w = second.T
    return np.array([y * w - z * v, z * u - x * w, x * v - y * u]).T


def _runs(counts: Indices) -> tuple[Indices, Indices]:
    """Returns each item's run and its place in that run, for a row of runs of these lengths."""
    runs = np.arange(len(counts)).repeat(counts)
    return runs, np.arange(len(runs)) - starts_of(counts)[runs]


def _placed(local: Floats, owners: Indices, shapes: Sequence[Solid | Sheet]) -> tuple[Floats, Floats]:
    """Returns points as the matrices of their shapes place them, and how each shape is scaled along its x and y."""
    distinct = {id(shape.matrix): shape.matrix for shape in shapes}  # tiles share theirs, and reading one is slow
    numbers = {key: number for number, key in enumerate(distinct)}
    columns = np.array([[column[:3] for column in matrix.col] for matrix in distinct.values()], np.float32)
    columns = columns[[numbers[id(shape.matrix)] for shape in shapes]]
    of_points = columns[owners]
    points = np.einsum("ij,ijk->ik", local, of_points[:, :3]) + of_points[:, 3]
    return points, np.sqrt((columns[:, :2] ** 2).sum(axis=2))


class Lofts:
    """The solids of a model, with all their points in one row, ring after ring."""

    def __init__(self, solids: Sequence[Solid]) -> None:
        self.solids = solids
        facts = [(len(each.rings), len(each.rings[0]), CAPS[each.caps], each.paving) for each in solids]
        self.rings, self.sides, self.caps, self.pavings = np.array(facts).T
        self.firsts = starts_of(self.rings * self.sides)
        self.owners = np.arange(len(solids)).repeat(self.rings * self.sides)
        rings = chain.from_iterable(solid.rings for solid in solids)
        self.local = np.fromiter(chain.from_iterable(chain.from_iterable(rings)), np.float32).reshape(-1, 3)
        self.points, self.scales = _placed(self.local, self.owners, solids)

    def arrays(self, paints: list[str], wear: float) -> MeshArrays:
        kinds = [self._quads(), self._caps()]
        faces = Faces(*map(np.concatenate, zip(*kinds)))
        islands = 3 * faces.owners + faces.surfaces
        uvs = faces.uvs
        if self.pavings.any():  # seen from the front, tiles do not overlap
            pavings = self.pavings[faces.owners]
            is_back = faces.surfaces == BOTTOM
            islands = np.where(pavings > 0, is_back - 2 * pavings, islands)  # below 0, apart from the others
            from_front = (self.local[:, :2] * self.scales[self.owners])[faces.corners]
            from_front[is_back.repeat(faces.sizes)] *= (-HIDDEN_SCALE, HIDDEN_SCALE)
            uvs = np.where(pavings.repeat(faces.sizes)[:, None] > 0, from_front, uvs)
        numbers = np.array([paints.index(solid.paint) for solid in self.solids])
        return MeshArrays(
            self.points, self._shades(wear), faces.corners, uvs, faces.sizes, numbers[faces.owners], islands
        )

    def _quads(self) -> Faces:
        """Returns the faces between the rings, unrolled into a grid whose rows and columns fit their largest faces."""
        owners, numbers = _runs((self.rings - 1) * self.sides)
        sides = self.sides[owners]
        ring, side = np.divmod(numbers, sides)
        first = self.firsts[owners] + numbers
        second = first - side + (side + 1) % sides
        corners = np.array([first, second, second + sides, first + sides]).T
        at = self.points[corners]
        edges = (at[:, (1, 2, 3, 0)] - at).reshape(-1, 3)
        below, right, above, left = np.sqrt(dots(edges, edges)).reshape(-1, 4).T
        start, end = _grid_lines(self.sides, owners, side, np.maximum(below, above))
        foot, head = _grid_lines(self.rings, owners, ring, np.maximum(left, right))
        uvs = np.array([start, foot, end, foot, end, head, start, head], np.float32).T.reshape(-1, 2)
        return Faces(corners.ravel(), uvs, np.full(len(owners), 4), owners, np.full(len(owners), SIDES))

    def _caps(self) -> Faces:
        """Returns the tops and bottoms, each projected along the axis on which it is thinnest."""
        owners, is_bottom = _runs(self.caps)
        sizes = self.sides[owners]
        face_of, side = _runs(sizes)
        solid = owners[face_of]
        sides = sizes[face_of]
        places = np.where(is_bottom[face_of], sides - 1 - side, (self.rings[solid] - 1) * sides + side)
        corners = self.firsts[solid] + places
        local = self.local[corners]
        starts = starts_of(sizes)
        spans = np.maximum.reduceat(local, starts) - np.minimum.reduceat(local, starts)
        axes = ACROSS[spans.round(5).argmin(axis=1)[face_of]]
        uvs = local[np.arange(len(local))[:, None], axes] * self.scales[solid]
        return Faces(corners, uvs, sizes, owners, TOP + is_bottom)

    def _shades(self, wear: float) -> Floats:
        """Returns the brightness of each point. It falls towards the foot of each solid, and at random with wear."""
        owners = self.owners
        heights = np.where(self.pavings[owners], self.local[:, 2], self.points[:, 2])
        drops = np.maximum.reduceat(heights, self.firsts)[owners] - heights
        shades: Floats = 1 - (1 - FOOT_SHADE) * drops / (np.maximum.reduceat(drops, self.firsts)[owners] + 1e-4)
        noise = _noise(self.points)
        shades *= 1 - wear * (noise[self.firsts[owners]] + noise) / 2
        return shades


def _grid_lines(counts: Indices, owners: Indices, places: Indices, lengths: Floats) -> tuple[Floats, Floats]:
    """Returns where each quad's row or column starts and ends. Each solid has `counts` of them."""
    firsts = starts_of(counts)[owners]
    widths = np.zeros(counts.sum())
    np.maximum.at(widths, firsts + places, lengths.astype(float))
    lines = widths.cumsum() - widths
    starts = lines[firsts + places] - lines[firsts]
    return starts, starts + widths[firsts + places]


def _sheets(sheets: Sequence[Sheet], paints: list[str]) -> MeshArrays:
    counts = np.array([len(sheet.points) for sheet in sheets])
    owners = np.arange(len(sheets)).repeat(counts)
    local = np.array([point for sheet in sheets for point in sheet.points], np.float32)
    points, scales = _placed(local, owners, sheets)
    shades = np.array([shade for sheet in sheets for shade in sheet.shades or [1] * len(sheet.points)], np.float32)
    polygons = [polygon for sheet in sheets for polygon in sheet.polygons]
    sizes = np.array([len(polygon) for polygon in polygons])
    islands = np.arange(len(sheets)).repeat([len(sheet.polygons) for sheet in sheets])
    corners = np.fromiter(chain.from_iterable(polygons), int) + starts_of(counts)[islands].repeat(sizes)
    numbers = np.array([paints.index(sheet.paint) for sheet in sheets])
    return MeshArrays(
        points, shades, corners, (local[:, :2] * scales[owners])[corners], sizes, numbers[islands], islands
    )


def projected(points: Floats, normals: Floats) -> Floats:
    """Returns each point's place in the plane with that normal, in metres.

    Up a wall is v, and along x on a floor is u.
    """
    x, y, z = normals.T
    across = np.where(np.abs(z) > 0.95, [1 - x * x, -x * y, -x * z], [-y, x, 0 * z]).T
    across /= np.sqrt(dots(across, across))[:, None] + 1e-20
    return np.array([dots(points, across), dots(points, cross(normals, across))]).T


def _noise(points: Floats) -> Floats:
    """Returns a value from 0 to 1 for each place.

    The offset keeps round coordinates away from the edges of the centimetre grid.
    """
    cells = np.floor(points * 100 + 0.318).astype(np.int64) @ np.array([73_856_093, 19_349_663, 83_492_791])
    noise: Floats = ((cells % 65_521) ** 2 % 251 / 250).astype(np.float32)
    return noise
