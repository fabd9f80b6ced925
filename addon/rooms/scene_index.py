"""Which objects belong to which room. Blender finds an object's children by scanning the file, so this scans once."""

from __future__ import annotations

import json
from collections import defaultdict
from functools import cached_property
from math import dist
from typing import NamedTuple

import bpy
from bpy.types import Collection, Object

from ...solver_core.errors import PuzzleError
from ...solver_core.packs.puzzle import Puzzle
from ..kit.mesh_cache import MeshCaches
from .rest_poses import rest_of
from .room import PUZZLE, Room, room_of

PART = "puzzle_part"  # on an object that the add-on made: its name in the layout
ROLE, INDEX = "puzzle_role", "puzzle_index"
BUILT = "puzzle_built"  # on a root: a Built, as JSON
OWN_COLLECTION = "puzzle_collection"  # marks a collection that was made for one room
GROUP_COLLECTION = "puzzle_shelf"  # marks the two collections that hold those


class BuildRecord(NamedTuple):
    """How the add-on left a room's parts, which is how it can tell what the artist has changed."""

    prefix: str = ""  # of their names
    parts: dict[str, tuple[str, list[float]]] = {}  # parent, and location + rotation + scale

    @classmethod
    def of(cls, room: Room) -> BuildRecord:
        try:
            prefix, parts = json.loads(room.root[BUILT])
            return cls(str(prefix), {name: (parent, list(map(float, pose))) for name, (parent, pose) in parts.items()})
        except (KeyError, ValueError, TypeError, AttributeError, RecursionError):
            return cls()

    def store(self, room: Room) -> None:
        room.root[BUILT] = json.dumps(self, separators=(",", ":"))


class RoomObjects(NamedTuple):
    root: Object
    built: BuildRecord
    parts: dict[str, Object]  # made by the add-on
    dressing: list[Object]  # everything else

    @property
    def objects(self) -> list[Object]:
        """All but the root."""
        return [*self.parts.values(), *self.dressing]

    def is_moved(self, name: str) -> bool:
        obj, (parent, pose) = self.parts[name], self.built.parts[name]
        return obj.parent != self.parts.get(parent, self.root) or _offset(obj, pose) > 1e-4


def _offset(obj: Object, pose: list[float]) -> float:
    displaced = obj.delta_location.length or not obj.matrix_parent_inverse.is_identity
    if displaced or obj.rotation_mode != "XYZ" or len(pose) != 9:
        return 1
    return dist(rest_of(obj), pose)


def _sort_key(room: Room) -> tuple[int, bool, str]:
    """A copy by Shift+D has its original's number, but not the name that the add-on gave."""
    return room.metadata.order, room.root.name != room.metadata.name, room.root.name


class SceneIndex:
    """Lasts for one operation, since undo invalidates what it remembers."""

    def __init__(self, scene: bpy.types.Scene, mesh_caches: MeshCaches | None = None) -> None:
        self.scene, self.mesh_caches = scene, MeshCaches() if mesh_caches is None else mesh_caches

    @cached_property
    def rooms(self) -> list[Room]:
        rooms = [Room(obj) for obj in self.scene.objects if PUZZLE in obj]
        return sorted(rooms, key=_sort_key)

    @property
    def next_order(self) -> int:
        return 1 + max((room.metadata.order for room in self.rooms), default=0)

    @cached_property
    def _by_uid(self) -> dict[int, Room]:
        return {room.root.session_uid: room for room in self.rooms}

    def find(self, uid: int) -> Room | None:
        """By its root's `session_uid`, which outlasts undo and renaming."""
        return self._by_uid.get(uid)

    @cached_property
    def puzzles(self) -> dict[Room, Puzzle]:
        """Of the rooms that are not damaged."""
        found = {}
        for room in self.rooms:
            try:
                found[room] = room.puzzle
            except PuzzleError:
                continue
        return found

    @cached_property
    def children(self) -> dict[Object | None, list[Object]]:
        children = defaultdict(list)
        for obj in bpy.data.objects:
            children[obj.parent].append(obj)
        return children

    @cached_property
    def _collections(self) -> dict[Object, Collection]:
        """Shift+D leaves a second room in a collection, which stays the first one's."""
        own = (each for each in bpy.data.collections if OWN_COLLECTION in each)
        rooms = {each: [Room(obj) for obj in each.objects if PUZZLE in obj] for each in own}
        return {min(inside, key=_sort_key).root: each for each, inside in rooms.items() if inside}

    @cached_property
    def grouped(self) -> set[Collection]:
        return {child for each in bpy.data.collections if GROUP_COLLECTION in each for child in each.children}

    def own_collection(self, room: Room) -> Collection | None:
        return self._collections.get(room.root)

    def members(self, room: Room) -> RoomObjects:
        """What hangs on the root or lies in its collection. A room inside another counts as one piece of dressing."""
        found = list(self.children[room.root])
        for obj in found:
            found += self.children[obj] * (PUZZLE not in obj)
        if collection := self.own_collection(room):
            attached = {room.root, *found}
            found += [obj for obj in collection.all_objects if obj not in attached and not room_of(obj)]
        built, claims = BuildRecord.of(room), defaultdict(list)
        for obj in found:
            if (name := str(obj.get(PART))) in built.parts:
                claims[name].append(obj)
        # Duplicating an object copies its marks. The original has its name still, or else is nearest to its place.
        parts = {
            name: min(
                objs, key=lambda obj: (obj.name != built.prefix + name, _offset(obj, built.parts[name][1]), obj.name)
            )
            for name, objs in claims.items()
        }
        made = set(parts.values())
        return RoomObjects(room.root, built, parts, [obj for obj in found if obj not in made])
