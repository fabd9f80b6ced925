"""Takes the artist's own roofs off a level while its map is rendered.

A roof is what lies above head height, measured from the highest place under it that a player is known to stand on.
A mesh that is both walls and roof loses only its broad faces up there, so that the tops of its walls still show.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import bmesh
import bpy
import numpy as np
from bpy.types import Mesh, Object
from mathutils import Vector

from ..blockout.covers import COVER
from ..kit.meshes.meshing import Floats
from .subjects import Subject
from .views import corners_of

HEAD_HEIGHT = 2.2
THICKEST_WALL = 0.8  # metres


@contextmanager
def without_roofs(level: Subject, places: Sequence[Vector]) -> Iterator[None]:
    """Gives the artist's objects meshes that have no roofs, and their own again afterwards."""
    parts = set(level.parts.values())
    standing = np.array(places, np.float32)
    originals: dict[Object, Mesh] = {}
    try:
        for obj in level.collection.objects:
            if obj not in parts and isinstance(mesh := obj.data, Mesh):
                corners = corners_of([obj])
                height = _floor_under(corners, standing) + HEAD_HEIGHT
                if corners[:, 2].max() > height:
                    obj.data = _unroofed(obj, mesh, height, COVER in obj or corners[:, 2].min() > height)
                    originals[obj] = mesh
        yield
    finally:
        copies = [obj.data for obj in originals]
        for obj, mesh in originals.items():
            obj.data = mesh
        bpy.data.batch_remove(copies)


def _floor_under(corners: Floats, places: Floats) -> float:
    """Returns the height of the highest place within an object's outline, or else of the nearest."""
    flat = places[:, :2]
    distances = np.linalg.norm(flat - flat.clip(corners[:, :2].min(axis=0), corners[:, :2].max(axis=0)), axis=1)
    return float(places[distances == distances.min(), 2].max())


def _unroofed(obj: Object, mesh: Mesh, height: float, with_narrow_faces: bool) -> Mesh:
    """Returns a copy of an object's mesh without the broad faces above a height, and perhaps the narrow ones too."""
    placed = bmesh.new()
    placed.from_mesh(mesh)
    editable = placed.copy()
    placed.transform(obj.matrix_world)
    for face, own in zip(placed.faces, list(editable.faces)):
        is_above = all(vertex.co.z > height for vertex in face.verts)
        if is_above and (with_narrow_faces or 2 * face.calc_area() > THICKEST_WALL * face.calc_perimeter()):
            editable.faces.remove(own)
    copy = mesh.copy()
    editable.to_mesh(copy)
    return copy
