"""A walled yard with two puzzles and a slab in a doorway, as an artist would block it out."""

from pathlib import Path

import bpy
from artist import CLICK, ops, panel, rooms
from joined import BUILT_LEVELS, crate, level, piece, select
from typed_boards import board_text
from typed_rooms import typed_room

from puzzle_rooms.addon.levels.wiring import level_gates
from puzzle_rooms.addon.rooms.scene_index import SceneIndex

LEVERS = board_text("classic", 0)
WALLS = {
    "Ground": ((0, 0, -0.15), (16, 20, 0.3)),
    "South": ((0, -10, 2), (16, 0.3, 4)),
    "North": ((0, 10, 2), (16, 0.3, 4)),
    "West": ((-8, 0, 2), (0.3, 20, 4)),
    "East": ((8, 0, 2), (0.3, 20, 4)),
    "Left": ((-4.5, 2, 2), (7, 0.3, 4)),
    "Right": ((4.5, 2, 2), (7, 0.3, 4)),
    "Slab": ((0, 2, 1.5), (2, 0.2, 3)),
}


def _build():
    panel().look.door = False
    for x in (-4, 4):
        typed_room(text=LEVERS).root.location = (x, -1, 0)
    select(*(room.root for room in rooms()))
    ops.join_rooms(plan="PLACED")
    root = level().root
    for name, (at, size) in WALLS.items():
        obj = crate(root, at, size)
        obj.name = name
        obj.matrix_parent_inverse = root.matrix_basis.inverted()
    for name, y in (("Spawn", -8), ("Finish", 8)):
        piece(name).location = (-root.location.x, y - root.location.y, 0)


def yard():
    """Opens the yard in place of the empty scene, and gives its rooms. The slab is no gate yet."""
    path = Path(BUILT_LEVELS.name, "yard.blend")
    if not path.exists():
        _build()
        bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True, compress=False)
    bpy.ops.wm.read_homefile(filepath=str(path))
    bpy.ops.ed.undo_push()
    return rooms()


def slab():
    return bpy.data.objects["Slab"]


def make_gate(obj, *keys, **options):
    select(obj, *(room.root for room in keys))
    bpy.ops.ed.undo_push()
    return ops.make_gate(*CLICK, **options)


def gates(of=None):
    return level_gates(of or level(), SceneIndex(bpy.context.scene))


def wiring(of=None):
    """Gives for each gate the names of its rooms, and how many it needs."""
    own = (of or level()).rooms(SceneIndex(bpy.context.scene))
    return [([own[place].root.name for place in gate.rooms], gate.needed) for gate in gates(of)]
