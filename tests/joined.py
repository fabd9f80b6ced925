"""Makes and spoils levels, as an artist would."""

from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import pytest
from artist import CLICK, generate, ops, rooms

from puzzle_rooms.addon.rooms.level import levels_in
from puzzle_rooms.addon.rooms.scene_index import SceneIndex

BUILT_LEVELS = TemporaryDirectory()  # removed when the tests end


def level():
    [found] = levels_in(bpy.context.scene)
    return found


def piece(name):
    return level().members(SceneIndex(bpy.context.scene)).parts[name]


def select(*objects):
    bpy.context.view_layer.update()
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[0]


def join(plan="LINE", modes=("classic", "gridlock", "lights_out")):
    """Opens a level in place of the empty scene, and gives its rooms. Each level is built only once."""
    assert not bpy.data.objects
    path = Path(BUILT_LEVELS.name, f"{plan}-{'-'.join(modes)}.blend")
    if not path.exists():
        for mode in modes:
            generate(mode)
        ops.join_rooms(*CLICK, plan=plan)
        bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True, compress=False)
    bpy.ops.wm.read_homefile(filepath=str(path))
    bpy.ops.ed.undo_push()
    return rooms()


def fault():
    with pytest.raises(RuntimeError) as raised:
        ops.check_level()
    return str(raised.value)


def crate(parent, at, size):
    bpy.ops.mesh.primitive_cube_add(size=1)
    obj = bpy.context.object
    obj.name = "Crate"
    obj.parent = parent
    obj.location = at
    obj.scale = size
    return obj


def put_in(obj, collection):
    for holder in obj.users_collection:
        holder.objects.unlink(obj)
    collection.objects.link(obj)


def loose_crate(base, at, size=(0.3, 0.3, 0.3)):
    """It is put where `base` stands, and not parented."""
    obj = crate(None, at, size)
    bpy.context.view_layer.update()
    obj.matrix_basis = base.matrix_world @ obj.matrix_basis
    return obj
