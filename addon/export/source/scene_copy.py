"""A copy of the open scene, for another Blender to work on."""

from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
from bpy.types import Context

from ...rooms.room import SceneError


def copy_scene(context: Context) -> tuple[TemporaryDirectory[str], Path]:
    """The file lasts as long as its folder is kept."""
    scratch = TemporaryDirectory(prefix="puzzle-rooms-", ignore_cleanup_errors=True)
    copy = Path(scratch.name, "scene.blend")
    context.view_layer.update()
    try:
        bpy.data.libraries.write(str(copy), {context.scene}, path_remap="ABSOLUTE")
    except OSError as error:
        raise SceneError(f"Cannot make a temporary copy of the scene: {error}") from None
    return scratch, copy
