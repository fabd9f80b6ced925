"""What the panels draw about the scene's rooms, worked out once after each change."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

import bpy
from bpy.app.handlers import persistent
from bpy.types import Context

from ...solver_core.errors import PuzzleError
from ...solver_core.packs.puzzle import Puzzle
from ..common.state import State, Until
from ..levels.checking.report import solving_order
from ..rooms.changes.protection import finding_protection
from ..rooms.level import Level
from ..rooms.rest_poses import PlayedRoom
from ..rooms.room import PUZZLE, Room
from ..rooms.scene_index import SceneIndex
from . import viewport
from .gradual import Gradual
from .properties import settings_of
from .renaming import follow_root_name
from .sidebar import SidebarView

Value = TypeVar("Value")


class RoomRow(NamedTuple):
    """One room as the list shows it. It holds no Blender data, which undo would invalidate."""

    uid: int
    name: str
    puzzle: Puzzle | None
    trouble: str  # why its verdict cannot be shown
    keep: bool
    root_name: str

    @classmethod
    def of(cls, room: Room) -> "RoomRow":
        uid = room.root.session_uid
        keep = room.metadata.keep
        try:
            puzzle = room.puzzle
        except PuzzleError as error:
            return cls(uid, room.root.name, None, str(error), keep, room.root.name)
        proven = room.is_proven and puzzle.verdict
        trouble = "" if proven else "Not proven yet; press Verify"
        return cls(uid, puzzle.id or room.root.name, puzzle, trouble, keep, room.root.name)

    @property
    def rating(self) -> str:
        """The length and the stars, or why there are none."""
        if self.puzzle is None or self.trouble:
            return "unproven" if self.puzzle else "damaged"
        return self.puzzle.verdict.in_brief()

    @property
    def unique(self) -> bool:
        return bool(not self.trouble and self.puzzle and self.puzzle.verdict and self.puzzle.verdict.unique)


def _in_order_of_play(rooms: Sequence[Room]) -> tuple[list[Room], dict[int, int]]:
    """Sorts each level's rooms as they are solved, within the rows that they have, and numbers them from 1."""
    rows_of = defaultdict(list)
    for row, room in enumerate(rooms):
        if room.is_in_level:
            rows_of[room.root.parent].append(row)
    listed = list(rooms)
    numbers = {}
    for root, rows in rows_of.items():
        own = [rooms[row] for row in rows]
        for number, (row, place) in enumerate(zip(rows, solving_order(root, own)), 1):
            listed[row] = own[place]
            numbers[own[place].root.session_uid] = number
    return listed, numbers


class RoomListCache(State):
    """The rows of the list, and whatever else the panels have worked out about the scene."""

    until = Until.UNDO

    def __init__(self, scene: bpy.types.Scene, only_unique: bool) -> None:
        self.key = (scene.session_uid, only_unique)
        self.scene_index = SceneIndex(scene)  # for drawing only; undo and any change of structure drop the whole cache
        rooms, self.numbers = _in_order_of_play(self.scene_index.rooms)  # the numbers, in their levels, go by uid
        self.everything = {row.uid: row for row in map(RoomRow.of, rooms)}
        self.rows = [row for row in self.everything.values() if row.unique or not only_unique]
        self.protections: dict[int, Gradual[str]] = {}
        self.charts: dict[object, Any] = {}  # by level
        self.until_moved: dict[object, object] = {}  # what panels have worked out from transforms

    @cached_property
    def places(self) -> dict[int, int]:
        return {row.uid: place for place, row in enumerate(self.rows)}

    def rows_of(self, level: Level) -> list[RoomRow]:
        """Lists the rows of a level's rooms, in the order of play."""
        uids = (room.root.session_uid for room in level.rooms(self.scene_index))
        return [self.everything[uid] for uid in sorted(uids, key=self.numbers.__getitem__)]

    def remembered(self, key: object, work_out: Callable[[], Value]) -> Value:
        """Returns a value that is worked out once, until something in the scene moves or changes."""
        if key not in self.until_moved:
            self.until_moved[key] = work_out()
        return cast("Value", self.until_moved[key])

    def protection(self, room: Room) -> str | None:
        """Says why a room is protected, as `protection` does, or returns None while that is being found out."""
        if (uid := room.root.session_uid) not in self.protections:
            self.protections[uid] = Gradual(finding_protection(room, self.scene_index))
        return self.protections[uid].advanced()

    def outlasts(self, changed: bpy.types.ID) -> bool:
        """Returns whether the rows and the scene index still hold after a change to this data-block."""
        if not isinstance(changed, bpy.types.Object):
            return not isinstance(changed, bpy.types.Scene | bpy.types.Collection)
        row = RoomRow.of(Room(changed)) if PUZZLE in changed else None
        return row == self.everything.get(changed.session_uid) and changed in self.scene_index.children[changed.parent]


def list_widget(context: Context) -> Any:
    return context.window_manager.puzzle_rooms  # type: ignore[attr-defined]


def cached_rooms(context: Context) -> RoomListCache:
    only_unique = settings_of(context).only_unique
    known = RoomListCache.current()
    if known is None or known.key != (context.scene.session_uid, only_unique):
        known = RoomListCache(context.scene, only_unique).install()
        rows = list_widget(context).rows
        names = [row.name for row in known.rows]
        if rows.keys() != names:
            rows.clear()
            for name in names:
                rows.add().name = name
    return known


def current_row(context: Context) -> RoomRow | None:
    room = viewport.active_room(context)
    return cached_rooms(context).everything.get(room.root.session_uid) if room else None


@persistent
def on_update(scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    """Forgets only what a change outdates, so that selecting and dragging cost the same with any number of rooms."""
    updates = depsgraph.updates
    known = RoomListCache.current()
    for obj in (update.id.original for update in updates):
        if isinstance(obj, bpy.types.Object) and PUZZLE in obj:
            row = known.everything.get(obj.session_uid) if known else None
            follow_root_name(Room(obj), scene, just_renamed=bool(row and row.root_name != obj.name))
    if known and not all(map(_is_selection, updates)):
        _forget_outdated(known, list(updates))


def _forget_outdated(known: RoomListCache, updates: list[bpy.types.DepsgraphUpdate]) -> None:
    if not all(known.outlasts(update.id.original) for update in updates):
        RoomListCache.drop()
    elif all(update.is_updated_transform and not update.is_updated_geometry for update in updates):
        if PlayedRoom.current():  # it moves parts at every frame, and has all this forgotten when it ends
            return
        known.protections = {uid: why for uid, why in known.protections.items() if why.value}
        known.until_moved.clear()
    else:
        known.scene_index.forget_edits()
        known.charts.clear()
        known.protections.clear()
        known.until_moved.clear()


def _is_selection(update: bpy.types.DepsgraphUpdate) -> bool:
    changed = update.is_updated_transform or update.is_updated_geometry or update.is_updated_shading
    return isinstance(update.id, bpy.types.Scene) and not changed


def _active_place(_: object) -> int:
    room = viewport.active_room(bpy.context)
    return cached_rooms(bpy.context).places.get(room.root.session_uid, -1) if room else -1


def _choose(_: object, place: int) -> None:
    """Selects and frames the room at this place in the list."""
    context = bpy.context
    known = cached_rooms(context)
    if not 0 <= place < len(known.rows) or context.mode != "OBJECT":
        return
    if room := known.scene_index.find(known.rows[place].uid):
        viewport.select(context, [room.root])
        with suppress(PuzzleError):  # a damaged room has no size
            viewport.frame(context, [room])


class RoomList(bpy.types.PropertyGroup):
    """What the list and the rest of the sidebar show. It is on the window manager, so undo leaves it alone."""

    __annotations__ = {
        "sidebar": bpy.props.PointerProperty(type=SidebarView),
        "rows": bpy.props.CollectionProperty(type=bpy.types.PropertyGroup),
        "active": bpy.props.IntProperty(name="Room", description="Select and frame", get=_active_place, set=_choose),
    }
