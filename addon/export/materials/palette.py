"""Merges a theme's paints into one material, so that an engine draws a prop in one call.

Each paint is a square in a few small textures, and a face's first UV map points at its paint's square.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Image, Material, Mesh, NodeSocket, Object

from ...kit.meshes.checksums import seems_untouched
from ...kit.meshes.materials import KEY, material
from ...kit.meshes.mesh_memo import MeshMemo, once_per_mesh
from ...kit.meshes.meshing import LIGHTMAP_UVS, Floats, Indices, read, settled
from ...kit.themes import THEMES
from .faces import replace_meshes, set_first_uvs, set_uvs, slots_of_corners, slots_of_faces, uvs_of
from .nodes import add_texture, new_material, set_values, shader_of
from .surfaces import PlainSurface, packed_image, plain_surface

SIDE = 16  # squares
SQUARE = 8  # pixels, so that block compression and filtering never mix two paints
# All squares share one emission strength. Godot's Compatibility renderer applies it before it decodes the texture,
# so a greater one would turn even a dim lamp white.
BRIGHTEST = 1.5
METRES = "Metres"  # the last UV map, which keeps what the first one held
PACKED = "roughness_metal"  # in green and blue, as glTF has them; FBX takes an image for each


class Palette:
    """The images of one theme's paints, and the materials that show them."""

    def __init__(self, theme: str, surfaces: tuple[PlainSurface, ...], model_format: str) -> None:
        self.name = f"{theme}_palette"
        self.surfaces = surfaces
        self.images: dict[str, Image] = {}
        self.materials: dict[tuple[bool, bool], Material] = {}
        self._add_image("colour", [(*each.colour, each.alpha) for each in surfaces], is_colour=True)
        self._add_image("glow", [(*_dimmed(each.emission), 1) for each in surfaces], is_colour=True)
        if model_format == "fbx":
            self._add_image("roughness", [_grey(each.roughness) for each in surfaces], is_colour=False)
            self._add_image("metal", [_grey(each.metallic) for each in surfaces], is_colour=False)
        else:
            self._add_image(PACKED, [(1, each.roughness, each.metallic, 1) for each in surfaces], is_colour=False)

    def _add_image(self, name: str, values: list[tuple[float, ...]], is_colour: bool) -> None:
        squares = np.tile(np.array((0, 0, 0, 1), np.float32), (SIDE * SIDE, 1))
        squares[: len(values)] = values
        pixels = squares.reshape(SIDE, SIDE, 4).repeat(SQUARE, axis=0).repeat(SQUARE, axis=1)
        self.images[name] = packed_image(f"{self.name}_{name}", pixels, is_colour)

    def material(self, see_through: bool, two_sided: bool) -> Material:
        if (see_through, two_sided) not in self.materials:
            self.materials[see_through, two_sided] = self._new_material(see_through, two_sided)
        return self.materials[see_through, two_sided]

    def _new_material(self, see_through: bool, two_sided: bool) -> Material:
        name = f"{self.name}_see_through" if see_through else self.name
        made = new_material(f"{name}_two_sided" if two_sided else name)
        made.use_backface_culling = not two_sided
        shader = shader_of(made)
        tree = made.node_tree
        set_values(shader, {"Base Color": (1, 1, 1, 1), "Emission Color": (0, 0, 0, 1), "Emission Strength": BRIGHTEST})
        outputs = {name: add_texture(made, image).outputs for name, image in self.images.items()}
        sources: dict[str, NodeSocket] = {
            "Base Color": outputs["colour"]["Color"],
            "Emission Color": outputs["glow"]["Color"],
        }
        if PACKED in outputs:
            channels = tree.nodes.new("ShaderNodeSeparateColor")
            tree.links.new(outputs[PACKED]["Color"], channels.inputs[0])
            sources |= {"Roughness": channels.outputs["Green"], "Metallic": channels.outputs["Blue"]}
        else:
            sources |= {"Roughness": outputs["roughness"]["Color"], "Metallic": outputs["metal"]["Color"]}
        if see_through:
            made.surface_render_method = "BLENDED"
            sources["Alpha"] = outputs["colour"]["Alpha"]
        for name, socket in sources.items():
            tree.links.new(socket, shader.inputs[name])
        return made

    def remove(self) -> None:
        bpy.data.batch_remove([*self.materials.values(), *self.images.values()])


def _dimmed(emission: tuple[float, ...]) -> list[float]:
    return [share / max(BRIGHTEST, *emission) for share in emission]


def _grey(value: float) -> tuple[float, ...]:
    return value, value, value, 1


class PaletteSquare(NamedTuple):
    """The place of one paint in a palette."""

    palette: Palette
    number: int

    def material(self, two_sided: bool) -> Material:
        return self.palette.material(self.palette.surfaces[self.number].alpha < 1, two_sided)


def use_palettes(objects: Sequence[Object], model_format: str) -> list[Palette]:
    """Gives the objects meshes that use palettes. A material that the artist textured, copied or renamed stays."""
    paints = _paints_on(objects)
    squares: dict[Material, PaletteSquare] = {}
    for theme in THEMES:
        if own := [paint for paint in paints if paint.name.startswith(f"{theme}_")]:
            squares |= _squares(theme, own, model_format)
    replace_meshes(objects, lambda mesh: _merged(mesh, tuple(map(squares.get, mesh.materials))))
    return list(dict.fromkeys(square.palette for square in squares.values()))


def _paints_on(objects: Sequence[Object]) -> list[Material]:
    """Returns the built-in materials of these objects that still have their names, but for a number."""
    meshes = {obj.data for obj in objects if isinstance(obj.data, Mesh)}
    used = {each for mesh in meshes for each in mesh.materials if each}
    paints = [each for each in used if re.sub(r"\.\d+$", "", each.name) == each.get(KEY)]
    return sorted(paints, key=lambda paint: paint.name)


def _squares(theme: str, used: list[Material], model_format: str) -> dict[Material, PaletteSquare]:
    """Finds a square for each used paint that fits. The theme's paints come first, so that rooms share a palette."""
    paints = THEMES[theme].paints
    glows = MeshMemo.get().remember(
        ("paints", theme), lambda: {material(theme, name): paints[name].glow for name in paints}
    )
    materials = list(dict.fromkeys([*glows, *used]))[: SIDE * SIDE]
    surfaces = [_fitting_surface(each, glows.get(each, 0)) for each in materials]
    palette = _palette(theme, tuple(surface or PlainSurface() for surface in surfaces), model_format)
    numbers = {each: number for number, each in enumerate(materials) if surfaces[number]}
    return {each: PaletteSquare(palette, numbers[each]) for each in used if each in numbers}


def _palette(theme: str, surfaces: tuple[PlainSurface, ...], model_format: str) -> Palette:
    """Returns the palette of the previous room if it has these surfaces, and otherwise replaces it."""
    palettes = MeshMemo.get().remember("palettes", dict[str, Palette])
    if theme in palettes and palettes[theme].surfaces != surfaces:
        palettes.pop(theme).remove()
    if theme not in palettes:
        palettes[theme] = Palette(theme, surfaces, model_format)
    return palettes[theme]


def _fitting_surface(paint: Material, usual_glow: float) -> PlainSurface | None:
    """Returns a paint's surface, or None if it is not plain, or the artist made it too bright for the palette."""
    surface = plain_surface(paint)
    return surface if surface and max(surface.emission) <= max(BRIGHTEST, usual_glow) + 1e-3 else None


@once_per_mesh
def _merged(mesh: Mesh, squares: tuple[PaletteSquare | None, ...]) -> Mesh:
    """Returns a mesh whose faces show their slots' squares. A slot that has none keeps its material."""
    if not any(squares):
        return mesh
    two_sided = not (seems_untouched(mesh) or _is_closed(mesh))  # built-in props are seen from outside only
    targets = [square.material(two_sided) if square else own for square, own in zip(squares, mesh.materials)]
    copy = mesh.copy()
    copy.name = f"{mesh.name}_Merged"
    _merge_slots(copy, targets)
    numbers = np.array([square.number if square else -1 for square in squares])[slots_of_corners(mesh)]
    if mesh.uv_layers:
        set_uvs(copy, METRES, uvs_of(mesh, mesh.uv_layers[0].name))
    else:
        copy.uv_layers.new()
    set_first_uvs(copy, numbers >= 0, _uvs_on_squares(copy, numbers))
    return settled(copy)


def _merge_slots(mesh: Mesh, targets: list[Material | None]) -> None:
    """Gives the faces of each slot that slot's target material, with one slot for each material."""
    slots = slots_of_faces(mesh)
    materials = list(dict.fromkeys(targets))
    mesh.materials.clear()
    for each in materials:
        mesh.materials.append(each)
    new_slots = np.array([materials.index(each) for each in targets], np.int32)
    mesh.polygons.foreach_set("material_index", new_slots[slots])


def _uvs_on_squares(mesh: Mesh, numbers: Indices) -> Floats:
    """Returns UVs in the middle of each corner's square. Faces keep an area there, which their tangents need."""
    spread = uvs_of(mesh, LIGHTMAP_UVS if LIGHTMAP_UVS in mesh.uv_layers else mesh.uv_layers[0].name)
    axes = spread.T.copy()  # numpy is slow to reduce the rows of a narrow array
    spread = (spread - axes.min(axis=1)) / (np.ptp(axes, axis=1).max() or 1)
    uvs: Floats = (np.stack([numbers % SIDE, numbers // SIDE], axis=1) + 0.375 + spread / 4) / SIDE
    return uvs


def _is_closed(mesh: Mesh) -> bool:
    faces_at_edges = np.bincount(read(mesh.loops, "edge_index", 1, np.int32).ravel().astype(int))
    return bool((faces_at_edges % 2 == 0).all())
