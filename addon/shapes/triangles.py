"""The triangles of objects as they are drawn, and the colour at any point of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import bpy
import numpy as np
from bpy.types import Curve, Image, Material, Mesh, Node, Object, TextCurve, bpy_prop_collection
from mathutils import Matrix

from ...solver_core.errors import InputError
from .pictures import pixels_of
from .traced import Floats, Indices, to_srgb

Item = TypeVar("Item")
MOST_TRIANGLES = 1_000_000
CLAY = (0.8, 0.8, 0.8)  # of a face without a material


class Triangles(NamedTuple):
    """The first three arrays go by triangle and corner."""

    points: Floats
    colours: Floats  # linear
    uvs: Floats
    textures: Indices  # for each triangle, an index into `images`, or -1
    images: list[Image]

    def colours_at(self, points: Floats, triangles: Indices) -> Floats:
        """sRGB, for a point on each of these triangles."""
        to_corners = self.points[triangles] - points[:, None]
        areas = np.linalg.norm(np.cross(np.roll(to_corners, -1, 1), np.roll(to_corners, 1, 1)), axis=2) + 1e-12
        weights = (areas / areas.sum(axis=1, keepdims=True))[..., None]
        colours = to_srgb((self.colours[triangles] * weights).sum(axis=1))
        uvs = np.nan_to_num((self.uvs[triangles] * weights).sum(axis=1)) % 1
        for index, image in enumerate(self.images):
            if (textured := self.textures[triangles] == index).any():
                pixels = pixels_of(image)[::-1]
                x, y = (uvs[textured] * np.array(pixels.shape[1::-1]) * 0.999999).astype(int).T
                colours[textured] = pixels[y, x, :3]
        return colours


def triangles_of(objects: Sequence[Object]) -> Triangles:
    """In world space, with modifiers and instances. A closed curve that has no faces is filled."""
    images: list[Image] = []
    parts = []
    count = 0
    for mesh, matrix in _meshes(objects):
        count += len(mesh.loops) - 2 * len(mesh.polygons)
        if count > MOST_TRIANGLES:
            raise InputError(f"it has over {MOST_TRIANGLES:,} triangles, which is the limit; decimate it first")
        if mesh.polygons:
            parts.append(_triangles(mesh, matrix, images))
    if not parts:
        raise InputError("it has no faces; a shape needs a mesh with faces, a text or a closed curve")
    points, colours, uvs, textures = (np.concatenate([part[at] for part in parts]) for at in range(4))
    if not np.isfinite(points).all():
        raise InputError("the position of one of its vertices is not a number")
    return Triangles(points, colours, uvs, textures, images)


def _meshes(objects: Sequence[Object]) -> Iterator[tuple[Mesh, Matrix]]:
    """Each is valid only until the next is asked for."""
    wanted = set(objects)
    drawn = set()
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        obj = instance.object
        owner = (instance.parent or instance.object).original
        # The faces of a text or a curve come as an instance of a mesh.
        if owner in wanted and isinstance(obj.data, Mesh) and obj.data.polygons:
            drawn.add(owner)
            yield obj.data, instance.matrix_world
    for obj in objects:
        if obj not in drawn and isinstance(obj.data, Curve) and not isinstance(obj.data, TextCurve):
            yield from _filled(obj, obj.data)


def _filled(obj: Object, curve: Curve) -> Iterator[tuple[Mesh, Matrix]]:
    copy = curve.copy()
    holder = bpy.data.objects.new("Outline", copy)
    try:
        copy.dimensions = "2D"
        copy.fill_mode = "BOTH"  # type: ignore[assignment]
        if mesh := holder.to_mesh():
            yield mesh, obj.matrix_world
    finally:
        bpy.data.objects.remove(holder)
        bpy.data.curves.remove(copy)


def _read(items: "bpy_prop_collection[Item]", name: str, width: int, kind: type = np.float32) -> Floats:
    values: Floats = np.empty((len(items), width), kind)
    items.foreach_get(name, values.ravel())
    return values


def _triangles(mesh: Mesh, matrix: Matrix, images: list[Image]) -> Triangles:
    """Adds the images of its materials to `images`."""
    mesh.calc_loop_triangles()
    vertices, loops = (_read(mesh.loop_triangles, name, 3, np.int32).astype(np.intp) for name in ("vertices", "loops"))
    transform = np.array(matrix, np.float32)
    points = (_read(mesh.vertices, "co", 3) @ transform[:3, :3].T + transform[:3, 3])[vertices]
    looks = [_look_of(material) for material in mesh.materials] or [_look_of(None)]
    slots = _read(mesh.loop_triangles, "material_index", 1, np.int32).astype(np.intp).ravel().clip(0, len(looks) - 1)
    colours = np.repeat(np.array([look.colour for look in looks], np.float32)[slots, None], 3, axis=1)
    if mesh.color_attributes:
        painted = mesh.color_attributes[max(0, mesh.color_attributes.render_color_index)]
        shows = np.array([look.shows_paint for look in looks])[slots]
        paint = _read(painted.data, "color", 4)[vertices if painted.domain == "POINT" else loops]  # type: ignore[attr-defined]
        colours[shows] = paint[shows, :, :3]
    uvs = np.zeros((len(points), 3, 2), np.float32)
    textures = np.full(len(points), -1)
    if layer := mesh.uv_layers.active:
        uvs = _read(layer.uv, "vector", 2)[loops]
        images.extend(dict.fromkeys(look.image for look in looks if look.image and look.image not in images))
        textures = np.array([images.index(look.image) if look.image else -1 for look in looks])[slots]
    return Triangles(points, colours, uvs, textures, images)


class _Look(NamedTuple):
    colour: Sequence[float]
    shows_paint: bool  # a colour attribute, if the mesh has one
    image: Image | None = None


def _look_of(material: Material | None) -> _Look:
    """What feeds its Base Color. Other nodes on the way are passed over, and a missing image is too."""
    if material is None:
        return _Look(CLAY, True)
    nodes = material.node_tree.nodes if material.node_tree else ()
    base = next((node.inputs["Base Color"] for node in nodes if node.type == "BSDF_PRINCIPLED"), None)
    if base is None:
        return _Look(material.diffuse_color[:3], True)
    sources: list[Node] = [link.from_node for link in base.links]
    for node in sources:  # it grows, nearest first
        sources += {link.from_node: 0 for each in node.inputs for link in each.links if link.from_node not in sources}
    images = (node.image for node in sources if isinstance(node, bpy.types.ShaderNodeTexImage))
    image = next((each for each in images if each and each.size[0]), None)
    return _Look(base.default_value[:3], bool(sources), image)  # type: ignore[attr-defined]
