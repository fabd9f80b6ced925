"""Replaces the nodes that glTF and FBX cannot hold, such as a noise texture behind a colour ramp, by images.

A material that only adjusts images or values becomes a tile, which keeps the mesh's UVs and its sharpness. Any other is
baked onto the faces of each mesh. Objects share the result unless the nodes read something in which they differ.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import log2

import bpy
import numpy as np
from bpy.types import Material, Mesh, Node, NodeSocket, Object
from numpy.typing import NDArray

from ....solver_core.labels import joined
from ...kit.meshes.checksums import seems_untouched
from ...kit.meshes.materials import KEY
from ...kit.meshes.mesh_memo import MeshMemo, once_per_mesh
from ...kit.meshes.meshing import LIGHTMAP_UVS, Floats, read
from . import baking
from .baking import BAKE_MAP, Channel, stand_in
from .exportable import ALPHA, COLOUR, GLOW, GLOW_STRENGTH, METALLIC, NORMAL, ROUGHNESS, inputs_to_bake, is_on_uvs
from .faces import set_first_uvs, set_uvs, slots_of_corners, uvs_of
from .nodes import (
    IMAGE,
    PRINCIPLED,
    add_texture,
    new_material,
    nodes_behind,
    output_feeding,
    set_values,
    shader_of,
    unlink,
    upstream,
)
from .surfaces import artists_properties, packed_image

PIXELS_PER_METRE = 128
SMALLEST_SIDE = 64
LARGEST_SIDE = 1024
LARGEST_TILE = 2048
SMALLEST_TILE = 4
EVEN = 0.004  # values that differ by less need no image
MOST_SOFT_PIXELS = 0.02  # the share of a cut-out that may be neither clear nor solid
FINISH = frozenset({ROUGHNESS, METALLIC, NORMAL})
FLAT = (0.5, 0.5, 1)  # in a normal map
# Beside textures and attributes, these give other values in other places on a surface.
VARYING_NODES = {"UVMAP", "VERTEX_COLOR", "NEW_GEOMETRY", "AMBIENT_OCCLUSION", "WIREFRAME", "FRESNEL", "LAYER_WEIGHT"}


def bake_procedural(objects: Sequence[Object], model_format: str) -> list[str]:
    """Gives the objects meshes whose materials a file of this format can hold, and says what they had to leave out."""
    baked: dict[Hashable, Mesh] = {}
    losses: set[str] = set()
    for obj in sorted(objects, key=lambda obj: obj.name):
        mesh = obj.data
        if not isinstance(mesh, Mesh) or not (recipes := _recipes_for(mesh, model_format)):
            continue
        readings = tuple(recipe.reading_of(obj) for recipe in recipes)
        if (mesh, readings) not in baked:
            baked[mesh, readings] = _baked(mesh, model_format, readings, owner=obj)
        obj.data = baked[mesh, readings]
        losses.update(_loss_in_words(recipe) for recipe in recipes if recipe.left_out)
    return sorted(losses)


def _loss_in_words(recipe: "BakeRecipe") -> str:
    lost = joined(sorted(recipe.left_out))
    return f"its material {recipe.material.name} loses its {lost} nodes, since baking them would blur its colour image"


@dataclass(frozen=True)
class BakeRecipe:
    """What must be baked of one material, and how."""

    material: Material
    inputs: frozenset[str]  # those that the format would lose
    model_format: str
    left_out: frozenset[str] = frozenset()  # those that it does lose

    @property
    def shader(self) -> Node:
        return shader_of(self.material)

    @property
    def is_principled(self) -> bool:
        return self.shader.type == PRINCIPLED

    @cached_property
    def tile_nodes(self) -> list[Node]:
        """The nodes that a tile would replace, as far back as their images. Colour and alpha share an image."""
        if not self.is_principled:
            return upstream(self.shader, stop_at=IMAGE)
        names = [COLOUR, ALPHA] if self.inputs & {COLOUR, ALPHA} else []
        if GLOW in self.inputs:
            names += [GLOW, GLOW_STRENGTH]
        names += sorted(self.inputs & FINISH)
        return [node for name in names for node in nodes_behind(self.shader.inputs[name], stop_at=IMAGE)]

    @cached_property
    def images(self) -> list[bpy.types.ShaderNodeTexImage]:
        return [node for node in self.tile_nodes if isinstance(node, bpy.types.ShaderNodeTexImage) and node.image]

    @cached_property
    def is_tile(self) -> bool:
        """Whether the values vary over a surface only by images that all lie on it in the same way."""
        if any(map(_varies, self.tile_nodes)) or not all(map(is_on_uvs, self.images)):
            return False
        vectors = {output_feeding(node.inputs["Vector"]) for node in self.images}
        if vectors <= {None}:
            return True
        return len(vectors) == 1 and self.is_principled and vectors.pop().id_data == self.material.node_tree

    @property
    def tile_size(self) -> tuple[int, int]:
        sizes = [(SMALLEST_TILE, SMALLEST_TILE), *(node.image.size[:] for node in self.images)]
        width, height = np.max(sizes, axis=0).clip(max=LARGEST_TILE).tolist()
        return width, height

    def reading_of(self, obj: Object) -> Hashable:
        """Returns what the nodes read of an object. Objects with equal readings look alike."""
        readings: list[Hashable] = []
        for node in upstream(self.shader):
            used = {socket.name for socket in node.outputs if socket.is_linked}
            if node.type == "OBJECT_INFO" and used <= {"Color", "Alpha"}:
                readings.append(obj.color[:])
            elif _reads_the_object(node, used):
                readings.append(obj.session_uid)
        return tuple(readings)


def _varies(node: Node) -> bool:
    if isinstance(node, bpy.types.ShaderNodeAttribute):
        return node.attribute_type == "GEOMETRY"
    if isinstance(node, bpy.types.ShaderNodeNormalMap):
        return node.space != "TANGENT"
    return node.type in VARYING_NODES or (node.type.startswith("TEX_") and node.type != IMAGE)


def _reads_the_object(node: Node, used_outputs: set[str]) -> bool:
    if isinstance(node, bpy.types.ShaderNodeAttribute):
        return node.attribute_type != "GEOMETRY"
    if isinstance(node, bpy.types.ShaderNodeTexCoord):
        return node.object is not None and "Object" in used_outputs
    if node.type == "NEW_GEOMETRY":
        return bool(used_outputs & {"Position", "Normal", "True Normal"})  # these are in the world's space
    return node.type == "OBJECT_INFO"


@once_per_mesh
def _recipes_for(mesh: Mesh, model_format: str) -> list[BakeRecipe]:
    """Returns a recipe for each material that is on a face of this mesh and needs baking."""
    attributes = tuple(mesh.color_attributes.keys())
    recipes = []
    for material in filter(None, dict.fromkeys(mesh.materials)):
        key = "recipe", material.session_uid, attributes, model_format
        recipe = MeshMemo.get().remember(key, partial(_recipe_for, material, attributes, model_format))
        if recipe and _corners_of(material, mesh).any():
            recipes.append(recipe)
    return recipes


def _recipe_for(material: Material, attributes: Sequence[str], model_format: str) -> BakeRecipe | None:
    shader = shader_of(material)
    inputs = inputs_to_bake(shader, attributes, model_format) if shader else None
    if not inputs:
        return None
    recipe = BakeRecipe(material, frozenset(inputs), model_format)
    return _kept_sharp(recipe) if recipe.is_principled and not recipe.is_tile else recipe


def _kept_sharp(recipe: BakeRecipe) -> BakeRecipe:
    """Leaves out the roughness, metal or relief for whose sake alone a colour image would be blurred onto the faces."""
    kept = recipe.inputs - FINISH
    has_image = any(node.type == IMAGE for node in nodes_behind(recipe.shader.inputs[COLOUR]))
    if not has_image or not replace(recipe, inputs=kept).is_tile:
        return recipe
    for name in sorted(recipe.inputs & FINISH):
        if replace(recipe, inputs=kept | {name}).is_tile:
            kept |= {name}
    return replace(recipe, inputs=kept, left_out=recipe.inputs - kept)


def _corners_of(material: Material, mesh: Mesh) -> NDArray[np.bool_]:
    """Returns a mask of the corners that are drawn with this material."""
    corners: NDArray[np.bool_] = np.array([each == material for each in mesh.materials])[slots_of_corners(mesh)]
    return corners


@once_per_mesh
def _baked(mesh: Mesh, model_format: str, readings: tuple[Hashable, ...], *, owner: Object) -> Mesh:
    """Returns a copy of a mesh that has baked materials, as they look on `owner`."""
    copy = mesh.copy()
    copy.name = f"{mesh.name}_Baked"
    for recipe, reading in zip(_recipes_for(mesh, model_format), readings):
        if not recipe.inputs:
            continue
        if recipe.is_tile:
            key = "tile", recipe.material.session_uid, recipe.inputs, model_format, reading
            baked = MeshMemo.get().remember(key, partial(_bake_tile, recipe, owner))
        else:
            baked = _bake_on_faces(recipe, mesh, owner, copy)
        for slot, material in enumerate(mesh.materials):
            if material == recipe.material:
                copy.materials[slot] = baked
    return copy


def _bake_tile(recipe: BakeRecipe, owner: Object) -> Material:
    with stand_in(baking.unit_square(), owner) as obj:
        return MaterialBaker(recipe, obj, recipe.tile_size).bake()


def _bake_on_faces(recipe: BakeRecipe, mesh: Mesh, owner: Object, result: Mesh) -> Material:
    """Bakes a material on a mesh, and unwraps the faces that have it into the first UV map of `result`."""
    corners = _corners_of(recipe.material, mesh)
    scratch = mesh.copy()
    with stand_in(scratch, owner) as obj:
        has_lightmap = LIGHTMAP_UVS in mesh.uv_layers and seems_untouched(mesh)
        uvs = uvs_of(mesh, LIGHTMAP_UVS) if has_lightmap else _unwrap(scratch)
        set_uvs(scratch, BAKE_MAP, np.where(corners[:, None], uvs, -1))
        metres = float(read(mesh.polygons, "area", 1).sum()) ** 0.5 * obj.matrix_world.median_scale
        side = 2 ** round(log2(min(LARGEST_SIDE, max(SMALLEST_SIDE, PIXELS_PER_METRE * metres))))
        baked = MaterialBaker(recipe, obj, (side, side)).bake()
    set_first_uvs(result, corners, uvs)
    return baked


def _unwrap(mesh: Mesh) -> Floats:
    """Returns UVs in which no faces of the active object's mesh overlap."""
    if not mesh.uv_layers:
        set_uvs(mesh, "UVMap", np.zeros((len(mesh.loops), 2), np.float32))  # or textures would read the new map
    set_uvs(mesh, BAKE_MAP, np.zeros((len(mesh.loops), 2), np.float32))
    mesh.uv_layers.active = mesh.uv_layers[BAKE_MAP]
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.reveal()
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.smart_project(island_margin=0.02)
    bpy.ops.object.mode_set(mode="OBJECT")
    return uvs_of(mesh, BAKE_MAP)


class MaterialBaker:
    """Makes the material that has a recipe's inputs as images, or as values where they are even."""

    def __init__(self, recipe: BakeRecipe, obj: Object, size: tuple[int, int]) -> None:
        self._recipe = recipe
        self._obj = obj
        self._size = size
        self._material = self._starting_material()
        self._shader = shader_of(self._material)
        self._kinds = {node.type for node in upstream(recipe.shader)}

    def bake(self) -> Material:
        wanted = self._wanted_inputs()
        if not self._recipe.is_tile:  # no texture fits the new UVs
            for socket in self._shader.inputs:
                unlink(socket)
        if wanted & {COLOUR, ALPHA}:
            self._bake_colour()
        if GLOW in wanted:
            self._bake_glow()
        for name, channel in ((ROUGHNESS, 1), (METALLIC, 2)):
            if name in wanted:
                self._show(name, self._finish[..., [channel] * 3] / self._solid, is_colour=False)
        if NORMAL in wanted:
            self._bake_normals()
        return self._material

    def _starting_material(self) -> Material:
        original = self._recipe.material
        material = original.copy() if self._recipe.is_principled else new_material(BAKE_MAP)
        material.name = f"{original.name}_Baked"
        material.use_backface_culling = original.use_backface_culling
        material.pop(KEY, None)
        for key, value in artists_properties(original).items():
            material[key] = value
        return material

    def _wanted_inputs(self) -> set[str]:
        recipe = self._recipe
        if not recipe.is_principled:
            wanted = {COLOUR, ROUGHNESS, METALLIC}
            if self._kinds & {PRINCIPLED, *baking.EMITTERS}:
                wanted.add(GLOW)
            if self._kinds & {"NORMAL_MAP", "BUMP"}:
                wanted.add(NORMAL)
            return wanted
        if recipe.is_tile:
            return set(recipe.inputs)
        names = (COLOUR, ALPHA, GLOW, ROUGHNESS, METALLIC, NORMAL)
        return {name for name in names if recipe.shader.inputs[name].is_linked} | recipe.inputs

    def _pixels(self, channel: Channel) -> Floats:
        """Returns a channel as rows of linear RGB. Where no face lies it has its mean, which filtering may bleed in."""
        pixels = baking.bake_channel(self._recipe.material, self._obj, self._size, channel, self._recipe.is_tile)
        is_covered = pixels[..., 3] > 0
        if is_covered.any():
            pixels[~is_covered] = pixels[is_covered].mean(axis=0)
        return pixels[..., :3].clip(0)

    @cached_property
    def _finish(self) -> Floats:
        return self._pixels(baking.finish_channel)

    @cached_property
    def _solid(self) -> Floats:
        """The share of each pixel that no Transparent BSDF takes."""
        if baking.TRANSPARENT not in self._kinds:
            return np.ones(1, np.float32)
        return self._pixels(baking.solid_channel).clip(1e-4, 1)

    def _bake_colour(self) -> None:
        colour = self._pixels(baking.colour_channel) / self._solid
        if self._recipe.is_principled and not self._recipe.shader.inputs[ALPHA].is_linked:
            self._show(COLOUR, colour)
            return
        alpha = self._finish[..., :1].clip(0, 1)
        unlink(self._shader.inputs[ALPHA])
        if np.ptp(alpha) < EVEN:
            set_values(self._shader, {ALPHA: round(float(alpha.mean()), 4)})
            self._show(COLOUR, colour)
            return
        is_visible = alpha[..., 0] > EVEN
        colour[~is_visible] = colour[is_visible].mean(axis=0)  # or filtering would draw dark edges
        texture = self._add_image(COLOUR, np.dstack([colour, alpha]), is_colour=True)
        self._link_alpha(texture.outputs["Alpha"], alpha)

    def _link_alpha(self, output: NodeSocket, alpha: Floats) -> None:
        """Links an image's alpha, as a cut-out if it has hard edges, which spares an engine the sorting of faces."""
        tree = self._material.node_tree
        is_cut_out = (abs(alpha - 0.5) < 0.45).mean() < MOST_SOFT_PIXELS
        if is_cut_out and self._recipe.model_format == "glb":
            rounding = tree.nodes.new("ShaderNodeMath")
            rounding.operation = "ROUND"  # type: ignore[attr-defined]
            tree.links.new(output, rounding.inputs[0])
            output = rounding.outputs[0]
        tree.links.new(output, self._shader.inputs[ALPHA])

    def _bake_glow(self) -> None:
        glow = self._pixels(baking.glow_channel) / self._solid
        strength = max(1.0, float(glow.max()))
        unlink(self._shader.inputs[GLOW_STRENGTH])
        set_values(self._shader, {GLOW_STRENGTH: strength})
        self._show(GLOW, glow / strength)

    def _bake_normals(self) -> None:
        pixels = baking.bake_normals(self._recipe.material, self._obj, self._size, self._recipe.is_tile)
        pixels[pixels[..., 3] == 0] = (*FLAT, 1)
        unlink(self._shader.inputs[NORMAL])
        if abs(pixels[..., :3] - FLAT).max() < EVEN:
            return
        tree = self._material.node_tree
        normal_map = tree.nodes.new("ShaderNodeNormalMap")
        tree.links.new(self._texture(NORMAL, pixels, is_colour=False).outputs["Color"], normal_map.inputs["Color"])
        tree.links.new(normal_map.outputs[0], self._shader.inputs[NORMAL])

    def _show(self, name: str, pixels: Floats, is_colour: bool = True) -> None:
        """Gives an input these RGB pixels, or their mean if they are even."""
        unlink(self._shader.inputs[name])
        if np.ptp(pixels, axis=(0, 1)).max() > EVEN:
            self._add_image(name, np.dstack([pixels, np.ones_like(pixels[..., 0])]), is_colour)
            return
        mean = pixels.mean(axis=(0, 1), dtype=np.float64).clip(0, 1).tolist()
        set_values(self._shader, {name: (*mean, 1) if is_colour else mean[0]})

    def _add_image(self, name: str, pixels: Floats, is_colour: bool) -> Node:
        """Links an input to a new image of these RGBA pixels."""
        texture = self._texture(name, pixels, is_colour)
        self._material.node_tree.links.new(texture.outputs["Color"], self._shader.inputs[name])
        set_values(self._shader, {name: (1, 1, 1, 1) if is_colour else 1})  # FBX multiplies the image by this
        return texture

    def _texture(self, name: str, pixels: Floats, is_colour: bool) -> Node:
        """Adds a new image of these RGBA pixels, which lies as the images did that a tile replaces."""
        links = self._material.node_tree.links
        image = packed_image(f"{self._material.name}_{name.split()[0].lower()}", pixels, is_colour)
        texture = add_texture(self._material, image)
        if self._recipe.is_tile and self._recipe.images:
            model = self._recipe.images[0]
            texture.extension = model.extension
            texture.interpolation = model.interpolation
            if vector := output_feeding(model.inputs["Vector"]):
                links.new(self._material.node_tree.nodes[vector.node.name].outputs[vector.name], texture.inputs[0])
        return texture
