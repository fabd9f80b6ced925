"""Tells which nodes Blender's exporters can follow. They drop any others without a word, so those must be baked."""

from collections import Counter
from collections.abc import Collection

import bpy
from bpy.types import Node, NodeSocket

from .nodes import IMAGE, PRINCIPLED, nodes_behind, output_feeding, source_of, upstream, value_of

COLOUR = "Base Color"
ALPHA = "Alpha"
GLOW = "Emission Color"
GLOW_STRENGTH = "Emission Strength"
ROUGHNESS = "Roughness"
METALLIC = "Metallic"
NORMAL = "Normal"
# The Math nodes that glTF takes for a cut-out, from the shader backwards.
CUT_OUTS = ((), ("ROUND",), ("GREATER_THAN",), ("SUBTRACT", "LESS_THAN"))
# What the glTF exporter reads beside images: in a surface that takes no light, and in a group around a Principled BSDF.
UNLIT_NODES = {"EMISSION", "BACKGROUND", "RGB"}
CAMERA_ONLY_NODES = {"LIGHT_PATH", "MIX_SHADER", "BSDF_TRANSPARENT"}
WRAPPING_NODES = {"EMISSION", "ADD_SHADER", "GROUP", "GROUP_INPUT", "GROUP_OUTPUT", "NORMAL_MAP", "SEPARATE_COLOR"}


def inputs_to_bake(shader: Node, colour_attributes: Collection[str], model_format: str) -> set[str]:
    """Returns the names of the inputs that a file of this format would lose."""
    if shader.type != PRINCIPLED:
        is_held = model_format == "glb" and _gltf_holds_shader(shader)
        return set() if is_held else {COLOUR, ALPHA, GLOW}
    inputs = shader.inputs
    if model_format == "glb":
        held = {
            COLOUR: _gltf_holds_colour(inputs[COLOUR], colour_attributes),
            ALPHA: _gltf_holds_alpha(shader),
            GLOW: _gltf_holds_colour(inputs[GLOW], None),
        }
    else:
        held = {COLOUR: _fbx_holds(inputs[COLOUR]), ALPHA: _fbx_holds_alpha(shader), GLOW: _fbx_holds(inputs[GLOW])}
    held |= {name: _holds_finish(inputs[name], model_format) for name in (ROUGHNESS, METALLIC)}
    held[NORMAL] = _holds_normal(inputs[NORMAL])
    if inputs[GLOW_STRENGTH].is_linked:
        held[GLOW] = False
    elif not value_of(inputs[GLOW_STRENGTH]):
        held[GLOW] = True
    return {name for name, is_held in held.items() if not is_held}


def is_on_uvs(image_node: Node) -> bool:
    """Tells whether an image lies flat on a UV map, at most moved by one Mapping node."""
    vector = output_feeding(image_node.inputs["Vector"])
    if vector and vector.node.type == "MAPPING":
        if any(socket.is_linked for socket in vector.node.inputs[1:]):
            return False
        vector = output_feeding(vector.node.inputs["Vector"])
    is_flat = getattr(image_node, "projection", "") == "FLAT"
    return is_flat and (vector is None or vector.name == "UV" or vector.node.type == "ATTRIBUTE")


def _holds_finish(socket: NodeSocket, model_format: str) -> bool:
    """Tells whether roughness or metal is a value or an image. glTF also takes one channel of it, and a factor."""
    if model_format != "glb":
        return _fbx_holds(socket)
    nodes = nodes_behind(socket, stop_at=IMAGE)
    images = [node for node in nodes if node.type == IMAGE and is_on_uvs(node)]
    factors = [node for node in nodes if node.type == "MATH" and getattr(node, "operation", "") == "MULTIPLY"]
    channels = [node for node in nodes if node.type == "SEPARATE_COLOR"]
    return not nodes or (len(images) == 1 and len(factors) <= 1 and len(images + factors + channels) == len(nodes))


def _holds_normal(socket: NodeSocket) -> bool:
    """Tells whether the normal is the mesh's own, or comes straight from an image in tangent space."""
    node = source_of(socket)
    if not isinstance(node, bpy.types.ShaderNodeNormalMap):
        return node is None
    image = source_of(node.inputs["Color"])
    is_plain = node.space == "TANGENT" and not node.inputs["Strength"].is_linked
    return image is None or (is_plain and image.type == IMAGE and is_on_uvs(image))


def _fbx_holds(socket: NodeSocket, output: str = "Color") -> bool:
    """Tells whether an input is a value, or is linked straight to this output of an image."""
    if not socket.is_linked:
        return True
    link = socket.links[0]
    return link.from_node.type == IMAGE and link.from_socket.name == output and is_on_uvs(link.from_node)


def _fbx_holds_alpha(shader: Node) -> bool:
    """Tells whether the alpha is a value or that of the base colour's image, which is where an engine looks for it."""
    alpha = shader.inputs[ALPHA]
    return not alpha.is_linked or (_fbx_holds(alpha, "Alpha") and source_of(alpha) == source_of(shader.inputs[COLOUR]))


def _gltf_holds_colour(socket: NodeSocket, colour_attributes: Collection[str] | None) -> bool:
    """Tells whether a colour is a product of one image, one of these attributes and values. None allows none."""
    factors = [node for node in nodes_behind(socket, stop_at=IMAGE) if not _multiplies_colours(node)]
    images = [node for node in factors if node.type == IMAGE and is_on_uvs(node)]
    attributes = [node for node in factors if _reads_colours(node, colour_attributes)]
    output = output_feeding(socket)
    if output and output.name == "Alpha":
        return False
    return len(images) <= 1 and len(attributes) <= 1 and len(images) + len(attributes) == len(factors)


def _gltf_holds_alpha(shader: Node) -> bool:
    """Tells whether the alpha is a value or an image, which may be scaled, cut out, or faded by the vertex colours."""
    nodes = nodes_behind(shader.inputs[ALPHA], stop_at=IMAGE)
    steps = [node for node in nodes if isinstance(node, bpy.types.ShaderNodeMath)]
    operations = tuple(step.operation for step in steps if step.operation != "MULTIPLY")
    images = [node for node in nodes if node.type == IMAGE and is_on_uvs(node)]
    tinting = nodes_behind(shader.inputs[COLOUR])
    attributes = [node for node in nodes if node.type == "VERTEX_COLOR" and node in tinting]
    return operations in CUT_OUTS and len(images) <= 1 and len(steps) + len(images) + len(attributes) == len(nodes)


def _gltf_holds_shader(shader: Node) -> bool:
    """Tells whether a surface is unlit, or is one textured Principled BSDF in a group or with an emission added."""
    nodes = [node for node in upstream(shader, stop_at=IMAGE) if not _multiplies_colours(node)]
    images = [node for node in nodes if node.type == IMAGE]
    kinds = Counter(node.type for node in nodes if node.type != IMAGE)
    if not all(map(is_on_uvs, images)):
        return False
    if kinds[PRINCIPLED] == 1:
        return bool(images) and kinds.keys() <= WRAPPING_NODES | {PRINCIPLED}
    allowed = UNLIT_NODES | CAMERA_ONLY_NODES if kinds["LIGHT_PATH"] else UNLIT_NODES
    return len(images) <= 1 and kinds.keys() <= allowed | {"VERTEX_COLOR"}


def _multiplies_colours(node: Node) -> bool:
    if not isinstance(node, bpy.types.ShaderNodeMix) or (node.data_type, node.blend_type) != ("RGBA", "MULTIPLY"):
        return False
    factor = node.inputs[0]
    return not factor.is_linked and value_of(factor) == 1


def _reads_colours(node: Node, colour_attributes: Collection[str] | None) -> bool:
    if colour_attributes is None:
        return False
    if isinstance(node, bpy.types.ShaderNodeAttribute):
        return node.attribute_type == "GEOMETRY" and node.attribute_name in colour_attributes
    return node.type == "VERTEX_COLOR"
