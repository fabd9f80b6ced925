"""Reads and wires the nodes of materials."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import Image, Material, Node, NodeSocket, NodeTree

from ...kit.meshes.materials import SHADING

PRINCIPLED = "BSDF_PRINCIPLED"
IMAGE = "TEX_IMAGE"


def value_of(socket: NodeSocket) -> Any:
    """Returns the value that a socket has while nothing is linked to it."""
    return socket.default_value  # type: ignore[attr-defined]


def set_values(node: Node, values: dict[str, object]) -> None:
    """Sets a node's inputs by their names."""
    for name, value in values.items():
        node.inputs[name].default_value = value  # type: ignore[attr-defined]


def output_feeding(socket: NodeSocket) -> NodeSocket | None:
    """Returns the output that is linked to an input, behind any reroutes."""
    if not socket.is_linked:
        return None
    link = socket.links[0]
    return output_feeding(link.from_node.inputs[0]) if link.from_node.type == "REROUTE" else link.from_socket


def source_of(socket: NodeSocket) -> Node | None:
    """Returns the node that is linked to an input, behind any reroutes."""
    output = output_feeding(socket)
    return output.node if output else None


def upstream(node: Node | None, stop_at: str = "") -> list[Node]:
    """Returns a node and all that feeds it, also inside groups, but not what feeds nodes of the type `stop_at`."""
    found = [node] if node else []
    for each in found:
        feeding = [] if each.type == stop_at else [source_of(socket) for socket in each.inputs]
        if isinstance(each, bpy.types.ShaderNodeGroup) and each.node_tree:
            feeding += [inner for inner in each.node_tree.nodes if inner.type == "GROUP_OUTPUT"]
        found += [other for other in dict.fromkeys(feeding) if other and other not in found]
    return found


def nodes_behind(socket: NodeSocket, stop_at: str = "") -> list[Node]:
    """Returns all the nodes that feed an input."""
    return upstream(source_of(socket), stop_at)


def unlink(socket: NodeSocket) -> None:
    tree: Any = socket.id_data
    for link in socket.links:
        tree.links.remove(link)


def shader_of(material: Material | None) -> Node | None:
    """Returns the node that makes a material's surface, behind the shading of a built-in material."""
    last = _last_node(material)
    return source_of(last.inputs[-1]) if last and last.name == SHADING else last


def has_shading(material: Material | None) -> bool:
    """Tells whether a material darkens its surface by the mesh's shade, as the built-in ones do."""
    last = _last_node(material)
    return last is not None and last.name == SHADING


@contextmanager
def without_shading(materials: Iterable[Material]) -> Iterator[None]:
    """Links each shader straight to its output, where exporters look for it. Vertex colours carry the shading."""
    shadings = {each: _last_node(each) for each in materials if has_shading(each) and shader_of(each)}
    for material, shading in shadings.items():
        _link_to_surface(material, output_feeding(shading.inputs[-1]))
    try:
        yield
    finally:
        for material, shading in shadings.items():
            _link_to_surface(material, shading.outputs[0])


def _link_to_surface(material: Material, output: NodeSocket) -> None:
    material.node_tree.links.new(output, material.node_tree.get_output_node("CYCLES").inputs["Surface"])


def _last_node(material: Material | None) -> Node | None:
    tree = tree_of(material)
    output = tree.get_output_node("CYCLES") if tree else None  # type: ignore[attr-defined]
    return source_of(output.inputs["Surface"]) if output else None


def tree_of(owner: Material | bpy.types.Light | bpy.types.World | None) -> NodeTree | None:
    """Returns the nodes of a material, light or World, unless they are switched off, which Blender 4 allows."""
    is_in_use = owner is not None and (bpy.app.version >= (5,) or owner.use_nodes)
    return owner.node_tree if is_in_use else None


def new_material(name: str) -> Material:
    """Returns a material that has a Principled BSDF."""
    material = bpy.data.materials.new(name)
    if not material.node_tree:
        material.use_nodes = True
    return material


def add_texture(material: Material, image: Image) -> bpy.types.ShaderNodeTexImage:
    node = material.node_tree.nodes.new("ShaderNodeTexImage")
    assert isinstance(node, bpy.types.ShaderNodeTexImage)
    node.image = image
    return node
