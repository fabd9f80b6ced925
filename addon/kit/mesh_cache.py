"""The meshes and lights of props: made once for a file, and shared by every room of the same style."""

import hashlib
from collections.abc import Sequence
from functools import cache, partial
from math import prod
from typing import TYPE_CHECKING, cast

import bpy
from bpy.types import Collection, Light, Mesh

from .geometry.paints import linear
from .meshes.checksums import Data, checksum, seems_untouched, store_checksum
from .meshes.materials import KEY, material
from .models.props import GROUP, LIGHT, Member, Prop, Socket, model_version
from .themes import THEMES

if TYPE_CHECKING:
    from .custom.grouping import MemberMesh


class MeshCache:
    """Hands out the meshes and lights of one theme and kit.

    It lasts for one operation, since undo invalidates what it remembers.
    """

    def __init__(self, theme: str, kit: Collection | None) -> None:
        from .custom.custom_kit import CustomKit  # with numpy, which would slow every start of Blender

        self.theme = theme
        self.kit = CustomKit(kit)
        self._has_kit = kit is not None
        self._material = cache(partial(material, theme))
        self._known: dict[tuple[Prop, int, bool], Data] = {}
        self._member_meshes: dict[Prop, MemberMesh] = {}
        self.edits: dict[Data, str] = {}  # the checksums of what an artist has changed, among all that it gave out

    def data_for(self, prop: Prop, seed: str = "", backwards: bool = False) -> Data:
        """Returns the prop's mesh or light, which is made only if the file lacks it.

        `seed` draws among a kit's variants. Labels that are `backwards` read well in a mirrored room.
        """
        key = prop, self.kit.draw(prop.slot, seed), backwards
        if key not in self._known or _was_removed(self._known[key]):
            self._known[key] = self._find_or_make(*key)
        return self._known[key]

    def sockets(self, slot: str, seed: str = "") -> dict[str, Socket]:
        """Returns the sockets of the prop that `data_for` gives for this slot and seed."""
        return self.kit.sockets(slot, self.kit.draw(slot, seed))

    def name_of(self, prop: Prop, number: int, backwards: bool) -> str:
        """Returns the name of a prop's mesh or light, which differs whenever its content would."""
        version: object = self._version(prop.slot, number)
        if prop.slot == GROUP:
            version = [self._version(member.prop.slot, 0) for member in _members(prop)]
        digest = hashlib.blake2b(repr((prop, version, backwards)).encode(), digest_size=4).hexdigest()
        return f"{self.theme}_{prop.slot}_{digest}"

    def _find_or_make(self, prop: Prop, number: int, backwards: bool) -> Data:
        name = self.name_of(prop, number, backwards)
        is_light = prop.slot == LIGHT
        found: Data | None = (bpy.data.lights if is_light else bpy.data.meshes).get((name, None))
        if found and found.get(KEY) == name:
            if not seems_untouched(found):
                self.edits[found] = checksum(found)
            return found
        made = self._new_light(prop, name) if is_light else self._new_mesh(prop, number, backwards, name)
        store_checksum(made, name, may_have_weights=self._has_kit)
        return made

    def _version(self, slot: str, number: int) -> tuple[int, str]:
        return model_version(self.theme, slot), self.kit.variant(slot, number).version

    def _new_group(self, members: Sequence[Member], name: str) -> Mesh:
        """Joins props, each as the first of a kit's variants."""
        from .custom.grouping import grouped
        from .meshes.built_in import built_in_group

        if not any(self.kit.variant(member.prop.slot, 0).baked for member in members):
            return built_in_group(members, self.theme, name, self._material)
        return grouped(name, members, [self._member(member.prop) for member in members])

    def _member(self, prop: Prop) -> "MemberMesh":
        """Returns a prop's mesh for groups, which is modelled once and kept outside the file."""
        from .custom.grouping import MemberMesh

        if prop not in self._member_meshes:
            self._member_meshes[prop] = MemberMesh(self._new_mesh(prop, 0, False, "member"))
        return self._member_meshes[prop]

    def _new_light(self, prop: Prop, name: str) -> Light:
        theme = THEMES[self.theme]
        light = bpy.data.lights.new(name, "POINT")
        assert isinstance(light, bpy.types.PointLight)
        light.color = linear(theme.light)
        light.energy = theme.watts * prod(cast(tuple[float, ...], prop.details))
        light.shadow_soft_size = 0.12
        return light

    def _new_mesh(self, prop: Prop, number: int, backwards: bool, name: str) -> Mesh:
        from .custom.custom_kit import fitted_mesh
        from .meshes.built_in import built_in_mesh

        if prop.slot == GROUP:
            return self._new_group(_members(prop), name)
        variant = self.kit.variant(prop.slot, number)
        if variant.baked:
            return fitted_mesh(variant, prop, THEMES[self.theme], name, self._material, backwards)
        return built_in_mesh(prop, self.theme, name, self._material, backwards)


def is_built_in(mesh: Mesh, prop: Prop, theme: str) -> bool:
    """Tells whether a mesh was made as the theme's own model of a prop, with nothing from a kit."""
    return any(mesh.get(KEY) == MeshCache(theme, None).name_of(prop, 0, backwards) for backwards in (False, True))


def _was_removed(data: Data) -> bool:
    """Tells whether a mesh or a light is gone, as it is once a rebuild has taken it from its last user."""
    try:
        return not data.name
    except ReferenceError:
        return True


def _members(group: Prop) -> Sequence[Member]:
    return cast(Sequence[Member], group.details)


class MeshCaches(dict[tuple[str, Collection | None], MeshCache]):
    """Holds a MeshCache for each theme and kit, which is made when it is first asked for."""

    def __init__(self) -> None:
        self.notices: list[str] = []

    def __missing__(self, style: tuple[str, Collection | None]) -> MeshCache:
        return self.setdefault(style, MeshCache(*style))

    @property
    def warnings(self) -> list[str]:
        of_kits = (warning for meshes in self.values() for warning in meshes.kit.warnings)
        return list(dict.fromkeys([*of_kits, *self.notices]))
