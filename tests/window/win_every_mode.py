"""Wins a room of each mode with simulated mouse events. It needs a real window, with the extension installed:

blender --enable-event-simulate --python tests/window/win_every_mode.py
"""

import sys
from pathlib import Path

import bpy
from mathutils import Vector

sys.path.insert(0, str(Path(__file__).parent))
from driver import clear_the_scene, module, on_screen, ops, run, send, tap, wait


def play_mode():
    return module("addon.play.play_mode").PlayMode.current()


def aim(thing):
    """Moves the mouse over a part until play says that it is hovered, and returns that point of it."""
    game = play_mode().game
    obj = game.binding.objects[game.names[thing]]
    corners = [obj.matrix_world @ Vector(corner) for corner in obj.bound_box]
    middle = sum(corners, Vector()) / 8
    for point in (middle, *(middle.lerp(corner, 0.7) for corner in corners)):
        yield from send("MOUSEMOVE", "NOTHING", on_screen(point))
        if game.hovered == thing:
            return point
    return None


def make(move):
    """False if the part is hidden from this side."""
    game = play_mode().game
    thing = game.session.play_rules.actor(move)
    point = yield from aim(thing)
    if point is None:
        return False
    yield from send("LEFTMOUSE", "PRESS", on_screen(point))
    for name, pose in game.layout.trail(game.session.position, move).items():
        obj = game.binding.objects[name]
        way = obj.parent.matrix_world @ Vector(pose.location) - obj.matrix_world.translation
        for _ in range(2):
            point = point + way / 2
            yield from send("MOUSEMOVE", "NOTHING", on_screen(point))
    yield from send("LEFTMOUSE", "RELEASE", on_screen(point))
    yield from wait(0.4 * game.layout.dragged)
    return True


def win():
    session = play_mode().game.session
    while not session.solved:
        move = session.hint().move
        count = session.move_count
        if (yield from make(move)):
            assert session.played[count:] == (move,), f"{move} was not made"
        else:
            for _ in range(4):
                yield from tap("NUMPAD_6")  # Blender's own orbit
            yield from wait(0.4)


def transforms():
    return {obj.name: obj.matrix_basis.copy() for obj in bpy.data.objects}


def generate(mode, **settings):
    panel = bpy.context.scene.puzzle_rooms
    panel.mode = mode.upper()
    panel.seed = "window"
    panel.clear_on_generate = True
    panel.write(settings)
    ops.generate("EXEC_DEFAULT", True)
    yield


def every_mode():
    yield from clear_the_scene()
    for mode in module("solver_core.modes").MODES:
        yield from generate(mode)
        before = transforms()
        ops.play()
        yield from win()
        assert play_mode().game.session.marks == 3
        yield from tap("ESC")
        assert play_mode() is None and transforms() == before
        print(f"won {mode}", flush=True)


run(every_mode())
