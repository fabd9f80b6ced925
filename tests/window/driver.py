"""Drives a real Blender window for the scripts beside this one. Each `yield` of theirs lets the window run."""

import os
import sys
import time
import traceback
from importlib import import_module

import bpy
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Vector

ADDON = next(name for name in bpy.context.preferences.addons.keys() if name.endswith("puzzle_rooms"))  # noqa: SIM118
ops = bpy.ops.puzzle_rooms


def module(name):
    return import_module(f"{ADDON}.{name}")


def window():
    return bpy.context.window_manager.windows[0]


def view():
    area = next(area for area in window().screen.areas if area.type == "VIEW_3D")
    return next(region for region in area.regions if region.type == "WINDOW")


def in_viewport():
    area = next(area for area in window().screen.areas if area.type == "VIEW_3D")
    return bpy.context.temp_override(window=window(), area=area, region=view())


def send(kind, value, spot, **modifiers):
    window().event_simulate(kind, value, x=round(spot[0]), y=round(spot[1]), **modifiers)
    yield


def tap(kind, spot=None, **modifiers):
    spot = spot or (view().x + view().width / 2, view().y + 200)
    yield from send("MOUSEMOVE", "NOTHING", spot)
    yield from send(kind, "PRESS", spot, **modifiers)
    yield from send(kind, "RELEASE", spot, **modifiers)


def wait(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        yield


def on_screen(point):
    return location_3d_to_region_2d(view(), view().data, point) + Vector((view().x, view().y))


def clear_the_scene():
    yield from tap("ESC")  # the splash screen
    bpy.data.batch_remove(list(bpy.data.objects))


def run(steps):
    """Advances a generator on each tick of a timer, then ends Blender with status 0, or 1 after an error."""

    def step():
        try:
            with bpy.context.temp_override(window=window()):
                next(steps)
            return 0.03
        except StopIteration:
            status = 0
        except Exception:  # Blender would only print it, and stay open
            traceback.print_exc()
            status = 1
        sys.stdout.flush()
        os._exit(status)

    bpy.app.timers.register(step, first_interval=1, persistent=True)
