"""Shapes for an engine's physics, fitted to the meshes that parts and solid dressing really have."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Mesh, Object
from mathutils import Matrix, Vector

from ...colliders import boxes
from ...colliders.boxes import Box
from ...engines.engine import Engine
from ...kit.meshes.checksums import seems_untouched
from ...kit.meshes.materials import KEY
from ...kit.models.building import WALL_THICKNESS
from ...kit.models.props import SLOTS, Body, PropFit, Slot
from ...rooms.collider_names import collider_engine, imported_name, unreal_owner
from ...rooms.scene_index import ROLE
from ...rooms.solid import SOLID
from ...settings.output import Output
from .export_scene import COLLIDER, give_name
from .mirroring import MIRROR
from .staged import StagedParts

STATIC = "static"
MOVABLE = "movable"
TRIGGER = "trigger"
SHRINKING = {"beam"}  # physics cannot follow a part that is squashed to nothing, so the trigger hangs on its parent
THINNEST = 0.01
SWITCH_TRIGGER_WIDTH = 0.3  # so that a capsule 1 m wide cannot touch three switches of a row
DOOR_TRIGGER = (WALL_THICKNESS, WALL_THICKNESS + 0.3)  # from and to, behind the shut leaves
PANEL_TOP = 0.09  # a panel is solid up to its cells, not its frame, so that a player can walk onto one on the floor
MOST_TRIANGLES = 20_000  # of a mesh that is its own collider
FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


class Collider(NamedTuple):
    node: Object
    kind: str
    part: Object  # or a piece of dressing
    size: Vector

    @property
    def name(self) -> str:
        """The node's name in the engine."""
        return imported_name(self.node.name)


class Shape(NamedTuple):
    kind: str
    box: Box
    mesh: Mesh | None = None  # is the collider itself, in place of the box


def add_colliders(staged: StagedParts, output: Output) -> list[Collider]:
    undrawn = {obj for obj in staged.collection.objects if _must_not_be_drawn(obj, output.target)}
    colliders = _fit(staged, output, undrawn) if output.target.is_game_engine else []
    for obj in undrawn if output.model_format != "blend" else ():
        obj.data = bpy.data.meshes.new(obj.name)
    if output.target.hulls_on_first_mesh and output.model_format == "fbx":
        _gather_for_unreal(staged, colliders)
    return colliders


def _must_not_be_drawn(obj: Object, engine: Engine) -> bool:
    """An artist's collider that this engine would take for scenery. Only its shape is exported."""
    if obj.type != "MESH" or ROLE in obj:
        return False
    named_for = collider_engine(obj.name)
    return engine.is_game_engine and engine != named_for if named_for else obj.hide_render


def _fit(staged: StagedParts, output: Output, undrawn: set[Object]) -> list[Collider]:
    objects = {obj.name: obj for obj in staged.collection.objects}
    slots = {obj: part.prop.slot for part, obj in staged.parts.items() if part.prop and part.prop.slot in SLOTS}
    solid = (obj for _, obj in sorted(objects.items()) if obj.get(SOLID) or obj in undrawn)
    slots |= {obj: "" for obj in solid if obj not in slots and collider_engine(obj.name) != output.target}
    fitted = {obj: list(_shapes(obj, slots[obj], output.target)) for obj in slots}  # before new objects stale the scene
    colliders = []
    for obj, shapes in fitted.items():
        for number, shape in enumerate(shapes, 1):
            name, is_mesh = _convention(output, shape, obj.name, number)
            if name not in objects:
                colliders.append(collider := _collider(name, is_mesh, shape, obj, output))
                staged.collection.objects.link(collider.node)
                if slots[obj] in SHRINKING:
                    _hang_on_parent(collider.node, obj)
            elif (own := objects[name]).type == "EMPTY":  # the artist has made this box
                own[COLLIDER] = shape.kind
                colliders.append(Collider(own, shape.kind, obj, own.scale.copy()))
    return colliders


def _shapes(obj: Object, slot_name: str, engine: Engine) -> Iterator[Shape]:
    """Dressing has no slot."""
    slot = SLOTS.get(slot_name)
    body = slot and slot.body
    if SOLID in obj or not slot:
        body = (body or Body.STATIC) if obj.get(SOLID, True) else None
    if obj.type != "MESH" or not (body or (slot and slot.trigger)):
        return
    mesh = obj.data
    if obj.modifiers:
        mesh = bpy.data.meshes.new_from_object(obj.evaluated_get(bpy.context.evaluated_depsgraph_get()))
        mesh.pop(KEY, None)
    assert isinstance(mesh, Mesh)
    if not mesh.polygons:
        return
    if body is Body.MOVABLE:
        yield from (Shape(MOVABLE, box) for box in _built_in(mesh, slot))
    elif slot and slot.body and seems_untouched(mesh):
        top = np.array((np.inf, np.inf, PANEL_TOP if slot_name == "panel" else np.inf), np.float32)
        yield from (Shape(STATIC, Box(low, np.minimum(high, top))) for low, high in _built_in(mesh, slot))
    elif body:
        fit = boxes.volume(mesh)
        if engine.concave_collider_name and len(fit) > 1 and len(mesh.loop_triangles) <= MOST_TRIANGLES:
            yield Shape(STATIC, boxes.bounds(mesh), mesh)
        else:
            yield from (Shape(STATIC, box) for box in fit)
    if slot and slot.trigger:
        yield Shape(TRIGGER, _trigger(boxes.bounds(mesh), slot))


def _built_in(mesh: Mesh, slot: Slot) -> list[Box]:
    """Only what is fitted to a board can have holes or bends."""
    if slot.body is Body.POSTS:
        return boxes.posts(mesh)
    return boxes.footprint(mesh) if slot.fit in (PropFit.CELLS, PropFit.BOX) else [boxes.bounds(mesh)]


def _trigger(around: Box, slot: Slot) -> Box:
    (front, above) = slot.trigger
    low = around.low.copy()
    high = around.high.copy()
    low[1] -= front
    high[2] += above
    if slot.body is Body.POSTS:
        low[1], high[1] = DOOR_TRIGGER
    elif front:
        middle = (low[0] + high[0]) / 2
        low[0] = middle - SWITCH_TRIGGER_WIDTH / 2
        high[0] = middle + SWITCH_TRIGGER_WIDTH / 2
    return Box(low, high)


def _convention(output: Output, shape: Shape, part: str, number: int) -> tuple[str, bool]:
    """The node's name, and whether it is a mesh. If not, it is an empty whose scale is the size of the box."""
    if shape.kind == TRIGGER:
        return f"{part}_Trigger", False
    engine = output.target
    is_in_extension = engine.physics_in_glb and output.model_format == "glb" and shape.kind != STATIC
    if engine.convex_collider_name and not is_in_extension:
        name = engine.concave_collider_name if shape.mesh else engine.convex_collider_name
        return name.format(part=part, number=number), True
    return f"{part}_Collider_{number:02}", False


def _collider(name: str, is_mesh: bool, shape: Shape, obj: Object, output: Output) -> Collider:
    low, high = shape.box
    centre = Vector(((low + high) / 2).tolist())
    size = Vector(np.maximum(high - low, THINNEST).tolist())
    mesh = _mesh(name, shape.mesh, centre, size) if is_mesh else None
    node = bpy.data.objects.new(name, mesh)
    give_name(node, name)
    node[COLLIDER] = shape.kind
    node.parent = obj
    if output.model_format == "blend":
        node.display_type = "WIRE"
        node.empty_display_type = "CUBE"
        node.empty_display_size = 0.5
        node.hide_render = True
    if not mesh:
        node.location = centre
        node.scale = size
    if obj.matrix_world.is_negative:  # the artist has mirrored this one object, but a body must not be mirrored
        node.scale.x *= -1
        if mesh:
            mesh.transform(MIRROR)
            mesh.flip_normals()
    return Collider(node, shape.kind, obj, size)


def _mesh(name: str, model: Mesh | None, centre: Vector, size: Vector) -> Mesh:
    """The faces of `model`, or else a box."""
    mesh = bpy.data.meshes.new(name)
    if model:
        mesh.from_pydata(boxes.points_of(model).tolist(), [], [face.vertices[:] for face in model.polygons])
    else:
        mesh.from_pydata([centre + size * Vector(corner) for corner in product((-0.5, 0.5), repeat=3)], [], FACES)
    return mesh


def _hang_on_parent(node: Object, obj: Object) -> None:
    node.parent = obj.parent
    unshrunk = Matrix.LocRotScale(obj.location, obj.matrix_basis.to_quaternion(), None)
    node.matrix_basis = obj.matrix_parent_inverse @ unshrunk @ node.matrix_basis


def _gather_for_unreal(staged: StagedParts, colliders: Sequence[Collider]) -> None:
    """Unreal promises to import the collision of a file's first mesh only, so that mesh gets every static hull."""
    static = [each for each in colliders if each.kind == STATIC and each.node.data]
    if not static:
        return
    first = min((each.part for each in static), key=lambda obj: not obj.name.endswith("Floor"))
    slots = {obj.name: SLOTS.get(part.prop.slot) for part, obj in staged.parts.items() if part.prop}
    moving = {name for name, slot in slots.items() if slot and slot.body is Body.MOVABLE}
    hulls = [each.node for each in static if each.part != first]
    for own in sorted(set(staged.collection.objects) - {each.node for each in colliders}, key=lambda obj: obj.name):
        if own.type == "MESH" and unreal_owner(own.name) not in ("", first.name, *moving):
            hulls.append(copy := _copy_of_hull(own))
            staged.collection.objects.link(copy)
    bpy.context.view_layer.update()
    names = (name for number in count(1) if (name := f"UCX_{first.name}_{number:02}") not in bpy.data.objects)
    for node, matrix in [(node, first.matrix_world.inverted_safe() @ node.matrix_world) for node in hulls]:
        assert isinstance(node.data, Mesh)
        node.data.transform(matrix)
        if matrix.is_negative:
            node.data.flip_normals()
        node.parent = first
        node.matrix_basis = Matrix.Identity(4)
        node.name = node.data.name = next(names)
    bpy.context.view_layer.update()


def _copy_of_hull(own: Object) -> Object:
    copy = bpy.data.objects.new("Hull", own.data.copy())
    copy[COLLIDER] = STATIC
    copy.parent = own
    return copy
