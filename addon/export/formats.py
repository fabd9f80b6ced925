"""Writes the staged room as a glb, an FBX or a .blend."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import addon_utils
import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ..kit.materials import KEY
from ..options.output import Output
from ..rooms.animation import GLTF_OPTIONS
from ..rooms.keyframes import curves_of
from .colliders import Collider
from .export_scene import BOOKKEEPING, COLLIDER, Staged
from .physics import add_physics
from .preview import THUMBNAIL, pixels_of
from .quiet import quiet

CENTIMETRES = 100
ANIMATION = "Solution"


def write(staged: Staged, colliders: Sequence[Collider], output: Output, path: Path, picture: Path) -> None:
    with quiet():
        if output.model_format == "blend":
            _write_asset(staged, path, picture)
            return
        for obj in staged.collection.objects:
            for key in BOOKKEEPING:
                obj.pop(key, None)
        if output.model_format == "fbx":
            _write_fbx(staged, output, path)
        else:
            _write_glb(output, path)
            if output.engine == "godot":
                add_physics(path, colliders)


def _enable(exporter: str) -> None:
    if not addon_utils.check(exporter)[1]:
        addon_utils.enable(exporter)


def _write_glb(output: Output, path: Path) -> None:
    """glTF is Y-up and in metres for every engine."""
    _enable("io_scene_gltf2")
    animation: dict[str, Any] = GLTF_OPTIONS if output.animate else {"export_animations": False}
    bpy.ops.export_scene.gltf(
        filepath=str(path),
        export_format="GLB",
        use_active_scene=True,
        export_extras=True,
        export_apply=True,
        export_lights=output.lights,
        export_cameras=output.lights,
        export_import_convert_lighting_mode="COMPAT" if output.engine == "godot" else "SPEC",
        **animation,
    )


def _write_fbx(staged: Staged, output: Output, path: Path) -> None:
    """The file declares its unit, and no node is scaled to make up for it."""
    _enable("io_scene_fbx")
    scene, unreal = bpy.context.scene, output.engine == "unreal"
    scene.name = ANIMATION  # the take is named after the scene
    if unreal:
        _to_centimetres(staged)
    scene.unit_settings.scale_length = 1 / CENTIMETRES if unreal else 1
    kinds: Any = {"EMPTY", "MESH", "OTHER", "ARMATURE", *(("LIGHT", "CAMERA") if output.lights else ())}
    bpy.ops.export_scene.fbx(
        filepath=str(path),
        object_types=kinds,
        use_custom_props=True,
        apply_scale_options="FBX_SCALE_ALL",
        axis_forward="Y" if unreal else "-Z",
        axis_up="Z" if unreal else "Y",
        mesh_smooth_type="FACE",
        add_leaf_bones=False,
        path_mode="COPY",
        embed_textures=True,
        bake_anim=output.animate,
        bake_anim_use_nla_strips=False,
        bake_anim_use_all_actions=False,
        bake_anim_force_startend_keying=False,
    )


def _to_centimetres(staged: Staged) -> None:
    """What cannot safely be resized, such as an object with modifiers, stays in metres and is scaled instead."""
    scale, resized = Matrix.Scale(CENTIMETRES, 4), {}
    children: dict[Object, list[Object]] = {obj: [] for obj in staged.collection.objects}
    for obj in children:
        if obj.parent:
            children[obj.parent].append(obj)
    queue, curves = [staged.room.root], set()
    for obj in queue:
        mesh = obj.data if isinstance(obj.data, bpy.types.Mesh) else None
        if obj.modifiers or obj.constraints or (obj.data and not mesh and obj.type not in ("LIGHT", "CAMERA")):
            obj.matrix_parent_inverse = scale @ obj.matrix_parent_inverse
            continue
        queue += children[obj]
        curves |= {curve for curve in (curves_of(obj) if obj.animation_data else ()) if "location" in curve.data_path}
        obj.location *= CENTIMETRES
        obj.delta_location *= CENTIMETRES
        obj.matrix_parent_inverse.translation *= CENTIMETRES
        if mesh:
            if mesh not in resized:
                resized[mesh] = copy = mesh.copy()  # later rooms share the original
                copy.name = f"{mesh.name}_cm"
                copy.pop(KEY, None)
                copy.transform(scale, shape_keys=True)
            obj.data = resized[mesh]
        elif COLLIDER in obj:
            obj.scale *= CENTIMETRES
    for key in (key for curve in curves for key in curve.keyframe_points):
        for point in (key.co, key.handle_left, key.handle_right):
            point.y *= CENTIMETRES
    bpy.context.view_layer.update()


def _write_asset(staged: Staged, path: Path, picture: Path) -> None:
    """A collection for the Asset Browser. What is dragged from there is a room like any other."""
    collection, puzzle = staged.collection, staged.room.puzzle
    staged.room.set_metadata(keep=True)
    for image in bpy.data.images:
        if image.source == "FILE" and not image.packed_file:
            with suppress(RuntimeError):  # a missing file has been reported
                image.pack()
    collection.asset_mark()
    collection.asset_data.description = f"{puzzle.mode.label}: {puzzle.verdict}"
    for tag in ("Puzzle Room", puzzle.mode.label):
        collection.asset_data.tags.new(tag)
    pixels, preview = pixels_of(picture, THUMBNAIL, THUMBNAIL), collection.preview_ensure()
    preview.image_size = pixels.shape[1::-1]
    preview.image_pixels_float.foreach_set(np.ravel(pixels))  # type: ignore[attr-defined]
    bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True, compress=True, relative_remap=False)
