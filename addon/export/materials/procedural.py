"""Bakes the colour of materials that glTF and FBX cannot hold, such as a noise texture behind a colour ramp."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import log2

import bpy
import numpy as np
from bpy.types import Image, Material, Mesh, Node, Object

from ...kit.meshes.materials import KEY
from ...kit.meshes.meshing import LIGHTMAP_UVS, Floats, read
from ..mesh_memo import MeshMemo, once_per_mesh
from ..staging.dressing import select_only
from .palette import per_corner, set_uvs, slots_of_faces
from .surfaces import (
    Surface,
    add_texture,
    new_material,
    packed_image,
    set_values,
    shader_of,
    source_of,
    without_shading,
)

PIXELS_PER_METRE = 128
SMALLEST = 64
LARGEST = 1024
LARGEST_TILE = 2048
UNWRAP = "Baked"
COLOURS = ("Base Color", "Emission Color")
# The nodes that the exporters follow from a shader's colour
EXPORTABLE = {"TEX_IMAGE", "UVMAP", "MAPPING", "TEX_COORD", "REROUTE", "VERTEX_COLOR", "ATTRIBUTE"}
MATTE: dict[str, object] = {
    **dict.fromkeys(("Metallic", "Specular IOR Level", "Transmission Weight", "Coat Weight", "Sheen Weight"), 0),
    "Alpha": 1,
}


def bake_procedural(objects: Sequence[Object]) -> None:
    """Gives the objects meshes whose materials have images in place of such nodes."""
    baked: dict[Mesh, Mesh] = {}
    for obj in sorted(objects, key=lambda obj: obj.name):
        if isinstance(mesh := obj.data, Mesh):
            if mesh not in baked:
                baked[mesh] = _baked(mesh, owner=obj)
            if baked[mesh] != mesh:
                obj.data = baked[mesh]


def _is_procedural(material: Material) -> bool:
    shader = shader_of(material)
    if shader is None:
        return False
    if shader.type == "BSDF_PRINCIPLED":
        return not all(map(_is_exportable, _colour_nodes(shader)))
    kinds = {node.type for node in _upstream(shader)}
    return kinds != {"EMISSION"} and not ("TEX_IMAGE" in kinds and kinds & {"BSDF_PRINCIPLED", "EMISSION"})


def _is_exportable(node: Node) -> bool:
    if node.type == "TEX_COORD":
        return all(socket.name == "UV" or not socket.is_linked for socket in node.outputs)
    return node.type in EXPORTABLE or (isinstance(node, bpy.types.ShaderNodeMix) and node.blend_type == "MULTIPLY")


def _colour_nodes(shader: Node) -> list[Node]:
    return [node for name in COLOURS for node in _upstream(source_of(shader.inputs[name]))]


def _upstream(node: Node | None) -> list[Node]:
    """The node, and all that feeds it, with the insides of groups."""
    found = [node] if node else []
    for each in found:
        inside = each.node_tree.nodes if isinstance(each, bpy.types.ShaderNodeGroup) and each.node_tree else ()
        for other in (*map(source_of, each.inputs), *inside):
            if other and other not in found:
                found.append(other)
    return found


def _tile_side(material: Material) -> int:
    """The size of the image whose colour the material only adjusts, so that it can keep the mesh's UVs; or 0."""
    shader = shader_of(material)
    nodes = _colour_nodes(shader) if shader.type == "BSDF_PRINCIPLED" else []
    if any(node.type.startswith(("TEX_", "NEW_GEOMETRY")) and not _is_exportable(node) for node in nodes):
        return 0
    images = (node.image for node in nodes if isinstance(node, bpy.types.ShaderNodeTexImage) and node.image)
    return min(LARGEST_TILE, max((max(image.size) for image in images), default=0))


@once_per_mesh
def _baked(mesh: Mesh, *, owner: Object) -> Mesh:
    memo = MeshMemo.get()
    materials = [
        each
        for each in dict.fromkeys(mesh.materials)
        if each and memo.remember(("procedural", each.session_uid), lambda each=each: _is_procedural(each))  # type: ignore[misc]
    ]
    if not materials or not mesh.polygons:
        return mesh
    copy = mesh.copy()
    copy.name = f"{mesh.name}_Baked"
    for material in materials:
        slots = [slot for slot, each in enumerate(mesh.materials) if each == material]
        if _tile_side(material):
            made = memo.remember(("tile", material.session_uid), lambda each=material: _baked_tile(each))  # type: ignore[misc]
        else:
            made = _baked_on_faces(material, mesh, slots, owner, copy)
        for slot in slots:
            copy.materials[slot] = made
    return copy


def _baked_tile(material: Material) -> Material:
    square = bpy.data.meshes.new(UNWRAP)
    square.from_pydata([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)], [], [(0, 1, 2, 3)])
    for name in ("UVMap", UNWRAP):
        square.uv_layers.new(name=name)
    square.materials.append(material)
    with _alone(square) as obj:
        return _with_images(material, obj, _tile_side(material), keep_others=True)


def _baked_on_faces(material: Material, mesh: Mesh, slots: list[int], owner: Object, result: Mesh) -> Material:
    """The faces with this material are unwrapped into the first UV map of `result`."""
    chosen = np.isin(slots_of_faces(mesh), slots)
    with _alone(mesh.copy()) as obj:
        scratch = obj.data
        assert isinstance(scratch, Mesh)
        if KEY not in mesh:  # a built-in mesh is baked once for all the places where it stands
            obj.matrix_world = owner.matrix_world
        uvs = _unwrap(obj, scratch)
        in_chosen = per_corner(mesh, chosen.astype(np.int32)).astype(bool)[:, None]
        set_uvs(scratch, UNWRAP, np.where(in_chosen, uvs, -1))
        area = float(read(mesh.polygons, "area", 1).sum()) * obj.matrix_world.median_scale**2
        side = 2 ** round(log2(min(LARGEST, max(SMALLEST, PIXELS_PER_METRE * area**0.5))))
        made = _with_images(material, obj, side, keep_others=False)
    first = result.uv_layers[0] if result.uv_layers else result.uv_layers.new()
    first.active_render = True
    set_uvs(result, first.name, np.where(in_chosen, uvs, read(first.uv, "vector", 2)))
    return made


def _unwrap(obj: Object, mesh: Mesh) -> Floats:
    """Adds a UV map in which no faces overlap."""
    mesh.uv_layers.active = mesh.uv_layers.new(name=UNWRAP)
    if LIGHTMAP_UVS in mesh.uv_layers and KEY in mesh:
        return read(mesh.uv_layers[LIGHTMAP_UVS].uv, "vector", 2)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.reveal()
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.smart_project(island_margin=0.02)
    bpy.ops.object.mode_set(mode="OBJECT")
    return read(mesh.uv_layers[UNWRAP].uv, "vector", 2)


@contextmanager
def _alone(mesh: Mesh) -> Iterator[Object]:
    """An object of this mesh, which is all that Cycles has to load. Both are removed afterwards."""
    scene = bpy.context.scene
    obj = bpy.data.objects.new(UNWRAP, mesh)
    others = [each for each in scene.collection.children if not each.hide_render]
    scene.collection.objects.link(obj)
    scene.render.engine = "CYCLES"  # type: ignore[assignment]
    scene.cycles.device = "CPU"
    scene.cycles.samples = 1
    scene.cycles.use_denoising = False
    for each in others:
        each.hide_render = True
    try:
        select_only([obj])
        yield obj
    finally:
        for each in others:
            each.hide_render = False
        bpy.data.batch_remove([obj, mesh])


def _with_images(material: Material, obj: Object, side: int, keep_others: bool) -> Material:
    """With `keep_others`, the material's other textures still fit the mesh's UVs, and stay."""
    shader = shader_of(material)
    nodes = _upstream(shader)
    principled = [node for node in nodes if node.type == "BSDF_PRINCIPLED"]
    surface = Surface.of(principled[0]) if principled else Surface()
    glows = any(node.type == "EMISSION" for node in nodes) or any(
        any(Surface.of(node).emission) or node.inputs["Emission Color"].is_linked for node in principled
    )
    made = material.copy() if keep_others else new_material(UNWRAP)
    made.name = f"{material.name}_Baked"
    made.use_backface_culling = material.use_backface_culling
    made.pop(KEY, None)
    target = shader_of(made)
    set_values(target, {"Roughness": surface.roughness, "Metallic": surface.metallic, "Alpha": surface.alpha})
    for name, kind in zip(COLOURS, ("DIFFUSE", "EMIT")[: 1 + glows]):
        pixels = _bake(material, obj, side, kind)
        covered = pixels[pixels[..., 3] > 0, :3]
        if not len(covered):
            continue
        if kind == "EMIT":
            strength = max(1.0, float(covered.max()))
            set_values(target, {"Emission Strength": strength})
            pixels = pixels / strength
            covered = covered / strength
        pixels[pixels[..., 3] == 0, :3] = covered.mean(axis=0)
        pixels[..., 3] = 1
        for link in target.inputs[name].links:
            made.node_tree.links.remove(link)
        set_values(target, {name: (*covered.mean(axis=0).tolist(), 1)})
        if np.ptp(covered, axis=0).max() > 0.004:
            image = packed_image(f"{made.name}_{kind.lower()}", pixels, is_colour=True)
            made.node_tree.links.new(add_texture(made, image).outputs[0], target.inputs[name])
            set_values(target, {name: (1, 1, 1, 1)})  # which FBX multiplies the image by
    return made


def _bake(material: Material, obj: Object, side: int, kind: str) -> Floats:
    """Linear pixels. Their alpha is 0 where no face lies."""
    image: Image = bpy.data.images.new(UNWRAP, side, side, alpha=True, float_buffer=True)
    image.generated_color = (0, 0, 0, 0)
    matte = material.copy()
    tree = matte.node_tree
    for node in tree.nodes:
        if node.type == "BSDF_PRINCIPLED":  # or else metal and glass would have no diffuse colour
            for link in [link for name in MATTE for link in node.inputs[name].links]:
                tree.links.remove(link)
            set_values(node, MATTE)
    with without_shading([matte]):
        tree.nodes.active = add_texture(matte, image)
        for slot in obj.material_slots:
            slot.material = matte
        passes = {"COLOR"} if kind == "DIFFUSE" else {"EMIT"}
        bpy.ops.object.bake(type=kind, pass_filter=passes, uv_layer=UNWRAP, margin=4, use_clear=False)  # type: ignore[arg-type]
    pixels = np.empty((side, side, 4), np.float32)
    image.pixels.foreach_get(pixels.ravel())  # type: ignore[attr-defined]
    bpy.data.batch_remove([image, matte])
    return pixels
