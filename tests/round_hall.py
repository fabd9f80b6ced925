"""An artist's own level: a round hall with a sunken court, and a stair to a gallery. It needs only bpy."""

from math import cos, sin, tau

import bpy

ops = bpy.ops.puzzle_rooms
RADIUS = 9
COURT = 3.5  # its radius
COURT_DEPTH = 0.85
GALLERY_HEIGHT = 2.72
SIDES = 32


def select(*objects):
    bpy.context.view_layer.update()
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[0]


def mesh(name, level, points, faces):
    data = bpy.data.meshes.new(name)
    data.from_pydata(points, [], faces)
    obj = bpy.data.objects.new(name, data)
    level.users_collection[0].objects.link(obj)
    bpy.context.view_layer.update()
    obj.parent = level
    obj.matrix_parent_inverse = level.matrix_world.inverted()
    return obj


def box(name, level, xs, ys, zs):
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    return mesh(name, level, [(x, y, z) for x in xs for y in ys for z in zs], faces)


def turned(name, level, profile):
    """Faces of no thickness, spun round the hall's axis from pairs of a radius and a height."""
    points = [
        (r * cos(tau * side / SIDES), r * sin(tau * side / SIDES), z) for r, z in profile for side in range(SIDES)
    ]
    rings = [
        (ring * SIDES + side, ring * SIDES + (side + 1) % SIDES)
        for ring in range(len(profile) - 1)
        for side in range(SIDES)
    ]
    return mesh(name, level, points, [(a, b, b + SIDES, a + SIDES) for a, b in rings])


def puzzle(name, mode, at, door):
    panel = bpy.context.scene.puzzle_rooms
    panel.mode = mode
    panel.seed = name
    panel.count = 1
    panel.classic.states = panel.classic.switches = 3
    panel.look.shell = False
    panel.look.door = door
    ops.generate()
    room = bpy.context.view_layer.objects.active
    ops.rename(name=name)
    room.location = at
    return room


def build():
    """The puzzle in the court lifts a slab at the foot of the stair. The one on the gallery opens the last door."""
    gallery = puzzle("gallery", "CLASSIC", (0, 6.6, GALLERY_HEIGHT), door=True)
    court = puzzle("court", "CLASSIC", (0, 1.9, -COURT_DEPTH), door=False)
    select(gallery, court)
    ops.join_rooms(plan="PLACED")
    level = gallery.parent
    steps = [(COURT - 0.3 + 0.3 * (step + out), -COURT_DEPTH + 0.17 * step) for step in range(6) for out in (0, 1)]
    turned("Floor", level, [(0, -COURT_DEPTH), *steps, (RADIUS, 0)])
    turned("Wall", level, [(RADIUS, 0), (RADIUS, 7)])
    box("Gallery", level, (-9, 9), (2.6, 9), (GALLERY_HEIGHT - 0.2, GALLERY_HEIGHT))
    box("Parapet", level, (-9, 6), (2.5, 2.6), (GALLERY_HEIGHT - 0.2, GALLERY_HEIGHT + 1.15))
    stair = box("Stair", level, (6, 9), (-2.2, -1.9), (-3, 0.17))
    flight = stair.modifiers.new("Flight", "ARRAY")
    flight.count = 16
    flight.use_relative_offset = False
    flight.use_constant_offset = True
    flight.constant_offset_displace = (0, 0.3, 0.17)
    box("Stair_Wall", level, (5.8, 6), (-2.8, 2.6), (0, GALLERY_HEIGHT + 1.15))
    for xs in ((-9, -1.1), (1.1, 9)):
        box("Screen", level, xs, (6.6, 6.9), (GALLERY_HEIGHT, 7))
    box("Lintel", level, (-1.1, 1.1), (6.6, 6.9), (GALLERY_HEIGHT + 2.6, 7))
    select(box("Slab", level, (6, 9), (-2.8, -2.6), (0, 2.6)), court)
    ops.make_gate(offset=(0, 0, 2.6))
    for name, at in (("Spawn", (0, -7.5, 0)), ("Finish", (0, 8, GALLERY_HEIGHT))):
        marker = next(obj for obj in level.children_recursive if obj.get("puzzle_part") == name)
        marker.matrix_world.translation = at
    select(level)
    return level
