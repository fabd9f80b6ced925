"""Renders a preview through an artist's camera, twice. It needs a real window, with the extension installed:

blender --python tests/window/preview_from_own_camera.py
"""

import sys
import time
from math import radians
from pathlib import Path

import bpy

sys.path.insert(0, str(Path(__file__).parent))
from driver import ops, run

PATIENCE = 240  # seconds


def shown_previews():
    areas = (area for window in bpy.context.window_manager.windows for area in window.screen.areas)
    images = (area.spaces.active.image for area in areas if area.type == "IMAGE_EDITOR")
    return [image for image in images if image and image.name == "Puzzle Room Preview"]


def render(width):
    """Blender goes on calling this script meanwhile, so its window is not frozen."""
    options = bpy.context.scene.puzzle_rooms.preview
    options.preview_width = width
    options.preview_height = width * 3 // 4
    options.samples = 2
    began = last = time.monotonic()
    ops.render_preview("INVOKE_DEFAULT")
    pauses = [time.monotonic() - began]
    while [image.size[0] for image in shown_previews()] != [width]:
        assert last - began < PATIENCE, "no picture was shown"
        last = time.monotonic()
        yield
        pauses.append(time.monotonic() - last)
    print(f"the click took {pauses[0]:.2f} s, and {len(pauses)} ticks followed, at most {max(pauses):.2f} s apart")


def steps():
    scene = bpy.context.scene
    scene.puzzle_rooms.count = 1
    scene.puzzle_rooms.seed = "vault"
    ops.generate()
    root = next(obj for obj in scene.objects if "puzzle_room" in obj)
    camera = bpy.data.objects.new("Low Shot", bpy.data.cameras.new("Low Shot"))
    scene.collection.objects.link(camera)
    camera.parent = root
    camera.location = (-2.4, -4.2, 0.7)
    camera.data.lens = 22
    camera.rotation_euler = (radians(98), 0, radians(-30))
    bpy.context.view_layer.objects.active = root
    yield
    before = set(scene.objects), scene.camera, scene.render.engine, scene.render.resolution_x
    yield from render(64)
    yield from render(400)
    assert (set(scene.objects), scene.camera, scene.render.engine, scene.render.resolution_x) == before
    assert len([image for image in bpy.data.images if image.name.startswith("Puzzle Room Preview")]) == 1


run(steps())
