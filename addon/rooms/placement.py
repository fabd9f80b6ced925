"""Finds free ground for new rooms: side by side from the 3D cursor, clear of those that stand already."""

from __future__ import annotations

from typing import NamedTuple

from mathutils import Matrix, Vector

from ..layouts import layout_of
from ..layouts.parts import Extent
from .scene_index import SceneIndex, world_matrix

MARGIN = 1.0  # beyond the inside of a room: its walls, and half of the gap to the next
ROW_LENGTH = 60.0


class Footprint(NamedTuple):
    left: float
    right: float
    front: float
    back: float

    @classmethod
    def under(cls, extent: Extent, matrix: Matrix) -> Footprint:
        corners = [
            matrix @ Vector((x, y, 0))
            for x in (extent.left - MARGIN, extent.right + MARGIN)
            for y in (-extent.depth - MARGIN, MARGIN)
        ]
        xs, ys = [corner.x for corner in corners], [corner.y for corner in corners]
        return cls(min(xs), max(xs), min(ys), max(ys))

    def overlaps(self, other: Footprint) -> bool:
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > 0.01 and min(self.back, other.back) - max(self.front, other.front) > 0.01


class RoomPlacer:
    def __init__(self, scene_index: SceneIndex) -> None:
        self.start = scene_index.scene.cursor.location.copy()
        self.next, units = self.start.copy(), scene_index.scene.unit_settings
        self.metre = 1 if units.system == "NONE" else round(1 / units.scale_length, 4)  # in the scene's units
        self.taken = [
            Footprint.under(layout_of(puzzle, room.look).extent(), world_matrix(room.root))
            for room, puzzle in scene_index.puzzles.items()
        ]

    def claim(self, extent: Extent) -> Vector:
        """Where the root of a room of this size can go."""
        while True:
            plot = Footprint.under(extent, Matrix.Translation(self.next) @ Matrix.Scale(self.metre, 4))
            blocker = next(filter(plot.overlaps, reversed(self.taken)), None)
            if blocker is None:
                self.taken.append(plot)
                return self.next.copy()
            self.next.x += blocker.right - plot.left
            if self.next.x > self.start.x + ROW_LENGTH * self.metre:
                self.next.x = self.start.x
                self.next.y += (extent.depth + 4 * MARGIN) * self.metre
