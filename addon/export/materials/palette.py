"""Merges a theme's paints into one material, so that an engine draws a prop in one call.

Each paint is a square in a few small textures, and a face's first UV map points at its paint's square.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Image, Material, Mesh, Object

from ...kit.meshes.checksums import seems_untouched
from ...kit.meshes.materials import KEY, material
from ...kit.meshes.meshing import LIGHTMAP_UVS, Floats, Indices, read
from ...kit.themes import THEMES
from ..mesh_memo import MeshMemo, once_per_mesh
from .surfaces import Surface, add_texture, new_material, packed_image, plain_surface, set_values, shader_of

SIDE = 16  # squares
SQUARE = 8  # pixels, so that block compression and filtering never mix two paints
# All squares share one emission strength. Godot's Compatibility renderer applies it before it decodes the texture,
# so a greater one would turn even a dim lamp white.
BRIGHTEST = 1.5
METRES = "Metres"
PACKED = "roughness_metal"  # in green and blue, as glTF has them; FBX takes an image for each


class Palette:
    def __init__(self, theme: str, surfaces: tuple[Surface, ...], model_format: str) -> None:
        self.name = f"{theme}_palette"
        self.surfaces = surfaces
        colours = {
            "colour": [(*each.colour, each.alpha) for each in surfaces],
            "glow": [(*(share / max(BRIGHTEST, *each.emission) for share in each.emission), 1) for each in surfaces],
        }
        finishes: dict[str, list[tuple[float, ...]]] = {
            PACKED: [(1, each.roughness, each.metallic, 1) for each in surfaces]
        }
        if model_format == "fbx":
            finishes = {
                "roughness": [(*[each.roughness] * 3, 1) for each in surfaces],
                "metal": [(*[each.metallic] * 3, 1) for each in surfaces],
            }
        self.images = {name: self._image(name, rows, name in colours) for name, rows in (colours | finishes).items()}
        self.materials: dict[tuple[bool, bool], Material] = {}

    def _image(self, name: str, values: list[tuple[float, ...]], is_colour: bool) -> Image:
        squares = np.tile(np.array((0, 0, 0, 1), np.float32), (SIDE * SIDE, 1))
        squares[: len(values)] = values
        pixels = squares.reshape(SIDE, SIDE, 4).repeat(SQUARE, axis=0).repeat(SQUARE, axis=1)
        return packed_image(f"{self.name}_{name}", pixels, is_colour)

    def material(self, see_through: bool, two_sided: bool) -> Material:
        if (see_through, two_sided) not in self.materials:
            self.materials[see_through, two_sided] = self._material(see_through, two_sided)
        return self.materials[see_through, two_sided]

    def _material(self, see_through: bool, two_sided: bool) -> Material:
        made = new_material(self.name + "_see_through" * see_through + "_two_sided" * two_sided)
        made.use_backface_culling = not two_sided
        shader = shader_of(made)
        tree = made.node_tree
        set_values(shader, {"Base Color": (1, 1, 1, 1), "Emission Color": (0, 0, 0, 1), "Emission Strength": BRIGHTEST})
        outputs = {name: add_texture(made, image).outputs for name, image in self.images.items()}
        sources = {"Base Color": outputs["colour"][0], "Emission Color": outputs["glow"][0]}
        if PACKED in outputs:
            channels = tree.nodes.new("ShaderNodeSeparateColor")
            tree.links.new(outputs[PACKED][0], channels.inputs[0])
            sources |= {"Roughness": channels.outputs[1], "Metallic": channels.outputs[2]}
        else:
            sources |= {"Roughness": outputs["roughness"][0], "Metallic": outputs["metal"][0]}
        if see_through:
            made.surface_render_method = "BLENDED"
            sources["Alpha"] = outputs["colour"][1]
        for name, socket in sources.items():
            tree.links.new(socket, shader.inputs[name])
        return made

    def remove(self) -> None:
        bpy.data.batch_remove([*self.materials.values(), *self.images.values()])


class Square(NamedTuple):
    palette: Palette
    number: int


def use_palettes(objects: Iterable[Object], model_format: str) -> list[Palette]:
    """Gives the objects meshes that use palettes. A material that the artist textured, copied or renamed stays."""
    meshes = {obj: obj.data for obj in objects if isinstance(obj.data, Mesh) and obj.data.materials}
    used = {each for mesh in set(meshes.values()) for each in mesh.materials if each and KEY in each}
    paints = sorted(
        (each for each in used if re.sub(r"\.\d+$", "", each.name) == each[KEY]), key=lambda each: each.name
    )
    squares: dict[Material, Square] = {}
    for theme in THEMES:
        if own := [each for each in paints if each.name.startswith(f"{theme}_")]:
            squares |= _squares(theme, own, model_format)
    merge: Callable[[Mesh], Mesh] = cache(lambda mesh: _merged(mesh, tuple(map(squares.get, mesh.materials))))
    for obj, mesh in meshes.items():
        obj.data = merge(mesh)
    return list(dict.fromkeys(square.palette for square in squares.values()))


def _squares(theme: str, used: list[Material], model_format: str) -> dict[Material, Square]:
    """All of the theme's paints come first, so that the rooms of a batch share a palette."""
    memo = MeshMemo.get()
    paints = THEMES[theme].paints
    glows = memo.remember(("paints", theme), lambda: {material(theme, name): paints[name].glow for name in paints})
    materials = list(dict.fromkeys([*glows, *used]))[: SIDE * SIDE]
    surfaces = [_fitting(surface_of(each), glows.get(each, 0)) for each in materials]
    content = tuple(surface or Surface() for surface in surfaces)
    palettes = memo.remember("palettes", dict[str, Palette])
    if theme in palettes and palettes[theme].surfaces != content:
        palettes.pop(theme).remove()
    if theme not in palettes:
        palettes[theme] = Palette(theme, content, model_format)
    numbers = {each: number for number, each in enumerate(materials) if surfaces[number]}
    return {each: Square(palettes[theme], numbers[each]) for each in used if each in numbers}


def _fitting(surface: Surface | None, usual_glow: float) -> Surface | None:
    """A paint that the artist made brighter than the palette can show keeps its own material."""
    return surface if surface and max(surface.emission) <= max(BRIGHTEST, usual_glow) + 1e-3 else None


def surface_of(paint: Material) -> Surface | None:
    return MeshMemo.get().remember(("surface", paint.session_uid), lambda: plain_surface(paint))


@once_per_mesh
def _merged(mesh: Mesh, squares: tuple[Square | None, ...]) -> Mesh:
    """`squares` has an item for each material slot. The first UV map is kept as the last."""
    if not any(squares) or not mesh.polygons:
        return mesh
    two_sided = not (seems_untouched(mesh) or _is_closed(mesh))  # built-in props are seen from outside only
    targets = [
        square.palette.material(square.palette.surfaces[square.number].alpha < 1, two_sided) if square else own
        for square, own in zip(squares, mesh.materials)
    ]
    materials = list(dict.fromkeys(targets))
    slots = slots_of_faces(mesh)
    copy = mesh.copy()
    copy.name = f"{mesh.name}_Merged"
    copy.materials.clear()
    for each in materials:
        copy.materials.append(each)
    copy.polygons.foreach_set("material_index", np.array([materials.index(each) for each in targets], np.int32)[slots])

    numbers = per_corner(mesh, np.array([square.number if square else -1 for square in squares])[slots])[:, None]
    first = (copy.uv_layers.keys() or [copy.uv_layers.new().name])[0]
    before = read(copy.uv_layers[first].uv, "vector", 2)
    # Faces keep an area in the middle of their square, or an engine could not work out their tangents.
    spread = read(copy.uv_layers[LIGHTMAP_UVS].uv, "vector", 2) if LIGHTMAP_UVS in copy.uv_layers else before
    spread = (spread - spread.min(axis=0)) / (np.ptp(spread, axis=0).max() or 1)
    on_palette = (np.hstack([numbers % SIDE, numbers // SIDE]) + 0.375 + spread / 4) / SIDE
    if mesh.uv_layers and (kept := copy.uv_layers.new(name=METRES, do_init=False)):
        set_uvs(copy, kept.name, before)
    set_uvs(copy, first, np.where(numbers < 0, before, on_palette))
    copy.uv_layers[first].active_render = True
    return copy


def set_uvs(mesh: Mesh, name: str, uvs: Floats) -> None:
    """Through the attribute, because writing to a UV layer also changes the mesh that this one is a copy of."""
    mesh.attributes[name].data.foreach_set("vector", uvs.astype(np.float32).ravel())  # type: ignore[attr-defined]


def slots_of_faces(mesh: Mesh) -> Indices:
    return (
        read(mesh.polygons, "material_index", 1, np.int32)
        .ravel()
        .astype(np.int32)
        .clip(0, max(0, len(mesh.materials) - 1))
    )


def per_corner(mesh: Mesh, of_faces: Indices) -> Indices:
    return of_faces.repeat(read(mesh.polygons, "loop_total", 1, np.int32).ravel().astype(int))


def _is_closed(mesh: Mesh) -> bool:
    return bool((np.bincount(read(mesh.loops, "edge_index", 1, np.int32).ravel().astype(int)) % 2 == 0).all())
