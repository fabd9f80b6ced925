"""Writes a room or level that nobody has touched as a glb, which halves the time that its export takes.

Blender's exporter reads every mesh and material again for each room. Here a mesh is read once for a whole batch. This
writer knows only what the add-on itself makes, so it gets only objects and data in which the checks that protect a room
find no change. A test holds its files equal to the exporter's.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import pi
from typing import Any, NamedTuple

import bpy
import numpy as np
from bpy.types import ID, Image, Material, Mesh, Object
from numpy.typing import NDArray

from ....solver_core.fields import Json
from ...colliders.boxes import points_of
from ...common.changed_settings import changed_settings
from ...kit.meshes.checksums import seems_untouched
from ...kit.meshes.materials import KEY, SHADE
from ...kit.meshes.mesh_memo import once_per_mesh
from ...kit.meshes.meshing import Floats, read
from ...rooms.changes.user_edits import has_own_settings
from ...rooms.solid import COLLIDER
from ...settings.output import Output
from ..materials.faces import slots_of_faces, uvs_of
from ..materials.palette import BRIGHTEST, PACKED, Palette
from ..materials.surfaces import custom_properties, plain_surface
from ..staging.export_scene import BOOKKEEPING
from ..staging.staged import StagedParts
from .glb import Glb

COMPONENTS: dict[type, int] = {np.uint16: 5123, np.uint32: 5125, np.float32: 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}
VERTICES = 34962
INDICES = 34963
LINEAR = 9729
LUMENS_PER_WATT = 683
LIGHTS = "KHR_lights_punctual"
STRENGTH = "KHR_materials_emissive_strength"
NO_TRANSFORM = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}
HASH_FACTOR = 0x9E3779B97F4A7C15
Y_UP = np.array(((1, 0, 0), (0, 0, -1), (0, 1, 0)), np.float32)


class GlbArray(NamedTuple):
    """An accessor that has no place in a file yet."""

    accessor: Json
    data: bytes

    @classmethod
    def of(cls, values: NDArray[np.generic]) -> "GlbArray":
        kind = {"componentType": COMPONENTS[values.dtype.type], "type": TYPES[values.shape[1]], "count": len(values)}
        return cls(kind, values.tobytes())


class GlbPrimitive(NamedTuple):
    """The triangles of a mesh that have one material."""

    slot: int
    attributes: dict[str, GlbArray]
    indices: GlbArray


def can_write(staged: StagedParts, output: Output) -> bool:
    """Tells whether the model would hold nothing but what the add-on made, as it made it, and no animation."""
    if output.animate:
        return False
    objects = [obj for obj in staged.collection.objects if COLLIDER not in obj]
    return all(map(_is_untouched, objects)) and all(map(_is_built_in, {obj.data for obj in objects if obj.data}))


def _is_untouched(obj: Object) -> bool:
    if obj.type == "EMPTY":  # how one is drawn is no part of a model
        has_settings = any(not path.startswith("empty_display_") for path in changed_settings(obj))
    else:
        has_settings = has_own_settings(obj)
    values = [value for key, value in custom_properties(obj).items() if key not in BOOKKEEPING]
    return not has_settings and all(isinstance(value, str | int) for value in values)


def _is_built_in(data: ID) -> bool:
    if isinstance(data, Mesh):
        return _is_built_in_mesh(data)
    return isinstance(data, bpy.types.PointLight) and seems_untouched(data)


@once_per_mesh
def _is_built_in_mesh(mesh: Mesh) -> bool:
    """Tells whether a mesh is untouched and has plain paints. A kit's prop is untouched too, but may hold anything."""
    if not seems_untouched(mesh) or changed_settings(mesh) or mesh.color_attributes.keys() != [SHADE]:
        return False
    has_paints = all(each and each.get(KEY) == each.name and plain_surface(each) for each in mesh.materials)
    return has_paints and bool(mesh.polygons)


class QuickGlbWriter:
    """Gathers the nodes, meshes, materials and lights of one file."""

    def __init__(self, output: Output, palettes: Sequence[Palette]) -> None:
        self.output = output
        self.buffer = bytearray()
        self.palettes = {each: palette for palette in palettes for each in palette.materials.values()}
        self.lists: dict[str, list[Json]] = defaultdict(list)
        self.numbers: dict[Mesh | Material | Image, int] = {}
        self.children: dict[Object | None, list[Object]] = defaultdict(list)
        self.extensions: set[str] = set()

    def glb(self, staged: StagedParts) -> Glb:
        for obj in sorted(staged.collection.objects, key=lambda obj: obj.name):
            self.children[obj.parent].append(obj)
        scene = {"name": "Scene", "nodes": [self._node(obj) for obj in self.children[None]]}
        gltf: Json = {"asset": {"version": "2.0", "generator": "Puzzle Rooms"}, "scene": 0, "scenes": [scene]}
        if lights := self.lists.pop("lights", None):
            gltf["extensions"] = {LIGHTS: {"lights": lights}}
        if self.extensions:
            gltf["extensionsUsed"] = sorted(self.extensions)
        if "textures" in self.lists:
            gltf["samplers"] = [{"magFilter": LINEAR, "minFilter": LINEAR}]
        return Glb(gltf | self.lists | {"buffers": [{"byteLength": len(self.buffer)}]}, self.buffer)

    def _add(self, kind: str, item: Json) -> int:
        self.lists[kind].append(item)
        return len(self.lists[kind]) - 1

    def _node(self, obj: Object) -> int:
        node: Json = {"name": obj.name} | _transform_of(obj)
        if extras := custom_properties(obj):
            node["extras"] = extras
        if isinstance(data := obj.data, Mesh):
            node["mesh"] = self._mesh(data)
        elif isinstance(data, bpy.types.PointLight) and self.output.lights:
            node["extensions"] = {LIGHTS: {"light": self._light(obj.name, data)}}
        if children := self.children.get(obj):
            node["children"] = [self._node(child) for child in children]
        return self._add("nodes", node)

    def _light(self, name: str, light: bpy.types.PointLight) -> int:
        self.extensions.add(LIGHTS)
        intensity = light.energy / (4 * pi)
        if self.output.target.physical_lights:
            intensity *= LUMENS_PER_WATT
        values = {"color": light.color[:], "intensity": intensity, "range": light.cutoff_distance}
        return self._add("lights", {"name": name, "type": "point"} | values)

    def _mesh(self, mesh: Mesh) -> int:
        if mesh not in self.numbers:
            primitives = []
            for slot, attributes, indices in _primitives(mesh):
                accessors = {name: self._accessor(array, VERTICES) for name, array in attributes.items()}
                primitive: Json = {"attributes": accessors, "indices": self._accessor(indices, INDICES)}
                if mesh.materials:
                    primitive["material"] = self._material(mesh.materials[slot])
                primitives.append(primitive)
            self.numbers[mesh] = self._add("meshes", {"name": mesh.get(KEY, mesh.name), "primitives": primitives})
        return self.numbers[mesh]

    def _accessor(self, array: GlbArray, target: int) -> int:
        return self._add("accessors", array.accessor | {"bufferView": self._view(array.data, target=target)})

    def _view(self, data: bytes, **more: int) -> int:
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)} | more
        self.buffer += data
        self.buffer += bytes(-len(data) % 4)
        return self._add("bufferViews", view)

    def _material(self, material: Material) -> int:
        if material not in self.numbers:
            palette = self.palettes.get(material)
            made, glow = self._textured(palette) if palette else _constant(material)
            made |= {"name": material.name, "doubleSided": not material.use_backface_culling}
            if palette and material.surface_render_method == "BLENDED":
                made["alphaMode"] = "BLEND"
            if glow > 1:
                made["extensions"] = {STRENGTH: {"emissiveStrength": glow}}
                self.extensions.add(STRENGTH)
            self.numbers[material] = self._add("materials", made)
        return self.numbers[material]

    def _textured(self, palette: Palette) -> tuple[Json, float]:
        """Returns the material that shows a palette, and the strength of its glow."""
        textures = {name: {"index": self._texture(image)} for name, image in palette.images.items()}
        surface = {"baseColorTexture": textures["colour"], "metallicRoughnessTexture": textures[PACKED]}
        glow = {"emissiveTexture": textures["glow"], "emissiveFactor": [1, 1, 1]}
        return {"pbrMetallicRoughness": surface, **glow}, BRIGHTEST

    def _texture(self, image: Image) -> int:
        if image not in self.numbers:
            stored = {"name": image.name, "mimeType": "image/png", "bufferView": self._view(image.packed_file.data)}
            self.numbers[image] = self._add("textures", {"sampler": 0, "source": self._add("images", stored)})
        return self.numbers[image]


def _transform_of(obj: Object) -> Json:
    """Returns those of a node's translation, rotation and scale that differ from glTF's defaults."""
    place, turn, size = (obj.matrix_parent_inverse @ obj.matrix_basis).decompose()
    transform = {
        "translation": (place.x, place.z, -place.y),
        "rotation": (turn.x, turn.z, -turn.y, turn.w),
        "scale": (size.x, size.z, size.y),
    }
    rounded = {key: [round(value, 6) + 0.0 for value in values] for key, values in transform.items()}
    return {key: values for key, values in rounded.items() if values != NO_TRANSFORM[key]}


def _constant(material: Material) -> tuple[Json, float]:
    """Returns the material that has a plain paint's values, and the strength of its glow."""
    colour, alpha, roughness, metallic, emission = plain_surface(material)
    factors = {"baseColorFactor": [*(min(1, share) for share in colour), alpha]}
    made: Json = {"pbrMetallicRoughness": factors | {"roughnessFactor": roughness, "metallicFactor": metallic}}
    glow = max(1, *emission)
    if any(emission):
        made["emissiveFactor"] = [share / glow for share in emission]
    if alpha < 1:
        made["alphaMode"] = "BLEND"
    return made, glow


@once_per_mesh
def _primitives(mesh: Mesh) -> list[GlbPrimitive]:
    """Returns a primitive for each material. Corners that are alike in all their values become one vertex."""
    columns = _corner_values(mesh)
    triangles = _first_alike(np.hstack(list(columns.values())))[read(mesh.loop_triangles, "loops", 3, np.int32)]
    slots = slots_of_faces(mesh)[read(mesh.loop_triangle_polygons, "value", 1, np.int32).ravel()]
    primitives = []
    for slot in np.unique(slots).tolist():
        corners, indices = np.unique(triangles[slots == slot].ravel(), return_inverse=True)
        chosen: dict[str, Any] = {name: np.take(values, corners, axis=0) for name, values in columns.items()}
        attributes = {name: GlbArray.of(values) for name, values in chosen.items()}
        axes = chosen["POSITION"].T.copy()
        attributes["POSITION"].accessor.update(min=axes.min(axis=1).tolist(), max=axes.max(axis=1).tolist())
        indices = indices.astype(np.uint16 if len(corners) < 0xFFFF else np.uint32)
        primitives.append(GlbPrimitive(slot, attributes, GlbArray.of(indices.reshape(-1, 1))))
    return primitives


def _first_alike(rows: Floats) -> NDArray[np.intp]:
    """Returns, for each row, the first that is equal to it. Sorting hashes is far quicker than sorting rows."""
    bits = (rows + np.float32(0)).view(np.uint32)  # adding leaves no zero negative
    hashes = bits @ np.full(rows.shape[1], HASH_FACTOR, np.uint64).cumprod()
    _, firsts, inverse = np.unique(hashes, return_index=True, return_inverse=True)
    alike: NDArray[np.intp] = firsts[inverse]
    collisions = np.flatnonzero(bits.take(alike, axis=0) != bits) // rows.shape[1]
    alike[collisions] = collisions
    return alike


def _corner_values(mesh: Mesh) -> dict[str, Floats]:
    """Returns glTF's attributes by their names, with a row for each corner."""
    vertex_of = read(mesh.attributes[".corner_vert"].data, "value", 1, np.int32).ravel()  # type: ignore[attr-defined]
    normals = (read(mesh.corner_normals, "vector", 3) @ Y_UP).round(4)
    normals[~normals.any(axis=1), 1] = 1  # of a face with no area
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    columns = {"POSITION": (points_of(mesh) @ Y_UP)[vertex_of], "NORMAL": normals}
    for number, name in enumerate(mesh.uv_layers.keys()):
        uvs = uvs_of(mesh, name)
        uvs[:, 1] = 1 - uvs[:, 1]
        columns[f"TEXCOORD_{number}"] = uvs
    if SHADE in mesh.color_attributes:
        columns["COLOR_0"] = read(mesh.color_attributes[SHADE].data, "color", 4)[:, :3]  # type: ignore[attr-defined]
    return columns
