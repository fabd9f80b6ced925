"""Draws what Check Level found over the viewport: the floor by the stage at which it opens, the route, and a fault."""

from collections.abc import Iterable, Iterator, Sequence
from colorsys import hsv_to_rgb
from dataclasses import dataclass, field
from itertools import chain, pairwise
from math import cos, sin, tau
from typing import Any

import bpy
from bpy.types import Object
from mathutils import Vector

from ...solver_core.levels.proof.result import Proof, Waypoint
from ..common.state import State, Until
from ..levels.checking.report import LevelReport, report_of
from . import viewport

Colour = tuple[float, float, float, float]
ROUTE: Colour = (1, 1, 1, 1)
HIDDEN_ROUTE: Colour = (1, 1, 1, 0.35)  # behind a wall
FAULT: Colour = (1, 0.12, 0.1, 1)
FLOOR_ALPHA = 0.4
FIRST_HUE = 0.38  # green; each stage turns on from there
HUE_STEP = 0.17
TILE_SHARE = 0.44  # of the distance between tiles, from a tile's middle to its edge
FLOOR_LIFT = 0.05
LINE_LIFT = 0.12
LINE_PIXELS = 4
JUMP_SEGMENTS = 12


def stage_colour(stage: int) -> Colour:
    """The colour of the floor that opens once so many puzzles of the route are solved. Red is kept for faults."""
    hue = 0.1 + (FIRST_HUE - 0.1 + stage * HUE_STEP) % 0.76
    return (*hsv_to_rgb(hue, 0.8, 1), FLOOR_ALPHA)


@dataclass
class ProofOverlay(State):
    """The overlay of one level. It exists while it is shown."""

    until = Until.UNDO
    level: int  # the session uid of its root
    name: str
    _handler: object = None
    _batches: dict[object, Any] = field(default_factory=dict)

    @classmethod
    def show(cls, root: Object) -> None:
        cls.drop()
        overlay = cls(root.session_uid, root.name).install()
        overlay._handler = bpy.types.SpaceView3D.draw_handler_add(overlay._draw, (), "WINDOW", "POST_VIEW")
        viewport.redraw("WINDOW", "UI")

    def close(self) -> None:
        bpy.types.SpaceView3D.draw_handler_remove(self._handler, "WINDOW")
        viewport.redraw("WINDOW", "UI")

    def _root(self) -> Object | None:
        objects = bpy.context.scene.objects
        root: Object | None = objects.get(self.name)
        if root is None or root.session_uid != self.level:  # it was renamed, or this is another scene
            root = next((obj for obj in objects if obj.session_uid == self.level), None)
            self.name = root.name if root else self.name
        return root

    def _draw(self) -> None:
        import gpu

        root = self._root()
        report = root and report_of(root)
        if not report or not bpy.context.space_data.overlay.show_overlays:  # type: ignore[attr-defined]
            return
        gpu.state.blend_set("ALPHA")
        with gpu.matrix.push_pop():  # type: ignore[attr-defined]
            gpu.matrix.multiply_matrix(root.matrix_world)
            if report.proof and not report.is_outdated:
                gpu.state.depth_test_set("NONE")
                self._draw_lines("route", _way_lines(report.proof.route), HIDDEN_ROUTE)
                gpu.state.depth_test_set("LESS_EQUAL")
                if report.proof.floor:  # there is none if Spawn hangs in the air
                    self._draw_floor(report.proof)
                self._draw_lines("route", _way_lines(report.proof.route), ROUTE)
            gpu.state.depth_test_set("NONE")  # a fault shows through walls, and stays while it is being mended
            self._draw_lines(report.shown_fault, _fault_lines(report), FAULT)
        gpu.state.blend_set("NONE")

    def _draw_floor(self, proof: Proof) -> None:
        import gpu
        from gpu_extras.batch import batch_for_shader

        shader = gpu.shader.from_builtin("FLAT_COLOR")
        if "floor" not in self._batches:
            self._batches["floor"] = batch_for_shader(shader, "TRIS", _tiles(proof))
        self._batches["floor"].draw(shader)

    def _draw_lines(self, key: object, lines: Iterable[Vector], colour: Colour) -> None:
        """`lines` yields the ends of lines. It is read only the first time."""
        import gpu
        from gpu_extras.batch import batch_for_shader

        shader = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
        if key not in self._batches:
            self._batches[key] = batch_for_shader(shader, "LINES", {"pos": [end[:] for end in lines]})
        shader.bind()
        shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])  # type: ignore[index]
        for pixels, each in ((LINE_PIXELS + 3, (0, 0, 0, colour[3] ** 2)), (LINE_PIXELS, colour)):
            shader.uniform_float("lineWidth", pixels * bpy.context.preferences.system.ui_scale)
            shader.uniform_float("color", each)
            self._batches[key].draw(shader)


def _tiles(proof: Proof) -> dict[str, Any]:
    import numpy as np

    corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, -1, 0), (1, 1, 0), (-1, 1, 0)])
    middles = np.array([tile.middle for tile in proof.floor]).reshape(-1, 1, 3)
    points = middles + corners * TILE_SHARE * proof.tile_size + (0, 0, FLOOR_LIFT)
    palette = np.array([stage_colour(stage) for stage in range(len(proof.order) + 2)], np.float32)
    colours = palette[[tile.stage for tile in proof.floor]].repeat(len(corners), axis=0)
    return {"pos": points.reshape(-1, 3).astype(np.float32), "color": colours}


def _way_lines(way: Sequence[Waypoint]) -> Iterator[Vector]:
    """Yields the ends of the lines along a way. A jump is an arc, and a puzzle's stop has a ring."""
    lift = Vector((0, 0, LINE_LIFT))
    for before, after in pairwise(way):
        start = Vector(before.point) + lift
        end = Vector(after.point) + lift
        if after.solves is not None:
            yield from _ring(end, 0.35)
        elif before.jumps:
            shares = (segment / JUMP_SEGMENTS for segment in range(JUMP_SEGMENTS + 1))
            arc = [start.lerp(end, share) + Vector((0, 0, 3 * share * (1 - share))) for share in shares]
            yield from chain.from_iterable(pairwise(arc))
        else:
            yield from (start, end)


def _fault_lines(report: LevelReport) -> Iterator[Vector]:
    """Yields the ends of the lines that mark the fault that is shown: a ring with a pole, and the way there."""
    for fault in report.faults[report.shown_fault : report.shown_fault + 1]:
        yield from _way_lines(fault.way)
        if fault.point:
            point = Vector(fault.point)
            yield from _ring(point + Vector((0, 0, LINE_LIFT)), 0.6)
            yield from (point, point + Vector((0, 0, 2)))


def _ring(middle: Vector, radius: float) -> Iterator[Vector]:
    points = [middle + radius * Vector((cos(tau * step / 24), sin(tau * step / 24), 0)) for step in range(25)]
    return chain.from_iterable(pairwise(points))
