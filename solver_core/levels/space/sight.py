"""Which straight lines a level's colliders stop, with its gates shut or open."""

from collections.abc import Collection
from typing import Any

import numpy as np

from ..world import NO_GATE, NO_TRIANGLES, Floats, Indices, Mask, World, transformed
from .places import NO_SOLID

TESTS_AT_ONCE = 1 << 15  # pairs of a line and a triangle
FEWEST_TRIANGLES_AT_ONCE = 8
EDGE_TOLERANCE = 1e-7  # so that no line slips between two triangles


class Sight:
    """A level's triangles, largest first. Pieces hide nothing: where one is in the way of a cell, it is itself what a
    player aims at.
    """

    def __init__(self, world: World) -> None:
        parts = [(NO_TRIANGLES, NO_SOLID, NO_GATE, False)]
        for number, solid in enumerate(world.solids):
            triangles = NO_TRIANGLES if solid.is_loose else solid.all_triangles()
            parts.append((triangles, number, solid.gate, False))
            if solid.gate != NO_GATE:
                parts.append((transformed(triangles, solid.motions[-1]), number, solid.gate, True))
        all_triangles, *details = zip(*parts)
        triangles = np.concatenate(all_triangles)
        areas = np.linalg.norm(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]), axis=1)
        order = np.argsort(-areas, kind="stable")[: np.count_nonzero(areas > 1e-10)]  # walls first: they stop most
        counts = list(map(len, all_triangles))
        self._solids, self._gates, self._are_open = (np.repeat(values, counts)[order] for values in details)
        self._triangles = triangles[order]
        self._lows = self._triangles.min(axis=1).T.copy()
        self._highs = self._triangles.max(axis=1).T.copy()
        self._gate_count = len(world.gates)
        self._control_keys = np.array([control_key(*solid.control) if solid.control else -1 for solid in world.solids])

    def near(self, low: Floats, high: Floats) -> Indices:
        """The triangles that may reach into a box."""
        found = np.flatnonzero((self._lows[1] <= high[1]) & (self._highs[1] >= low[1]))
        return self._within(found, low, high)

    def gates_among(self, triangles: Indices) -> frozenset[int]:
        return frozenset(self._gates[triangles].tolist()) - {NO_GATE}

    def without_controls_of(self, puzzle: int, triangles: Indices) -> Indices:
        """Returns those triangles on which a click is no click on that puzzle."""
        return triangles[self._control_keys[self._solids[triangles]] >> 20 != puzzle]

    def standing(self, triangles: Indices, opened: Collection[int], may_be_shut: bool = False) -> Indices:
        """Returns those triangles that are there once the gates `opened` have opened.

        With `may_be_shut` such a gate may be in any pose, and so none of its triangles is sure to be there.
        """
        has_opened = np.zeros(self._gate_count + 1, bool)  # NO_GATE is the last
        has_opened[list(opened)] = True
        moved = has_opened[self._gates[triangles]]
        is_there = moved == self._are_open[triangles]
        return triangles[is_there & ~moved if may_be_shut else is_there]

    def obstacles(self, starts: Floats, ends: Floats, triangles: Indices, aimed_at: Indices | None = None) -> Indices:
        """Returns, for each line, a solid that one of `triangles` belongs to and that stops it, or NO_SOLID.

        `aimed_at` has the `control_key` of each line's control, whose own colliders do not stop that line.
        """
        found = np.full(len(starts), NO_SOLID)
        if not len(starts):
            return found
        triangles = self._within(triangles, np.minimum(starts, ends).min(axis=0), np.maximum(starts, ends).max(axis=0))
        lines = np.arange(len(starts))
        middle = starts[0]  # far from the origin, the products below would lose their digits
        while len(lines) and len(triangles):
            count = max(FEWEST_TRIANGLES_AT_ONCE, TESTS_AT_ONCE // len(lines))
            some, triangles = np.split(triangles, [count])
            hits = _crosses(starts[lines] - middle, ends[lines] - middle, self._triangles[some] - middle)
            if aimed_at is not None:
                hits &= aimed_at[lines, None] != self._control_keys[self._solids[some]]
            is_stopped = hits.any(axis=1)
            found[lines[is_stopped]] = self._solids[some[hits[is_stopped].argmax(axis=1)]]
            lines = lines[~is_stopped]
        return found

    def _within(self, triangles: Indices, low: Floats, high: Floats) -> Indices:
        inside = (self._lows[:, triangles] <= high[:, None]) & (self._highs[:, triangles] >= low[:, None])
        return triangles[inside.all(axis=0)]


def control_key(puzzle: int, control: Any) -> Any:
    """One number for a control of a puzzle, or an array of them for an array of controls."""
    return puzzle << 20 | control


def _crosses(starts: Floats, ends: Floats, triangles: Floats) -> Mask:
    """Whether each line crosses each triangle: its ends lie on both sides of the plane, and it passes all three
    edges on the same side. In Plücker coordinates both tests are products of matrices.
    """
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    offsets = (normals * triangles[:, 0]).sum(axis=1)
    passes_plane = (starts @ normals.T - offsets) * (ends @ normals.T - offsets) < 0
    following = triangles[:, [1, 2, 0]]
    edges = np.concatenate([np.cross(triangles, following), following - triangles], axis=2)
    sides = np.hstack([ends - starts, np.cross(starts, ends)]) @ edges.transpose(1, 2, 0)
    return passes_plane & ((sides.min(axis=0) > -EDGE_TOLERANCE) | (sides.max(axis=0) < EDGE_TOLERANCE))
