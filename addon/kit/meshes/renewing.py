"""Gives the materials that release 0.2 made today's paints, unless the artist has changed them."""

from math import dist
from typing import Any

import bpy
from bpy.types import Material

from ..geometry.paints import Paint, linear, tint_paints
from ..themes import THEMES
from .materials import KEY, PAINTED, shader_of, solid_colour

FORMER_PAINTS = {
    "laboratory": tint_paints("4f9db0 d9a05b 7fa86f 8a82b8 c9756b", 0.55),
    "dungeon": tint_paints("8a3a44 435c92 47785c 6c4f8e 2f7480", 0.9),
    "harbour": tint_paints("b5523f 7d4e72 2f5f8a d1a045 4f7d55", 0.8)
    | {"tray": Paint("2589b8", 0.2), "tray_2": Paint("2d97c4", 0.2)},
    "temple": tint_paints("2f4f96 3a9a94 a8452f 5f8a4a 6b4078", 0.85) | {"dado": Paint("b5683f", 0.9)},
}
MOST_NODES = 6  # the shader, the output and the four that apply the Shade attribute


def renew_materials(theme: str) -> None:
    paints = {f"{theme}_{name}": name for name in FORMER_PAINTS[theme]}
    for material in bpy.data.materials:
        name = paints.get(str(material.get(KEY)))
        if name and _is_as_made(material, FORMER_PAINTS[theme][name]):
            _repaint(material, THEMES[theme].paint(name))


def _is_as_made(material: Material, paint: Paint) -> bool:
    """Returns whether an earlier release made a material in this paint, and it has no other colour or nodes since."""
    shader: Any = shader_of(material)
    if PAINTED in material or material.library or shader is None:
        return False
    tree = material.node_tree
    if len(tree.nodes) > MOST_NODES or tree.animation_data or any(each.is_linked for each in shader.inputs):
        return False
    colour, roughness, metallic = (
        shader.inputs[name].default_value for name in ("Base Color", "Roughness", "Metallic")
    )
    now = (*colour[:3], roughness, metallic, *material.diffuse_color[:])
    return dist(now, (*linear(paint.colour), paint.roughness, paint.metallic, *solid_colour(paint))) < 1e-4


def _repaint(material: Material, paint: Paint) -> None:
    shader: Any = shader_of(material)
    shader.inputs["Base Color"].default_value = (*linear(paint.colour), 1)
    shader.inputs["Roughness"].default_value = paint.roughness
    material.diffuse_color = solid_colour(paint)
    material.roughness = paint.roughness
    material[PAINTED] = True
