"""Traces a file: a picture, an SVG drawing or a model."""

from collections.abc import Callable
from pathlib import Path

import bpy

from ...solver_core.errors import FileError, cause_of
from ..rooms.collider_names import collider_engine
from .drawings import shape_of_drawing
from .figure import InsideBy
from .objects import View, shape_of_objects
from .pictures import shape_of_pixels
from .pixels import MOST_MEGABYTES, pixels_of_file
from .sizing import SizeLimit
from .traced import TracedShape

DRAWINGS = (".svg", ".svgz")
USD = (".usd", ".usda", ".usdc", ".usdz")
IMPORTERS: dict[str, Callable[[str], object]] = {
    ".blend": lambda path: bpy.ops.wm.open_mainfile(filepath=path, load_ui=False, use_scripts=False),
    ".glb": lambda path: bpy.ops.import_scene.gltf(filepath=path),
    ".gltf": lambda path: bpy.ops.import_scene.gltf(filepath=path),
    ".fbx": lambda path: bpy.ops.import_scene.fbx(filepath=path),
    ".obj": lambda path: bpy.ops.wm.obj_import(filepath=path),
    ".stl": lambda path: bpy.ops.wm.stl_import(filepath=path),
    ".ply": lambda path: bpy.ops.wm.ply_import(filepath=path),
    **dict.fromkeys(USD, lambda path: bpy.ops.wm.usd_import(filepath=path)),
}


def is_model(path: Path) -> bool:
    """Tells whether a file is named as a model that can be traced."""
    return path.suffix.lower() in IMPORTERS


def is_picture(path: Path) -> bool:
    """Tells whether a file is named as a picture or a drawing."""
    return path.suffix.lower() in (*DRAWINGS, *bpy.path.extensions_image)  # type: ignore[attr-defined]


def shape_of_picture_file(path: Path, limit: SizeLimit, by: InsideBy = "auto") -> TracedShape:
    """Traces a picture or a drawing, and leaves the scene alone."""
    _check_file(path)
    if path.suffix.lower() in DRAWINGS:
        return shape_of_drawing(path, limit, by)
    return shape_of_pixels(pixels_of_file(path), limit, by)


def shape_of_model_file(path: Path, limit: SizeLimit, view: View = "auto") -> TracedShape:
    """Traces all that a render of a model, or a game, would show. The model replaces the scene that is open."""
    _check_file(path)
    suffix = path.suffix.lower()
    if suffix in USD and not _has_usd():
        raise FileError("this Blender was built without USD; use one from blender.org, or save the model as a .glb")
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    try:
        IMPORTERS[suffix](str(path.resolve()))
    except RuntimeError as error:
        cause = cause_of(error).removeprefix("Error: ")
        raise FileError(f"it is not a {path.suffix} file that Blender can read: {cause}") from None
    shown = [obj for obj in bpy.context.scene.objects if obj.visible_get() and not obj.hide_render]
    shown = [obj for obj in shown if obj.type not in ("CAMERA", "LIGHT") and not collider_engine(obj.name)]
    return shape_of_objects(shown, limit, view)


def _has_usd() -> bool:
    return bool(bpy.app.build_options.usd)


def _check_file(path: Path) -> None:
    if not path.is_file():
        raise FileError("there is no such file")
    if path.stat().st_size > MOST_MEGABYTES << 20:
        raise FileError(f"it is over {MOST_MEGABYTES} MB, which is the limit; make a smaller copy")
