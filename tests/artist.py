"""What an artist does, for the add-on's tests."""

import time

import bpy

from puzzle_rooms.addon.jobs import background
from puzzle_rooms.addon.jobs.background import BackgroundState
from puzzle_rooms.addon.rooms.scene_index import SceneIndex

ops = bpy.ops.puzzle_rooms
CLICK = ("EXEC_DEFAULT", True)  # pushes an undo step, as a button does


def panel():
    return bpy.context.scene.puzzle_rooms


def rooms():
    return SceneIndex(bpy.context.scene).rooms


def ids():
    return [room.puzzle.id for room in rooms()]


def generate(mode="classic", count=1, seed="vault", **settings):
    panel().mode, panel().count, panel().seed = mode.upper(), count, seed
    panel().write(settings)
    bpy.ops.ed.undo_push()
    assert ops.generate(*CLICK) == {"FINISHED"}
    return rooms()


def start_in_worker(work, label="Work"):
    background.run(bpy.context, label, work._replace(quick_to_try=False))


def finish():
    """Waits for the work in hand. Timers do not run without a window."""
    while background.tick() is not None:
        time.sleep(0.01)
    return BackgroundState.get().outcome


def choose(room):
    bpy.context.view_layer.objects.active = room.root


def part(room, name):
    return SceneIndex(bpy.context.scene).members(room).parts[name]


def dress(parent, name="Barrel"):
    obj = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    bpy.context.scene.collection.objects.link(obj)
    obj.parent = parent
    obj.location = (1, 2, 3)
    return obj


def where(obj):
    bpy.context.view_layer.update()
    return [round(value, 3) for row in obj.matrix_world for value in row]


def data_blocks():
    kinds = ("objects", "meshes", "materials", "lights", "collections", "curves", "actions")
    return [block for kind in kinds for block in getattr(bpy.data, kind)]
