"""A studio's kit: a collection whose top objects are named after the slots that they fill."""

import zlib
from collections.abc import Callable
from hashlib import blake2b
from typing import NamedTuple

import bpy
from bpy.types import Collection, Material, Mesh, Object
from mathutils import Matrix, Vector

from ..geometry.mesh_builder import Label, MeshBuilder
from ..meshes.checksums import is_untouched
from ..meshes.materials import KEY, SHADE
from ..meshes.meshing import LIGHTMAP_UVS, mesh_of
from ..models.props import FALLBACKS, SLOTS, Prop, PropFit, Socket, build_model, details_of
from ..theme import Theme
from .baking import Baked, bake
from .fitting import THINNEST, bounds_around, label_at, label_onto, placements
from .sockets import LABEL, described, is_socket, plain_name, socket_at, sockets_in

IS_KIT = "puzzle_is_kit"  # marks a collection that New Kit made
FIRST_LABELS = "puzzle_labels"  # on a prop that New Kit made: where it put the label sockets
KEEP_PROPORTIONS = "keep_proportions"  # a custom property of a prop


class Variant(NamedTuple):
    """One of the props in a slot."""

    baked: Baked | None  # None if the built-in model serves, with these sockets
    sockets: dict[str, list[Matrix]]
    keep_proportions: bool = False

    @property
    def version(self) -> str:
        """A checksum that changes when the variant's mesh does, and is empty for the built-in model."""
        if self.baked is None:
            return ""
        fitting = f"{described({LABEL: self.sockets.get(LABEL, [])})} {self.keep_proportions}"
        return f"{zlib.crc32(fitting.encode(), self.baked.checksum):x}"


BUILT_IN = Variant(None, {})


def props_in(kit: Collection) -> dict[Object, str]:
    """Returns the kit's props with the slots that they fill, in the order of their names."""
    objects = set(kit.all_objects)
    tops = sorted((obj for obj in objects if obj.parent not in objects), key=lambda obj: obj.name)
    return {obj: slot for obj in tops if (slot := plain_name(obj)) in SLOTS}


class CustomKit:
    """Holds the variants that a kit has for each slot. Without a collection, it fills no slot."""

    def __init__(self, kit: Collection | None) -> None:
        self.warnings: list[str] = []
        self._variants: dict[str, list[Variant]] = {}
        if kit is None:
            return
        if kit.is_missing:
            self._warn(kit, f"its library {kit.library.filepath} is missing")
        elif not (props := props_in(kit)):
            self._warn(kit, "no object in it is named after a slot, such as lever or cell")
        else:
            self._read(kit, props)

    def _read(self, kit: Collection, props: dict[Object, str]) -> None:
        everything = list(kit.all_objects)
        empties = [obj for obj in everything if is_socket(obj)]
        parents = {obj.parent for obj in everything if obj not in empties}
        sockets = {obj: sockets_in(obj, empties) for obj in props}
        edited = [obj for obj in props if obj in parents or not _is_plain_copy(obj, sockets[obj])]
        if edited:
            for obj, baked in bake(edited, everything).items():
                self._add_variant(kit, props[obj], Variant(baked, sockets[obj], bool(obj.get(KEEP_PROPORTIONS))))
        fallbacks = {slot: self._variants[other] for slot, other in FALLBACKS.items() if other in self._variants}
        plain = {slot: [Variant(None, sockets[obj])] for obj, slot in props.items() if obj not in edited}
        self._variants = plain | fallbacks | self._variants

    def _add_variant(self, kit: Collection, slot: str, variant: Variant) -> None:
        mesh = variant.baked.mesh
        if not mesh.faces:
            self._warn(kit, f"{slot} has no faces to show")
            return
        low, high = bounds_around(mesh)
        if SLOTS[slot].fit is not PropFit.ORIGIN and high[0] - low[0] < THINNEST:
            self._warn(kit, f"{slot} has no width, so it cannot be fitted")
        else:
            self._variants.setdefault(slot, []).append(variant)

    def _warn(self, kit: Collection, cause: str) -> None:
        self.warnings.append(f"Kit {kit.name}: {cause}; the built-in look is used instead")

    def count(self, slot: str) -> int:
        return len(self._variants.get(slot, ()))

    def draw(self, slot: str, seed: str) -> int:
        """Draws the number of one of a slot's variants. Without a seed it is the first."""
        if self.count(slot) < 2 or not seed:
            return 0
        digest = blake2b(seed.encode("utf-8", "backslashreplace"), digest_size=4).digest()
        return int.from_bytes(digest) % self.count(slot)

    def variant(self, slot: str, number: int) -> Variant:
        return self._variants.get(slot, [BUILT_IN])[number]

    def sockets(self, slot: str, number: int) -> dict[str, Socket]:
        """Returns a variant's sockets by name.

        A socket that the prop lacks keeps its usual place beside the pivot, or else that of the built-in prop.
        """
        usual = SLOTS[slot].sockets if slot in SLOTS else {}
        own = {name: socket_at(marked[0]) for name, marked in self.variant(slot, number).sockets.items()}

        def beside_pivot(socket: Socket) -> Socket:
            if "pivot" not in own or "pivot" not in usual:
                return own.get("pivot", socket)
            if socket == usual["pivot"]:
                return own["pivot"]
            moved = Vector(socket.location) + Vector(own["pivot"].location) - Vector(usual["pivot"].location)
            return socket._replace(location=(moved.x, moved.y, moved.z))

        return {name: own.get(name) or beside_pivot(socket) for name, socket in usual.items()}


def fitted_mesh(
    variant: Variant, prop: Prop, theme: Theme, name: str, material_of: Callable[[str], Material], backwards: bool
) -> Mesh:
    """Makes the studio's prop in the place of the built-in one, with that one's label and colour."""
    source = variant.baked
    materials = _repainted(source.materials, prop, material_of)
    result = Baked()
    mesh = bpy.data.meshes.new(name)
    matrices = placements(prop, theme, bounds_around(source.mesh), variant.keep_proportions)
    for matrix in matrices:
        source.mesh.to_mesh(mesh)
        mesh.transform(matrix)
        result.add(mesh, materials)
    labels = [label for label in build_model(prop, theme).labels if label.text]
    if labels and LABEL in variant.sockets:
        labels = [label_at(labels[0], socket, matrices[0]) for socket in variant.sockets[LABEL]]
    else:
        labels = [placed for label in labels if (placed := label_onto(result.mesh, label))]
    if labels:
        _add_labels(result, labels, material_of, backwards)
    result.write(mesh)
    return mesh


def _repainted(
    materials: list[Material | None], prop: Prop, material_of: Callable[[str], Material]
) -> list[Material | None]:
    """Puts the prop's own paint in place of a material called paint, and of the built-in prop's usual one."""
    paint = details_of(prop).get("paint")
    if not paint:
        return materials
    usual_paint = details_of(Prop(prop.slot)).get("paint")

    def is_paint(material: Material) -> bool:
        return plain_name(material) == "paint" or str(material.get(KEY)).endswith(f"_{usual_paint}")

    return [material_of(str(paint)) if material and is_paint(material) else material for material in materials]


def _add_labels(result: Baked, labels: list[Label], material_of: Callable[[str], Material], backwards: bool) -> None:
    model = MeshBuilder()
    model.labels = labels
    letters = mesh_of(model, "labels", material_of, backwards)
    letters.uv_layers.remove(letters.uv_layers[LIGHTMAP_UVS])  # or the prop would gain layers that it does not fill
    letters.color_attributes.remove(letters.color_attributes[SHADE])
    result.add(letters, list(letters.materials))
    bpy.data.meshes.remove(letters)


def _is_plain_copy(obj: Object, sockets: dict[str, list[Matrix]]) -> bool:
    """Tells whether a prop is as New Kit left it.

    The built-in prop then stays in use, since that one comes in every size.
    """
    if not obj.data or obj.modifiers or obj.get(KEEP_PROPORTIONS) or not obj.matrix_basis.to_3x3().is_identity:
        return False
    if any(slot.link != "DATA" for slot in obj.material_slots):
        return False
    labels = described({LABEL: sockets.get(LABEL, [])})
    return labels == obj.get(FIRST_LABELS, "[]") and is_untouched(obj.data)
