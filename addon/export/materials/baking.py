"""Lets Cycles evaluate the nodes of a material or a light.

Cycles has no pass for the alpha or the metal of a surface, and its diffuse colour is black for metal and glass. So
every shader in a copy of the material is replaced by an emission of the wanted values, and the emission is baked. Mix
Shader nodes and groups then blend those values as they blended the shaders.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import bpy
import numpy as np
from bpy.types import Light, Material, Mesh, Node, NodeSocket, NodeTree, Object

from ...common.selecting import select_only
from ...kit.meshes.meshing import Floats
from .nodes import IMAGE, PRINCIPLED, add_texture, new_material, unlink, value_of, without_shading

BAKE_MAP = "Baked"  # the UV map into which is baked
MARGIN = 4  # pixels
TRANSPARENT = "BSDF_TRANSPARENT"
EMITTERS = ("EMISSION", "BACKGROUND")
GLASSES = ("BSDF_GLASS", "BSDF_REFRACTION")
METALS = ("BSDF_GLOSSY", "BSDF_ANISOTROPIC", "BSDF_METALLIC")
OPENGL_AXES = {"normal_r": "POS_X", "normal_g": "POS_Y", "normal_b": "POS_Z"}
GLASS_ALPHA = 0.3  # stands for refraction where a format has none
Value = NodeSocket | float  # an input of a shader, with what is linked to it, or a number
Channel = Callable[[Node], tuple[Value | Sequence[Value], Value]]  # gives a shader's colour and strength


def colour_channel(shader: Node) -> tuple[Value, Value]:
    """Picks the colour that a shader reflects."""
    if shader.type in (TRANSPARENT, *EMITTERS):
        return 0, 0
    return shader.inputs.get("Base Color") or shader.inputs.get("Color") or 0, 1


def glow_channel(shader: Node) -> tuple[Value, Value]:
    """Picks the light that a shader gives."""
    if shader.type == PRINCIPLED:
        return shader.inputs["Emission Color"], shader.inputs["Emission Strength"]
    if shader.type in EMITTERS:
        return shader.inputs["Color"], shader.inputs["Strength"]
    return 0, 0


def finish_channel(shader: Node) -> tuple[Sequence[Value], Value]:
    """Picks a shader's alpha, roughness and metal, as red, green and blue."""
    inputs = shader.inputs
    if shader.type == PRINCIPLED:
        return (inputs["Alpha"], inputs["Roughness"], inputs["Metallic"]), 1
    if shader.type == TRANSPARENT:
        return (0, 0, 0), 0
    if shader.type in GLASSES:
        return (GLASS_ALPHA, inputs["Roughness"], 0), 1
    if shader.type in METALS:
        return (1, inputs["Roughness"], 1), 1
    return (1, 0 if shader.type in EMITTERS else 1, 0), 1


def solid_channel(shader: Node) -> tuple[Value, Value]:
    """Picks 1 for all but a Transparent BSDF, whose share darkens the other channels."""
    return 1, 0 if shader.type == TRANSPARENT else 1


def unit_square() -> Mesh:
    """Returns a mesh that covers an image exactly."""
    square = bpy.data.meshes.new(BAKE_MAP)
    square.from_pydata([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)], [], [(0, 1, 2, 3)])
    square.uv_layers.new(name=BAKE_MAP)
    square.materials.append(None)
    return square


@contextmanager
def stand_in(mesh: Mesh, owner: Object | None = None) -> Iterator[Object]:
    """Yields an object of this mesh, which is all that Cycles has to load. Both are removed afterwards.

    It has the place, colour, properties and name of `owner`, all of which nodes can read.
    """
    scene = bpy.context.scene
    name = owner.name if owner else BAKE_MAP
    obj = _bare_copy(owner, mesh) if owner else bpy.data.objects.new(name, mesh)
    if owner:
        owner.name = BAKE_MAP
        obj.name = name
    shown = [collection for collection in scene.collection.children if not collection.hide_render]
    for collection in shown:
        collection.hide_render = True
    scene.collection.objects.link(obj)
    try:
        select_only([obj])
        yield obj
    finally:
        for collection in shown:
            collection.hide_render = False
        bpy.data.batch_remove([obj, mesh])
        if owner:
            owner.name = name


def _bare_copy(owner: Object, mesh: Mesh) -> Object:
    obj = owner.copy()
    obj.animation_data_clear()
    obj.modifiers.clear()
    obj.constraints.clear()
    obj.parent = None
    obj.data = mesh
    obj.matrix_world = owner.matrix_world
    obj.hide_render = False
    obj.show_only_shape_key = False
    return obj


def bake_channel(material: Material, obj: Object, size: tuple[int, int], channel: Channel, is_tile: bool) -> Floats:
    """Returns rows of linear RGBA, whose alpha is 0 where no face lies. A tile shows each image once, unmoved."""
    copy = material.copy()
    trees = _own_trees(copy)
    with without_shading([copy]):
        for tree in trees:
            for node in list(tree.nodes):
                if _is_shader(node):
                    _replace_by_emission(tree, node, channel)
                elif is_tile and node.type == IMAGE:
                    unlink(node.inputs["Vector"])
        pixels = _bake(copy, obj, size, type="EMIT")
    bpy.data.batch_remove([copy, *trees[1:]])
    return pixels


def bake_normals(material: Material, obj: Object, size: tuple[int, int], is_tile: bool) -> Floats:
    """Returns a normal map in the tangent space of the UVs into which it is baked, as `bake_channel` does a colour."""
    copy = material.copy()
    trees = _own_trees(copy)
    for node in (node for tree in trees for node in tree.nodes):
        if is_tile and node.type == IMAGE:
            unlink(node.inputs["Vector"])
        elif is_tile and isinstance(node, bpy.types.ShaderNodeNormalMap):
            node.uv_map = ""
    with without_shading([copy]):
        pixels = _bake(copy, obj, size, type="NORMAL", normal_space="TANGENT", **OPENGL_AXES)
    bpy.data.batch_remove([copy, *trees[1:]])
    return pixels


def tint_of_nodes(light: Light) -> Floats:
    """Returns the linear colour by which a light's nodes multiply it, as measured one metre in front of it."""
    white = new_material(BAKE_MAP)
    lamp: Any = light.copy()
    lamp.type = "POINT"
    lamp = lamp.type_recast()
    lamp.animation_data_clear()
    lamp.color = (1, 1, 1)
    lamp.energy = 1
    lamp.shadow_soft_size = 0
    holder = bpy.data.objects.new(BAKE_MAP, lamp)
    holder.location = (0.5, 0.5, 1)
    bpy.context.scene.collection.objects.link(holder)
    with stand_in(unit_square()) as square:
        tinted = _bake(white, square, (1, 1), type="DIFFUSE", pass_filter={"DIRECT"})
        _give_plain_nodes(lamp.node_tree)
        plain = _bake(white, square, (1, 1), type="DIFFUSE", pass_filter={"DIRECT"})
    bpy.data.batch_remove([holder, lamp, white])
    tint: Floats = tinted[0, 0, :3] / plain[0, 0, :3].clip(1e-12)
    return tint


def _give_plain_nodes(tree: NodeTree) -> None:
    tree.nodes.clear()
    emission = tree.nodes.new("ShaderNodeEmission")
    output = tree.nodes.new("ShaderNodeOutputLight")
    tree.links.new(emission.outputs[0], output.inputs[0])


def _own_trees(material: Material) -> list[NodeTree]:
    """Gives a material copies of its groups, and returns them after its own tree."""
    trees: list[NodeTree] = [material.node_tree]
    for tree in trees:
        for node in tree.nodes:
            if isinstance(node, bpy.types.ShaderNodeGroup) and node.node_tree:
                node.node_tree = node.node_tree.copy()
                trees.append(node.node_tree)
    return trees


def _is_shader(node: Node) -> bool:
    return node.type.startswith(("BSDF_", "SUBSURFACE_", "EEVEE_SPECULAR")) or node.type in EMITTERS


def _replace_by_emission(tree: NodeTree, shader: Node, channel: Channel) -> None:
    colour, strength = channel(shader)
    emission = tree.nodes.new("ShaderNodeEmission")
    if isinstance(colour, Sequence):
        combined = tree.nodes.new("ShaderNodeCombineXYZ")
        for value, socket in zip(colour, combined.inputs):
            _feed(tree, value, socket)
        tree.links.new(combined.outputs[0], emission.inputs["Color"])
    else:
        _feed(tree, colour, emission.inputs["Color"])
    _feed(tree, strength, emission.inputs["Strength"])
    if channel is colour_channel and shader.type == PRINCIPLED:
        _keep_alpha_in_use(tree, shader, emission)
    for link in shader.outputs[0].links:
        tree.links.new(emission.outputs[0], link.to_socket)


def _keep_alpha_in_use(tree: NodeTree, shader: Node, emission: Node) -> None:
    """Feeds the alpha into a strength that is always 1. Cycles darkens an image's colour by an alpha that is unused."""
    one: Any = tree.nodes.new("ShaderNodeMath")
    one.operation = "MAXIMUM"
    one.use_clamp = True
    _feed(tree, shader.inputs["Alpha"], one.inputs[0])
    _feed(tree, 1, one.inputs[1])
    tree.links.new(one.outputs[0], emission.inputs["Strength"])


def _feed(tree: NodeTree, value: Value, socket: Any) -> None:
    if not isinstance(value, NodeSocket):
        socket.default_value = (value, value, value, 1) if socket.type == "RGBA" else value
    elif value.is_linked:
        tree.links.new(value.links[0].from_socket, socket)
    else:
        socket.default_value = value_of(value)


def _bake(material: Material, obj: Object, size: tuple[int, int], **options: Any) -> Floats:
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"  # type: ignore[assignment]
    scene.cycles.device = "CPU"
    scene.cycles.samples = 1
    scene.cycles.use_denoising = False
    image = bpy.data.images.new(BAKE_MAP, *size, alpha=True, float_buffer=True)
    image.generated_color = (0, 0, 0, 0)
    material.node_tree.nodes.active = add_texture(material, image)
    for slot in obj.material_slots:
        slot.link = "DATA"
        slot.material = material
    bpy.ops.object.bake(uv_layer=BAKE_MAP, margin=MARGIN, margin_type="EXTEND", use_clear=False, **options)
    pixels = np.empty((size[1], size[0], 4), np.float32)
    image.pixels.foreach_get(pixels.ravel())  # type: ignore[attr-defined]
    bpy.data.images.remove(image)
    return pixels
