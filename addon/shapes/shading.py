"""Finds the colour that a viewer shows at points of a model, and whether alpha cuts the points away.

A plain material gives its colour at once. For any other, each point becomes a *probe*: a loose triangle with its first
corner on the point, which carries the material and the mesh's attributes as they are there. Cycles bakes an unlit copy
of the material to the probes' corners. A bake has a fixed cost, so meshes share one unless a material reads its object.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import ID, Material, Mesh, Object
from mathutils import Matrix

from ...solver_core.errors import PuzzleError
from ..common.quiet import quiet
from .traced import Floats, Indices, Mask, to_srgb
from .triangles import DrawnMesh, Triangles, array_of, drawn_meshes
from .unlit import depends_on_object, may_be_see_through, plain_colour, shader_of, unlit_copy

CLAY = (0.8, 0.8, 0.8)  # of a face without a material
LEAST_ALPHA = 0.05
BAKED = "Traced Colour"
# For each type of attribute that a shader can read: its property, its width, and the type that holds it on a probe.
ATTRIBUTE_TYPES = {
    "FLOAT": ("value", 1, "FLOAT"),
    "INT": ("value", 1, "FLOAT"),
    "BOOLEAN": ("value", 1, "FLOAT"),
    "FLOAT2": ("vector", 2, "FLOAT2"),
    "FLOAT_VECTOR": ("vector", 3, "FLOAT_VECTOR"),
    "FLOAT_COLOR": ("color", 4, "FLOAT_COLOR"),
    "BYTE_COLOR": ("color", 4, "FLOAT_COLOR"),
}
BUILT_IN_ATTRIBUTES = ("position", "material_index", "sharp_face", "custom_normal")


class SurfacePoints(NamedTuple):
    """Points on triangles."""

    triangles: Indices
    weights: Floats  # of the three corners

    def at(self, chosen: Indices | Mask) -> "SurfacePoints":
        """Returns some of the points."""
        return SurfacePoints(self.triangles[chosen], self.weights[chosen])


class _Owner(NamedTuple):
    """What a material can read of its object."""

    matrix: Matrix
    original: Object
    texture_space: tuple[Any, Any]  # its location and size


class _Probes(NamedTuple):
    """The probes of one mesh that have one material."""

    places: Indices  # among all the points that were asked for
    material: Material
    corners: Floats  # in world space
    attributes: dict[tuple[str, str], Floats]  # by name and type
    default_names: tuple[str, str]  # of the UV map and the colour attribute
    owner: _Owner | None

    def bake_key(self) -> Hashable:
        """Returns a key that is equal for probes that can be baked as one object."""
        return id(self.owner), self.default_names, tuple(self.attributes)


def has_cut_outs(objects: Sequence[Object]) -> bool:
    """Tells whether any material of the objects may be transparent somewhere."""
    materials = {material for drawn in drawn_meshes(objects) for material in drawn.materials()}
    return any(map(may_be_see_through, materials))


def shade(objects: Sequence[Object], triangles: Triangles, points: SurfacePoints) -> tuple[Floats, Mask]:
    """Returns the sRGB colour of each point, and which points are shown. `triangles` are those of the objects."""
    colours = np.zeros((len(points.triangles), 3), np.float32)
    shown = np.ones(len(colours), bool)
    order = np.argsort(points.triangles, kind="stable")
    starts = np.cumsum([0, *triangles.counts])
    places_by_mesh = np.split(order, np.searchsorted(points.triangles[order], starts[1:-1]))
    bakes: dict[Hashable, list[_Probes]] = {}
    for drawn, start, places in zip(drawn_meshes(objects), starts, places_by_mesh):
        corners = triangles.corners[points.triangles[places]]
        on_mesh = SurfacePoints(points.triangles[places] - start, points.weights[places])
        for material, chosen in _by_material(drawn, on_mesh):
            colour = _colour_without_baking(drawn, material, on_mesh.at(chosen))
            if colour is None:
                probes = _probes(drawn, material, on_mesh.at(chosen), corners[chosen], places[chosen])
                bakes.setdefault(probes.bake_key(), []).append(probes)
            else:
                colours[places[chosen]] = colour
    for group in bakes.values():
        for probes, colour, alpha in _baked(group):
            colours[probes.places] = colour / np.clip(alpha, LEAST_ALPHA, 1)[:, None]
            # Glass that is faint all over is still seen, while the soft edge of a leaf ends halfway.
            shown[probes.places] = alpha >= max(LEAST_ALPHA, min(alpha.max(), 1) / 2)
    return to_srgb(colours), shown


def _by_material(drawn: DrawnMesh, points: SurfacePoints) -> Iterator[tuple[Any, Mask]]:
    """Yields each material that some of the points have, and which of them have it."""
    materials = drawn.materials()
    slots = drawn.triangle_values("material_index", 1)[points.triangles, 0].clip(0, len(materials) - 1)
    for slot in np.unique(slots):
        yield materials[slot], slots == slot


def _colour_without_baking(drawn: DrawnMesh, material: Material | None, points: SurfacePoints) -> Any:
    """Returns the linear colour of all points or of each, or None if only Cycles can tell."""
    painted = drawn.mesh.color_attributes
    if painted and shader_of(material) is None:  # as a scan, which has vertex colours and no material
        return _interpolated(drawn, painted[max(0, painted.render_color_index)], points)[:, :3]
    return plain_colour(material) if material else CLAY


def _interpolated(drawn: DrawnMesh, attribute: Any, points: SurfacePoints) -> Floats:
    """Returns the value of an attribute at each point."""
    name, width, _ = ATTRIBUTE_TYPES[attribute.data_type]
    values = array_of(attribute.data, name, width)
    if attribute.domain == "FACE":
        return np.asarray(values[drawn.triangle_values("polygon_index", 1)[points.triangles, 0]])
    corners = drawn.triangle_values("vertices" if attribute.domain == "POINT" else "loops")[points.triangles]
    return np.asarray((values[corners] * points.weights[..., None]).sum(axis=1), np.float32)


def _probes(drawn: DrawnMesh, material: Material, points: SurfacePoints, corners: Any, places: Indices) -> _Probes:
    mesh = drawn.mesh
    attributes: dict[tuple[str, str], Floats] = {}
    for attribute in mesh.attributes:
        is_own = not attribute.name.startswith(".") and attribute.name not in BUILT_IN_ATTRIBUTES
        if is_own and attribute.data_type in ATTRIBUTE_TYPES and attribute.domain != "EDGE":
            attributes[attribute.name, attribute.data_type] = _interpolated(drawn, attribute, points)
    uv_map = next((layer.name for layer in mesh.uv_layers if layer.active_render), "")
    owner = None
    if depends_on_object(material):
        texture_space = mesh.texspace_location.copy(), mesh.texspace_size.copy()
        owner = _Owner(drawn.matrix.copy(), drawn.obj.original, texture_space)
    on_surface = (corners * points.weights[..., None]).sum(axis=1, keepdims=True)
    moved = on_surface + (corners - corners[:, :1]) / 100  # it faces the same way as the surface
    return _Probes(places, material, moved, attributes, (uv_map, mesh.attributes.default_color_name), owner)


def _baked(group: list[_Probes]) -> list[tuple[_Probes, Floats, Floats]]:
    """Bakes probes as one object. Returns each with its linear colours times alpha, and its alphas."""
    see_through = [probes for probes in group if may_be_see_through(probes.material)]
    made: list[ID] = []
    try:
        mesh = _probe_mesh(group + see_through, made)
        wanted = [(probes.material, False) for probes in group] + [(probes.material, True) for probes in see_through]
        slots = {key: slot for slot, key in enumerate(dict.fromkeys(wanted))}
        for material, white in slots:
            mesh.materials.append(unlit_copy(material, made, white=white))
        counts = [len(probes.places) for probes in group + see_through]
        mesh.polygons.foreach_set("material_index", np.repeat([slots[key] for key in wanted], counts).astype(np.int32))
        glows = np.split(_bake(mesh, group[0].owner, made), np.cumsum(counts)[:-1])
    finally:
        bpy.data.batch_remove(made)
    alphas = {id(probes): glow[:, 0] for probes, glow in zip(see_through, glows[len(group) :])}
    return [
        (probes, glow, alphas.get(id(probes), np.ones(len(glow), np.float32))) for probes, glow in zip(group, glows)
    ]


def _probe_mesh(group: list[_Probes], made: list[ID]) -> Mesh:
    first = group[0]
    corners = np.concatenate([probes.corners for probes in group]).reshape(-1, 3)
    mesh: Any = bpy.data.meshes.new("Probes")
    made.append(mesh)
    if first.owner:
        to_local = np.array(first.owner.matrix.inverted_safe())
        corners = corners @ to_local[:3, :3].T + to_local[:3, 3]
        mesh.use_auto_texspace = False
        mesh.texspace_location, mesh.texspace_size = first.owner.texture_space
    mesh.vertices.add(len(corners))
    mesh.vertices.foreach_set("co", corners.astype(np.float32).ravel())
    mesh.loops.add(len(corners))
    mesh.loops.foreach_set("vertex_index", np.arange(len(corners), dtype=np.int32))
    mesh.polygons.add(len(corners) // 3)
    mesh.polygons.foreach_set("loop_start", np.arange(0, len(corners), 3, dtype=np.int32))
    mesh.update(calc_edges=True)
    for name, source_type in first.attributes:
        field, _, data_type = ATTRIBUTE_TYPES[source_type]
        values = np.concatenate([probes.attributes[name, source_type] for probes in group])
        mesh.attributes.new(name, data_type, "CORNER").data.foreach_set(field, values.repeat(3, axis=0).ravel())
    uv_map, colour_attribute = first.default_names
    if uv_map:
        mesh.uv_layers[uv_map].active_render = True
    mesh.color_attributes.active_color = mesh.color_attributes.new(BAKED, "FLOAT_COLOR", "CORNER")
    mesh.attributes.default_color_name = colour_attribute
    return mesh  # type: ignore[no-any-return]


def _bake(mesh: Mesh, owner: _Owner | None, made: list[ID]) -> Floats:
    """Returns what each probe gives off at its first corner. The bake has a scene of its own."""
    if "cycles" not in bpy.context.preferences.addons:
        raise PuzzleError("its materials can be read only with Cycles; turn that on under Preferences > Add-ons")
    obj = bpy.data.objects.new("Probes", mesh)
    scene: Any = bpy.data.scenes.new("Probes")
    made += [obj, scene]
    if owner:
        obj.matrix_world = owner.matrix
        obj.color = owner.original.color
        obj.pass_index = owner.original.pass_index
        for name, value in owner.original.items():
            obj[name] = value
    scene.collection.objects.link(obj)
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 1
    scene.cycles.use_denoising = False
    selection: dict[str, Any] = dict(active_object=obj, selected_objects=[obj], selected_editable_objects=[obj])
    with bpy.context.temp_override(scene=scene, view_layer=scene.view_layers[0], object=obj, **selection), quiet():
        bpy.ops.object.bake(type="EMIT", target="VERTEX_COLORS")
    return array_of(mesh.color_attributes.active_color.data, "color", 4)[::3, :3]  # type: ignore[attr-defined]
