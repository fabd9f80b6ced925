"""Makes a wall lever from a kit, and plays it. It needs a real window, with the extension installed:

blender --python tests/window/wall_lever_from_kit.py
"""

import sys
import time
from math import radians
from pathlib import Path

import bpy
from mathutils import Euler, Matrix

sys.path.insert(0, str(Path(__file__).parent))
from driver import in_viewport, module, ops, run

PIVOT = (0, -0.1, 1.15)
LABEL = (0, -0.105, 1.62)


def make_plate():
    ops.new_kit()
    plate = bpy.data.objects["wall_lever"]
    bpy.ops.mesh.primitive_cylinder_add(vertices=8, radius=0.5, depth=1, location=(0, 0, 0))
    model = bpy.context.object
    model.data.transform(Matrix.LocRotScale((0, -0.05, 1.3), Euler((radians(90), 0, 0)), (0.55, 1.1, 0.1)))
    plate.data = model.data
    bpy.data.objects.remove(model)
    sockets = {empty.name.partition(".")[0]: empty for empty in plate.children}
    sockets["pivot"].location = PIVOT
    sockets["label"].location = LABEL
    return plate


def steps():
    panel = bpy.context.scene.puzzle_rooms
    panel.count = 1
    panel.seed = "vault"
    with in_viewport():
        ops.generate()
        root = bpy.context.object
        plate = make_plate()
        panel.look.switches_on = "WALL"
        bpy.context.view_layer.objects.active = root
        ops.restyle(scope="ALL")
    yield
    parts = {obj.get("puzzle_part"): obj for obj in root.children_recursive}
    lever = parts["Lever_A"]
    handle = parts["Lever_A_Handle"]
    assert lever.location.y == 0 and abs(lever.dimensions.x - plate.dimensions.x) < 1e-3
    assert max(abs(a - b) for a, b in zip(handle.location, PIVOT)) < 1e-5
    with in_viewport():
        ops.play("INVOKE_DEFAULT")
    module("addon.play.play_mode").PlayMode.current().game.session.move(0)
    began = time.monotonic()
    while abs(handle.rotation_euler.x - radians(90 + 38)) > 1e-4:
        assert time.monotonic() - began < 30, "the handle did not swing"
        yield
    assert max(abs(a - b) for a, b in zip(handle.location, PIVOT)) < 1e-5
    yield


run(steps())
