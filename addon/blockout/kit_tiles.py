"""Repeats a kit's wall, floor or ceiling over a patch of any outline.

A copy lies with its face on the patch. What is behind that face, such as the thickness of a wall, is pressed into the
centimetres above the artist's own surface, so that recesses still show and nothing comes out at the back.
"""

from collections.abc import Iterator, Sequence
from math import ceil, floor, sqrt

import bpy
import numpy as np
from bpy.types import Mesh
from mathutils import Matrix

from ..kit.custom.baking import Baked
from ..kit.meshes.meshing import Floats, read
from .patches import Patch
from .paving import BACKING, FLOOR_TOP, Side, sides_of

WALL_FACE = 0.03  # metres out of the artist's faces
TURNS = {  # from a prop's own axes to a patch's
    "wall": ((1, 0, 0), (0, 0, 1), (0, -1, 0)),
    "floor": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "ceiling": ((1, 0, 0), (0, -1, 0), (0, 0, -1)),
}
MOST_TRIANGLES = 200_000  # on one patch; a vaster one gets larger copies
SMALLEST_TILE = 0.01
LEAST_SQUEEZE = 0.75  # of a wall's height; a lower patch shows only its foot
# Triangles are arrays of (triangle, corner, column). These columns are followed by those of UV maps and colours.
PLACE = slice(0, 3)
NORMAL = slice(3, 6)
MATERIAL = 6
LAYERS = 7


class KitTile:
    """One of a kit's props as triangles in a patch's space, with its lower left corner at the origin."""

    def __init__(self, baked: Baked, slot: str) -> None:
        mesh = bpy.data.meshes.new("tile")
        baked.mesh.to_mesh(mesh)
        self._materials = baked.materials
        self._uv_names = [layer.name for layer in mesh.uv_layers]
        self._colour_names = [layer.name for layer in mesh.color_attributes]
        triangles = _triangles_of(mesh)
        bpy.data.meshes.remove(mesh, do_unlink=False)
        _turn(triangles, np.array(TURNS[slot]))
        triangles[..., :2] -= triangles[..., :2].min(axis=(0, 1))
        self.size = np.maximum(triangles[..., :2].max(axis=(0, 1)), SMALLEST_TILE)
        self._triangles = _pressed(triangles, WALL_FACE if slot == "wall" else FLOOR_TOP)

    def laid_on(self, patch: Patch, foot: float, height: float, lift: float) -> Iterator[Floats]:
        """Yields each copy's triangles in the world. Whole rows fill `height` from the y `foot`, if they nearly do."""
        size = self.size * max(1, sqrt(patch.area / self.size.prod() * len(self._triangles) / MOST_TRIANGLES))
        if height > LEAST_SQUEEZE * size[1]:
            size[1] = height / max(1, round(height / size[1]))
        scaled = self._triangles.copy()
        scaled[..., :2] *= size / self.size
        scaled[..., 2] += lift
        for outline in patch.outlines:
            sides = sides_of(outline)
            columns = _cells([point.x for point in outline], size[0])
            for row in _cells([point.y - foot for point in outline], size[1]):
                for column in columns:
                    copy = scaled.copy()
                    copy[..., :2] += size * (column, row) + (0, foot)
                    yield _moved(_within(copy, sides), patch.frame)

    def mesh_of(self, name: str, copies: Sequence[Floats], matrix: Matrix) -> Mesh:
        """Joins copies into a mesh with the prop's materials, UV maps, colours and normals."""
        triangles = _moved(np.concatenate(copies), matrix)
        points, vertices = np.unique(triangles[..., PLACE].reshape(-1, 3).round(5), axis=0, return_inverse=True)
        faces = vertices.reshape(-1, 3)
        has_area = (faces != np.roll(faces, 1, axis=1)).all(axis=1)
        corners = np.concatenate(triangles[has_area], dtype=np.float32) if has_area.any() else triangles[0, :0]
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(points.tolist(), [], faces[has_area].tolist(), shade_flat=False)
        mesh.polygons.foreach_set("material_index", corners[::3, MATERIAL].round().astype(np.int32))
        for material in self._materials:
            mesh.materials.append(material)
        self._add_layers(mesh, corners[:, LAYERS:])
        mesh.normals_split_custom_set(corners[:, NORMAL].tolist())
        return mesh

    def _add_layers(self, mesh: Mesh, columns: Floats) -> None:
        for name in self._uv_names:
            mesh.uv_layers.new(name=name, do_init=False).uv.foreach_set("vector", columns[:, :2].ravel())
            columns = columns[:, 2:]
        for name in self._colour_names:
            layer = mesh.color_attributes.new(name, "FLOAT_COLOR", "CORNER")
            layer.data.foreach_set("color", columns[:, :4].ravel())  # type: ignore[attr-defined]
            columns = columns[:, 4:]
        for name in self._colour_names[:1]:
            mesh.color_attributes.active_color_name = name
            mesh.color_attributes.default_color_name = name


def _triangles_of(mesh: Mesh) -> Floats:
    vertex_of = read(mesh.loops, "vertex_index", 1, np.int32).astype(int).ravel()
    slots = read(mesh.polygons, "material_index", 1, np.int32)
    columns = [
        read(mesh.vertices, "co", 3)[vertex_of],
        read(mesh.corner_normals, "vector", 3),
        slots.repeat(read(mesh.polygons, "loop_total", 1, np.int32).astype(int).ravel(), axis=0),
        *(read(layer.uv, "vector", 2) for layer in mesh.uv_layers),
    ]
    for layer in mesh.color_attributes:
        colours = read(layer.data, "color", 4)  # type: ignore[attr-defined]
        columns.append(colours[vertex_of] if layer.domain == "POINT" else colours)
    triangles: Floats = np.hstack(columns)[read(mesh.loop_triangles, "loops", 3, np.int32).astype(int)]
    return triangles


def _pressed(triangles: Floats, face: float) -> Floats:
    """Lifts a prop so that its face is at this height, presses what is behind that, and drops its back."""
    depth = np.maximum(-triangles[..., 2], 0)
    room = face - BACKING - 0.001
    triangles[..., 2] += face + depth - room * depth / (depth + room)
    is_back = (triangles[..., NORMAL][..., 2] < -0.5).all(axis=1) & (depth > 0).all(axis=1)
    return triangles[~is_back]  # type: ignore[no-any-return]


def _turn(triangles: Floats, rotation: Floats) -> None:
    triangles[..., PLACE] = triangles[..., PLACE] @ rotation.T
    triangles[..., NORMAL] = triangles[..., NORMAL] @ rotation.T


def _moved(triangles: Floats, matrix: Matrix) -> Floats:
    """Transforms triangles in place, by a matrix that neither scales nor mirrors."""
    _turn(triangles, np.array(matrix.to_3x3()))
    triangles[..., PLACE] += matrix.translation[:]
    return triangles


def _cells(values: list[float], size: float) -> range:
    return range(floor(min(values) / size + 1e-4), ceil(max(values) / size - 1e-4))


def _within(triangles: Floats, sides: Sequence[Side]) -> Floats:
    """Cuts triangles to a convex outline, one side at a time."""
    for a, b, c in sides:
        depths = a * triangles[..., 0] + b * triangles[..., 1] + c
        inside = (depths > -1e-6).sum(axis=1)
        if (inside < 3).any():
            tips, *_ = _split(triangles[inside == 1], depths[inside == 1])
            _, *bases = _split(triangles[inside == 2], -depths[inside == 2])
            triangles = np.concatenate([triangles[inside == 3], tips, *bases])
    return triangles


def _split(triangles: Floats, depths: Floats) -> tuple[Floats, Floats, Floats]:
    """Cuts off each triangle's one corner of positive depth. Returns the tips, and the rest in two halves."""
    rows = np.arange(len(triangles))[:, None]
    order = (depths.argmax(axis=1)[:, None] + np.arange(3)) % 3
    tip, second, third = triangles[rows, order].swapaxes(0, 1)
    near, *far = depths[rows, order].T
    shares = (np.clip(near / (near - each), 0, 1)[:, None] for each in far)
    left, right = (tip + share * (corner - tip) for share, corner in zip(shares, (second, third)))
    return np.stack([tip, left, right], 1), np.stack([left, second, third], 1), np.stack([left, third, right], 1)
