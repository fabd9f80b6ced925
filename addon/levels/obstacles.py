"""What a player meets in a level, as an export would have it. Lengths are metres in the level's own space."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

import bpy
import numpy as np
from bpy.types import Mesh, Object
from mathutils import Matrix
from numpy.typing import NDArray

from ..kit.meshes.checksums import seems_untouched
from ..kit.meshes.meshing import read
from ..kit.models.props import SLOTS, Body, PropFit
from ..layouts.architecture.doors import DOOR
from ..layouts.modes.boards import BOARD
from ..layouts.parts import Part, Pose
from ..layouts.reading import matrix_of
from ..rooms.collider_names import collider_engine
from ..rooms.rest_poses import rest_of
from ..rooms.scene_index import RoomObjects, world_matrix
from ..rooms.solid import SOLID, is_solid
from ..rooms.visibility import Visibility, is_left_out
from .walk import Solids, Surface

SURFACES = ("MESH", "CURVE", "SURFACE", "FONT", "META")
BOX_TRIANGLES = np.array(
    [(a, b, c) for a, *others in ((0, 1, 2, 3), (4, 7, 6, 5), (0, 4, 5, 1), (3, 2, 6, 7), (0, 3, 7, 4), (1, 5, 6, 2))
     for b, c in (others[:2], others[1:])]
)  # fmt: skip
Shape = tuple[NDArray[np.float32], NDArray[np.int32]]  # points and triangles


class Obstacles:
    """Objects, sorted by how an engine treats them."""

    def __init__(self, root: Object) -> None:
        self.boxes: list[Object] = []  # count as their bounding boxes, which is much quicker
        self.meshes: list[Object] = []
        self.leaves: list[Object] = []
        self.ghosts: list[Object] = []  # dressing without a collider, which a player would walk through
        self.dressing: set[Object] = set()
        self._to_level = world_matrix(root).inverted_safe()
        self._visibility = Visibility()
        self._matrices: dict[Object | None, Matrix] = {None: self._to_level, root: Matrix.Identity(4)}

    def matrix(self, obj: Object | None) -> Matrix:
        """As the game starts, whatever the frame. Blender's own matrix is stale in an excluded collection."""
        if obj not in self._matrices:
            if obj.constraints or obj.parent_type != "OBJECT":
                self._matrices[obj] = self._to_level @ obj.matrix_world
            else:
                is_keyed = obj.animation_data and obj.rotation_mode == "XYZ"
                basis = matrix_of(Pose.of(rest_of(obj))) if is_keyed else obj.matrix_basis
                local = obj.matrix_parent_inverse @ basis if obj.parent else basis
                self._matrices[obj] = self.matrix(obj.parent) @ local
        return self._matrices[obj]

    def add(self, parts: Sequence[Part], members: RoomObjects, solid_dressing: bool) -> None:
        hidden = self._visibility.hidden(members)
        for part in parts:
            obj = members.parts.get(part.name)
            slot = part.prop and SLOTS.get(part.prop.slot)
            if not (obj and slot and obj.type == "MESH" and obj.get(SOLID, bool(slot.body))):
                continue
            if is_left_out(obj, obj in hidden):
                continue
            is_box = slot.body not in (None, Body.POSTS) and not obj.modifiers and seems_untouched(obj.data)  # type: ignore[arg-type]
            if part.parent == DOOR:
                self.leaves.append(obj)
            elif is_box and (slot.fit is not PropFit.BOX or part.name != BOARD):
                self.boxes.append(obj)
            else:
                self.meshes.append(obj)
        for obj in members.dressing:
            is_unseen = obj.hide_render or obj in hidden
            if has_surface(obj) and not is_left_out(obj, is_unseen):
                if is_unseen or collider_engine(obj.name) or is_solid(obj) or obj.get(SOLID, solid_dressing):
                    self.meshes.append(obj)
                    self.dressing.add(obj)
                else:
                    self.add_ghosts([obj])

    def add_ghosts(self, objects: Iterable[Object]) -> None:
        """What the artist has denied a collider, such as a curtain or fog, is meant to be walked through."""
        self.ghosts += [obj for obj in objects if obj.get(SOLID, True)]
        self.dressing.update(self.ghosts)

    def solids(self, meshes: Iterable[Object], boxes: Iterable[Object] = ()) -> Solids:
        surfaces = [Surface(obj, self.matrix(obj), np.array(obj.bound_box, np.float32), BOX_TRIANGLES) for obj in boxes]
        with _as_rendered(self.meshes + self.ghosts):
            graph = bpy.context.evaluated_depsgraph_get()
            for obj in meshes:
                if obj.type in SURFACES:
                    surfaces += [
                        Surface(obj, self.matrix(obj), *shape) for shape in _shape_of(obj.evaluated_get(graph))
                    ]
                surfaces += self._instances.get(obj, ())
        return Solids(surfaces)

    @cached_property
    def _instances(self) -> dict[Object, list[Surface]]:
        """What collections, particles and geometry nodes place, by the object that places it."""
        found = defaultdict[Object, list[Surface]](list)
        shapes = dict[int, list[Shape]]()
        owners = {*self.meshes, *self.ghosts, *self.dressing}
        for instance in bpy.context.evaluated_depsgraph_get().object_instances:
            shown = instance.object
            if instance.is_instance and isinstance(shown.data, Mesh) and (owner := instance.parent.original) in owners:
                if (key := shown.data.as_pointer()) not in shapes:
                    shapes[key] = list(_shape_of(shown))
                if shown.original == owner or not is_left_out(shown.original):
                    matrix = self._to_level @ instance.matrix_world
                    found[owner] += [Surface(owner, matrix, *shape) for shape in shapes[key]]
        return found


def has_surface(obj: Object) -> bool:
    return obj.type in SURFACES or obj.instance_collection is not None


@contextmanager
def _as_rendered(objects: Iterable[Object]) -> Iterator[None]:
    """An export has the modifiers of a render, and not those of the viewport."""
    unlike = [each for obj in objects for each in obj.modifiers if each.show_viewport != each.show_render]
    for modifier in unlike:
        modifier.show_viewport = modifier.show_render
    try:
        yield
    finally:
        for modifier in unlike:
            modifier.show_viewport = not modifier.show_render


def _shape_of(obj: Object) -> Iterator[Shape]:
    """None for a curve that has no faces."""
    mesh = obj.to_mesh()
    if mesh is not None and mesh.polygons:
        yield read(mesh.vertices, "co", 3), read(mesh.loop_triangles, "vertices", 3, np.int32).astype(np.int32)
    obj.to_mesh_clear()
