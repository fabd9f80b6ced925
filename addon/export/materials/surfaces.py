"""Reads what a material shows, and makes the plain materials and small images that every format can hold."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import Image, Material, Node, NodeSocket

from ...kit.meshes.materials import SHADING
from ...kit.meshes.meshing import Floats

# A material that has other values here is more than a Surface.
USUAL = {
    **dict.fromkeys(("Transmission Weight", "Coat Weight", "Sheen Weight", "Subsurface Weight", "Anisotropic"), 0.0),
    **{"IOR": 1.5, "Specular IOR Level": 0.5},
}


class Surface(NamedTuple):
    """One colour and finish, in linear values."""

    colour: tuple[float, ...] = (0.8, 0.8, 0.8)
    alpha: float = 1
    roughness: float = 0.5
    metallic: float = 0
    emission: tuple[float, ...] = (0, 0, 0)  # with its strength

    @classmethod
    def of(cls, shader: Node) -> "Surface":
        """The values on a Principled BSDF, whatever is linked to it."""
        names = ("Base Color", "Alpha", "Roughness", "Metallic", "Emission Color", "Emission Strength")
        colour, alpha, roughness, metallic, glow, strength = (value_of(shader.inputs[name]) for name in names)
        return cls(colour[:3], alpha, roughness, metallic, tuple(share * strength for share in glow[:3]))


def value_of(socket: NodeSocket) -> Any:
    return socket.default_value  # type: ignore[attr-defined]


def set_values(node: Node, values: dict[str, object]) -> None:
    for name, value in values.items():
        node.inputs[name].default_value = value  # type: ignore[attr-defined]


def shader_of(material: Material | None) -> Node | None:
    """The node that makes its surface, behind the shading of a built-in material."""
    output = _output_of(material)
    shader = source_of(output.inputs["Surface"]) if output else None
    return source_of(shader.inputs[-1]) if shader and shader.name == SHADING else shader


def source_of(socket: NodeSocket) -> Node | None:
    node = socket.links[0].from_node if socket.is_linked else None
    return source_of(node.inputs[0]) if node and node.type == "REROUTE" else node


def plain_surface(material: Material | None) -> Surface | None:
    """None if the material has textures or effects."""
    shader = shader_of(material)
    if not shader or shader.type != "BSDF_PRINCIPLED" or any(socket.is_linked for socket in shader.inputs):
        return None
    is_plain = all(abs(value_of(shader.inputs[name]) - usual) < 1e-4 for name, usual in USUAL.items())
    return Surface.of(shader) if is_plain else None


@contextmanager
def without_shading(materials: Iterable[Material]) -> Iterator[None]:
    """The exporters find a shader only next to the output. The shading reaches the file as vertex colours."""
    shaded = [each for each in materials if shader_of(each) and SHADING in each.node_tree.nodes]
    before = {each: _output_of(each).inputs["Surface"].links[0].from_socket for each in shaded}
    for each in shaded:
        each.node_tree.links.new(shader_of(each).outputs[0], _output_of(each).inputs["Surface"])
    try:
        yield
    finally:
        for each, socket in before.items():
            each.node_tree.links.new(socket, _output_of(each).inputs["Surface"])


def _output_of(material: Material | None) -> Node | None:
    tree = material.node_tree if material else None
    is_used = tree and (bpy.app.version >= (5,) or material.use_nodes)
    return tree.get_output_node("CYCLES") if is_used else None


def new_material(name: str) -> Material:
    made = bpy.data.materials.new(name)
    if not made.node_tree:
        made.use_nodes = True
    return made


def add_texture(material: Material, image: Image) -> Node:
    node = material.node_tree.nodes.new("ShaderNodeTexImage")
    assert isinstance(node, bpy.types.ShaderNodeTexImage)
    node.image = image
    return node


def packed_image(name: str, pixels: Floats, is_colour: bool) -> Image:
    """A PNG inside the file. `pixels` are rows of linear RGBA, from the bottom up."""
    pixels = pixels.clip(0, 1).astype(np.float32)
    if is_colour:
        linear = pixels[..., :3]
        pixels[..., :3] = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    has_alpha = bool(pixels[..., 3].min() < 1)
    image = bpy.data.images.new(name, pixels.shape[1], pixels.shape[0], alpha=has_alpha, is_data=not is_colour)
    image.pixels.foreach_set(pixels.ravel())  # type: ignore[attr-defined]
    image.pack()
    image.filepath_raw = f"//{bpy.path.clean_name(image.name)}.png"  # FBX tells embedded images apart by their paths
    return image
