"""Writes a staged room or level as a glb, an FBX or a .blend."""

from collections.abc import Sequence
from pathlib import Path

from bpy.types import Mesh, Object

from ...common.quiet import quiet
from ...kit.meshes.materials import KEY, SHADE
from ...rooms.solid import SOLID
from ...settings.output import Output
from ..materials.faces import replace_meshes, with_shown_colours_first, with_textures_on_first_map
from ..materials.palette import use_palettes
from ..materials.procedural import bake_procedural
from ..staging.colliders import Collider
from ..staging.export_scene import BOOKKEEPING
from ..staging.staged import StagedParts
from . import quick_glb
from .asset import write_asset
from .fbx import write_fbx
from .gltf import exported_glb
from .lights import fit_lights
from .physics import add_physics


def write(staged: StagedParts, colliders: Sequence[Collider], output: Output, path: Path, picture: Path) -> None:
    """Writes the model, and for some engines a folder of textures beside it. `picture` is the preview of a .blend."""
    with quiet():
        if output.model_format == "blend":
            write_asset(staged, path, picture)
            return
        is_quick = output.model_format == "glb" and quick_glb.can_write(staged, output)
        objects = list(staged.collection.objects)
        _remove_bookkeeping(objects)
        if output.lights:
            fit_lights(staged, output)
        if not is_quick:  # what the add-on made needs no fitting
            staged.problems += _fit_materials(objects, output)
        palettes = use_palettes(objects, output.model_format) if output.target.is_game_engine else []
        if output.model_format == "fbx":
            write_fbx(staged, colliders, output, path)
            return
        glb = quick_glb.QuickGlbWriter(output, palettes).glb(staged) if is_quick else exported_glb(staged, output, path)
        if output.target.physics_in_glb:
            add_physics(glb.gltf, colliders)
        glb.write(path)


def _remove_bookkeeping(objects: Sequence[Object]) -> None:
    for obj in objects:
        for key in (*BOOKKEEPING, SOLID):
            obj.pop(key, None)


def _fit_materials(objects: Sequence[Object], output: Output) -> list[str]:
    """Gives the objects meshes and materials that look in an engine as they do in Blender, and says where not."""
    replace_meshes(objects, with_textures_on_first_map)
    losses = bake_procedural(objects, output.model_format)
    replace_meshes([obj for obj in objects if _is_tinted(obj, output.model_format)], with_shown_colours_first)
    return losses


def _is_tinted(obj: Object, model_format: str) -> bool:
    """Tells whether an engine multiplies an object by its vertex colours, which in an FBX only parts expect."""
    return model_format == "glb" or (isinstance(obj.data, Mesh) and _has_paint(obj.data))


def _has_paint(mesh: Mesh) -> bool:
    return SHADE in mesh.color_attributes or any(material and KEY in material for material in mesh.materials)
