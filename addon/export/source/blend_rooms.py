"""Finds the rooms of a .blend, gives each an id of its own, and says which of them an export takes."""

from collections.abc import Iterator

import bpy

from ....solver_core.errors import InputError, PuzzleError
from ....solver_core.labels import counted
from ....solver_core.packs.pack import with_unique_ids
from ....solver_core.packs.puzzle import Puzzle
from ...rooms.changes.protection import protection
from ...rooms.instances import instanced_rooms
from ...rooms.level import levels_in
from ...rooms.room import Room
from ...rooms.scene_index import SceneIndex, original_first
from ...rooms.visibility import Visibility
from ..request import ExportRequest, Result
from . import blend_files


class BlendRooms:
    """Opens the request's .blend and reads its rooms. Raises InputError if there is none to export."""

    def __init__(self, request: ExportRequest) -> None:
        blend_files.open_safely(request.source)
        self._request = request
        self.remarks: list[Result] = []
        self.indices = [SceneIndex(scene) for scene in bpy.data.scenes if not scene.library]
        self.index_of: dict[Room, SceneIndex] = {}
        self.mirrored: set[Room] = set()  # by the instance that places them
        instanced = self._find_rooms()
        sound = self._sound_rooms()
        if not request.names_rooms:
            self.remarks += self._missing_libraries()
        self._protected = {room for room in sound if room in instanced or protection(room, self.index_of[room])}
        blend_files.settle_overrides()
        self.puzzles = self._named_puzzles(sound)
        self.wanted = list(filter(self._is_wanted, self.puzzles))  # exported unless ids are given
        self._check_some_are_wanted()
        self.remarks += self._notes_on_wanted()
        self._hide_with_their_collections()

    def _find_rooms(self) -> set[Room]:
        """Fills `index_of` and `mirrored`, and returns the rooms that an instance of a collection shows."""
        instanced = {}
        for scene_index in self.indices:
            instanced.update(instanced_rooms(scene_index.scene.objects))
        for room, placement in instanced.items():
            self.index_of[room] = self.indices[0]
            if placement.is_negative and not room.root.visible_get():
                self.mirrored.add(room)
        for scene_index in self.indices:
            self.index_of.update(dict.fromkeys(scene_index.rooms, scene_index))
        return set(instanced)

    def _sound_rooms(self) -> list[Room]:
        """Lists the rooms whose packs can be read. One that cannot is a failure, if it may have been asked for."""
        request = self._request
        sound = []
        for room in self.index_of:
            try:
                room.pack  # noqa: B018
                sound.append(room)
            except PuzzleError as error:
                if not request.only and (not request.roots or room.root.name in request.roots):
                    self.remarks.append(Result("failed", room.root.name, (str(error),)))
        return sound

    def _missing_libraries(self) -> Iterator[Result]:
        """Yields a failure for each lost file from which a scene may be meant to have rooms."""
        for scene_index in self.indices:
            scene = scene_index.scene
            blocks = (*scene.collection.children_recursive, *scene.objects)
            for library in {block.library for block in blocks if block.is_missing}:
                yield Result("failed", library.filepath, ("this library is missing, and so is any room in it",))

    def _named_puzzles(self, rooms: list[Room]) -> dict[Room, Puzzle]:
        """Gives each room's puzzle under a unique id, with the protected rooms first."""
        by_claim = sorted(rooms, key=self._claim_to_id)
        named = dict(zip(by_claim, with_unique_ids([room.puzzle for room in by_claim])))
        return {room: named[room] for room in sorted(rooms, key=lambda room: room not in self._protected)}

    def _claim_to_id(self, room: Room) -> tuple[object, ...]:
        """Sorts first a room that is exported, then an original before its copies, then a protected room."""
        is_candidate = room not in self._protected
        is_left_out = is_candidate and not self._request.output.candidates
        is_copy, *tie_breaks = original_first(room)
        return is_left_out, is_copy, is_candidate, tie_breaks

    def _is_wanted(self, room: Room) -> bool:
        if self._request.roots:
            return room.root.name in self._request.roots
        return room in self._protected or self._request.output.candidates

    def _check_some_are_wanted(self) -> None:
        if self.wanted or self._request.only:
            return
        if self.remarks:
            cause = ": ".join((self.remarks[0].name, *self.remarks[0].problems))
        elif self.puzzles:
            cause = "every room is a mere candidate; mark some Keep, or export candidates too (--candidates)"
        else:
            cause = "it holds no room"
        raise InputError(f"{self._request.source}: {cause}")

    def _notes_on_wanted(self) -> Iterator[Result]:
        left_out = len(self.puzzles) - len(self.wanted)
        if left_out and not self._request.names_rooms:
            yield Result("note", f"left out {counted(left_out, 'candidate')}")
        for room in self.wanted:
            name = self.puzzles[room].id
            if room.puzzle.id not in ("", name):
                yield Result("note", f"{room.root.name} is exported as {name}, because another room has its id")

    def _hide_with_their_collections(self) -> None:
        """Hides each object that a collection hides, since the objects of a room or level leave their collections."""
        families = [scene_index.members(room) for room, scene_index in self.index_of.items()]
        for scene_index in set(self.index_of.values()):
            families += [level.members(scene_index) for level in levels_in(scene_index.scene)]
        visibility = Visibility()
        hidden = [obj for members in families for obj in visibility.hidden(members)]
        for obj in hidden:
            obj.hide_render = True
