"""The rooms that a request names, from a pack or from a .blend."""

from collections.abc import Iterator
from pathlib import Path

import bpy
from bpy.types import Object, Scene

from ....solver_core.errors import InputError, PuzzleError, about
from ....solver_core.fields import Json
from ....solver_core.generation.batch import slots_of
from ....solver_core.labels import counted
from ....solver_core.packs.pack import with_unique_ids
from ....solver_core.packs.puzzle import EXPORT, Puzzle
from ...common.quiet import quiet
from ...render.cameras import best_camera, loose_cameras, standing_in
from ...rooms.changes.protection import protection
from ...rooms.instances import instanced_rooms
from ...rooms.level import levels_in
from ...rooms.room import PUZZLE, Room
from ...rooms.scene_index import SceneIndex, original_first
from ...rooms.visibility import Visibility
from ..names import file_stems
from ..request import ExportRequest, Result, RoomItem
from . import blend_files
from .digest import Digests, digest

HOLDER = "Puzzle Room to Export"  # the collection in a room's own file
ROOT = "root"
MIRRORED = "mirrored"  # on it: the room's root, and whether an instance shows the room mirrored
LOOSE_CAMERA = "loose_camera"  # and a camera that only stands in the room


class RoomSource:
    """Raises if the request is bad, before anything is written."""

    def __init__(self, request: ExportRequest) -> None:
        blend_files.reset()
        self.digests = Digests()
        self.rooms: dict[str, tuple[Room, SceneIndex]] = {}  # by id
        self._mirrored: set[Room] = set()  # by the instance that places them
        self.imposed: dict[str, Json] = {}  # by id: the look values that a room's level gives it
        self.remarks: list[Result] = []
        self._loose_cameras: dict[Scene, list[Object]] = {}
        if request.pack:
            puzzles = wanted = list(request.pack.puzzles)
            notes = [request.pack.notes] * len(puzzles)
        else:
            puzzles, wanted = self._read_blend(request)
            notes = [self.rooms[puzzle.id][0].pack.notes for puzzle in puzzles]
        self.stems = file_stems(puzzle.id for puzzle in puzzles)
        with about(request.source):
            if unknown := [name for name in request.only if name not in self.stems]:
                raise InputError(f"no puzzle has the id {unknown[0]!r}")
            ids = set(request.only or (puzzle.id for puzzle in wanted))
            items = [
                RoomItem(puzzle, own, self.stems[puzzle.id]) for puzzle, own in zip(puzzles, notes) if puzzle.id in ids
            ]
            slots = slots_of(max(len(items), request.shard[1]), *request.shard)  # shards may outnumber them
        self.chosen = items  # by all shards together
        self.items = items[slots.start - 1 : slots.stop - 1]
        # In a whole export, the files of a room that is a candidate again are left over.
        self.stems = {each.id: self.stems[each.id] for each in puzzles if each.id in ids or request.names_rooms}
        kit = blend_files.load_kit(request)
        output = request.output
        options = output.engine, output.suffixes, output.animate, output.lights, output.video
        self._shared = digest(
            (_product(), bpy.app.version, options, output.renders and request.preview, request.max_states),
            (sorted(request.look.items()), kit and self.digests.of([kit])),
        )

    def _read_blend(self, request: ExportRequest) -> tuple[list[Puzzle], list[Puzzle]]:
        """The puzzles of all rooms, and of those that are exported unless ids are given."""
        blend_files.open_safely(request.source)
        indices = [SceneIndex(scene) for scene in bpy.data.scenes if not scene.library]
        found = {room: scene_index for scene_index in indices for room in scene_index.rooms}
        instanced = {room: at for each in indices for room, at in instanced_rooms(each.scene.objects).items()}
        found = dict.fromkeys(instanced, indices[0]) | found if instanced else found
        self._mirrored = {room for room, at in instanced.items() if at.is_negative and not room.root.visible_get()}
        sound = []
        for room in found:
            try:
                room.pack  # noqa: B018
                sound.append(room)
            except PuzzleError as error:
                if not request.only and (not request.roots or room.root.name in request.roots):
                    self.remarks.append(Result("failed", room.root.name, (str(error),)))
        if not request.names_rooms:
            self.remarks += [remark for scene_index in indices for remark in _out_of_reach(scene_index)]
        protected = {room for room in sound if room in instanced or protection(room, found[room])}
        blend_files.settle_overrides()
        claims = {room: original_first(room) for room in sound}

        def claim(room: Room) -> tuple[object, ...]:
            """An id goes to a room that is exported, then to an original before its copies, then to a kept one."""
            is_candidate = room not in protected
            return is_candidate and not request.output.candidates, claims[room][0], is_candidate, claims[room]

        by_claim = sorted(sound, key=claim)
        named = dict(zip(by_claim, with_unique_ids([room.puzzle for room in by_claim])))
        sound.sort(key=lambda room: room not in protected)
        puzzles = {room: named[room] for room in sound}
        self.rooms = {puzzle.id: (room, found[room]) for room, puzzle in puzzles.items()}
        if request.roots:
            chosen = [room for room in sound if room.root.name in request.roots]
        else:
            chosen = [room for room in sound if room in protected or request.output.candidates]
        if not chosen and not request.only:
            unkept = "every room is a mere candidate; mark some Keep, or export candidates too (--candidates)"
            told = [": ".join((each.name, *each.problems)) for each in self.remarks]
            cause = told[0] if told else unkept if sound else "it holds no room"
            raise InputError(f"{request.source}: {cause}")
        if len(chosen) < len(sound) and not request.names_rooms:
            self.remarks.append(Result("note", f"left out {counted(len(sound) - len(chosen), 'candidate')}"))
        self.remarks += [
            Result("note", f"{room.root.name} is exported as {puzzles[room].id}, because another room has its id")
            for room in chosen
            if room.puzzle.id not in ("", puzzles[room].id)
        ]
        _hide_with_their_collections(found)
        if request.output.renders and request.preview.own_camera:
            self._loose_cameras = {each.scene: loose_cameras(each.scene) for each in indices}
        return list(puzzles.values()), [puzzles[room] for room in chosen]

    def stamped(self, item: RoomItem) -> RoomItem:
        entry = {key: value for key, value in item.puzzle.entry.items() if key != EXPORT}
        objects = self.digests.of(self._objects(item)) if self.rooms else ""
        mirrored = self.rooms and self.rooms[item.puzzle.id][0] in self._mirrored
        look = self.imposed.get(item.puzzle.id, {})
        return item._replace(
            stamp=digest(self._shared, entry, item.notes, item.stem, objects, mirrored, look), look=look
        )

    def set_aside(self, item: RoomItem, path: Path) -> RoomItem:
        """Gives a room of a .blend a file to itself, so that its cost does not grow with the level around it."""
        if not self.rooms:
            return item
        return item._replace(blend=self.write_alone(self._objects(item), path, self._loose_camera(item)))

    def camera_of(self, item: RoomItem) -> Object | None:
        """The artist's, through which the room's preview looks."""
        return best_camera(self._objects(item))

    def write_alone(self, objects: list[Object], path: Path, loose_camera: Object | None = None) -> Path:
        """The first object is the root."""
        holder = bpy.data.collections.new(HOLDER)
        holder[ROOT] = objects[0]
        holder[MIRRORED] = Room(objects[0]) in self._mirrored
        if loose_camera:
            holder[LOOSE_CAMERA] = loose_camera
        for obj in objects:
            holder.objects.link(obj)
        with quiet():
            bpy.data.libraries.write(str(path), {holder}, path_remap="ABSOLUTE")
        holder.name = path.stem  # removing it would scan the whole file
        return path

    def _objects(self, item: RoomItem) -> list[Object]:
        """The root, then all that belongs to it, down into the rooms that stand inside it, and its loose camera."""
        room, scene_index = self.rooms[item.puzzle.id]
        found = scene_index.members(room).objects
        for obj in found:
            if PUZZLE in obj:
                found += scene_index.members(Room(obj)).objects
        found += filter(None, [self._loose_camera(item)])
        return [room.root, *sorted(set(found), key=lambda obj: obj.name_full)]

    def _loose_camera(self, item: RoomItem) -> Object | None:
        """None if the room has a camera of its own, or is only seen through an instance."""
        room, scene_index = self.rooms[item.puzzle.id]
        cameras = self._loose_cameras.get(scene_index.scene)
        if not cameras or room not in scene_index.rooms or best_camera(scene_index.members(room).dressing):
            return None
        return best_camera(standing_in(room, cameras))


def _hide_with_their_collections(rooms: dict[Room, SceneIndex]) -> None:
    """Hides each object that a collection hides, since the objects of a room or a level leave their collections."""
    visibility = Visibility()
    families = [scene_index.members(room) for room, scene_index in rooms.items()]
    families += [level.members(each) for each in set(rooms.values()) for level in levels_in(each.scene)]
    for obj in [obj for members in families for obj in visibility.hidden(members)]:
        obj.hide_render = True


def _out_of_reach(scene_index: SceneIndex) -> Iterator[Result]:
    """Rooms that the scene may be meant to have, and that cannot be exported from this file."""
    scene = scene_index.scene
    for library in {each.library for each in (*scene.collection.children_recursive, *scene.objects) if each.is_missing}:
        yield Result("failed", library.filepath, ("this library is missing, and so is any room in it",))


def _product() -> str:
    """The code itself, which a version number only stands for."""
    package = Path(__file__).parents[3]
    files = sorted(file for folder in ("addon", "solver_core") for file in (package / folder).rglob("*.py"))
    return digest(*(file.read_bytes() for file in files))
