"""Gives the shapes of what is staged the nodes and the names by which an engine knows them."""

from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple
from zlib import crc32

import bpy
import numpy as np
from bpy.types import Mesh, Object
from mathutils import Matrix, Vector
from numpy.typing import NDArray

from ....solver_core.levels.world import BOX_FACES, box_corners
from ...colliders.boxes import Geometry
from ...colliders.convex_pieces import convex_pieces
from ...colliders.game_start import GameStart
from ...colliders.shapes import STATIC, TRIGGER, Shape, shapes_of, with_replacements
from ...engines.engine import Engine
from ...kit.meshes.meshing import Floats
from ...kit.models.props import PHYSICAL, SLOTS, Body
from ...rooms.collider_names import collider_engine, imported_name, names_a_hull, unreal_owner
from ...rooms.scene_index import ROLE
from ...rooms.solid import COLLIDER, SOLID
from ...settings.output import Output
from .export_scene import give_name
from .mirroring import MIRROR
from .staged import StagedParts

LONGEST_NAME = 63  # bytes; Blender 4 would cut off the ending by which an engine knows a collider
SHRINKING = {"beam"}  # physics cannot follow a part that is squashed to nothing, so the trigger hangs on its parent


class Collider(NamedTuple):
    node: Object
    kind: str
    part: Object  # or a piece of dressing
    size: Vector

    @property
    def name(self) -> str:
        """The node's name in the engine."""
        return imported_name(self.node.name)


def add_colliders(staged: StagedParts, output: Output) -> list[Collider]:
    """Adds a node for each shape, and empties the meshes that stand only for a shape."""
    engine = output.target
    objects = sorted(staged.collection.objects, key=lambda obj: obj.name)
    undrawn = {obj for obj in objects if _must_not_be_drawn(obj, engine)}
    colliders = []
    if engine.is_game_engine:
        by_name = {obj.name: obj for obj in objects}  # Blender's own search reads the whole collection
        for obj, slot, shapes in _fitted(staged, objects, undrawn, engine):
            colliders += _add_nodes(staged, by_name, obj, slot, shapes, output)
    if output.model_format != "blend":
        for obj in undrawn:
            obj.data = bpy.data.meshes.new(obj.name)
        for obj in objects:
            if _is_own_concave_collider(obj, engine):
                geometry = Geometry.of(obj.data)  # type: ignore[arg-type]
                obj.data = _two_sided_mesh(obj.name, geometry.points[geometry.triangles])
    if engine.hulls_on_first_mesh and output.model_format == "fbx":
        _gather_for_unreal(staged, colliders)
    return colliders


def _must_not_be_drawn(obj: Object, engine: Engine) -> bool:
    """Whether an object is an artist's collider that this engine would take for scenery."""
    if obj.type != "MESH" or ROLE in obj:
        return False
    named_for = collider_engine(obj.name)
    return engine.is_game_engine and engine != named_for if named_for else obj.hide_render


def _is_own_concave_collider(obj: Object, engine: Engine) -> bool:
    is_named = collider_engine(obj.name) == engine and not names_a_hull(obj.name)
    return is_named and isinstance(obj.data, Mesh) and bool(obj.data.polygons)


def _fitted(
    staged: StagedParts, objects: list[Object], undrawn: set[Object], engine: Engine
) -> list[tuple[Object, str, list[Shape | None]]]:
    """Lists each object that has shapes, with its slot. All are fitted before a new node makes the scene stale."""
    props = {obj: part.prop for part, obj in staged.parts.items() if part.prop and part.prop.slot in PHYSICAL}
    dressing = [obj for obj in objects if obj not in props]
    solid = [obj for obj in dressing if (obj.get(SOLID) or obj in undrawn) and collider_engine(obj.name) != engine]
    start = GameStart(staged.root, props, [obj for obj in solid if obj.modifiers or obj.type != "MESH"])
    by_name = {imported_name(obj.name): obj for obj in dressing}
    fitted = []
    for obj, prop in (props | dict.fromkeys(solid)).items():
        if shown := start.shown(obj):
            shapes = with_replacements(obj, shapes_of(obj, prop, shown), by_name)
            fitted.append((obj, prop.slot if prop else "", shapes))
    return fitted


def _add_nodes(
    staged: StagedParts, by_name: dict[str, Object], obj: Object, slot: str, shapes: list[Shape | None], output: Output
) -> list[Collider]:
    colliders = []
    for number, shape in enumerate(_importable(shapes, output.target), 1):
        if shape is None:
            continue
        name, is_mesh = _convention(output, shape, obj.name, number)
        if len(name.encode()) > LONGEST_NAME:
            name, _ = _convention(output, shape, _shortened(obj.name), number)
        own = shape.own or by_name.get(name)
        if own and own.type == "EMPTY" and not is_mesh:  # the artist has made this box
            own[COLLIDER] = shape.kind
            colliders.append(Collider(own, shape.kind, obj, own.scale.copy()))
        elif not (own and shape.kind == TRIGGER):
            colliders.append(collider := _collider(name, is_mesh, shape, obj, output))
            staged.collection.objects.link(collider.node)
            if slot in SHRINKING:
                _hang_on_parent(collider.node, obj)
    return colliders


def _shortened(name: str) -> str:
    """Returns the start of a name, with a checksum that tells it from others that start alike."""
    return f"{name.encode()[:24].decode(errors='ignore')}_{crc32(name.encode()):08x}"


def _importable(shapes: list[Shape | None], engine: Engine) -> list[Shape | None]:
    """Splits a concave shape into convex ones for an engine that imports no other."""
    found: list[Shape | None] = []
    for shape in shapes:
        if shape and not shape.is_convex and not engine.concave_collider_name:
            found += (Shape.of_triangles(shape.kind, piece, is_convex=True) for piece in convex_pieces(shape.triangles))
        else:
            found.append(shape)
    return found


def _convention(output: Output, shape: Shape, part: str, number: int) -> tuple[str, bool]:
    """Returns the node's name, and whether it is a mesh. If not, it is an Empty whose scale is the size of the box."""
    if shape.kind == TRIGGER:
        return f"{part}_Trigger", False
    engine = output.target
    is_in_extension = engine.physics_in_glb and output.model_format == "glb" and shape.kind != STATIC
    is_box = shape.triangles is None or shape.own is not None
    if is_in_extension or (is_box and not engine.convex_collider_name):
        return f"{part}_Collider_{number:02}", False
    name = engine.convex_collider_name if shape.is_convex else ""
    return (name or engine.concave_collider_name).format(part=part, number=number), True


def _collider(name: str, is_mesh: bool, shape: Shape, obj: Object, output: Output) -> Collider:
    low, high = shape.box
    size = Vector((high - low).tolist())
    mesh = _mesh(name, shape) if is_mesh else None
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
        node.location = ((low + high) / 2).tolist()
        node.scale = size
    if obj.matrix_world.is_negative:  # the artist has mirrored this one object, but a body must not be mirrored
        node.scale.x *= -1
        if mesh:
            mesh.transform(MIRROR)
            mesh.flip_normals()
    return Collider(node, shape.kind, obj, size)


def _mesh(name: str, shape: Shape) -> Mesh:
    if shape.triangles is None:
        return _new_mesh(name, box_corners(*shape.box), BOX_FACES)
    if not shape.is_convex:
        return _two_sided_mesh(name, shape.triangles)
    points, corners = np.unique(shape.triangles.reshape(-1, 3), axis=0, return_inverse=True)
    return _new_mesh(name, points, corners.reshape(-1, 3))


def _two_sided_mesh(name: str, triangles: Floats) -> Mesh:
    """Engines let a player through the back of a triangle, so each stands twice. The copies have their own points."""
    points, corners = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)
    fronts = corners.reshape(-1, 3)
    fronts = fronts[(fronts != np.roll(fronts, 1, axis=1)).all(axis=1)]
    return _new_mesh(name, np.concatenate([points, points]), np.concatenate([fronts, fronts[:, ::-1] + len(points)]))


def _new_mesh(name: str, points: NDArray[Any], faces: NDArray[Any]) -> Mesh:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points.tolist(), [], faces.tolist())
    return mesh


def _hang_on_parent(node: Object, obj: Object) -> None:
    node.parent = obj.parent
    unshrunk = Matrix.LocRotScale(obj.location, obj.matrix_basis.to_quaternion(), None)
    node.matrix_basis = obj.matrix_parent_inverse @ unshrunk @ node.matrix_basis


def _gather_for_unreal(staged: StagedParts, colliders: Sequence[Collider]) -> None:
    """Unreal promises to import the collision of a file's first mesh only, so that mesh gets every hull that stays."""
    moving = _moving_objects(staged)
    static = [each for each in colliders if each.kind == STATIC and each.node.data and each.part not in moving]
    if not static:
        return
    first = min((each.part for each in static), key=lambda obj: not obj.name.endswith("Floor"))
    hulls = [each.node for each in static if each.part != first]
    elsewhere = {"", first.name, *(obj.name for obj in moving)}
    for own in sorted(set(staged.collection.objects) - {each.node for each in colliders}, key=lambda obj: obj.name):
        if own.type == "MESH" and unreal_owner(own.name) not in elsewhere:
            hulls.append(copy := _copy_of_hull(own))
            staged.collection.objects.link(copy)
    _hang_hulls_on(first, hulls)


def _moving_objects(staged: StagedParts) -> set[Object]:
    """Returns the parts that move in play, and what hangs on them."""
    slots = {obj: SLOTS.get(part.prop.slot) for part, obj in staged.parts.items() if part.prop}
    parts = {obj for obj, slot in slots.items() if slot and slot.body is Body.MOVABLE}

    def moves(obj: Object | None) -> bool:
        return obj is not None and (obj in parts or moves(obj.parent))

    return set(filter(moves, staged.collection.objects))


def _hang_hulls_on(first: Object, hulls: list[Object]) -> None:
    bpy.context.view_layer.update()
    names = (name for number in count(1) if (name := f"UCX_{first.name}_{number:02}") not in bpy.data.objects)
    for node, matrix in [(node, first.matrix_world.inverted_safe() @ node.matrix_world) for node in hulls]:
        assert isinstance(node.data, Mesh)
        node.data.transform(matrix)
        if matrix.is_negative:
            node.data.flip_normals()
        node.parent = first
        node.matrix_basis = Matrix.Identity(4)
        node.name = next(names)
        node.data.name = node.name
    bpy.context.view_layer.update()


def _copy_of_hull(own: Object) -> Object:
    copy = bpy.data.objects.new("Hull", own.data.copy())
    copy[COLLIDER] = STATIC
    copy.parent = own
    return copy
