"""Pins two cars that carry props, takes two easier offers, and undoes them.

It is run like win_every_mode.py.
"""

import sys
from pathlib import Path

import bpy

sys.path.insert(0, str(Path(__file__).parent))
from driver import clear_the_scene, in_viewport, module, ops, run, send, tap, wait, window


def room():
    return module("addon.window.viewport").active_room(bpy.context)


def listed():
    return module("addon.window.offers").ListedOffers.of(room())


def sidebar():
    area = next(area for area in window().screen.areas if area.type == "VIEW_3D")
    return next(region for region in area.regions if region.type == "UI")


def cars():
    return [obj for obj in bpy.data.objects if obj.get("puzzle_role") == "piece" and obj["puzzle_index"] in (2, 5)]


def props():
    bpy.context.view_layer.update()
    return {prop.name: prop.matrix_world.translation.to_tuple(3) for car in cars() for prop in car.children}


def until_done():
    yield from wait(0.3)
    while module("addon.jobs.background").BackgroundState.get().running:
        yield


def pin_two_dressed_cars():
    settings = bpy.context.scene.puzzle_rooms
    settings.mode = "GRIDLOCK"
    settings.seed = "steer"
    settings.write({"par_min": 23, "par_max": 30})
    with in_viewport():
        ops.generate("EXEC_DEFAULT", True)
        for car in cars():
            bpy.ops.mesh.primitive_cone_add(radius1=0.15, depth=0.4, location=(0.35, 0, 0.65))
            bpy.context.object.parent = car
        module("addon.window.viewport").select(bpy.context, cars())
        ops.pin("EXEC_DEFAULT", True)
    yield


def point_at_the_second_offer():
    """Moves the pointer down the sidebar until that offer is shown, and returns where it is then."""
    for y in range(sidebar().y + sidebar().height - 440, sidebar().y, -30):
        spot = sidebar().x + 90, y
        for short in (20, 10, 0):  # a pointer that jumps onto a button gets no tooltip
            yield from send("MOUSEMOVE", "NOTHING", (spot[0] - short, y))
            yield from wait(0.3)
        yield from wait(3)
        if listed().shown == 1:
            return spot
    raise AssertionError("pointing showed no offer")


def click_the_second_offer():
    spot = yield from point_at_the_second_offer()
    yield from tap("LEFTMOUSE", spot)


def call_the_second_offer():
    """Takes the offer without the pointer, which brings up no tooltip after a simulated click."""
    with in_viewport():
        ops.take_offer("INVOKE_DEFAULT", True, index=1)
    yield


def steps(look=lambda name: None):
    yield from clear_the_scene()
    yield from tap("N")
    yield from wait(0.5)
    sidebar().active_panel_category = "Puzzle Rooms"
    bpy.context.window_manager.puzzle_rooms.sidebar.job = "EDIT"
    yield from pin_two_dressed_cars()
    dressed = props()
    pars = [room().puzzle.verdict.par]
    for take in (click_the_second_offer, call_the_second_offer):
        with in_viewport():
            ops.easier("INVOKE_DEFAULT")
        yield from until_done()
        offered = listed().offers[1].puzzle.verdict.par
        yield from take()
        yield from until_done()
        assert room().puzzle.verdict.par == offered < pars[-1] and props() == dressed
        pars.append(offered)
    look("easier")
    for par in reversed(pars[:-1]):
        yield from tap("Z", ctrl=True)
        yield from wait(0.5)
        assert room().puzzle.verdict.par == par and room().puzzle.pinned == (2, 5) and props() == dressed
    look("undone")
    print("pars", pars)


if __name__ == "__main__":
    run(steps())
