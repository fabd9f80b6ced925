"""Moves a cube while a level is generated. Adjust Last Operation must close, or using it would undo the level.

It is run like win_every_mode.py.
"""

import sys
from pathlib import Path

import bpy

sys.path.insert(0, str(Path(__file__).parent))
from driver import clear_the_scene, in_viewport, module, ops, run, tap, wait, window


def can_adjust():
    area = next(area for area in window().screen.areas if area.type == "VIEW_3D")
    return any(region.type == "HUD" and region.height > 1 for region in area.regions)


def steps():
    yield from clear_the_scene()
    bpy.ops.mesh.primitive_cube_add("EXEC_DEFAULT", True, location=(0, -40, 0))
    with in_viewport():
        ops.generate_level("INVOKE_DEFAULT", True, plan="LINE")
    yield from tap("G")
    yield from tap("RET")
    yield from wait(0.1)
    assert can_adjust()
    while module("addon.jobs.background").BackgroundState.get().running:
        yield
    yield from wait(0.3)
    assert len(bpy.context.scene.objects) > 1 and not can_adjust()
    yield from tap("Z", ctrl=True)
    yield from wait(0.3)
    assert bpy.context.scene.objects.keys() == ["Cube"]
    print("Adjust Last Operation has closed, and the level is one undo step")


run(steps())
