"""Makes a model fit for a game, as arrays: with weighted normals, two UV maps, and shading in corners."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np

from .lettering import stamp_labels
from .mesh_builder import MeshBuilder, Point
from .surfaces import Floats, Indices, cross, dots, projected, starts_of, surface_of

SMOOTH_WITHIN = cos(radians(52))  # takes in a bevel's 45 degrees


class FinishedModel(NamedTuple):
    """All that a mesh is made from."""

    points: Floats
    corners: Indices  # the points of all faces, in a row
    sizes: Indices  # for each face: how many corners it has
    slots: Indices  # for each face: the number of its paint
    metre_uvs: Floats  # these four are for each corner
    lightmap_uvs: Floats
    shades: Floats
    normals: Floats
    paints: Sequence[str]
    area: float

    def placed(self, location: Point, turn: float) -> FinishedModel:
        """Returns the model turned about z, in radians, and then moved."""
        rotation = np.array([[cos(turn), sin(turn), 0], [-sin(turn), cos(turn), 0], [0, 0, 1]], np.float32)
        points = self.points @ rotation + np.array(location, np.float32)
        return self._replace(points=points, normals=self.normals @ rotation)


def finished_model(model: MeshBuilder, backwards: bool = False) -> FinishedModel:
    """Finishes a model. Labels that are `backwards` read well once it is mirrored."""
    stamp_labels(model, backwards)
    (points, shades, corners, uvs, sizes, slots, islands), paints = surface_of(model)
    at = points[corners]
    normals, areas = _face_normals(at, sizes)
    normals = normals.repeat(sizes, axis=0)
    return FinishedModel(
        points,
        corners,
        sizes,
        slots,
        projected(at, normals),
        packed(uvs, islands.repeat(sizes)),
        shades[corners],
        _weighted_normals(normals, areas.repeat(sizes), corners),
        paints,
        float(areas.sum()),
    )


def joined(models: Sequence[FinishedModel]) -> FinishedModel:
    """Returns one model of them all, with their points and faces in this order."""
    paints = list(dict.fromkeys(paint for model in models for paint in model.paints))
    starts = starts_of(np.array([len(model.points) for model in models]))
    lightmaps = np.concatenate([model.lightmap_uvs for model in models])
    areas = [model.area for model in models]
    return FinishedModel(
        np.concatenate([model.points for model in models]),
        np.concatenate([model.corners + start for model, start in zip(models, starts)]),
        np.concatenate([model.sizes for model in models]),
        np.concatenate([np.array(list(map(paints.index, model.paints)))[model.slots] for model in models]),
        np.concatenate([model.metre_uvs for model in models]),
        shared_lightmap(lightmaps, [len(model.corners) for model in models], areas),
        np.concatenate([model.shades for model in models]),
        np.concatenate([model.normals for model in models]),
        paints,
        sum(areas),
    )


def shared_lightmap(uvs: Floats, corners: Sequence[int], areas: Sequence[float]) -> Floats:
    """Gives each of several meshes, with so many corners, a part of one lightmap as large as its surface needs."""
    owners = np.arange(len(areas)).repeat(corners)
    return packed(uvs * np.sqrt(areas, dtype=np.float32)[owners, None], owners)


def _face_normals(at: Floats, sizes: Indices) -> tuple[Floats, Floats]:
    """Returns each face's normal and area, from the places of its corners. A face without area looks up."""
    starts = starts_of(sizes)
    spokes = at - at[starts].repeat(sizes, axis=0)  # a face's first is zero, so no triangle spans two faces
    normals = np.add.reduceat(cross(spokes, np.concatenate([spokes[1:], spokes[:1]])), starts)
    lengths = np.sqrt(dots(normals, normals))
    normals[lengths == 0] = (0, 0, 1)
    return normals / np.where(lengths, lengths, 1)[:, None], lengths / 2


def _weighted_normals(normals: Floats, areas: Floats, vertex_of: Indices) -> Floats:
    """Leans each corner's normal to the largest faces around it, so flat faces stay flat and bevels catch the light."""
    order = vertex_of.argsort(kind="stable")
    vertices = vertex_of[order]
    normals = normals.take(order, axis=0)
    weighted: Floats = normals * (areas[order, None] + np.float32(1e-12))
    total = weighted.copy()
    for step in range(1, int(np.bincount(vertex_of).max())):
        is_smooth = (vertices[:-step] == vertices[step:]) & (dots(normals[:-step], normals[step:]) > SMOOTH_WITHIN)
        total[:-step] += np.where(is_smooth[:, None], weighted[step:], 0)
        total[step:] += np.where(is_smooth[:, None], weighted[:-step], 0)
    weighted[order] = total / np.sqrt(dots(total, total))[:, None]
    return weighted


def packed(uvs: Floats, islands: Indices) -> Floats:
    """Shelves the islands, tallest first, into the unit square."""
    order = islands.argsort(kind="stable")
    in_order = islands[order]
    starts = np.concatenate([[True], in_order[1:] != in_order[:-1]]).nonzero()[0]
    sorted_uvs = uvs.take(order, axis=0)
    lows = np.minimum.reduceat(sorted_uvs, starts)
    sizes = np.maximum.reduceat(sorted_uvs, starts) - lows
    margin = 0.01 * float(sizes[:, 0] @ sizes[:, 1]) ** 0.5
    sizes += margin
    side = max(1.1 * float(sizes[:, 0] @ sizes[:, 1]) ** 0.5, float(sizes[:, 0].max()))
    tallest_first = (-sizes[:, 1].round(4)).argsort(kind="stable")
    places = np.empty_like(lows)
    places[tallest_first], height = _shelved(sizes[tallest_first].tolist(), side)
    shifts = (places - lows).take(in_order[starts].searchsorted(islands), axis=0)
    shelved: Floats = (uvs + shifts + margin / 2) / np.float32(max(side, height))
    return shelved


def _shelved(sizes: Sequence[Sequence[float]], side: float) -> tuple[list[tuple[float, float]], float]:
    """Returns the corners of rectangles that fill shelves of this width in their order, and the height of it all."""
    places = []
    x = 0.0
    y = 0.0
    shelf = 0.0
    for width, height in sizes:
        if x + width > side:
            x = 0.0
            y += shelf
            shelf = 0.0
        places.append((x, y))
        x += width
        shelf = max(shelf, height)
    return places, y + shelf
