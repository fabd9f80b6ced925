"""A level's map looks under the artist's own roofs."""

from types import SimpleNamespace

import bpy
from mathutils import Vector

from puzzle_rooms.addon.render.roofs import without_roofs


def block(size, at):
    bpy.ops.mesh.primitive_cube_add(size=1, location=at)
    bpy.context.object.scale = size
    return bpy.context.object


def test_roofs_come_off_for_a_while_and_walls_and_upper_floors_stay():
    bpy.ops.wm.read_homefile(use_empty=True)
    roof = block((8, 8, 0.3), (0, 0, 4))
    wall = block((8, 0.3, 4), (0, 4, 2))
    hall = block((8, 8, 4), (20, 0, 2))
    upper_floor = block((8, 8, 0.3), (40, 0, 3.85))
    blocks = [roof, wall, hall, upper_floor]
    meshes = [obj.data for obj in blocks]
    bpy.context.view_layer.update()
    level = SimpleNamespace(collection=bpy.context.scene.collection, parts={})
    with without_roofs(level, [Vector((0, 0, 0)), Vector((20, 0, 0)), Vector((40, 0, 4))]):
        assert [len(obj.data.polygons) for obj in blocks] == [0, 6, 5, 6]
    assert [obj.data for obj in blocks] == meshes and len(bpy.data.meshes) == 4
    assert [len(mesh.polygons) for mesh in meshes] == [6] * 4
