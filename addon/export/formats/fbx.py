"""Writes an FBX through Blender's exporter. The file declares its unit, and no node is scaled to make up for it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import addon_utils
import bpy
import numpy as np
from bpy.types import Image, Material, Mesh, Object
from bpy_extras.io_utils import axis_conversion
from mathutils import Matrix

from ...colliders.shapes import STATIC
from ...kit.meshes.materials import KEY
from ...kit.meshes.mesh_memo import MeshMemo
from ...rooms.keyframes import curves_of
from ...rooms.solid import COLLIDER
from ...settings.output import Output
from ..materials.baking import GLASS_ALPHA
from ..materials.nodes import PRINCIPLED, nodes_behind, shader_of, upstream, value_of, without_shading
from ..staging.colliders import Collider
from ..staging.staged import StagedParts

CENTIMETRES = 100
ANIMATION = "Solution"
NEARLY_OPAQUE = 0.999  # Unity uses the alpha of a texture only if the material's opacity is below 1
# The suffixes of the image formats that engines read, by Blender's names for them. Others are converted to PNG.
IMAGE_SUFFIXES = {"PNG": "png", "JPEG": "jpg", "TARGA": "tga", "TIFF": "tif", "BMP": "bmp", "OPEN_EXR": "exr"}
MOST_NAME_LETTERS = 60


def write_fbx(staged: StagedParts, colliders: Sequence[Collider], output: Output, path: Path) -> None:
    engine = output.target
    scene = bpy.context.scene
    scene.name = ANIMATION  # the take is named after the scene
    scene.unit_settings.scale_length = 1 / CENTIMETRES if engine.fbx_in_centimetres else 1
    if engine.fbx_in_centimetres:
        _to_centimetres(staged)
    objects = _in_order(staged, colliders)
    materials = {slot.material for obj in objects for slot in obj.material_slots if shader_of(slot.material)}
    with ExitStack() as undo:  # later rooms share materials and images
        undo.enter_context(without_shading(materials))
        for material in materials:
            _state_opacity(material, undo)
        if engine.textures_folder:
            for image in _images_of(materials):
                _write_texture(image, path.parent / engine.textures_folder, undo)
        _save(objects, output, path)


def _in_order(staged: StagedParts, colliders: Sequence[Collider]) -> list[Object]:
    """Sorts the objects by name, after the mesh that has the static hulls, which must come first for Unreal."""
    leading: list[Object] = []
    obj = next((collider.node.parent for collider in colliders if collider.kind == STATIC), None)
    while obj:
        leading.insert(0, obj)
        obj = obj.parent
    return list(dict.fromkeys([*leading, *sorted(staged.collection.objects, key=lambda obj: obj.name)]))


def _save(objects: list[Object], output: Output, path: Path) -> None:
    """Calls the function behind the export operator, which would not keep the order of the objects."""
    if not addon_utils.check("io_scene_fbx")[1]:
        addon_utils.enable("io_scene_fbx")
    from io_scene_fbx.export_fbx_bin import save_single  # type: ignore[import-not-found]

    forward, up = output.target.fbx_axes
    embeds = not output.target.textures_folder
    object_types = {"EMPTY", "MESH", "OTHER", "ARMATURE"}
    if output.lights:
        object_types |= {"LIGHT", "CAMERA"}
    save_single(
        SimpleNamespace(report=print),
        bpy.context.scene,
        bpy.context.evaluated_depsgraph_get(),
        filepath=str(path),
        context_objects=objects,
        object_types=object_types,
        global_matrix=axis_conversion(to_forward=forward, to_up=up).to_4x4(),  # type: ignore[attr-defined]
        apply_unit_scale=True,
        use_mesh_edges=False,
        use_tspace=False,
        use_custom_props=True,
        apply_scale_options="FBX_SCALE_ALL",
        axis_forward=forward,
        axis_up=up,
        mesh_smooth_type="FACE",
        prioritize_active_color=True,
        add_leaf_bones=False,
        path_mode="COPY" if embeds else "RELATIVE",
        embed_textures=embeds,
        bake_anim=output.animate,
        bake_anim_use_nla_strips=False,
        bake_anim_use_all_actions=False,
        bake_anim_force_startend_keying=False,
    )


def _state_opacity(material: Material, undo: ExitStack) -> None:
    """Puts a see-through material's opacity on its Alpha input, whose value is written even if it is linked."""
    shader = shader_of(material)
    if shader.type != PRINCIPLED:
        return
    alpha = shader.inputs["Alpha"]
    opacity = value_of(alpha)
    if alpha.is_linked:
        images = [node.image for node in nodes_behind(alpha) if isinstance(node, bpy.types.ShaderNodeTexImage)]
        opacity = NEARLY_OPAQUE if any(map(_is_see_through, filter(None, images))) else 1
    opacity *= 1 - (1 - GLASS_ALPHA) * value_of(shader.inputs["Transmission Weight"])
    if opacity != value_of(alpha):
        undo.callback(setattr, alpha, "default_value", value_of(alpha))
        alpha.default_value = opacity  # type: ignore[attr-defined]


def _is_see_through(image: Image) -> bool:
    def has_clear_pixel() -> bool:
        pixels = np.empty(len(image.pixels), np.float32)  # type: ignore[arg-type]
        image.pixels.foreach_get(pixels)  # type: ignore[attr-defined]
        return image.channels == 4 and bool(pixels[3::4].min(initial=1) < 1)

    return MeshMemo.get().remember(("see through", image.session_uid), has_clear_pixel)


def _images_of(materials: Iterable[Material]) -> set[Image]:
    nodes = (node for material in materials for node in upstream(shader_of(material)))
    return {node.image for node in nodes if isinstance(node, bpy.types.ShaderNodeTexImage) and node.image}


def _write_texture(image: Image, folder: Path, undo: ExitStack) -> None:
    """Writes an image as a file, and points it there. Its content is in its name, so that rooms can share a folder."""
    if not any(image.size):  # a missing file has been reported
        return
    folder.mkdir(exist_ok=True)
    content, suffix = _file_of(image, folder)
    name = bpy.path.clean_name(image.name.partition(".")[0])[:MOST_NAME_LETTERS]
    path = folder / f"{name}_{hashlib.sha256(content).hexdigest()[:8]}.{suffix}"
    path.write_bytes(content)
    undo.callback(setattr, image, "filepath_raw", image.filepath_raw)
    image.filepath_raw = str(path)


def _file_of(image: Image, folder: Path) -> tuple[bytes, str]:
    """Returns the content and the suffix of an image's file. A conversion briefly uses `folder`."""
    suffix = IMAGE_SUFFIXES.get(image.file_format)
    if suffix and image.packed_file:
        return image.packed_file.data, suffix
    if suffix and image.source == "FILE":
        return Path(bpy.path.abspath(image.filepath, library=image.library)).read_bytes(), suffix
    converted = folder / "converted.png"
    copy = bpy.data.images.new("Converted", *image.size, alpha=True, float_buffer=image.is_float)
    pixels = np.empty(len(image.pixels), np.float32)  # type: ignore[arg-type]
    image.pixels.foreach_get(pixels)  # type: ignore[attr-defined]
    copy.pixels.foreach_set(pixels)  # type: ignore[attr-defined]
    copy.file_format = "PNG"
    copy.save(filepath=str(converted))
    bpy.data.images.remove(copy)
    content = converted.read_bytes()
    converted.unlink()
    return content, "png"


def _to_centimetres(staged: StagedParts) -> None:
    """Makes everything 100 times as large. What cannot safely be resized, such as a rig, is scaled instead."""
    scale = Matrix.Scale(CENTIMETRES, 4)
    children = defaultdict(list)
    for obj in staged.collection.objects:
        children[obj.parent].append(obj)
    resized_mesh = cache(_resized_mesh)
    resized = []
    queue = [staged.root]
    for obj in queue:
        if obj.modifiers or obj.constraints or obj.type not in ("EMPTY", "MESH", "LIGHT", "CAMERA"):
            obj.matrix_parent_inverse = scale @ obj.matrix_parent_inverse
            continue
        queue += children[obj]
        resized.append(obj)
        obj.location *= CENTIMETRES
        obj.delta_location *= CENTIMETRES
        obj.matrix_parent_inverse.translation *= CENTIMETRES
        if isinstance(obj.data, Mesh):
            obj.data = resized_mesh(obj.data)
        elif COLLIDER in obj:
            obj.scale *= CENTIMETRES
    _resize_location_keys(resized)
    bpy.context.view_layer.update()


def _resized_mesh(mesh: Mesh) -> Mesh:
    copy = mesh.copy()  # later rooms share the original
    copy.name = f"{mesh.name}_cm"
    copy.pop(KEY, None)
    copy.transform(Matrix.Scale(CENTIMETRES, 4), shape_keys=True)
    return copy


def _resize_location_keys(objects: Sequence[Object]) -> None:
    curves = {curve for obj in objects if obj.animation_data for curve in curves_of(obj)}
    keys = [key for curve in curves if "location" in curve.data_path for key in curve.keyframe_points]
    for key in keys:
        for point in (key.co, key.handle_left, key.handle_right):
            point.y *= CENTIMETRES
