"""What the panels draw about the scene's rooms, worked out once after each change."""

from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

import bpy
from bpy.app.handlers import persistent
from bpy.types import Context

from ..solver_core.errors import PuzzleError
from ..solver_core.puzzle import Puzzle
from . import viewport
from .properties import settings_of
from .rooms.census import Census
from .rooms.protection import protection
from .rooms.room import Room


class Row(NamedTuple):
    """Holds no Blender data, which undo would invalidate."""

    uid: int
    name: str
    puzzle: Puzzle | None
    trouble: str  # why its verdict cannot be shown
    keep: bool

    @classmethod
    def of(cls, room: Room) -> "Row":
        uid, keep = room.root.session_uid, room.memory.keep
        try:
            puzzle = room.puzzle
        except PuzzleError as error:
            return cls(uid, room.root.name, None, str(error), keep)
        proven = room.is_proven and puzzle.verdict
        return cls(uid, puzzle.id or room.root.name, puzzle, "" if proven else "Not proven yet; press Verify", keep)

    @property
    def unique(self) -> bool:
        return bool(not self.trouble and self.puzzle and self.puzzle.verdict and self.puzzle.verdict.unique)


class Catalogue:
    def __init__(self, scene: bpy.types.Scene, only_unique: bool) -> None:
        self.key = (scene.session_uid, only_unique)
        self.everything = {row.uid: row for row in map(Row.of, Census(scene).rooms)}
        self.rows = [row for row in self.everything.values() if row.unique or not only_unique]
        self.protections: dict[int, str] = {}
        self.until_moved: dict[object, Any] = {}  # what panels have worked out from transforms

    @cached_property
    def places(self) -> dict[int, int]:
        return {row.uid: place for place, row in enumerate(self.rows)}

    def protection(self, room: Room, scene: bpy.types.Scene) -> str:
        if (uid := room.root.session_uid) not in self.protections:
            self.protections[uid] = protection(room, Census(scene))
        return self.protections[uid]


_cached: list[Catalogue] = []


def room_list(context: Context) -> Any:
    return context.window_manager.puzzle_rooms  # type: ignore[attr-defined]


def catalogue(context: Context) -> Catalogue:
    only_unique = settings_of(context).only_unique
    if not _cached or _cached[0].key != (context.scene.session_uid, only_unique):
        _cached[:] = [Catalogue(context.scene, only_unique)]
        rows, names = room_list(context).rows, [row.name for row in _cached[0].rows]
        if rows.keys() != names:
            rows.clear()
            for name in names:
                rows.add().name = name
    return _cached[0]


def current_row(context: Context) -> Row | None:
    room = viewport.active_room(context)
    return catalogue(context).everything.get(room.root.session_uid) if room else None


@persistent
def forget(*_: Any) -> None:
    _cached.clear()


@persistent
def on_update(scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    """Dragging an object changes no row; it can only protect a room."""
    if _cached and all(update.is_updated_transform and not update.is_updated_geometry for update in depsgraph.updates):
        _cached[0].protections = {uid: why for uid, why in _cached[0].protections.items() if why}
        _cached[0].until_moved.clear()
    else:
        forget()


def _active_place(_: Any) -> int:
    room = viewport.active_room(bpy.context)
    return catalogue(bpy.context).places.get(room.root.session_uid, -1) if room else -1


def _choose(_: Any, place: int) -> None:
    context, rows = bpy.context, catalogue(bpy.context).rows
    if 0 <= place < len(rows) and context.mode == "OBJECT" and (room := Census(context.scene).find(rows[place].uid)):
        viewport.select(context, [room.root])
        with suppress(PuzzleError):  # a damaged room has no size
            viewport.frame(context, [room])


class RoomList(bpy.types.PropertyGroup):
    """What a list widget needs. It is on the window manager, so that it weighs on neither undo nor the file."""

    __annotations__ = {
        "rows": bpy.props.CollectionProperty(type=bpy.types.PropertyGroup),
        "active": bpy.props.IntProperty(name="Room", description="Select and frame", get=_active_place, set=_choose),
    }


CLASSES = (RoomList,)
