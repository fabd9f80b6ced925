"""A theme's paints as Principled materials. Each is made once for a file, so an artist's edits stay."""

import bpy

from .themes import THEMES, Paint, linear

KEY = "puzzle_stock"  # on a data-block: what the add-on made it as


def material(theme: str, paint: str) -> bpy.types.Material:
    """Found again even if the artist renamed it."""
    name = f"{theme}_{paint}"
    made = [each for each in bpy.data.materials if each.get(KEY) == name and not each.library]
    return min(made, key=lambda each: each.name != name) if made else _new_material(name, THEMES[theme].paints[paint])


def _new_material(name: str, paint: Paint) -> bpy.types.Material:
    made = bpy.data.materials.new(name)
    made[KEY] = name
    made.use_fake_user = True  # an artist's edits must outlive the last room that uses it
    if not made.node_tree:
        made.use_nodes = True
    colour = linear(paint.colour)
    in_solid = [min(1, share * (1 + paint.glow)) ** 0.8 for share in colour]  # that light is dim, and nothing glows
    made.diffuse_color, made.roughness = (*in_solid, paint.alpha), paint.roughness
    shader = next(node for node in made.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    values = {
        "Base Color": (*colour, 1),
        "Roughness": paint.roughness,
        "Metallic": paint.metallic,
        "Alpha": paint.alpha,
    }
    if paint.glow:
        values |= {"Emission Color": (*colour, 1), "Emission Strength": paint.glow}
    for socket in shader.inputs:
        if socket.identifier in values:
            socket.default_value = values[socket.identifier]  # type: ignore[attr-defined]
    if paint.alpha < 1:
        made.surface_render_method = "BLENDED"
    return made
