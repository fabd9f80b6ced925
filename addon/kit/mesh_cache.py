"""The meshes and lights of props: made once for a file, and shared by every room of the same style."""

import hashlib
from functools import cache, partial
from math import prod
from typing import cast

import bpy
from bpy.types import Collection

from .geometry.paints import linear
from .meshes.checksums import Data, checksum, seems_untouched, store_checksum
from .meshes.materials import KEY, material
from .models.props import LIGHT, MODELS_VERSION, Prop, Socket, build_model
from .themes import THEMES


class MeshCache:
    """Lasts for one operation, since undo invalidates what it remembers."""

    def __init__(self, theme: str, kit: Collection | None) -> None:
        from .custom.custom_kit import CustomKit  # with numpy, which would slow every start of Blender

        self.theme = theme
        self.kit = CustomKit(kit)
        self._material = cache(partial(material, theme))
        self._known: dict[tuple[Prop, int, bool], Data] = {}
        self.edits: dict[Data, str] = {}  # the checksums of what an artist has changed, among all that it gave out

    def data_for(self, prop: Prop, seed: str = "", backwards: bool = False) -> Data:
        """`seed` draws among a kit's variants. Labels that are `backwards` read well in a mirrored room."""
        key = prop, self.kit.draw(prop.slot, seed), backwards
        if key not in self._known:
            version = MODELS_VERSION, self.kit.variant(prop.slot, key[1]).version
            digest = hashlib.blake2b(repr((prop, version, backwards)).encode(), digest_size=4).hexdigest()
            name = f"{self.theme}_{prop.slot}_{digest}"
            found: Data | None = (bpy.data.lights if prop.slot == LIGHT else bpy.data.meshes).get((name, None))
            if found and found.get(KEY) == name:
                self._known[key] = found
                if not seems_untouched(found):
                    self.edits[found] = checksum(found)
            else:
                self._known[key] = self._make(*key, name)
        return self._known[key]

    def sockets(self, slot: str, seed: str = "") -> dict[str, Socket]:
        """Those of the prop that `data_for` gives for this seed."""
        return self.kit.sockets(slot, self.kit.draw(slot, seed))

    def _make(self, prop: Prop, number: int, backwards: bool, name: str) -> Data:
        from .custom.custom_kit import fitted_mesh
        from .meshes.meshing import mesh_of

        theme = THEMES[self.theme]
        variant = self.kit.variant(prop.slot, number)
        data: Data
        if prop.slot == LIGHT:
            data = light = bpy.data.lights.new(name, "POINT")
            assert isinstance(light, bpy.types.PointLight)
            watts = theme.watts * prod(cast(tuple[float, ...], prop.details))
            light.color = linear(theme.light)
            light.energy = watts
            light.shadow_soft_size = 0.12
        elif variant.baked:
            data = fitted_mesh(variant, prop, theme, name, self._material, backwards)
        else:
            data = mesh_of(build_model(prop, theme), name, self._material, backwards)
        store_checksum(data, name)
        return data


class MeshCaches(dict[tuple[str, Collection | None], MeshCache]):
    """By theme and kit."""

    def __init__(self) -> None:
        self.notices: list[str] = []

    def __missing__(self, style: tuple[str, Collection | None]) -> MeshCache:
        return self.setdefault(style, MeshCache(*style))

    @property
    def warnings(self) -> list[str]:
        of_kits = (warning for meshes in self.values() for warning in meshes.kit.warnings)
        return list(dict.fromkeys([*of_kits, *self.notices]))
