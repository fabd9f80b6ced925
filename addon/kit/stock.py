"""The add-on's meshes, lights and materials in the file: made once, shared, and never reset after an edit."""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Iterable
from functools import partial

import bpy

from .meshing import mesh_of, read
from .props import LIGHT, Prop, shape_of
from .themes import THEMES, Paint, linear

KEY = "puzzle_stock"  # what a data-block was made as
SEAL = "puzzle_seal"  # a checksum of how it was then
Data = bpy.types.Mesh | bpy.types.Light


class Stock:
    """Lasts for one operation, since undo invalidates what it remembers."""

    def __init__(self, theme: str) -> None:
        self.theme = theme
        self._known: dict[Prop, Data] = {}

    def data_for(self, prop: Prop) -> Data:
        if prop not in self._known:
            digest = hashlib.blake2b(repr(prop).encode(), digest_size=4).hexdigest()
            name = f"{self.theme}_{prop.slot}_{digest}"
            found: Data | None = (bpy.data.lights if prop.slot == LIGHT else bpy.data.meshes).get((name, None))
            self._known[prop] = found if found and found.get(KEY) == name else self._make(prop, name)
        return self._known[prop]

    def _make(self, prop: Prop, name: str) -> Data:
        theme = THEMES[self.theme]
        data: Data
        if prop.slot == LIGHT:
            data = light = bpy.data.lights.new(name, "POINT")
            assert isinstance(light, bpy.types.PointLight)
            light.color, light.energy, light.shadow_soft_size = linear(theme.light), 45 if theme.torches else 14, 0.12
        else:
            data = mesh_of(shape_of(prop, theme), name, partial(material, self.theme))
        data[KEY], data[SEAL] = name, _seal(data)
        return data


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
    assert made.node_tree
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


def _seal(data: Data) -> str:
    if isinstance(data, bpy.types.Light):
        return repr((data.type, data.color[:], getattr(data, "energy", 0)))
    arrays = [read(data.vertices, "co", 3), read(data.polygons, "material_index", 1, int)]
    arrays += [read(layer.data, "uv", 2) for layer in data.uv_layers]
    extras = [each and each.get(KEY) for each in data.materials], len(data.color_attributes), bool(data.shape_keys)
    return f"{zlib.crc32(b''.join(array.tobytes() for array in arrays) + repr(extras).encode()):x}"


def is_untouched(data: bpy.types.ID) -> bool:
    """Made by the add-on, and not edited since."""
    return isinstance(data, Data) and SEAL in data and data[SEAL] == _seal(data)


def release(formerly_used: Iterable[bpy.types.ID]) -> None:
    """Removes what no object uses now. What an artist made or edited is kept in the file."""
    orphans = {data for data in formerly_used if not data.users and not data.library}
    spent = set(filter(is_untouched, orphans))
    for data in orphans - spent:
        data.use_fake_user = True
    if spent:
        bpy.data.batch_remove(spent)
