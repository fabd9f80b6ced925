"""A level is an Empty whose children are rooms, in the order of the list, and the parts that join them."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

import bpy
from bpy.types import Collection, Object

from ...solver_core.errors import InputError
from ...solver_core.levels.plans.branching import Branching
from ..layouts.architecture.walls import Area
from ..layouts.plans.base import FINISH, SPAWN
from ..settings.level import BRANCHING, Plan
from .room import LEVEL, Room, Structure, room_of
from .scene_index import PART, RoomObjects, SceneIndex, original_first

LEVEL_COLLECTION = "puzzle_level_collection"  # marks the collection that holds a level and its rooms' collections
PLAIN_VERSION = 1
VERSION = 2  # of a level with gates or optional rooms, which an earlier release would misread


@dataclass(frozen=True)
class LevelData:
    """What the root of a level stores, as JSON."""

    version: int = PLAIN_VERSION
    plan: str = "placed"
    settings: dict[str, int] = field(default_factory=dict)  # of the plan, if it has any
    laid_as: str = ""  # with `shapes`, as in a Plan
    shapes: str = ""
    rooms: int = 0  # how many were joined
    arranged: str = ""  # a checksum of what decided where the rooms stand
    styled: str = ""  # and of the look that its parts have
    bounds: list[float] = field(default_factory=list)  # of an Area, in its own space
    floors: dict[str, list[float]] = field(default_factory=dict)  # the Area of each piece of the way, as it was laid
    sealed: list[int] = field(default_factory=list)  # the places of the rooms that open the plan's gates


@dataclass(frozen=True)
class Level(Structure):
    """Rooms in a scene, and the architecture that joins them."""

    @property
    def data(self) -> LevelData:
        """What the root stores. If that cannot be read, the level leaves its rooms where they stand."""
        try:
            stored = dict(json.loads(self.root[LEVEL]))
            default = asdict(LevelData())
        except (ValueError, TypeError, RecursionError):
            return LevelData()
        return LevelData(**{key: stored[key] for key in default if type(stored.get(key)) is type(default[key])})

    def store(self, **changes: object) -> None:
        self.root[LEVEL] = json.dumps(asdict(replace(self.data, **changes)))  # type: ignore[arg-type]

    @property
    def plan(self) -> Plan:
        """The stored plan. Settings that cannot be read take their defaults."""
        data = self.data
        try:
            settings = Branching.read(data.settings)[0]
        except InputError:
            settings = Branching()
        return Plan(data.plan, settings, data.laid_as, data.shapes)

    def store_plan(self, plan: Plan) -> None:
        settings = plan.settings.to_json() if BRANCHING in (plan.name, plan.laid_as) else {}
        self.store(plan=plan.name, settings=settings, laid_as=plan.laid_as, shapes=plan.shapes)

    @property
    def bounds(self) -> Area | None:
        return Area(*self.data.bounds) if len(self.data.bounds) == len(Area._fields) else None

    @property
    def floors(self) -> dict[str, Area]:
        stored = self.data.floors.items()
        return {name: Area(*area) for name, area in stored if isinstance(area, list) and len(area) == len(Area._fields)}

    @property
    def collection(self) -> Collection:
        return max(self.root.users_collection, key=lambda each: LEVEL_COLLECTION in each)

    @property
    def is_remnant(self) -> bool:
        """Whether this is a bare root, which Blender brought along with a room that was appended or linked alone."""
        if any(LEVEL_COLLECTION in each for each in self.root.users_collection):
            return False
        return not any(obj.get(PART) in (SPAWN, FINISH) for obj in self.root.children_recursive)

    def rooms(self, scene_index: SceneIndex) -> list[Room]:
        return [room for room in scene_index.rooms if room.root.parent == self.root]

    def members(self, scene_index: SceneIndex) -> RoomObjects:
        """Finds the level's parts, and as dressing what hangs on it or lies in its collection and is no room's."""
        members = scene_index.members(self)
        holders = [self.collection] if LEVEL_COLLECTION in self.collection else []
        own = {self.root, *members.parts.values()}
        of_rooms = set(map(scene_index.own_collection, self.rooms(scene_index)))
        for holder in holders:
            holders += [child for child in holder.children if child not in of_rooms]
        found = dict.fromkeys([*members.dressing, *(obj for holder in holders for obj in holder.objects)])
        others = (obj for obj in found if obj not in own and not room_of(obj))
        # Shift+D leaves a second level in the same collection.
        return members._replace(dressing=[obj for obj in others if level_of(obj) in (None, self)])

    @property
    def is_from_newer_release(self) -> bool:
        return self.data.version > VERSION


def keys_of(rooms: Sequence[Room]) -> list[str]:
    """Returns the keys of a level's rooms. A copy by Shift+D, which has its original's, counts as having none."""
    holders = defaultdict(list)
    for room in rooms:
        holders[room.metadata.key].append(room)
    holders.pop("", None)
    keys = {min(alike, key=original_first) if alike[1:] else alike[0]: key for key, alike in holders.items()}
    return [keys.get(room, "") for room in rooms]


def level_of(obj: Object | None) -> Level | None:
    """The level that an object is the root of, or hangs on."""
    while obj is not None and LEVEL not in obj:
        obj = obj.parent
    return None if obj is None else Level(obj)


def levels_in(scene: bpy.types.Scene) -> list[Level]:
    """Lists the scene's levels by name."""
    levels = (Level(obj) for obj in scene.objects if LEVEL in obj)
    return sorted((level for level in levels if not level.is_remnant), key=lambda level: level.root.name)
