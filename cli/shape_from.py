"""`generate --shape-from`. It replaces the scene, so it is only for a Blender that the command line started."""

from collections.abc import Callable
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object

from ..addon.rooms.collider_names import collider_engine
from ..addon.shapes.objects import shape_of_objects
from ..addon.shapes.pictures import shape_of_image
from ..addon.shapes.sizing import SizeLimit
from ..addon.shapes.traced import TracedShape
from ..addon.shapes.triangles import triangles_of
from ..solver_core.errors import FileError, InputError, about
from ..solver_core.fields import Json
from ..solver_core.interface.mode import Mode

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
    **dict.fromkeys((".usd", ".usda", ".usdc", ".usdz"), lambda path: bpy.ops.wm.usd_import(filepath=path)),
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
            raise FileError(
                f"it must be a picture (.png, .jpg, .tga, .tif, .webp…) or a model ({', '.join(IMPORTERS)})"
            )
        if path.stat().st_size > MOST_MEGABYTES << 20:
            raise FileError(f"it is over {MOST_MEGABYTES} MB, which is the limit; make a smaller copy")
        traced = _of_model(path, limit) if suffix in IMPORTERS else _of_picture(path, limit)
    chosen = [name for name in ("fill", "colours") if name in values]
    settings = {name: value for name, value in traced.settings(mode).items() if name not in chosen}
    notes = list(traced.notes)
    if not traced.grid.shape and not settings.get("colours"):
        notes.append("it fills its whole box, so the board has no holes; does it have a backdrop or a floor?")
    return settings, [f"{path}: {note}" for note in notes]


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
    """Of all that a render of it, or a game, would show."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    try:
        IMPORTERS[path.suffix.lower()](str(path.resolve()))
    except RuntimeError as error:
        from ..addon.export.exporter import cause_of

        cause = cause_of(error).removeprefix("Error: ")
        raise FileError(f"it is not a {path.suffix} file that Blender can read: {cause}") from None
    scene = bpy.context.scene
    assert scene
    shown = [obj for obj in scene.objects if obj.visible_get() and not obj.hide_render]
    shown = [obj for obj in shown if obj.type not in ("CAMERA", "LIGHT") and not collider_engine(obj.name)]
    return shape_of_objects(_figure_of_svg(shown) if path.suffix.lower() == ".svg" else shown, limit)


def _figure_of_svg(curves: list[Object]) -> list[Object]:
    """Without the rectangle of the page, which icons have with no fill and logos as their backdrop."""
    filled = [obj for obj in curves if obj.material_slots]
    if curves and not filled and not any(line.use_cyclic_u for obj in curves for line in obj.data.splines):  # type: ignore[union-attr]
        raise InputError("it has only strokes, which Blender does not read; turn them into paths, or save it as a .png")
    figure = filled or curves
    if len(figure) < 2:
        return figure
    page, *others = sorted(figure, key=lambda obj: -obj.dimensions.x * obj.dimensions.y)
    corners = triangles_of([page]).points[..., :2]
    inner = triangles_of(others).points[..., :2]
    low = corners.min(axis=(0, 1))
    high = corners.max(axis=(0, 1))
    area = np.abs(np.linalg.det(corners[:, 1:] - corners[:, :1])).sum() / 2
    is_backdrop = area > 0.999 * np.prod(high - low) and ((low <= inner) & (inner <= high)).all()
    for place, obj in enumerate(figure):  # what is drawn later lies on top, and gives its colour
        obj.location.z = 1e-3 * page.dimensions.x * place / len(figure)
    return others if is_backdrop else figure
