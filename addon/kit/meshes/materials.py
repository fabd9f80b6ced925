"""A theme's paints as Principled materials. Each is made once for a file, so an artist's edits stay."""

from collections.abc import Iterable

import bpy
from mathutils import Color

from ..geometry.paints import Paint, linear
from ..themes import THEMES

KEY = "puzzle_stock"  # on a data-block: what the add-on made it as
PAINTED = "puzzle_painted"  # on a material that has had today's paint, so that any other colour is the artist's
SHADE = "Shade"  # the colour attribute that darkens corners and worn places
SHADING = "Shading"  # the node that applies it


def material(theme: str, paint: str) -> bpy.types.Material:
    """Returns the material of a theme's paint, which is made once and found again even if the artist renamed it."""
    name = f"{theme}_{paint}"
    made = [each for each in bpy.data.materials if each.get(KEY) == name and not each.library]
    return min(made, key=lambda each: each.name != name) if made else new_material(name, THEMES[theme].paint(paint))


def colours_in_use(theme: str, paints: Iterable[str]) -> dict[str, str]:
    """Returns the sRGB hex of each paint: that of its material, which the artist may have changed, or else the theme's.

    It makes no material, so a panel may call it.
    """
    made = {each[KEY]: each for each in reversed(bpy.data.materials) if KEY in each and not each.library}
    return {paint: _base_colour(made.get(f"{theme}_{paint}")) or THEMES[theme].paint(paint).colour for paint in paints}


def shader_of(made: bpy.types.Material | None) -> bpy.types.Node | None:
    """Returns a material's Principled node, if it has one."""
    nodes = made.node_tree.nodes if made and made.node_tree else ()
    return next((node for node in nodes if node.type == "BSDF_PRINCIPLED"), None)


def solid_colour(paint: Paint) -> tuple[float, ...]:
    """Returns a paint's colour for solid shading, whose light is dim, and in which nothing glows."""
    return (*(min(1, share * (1 + paint.glow)) ** 0.8 for share in linear(paint.colour)), paint.alpha)


def _base_colour(made: bpy.types.Material | None) -> str:
    shader = shader_of(made)
    if shader is None:
        return ""
    colour = Color(shader.inputs["Base Color"].default_value[:3])  # type: ignore[attr-defined]
    return bytes(round(255 * min(max(share, 0), 1)) for share in colour.from_scene_linear_to_srgb()[:]).hex()


def new_material(name: str, paint: Paint) -> bpy.types.Material:
    """Makes a material of a paint. `name` is also its key."""
    made = bpy.data.materials.new(name)
    made[KEY] = name
    made[PAINTED] = True
    made.use_fake_user = "#" not in name  # an artist's edits to a theme must outlive the last room that uses it
    made.use_backface_culling = True
    if not made.node_tree:
        made.use_nodes = True
    colour = linear(paint.colour)
    made.diffuse_color = solid_colour(paint)
    made.roughness = paint.roughness
    shader = shader_of(made)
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
    if not paint.glow:
        _add_shading(made.node_tree, shader)
    return made


def _add_shading(tree: bpy.types.NodeTree, shader: bpy.types.Node) -> None:
    """Applies the Shade attribute after the Principled node, so that the colour stays a swatch which exporters read."""
    output = shader.outputs[0].links[0].to_node
    shade = tree.nodes.new("ShaderNodeVertexColor")
    missing = tree.nodes.new("ShaderNodeMath")
    brightness = tree.nodes.new("ShaderNodeMath")
    mix = tree.nodes.new("ShaderNodeMixShader")
    assert isinstance(shade, bpy.types.ShaderNodeVertexColor)
    assert isinstance(missing, bpy.types.ShaderNodeMath) and isinstance(brightness, bpy.types.ShaderNodeMath)
    # A mesh without the attribute reads as black, as do the faces that a Boolean adds. Those are left unshaded.
    shade.layer_name = SHADE
    missing.operation = "LESS_THAN"
    brightness.operation = "MAXIMUM"
    mix.name = SHADING
    missing.inputs[1].default_value = 0.001
    shade.location = (-260, 500)
    missing.location = (-80, 540)
    brightness.location = (100, 500)
    mix.location = (320, 360)
    output.location = (520, 360)
    for source, target, socket in (
        (shade, missing, 0),
        (missing, brightness, 0),
        (shade, brightness, 1),
        (brightness, mix, 0),
        (shader, mix, 2),
        (mix, output, 0),
    ):
        tree.links.new(source.outputs[0], target.inputs[socket])
