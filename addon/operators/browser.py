"""Operators of Browse Pack. They act on the listed entry that is highlighted, or on the one with `index`."""

from typing import Any

from bpy.props import BoolProperty, IntProperty, StringProperty
from bpy.types import Context, Event

from ...solver_core.labels import counted
from ...solver_core.packs.reading import board_text
from ..browser import jobs
from ..browser.session import Session, forget, open_session, state
from ..jobs.work import Outcome, Work
from ..rooms.census import Census
from ..rooms.room import SceneError
from ..viewport import show
from .base import Action, Scoped, choice
from .packs import ReadsFile, path_of


class OnPack(Action):
    bl_options: set[Any] = set()
    changes_scene = False

    @classmethod
    def obstacle(cls, context: Context) -> str:
        return super().obstacle(context) or ("" if state.session else "No pack is open; use Browse Pack first")


class OnEntry(OnPack):
    index: IntProperty(description="From 0; -1 is the highlighted entry", default=-1, options={"HIDDEN", "SKIP_SAVE"})

    def chosen(self) -> tuple[Session, int]:
        session = open_session()
        if not -1 <= self.index < len(session.entries):
            raise SceneError(f"There is no entry {self.index}; the pack has {counted(len(session.entries), 'puzzle')}")
        return session, session.active if self.index == -1 else int(self.index)


def _unsaved() -> str:
    """Only changes to entries can be lost; a room keeps its own."""
    session = state.session
    lost = len(session.originals) if session else 0
    return f"{session.source.path.name} has {counted(lost, 'unsaved change')}" if lost else ""


class Discards:
    """Ends the open pack, and so asks first."""

    discard: BoolProperty(
        name="Discard Unsaved Changes", description="Of the pack that is open now", options={"SKIP_SAVE"}
    )

    def check_discard(self) -> None:
        if not self.discard and (unsaved := _unsaved()):
            raise SceneError(f"{unsaved}; save it first, or choose Discard Unsaved Changes")


class Confirms(Discards, OnPack):
    def invoke(self, context: Context, event: Event) -> set[Any]:
        if self.discard or not (unsaved := _unsaved()):
            return self.execute(context)
        self.discard, manager = True, context.window_manager
        return set(manager.invoke_confirm(self, event, message=unsaved, confirm_text="Discard", icon="WARNING"))


class BrowsePack(Discards, ReadsFile):
    """List a pack, or a file of typed boards, without building it"""

    bl_idname, bl_label, bl_options = "puzzle_rooms.browse_pack", "Browse Pack", set()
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
        return jobs.open_pack(self.reader(), path_of(self.filepath))


class Reload(Confirms):
    """Read the pack from its file again"""

    bl_idname, bl_label = "puzzle_rooms.browser_reload", "Reload Pack"

    def act(self, context: Context) -> Work:
        self.check_discard()
        return jobs.open_pack(open_session().reader, open_session().source.path)


class Close(Confirms):
    """Close the pack. Rooms that were placed stay"""

    bl_idname, bl_label = "puzzle_rooms.browser_close", "Close Pack"

    def act(self, context: Context) -> None:
        self.check_discard()
        open_session().discard_draft()
        forget()


class Save(OnPack):
    """Write the pack, with each placed entry as its room is now"""

    bl_idname, bl_label = "puzzle_rooms.browser_save", "Save Browsed Pack"
    filepath: StringProperty(
        description="Empty is the pack's own", subtype="FILE_PATH", options={"HIDDEN", "SKIP_SAVE"}
    )
    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    ask: BoolProperty(description="Choose the file", options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: Context, event: Event) -> set[Any]:
        source = open_session().source
        if source.is_pack and not self.ask:
            return self.execute(context)
        self.filepath = str(source.path.with_suffix(".json"))
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Context) -> Work:
        session = open_session()
        return jobs.save(context, session, path_of(self.filepath) if self.filepath else session.source.path)


class Verify(OnEntry, Scoped):
    bl_idname, bl_label = "puzzle_rooms.browser_verify", "Verify Entry"
    scope: choice("Scope", CURRENT="Solve this entry afresh", ALL="Solve every entry of the pack afresh")

    def act(self, context: Context) -> Work:
        session, index = self.chosen()
        return jobs.verify(session, range(len(session.entries)) if self.scope == "ALL" else [index])


class Reroll(OnEntry):
    """Draw a new board from this entry's own settings. Its id and notes stay"""

    bl_idname, bl_label = "puzzle_rooms.browser_reroll", "Re-roll Entry"

    def act(self, context: Context) -> Work:
        return jobs.reroll(context, *self.chosen())


class Revert(OnEntry):
    """Put this entry back as it is in the file"""

    bl_idname, bl_label = "puzzle_rooms.browser_revert", "Revert Entry"

    def act(self, context: Context) -> None:
        session, index = self.chosen()
        session.put(index, session.originals.get(index, session.entries[index]))
        if session.row_of(index, context):
            del session.links[index]  # the room stays, but no longer speaks for the entry


class Place(OnEntry):
    """Prove this entry, and build it as a room from the 3D cursor"""

    bl_idname, bl_label, bl_options = "puzzle_rooms.browser_place", "Place Entry", {"UNDO"}
    changes_scene = True

    def act(self, context: Context) -> Work:
        return jobs.place(context, *self.chosen())


class ShowRoom(OnEntry):
    """Select and frame this entry's room"""

    bl_idname, bl_label, bl_options = "puzzle_rooms.browser_show", "Show Room", {"UNDO"}
    changes_scene = True

    def act(self, context: Context) -> None:
        session, index = self.chosen()
        row = session.row_of(index, context)
        if not row or not (room := Census(context.scene).find(row.uid)):
            raise SceneError(f"{session.entries[index].name} is not placed")
        show(context, [room])


class Copy(OnEntry):
    """Copy this entry's board as a short text, which Paste Board and verify read"""

    bl_idname, bl_label = "puzzle_rooms.browser_copy", "Copy Board"

    def act(self, context: Context) -> Outcome:
        session, index = self.chosen()
        entry = session.current(index, context)
        context.window_manager.clipboard = board_text(entry.puzzle)
        return Outcome(f"Copied the board of {entry.name}")


CLASSES = (BrowsePack, Reload, Close, Save, Verify, Reroll, Revert, Place, ShowRoom, Copy)
