"""Dresses a room, exports it, and probes the model that comes back."""

import bpy
from exported import reimport, run, save
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from puzzle_rooms.addon.rooms.collider_names import collider_engine

CORNERS = [Vector((x, y, z)) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)]
FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


def block(name, room, at=(0, -2, 0.5), size=(1, 1, 1)):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([corner * Vector(size) for corner in CORNERS], [], FACES)
    obj = bpy.data.objects.new(name, mesh)
    room.root.users_collection[0].objects.link(obj)
    obj.parent = room.root
    obj.location = at
    bpy.context.view_layer.update()
    return obj


def cut(obj, cutter):
    cutter.hide_render = True
    obj.modifiers.new("Hole", "BOOLEAN").object = cutter


def model_of(folder, **options):
    """Exports the scene's one room."""
    results = run(save(folder / "level.blend"), folder / "out", candidates=True, **options)
    assert "exported" in {result.kind for result in results.values()}, results
    [model] = (path for path in (folder / "out").iterdir() if path.suffix in (".glb", ".fbx"))
    return model


def exported(folder, **options):
    """The model takes the scene's place."""
    return reimport(model_of(folder, **options))


def hit(start, step):
    """Whether a stretch meets a "mesh", a solid "collider", or both."""
    found = set()
    for obj in bpy.context.scene.objects:
        is_collider = obj.get("puzzle_collider") in ("static", "movable") or collider_engine(obj.name)
        if obj.type == "MESH":
            points = [each.co for each in obj.data.vertices]
            faces = [each.vertices[:] for each in obj.data.polygons]
        else:
            points = CORNERS
            faces = FACES if is_collider and "puzzle_collider" in obj else []
        tree = BVHTree.FromPolygons([obj.matrix_world @ point for point in points], faces)
        if faces and tree.ray_cast(start, Vector(step).normalized(), Vector(step).length)[0]:
            found.add("collider" if is_collider else "mesh")
    return found
