"""Tints what is hovered, hinted at or in the way. It draws the objects' own meshes, so it suits any kit."""

from __future__ import annotations

from typing import Any

import gpu
import numpy as np
from bpy.types import Context, Mesh, Object
from gpu_extras.batch import batch_for_shader
from mathutils import Euler, Matrix

from ...solver_core.play.referee import Thing
from ..kit.meshing import read
from .hud import TONES
from .sitting import Sitting

HOVER, GLOW = (1.0, 1.0, 1.0, 0.1), (0.3, 1.0, 0.6, 1.0)


class Highlights:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self._batches: dict[int, Any] = {}

    def draw(self, context: Context) -> None:
        game = self.sitting.game
        notice, colour = game.notice, TONES[game.notice.tone]
        gpu.state.blend_set("ALPHA")
        gpu.state.face_culling_set("BACK")
        with gpu.matrix.push_pop_projection():
            nearer = gpu.matrix.get_projection_matrix()
            nearer[2][3] += 0.002 * nearer[2][3] if context.region_data.is_perspective else -1e-5
            gpu.matrix.load_projection_matrix(nearer)  # so that a tint wins over the surface that it lies on
            gpu.state.depth_test_set("LESS_EQUAL")
            if game.hovered:
                self._tint_thing(game.hovered, HOVER)
            for obj in filter(None, map(game.performer.object, game.layout.beacons())):
                self._tint(obj, obj.matrix_world, GLOW)
            for depth_test, strength in (("LESS_EQUAL", 0.2), ("NONE", 0.06)):  # it shows through what hides it
                gpu.state.depth_test_set(depth_test)  # type: ignore[arg-type]
                for thing in notice.things:
                    self._tint_thing(thing, (*colour, strength))
            gpu.state.depth_test_set("LESS_EQUAL")
            for name, (location, rotation, scale) in notice.trail.items():
                if (obj := game.performer.object(name)) and obj.parent:
                    there = obj.parent.matrix_world @ Matrix.LocRotScale(location, Euler(rotation), scale)
                    self._tint(obj, there, (*colour, 0.08))
        gpu.state.depth_test_set("NONE")
        gpu.state.face_culling_set("NONE")
        gpu.state.blend_set("NONE")

    def _tint_thing(self, thing: Thing, colour: tuple[float, ...]) -> None:
        game = self.sitting.game
        for name in (game.names[thing], *game.children[game.names[thing]]):
            if obj := game.performer.object(name):
                self._tint(obj, obj.matrix_world, colour)

    def _tint(self, obj: Object, matrix: Matrix, colour: tuple[float, ...]) -> None:
        if not isinstance(mesh := obj.data, Mesh):
            return
        shader = gpu.shader.from_builtin("UNIFORM_COLOR")
        if mesh.session_uid not in self._batches:
            corners = read(mesh.loop_triangles, "vertices", 3, np.int32).ravel()
            points = read(mesh.vertices, "co", 3)[corners]
            self._batches[mesh.session_uid] = batch_for_shader(shader, "TRIS", {"pos": points}) if len(points) else None
        if batch := self._batches[mesh.session_uid]:
            with gpu.matrix.push_pop():
                gpu.matrix.multiply_matrix(matrix)
                shader.uniform_float("color", colour)
                batch.draw(shader)
