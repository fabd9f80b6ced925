"""Gives each face the UVs and vertex colours that its material shows, in the first layers of its mesh.

In Blender a material may read any layer of a mesh, or none. An engine puts every texture on the first UV map, and
multiplies every surface by the first vertex colours. So these two are gathered face by face, and the other layers stay
behind them for the artist's own shaders.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import bpy
import numpy as np
from bpy.types import Material, Mesh, Node, Object
from numpy.typing import NDArray

from ...kit.meshes.materials import KEY, SHADE
from ...kit.meshes.mesh_memo import once_per_mesh
from ...kit.meshes.meshing import Floats, Indices, read
from .nodes import IMAGE, PRINCIPLED, has_shading, nodes_behind, shader_of, upstream
from .surfaces import plain_surface

RENDER_MAP = ""  # in place of a name: the UV map that is active for rendering
GATHERED_MAP = "Textures"  # the name of the first UV map, if a material needs the one that had its place
NO_SHADE = 0.001  # a built-in material takes a darker shade for a missing one


def replace_meshes(objects: Iterable[Object], convert: Callable[[Mesh], Mesh]) -> None:
    """Gives each mesh object the converted mesh. Objects that shared a mesh still do."""
    convert_once = cache(convert)
    for obj in objects:
        if isinstance(obj.data, Mesh) and obj.data.polygons:
            converted = convert_once(obj.data)
            if converted != obj.data:
                obj.data = converted


def slots_of_faces(mesh: Mesh) -> Indices:
    """Returns the material slot with which each face is drawn."""
    stored: Any = mesh.attributes.get("material_index")  # far quicker to read than the faces
    if stored is None:
        return np.zeros(len(mesh.polygons), np.int32)
    slots = read(stored.data, "value", 1, np.int32).ravel().astype(np.int32)
    return slots.clip(0, max(0, len(mesh.materials) - 1))


def slots_of_corners(mesh: Mesh) -> Indices:
    """Returns the material slot with which each corner is drawn."""
    sizes = read(mesh.polygons, "loop_total", 1, np.int32).ravel().astype(int)
    return slots_of_faces(mesh).repeat(sizes)


def uvs_of(mesh: Mesh, name: str) -> Floats:
    return read(mesh.uv_layers[name].uv, "vector", 2)


def set_uvs(mesh: Mesh, name: str, uvs: Floats) -> None:
    """Fills a UV map, which is added if the mesh lacks it."""
    # Writing to a UV layer in place of its attribute would also change the mesh that this one is a copy of.
    if name not in mesh.uv_layers:
        name = mesh.attributes.new(name, "FLOAT2", "CORNER").name
    mesh.attributes[name].data.foreach_set("vector", uvs.astype(np.float32).ravel())  # type: ignore[attr-defined]


def set_first_uvs(mesh: Mesh, corners: NDArray[np.bool_], uvs: Floats) -> None:
    """Makes the first UV map the one that renders, and gives the corners that the mask `corners` picks their `uvs`."""
    first = (mesh.uv_layers[0] if mesh.uv_layers else mesh.uv_layers.new()).name
    set_uvs(mesh, first, np.where(corners[:, None], uvs, uvs_of(mesh, first)))
    mesh.uv_layers[first].active_render = True


@once_per_mesh
def with_textures_on_first_map(mesh: Mesh) -> Mesh:
    """Returns a mesh that looks the same, and whose first UV map is right for each face's textures."""
    if len(mesh.uv_layers) < 2:
        return mesh
    first = mesh.uv_layers[0].name
    rendered = next((layer.name for layer in mesh.uv_layers if layer.active_render), first)
    maps = [_maps_read_by(material, mesh) for material in mesh.materials]
    sources = [rendered if RENDER_MAP in names else next(iter(names), first) for names in maps]
    if set(sources) <= {first}:
        return mesh
    copy = mesh.copy()
    slots = slots_of_corners(mesh)
    if any(first in names and source != first for names, source in zip(maps, sources)):
        copy.uv_layers[first].name = GATHERED_MAP
        set_uvs(copy, first, uvs_of(mesh, first))
    for slot, source in enumerate(sources):
        set_first_uvs(copy, slots == slot, uvs_of(mesh, source))
    return copy


def _maps_read_by(material: Material | None, mesh: Mesh) -> list[str]:
    """Returns the names of the mesh's UV maps that a material reads, with that of its base colour first."""
    shader = shader_of(material)
    if not shader or plain_surface(material):
        return []
    nodes = nodes_behind(shader.inputs["Base Color"]) if shader.type == PRINCIPLED else []
    names = map(_map_read_by, nodes + upstream(shader))
    return [name for name in names if name == RENDER_MAP or name in mesh.uv_layers.keys()]  # noqa: SIM118


def _map_read_by(node: Node) -> str | None:
    if isinstance(node, bpy.types.ShaderNodeUVMap):
        return node.uv_map
    if isinstance(node, bpy.types.ShaderNodeAttribute):
        return node.attribute_name or None
    if node.type == "TEX_COORD" and node.outputs["UV"].is_linked:
        return RENDER_MAP
    if node.type == IMAGE and not node.inputs["Vector"].is_linked:
        return RENDER_MAP
    return None


@once_per_mesh
def with_shown_colours_first(mesh: Mesh) -> Mesh:
    """Returns a mesh whose default vertex colours are what its materials show, and white where they show none."""
    if not mesh.color_attributes:
        return mesh
    shown, names = _shown_colours(mesh)
    attributes = mesh.color_attributes
    is_default = names == [attributes.default_color_name] == [attributes.active_color_name]
    if is_default and names[0] in attributes and np.array_equal(shown, _corner_colours(mesh, names[0])):
        return mesh
    copy = mesh.copy()
    for name in names:  # Blender's exporter takes the one that any of the materials names
        if name in copy.attributes:
            copy.attributes.remove(copy.attributes[name])
        colours = copy.color_attributes.new(name, "FLOAT_COLOR", "CORNER")
        colours.data.foreach_set("color", shown.ravel())  # type: ignore[attr-defined]
    copy.color_attributes.default_color_name = names[0]
    copy.color_attributes.active_color_name = names[0]
    return copy


def _shown_colours(mesh: Mesh) -> tuple[Floats, list[str]]:
    """Returns the colour by which each corner's material is multiplied, and the attributes that should hold it."""
    slots = slots_of_corners(mesh)
    shown = np.ones((len(slots), 4), np.float32)
    names = []
    if SHADE in mesh.color_attributes:
        shades = _corner_colours(mesh, SHADE)[:, :3]
        shades[shades.max(axis=1) < NO_SHADE] = 1  # Blender 5 gives 0 to the faces that a join or a Boolean adds
        is_shaded = np.array([_takes_shade(material) for material in mesh.materials] or [False])[slots]
        shown[is_shaded, :3] = shades[is_shaded]
    for slot, material in enumerate(mesh.materials):
        for socket, channels in (("Base Color", slice(3)), ("Alpha", 3)):
            if name := _colours_read_by(material, socket, mesh):
                shown[slots == slot, channels] *= _corner_colours(mesh, name)[slots == slot, channels].clip(0, 1)
                names.append(name)
    return shown, list(dict.fromkeys(names)) or [SHADE]


def _takes_shade(material: Material | None) -> bool:
    """Tells whether an engine should darken a material by the shade. A glowing paint has one like any other."""
    surface = plain_surface(material) if material and KEY in material else None
    return bool(surface and any(surface.emission)) or has_shading(material)


def _colours_read_by(material: Material | None, socket: str, mesh: Mesh) -> str:
    """Returns the name of the mesh's colour attribute that feeds this input of a material, or an empty one."""
    shader = shader_of(material)
    if not shader or plain_surface(material):
        return ""
    nodes = nodes_behind(shader.inputs[socket]) if shader.type == PRINCIPLED else upstream(shader)
    if shader.type != PRINCIPLED and socket == "Alpha":
        return ""
    names = []
    for node in nodes:
        if isinstance(node, bpy.types.ShaderNodeVertexColor):
            names.append(node.layer_name or mesh.color_attributes.default_color_name)
        elif isinstance(node, bpy.types.ShaderNodeAttribute):
            names.append(node.attribute_name)
    return next((name for name in names if name in mesh.color_attributes), "")


def _corner_colours(mesh: Mesh, name: str) -> Floats:
    attribute = mesh.color_attributes[name]
    colours = read(attribute.data, "color", 4)  # type: ignore[attr-defined]
    if attribute.domain == "CORNER":
        return colours
    at_corners: Floats = colours[read(mesh.loops, "vertex_index", 1, np.int32).ravel().astype(int)]
    return at_corners
