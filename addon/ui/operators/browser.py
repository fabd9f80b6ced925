"""Operators of Browse Pack. They act on the listed entry that is highlighted, or on the one with `index`."""

from typing import Any

from bpy.props import BoolProperty, IntProperty, StringProperty
from bpy.types import Context, Event

from ....solver_core.labels import counted
from ....solver_core.packs.reading import board_text
from ...browser import jobs
from ...browser.open_pack import NO_PACK, OpenPack, require_pack
from ...jobs.work import Outcome, Work
from ...rooms.room import SceneError
from ...rooms.scene_index import SceneIndex
from ...window.viewport import show
from .base import BaseOperator, OperatorResult, ScopedOperator, choice
from .packs import ReadsFile, path_of


class PackOperator(BaseOperator):
    bl_options: set[Any] = set()
    changes_scene = False

    @classmethod
    def poll_failure(cls, context: Context) -> str:
        if failure := super().poll_failure(context):
            return failure
        return "" if OpenPack.current() else NO_PACK


class EntryOperator(PackOperator):
    index: IntProperty(description="From 0; -1 is the highlighted entry", default=-1, options={"HIDDEN", "SKIP_SAVE"})

    def chosen(self) -> tuple[OpenPack, int]:
        pack = require_pack()
        if not -1 <= self.index < len(pack.entries):
            raise SceneError(f"There is no entry {self.index}; the pack has {counted(len(pack.entries), 'puzzle')}")
        return pack, pack.active if self.index == -1 else int(self.index)


def _unsaved() -> str:
    """Says what closing the pack would lose, if anything. Only changes to entries count, since a room keeps its own."""
    pack = OpenPack.current()
    lost = len(pack.originals) if pack else 0
    return f"{pack.source.path.name} has {counted(lost, 'unsaved change')}" if lost else ""


class DiscardsChanges:
    """Makes an operator that closes the open pack refuse to lose its changes unasked."""

    discard: BoolProperty(
        name="Discard Unsaved Changes", description="Of the pack that is open now", options={"SKIP_SAVE"}
    )

    def check_discard(self) -> None:
        if not self.discard and (unsaved := _unsaved()):
            raise SceneError(f"{unsaved}; save it first, or choose Discard Unsaved Changes")


class ConfirmsDiscard(DiscardsChanges, PackOperator):
    def invoke(self, context: Context, event: Event) -> OperatorResult:
        if self.discard or not (unsaved := _unsaved()):
            return self.execute(context)
        self.discard = True
        manager = context.window_manager
        return set(manager.invoke_confirm(self, event, message=unsaved, confirm_text="Discard", icon="WARNING"))


class PUZZLE_ROOMS_OT_browse_pack(DiscardsChanges, ReadsFile):
    """List a pack, or a file of typed boards, without building it"""

    bl_idname = "puzzle_rooms.browse_pack"
    bl_label = "Browse Pack"
    bl_options = set()
    changes_scene = False

    def draw(self, context: Context) -> None:
        super().draw(context)
        if unsaved := _unsaved():
            box = self.layout.box()
            box.use_property_split = False
            box.label(text=unsaved, icon="ERROR", translate=False)
            box.prop(self, "discard")

    def act(self, context: Context) -> Work:
        self.check_discard()
        return jobs.open_file(self.reader(), path_of(self.filepath))


class PUZZLE_ROOMS_OT_browser_reload(ConfirmsDiscard):
    """Read the pack from its file again"""

    bl_idname = "puzzle_rooms.browser_reload"
    bl_label = "Reload Pack"

    def act(self, context: Context) -> Work:
        self.check_discard()
        return jobs.open_file(require_pack().reader, require_pack().source.path)


class PUZZLE_ROOMS_OT_browser_close(ConfirmsDiscard):
    """Close the pack. Rooms that were placed stay"""

    bl_idname = "puzzle_rooms.browser_close"
    bl_label = "Close Pack"

    def act(self, context: Context) -> None:
        self.check_discard()
        require_pack().discard_draft()
        OpenPack.drop()


class PUZZLE_ROOMS_OT_browser_save(PackOperator):
    """Write the pack, with each placed entry as its room is now"""

    bl_idname = "puzzle_rooms.browser_save"
    bl_label = "Save Browsed Pack"
    filepath: StringProperty(
        description="Empty is the pack's own", subtype="FILE_PATH", options={"HIDDEN", "SKIP_SAVE"}
    )
    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    ask: BoolProperty(description="Choose the file", options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: Context, event: Event) -> OperatorResult:
        source = require_pack().source
        if source.is_pack and not self.ask:
            return self.execute(context)
        self.filepath = str(source.path.with_suffix(".json"))
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Context) -> Work:
        pack = require_pack()
        return jobs.save(context, pack, path_of(self.filepath) if self.filepath else pack.source.path)


class PUZZLE_ROOMS_OT_browser_verify(EntryOperator, ScopedOperator):
    bl_idname = "puzzle_rooms.browser_verify"
    bl_label = "Verify Entry"
    scope: choice("Scope", CURRENT="Solve this entry afresh", ALL="Solve every entry of the pack afresh")

    def act(self, context: Context) -> Work:
        pack, index = self.chosen()
        return jobs.verify(pack, range(len(pack.entries)) if self.scope == "ALL" else [index])


class PUZZLE_ROOMS_OT_browser_reroll(EntryOperator):
    """Draw a new board from this entry's own settings. Its id and notes stay"""

    bl_idname = "puzzle_rooms.browser_reroll"
    bl_label = "Re-roll Entry"

    def act(self, context: Context) -> Work:
        return jobs.reroll(context, *self.chosen())


class PUZZLE_ROOMS_OT_browser_revert(EntryOperator):
    """Put this entry back as it is in the file"""

    bl_idname = "puzzle_rooms.browser_revert"
    bl_label = "Revert Entry"

    def act(self, context: Context) -> None:
        pack, index = self.chosen()
        pack.put(index, pack.originals.get(index, pack.entries[index]))
        if pack.row_of(index, context):
            del pack.links[index]  # the room stays, but no longer speaks for the entry


class PUZZLE_ROOMS_OT_browser_place(EntryOperator):
    """Prove this entry, and build it as a room from the 3D cursor"""

    bl_idname = "puzzle_rooms.browser_place"
    bl_label = "Place Entry"
    bl_options = {"UNDO"}
    changes_scene = True

    def act(self, context: Context) -> Work:
        return jobs.place(context, *self.chosen())


class PUZZLE_ROOMS_OT_browser_show(EntryOperator):
    """Select and frame this entry's room"""

    bl_idname = "puzzle_rooms.browser_show"
    bl_label = "Show Room"
    bl_options = {"UNDO"}
    changes_scene = True

    def act(self, context: Context) -> None:
        pack, index = self.chosen()
        row = pack.row_of(index, context)
        if not row or not (room := SceneIndex(context.scene).find(row.uid)):
            raise SceneError(f"{pack.entries[index].name} is not placed")
        show(context, [room])


class PUZZLE_ROOMS_OT_browser_copy(EntryOperator):
    """Copy this entry's board as a short text, which Paste Board and verify read"""

    bl_idname = "puzzle_rooms.browser_copy"
    bl_label = "Copy Board"

    def act(self, context: Context) -> Outcome:
        pack, index = self.chosen()
        entry = pack.entry_now(index, context)
        context.window_manager.clipboard = board_text(entry.puzzle)
        return Outcome(f"Copied the board of {entry.name}")
