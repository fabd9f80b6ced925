"""Traces a source in a Blender of its own. Importing this needs no bpy, since a plain worker starts that Blender."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ...solver_core.errors import about
from ...solver_core.progress import OnProgress
from .sizing import SizeLimit
from .traced import TracedShape


def tracing_picture(path: Path, limit: SizeLimit, by: Any, on_progress: OnProgress) -> Iterator[TracedShape]:
    """Traces a picture's file, as a task for another Blender."""
    from .files import shape_of_picture_file

    with about(path.name):
        yield shape_of_picture_file(path, limit, by)


def tracing_objects(
    copy: Path, place: tuple[str, str], names: Sequence[str], limit: SizeLimit, view: Any, on_progress: OnProgress
) -> Iterator[TracedShape]:
    """Traces objects in a copy of a scene, as a task for another Blender. `place` names the scene and a view layer."""
    import bpy

    from .objects import shape_of_objects

    bpy.ops.wm.open_mainfile(filepath=str(copy), load_ui=False, use_scripts=False)
    scene = bpy.data.scenes[place[0], None]
    with bpy.context.temp_override(scene=scene, view_layer=scene.view_layers[place[1]]), about(names[0]):
        yield shape_of_objects([bpy.data.objects[name, None] for name in names], limit, view)
