"""The objects of a scene as an export has them when the game starts, read without changing the scene for good.

That is: on the first frame, with the modifiers of a render, with the add-on's parts at rest, and whether or not the
viewport shows them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import bpy
from bpy.types import Depsgraph, Mesh, Object
from mathutils import Matrix

from ..layouts.parts import Pose
from ..layouts.reading import matrix_of
from ..rooms.rest_poses import rest_of
from .boxes import Geometry

FIRST_FRAME = 1
SURFACES = ("MESH", "CURVE", "SURFACE", "FONT", "META")
TRANSFORM_CHANNELS = ("location", "rotation_euler", "rotation_quaternion", "rotation_axis_angle", "scale")


class Instance(NamedTuple):
    """A mesh that an object places: through a collection, particles or geometry nodes."""

    source: Object  # whose name and properties it has
    matrix: Matrix  # in the space of the object that places it
    geometry: Geometry


class GameStart:
    def __init__(self, root: Object, parts: Collection[Object], dressing: Collection[Object]) -> None:
        """Matrices are in the space of `root`."""
        self.instances = defaultdict[Object, list[Instance]](list)
        self._root = root
        self._parts = set(parts)
        self._shown: dict[Object, Geometry | None] = {}
        self._local: dict[Object, Matrix] = {}  # of what keys, constraints or bones move
        self._matrices: dict[Object | None, Matrix] = {root: Matrix.Identity(4)}
        self._root_matrix = root.matrix_world.copy()
        modified_parts = [obj for obj in parts if obj.modifiers or obj.constraints]
        if evaluated := [*modified_parts, *filter(_needs_evaluating, dressing)]:
            with _evaluating([root, *evaluated]) as graph:
                self._read(evaluated, graph)

    def matrix(self, obj: Object | None) -> Matrix:
        """Blender's own matrix is that of the current frame, and stale in an excluded collection."""
        if obj not in self._matrices:
            if obj is None:
                self._matrices[obj] = self._root_matrix.inverted_safe()
            else:
                self._matrices[obj] = self.matrix(obj.parent) @ self.local_matrix(obj)
        return self._matrices[obj]

    def local_matrix(self, obj: Object) -> Matrix:
        """An object's transform in the space of its parent."""
        if obj in self._local:
            return self._local[obj]
        is_keyed_part = obj.animation_data and obj in self._parts and obj.rotation_mode == "XYZ"
        basis = matrix_of(Pose.of(rest_of(obj))) if is_keyed_part else obj.matrix_basis
        return obj.matrix_parent_inverse @ basis if obj.parent else basis

    def shown(self, obj: Object) -> Mesh | Geometry | None:
        """What an object shows itself, if anything."""
        if obj in self._shown:
            return self._shown[obj]
        return obj.data if isinstance(obj.data, Mesh) else None

    def _read(self, objects: list[Object], graph: Depsgraph) -> None:
        self._root_matrix = self._root.evaluated_get(graph).matrix_world.copy()
        for obj in objects:
            result = obj.evaluated_get(graph)
            if obj.type in SURFACES and _is_reshaped(obj):
                self._shown[obj] = _geometry_of(result)
            if obj.constraints or obj not in self._parts:
                above = result.parent.matrix_world if result.parent else Matrix.Identity(4)
                self._local[obj] = above.inverted_safe() @ result.matrix_world
        wanted = set(objects)
        geometries: dict[int, Geometry | None] = {}
        for instance in graph.object_instances:
            shown = instance.object
            if instance.is_instance and isinstance(shown.data, Mesh) and instance.parent.original in wanted:
                key = shown.data.as_pointer()
                if key not in geometries:
                    geometries[key] = _geometry_of(shown)
                matrix = instance.parent.matrix_world.inverted_safe() @ instance.matrix_world
                self._add_instance(instance.parent.original, shown.original, matrix, geometries[key])

    def _add_instance(self, owner: Object, source: Object, matrix: Matrix, geometry: Geometry | None) -> None:
        """What geometry nodes place becomes a part of their object's own mesh in an export."""
        is_separate = owner.instance_type != "NONE" or owner.particle_systems
        if geometry:
            self.instances[owner].append(Instance(source if is_separate else owner, matrix, geometry))


def has_surface(obj: Object) -> bool:
    """Whether an object can show faces, of its own or of a collection."""
    return obj.type in SURFACES or obj.instance_collection is not None


def _is_reshaped(obj: Object) -> bool:
    return bool(obj.modifiers) or not isinstance(obj.data, Mesh) or obj.data.shape_keys is not None


def _needs_evaluating(obj: Object) -> bool:
    is_moved = obj.animation_data or obj.constraints or obj.parent_type != "OBJECT"
    follows_a_path = obj.parent and obj.parent.type == "CURVE"
    return bool(
        is_moved or follows_a_path or obj.instance_type != "NONE" or (obj.type in SURFACES and _is_reshaped(obj))
    )


def _geometry_of(evaluated: Object) -> Geometry | None:
    """Returns an evaluated object's faces, or None if it has none."""
    mesh = evaluated.to_mesh()
    geometry = Geometry.of(mesh) if mesh is not None and mesh.polygons else None
    evaluated.to_mesh_clear()
    return geometry


@contextmanager
def _evaluating(objects: list[Object]) -> Iterator[Depsgraph]:
    """Evaluates objects in a scene of their own, in which no collection is excluded."""
    own_scene = bpy.context.scene
    with ExitStack() as undo:
        undo.enter_context(_keeping_the_frame(own_scene))
        scene = bpy.data.scenes.new("Game Start")
        undo.callback(bpy.data.scenes.remove, scene)
        scene.frame_current = FIRST_FRAME
        for obj in objects:
            scene.collection.objects.link(obj)
            _as_rendered(obj, undo)
        scene.view_layers[0].update()
        yield scene.view_layers[0].depsgraph


def _as_rendered(obj: Object, undo: ExitStack) -> None:
    """Makes the viewport evaluate an object as a render does, until `undo` ends."""
    changes: list[tuple[object, str, object]] = [(obj, "hide_viewport", False)]
    for modifier in obj.modifiers:
        changes.append((modifier, "show_viewport", modifier.show_render))
        if isinstance(modifier, bpy.types.SubsurfModifier | bpy.types.MultiresModifier):
            changes.append((modifier, "levels", modifier.render_levels))
    for owner, name, value in changes:
        if getattr(owner, name) != value:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)


@contextmanager
def _keeping_the_frame(scene: bpy.types.Scene) -> Iterator[None]:
    """Evaluating another scene moves keyed objects in this one too. They go back, with moves that are not keyed yet."""
    keyed = [obj for obj in scene.objects if obj.animation_data and not obj.library]
    before = [(obj, name, getattr(obj, name)[:]) for obj in keyed for name in TRANSFORM_CHANNELS]
    try:
        yield
    finally:
        if keyed:
            scene.frame_set(scene.frame_current, subframe=scene.frame_subframe)
        for obj, name, values in before:
            if getattr(obj, name)[:] != values:
                setattr(obj, name, values)
        bpy.context.view_layer.update()
