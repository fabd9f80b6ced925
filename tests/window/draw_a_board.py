"""Draws a board with simulated mouse events. It is run like win_every_mode.py."""

import sys
from pathlib import Path

import bpy
from mathutils import Vector

sys.path.insert(0, str(Path(__file__).parent))
from driver import clear_the_scene, in_viewport, module, on_screen, ops, run, send, tap


def room():
    return module("addon.window.viewport").active_room(bpy.context)


def cell(x, y):
    board = next(obj for obj in room().root.children if obj.get("puzzle_part") == "Board")
    layout = module("addon.layouts.modes").layout_of(room().puzzle, room().look)
    return on_screen(board.matrix_world @ Vector(layout.at(x, y)))


def drag(*cells):
    yield from send("MOUSEMOVE", "NOTHING", cell(*cells[0]))
    yield from send("LEFTMOUSE", "PRESS", cell(*cells[0]))
    for each in cells[1:]:
        yield from send("MOUSEMOVE", "NOTHING", cell(*each))
    yield from send("LEFTMOUSE", "RELEASE", cell(*cells[-1]))
    yield
    while module("addon.jobs.background").BackgroundState.get().running:
        yield


def draw_a_snake():
    bpy.context.scene.puzzle_rooms.mode = "CLEAR"
    ops.blank_board("EXEC_DEFAULT", True)
    with in_viewport():
        ops.choose_brush(brush="SNAKE")
    yield
    yield from drag((0, 2), (0, 0))  # into the first block, which is refused
    yield from drag((1, 1), (1, 3), (2, 3))
    assert room().puzzle.board.pieces[1].cells == ((1, 1, 0), (1, 2, 0), (1, 3, 0), (2, 3, 0))
    yield from drag((1, 2))
    assert len(room().puzzle.board.pieces) == 1
    yield from tap("Z", ctrl=True)
    assert len(room().puzzle.board.pieces) == 2
    yield from tap("ESC")
    assert not module("addon.window.draw_tool").is_drawing(bpy.context)
    print("drew a snake", flush=True)


def steps():
    yield from clear_the_scene()
    yield from draw_a_snake()


run(steps())
