"""The rooms that a request names, from a pack or from a .blend."""

from collections.abc import Iterable
from pathlib import Path

import bpy
from bpy.types import ID, Object, Scene

from ....solver_core.errors import InputError
from ....solver_core.fields import Json
from ....solver_core.generation.batch import slots_of
from ....solver_core.packs.puzzle import EXPORT, Puzzle
from ....solver_core.packs.words import LEVEL_WORDS, ROOM_WORDS, remarks_on_words
from ...common.quiet import quiet
from ...render.cameras import best_camera, loose_cameras, standing_in
from ...rooms.room import PUZZLE, Room
from ...rooms.scene_index import SceneIndex
from ..names import file_stems
from ..request import ExportRequest, Result, RoomItem
from . import blend_files
from .blend_rooms import BlendRooms
from .digest import Digests, digest
from .loose_light import LooseLight
from .surroundings import Surroundings, write_surroundings

HOLDER = "Puzzle Room to Export"  # the collection in a room's own file
ROOT = "root"  # on the holder: the root of the room or level
MIRRORED = "mirrored"  # on the holder: whether an instance shows the room mirrored
LOOSE_CAMERA = "loose_camera"  # on the holder: a camera that only stands in the room


class RoomSource:
    """The rooms of a request. Making it raises if the request is bad, before anything is written."""

    def __init__(self, request: ExportRequest) -> None:
        blend_files.reset()
        self._request = request
        self.digests = Digests()
        self.rooms: dict[str, tuple[Room, SceneIndex]] = {}  # by id; empty for a pack
        self.imposed: dict[str, Json] = {}  # by id: the look values that a room's level gives it
        self.remarks: list[Result] = []
        self.chosen: list[RoomItem] = []  # by all shards together
        self._mirrored: set[Room] = set()  # by the instance that places them
        self._loose_cameras: dict[Scene, list[Object]] = {}
        self._surroundings = Surroundings()
        self.loose_light: dict[SceneIndex, LooseLight] = {}  # only for an engine whose scenes hold lights
        if request.pack:
            puzzles = list(request.pack.puzzles)
            wanted = [puzzle.id for puzzle in puzzles]
        else:
            puzzles, wanted = self._read_blend()
        stems = file_stems(puzzle.id for puzzle in puzzles)
        self._items = {each.id: RoomItem(each, self._notes_of(each), stems[each.id]) for each in puzzles}
        self._check_ids()
        self.choose(request.only or wanted)
        # In a whole export, the files of a room that is a candidate again are left over.
        listed = self._items.values() if request.names_rooms else self.chosen
        self.stems = {item.puzzle.id: item.stem for item in listed}
        self.remarks += self._remarks_on_words()
        self._shared_stamp = self._stamp_of_options()

    def _read_blend(self) -> tuple[list[Puzzle], list[str]]:
        """Gives the puzzles of all rooms, and the ids of those that are exported unless ids are given."""
        request = self._request
        found = BlendRooms(request)
        self.rooms = {puzzle.id: (room, found.index_of[room]) for room, puzzle in found.puzzles.items()}
        self.remarks = found.remarks
        self._mirrored = found.mirrored
        if request.output.scene_suffix:
            self.loose_light = {each: LooseLight(each) for each in found.indices}
        if request.output.renders and request.preview.own_camera:
            self._loose_cameras = {each.scene: loose_cameras(each.scene) for each in found.indices}
        return list(found.puzzles.values()), [found.puzzles[room].id for room in found.wanted]

    def _notes_of(self, puzzle: Puzzle) -> Json:
        """The keys that the puzzle's pack holds beside its puzzles."""
        pack = self._request.pack or self.rooms[puzzle.id][0].pack
        return pack.notes

    def _remarks_on_words(self) -> list[Result]:
        """Notes the words of the chosen rooms, and of their packs, that no game will show."""
        notes = []
        for item in self.chosen:
            notes += [f"{item.puzzle.id}: {remark}" for remark in remarks_on_words(item.puzzle.entry, ROOM_WORDS)]
            notes += [f"the pack's {remark}" for remark in remarks_on_words(item.notes, LEVEL_WORDS)]
        return [Result("note", note) for note in dict.fromkeys(notes)]

    def _check_ids(self) -> None:
        for name in self._request.only:
            if name not in self._items:
                raise InputError(f"{self._request.source}: no puzzle has the id {name!r}")

    def choose(self, ids: Iterable[str]) -> None:
        """Adds these rooms to those that are exported, which stay in the source's order."""
        chosen = {*ids, *(item.puzzle.id for item in self.chosen)}
        self.chosen = [item for name, item in self._items.items() if name in chosen]

    @property
    def items(self) -> list[RoomItem]:
        """This shard's run of the chosen rooms."""
        shard, shards = self._request.shard
        slots = slots_of(max(len(self.chosen), shards), shard, shards)  # shards may outnumber the rooms
        return self.chosen[slots.start - 1 : slots.stop - 1]

    def _stamp_of_options(self) -> str:
        """A digest of all that shapes every room's files alike."""
        request = self._request
        output = request.output
        kit = blend_files.load_kit(request)
        return digest(
            (_product(), bpy.app.version),
            (output.engine, output.suffixes, output.animate, output.lights, output.video),
            request.preview if output.renders else None,
            request.max_states,
            sorted(request.look.items()),
            self.digests.of([kit]) if kit else None,
        )

    def stamped(self, item: RoomItem) -> RoomItem:
        """Gives the item the look that its level imposes, and a digest of everything that shapes its files."""
        entry = {key: value for key, value in item.puzzle.entry.items() if key != EXPORT}
        look = self.imposed.get(item.puzzle.id, {})
        in_scene = None
        if self.rooms:
            room, _ = self.rooms[item.puzzle.id]
            blocks = [*self._objects(item), *self._around(item), *self._light_on(item)]
            in_scene = (self.digests.of(blocks), room in self._mirrored)
        stamp = digest(self._shared_stamp, entry, item.notes, item.stem, in_scene, look)
        return item._replace(stamp=stamp, look=look)

    def set_aside(self, item: RoomItem, path: Path) -> RoomItem:
        """Gives a room of a .blend a file to itself, so that its cost does not grow with the level around it."""
        if not self.rooms:
            return item
        room, scene_index = self.rooms[item.puzzle.id]
        if light := self.loose_light.get(scene_index):
            item = item._replace(outdoors=light.outdoors_of(room))
        return item._replace(blend=self.write_alone(self._objects(item), path, self._loose_camera(item)))

    def with_surroundings(self, item: RoomItem) -> RoomItem:
        """Gives a room that was set aside a second file, with what its own camera may see of its level."""
        around = self._around(item) if item.blend else []
        if not around:
            return item
        room, _ = self.rooms[item.puzzle.id]
        return item._replace(surroundings=write_surroundings(around, room, item.blend.with_suffix(".around.blend")))

    def _around(self, item: RoomItem) -> list[Object]:
        if not (self._request.output.renders and self._request.preview.own_camera):
            return []
        own = self._objects(item)
        camera = best_camera(own)
        return self._surroundings.around(*self.rooms[item.puzzle.id], camera, own) if camera else []

    def _light_on(self, item: RoomItem) -> list[ID]:
        """Lists the World and the loose lamps that reach a room's scene."""
        room, scene_index = self.rooms[item.puzzle.id]
        light = self.loose_light.get(scene_index)
        return [*filter(None, [light.world]), *light.lamps_on(room)] if light else []

    def camera_of(self, item: RoomItem) -> Object | None:
        """Finds the artist's camera through which the room's preview looks."""
        return best_camera(self._objects(item))

    def write_alone(self, objects: list[Object], path: Path, loose_camera: Object | None = None) -> Path:
        """Writes these objects, of which the first is the root, to a .blend of their own."""
        holder = bpy.data.collections.new(HOLDER)
        holder[ROOT] = objects[0]
        holder[MIRRORED] = any(room.root == objects[0] for room in self._mirrored)
        if loose_camera:
            holder[LOOSE_CAMERA] = loose_camera
        for obj in objects:
            holder.objects.link(obj)
        with quiet():
            bpy.data.libraries.write(str(path), {holder}, path_remap="ABSOLUTE")
        holder.name = path.stem  # removing it would scan the whole file
        return path

    def _objects(self, item: RoomItem) -> list[Object]:
        """Lists a room's root, then all that belongs to it or to rooms inside it, and its loose camera."""
        room, scene_index = self.rooms[item.puzzle.id]
        found = scene_index.members(room).objects
        for obj in found:
            if PUZZLE in obj:
                found += scene_index.members(Room(obj)).objects
        if camera := self._loose_camera(item):
            found.append(camera)
        return [room.root, *sorted(set(found), key=lambda obj: obj.name_full)]

    def _loose_camera(self, item: RoomItem) -> Object | None:
        """Finds a camera that merely stands in the room, unless it has its own or is only seen as an instance."""
        room, scene_index = self.rooms[item.puzzle.id]
        cameras = self._loose_cameras.get(scene_index.scene)
        if not cameras or room not in scene_index.rooms or best_camera(scene_index.members(room).dressing):
            return None
        return best_camera(standing_in(room, cameras))


def _product() -> str:
    """A digest of the add-on's code, which a version number only stands for."""
    package = Path(__file__).parents[3]
    files = sorted(file for folder in ("addon", "solver_core") for file in (package / folder).rglob("*.py"))
    return digest(*(file.read_bytes() for file in files))
