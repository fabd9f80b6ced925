"""`generate --shape-from`. It replaces the scene, so it is only for a Blender that the command line started."""

from collections.abc import Callable
from pathlib import Path

import bpy

from ...solver_core.errors import FileError, InputError, about
from ...solver_core.fields import Json
from ...solver_core.interface.mode import Mode
from .objects import shape_of_objects
from .pictures import shape_of_image
from .sizing import SizeLimit
from .traced import TracedShape

MOST_MEGABYTES = 64
IMPORTERS: dict[str, Callable[[str], object]] = {
    ".blend": lambda path: bpy.ops.wm.open_mainfile(filepath=path, load_ui=False, use_scripts=False),
    ".glb": lambda path: bpy.ops.import_scene.gltf(filepath=path),
    ".gltf": lambda path: bpy.ops.import_scene.gltf(filepath=path),
    ".fbx": lambda path: bpy.ops.import_scene.fbx(filepath=path),
    ".obj": lambda path: bpy.ops.wm.obj_import(filepath=path),
    ".stl": lambda path: bpy.ops.wm.stl_import(filepath=path),
    ".ply": lambda path: bpy.ops.wm.ply_import(filepath=path),
    ".svg": lambda path: bpy.ops.import_curve.svg(filepath=path),
}


def settings_from_file(path: Path, mode: Mode, values: Json) -> tuple[Json, list[str]]:
    """The settings to lay on top of `values` for the shape of a picture or a model, and notes for the user."""
    if values.get("shape"):
        raise InputError("a shape was given both as a setting and as a file; leave one out")
    suffix = path.suffix.lower()
    limit = SizeLimit.of(mode, values, solid=suffix in IMPORTERS)
    with about(path):
        if not path.is_file():
            raise FileError("there is no such file")
        if suffix not in IMPORTERS and suffix not in bpy.path.extensions_image:  # type: ignore[attr-defined]
            raise FileError(f"it must be a picture, such as a .png, or a model: {', '.join(IMPORTERS)}")
        if path.stat().st_size > MOST_MEGABYTES << 20:
            raise FileError(f"it is over {MOST_MEGABYTES} MB, which is the limit; make a smaller copy")
        traced = _of_model(path, limit) if suffix in IMPORTERS else _of_picture(path, limit)
    chosen = [name for name in ("fill", "colours") if name in values]
    settings = {name: value for name, value in traced.settings(mode).items() if name not in chosen}
    return settings, [f"{path}: {note}" for note in traced.notes]


def _of_picture(path: Path, limit: SizeLimit) -> TracedShape:
    try:
        image = bpy.data.images.load(str(path.resolve()))
    except RuntimeError:
        raise FileError("it is not a picture that Blender can read") from None
    try:
        return shape_of_image(image, limit)
    finally:
        bpy.data.images.remove(image)


def _of_model(path: Path, limit: SizeLimit) -> TracedShape:
    """Of all that a render of it would show."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    try:
        IMPORTERS[path.suffix.lower()](str(path.resolve()))
    except RuntimeError:
        raise FileError(f"it is not a {path.suffix} file that Blender can read") from None
    shown = [obj for obj in bpy.context.scene.objects if obj.visible_get() and not obj.hide_render]
    return shape_of_objects([obj for obj in shown if obj.type not in ("CAMERA", "LIGHT")], limit)
