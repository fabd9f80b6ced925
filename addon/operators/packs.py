"""Operators that save and import packs."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import StringProperty
from bpy.types import Context, Event
from bpy_extras.io_utils import ExportHelper

from .. import jobs
from ..background import Work
from ..rooms.census import Census
from ..rooms.room import SceneError
from .base import Action, Scoped, choice, current_room


def path_of(filepath: str) -> Path:
    if not filepath:
        raise SceneError("Choose a file")
    if filepath.startswith("//") and not bpy.data.filepath:
        raise SceneError(f"{filepath} is relative to the .blend, which is not saved yet")
    return Path(bpy.path.abspath(filepath))


class ExportPack(Scoped, ExportHelper):  # type: ignore[misc]
    bl_idname, bl_label, bl_options = "puzzle_rooms.export_pack", "Save Pack", set()
    changes_scene = False
    filename_ext = ".json"
    filepath: StringProperty(subtype="FILE_PATH", options={"HIDDEN"})
    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})
    scope: choice(
        "Rooms",
        ALL="Save every room's puzzle as a pack",
        CURRENT="Save this room's puzzle as a pack",
        UNIQUE_ONLY="Save the puzzles that have one solution as a pack",
    )

    def act(self, context: Context) -> Work:
        rooms = [current_room(context)] if self.scope == "CURRENT" else Census(context.scene).rooms
        return jobs.save_pack(rooms, path_of(self.filepath), self.scope == "UNIQUE_ONLY")


class ImportPack(Action):
    """Prove the puzzles of a pack, and build them as rooms from the 3D cursor"""

    bl_idname, bl_label = "puzzle_rooms.import_pack", "Import Pack"
    filepath: StringProperty(subtype="FILE_PATH", options={"HIDDEN"})
    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> set[Any]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Context) -> Work:
        return jobs.import_pack(context, path_of(self.filepath))


CLASSES = (ExportPack, ImportPack)
