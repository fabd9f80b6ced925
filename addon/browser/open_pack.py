"""The open pack. It lives in Python alone, so it outlasts undo and the loading of another .blend."""

import json
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import bpy
from bpy.types import Context

from ...solver_core.fields import Json
from ...solver_core.packs.listing import Entry, PackSource
from ...solver_core.packs.puzzle import Puzzle
from ...solver_core.packs.reading import Reader
from ..common.state import State, Until
from ..jobs.analysis_state import pane_named
from ..rooms.room import SceneError
from ..window.room_list import RoomRow, cached_rooms
from . import drafts

PANE = "entry"  # the analysis of the highlighted entry
NO_PACK = "No pack is open; use Browse Pack first"


class Link(NamedTuple):
    """Ties a placed entry to its room, which speaks for it from then on."""

    uid: int
    name: str  # of the room when it was placed; it differs from the entry's if another room had that
    saved: Json  # the room's puzzle when the entry last agreed with it


@dataclass
class OpenPack(State):
    until = Until.UNREGISTER
    reader: Reader
    source: PackSource
    entries: list[Entry]
    active: int = 0
    originals: dict[int, Entry] = field(default_factory=dict)  # as in the file, for those that have changed since
    links: dict[int, Link] = field(default_factory=dict)
    shown: list[int] = field(default_factory=list)  # the entries that pass the filter
    _filter: tuple[str, bool] = ("", False)
    _is_filtered: bool = False  # `shown` is up to date

    def close(self) -> None:
        pane_named(PANE).clear()

    def put(self, index: int, entry: Entry) -> None:
        before = self.entries[index]
        self.entries[index] = entry
        self._is_filtered = False
        if self.originals.setdefault(index, before).text == entry.text:
            del self.originals[index]
        if _boards_differ(before, entry):
            self.keep_draft()

    def keep_draft(self) -> None:
        """Stores the entries with new boards as a draft. A changed verdict is left out, as it can be proven again."""
        changed = ((index, self.entries[index], original) for index, original in self.originals.items())
        drafts.store(self.source, {index: now for index, now, was in changed if _boards_differ(now, was)})

    def recover_draft(self) -> None:
        for index, entry in drafts.recover(self.source).items():
            self.originals[index] = self.entries[index]
            self.entries[index] = entry

    def discard_draft(self) -> None:
        drafts.store(self.source, {})

    def filter(self, words: str, only_flawed: bool) -> None:
        is_new = self._filter != (words, only_flawed)
        if is_new or not self._is_filtered:
            self._filter = (words, only_flawed)
            self._is_filtered = True
            words = words.strip().lower()
            self.shown = [
                index
                for index, entry in enumerate(self.entries)
                if (entry.is_flawed or not only_flawed) and entry.matches(words)
            ]
        if is_new and self.shown and self.active not in self.shown:  # the buttons act on what is in sight
            self.active = self.shown[0]

    def row_of(self, index: int, context: Context) -> RoomRow | None:
        """Returns the entry's room, while that is in the scene."""
        link = self.links.get(index)
        return cached_rooms(context).everything.get(link.uid) if link else None

    def changed_row(self, index: int, context: Context) -> RoomRow | None:
        """Returns the entry's room, if that was re-rolled, edited or renamed."""
        row = self.row_of(index, context)
        return row if row and row.puzzle and row.puzzle.entry != self.links[index].saved else None

    def unsaved(self, context: Context) -> set[int]:
        return self.originals.keys() | {index for index in self.links if self.changed_row(index, context)}

    def entry_now(self, index: int, context: Context) -> Entry:
        """Returns the entry as it would be saved now."""
        entry = self.entries[index]
        row = self.changed_row(index, context)
        if row is None or row.puzzle is None:
            return entry
        if row.trouble:
            return entry._replace(rating="unproven", is_flawed=True, problems=(row.trouble,))
        name = entry.name if row.puzzle.id == self.links[index].name else row.puzzle.id
        return Entry.of(name, row.puzzle.with_id(name), ())

    def link(self, index: int, uid: int, puzzle: Puzzle) -> None:
        self.links[index] = Link(uid, puzzle.id, puzzle.entry)

    def link_to_scene(self, context: Context) -> None:
        """Links entries to the rooms placed earlier: those with an entry's id that have or have had its board."""
        known = cached_rooms(context)
        rows = {row.name: row for row in known.everything.values()}
        for index, entry in enumerate(self.entries):
            if (row := rows.get(entry.name)) and row.puzzle:
                if row.puzzle.board == entry.puzzle.board:
                    self.link(index, row.uid, row.puzzle)
                elif entry.fingerprint in known.scene_index.find(row.uid).metadata.had:
                    self.link(index, row.uid, entry.puzzle.with_id(entry.name))


def _boards_differ(one: Entry, other: Entry) -> bool:
    """Compares two entries' boards exactly.

    Fingerprints would not do, since a board shares one with its mirror image.
    """
    return one.text != other.text and json.loads(one.text)["board"] != json.loads(other.text)["board"]


def require_pack() -> OpenPack:
    if (pack := OpenPack.current()) is None:
        raise SceneError(NO_PACK)
    return pack


def pack_list(context: Context) -> Any:
    """Returns the list widget's data, with a blank item for each entry shown."""
    listed = context.window_manager.puzzle_rooms_pack  # type: ignore[attr-defined]
    pack = require_pack()
    pack.filter(listed.search, listed.only_flawed)
    if len(listed.rows) > len(pack.shown):
        listed.rows.clear()
    add = listed.rows.add
    for _ in range(len(pack.shown) - len(listed.rows)):
        add()
    return listed


def _active_place(_: object) -> int:
    """Returns the place of the highlighted entry among those that are shown, or -1 if it is not shown."""
    pack = OpenPack.current()
    if pack is None:
        return -1
    place = bisect_left(pack.shown, pack.active)
    return place if pack.shown[place : place + 1] == [pack.active] else -1


def _choose(_: object, place: int) -> None:
    if (pack := OpenPack.current()) and 0 <= place < len(pack.shown):
        pack.active = pack.shown[place]


class PackList(bpy.types.PropertyGroup):
    """Backs the list widget. It is on the window manager, whose properties are neither saved nor undone."""

    __annotations__ = {
        "rows": bpy.props.CollectionProperty(type=bpy.types.PropertyGroup),
        "active": bpy.props.IntProperty(name="Entry", get=_active_place, set=_choose),
        "search": bpy.props.StringProperty(
            name="Search", description="List only ids or ratings that contain this", options={"TEXTEDIT_UPDATE"}
        ),
        "only_flawed": bpy.props.BoolProperty(name="Only Problems", description="List only entries with a problem"),
    }
