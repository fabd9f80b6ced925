"""What every format can hold: surfaces of one colour and finish, small images, and custom properties."""

from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import ID, Image, Material, Node

from ...kit.meshes.mesh_memo import MeshMemo
from ...kit.meshes.meshing import Floats
from .nodes import PRINCIPLED, shader_of, value_of

OWN_PREFIX = "puzzle_"  # of the add-on's custom properties
# A material that has other values on these inputs is more than a PlainSurface.
USUAL_VALUES = {
    "Transmission Weight": 0,
    "Coat Weight": 0,
    "Sheen Weight": 0,
    "Subsurface Weight": 0,
    "Anisotropic": 0,
    "Thin Film Thickness": 0,
    "IOR": 1.5,
    "Specular IOR Level": 0.5,
    "Specular Tint": 1,
}


class PlainSurface(NamedTuple):
    """One colour and finish, in linear values."""

    colour: tuple[float, ...] = (0.8, 0.8, 0.8)
    alpha: float = 1
    roughness: float = 0.5
    metallic: float = 0
    emission: tuple[float, ...] = (0, 0, 0)  # with its strength

    @classmethod
    def of(cls, shader: Node) -> "PlainSurface":
        """Reads the values on a Principled BSDF, whatever is linked to it."""
        inputs = shader.inputs
        strength = value_of(inputs["Emission Strength"])
        return cls(
            colour=value_of(inputs["Base Color"])[:3],
            alpha=value_of(inputs["Alpha"]),
            roughness=value_of(inputs["Roughness"]),
            metallic=value_of(inputs["Metallic"]),
            emission=tuple(share * strength for share in value_of(inputs["Emission Color"])[:3]),
        )


def plain_surface(material: Material) -> PlainSurface | None:
    """Returns the values that say all about a material, or None if it has textures, effects or custom properties."""
    return MeshMemo.get().remember(("surface", material.session_uid), lambda: _read_surface(material))


def _read_surface(material: Material) -> PlainSurface | None:
    shader = shader_of(material)
    if not shader or shader.type != PRINCIPLED or artists_properties(material):
        return None
    if any(socket.is_linked for socket in shader.inputs):
        return None
    differences = np.hstack([np.subtract(value_of(shader.inputs[name]), usual) for name, usual in USUAL_VALUES.items()])
    return PlainSurface.of(shader) if abs(differences).max() < 1e-4 else None


def custom_properties(block: ID) -> dict[str, Any]:
    """Returns a data-block's custom properties, without the settings of add-ons that Blender 4 stores among them."""
    items = block.items()
    return {key: value for key, value in items if key.startswith(OWN_PREFIX) or key not in block.bl_rna.properties}


def artists_properties(block: ID) -> dict[str, Any]:
    """Returns the custom properties of a data-block that are not this add-on's."""
    return {key: value for key, value in custom_properties(block).items() if not key.startswith(OWN_PREFIX)}


def packed_image(name: str, pixels: Floats, is_colour: bool) -> Image:
    """Makes a PNG inside the file from rows of linear RGBA, from the bottom up."""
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
