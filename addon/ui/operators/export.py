"""The operator that exports rooms. Another Blender does the work, on a copy of the scene."""

from functools import partial
from pathlib import Path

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
from .base import NO_ROOM, ScopedOperator, choice
from .packs import path_of

MOST_NAMED = 6


class PUZZLE_ROOMS_OT_export_rooms(ScopedOperator):
    bl_idname = "puzzle_rooms.export_rooms"
    bl_label = "Export Rooms"
    bl_options = set()
    changes_scene = False
    scope: choice(
        "Rooms",
        ALL="Write a model and a sidecar for every protected room, with its dressing",
        SELECTED="Write a model and a sidecar for each selected room, with its dressing",
    )

    @classmethod
    def poll_failure(cls, context: Context) -> str:
        return "Switch to Object Mode first, so that your edits are exported" if context.mode != "OBJECT" else ""

    def act(self, context: Context) -> Work:
        from ...export.blender_workers import blender
        from ...export.from_window import copy_scene, export_in_another_blender

        panel = settings_of(context)
        if not panel.export_folder:
            raise SceneError("Choose a folder to export to")
        folder = (Path(bpy.data.filepath).parent / path_of(panel.export_folder)).resolve()
        values = values_of(panel.output, Output)
        output = Output.read(values if values["previews"] else values | {"contact_sheet": False, "video": "none"})[0]
        preview = Preview.read(values_of(panel.preview, Preview))[0]
        roots = self._roots(context, output)
        _check_painted_images(context, roots)
        opened = Path(bpy.data.filepath).resolve() if bpy.data.filepath else None
        scratch, copy = copy_scene(context)
        request = ExportRequest(copy, folder, None, output, preview, roots=roots, original=opened)

        def apply(context: Context, results: list[Result]) -> Outcome:
            scratch.cleanup()  # or when this function is dropped, if there are no results
            return _outcome(results, folder)

        return Work(
            partial(export_in_another_blender, blender(), request), apply, quick_to_try=False, changes_scene=False
        )

    def _roots(self, context: Context, output: Output) -> tuple[str, ...]:
        """Returns the names of the roots of the rooms to export, or no names if all rooms are meant."""
        if self.scope == "SELECTED":
            return _selected_roots(context)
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
        raise SceneError("Every room is a mere candidate; mark some Keep, or tick Candidates")


def _outcome(results: list[Result], folder: Path) -> Outcome:
    warnings = [f"{result.name}: {problem}" for result in results for problem in result.problems]
    if leftovers := [result.name for result in results if result.kind == "leftover"]:
        more = ", …" if len(leftovers) > MOST_NAMED else ""
        warnings.append(f"Left over: {', '.join(leftovers[:MOST_NAMED])}{more}")
    notes = [as_sentence(result.name) for result in results if result.kind == "note"]
    return summed_up(". ".join([f"{summary(results)} to {folder}", *notes]), warnings)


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
