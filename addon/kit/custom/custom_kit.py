"""A studio's kit: a collection whose top objects are named after the slots that they fill."""

import zlib
from collections.abc import Callable
from hashlib import blake2b
from typing import NamedTuple

import bpy
from bpy.types import Collection, Material, Mesh, Object
from mathutils import Matrix, Vector

from ..geometry.mesh_builder import MeshBuilder
from ..meshes.checksums import is_untouched
from ..meshes.materials import KEY, SHADE
from ..meshes.meshing import LIGHTMAP_UVS, mesh_of
from ..models.props import FALLBACKS, SLOTS, Fit, Prop, Socket, build_model, details_of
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
        """Changes when its mesh does, and is empty for the built-in model."""
        if self.baked is None:
            return ""
        fitting = f"{described({LABEL: self.sockets.get(LABEL, [])})} {self.keep_proportions}"
        return f"{zlib.crc32(fitting.encode(), self.baked.checksum):x}"


BUILT_IN = Variant(None, {})


def props_in(kit: Collection) -> dict[Object, str]:
    """With their slots, in the order of their names."""
    objects = set(kit.all_objects)
    tops = sorted((obj for obj in objects if obj.parent not in objects), key=lambda obj: obj.name)
    return {obj: slot for obj in tops if (slot := plain_name(obj)) in SLOTS}


class CustomKit:
    """Without a collection, it fills no slot."""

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
        for obj, baked in (bake(edited, everything) if edited else {}).items():
            slot = props[obj]
            if not baked.mesh.faces:
                self._warn(kit, f"{slot} has no faces to show")
            elif (
                SLOTS[slot].fit is not Fit.ORIGIN
                and (bounds := bounds_around(baked.mesh))[1, 0] - bounds[0, 0] < THINNEST
            ):
                self._warn(kit, f"{slot} has no width, so it cannot be fitted")
            else:
                variant = Variant(baked, sockets[obj], bool(obj.get(KEEP_PROPORTIONS)))
                self._variants.setdefault(slot, []).append(variant)
        fallbacks = {slot: self._variants[other] for slot, other in FALLBACKS.items() if other in self._variants}
        plain = {slot: [Variant(None, sockets[obj])] for obj, slot in props.items() if obj not in edited}
        self._variants = plain | fallbacks | self._variants

    def _warn(self, kit: Collection, cause: str) -> None:
        self.warnings.append(f"Kit {kit.name}: {cause}; the built-in look is used instead")

    def count(self, slot: str) -> int:
        return len(self._variants.get(slot, ()))

    def draw(self, slot: str, seed: str) -> int:
        """The number of a variant. Without a seed it is the first."""
        if self.count(slot) < 2 or not seed:
            return 0
        return int.from_bytes(blake2b(seed.encode("utf-8", "backslashreplace"), digest_size=4).digest()) % self.count(
            slot
        )

    def variant(self, slot: str, number: int) -> Variant:
        return self._variants.get(slot, [BUILT_IN])[number]

    def sockets(self, slot: str, number: int) -> dict[str, Socket]:
        """A socket that the prop lacks keeps its usual place beside the pivot, or else that of the built-in prop."""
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
    """The studio's prop in the place of the built-in one, with that one's label and colour."""
    source = variant.baked
    paint, usual_paint = (details_of(each).get("paint") for each in (prop, Prop(prop.slot)))

    def repainted(material: Material | None) -> Material | None:
        marked = material and (plain_name(material) == "paint" or str(material.get(KEY)).endswith(f"_{usual_paint}"))
        return material_of(str(paint)) if paint and marked else material

    result = Baked()
    mesh = bpy.data.meshes.new(name)
    matrices = placements(prop, theme, bounds_around(source.mesh), variant.keep_proportions)
    for matrix in matrices:
        source.mesh.to_mesh(mesh)
        mesh.transform(matrix)
        result.add(mesh, list(map(repainted, source.materials)))
    labels = [label for label in build_model(prop, theme).labels if label.text]
    lettering = MeshBuilder()
    if labels and LABEL in variant.sockets:
        lettering.labels = [label_at(labels[0], socket, matrices[0]) for socket in variant.sockets[LABEL]]
    else:
        lettering.labels = [placed for label in labels if (placed := label_onto(result.mesh, label))]
    if lettering.labels:
        letters = mesh_of(lettering, "labels", material_of, backwards)
        letters.uv_layers.remove(letters.uv_layers[LIGHTMAP_UVS])  # or the prop would gain layers that it does not fill
        letters.color_attributes.remove(letters.color_attributes[SHADE])
        result.add(letters, list(letters.materials))
        bpy.data.meshes.remove(letters)
    result.write(mesh)
    return mesh


def _is_plain_copy(obj: Object, sockets: dict[str, list[Matrix]]) -> bool:
    """As New Kit left it. The built-in prop then stays in use, since that one comes in every size."""
    labels = described({LABEL: sockets.get(LABEL, [])})
    unchanged = obj.data and is_untouched(obj.data) and obj.matrix_basis.to_3x3().is_identity
    unchanged = unchanged and labels == obj.get(FIRST_LABELS, "[]") and not obj.get(KEEP_PROPORTIONS)
    return bool(unchanged and not obj.modifiers and all(slot.link == "DATA" for slot in obj.material_slots))
