"""Tints what is hovered, hinted at or in the way. It draws the objects' own meshes, so it suits any kit."""

from itertools import product
from typing import Any

import gpu
import numpy as np
from bpy.types import Context, Mesh, Object
from gpu_extras.batch import batch_for_shader
from mathutils import Euler, Matrix

from ...solver_core.interface.roles import PartRef
from ..kit.meshes.meshing import read
from .hud import TONES
from .play_mode import PlayMode

OUTLINE_PIXELS = 3
HOVER = (1.0, 1.0, 1.0, 0.1)
GLOW = (0.3, 1.0, 0.6, 1.0)


class Highlights:
    def __init__(self, play_mode: PlayMode) -> None:
        self.play_mode = play_mode
        self._batches: dict[int, Any] = {}

    def draw(self, context: Context) -> None:
        projection = gpu.matrix.get_projection_matrix()
        gpu.state.blend_set("ALPHA")
        gpu.state.depth_test_set("LESS_EQUAL")
        try:
            self._outline(context, projection)
            nearer = projection.copy()  # so that a tint wins over the surface that it lies on
            nearer[2][3] += 0.002 * nearer[2][3] if context.region_data.is_perspective else -1e-5
            gpu.matrix.load_projection_matrix(nearer)
            self._surfaces()
        finally:
            gpu.matrix.load_projection_matrix(projection)
            gpu.state.depth_test_set("NONE")
            gpu.state.face_culling_set("NONE")
            gpu.state.blend_set("NONE")

    def _outline(self, context: Context, projection: Matrix) -> None:
        """Outlines what the notice points at.

        Back faces, shifted a few pixels each way, show only around a thing, and that reads on any paint.
        """
        notice = self.play_mode.game.notice
        region = context.region
        reach = 2 * OUTLINE_PIXELS * context.preferences.system.ui_scale
        gpu.state.face_culling_set("FRONT")
        across = reach / region.width
        up = reach / region.height
        for x, y in product((-across, across), (-up, up)):
            gpu.matrix.load_projection_matrix(Matrix.Translation((x, y, 0)) @ projection)
            for thing in notice.things:
                self._tint_thing(thing, (*TONES[notice.tone], 1))

    def _surfaces(self) -> None:
        game = self.play_mode.game
        notice = game.notice
        colour = TONES[notice.tone]
        gpu.state.face_culling_set("BACK")
        if game.hovered:
            self._tint_thing(game.hovered, HOVER)
        for obj in filter(None, map(game.player.object, game.layout.beacons())):
            self._tint(obj, obj.matrix_world, GLOW)
        for name, (location, rotation, scale) in notice.trail.items():
            if (obj := game.player.object(name)) and obj.parent:
                there = obj.parent.matrix_world @ Matrix.LocRotScale(location, Euler(rotation), scale)
                self._tint(obj, there, (*colour, 0.12))
        gpu.state.depth_test_set("NONE")  # a hint or a blocker shows through what hides it
        for thing in notice.things:
            self._tint_thing(thing, (*colour, 0.15))

    def _tint_thing(self, thing: PartRef, colour: tuple[float, ...]) -> None:
        game = self.play_mode.game
        for name in (game.names[thing], *game.children[game.names[thing]]):
            if obj := game.player.object(name):
                self._tint(obj, obj.matrix_world, colour)

    def _tint(self, obj: Object, matrix: Matrix, colour: tuple[float, ...]) -> None:
        if not isinstance(mesh := obj.data, Mesh):
            return
        shader = gpu.shader.from_builtin("UNIFORM_COLOR")
        if mesh.session_uid not in self._batches:
            corners = read(mesh.loop_triangles, "vertices", 3, np.int32).ravel()
            points: Any = read(mesh.vertices, "co", 3)[corners]
            self._batches[mesh.session_uid] = batch_for_shader(shader, "TRIS", {"pos": points}) if len(points) else None
        if batch := self._batches[mesh.session_uid]:
            gpu.matrix.push()
            gpu.matrix.multiply_matrix(matrix)
            shader.uniform_float("color", colour)
            batch.draw(shader)
            gpu.matrix.pop()
