"""Writes a glb through Blender's exporter. It is Y-up and in metres for every engine."""

from pathlib import Path
from typing import Any

import addon_utils
import bpy
import numpy as np
from bpy.types import ID

from ...rooms.animation import GLTF_OPTIONS
from ...settings.output import Output
from ..materials.nodes import without_shading
from ..materials.surfaces import OWN_PREFIX, custom_properties
from ..staging.staged import StagedParts
from .glb import Glb

LARGEST_NUMBER = float(np.finfo(np.float32).max)  # that every engine can read


def exported_glb(staged: StagedParts, output: Output, path: Path) -> Glb:
    """Has Blender's exporter write to `path`, and returns the mended content, which is not written yet."""
    if not addon_utils.check("io_scene_gltf2")[1]:
        addon_utils.enable("io_scene_gltf2")
    objects = list(staged.collection.objects)
    for block in {*objects, *(obj.data for obj in objects if obj.data), *bpy.data.materials}:
        _make_properties_finite(block)
    animation: dict[str, Any] = GLTF_OPTIONS if output.animate else {"export_animations": False}
    with without_shading(bpy.data.materials):
        bpy.ops.export_scene.gltf(
            filepath=str(path),
            export_format="GLB",
            use_active_scene=True,
            export_extras=True,
            export_apply=True,
            export_current_frame=True,  # keyed dressing rests as the proof of a level has it
            export_vertex_color="ACTIVE",
            export_lights=output.lights,
            export_cameras=output.lights,
            export_import_convert_lighting_mode="SPEC" if output.target.physical_lights else "COMPAT",
            **animation,
        )
    glb = Glb.read(path)
    glb.turn_the_short_way()
    _remove_checksums(glb)
    return glb


def _make_properties_finite(block: ID) -> None:
    """Replaces infinity by the largest number and NaN by 0 in a data-block's custom properties. JSON has neither."""
    for key, stored in custom_properties(block).items():
        value = _plain(stored)
        if (finite := _finite(value)) != value:
            del block[key]  # or its limits would apply
            block[key] = finite


def _plain(value: Any) -> Any:
    """Returns a custom property as Python's own lists and dictionaries."""
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if hasattr(value, "to_list"):
        return value.to_list()
    return [_plain(each) for each in value] if isinstance(value, list) else value


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_finite(each) for each in value]
    if isinstance(value, float):
        return float(np.nan_to_num(value, posinf=LARGEST_NUMBER, neginf=-LARGEST_NUMBER))
    return value


def _remove_checksums(glb: Glb) -> None:
    """Takes the add-on's properties off meshes and materials, since they mean nothing to an engine."""
    for item in (*glb.gltf.get("meshes", ()), *glb.gltf.get("materials", ())):
        extras = {key: value for key, value in item.pop("extras", {}).items() if not key.startswith(OWN_PREFIX)}
        if extras:
            item["extras"] = extras
