"""Gives the materials that release 0.2 made today's paints, unless the artist has changed them."""

from typing import Any

import bpy
from bpy.types import Material, bpy_struct
from mathutils import Color, Vector

from ..geometry.paints import Paint, linear, tint_paints
from ..themes import THEMES
from .materials import KEY, PAINTED, new_material, shader_of, solid_colour

FORMER_PAINTS = {
    "laboratory": tint_paints("4f9db0 d9a05b 7fa86f 8a82b8 c9756b", 0.55),
    "dungeon": tint_paints("8a3a44 435c92 47785c 6c4f8e 2f7480", 0.9),
    "harbour": tint_paints("b5523f 7d4e72 2f5f8a d1a045 4f7d55", 0.8)
    | {"tray": Paint("2589b8", 0.2), "tray_2": Paint("2d97c4", 0.2)},
    "temple": tint_paints("2f4f96 3a9a94 a8452f 5f8a4a 6b4078", 0.85) | {"dado": Paint("b5683f", 0.9)},
}
# What only arranges an editor, and what the nodes themselves say
IGNORED = {
    *("name", "tag", "use_fake_user", "use_extra_user", "is_runtime_data", "paint_active_slot", "paint_clone_slot"),
    *("location", "location_absolute", "width", "height", "select", "use_nodes"),
}
# Blender 5 has other defaults for these, which do nothing in the paint as it was made.
NEW_DEFAULTS = {"use_backface_culling_lightprobe_volume", "subsurface_method", "Subsurface Scale"}


def renew_materials(theme: str) -> None:
    """Repaints a theme's materials of 0.2. A copy, or one that was renamed, is the artist's."""
    for name, former in FORMER_PAINTS[theme].items():
        key = f"{theme}_{name}"
        material: Material | None = bpy.data.materials.get((key, None))
        if material and material.get(KEY) == key and _is_as_made(material, former):
            _repaint(material, THEMES[theme].paint(name))


def _is_as_made(material: Material, paint: Paint) -> bool:
    """Returns whether an earlier release made a material in this paint, and nothing of it has changed since."""
    tree = material.node_tree
    own_keys = set(material.keys()) - {KEY, *material.bl_rna.properties.keys()}  # today's materials have PAINTED
    if own_keys or material.animation_data or not tree or tree.animation_data:
        return False
    new = new_material("Former", paint)
    is_same = _content(material) == _content(new)
    bpy.data.materials.remove(new)
    return is_same


def _content(material: Material) -> list[object]:
    """Lists a material's settings, its nodes with their inputs, and their links."""
    tree = material.node_tree
    inputs = (each for node in tree.nodes for each in node.inputs if each.name not in NEW_DEFAULTS)
    values = [_plain(getattr(each, "default_value", None)) for each in inputs]
    ends = [(each.from_socket.path_from_id(), each.to_socket.path_from_id(), each.is_muted) for each in tree.links]
    return [*map(_settings, (material, *tree.nodes)), values, sorted(ends)]


def _settings(struct: bpy_struct) -> list[object]:
    names = [each.identifier for each in struct.bl_rna.properties if not each.is_readonly]
    compared = (name for name in names if name not in IGNORED | NEW_DEFAULTS and not name.startswith("bl_"))
    return [_plain(getattr(struct, name)) for name in compared]


def _plain(value: object) -> object:
    """Returns a value as it can be compared, with its numbers rounded."""
    if isinstance(value, bpy.types.bpy_prop_array | Color | Vector):
        return [_plain(each) for each in value[:]]
    return round(value, 4) if isinstance(value, float) else value


def _repaint(material: Material, paint: Paint) -> None:
    shader: Any = shader_of(material)
    shader.inputs["Base Color"].default_value = (*linear(paint.colour), 1)
    shader.inputs["Roughness"].default_value = paint.roughness
    material.diffuse_color = solid_colour(paint)
    material.roughness = paint.roughness
    material[PAINTED] = True
