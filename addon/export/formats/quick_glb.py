"""Writes a room or level that has only built-in parts as a glb, several times as fast as Blender's exporter.

That exporter reads every mesh and material again for each room. Here a mesh is read once for a whole batch.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import pi
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Image, Material, Mesh, Object
from numpy.typing import NDArray

from ....solver_core.fields import Json
from ...kit.meshes.materials import KEY
from ...kit.meshes.meshing import read
from ...settings.output import Output
from ..materials.palette import BRIGHTEST, PACKED, Palette, slots_of_faces, surface_of
from ..mesh_memo import once_per_mesh
from ..staging.boxes import points_of
from ..staging.export_scene import COLLIDER
from ..staging.staged import StagedParts
from .glb import Glb

COMPONENTS = {"uint16": 5123, "uint32": 5125, "float32": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}
VERTICES = 34962
INDICES = 34963
LINEAR = 9729
LUMENS_PER_WATT = 683
LIGHTS = "KHR_lights_punctual"
STRENGTH = "KHR_materials_emissive_strength"
Y_UP = np.array(((1, 0, 0), (0, 0, -1), (0, 1, 0)), np.float32)


class Array(NamedTuple):
    """An accessor that has no place in a file yet."""

    accessor: Json
    data: bytes

    @classmethod
    def of(cls, values: NDArray[np.generic]) -> "Array":
        kind = {"componentType": COMPONENTS[values.dtype.name], "type": TYPES[values.shape[1]], "count": len(values)}
        return cls(kind, values.tobytes())


class Primitive(NamedTuple):
    slot: int
    attributes: dict[str, Array]
    indices: Array


def can_write(staged: StagedParts, output: Output, palettes: Sequence[Palette]) -> bool:
    """Dressing, animation and an artist's materials are left to Blender's exporter."""
    own = set(staged.parts.values())
    objects = list(staged.collection.objects)
    meshes = {obj.data for obj in objects if isinstance(obj.data, Mesh)}
    materials = {each for mesh in meshes for each in mesh.materials}
    materials -= {each for palette in palettes for each in palette.materials.values()}
    return (
        not output.animate
        and all((obj in own or COLLIDER in obj or obj.type in ("LIGHT", "EMPTY")) and _is_plain(obj) for obj in objects)
        and all(mesh.polygons and not mesh.shape_keys and len(mesh.color_attributes) < 2 for mesh in meshes)
        and all(each and each.get(KEY) == each.name and surface_of(each) for each in materials)
    )


def _is_plain(obj: Object) -> bool:
    kind = obj.data.type if isinstance(obj.data, bpy.types.Light) else obj.type
    is_placed_simply = not (obj.modifiers or obj.constraints) and obj.parent_type == "OBJECT"
    has_simple_properties = all(isinstance(value, str | int | float) for value in obj.values())
    return kind in ("EMPTY", "MESH", "POINT") and is_placed_simply and has_simple_properties


class Writer:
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
        place, turn, size = (obj.matrix_parent_inverse @ obj.matrix_basis).decompose()
        transform = {
            "translation": ((place.x, place.z, -place.y), [0, 0, 0]),
            "rotation": ((turn.x, turn.z, -turn.y, turn.w), [0, 0, 0, 1]),
            "scale": ((size.x, size.z, size.y), [1, 1, 1]),
        }
        node: Json = {"name": obj.name}
        for key, (values, usual) in transform.items():
            if (rounded := [round(value, 6) + 0.0 for value in values]) != usual:
                node[key] = rounded
        if extras := dict(obj.items()):
            node["extras"] = extras
        if isinstance(data := obj.data, Mesh):
            node["mesh"] = self._mesh(data)
        elif isinstance(data, bpy.types.PointLight) and self.output.lights:
            node["extensions"] = {LIGHTS: {"light": self._light(obj.name, data)}}
        if children := self.children.get(obj):
            node["children"] = [self._node(child) for child in children]
        return self._add("nodes", node)

    def _light(self, name: str, light: bpy.types.PointLight) -> int:
        """Godot takes the intensity for its own energy, which has no unit."""
        self.extensions.add(LIGHTS)
        intensity = light.energy / (4 * pi) * (LUMENS_PER_WATT if self.output.target.physical_lights else 1)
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

    def _accessor(self, array: Array, target: int) -> int:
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
        colour, finish, glow = ({"index": self._texture(palette.images[name])} for name in ("colour", PACKED, "glow"))
        surface = {"baseColorTexture": colour, "metallicRoughnessTexture": finish}
        return {"pbrMetallicRoughness": surface, "emissiveTexture": glow, "emissiveFactor": [1, 1, 1]}, BRIGHTEST

    def _texture(self, image: Image) -> int:
        if image not in self.numbers:
            stored = {"name": image.name, "mimeType": "image/png", "bufferView": self._view(image.packed_file.data)}
            self.numbers[image] = self._add("textures", {"sampler": 0, "source": self._add("images", stored)})
        return self.numbers[image]


def _constant(material: Material) -> tuple[Json, float]:
    colour, alpha, roughness, metallic, emission = surface_of(material)
    factors = {"baseColorFactor": [*(min(1, share) for share in colour), alpha]}
    made: Json = {"pbrMetallicRoughness": factors | {"roughnessFactor": roughness, "metallicFactor": metallic}}
    glow = max(1, *emission)
    if any(emission):
        made["emissiveFactor"] = [share / glow for share in emission]
    if alpha < 1:
        made["alphaMode"] = "BLEND"
    return made, glow


@once_per_mesh
def _primitives(mesh: Mesh) -> list[Primitive]:
    """One for each material. Corners that are alike in all their values become one vertex."""
    vertex_of = read(mesh.attributes[".corner_vert"].data, "value", 1, np.int32).ravel()  # type: ignore[attr-defined]
    normals = (read(mesh.corner_normals, "vector", 3) @ Y_UP).round(4)
    normals[~normals.any(axis=1), 1] = 1  # of a face with no area
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    columns = {"POSITION": (points_of(mesh) @ Y_UP)[vertex_of], "NORMAL": normals}
    for number, layer in enumerate(mesh.uv_layers):
        columns[f"TEXCOORD_{number}"] = uvs = read(layer.uv, "vector", 2)
        uvs[:, 1] = 1 - uvs[:, 1]
    for colours in mesh.color_attributes:
        values = read(colours.data, "color", 4)[:, :3].clip(0, 1)  # type: ignore[attr-defined]
        columns["COLOR_0"] = values if colours.domain == "CORNER" else values[vertex_of]
    rows = np.hstack(list(columns.values())) + np.float32(0)  # so that no zero is negative
    keys = rows.view(f"V{rows[0].nbytes}").ravel()
    triangles = read(mesh.loop_triangles, "loops", 3, np.int32)
    slots = slots_of_faces(mesh)[read(mesh.loop_triangle_polygons, "value", 1, np.int32).ravel()]
    primitives = []
    for slot in np.unique(slots).tolist():
        corners = triangles[slots == slot].ravel()
        _, firsts, indices = np.unique(keys[corners], return_index=True, return_inverse=True)
        chosen = {name: values[corners[firsts]] for name, values in columns.items()}
        attributes = {name: Array.of(values) for name, values in chosen.items()}
        points = chosen["POSITION"]
        attributes["POSITION"].accessor.update(min=points.min(axis=0).tolist(), max=points.max(axis=0).tolist())
        indices = indices.astype(np.uint16 if len(firsts) < 0xFFFF else np.uint32)
        primitives.append(Primitive(slot, attributes, Array.of(indices.reshape(-1, 1))))
    return primitives
