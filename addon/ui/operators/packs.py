"""Operators that save, import and order packs, and copy and paste boards."""

import textwrap
from pathlib import Path

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import Context, Event, OperatorProperties
from bpy_extras.io_utils import ExportHelper

from ....solver_core.errors import PuzzleError
from ....solver_core.interface.text.notation import Choices, OpenQuestion
from ....solver_core.labels import as_sentence
from ....solver_core.modes import MODES
from ....solver_core.packs.reading import Reader, board_text
from ...jobs import proving
from ...jobs.work import Outcome, Work
from ...rooms.building import lifecycle
from ...rooms.room import SceneError
from ...rooms.scene_index import SceneIndex
from ...window.properties import enum_item, values_of
from ...window.room_list import cached_rooms
from .base import BaseOperator, OperatorResult, ScopedOperator, choice, chosen_description, current_room

USUAL = {
    "hero": "X, A or the largest",
    "target": "Bottom centre",
    "goal": "All dark",
    "board_size": "From the file name",
}


def path_of(filepath: str) -> Path:
    if not filepath:
        raise SceneError("Choose a file")
    if filepath.startswith("//") and not bpy.data.filepath:
        raise SceneError(f"{filepath} is relative to the .blend, which is not saved yet")
    return Path(bpy.path.abspath(filepath)).expanduser()


class PUZZLE_ROOMS_OT_export_pack(ScopedOperator, ExportHelper):  # type: ignore[misc]
    bl_idname = "puzzle_rooms.export_pack"
    bl_label = "Save Pack"
    bl_options = set()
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
        rooms = [current_room(context)] if self.scope == "CURRENT" else SceneIndex(context.scene).rooms
        return proving.save_pack(rooms, path_of(self.filepath), self.scope == "UNIQUE_ONLY")


class ReadsBoards(BaseOperator):
    """An operator that reads typed boards, with a property for each thing that a notation may leave open."""

    __annotations__ = {
        "mode": EnumProperty(
            name="Mode",
            description="Of boards that could be of several",
            items=[enum_item("auto", "Automatic"), *(enum_item(mode.name, mode.label) for mode in MODES.values())],
            options={"SKIP_SAVE"},
        ),
        **{
            name: StringProperty(name=each.label, description=each.help, options={"SKIP_SAVE"})
            for name, each in Choices.declared().items()
        },
    }

    def reader(self) -> Reader:
        mode = MODES.get(getattr(self, "mode").lower())  # noqa: B009
        return Reader(mode, Choices.read(values_of(self, Choices))[0])

    def draw(self, context: Context) -> None:
        self.layout.use_property_split = True
        self.layout.use_property_decorate = False
        self.layout.prop(self, "mode")
        for name in Choices.declared():
            self.layout.prop(self, name, placeholder=USUAL[name])


class ReadsFile(ReadsBoards):
    filepath: StringProperty(subtype="FILE_PATH", options={"HIDDEN"})
    filter_glob: StringProperty(default="*.json;*.txt;*.csv", options={"HIDDEN"})

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}


class PUZZLE_ROOMS_OT_import_pack(ReadsFile):
    """Prove the puzzles of a pack or a file of typed boards, and build them as rooms from the 3D cursor"""

    bl_idname = "puzzle_rooms.import_pack"
    bl_label = "Import Pack"

    def act(self, context: Context) -> Work:
        return proving.import_pack(self.reader(), path_of(self.filepath))


class PUZZLE_ROOMS_OT_paste_board(ReadsBoards):
    """Prove the boards on the clipboard, and build them as rooms. Shift-click to choose a hero, target or goal"""

    bl_idname = "puzzle_rooms.paste_board"
    bl_label = "Paste Board"
    text: StringProperty(description="Read this in place of the clipboard", options={"HIDDEN", "SKIP_SAVE"})

    def _text(self, context: Context) -> str:
        return str(self.text or context.window_manager.clipboard)

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        text = self._text(context)
        self.question = ""
        try:
            if proving.is_small(text):
                self.reader().text(text)
        except OpenQuestion as error:
            self.question = str(error).partition("; give --")[0]
        except PuzzleError:
            pass  # execute reports it
        if self.question or event.shift or not proving.is_small(text):
            return set(context.window_manager.invoke_props_dialog(self, width=340, confirm_text="Paste"))
        return self.execute(context)

    def draw(self, context: Context) -> None:
        for line in textwrap.wrap(as_sentence(self.question), 56):
            self.layout.label(text=line, translate=False)
        super().draw(context)

    def act(self, context: Context) -> Work:
        return proving.import_pack(self.reader(), self._text(context))


class PUZZLE_ROOMS_OT_copy_board(BaseOperator):
    """Copy this room's board as a short text, which Paste Board and verify read"""

    bl_idname = "puzzle_rooms.copy_board"
    bl_label = "Copy Board"
    bl_options = set()
    needs_room = True
    changes_scene = False

    def act(self, context: Context) -> Outcome:
        puzzle = current_room(context).puzzle
        context.window_manager.clipboard = board_text(puzzle)
        return Outcome(f"Copied the board of {puzzle.id}")


class PUZZLE_ROOMS_OT_move_room(BaseOperator):
    bl_idname = "puzzle_rooms.move_room"
    bl_label = "Reorder Room"
    rearranges_level = True
    needs_room = True
    to: choice(
        "To",
        UP="Move this room up in the list, and in a saved pack",
        DOWN="Move this room down in the list, and in a saved pack",
        TOP="Make this room the first in the list, and in a saved pack",
        BOTTOM="Make this room the last in the list, and in a saved pack",
    )

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return chosen_description(properties, "to")

    def act(self, context: Context) -> None:
        room = current_room(context)
        scene_index = SceneIndex(context.scene)
        shown = cached_rooms(context).places
        listed = [each for each in scene_index.rooms if each == room or each.root.session_uid in shown]
        at = listed.index(room)
        last = len(listed) - 1
        place = {"UP": max(at - 1, 0), "DOWN": min(at + 1, last), "TOP": 0, "BOTTOM": last}[self.to]
        lifecycle.move_in_list(room, listed[place], scene_index)
