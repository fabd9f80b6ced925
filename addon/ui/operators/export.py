"""The operator that exports rooms. Another Blender does the work, on a copy of the scene."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import bpy
from bpy.types import ID, Context

from ....solver_core.labels import as_sentence
from ...export.request import ExportRequest, Result, summary
from ...jobs.work import Outcome, Work, summed_up
from ...rooms.changes.protection import protection
from ...rooms.instances import instanced_rooms
from ...rooms.level import level_of
from ...rooms.room import SceneError, room_of
from ...rooms.scene_index import SceneIndex
from ...settings.output import Output
from ...settings.preview import Preview
from ...window.properties import settings_of, values_of
from .base import NO_ROOM, BaseOperator, ScopedOperator, choice
from .packs import path_of

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

MOST_NAMED = 6


class ExportsScene(BaseOperator):
    """An operator that exports a copy of the scene, which it leaves unchanged."""

    bl_options = set()
    changes_scene = False

    @classmethod
    def poll_failure(cls, context: Context) -> str:
        return "Switch to Object Mode first, so that your edits are exported" if context.mode != "OBJECT" else ""


class PUZZLE_ROOMS_OT_export_rooms(ExportsScene, ScopedOperator):
    bl_idname = "puzzle_rooms.export_rooms"
    bl_label = "Export Rooms"
    scope: choice(
        "Rooms",
        ALL="Write a model and a sidecar for every protected room, with its dressing",
        SELECTED="Write a model and a sidecar for each selected room, with its dressing",
    )

    def act(self, context: Context) -> Work:
        from ...export.blender_workers import blender
        from ...export.from_window import export_in_another_blender

        folder = chosen_folder(context)
        output = chosen_output(context)
        roots = _selected_roots(context) if self.scope == "SELECTED" else all_roots(context, output)
        scratch, request = scene_request(context, folder, output, roots)

        def apply(context: Context, results: list[Result]) -> Outcome:
            scratch.cleanup()  # or when this function is dropped, if there are no results
            return export_outcome(results, f"{summary(results)} to {folder}")

        return Work(
            partial(export_in_another_blender, blender(), request), apply, quick_to_try=False, changes_scene=False
        )


def chosen_folder(context: Context) -> Path:
    """Returns the panel's export folder."""
    folder = settings_of(context).export_folder
    if not folder:
        raise SceneError("Choose a folder to export to")
    return (Path(bpy.data.filepath).parent / path_of(folder)).resolve()


def chosen_output(context: Context, **changes: object) -> Output:
    """Returns the panel's export options, with these changes."""
    values = values_of(settings_of(context).output, Output) | changes
    return Output.read(values if values["previews"] else values | {"contact_sheet": False, "video": "none"})[0]


def scene_request(
    context: Context, folder: Path, output: Output, roots: tuple[str, ...]
) -> tuple["TemporaryDirectory[str]", ExportRequest]:
    """Copies the scene, and returns the copy's folder, which the caller must keep, and the request to export it."""
    from ...export.from_window import copy_scene

    preview = Preview.read(values_of(settings_of(context).preview, Preview))[0]
    _check_painted_images(context, roots)
    opened = Path(bpy.data.filepath).resolve() if bpy.data.filepath else None
    scratch, copy = copy_scene(context)
    return scratch, ExportRequest(copy, folder, None, output, preview, roots=roots, original=opened)


def all_roots(context: Context, output: Output) -> tuple[str, ...]:
    """Returns no names, which a request takes for all rooms. Raises SceneError if none would be exported."""
    if not instanced_rooms(context.scene.objects):
        _check_something_to_export(SceneIndex(context.scene), output)
    return ()


def _selected_roots(context: Context) -> tuple[str, ...]:
    """Names the roots of the selected rooms. A selected part of a level stands for all of that level's rooms."""
    selected = list(context.view_layer.objects.selected)
    levels = {level_of(obj) for obj in selected if not room_of(obj)} - {None}
    selected += [room.root for room in SceneIndex(context.scene).rooms if level_of(room.root) in levels]
    roots = {room.root.name for room in (*map(room_of, selected), *instanced_rooms(selected)) if room}
    if not roots:
        raise SceneError(NO_ROOM)
    return tuple(roots)


def _check_something_to_export(scene_index: SceneIndex, output: Output) -> None:
    if not scene_index.rooms:
        raise SceneError("There is no room in this scene")
    if not output.candidates and not any(protection(room, scene_index) for room in scene_index.rooms):
        raise SceneError("No room is kept yet; mark some Keep, or tick Include Unkept Rooms")


def export_outcome(results: list[Result], done: str) -> Outcome:
    """Returns an outcome that says what was done, with the export's notes and problems."""
    warnings = [f"{result.name}: {problem}" for result in results for problem in result.problems]
    if leftovers := [result.name for result in results if result.kind == "leftover"]:
        more = ", …" if len(leftovers) > MOST_NAMED else ""
        warnings.append(f"Left over: {', '.join(leftovers[:MOST_NAMED])}{more}")
    notes = [as_sentence(result.name) for result in results if result.kind == "note"]
    return summed_up(". ".join([done, *notes]), warnings)


def _check_painted_images(context: Context, roots: tuple[str, ...]) -> None:
    """Refuses images with unsaved strokes.

    Blender leaves those out of a copy of the scene, so the export would show the old texture.
    """
    painted = [image for image in bpy.data.images if image.is_dirty]
    if not painted:
        return
    scene_index = SceneIndex(context.scene)
    users = bpy.data.user_map()
    rooms = (room for room in scene_index.rooms if not roots or room.root.name in roots)
    exported = {obj for room in rooms for obj in scene_index.members(room).objects}
    for image in painted:
        reached: list[ID] = [image]
        for block in reached:
            reached += users[block] - set(reached)
        if not exported.isdisjoint(reached):
            raise SceneError(f"The image {image.name} has unsaved changes; save or pack it, so that they are exported")
