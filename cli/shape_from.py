"""`generate --shape-from`. It replaces the scene, so it is only for a Blender that the command line started."""

from pathlib import Path

from ..addon.shapes.files import IMPORTERS, is_model, is_picture, shape_of_model_file, shape_of_picture_file
from ..addon.shapes.objects import View
from ..addon.shapes.sizing import SizeLimit
from ..solver_core.errors import FileError, InputError, about
from ..solver_core.fields import Json
from ..solver_core.interface.mode import Mode


def settings_from_file(path: Path, mode: Mode, values: Json, view: View = "auto") -> tuple[Json, list[str]]:
    """Returns the settings to lay on top of `values` for the shape of a picture or a model, and notes for the user."""
    if values.get("shape"):
        raise InputError("a shape was given both as a setting and as a file; leave one out")
    limit = SizeLimit.of(mode, values, solid=is_model(path))
    with about(path):
        if is_model(path):
            traced = shape_of_model_file(path, limit, view)
        elif not is_picture(path):
            models = ", ".join(IMPORTERS)
            raise FileError(f"it must be a picture (.png, .jpg, .svg, .tga, .tif, .webp…) or a model ({models})")
        elif view != "auto":
            raise InputError("--view is for a model; a picture has only one side")
        else:
            traced = shape_of_picture_file(path, limit)
    chosen = values.keys() & {"fill", "colours"}
    settings = {name: value for name, value in traced.settings(mode).items() if name not in chosen}
    notes = list(traced.notes)
    if not traced.grid.shape and not settings.get("colours"):
        notes.append("it fills its whole box, so the board has no holes; does it have a backdrop or a floor?")
    return settings, [f"{path}: {note}" for note in notes]
