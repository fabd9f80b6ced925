"""A plain blockout: scaled copies of one cube, a plane, a ramp and a stair. It needs only bpy."""

from math import radians

import bpy


def cube(name, at, size, turn=(0, 0, 0)):
    """All of these share one mesh."""
    if "Block" not in bpy.data.meshes:
        points = [(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)]
        faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
        bpy.data.meshes.new("Block").from_pydata(points, [], faces)
    obj = bpy.data.objects.new(name, bpy.data.meshes["Block"])
    obj.location = at
    obj.scale = size
    obj.rotation_euler = [radians(angle) for angle in turn]
    bpy.context.scene.collection.objects.link(obj)
    return obj


def plane(name, at, size, turn=(0, 0, 0)):
    obj = cube(name, at, (*size, 1), turn)
    obj.data = bpy.data.meshes.new(name)
    obj.data.from_pydata([(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)], [], [(0, 1, 2, 3)])
    return obj


def build():
    """A hall of 14 by 12 metres with an open front, whose platform is reached by a stair and by a ramp."""
    return [
        plane("Floor", (0, 0, 0), (14, 12)),
        cube("Ceiling", (0, 4, 5.65), (14.6, 4.6, 0.3)),
        cube("Back", (0, 6.15, 2.75), (14.6, 0.3, 5.5)),
        cube("Left", (-7.15, 0, 2.75), (12, 0.3, 5.5), (0, 0, 90)),
        cube("Right_Front", (7.15, -4.5, 2.75), (-0.3, 3, 5.5)),
        cube("Right_Back", (7.15, 2.5, 2.75), (-0.3, 7, 5.5)),
        cube("Lintel", (7.15, -2, 4.1), (0.3, 2, 2.8)),
        cube("Platform", (0, 4, 0.8), (14, 4, 1.6)),
        cube("Ramp", (-4.5, -0.2, 0.66), (2, 4.8, 0.3), (19.5, 0, 0)),
        *(cube("Pillar", (x, 2.5, 3.55), (0.6, 0.6, 3.9)) for x in (-2.6, 2.6)),
        *(cube("Step", (0, 1.85 - 0.3 * step, 0.7 - 0.1 * step), (3.6, 0.3, 1.4 - 0.2 * step)) for step in range(7)),
    ]
