"""Boxes for an engine's physics, fitted to the meshes that the parts really have."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix, Vector

from ..kit.meshing import Floats, read
from ..kit.props import SLOTS, Body, Slot
from ..options.output import Output
from .export_scene import COLLIDER, Staged, give_name

STATIC, MOVABLE, TRIGGER = "static", "movable", "trigger"
SHRINKING = {"beam"}  # physics cannot follow a part that is squashed to nothing, so the trigger hangs on its parent
THINNEST = 0.01
FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


class Collider(NamedTuple):
    node: Object
    kind: str
    part: Object
    size: Vector


def add_colliders(staged: Staged, output: Output) -> list[Collider]:
    if output.engine == "none":
        return []
    colliders, taken = [], set(staged.collection.objects.keys())
    slots = {obj: part.prop.slot for part, obj in staged.parts.items() if part.prop and part.prop.slot in SLOTS}
    fitted = [
        (obj, slot, list(_boxes(SLOTS[slot], obj))) for obj, slot in slots.items()
    ]  # before new objects stale the scene
    for obj, slot, boxes in fitted:
        for number, (kind, low, high) in enumerate(boxes, 1):
            centre, size = Vector(((low + high) / 2).tolist()), Vector(np.maximum(high - low, THINNEST).tolist())
            name, is_mesh = _convention(output, kind, obj.name, number)
            if name in taken:  # the artist has made this collider
                continue
            node = bpy.data.objects.new(name, _box(name, centre, size) if is_mesh else None)
            give_name(node, name)
            node[COLLIDER], node.parent = kind, obj
            node.display_type, node.empty_display_type, node.empty_display_size = "WIRE", "CUBE", 0.5
            node.hide_render = output.model_format == "blend"
            if not is_mesh:
                node.location, node.scale = centre, size
            if slot in SHRINKING:
                node.parent = obj.parent
                unshrunk = Matrix.LocRotScale(obj.location, obj.matrix_basis.to_quaternion(), None)
                node.matrix_basis = obj.matrix_parent_inverse @ unshrunk @ node.matrix_basis
            staged.collection.objects.link(node)
            colliders.append(Collider(node, kind, obj, size))
    bpy.context.view_layer.update()
    return colliders


def _convention(output: Output, kind: str, part: str, number: int) -> tuple[str, bool]:
    """The node's name, and whether it is a mesh. If not, it is an empty whose scale is the size of the box."""
    if kind == TRIGGER:
        return f"{part}_Trigger", False
    if output.engine == "unreal":
        return f"UCX_{part}_{number:02}", True
    if output.engine == "godot" and (kind == STATIC or output.model_format != "glb"):
        return f"{part}_Collider_{number:02}-convcolonly", True
    return f"{part}_Collider_{number:02}", False


def _boxes(slot: Slot, obj: Object) -> Iterator[tuple[str, Floats, Floats]]:
    if obj.type != "MESH" or not (slot.body or slot.trigger):
        return
    mesh = obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    assert isinstance(mesh, bpy.types.Mesh)
    points = read(mesh.vertices, "co", 3)
    if slot.body and len(points):
        xs = points[:, 0]
        for solid in (points[xs < xs.min() / 2], points[xs > xs.max() / 2]) if slot.body is Body.POSTS else [points]:
            if len(solid):
                yield MOVABLE if slot.body is Body.MOVABLE else STATIC, solid.min(axis=0), solid.max(axis=0)
    if slot.trigger and len(points):
        front, above = slot.trigger
        yield TRIGGER, points.min(axis=0) - (0, front, 0), points.max(axis=0) + np.array((0, 0, above))


def _box(name: str, centre: Vector, size: Vector) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([centre + size * Vector(corner) for corner in product((-0.5, 0.5), repeat=3)], [], FACES)
    return mesh
