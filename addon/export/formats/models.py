"""Writes the staged room as a glb, an FBX or a .blend."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import addon_utils
import bpy
import numpy as np
from bpy.types import Mesh, Object
from bpy_extras.io_utils import axis_conversion
from mathutils import Matrix

from ...common.quiet import quiet
from ...kit.meshes.materials import KEY, SHADE
from ...render.preview import THUMBNAIL, pixels_of
from ...rooms.animation import GLTF_OPTIONS
from ...rooms.keyframes import curves_of
from ...rooms.solid import SOLID
from ...settings.output import Output
from ..materials.palette import use_palettes
from ..materials.procedural import bake_procedural
from ..materials.surfaces import without_shading
from ..staging.colliders import STATIC, Collider
from ..staging.export_scene import BOOKKEEPING, COLLIDER
from ..staging.lights import fit_lights
from ..staging.staged import Staged, StagedParts
from . import quick_glb
from .glb import Glb
from .physics import add_physics

CENTIMETRES = 100
ANIMATION = "Solution"


def write(staged: StagedParts, colliders: Sequence[Collider], output: Output, path: Path, picture: Path) -> None:
    """`picture` is the preview of a .blend's asset."""
    with quiet():
        if output.model_format == "blend":
            _write_asset(staged, path, picture)
            return
        objects = list(staged.collection.objects)
        for obj in objects:
            for key in (*BOOKKEEPING, SOLID):
                obj.pop(key, None)
        if output.lights:
            fit_lights(staged, output.target)
        bake_procedural(objects)
        palettes = use_palettes(objects, output.model_format) if output.target.is_game_engine else []
        if output.model_format == "fbx":
            with without_shading(bpy.data.materials):
                _write_fbx(staged, colliders, output, path)
            return
        if quick_glb.can_write(staged, output, palettes):
            quick_glb.Writer(output, palettes).glb(staged).write(path)
        else:
            with without_shading(bpy.data.materials):
                _write_glb(staged, output, path)
        if output.target.physics_in_glb:
            add_physics(path, colliders)


def _enable(exporter: str) -> None:
    if not addon_utils.check(exporter)[1]:
        addon_utils.enable(exporter)


def _write_glb(staged: StagedParts, output: Output, path: Path) -> None:
    """glTF is Y-up and in metres for every engine."""
    _enable("io_scene_gltf2")
    for mesh in {obj.data for obj in staged.collection.objects if isinstance(obj.data, Mesh)}:
        _choose_colours(mesh)
    animation: dict[str, Any] = GLTF_OPTIONS if output.animate else {"export_animations": False}
    bpy.ops.export_scene.gltf(
        filepath=str(path),
        export_format="GLB",
        use_active_scene=True,
        export_extras=True,
        export_apply=True,
        export_vertex_color="ACTIVE",
        export_lights=output.lights,
        export_cameras=output.lights,
        export_import_convert_lighting_mode="SPEC" if output.target.physical_lights else "COMPAT",
        **animation,
    )
    glb = Glb.read(path)
    glb.turn_the_short_way()
    for item in (*glb.gltf.get("meshes", ()), *glb.gltf.get("materials", ())):  # checksums mean nothing to an engine
        if extras := {key: value for key, value in item.pop("extras", {}).items() if not key.startswith("puzzle_")}:
            item["extras"] = extras
    glb.write(path)


def _choose_colours(mesh: Mesh) -> None:
    """An engine multiplies a surface by its first colours, so a mask that no material shows must not come first."""
    attributes = mesh.color_attributes
    if not attributes:
        return
    nodes = (node for each in mesh.materials if each and each.node_tree for node in each.node_tree.nodes)
    readers = (node for node in nodes if node.type in ("VERTEX_COLOR", "ATTRIBUTE") and node.outputs[0].is_linked)
    names = [getattr(node, "attribute_name", "") or getattr(node, "layer_name", "") for node in readers]
    shown = [name or attributes.default_color_name for name in names]
    name = next((name for name in (*shown, SHADE) if name in attributes), None)
    name = name or attributes.new(SHADE, "BYTE_COLOR", "CORNER").name  # which is white
    attributes.default_color_name = attributes.active_color_name = name


def _write_fbx(staged: StagedParts, colliders: Sequence[Collider], output: Output, path: Path) -> None:
    """The file declares its unit, and no node is scaled to make up for it."""
    _enable("io_scene_fbx")
    from io_scene_fbx.export_fbx_bin import save_single  # type: ignore[import-not-found]

    scene = bpy.context.scene
    in_centimetres = output.target.fbx_in_centimetres
    scene.name = ANIMATION  # the take is named after the scene
    if in_centimetres:
        _to_centimetres(staged)
    scene.unit_settings.scale_length = 1 / CENTIMETRES if in_centimetres else 1
    forward, up = output.target.fbx_axes
    # The mesh that has the static hulls must come first for Unreal, but the export operator would sort by name.
    leading = [each.node.parent for each in colliders if each.kind == STATIC][:1]
    for obj in leading:
        leading += [obj.parent] * bool(obj.parent)
    objects = dict.fromkeys([*reversed(leading), *sorted(staged.collection.objects, key=lambda obj: obj.name)])
    save_single(
        SimpleNamespace(report=print),
        scene,
        bpy.context.evaluated_depsgraph_get(),
        filepath=str(path),
        context_objects=list(objects),
        object_types={"EMPTY", "MESH", "OTHER", "ARMATURE", *(("LIGHT", "CAMERA") if output.lights else ())},
        global_matrix=axis_conversion(to_forward=forward, to_up=up).to_4x4(),  # type: ignore[attr-defined]
        apply_unit_scale=True,
        use_mesh_edges=False,
        use_tspace=False,
        use_custom_props=True,
        apply_scale_options="FBX_SCALE_ALL",
        axis_forward=forward,
        axis_up=up,
        mesh_smooth_type="FACE",
        add_leaf_bones=False,
        path_mode="COPY",
        embed_textures=True,
        bake_anim=output.animate,
        bake_anim_use_nla_strips=False,
        bake_anim_use_all_actions=False,
        bake_anim_force_startend_keying=False,
    )


def _to_centimetres(staged: StagedParts) -> None:
    """What cannot safely be resized, such as a rig, stays in metres and is scaled instead."""
    scale = Matrix.Scale(CENTIMETRES, 4)
    resized = {}
    children: dict[Object, list[Object]] = {obj: [] for obj in staged.collection.objects}
    for obj in children:
        if obj.parent:
            children[obj.parent].append(obj)
    queue = [staged.root]
    curves = set()
    for obj in queue:
        mesh = obj.data if isinstance(obj.data, Mesh) else None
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


def _write_asset(staged: StagedParts, path: Path, picture: Path) -> None:
    """A collection for the Asset Browser. What is dragged from there is a room like any other."""
    collection = staged.collection
    for image in bpy.data.images:
        if image.source == "FILE" and not image.packed_file:
            with suppress(RuntimeError):  # a missing file has been reported
                image.pack()
    collection.asset_mark()
    if isinstance(staged, Staged):
        staged.room.set_metadata(keep=True)
        puzzle = staged.room.puzzle
        collection.asset_data.description = f"{puzzle.mode.label}: {puzzle.verdict}"
        for tag in ("Puzzle Room", puzzle.mode.label):
            collection.asset_data.tags.new(tag)
    if picture.exists():
        pixels = pixels_of(picture, THUMBNAIL, THUMBNAIL)
        preview = collection.preview_ensure()
        preview.image_size = pixels.shape[1::-1]
        preview.image_pixels_float.foreach_set(np.ravel(pixels))  # type: ignore[attr-defined]
    bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True, compress=True, relative_remap=False)
