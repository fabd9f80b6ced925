"""What Check Level last found in each level. The panel and the overlay only draw it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import bpy
from bpy.app.handlers import persistent
from bpy.types import Object, Scene

from ....solver_core.levels.player import Point
from ....solver_core.levels.proof.result import Proof, Waypoint
from ...common.state import State, Until
from ...rooms.level import level_of
from ...rooms.room import Room


class Finding(NamedTuple):
    """A fault, or something that the artist should know."""

    message: str
    objects: tuple[int, ...] = ()  # the session uids of what to select
    point: Point | None = None  # in the level's space
    way: tuple[Waypoint, ...] = ()

    @classmethod
    def about(cls, message: str, *objects: Object) -> "Finding":
        return cls(message, tuple(obj.session_uid for obj in objects))


class AsChecked:
    """How a level stood when it was checked, for the changes that Blender's updates do not tell by themselves."""

    def __init__(self, scene: Scene, objects: Iterable[Object]) -> None:
        self._scene = scene.session_uid
        self._unit = scene.unit_settings.scale_length
        self._names = {}  # by session uid; a name can make an object a collider, or leave it out
        self._unseen = {}  # Blender reports no change to an object that is disabled in viewports
        for obj in objects:
            self._names[obj.session_uid] = obj.name
            if not obj.visible_get():
                self._unseen[obj] = obj.name, obj.parent, obj.matrix_basis.copy()

    def differs(self, scene: Scene, updates: Iterable[bpy.types.DepsgraphUpdate]) -> bool:
        """Returns whether the scene's unit has changed, or one of the level's objects, even if it has now left it.

        Work in another scene counts too, since nothing is reported of the level meanwhile.
        """
        if scene.session_uid != self._scene or scene.unit_settings.scale_length != self._unit:
            return True
        for update in updates:
            changed = update.id.original
            name = self._names.get(changed.session_uid)
            if name and (name != changed.name or update.is_updated_transform or update.is_updated_geometry):
                return True
        try:
            return any((obj.name, obj.parent, obj.matrix_basis) != was for obj, was in self._unseen.items())
        except ReferenceError:
            return True


@dataclass
class LevelReport:
    rooms: list[int]  # the session uids of the rooms' roots; the proof numbers its puzzles by this list
    faults: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    proof: Proof | None = None  # None if a fault kept the search from starting
    gate_names: list[str] = field(default_factory=list)  # the proof numbers its gates by this list
    as_checked: AsChecked | None = None
    is_outdated: bool = False
    shown_fault: int = 0


@dataclass
class LevelReports(State):
    until = Until.UNDO
    by_level: dict[int, LevelReport] = field(default_factory=dict)  # by the session uid of its root
    being_checked: LevelReport | None = None


def report_of(root: Object) -> LevelReport | None:
    """Returns what the last check of a level found."""
    reports = LevelReports.current()
    return reports.by_level.get(root.session_uid) if reports else None


def report_for(root: Object, rooms: Sequence[Room]) -> LevelReport | None:
    """Returns what the last check of a level found, unless its list of rooms has changed since."""
    report = report_of(root)
    return report if report and report.rooms == [room.root.session_uid for room in rooms] else None


def solving_order(root: Object, rooms: Sequence[Room]) -> list[int]:
    """Returns the places of a level's rooms in the order that its last check found, or else in that of the list."""
    report = report_for(root, rooms)
    solved = report.proof.order if report and report.proof else []
    return list(dict.fromkeys([*solved, *range(len(rooms))]))


@persistent
def on_update(scene: Scene, depsgraph: bpy.types.Depsgraph) -> None:
    """Marks the reports as outdated when something in a level changes, or objects come or go."""
    reports = LevelReports.current()
    known = [*reports.by_level.values(), reports.being_checked] if reports else []
    fresh = [report for report in known if report and not report.is_outdated]
    may_change_any = bool(fresh) and any(map(_may_change_a_level, depsgraph.updates))
    for report in fresh:
        if may_change_any or (report.as_checked and report.as_checked.differs(scene, depsgraph.updates)):
            report.is_outdated = True


def _may_change_a_level(update: bpy.types.DepsgraphUpdate) -> bool:
    changed = update.id.original
    if isinstance(changed, Object):
        if not (update.is_updated_transform or update.is_updated_geometry):
            return False  # before `users_collection`, which searches the file
        return bool(level_of(changed) or changed.users_collection != (bpy.context.scene.collection,))
    return isinstance(changed, bpy.types.Collection)
