"""Which objects belong to which room. Blender finds an object's children by scanning the file, so this scans once."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from functools import cached_property
from math import dist
from typing import NamedTuple

import bpy
from bpy.types import ID, Collection, Object
from mathutils import Euler, Matrix, Vector

from ...solver_core.errors import PuzzleError
from ...solver_core.packs.puzzle import Puzzle
from ..common.state import State, Until
from ..kit.mesh_cache import MeshCaches
from ..kit.meshes.materials import KEY
from ..layouts.architecture.shell import SHELL
from .references import users_in_file
from .rest_poses import rest_of
from .room import PUZZLE, Room, Structure, room_of

PART = "puzzle_part"  # on an object that the add-on made: its name in the layout
ROLE = "puzzle_role"
INDEX = "puzzle_index"
BUILT = "puzzle_built"  # on a root: a BuildRecord, as JSON
OWN_COLLECTION = "puzzle_collection"  # marks a collection that was made for one room
GROUP_COLLECTION = "puzzle_shelf"  # marks the two collections that hold those
LARGE_RECORD = 150_000  # characters, which is about 1,500 parts
UNTURNED = Euler()
UNSCALED = Vector((1, 1, 1))


class BuildRecord(NamedTuple):
    """How the add-on left a room's parts, which is how it can tell what the artist has changed."""

    prefix: str = ""  # of their names
    parts: dict[str, tuple[str, list[float]]] = {}  # parent, and location + rotation + scale
    meshes: dict[str, str] = {}  # the KEY of each part's mesh or light; version 1 did not record them

    @classmethod
    def of(cls, structure: Structure) -> BuildRecord:
        """Reads the record of a room or a level. It is empty if there is none that can be read."""
        text = str(structure.root.get(BUILT))
        known = KnownRecords.get().by_root
        uid = structure.root.session_uid
        if uid not in known or known[uid][0] != text:
            known[uid] = text, cls._read(text)
        return known[uid][1]

    @classmethod
    def _read(cls, text: str) -> BuildRecord:
        try:
            prefix, parts, *meshes = json.loads(text)
            poses = {name: (parent, list(map(float, pose))) for name, (parent, pose) in parts.items()}
            return cls(str(prefix), poses, dict(*meshes))
        except (ValueError, TypeError, AttributeError, RecursionError):
            return cls()

    def store(self, structure: Structure) -> None:
        if BUILT in structure.root and self == BuildRecord.of(structure):
            return
        text = json.dumps(self, separators=(",", ":"))
        structure.root[BUILT] = text
        KnownRecords.get().by_root[structure.root.session_uid] = text, self


class KnownRecords(State):
    """The last record of each root, beside its text. Callers share a record, so none may change it."""

    until = Until.UNDO

    def __init__(self) -> None:
        self.by_root: dict[int, tuple[str, BuildRecord]] = {}


def is_large(structure: Structure) -> bool:
    """Returns whether a room has so many parts that a window would notice one pass over them."""
    return len(str(structure.root.get(BUILT))) > LARGE_RECORD


class RoomObjects(NamedTuple):
    """The objects of a room or a level."""

    root: Object
    built: BuildRecord
    parts: dict[str, Object]  # made by the add-on
    dressing: list[Object]  # everything else

    @property
    def objects(self) -> list[Object]:
        """The parts and the dressing, without the root."""
        return [*self.parts.values(), *self.dressing]

    def is_moved(self, name: str) -> bool:
        obj = self.parts[name]
        parent, pose = self.built.parts[name]
        return obj.parent != self.parts.get(parent, self.root) or _offset(obj, pose) > 1e-4

    def is_renamed(self, obj: Object) -> bool:
        """Whether a part has another name, apart from the number that Blender adds where a name is taken."""
        return not re.fullmatch(r"(\.\d+)?", obj.name.removeprefix(self.built.prefix + obj[PART]))

    def is_swapped(self, name: str) -> bool:
        """Whether a part has the mesh of another of the add-on's props."""
        data = self.parts[name].data
        return bool(data and KEY in data and data[KEY] != self.built.meshes.get(name, data[KEY]))

    def is_shell(self, obj: Object) -> bool:
        name = obj[PART]
        while name in self.built.parts and self.built.parts[name][0]:
            name = self.built.parts[name][0]
        return bool(name == SHELL)


def objects_in(collection: Collection) -> list[Object]:
    """Lists the objects of a collection and of those below it. The time of `all_objects` grows with their square."""
    return list(dict.fromkeys(obj for each in (collection, *collection.children_recursive) for obj in each.objects))


def relative_matrix(obj: Object, base: Object | None) -> Matrix:
    """The object's transform in the space of `base`.

    It does not come from `matrix_world`, which waits for an update and is coarse far from the origin.
    """
    matrix = Matrix.Identity(4)
    above = obj
    while above is not None and above != base:
        matrix = (above.matrix_parent_inverse @ above.matrix_basis if above.parent else above.matrix_basis) @ matrix
        above = above.parent
    return matrix if above == base else relative_matrix(base, None).inverted_safe() @ matrix


def world_matrix(obj: Object | None) -> Matrix:
    """The world transform, from the transforms as they are now, since Blender never updates an excluded object."""
    if obj is None:
        return Matrix.Identity(4)
    if obj.constraints or obj.parent_type != "OBJECT":
        return obj.matrix_world.copy()
    return world_matrix(obj.parent) @ relative_matrix(obj, obj.parent)


def _offset(obj: Object, pose: list[float]) -> float:
    has_deltas = obj.delta_location.length or obj.delta_rotation_euler != UNTURNED or obj.delta_scale != UNSCALED
    displaced = has_deltas or not obj.matrix_parent_inverse.is_identity
    if displaced or obj.rotation_mode != "XYZ" or len(pose) != 9:
        return 1
    return dist(rest_of(obj), pose)


def _sort_key(room: Room) -> tuple[int, bool, str]:
    """Sorts rooms as listed. A copy by Shift+D has its original's number, but not the name that the add-on gave."""
    return room.metadata.order, room.root.name != room.metadata.name, room.root.name


def original_first(room: Room) -> tuple[bool, bool, str]:
    """Sorts a room before its copies, in any scenes. Blender's copies get numbered names, and so do their parts."""
    built = BuildRecord.of(room)
    owners = (room_of(bpy.data.objects.get((built.prefix + name, None))) for name in built.parts)
    return next(filter(None, owners), room) != room, room.root.name != room.metadata.name, room.root.name


class SceneIndex:
    """Finds a scene's rooms and their objects. It lasts for one operation, since undo invalidates what it holds."""

    def __init__(self, scene: bpy.types.Scene, mesh_caches: MeshCaches | None = None) -> None:
        self.scene = scene
        self.mesh_caches = MeshCaches() if mesh_caches is None else mesh_caches
        self.checksums: dict[ID, str] = {}  # of shared meshes and lights, so that each is read once for all rooms

    def refresh(self) -> None:
        """Forgets all that was found, after objects have been made, removed or given other parents."""
        self.checksums.clear()
        for name, member in vars(SceneIndex).items():
            if isinstance(member, cached_property):
                vars(self).pop(name, None)

    def forget_edits(self) -> None:
        """Lets the index outlive changes that leave the structure of the scene alone."""
        self.checksums.clear()
        vars(self).pop("users", None)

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
        """Finds a room by its root's `session_uid`, which outlasts undo and renaming."""
        return self._by_uid.get(uid)

    @cached_property
    def puzzles(self) -> dict[Room, Puzzle]:
        """The puzzles of the rooms that are not damaged."""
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
        """Maps each root to its room's collection. One in which Shift+D left a second room stays the first one's."""
        own = (each for each in bpy.data.collections if OWN_COLLECTION in each)
        rooms = {each: [Room(obj) for obj in each.objects if PUZZLE in obj] for each in own}
        for inside in rooms.values():
            if len(inside) > 1:
                inside.sort(key=lambda room: (room.metadata.order, original_first(room)))
        return {inside[0].root: each for each, inside in rooms.items() if inside}

    @cached_property
    def users(self) -> dict[ID, set[ID]]:
        return users_in_file()

    @cached_property
    def grouped(self) -> set[Collection]:
        return {child for each in bpy.data.collections if GROUP_COLLECTION in each for child in each.children}

    def own_collection(self, structure: Structure) -> Collection | None:
        """The collection that was made for this room alone. A level has none."""
        return self._collections.get(structure.root)

    def members(self, structure: Structure) -> RoomObjects:
        """Finds what hangs on the root or lies in its collection. A room inside counts as one piece of dressing."""
        root = structure.root
        built = BuildRecord.of(structure)
        found = list(self.children[root])
        for obj in found:
            if PUZZLE not in obj:
                found += self.children[obj]
        if collection := self.own_collection(structure):
            found += self._unattached(collection, root, {root, *found}, built)
        parts = _parts_among(found, built)
        made = set(parts.values())
        return RoomObjects(root, built, parts, [obj for obj in found if obj not in made])

    def _unattached(self, own: Collection, root: Object, attached: set[Object], built: BuildRecord) -> list[Object]:
        """Finds what lies in a room's collection without hanging on any room."""
        loose = [obj for obj in objects_in(own) if obj not in attached and not room_of(obj)]
        named = {obj for obj in loose if PART in obj and _is_named(obj, built)}
        on_root = (str(obj.get(PART)) for obj in self.children[root])
        if named and not {obj[PART] for obj in named}.isdisjoint(on_root):
            # What a deleted original left behind is neither parts nor dressing of its copy.
            return [obj for obj in loose if obj not in named]
        return loose


def _parts_among(objects: list[Object], built: BuildRecord) -> dict[str, Object]:
    """Picks the object that is each built part. Duplicating one copies its marks, so several may claim to be it."""
    claims = defaultdict(list)
    for obj in objects:
        name = str(obj.get(PART))
        if name in built.parts and not _is_foreign(obj, built):
            claims[name].append(obj)

    def original_before_copies(obj: Object) -> tuple[bool, float, str]:
        _, pose = built.parts[str(obj[PART])]
        return not _is_named(obj, built), _offset(obj, pose), obj.name

    for claimants in claims.values():
        if len(claimants) > 1:
            claimants.sort(key=original_before_copies)
    return {name: claimants[0] for name, claimants in claims.items()}


def _is_named(obj: Object, built: BuildRecord) -> bool:
    return obj.name == f"{built.prefix}{obj[PART]}"


def _is_foreign(obj: Object, built: BuildRecord) -> bool:
    """Whether a part was brought from another room."""
    return not obj.name.startswith(built.prefix) and bool(re.match(r"Room\d+_", obj.name))
