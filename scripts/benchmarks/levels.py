"""Levels: joining against building the same rooms, the proof, gates, and export."""

from functools import partial
from pathlib import Path

import bpy
from bpy.types import Object
from mathutils import Vector

import puzzle_rooms
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.solver_core.stream import fresh_seed

from .commands import command, folder
from .scene import call, empty_scene, ops
from .timing import line, many, seconds, shown, sizes, table

PACK = Path(folder.name, "pack.json")
BLEND = Path(folder.name, "gates.blend")
COUNTS = sizes(many(7), 50)


def of_a_plan(plan: str, count: int) -> None:
    """Prints a row with the times of building, joining, checking and exporting a level."""
    empty_scene("all", count, "", {})
    building = seconds(partial(call, ops.import_pack, filepath=str(PACK)))
    joining = seconds(partial(call, ops.join_rooms, plan=plan.upper()))
    checking = seconds(partial(call, ops.check_level))
    export = command(f"export {PACK.name} --out {plan}-{count} --engine godot --level {plan} --game")
    times = shown(checking), shown(seconds(export)), shown(seconds(export))
    line(f"{plan}, {count} rooms", shown(building), shown(joining), f"{joining / building:.2g}", *times)


def select(*objects: Object) -> None:
    """Selects only these objects, and makes the first one active."""
    for obj in bpy.context.scene.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[0]


def of_gates(count: int) -> None:
    """Prints a row with the times of giving a line of rooms two gates, and of proving and exporting it then.

    Its first room opens a ready gate before Finish, and sinks a block beside the level.
    """
    empty_scene("all", count, "", {})
    call(ops.import_pack, filepath=str(PACK))
    call(ops.join_rooms, plan="LINE")
    scene = bpy.context.scene
    rooms = [room.root for room in SceneIndex(scene).rooms]
    select(rooms[0])
    scene.cursor.location = rooms[-1].matrix_world @ Vector((0, 1.5, 0))
    adding = seconds(partial(call, ops.add_gate, kind="GATE"))
    bpy.ops.mesh.primitive_cube_add(location=(30, 0, 1))
    block = bpy.context.object
    block.parent = rooms[0].parent
    select(block, rooms[0])
    making = seconds(partial(call, ops.make_gate, offset=(0, 0, -3)))
    checking = seconds(partial(call, ops.check_level))
    call(bpy.ops.wm.save_as_mainfile, filepath=str(BLEND), copy=True)
    exporting = seconds(command(f"export {BLEND.name} --out gates-{count} --game"))
    line(f"{count} rooms", *map(shown, (adding, making, checking, exporting)))


puzzle_rooms.register()
table(
    "level", "building its rooms", "Join Rooms", "ratio", "Check Level", "`export --level --game`", "again, unchanged"
)
for count in COUNTS:
    puzzle_rooms.write_pack(PACK, puzzle_rooms.generate_batch("all", count, ramp=True, jobs=0))
    for plan in ("line", "winding", "hub", "branching"):
        of_a_plan(plan, count)

table("a line with gates", "Add Gate", "Make Gate", "Check Level", "`export FILE.blend --game`")
for count in COUNTS:
    puzzle_rooms.write_pack(PACK, puzzle_rooms.generate_batch("all", count, jobs=0))
    of_gates(count)

table("Generate Level", "time")
for count in COUNTS:
    for plan in ("winding", "branching"):
        seed = fresh_seed()
        empty_scene("all", count, seed, {})
        line(f"{plan}, {count} rooms (`{seed}`)", shown(seconds(partial(call, ops.generate_level, plan=plan.upper()))))
