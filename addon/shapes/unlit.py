"""Makes copies of materials that glow with their own colour, so that Cycles can evaluate them without any light.

Only the shaders are replaced. Whatever feeds or mixes them stays, so textures, mappings, tints and masks are all
Blender's own work. A transparent shader gives off nothing, so a copy in which all others glow white shows the alpha.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
from bpy.types import ID, Image, Material, NodeTree

from ...solver_core.errors import about
from .pixels import checked_header_of

Colour = tuple[float, ...]
INVISIBLE = ("BSDF_TRANSPARENT", "HOLDOUT")
MIXERS = ("MIX_SHADER", "ADD_SHADER", "GROUP", "GROUP_INPUT", "REROUTE")
READS_THE_OBJECT = ("OBJECT_INFO", "ATTRIBUTE", "VECT_TRANSFORM")


def shader_of(material: Material | None) -> Any:
    """Returns the node that feeds a material's surface, or None if it is drawn without nodes."""
    if material is None or not material.node_tree or (bpy.app.version < (5, 0) and not material.use_nodes):
        return None
    output = material.node_tree.get_output_node("CYCLES") or material.node_tree.get_output_node("EEVEE")
    links = output.inputs["Surface"].links if output else ()
    return links[0].from_node if links else None


def plain_colour(material: Material) -> Colour | None:
    """Returns the linear colour of a material that is opaque and the same everywhere, or None for any other."""
    shader = shader_of(material)
    if shader is None:
        return tuple(material.diffuse_color[:3])
    if shader.type != "BSDF_PRINCIPLED":
        return None
    sockets = [shader.inputs[name] for name in ("Base Color", "Alpha", "Emission Color", "Emission Strength")]
    base, alpha, emission, strength = (socket.default_value for socket in sockets)
    glows = strength > 0 and any(emission[:3])
    if glows or alpha < 1 or any(socket.is_linked for socket in sockets):
        return None
    return tuple(base[:3])


def may_be_see_through(material: Material | None) -> bool:
    """Tells whether a material has anything that could cut holes in a surface."""
    if shader_of(material) is None:
        return False
    for node in _nodes_in(material.node_tree):
        if node.type in INVISIBLE:
            return True
        if node.type == "BSDF_PRINCIPLED":
            alpha = node.inputs["Alpha"]
            if alpha.is_linked or alpha.default_value < 1:
                return True
    return False


def depends_on_object(material: Material) -> bool:
    """Tells whether a material may read its object's place, box or properties, and not only the mesh's attributes."""
    for node in _nodes_in(material.node_tree):
        if node.type == "TEX_COORD":
            if any(socket.is_linked for socket in node.outputs if socket.name != "UV"):
                return True
        elif node.type in READS_THE_OBJECT or (node.type.startswith("TEX_") and node.type != "TEX_IMAGE"):
            return True
    return False


def unlit_copy(material: Material, made: list[ID], *, white: bool) -> Material:
    """Returns a copy that glows with the material's colour times its alpha. What it makes is added to `made`."""
    copy = material.copy()
    made.append(copy)
    copy.animation_data_clear()
    copy.cycles.emission_sampling = "NONE"
    tree = copy.node_tree
    if not tree.get_output_node("CYCLES"):
        tree.get_output_node("EEVEE").target = "ALL"  # type: ignore[attr-defined]
    for link in tree.get_output_node("CYCLES").inputs["Displacement"].links:
        tree.links.remove(link)
    _make_unlit(tree, made, white)
    return copy


def _nodes_in(tree: NodeTree) -> Iterator[Any]:
    for node in tree.nodes:
        yield node
        if group := getattr(node, "node_tree", None):
            yield from _nodes_in(group)


def _make_unlit(tree: Any, made: list[ID], white: bool) -> None:
    for node in list(tree.nodes):
        if node.type == "GROUP" and node.node_tree:
            node.node_tree = node.node_tree.copy()
            made.append(node.node_tree)
            _make_unlit(node.node_tree, made, white)
        elif node.type == "TEX_IMAGE" and not _is_usable(node.image):
            tree.nodes.remove(node)  # Cycles would paint it magenta
    for node in list(tree.nodes):
        if node.type == "SHADERTORGB":  # only EEVEE has it; unlit, it passes on the colour of its shader
            _bypass_shader_to_rgb(tree, node)
    for node in list(tree.nodes):
        is_shader = any(socket.type == "SHADER" for socket in node.outputs) and node.type not in MIXERS
        if is_shader and node.type not in INVISIBLE:
            glow = _glow_of(tree, node, white)
            for target in [link.to_socket for link in node.outputs[0].links]:
                tree.links.new(glow, target)


def _is_usable(image: Image | None) -> bool:
    """Tells whether an image has pixels to load, and refuses one that has too many."""
    if image is None:
        return False
    with about(f"its texture {image.name}"):
        checked_header_of(image)
    if image.source != "FILE" or image.packed_file or image.has_data:
        return True
    return Path(bpy.path.abspath(image.filepath, library=image.library)).is_file()


def _bypass_shader_to_rgb(tree: Any, node: Any) -> None:
    links = node.inputs[0].links
    colour = _colour_socket(links[0].from_node) if links else None
    if colour is not None:
        holder = tree.nodes.new("ShaderNodeGamma")  # at its default of 1 it changes nothing
        _feed(tree, colour, holder.inputs[0])
        for target in [link.to_socket for link in node.outputs[0].links]:
            tree.links.new(holder.outputs[0], target)


def _colour_socket(shader: Any) -> Any:
    return shader.inputs.get("Base Color") or shader.inputs.get("Color")


def _glow_of(tree: Any, shader: Any, white: bool) -> Any:
    """Adds the nodes that stand in for a shader, and returns their output."""
    glow = tree.nodes.new("ShaderNodeEmission")
    if not white and (colour := _colour_socket(shader)):
        _feed(tree, colour, glow.inputs["Color"])
    if shader.type != "BSDF_PRINCIPLED":
        return glow.outputs[0]
    total = tree.nodes.new("ShaderNodeAddShader")
    tree.links.new(glow.outputs[0], total.inputs[0])
    if not white:
        tree.links.new(_own_emission(tree, shader), total.inputs[1])
    faded = tree.nodes.new("ShaderNodeMixShader")
    _feed(tree, shader.inputs["Alpha"], faded.inputs[0])
    tree.links.new(total.outputs[0], faded.inputs[2])
    return faded.outputs[0]


def _own_emission(tree: Any, principled: Any) -> Any:
    """Adds a Principled BSDF's emission at a strength of at most 1, so that a bright lamp keeps its hue."""
    strength = tree.nodes.new("ShaderNodeClamp")
    _feed(tree, principled.inputs["Emission Strength"], strength.inputs["Value"])
    emission = tree.nodes.new("ShaderNodeEmission")
    _feed(tree, principled.inputs["Emission Color"], emission.inputs["Color"])
    tree.links.new(strength.outputs[0], emission.inputs["Strength"])
    return emission.outputs[0]


def _feed(tree: Any, source: Any, target: Any) -> None:
    """Gives the input `target` the link or the value that the input `source` has."""
    target.default_value = source.default_value
    for link in source.links:
        if not link.is_muted:
            tree.links.new(link.from_socket, target)
