"""The levels that a request names: the one of `--level`, or those that a .blend holds."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import bpy
from bpy.types import Object
from mathutils import Matrix

from ....solver_core.errors import InputError, about
from ....solver_core.fields import Json
from ....solver_core.packs.puzzle import Puzzle
from ....solver_core.packs.verify import verify, wins
from ...common.steps import finished
from ...levels.checking import LevelCheck
from ...levels.plans import PLACED, Member, check_members, is_scaled, joined, layout_for
from ...rooms.building.placement import metre_in
from ...rooms.level import Level, level_of, levels_in
from ...rooms.room import Room
from ...rooms.scene_index import SceneIndex, world_matrix
from ...settings.look import Look
from ..names import distinct, file_stems
from ..request import ExportRequest, Result, RoomItem
from .digest import digest
from .rooms import RoomSource


class LevelItem(NamedTuple):
    """One level to export. It holds no Blender data, since the export empties the file."""

    name: str
    stem: str
    plan: str
    members: list[Member]  # with the matrices at which they stand
    rooms: list[RoomItem]
    problems: list[str]
    notes: list[str]
    stamp: str = ""
    blend: Path | None = None  # holds its own parts and dressing, if they are not built afresh


class LevelSource:
    """Raises if a level is bad, before anything is written. It gives the source's rooms what their level imposes."""

    def __init__(self, request: ExportRequest, source: RoomSource) -> None:
        self._request = request
        self._source = source
        self._stored: dict[str, list[Object]] = {}  # by stem: the root, and all that is the level's own
        self._taken = list(source.stems.values())
        self.contents: dict[str, dict[str, str]] = {}  # by each level's stem: its rooms' stems by their ids
        self.remarks: list[Result] = []
        with about(request.source):
            self.levels = list(self._of_flag(request.level) if request.level else self._of_file())
        source.imposed |= _imposed_on(source)
        for level in self.levels:
            for member in level.members:
                source.imposed[member.name] = member.joined

    def _of_flag(self, plan: str) -> Iterator[LevelItem]:
        request = self._request
        items = self._source.chosen
        name = request.level_name
        if not self._source.rooms and plan == PLACED:
            raise InputError("a pack does not say where its rooms stand; use a .blend, or another plan")
        if not self._source.rooms:
            yield self._level(name, plan, items, None)
            return
        items = sorted(items, key=lambda item: self._source.rooms[item.puzzle.id][0].metadata.order)
        scene_index = self._source.rooms[items[0].puzzle.id][1]
        whole = (level for level in levels_in(scene_index.scene) if self._items_of(level, scene_index) == items)
        if plan == PLACED and (level := next(whole, None)):  # as they stand, with their corridors
            yield self._stored_level(name, level, scene_index)
        else:
            yield self._level(name, plan, items, Matrix.Scale(1 / metre_in(scene_index.scene), 4))

    def _of_file(self) -> Iterator[LevelItem]:
        """Those whose rooms are all exported. What an earlier export wrote of the others stays in use."""
        source = self._source
        folder = self._request.folder
        ids = {room: name for name, (room, _) in source.rooms.items() if name in source.stems}
        for level, scene_index in _levels_of(source).items():
            name = level.root.name
            rooms = level.rooms(scene_index)
            chosen = self._items_of(level, scene_index)
            if rooms and len(chosen) == len(rooms):
                yield self._stored_level(name, level, scene_index)
            elif self._request.names_rooms and (folder / f"{(stem := self._claim_stem(name))}.json").is_file():
                self.contents[stem] = {ids[room]: source.stems[ids[room]] for room in rooms if room in ids}
                if chosen:
                    advice = "if one has moved or changed its size, export them all"
                    self.remarks.append(Result("note", f"{name} is written only with all of its rooms; {advice}"))

    def _items_of(self, level: Level, scene_index: SceneIndex) -> list[RoomItem]:
        items = {self._source.rooms[item.puzzle.id][0]: item for item in self._source.chosen}
        return [items[room] for room in level.rooms(scene_index) if room in items]

    def _stored_level(self, name: str, level: Level, scene_index: SceneIndex) -> LevelItem:
        matrix = world_matrix(level.root)
        metre = metre_in(scene_index.scene)
        if matrix.is_negative or is_scaled(matrix, metre):
            raise InputError(f"{level.root.name} is scaled or mirrored, which a level cannot be; clear its scale")
        item = self._level(name, level.data.plan, self._items_of(level, scene_index), matrix.inverted(), stands=True)
        own = level.members(scene_index)
        self._stored[item.stem] = [level.root, *sorted(own.objects, key=lambda obj: obj.name_full)]
        bpy.context.window.scene = scene_index.scene
        faults = finished(LevelCheck(level, scene_index).faults())
        return item._replace(problems=[fault.message for fault in faults])

    def _level(
        self, name: str, plan: str, items: list[RoomItem], to_level: Matrix | None, stands: bool = False
    ) -> LevelItem:
        """Unless it `stands` already, the plan puts the rooms in their places."""
        items = [item._replace(puzzle=self._proven(item.puzzle)) for item in items]
        members = [self._member(item, to_level, stands) for item in items]
        check_members(plan, members)
        members = joined(plan, members)
        notes = []
        if plan == PLACED and not stands:
            notes.append(f"{name} holds only rooms; for ways between them, use Join Rooms with the plan Placed")
        elif not stands:
            members = [each.standing_at(pose) for each, pose in zip(members, layout_for(plan, members).rooms)]
        stem = self._claim_stem(name)
        if stem != file_stems([name])[name]:
            self.remarks.append(Result("note", f"the level {name} is exported as {stem}, because its name is taken"))
        self.contents[stem] = {item.puzzle.id: item.stem for item in items}
        return LevelItem(name, stem, plan, members, items, [], notes)

    def _claim_stem(self, name: str) -> str:
        self._taken = distinct([*self._taken, file_stems([name])[name]])
        return self._taken[-1]

    def _member(self, item: RoomItem, to_level: Matrix | None, stands: bool) -> Member:
        if to_level is None:
            return Member(item.puzzle.id, item.puzzle, Look.read(self._request.look)[0])
        room = self._source.rooms[item.puzzle.id][0]
        look = Look.read(room.style.look.to_json() | self._request.look)[0]
        imposed = room.metadata.joined
        return Member(item.puzzle.id, item.puzzle, look, imposed if stands else {}, to_level @ world_matrix(room.root))

    def _proven(self, puzzle: Puzzle) -> Puzzle:
        """A solution that wins shows that it can be solved, without a search."""
        if puzzle.verdict and puzzle.verdict.solution and wins(puzzle, puzzle.entry["verdict"]["solution"]):
            return puzzle
        [checked] = verify([puzzle], max_states=self._request.max_states)
        return checked.puzzle

    def stamped(self, level: LevelItem) -> LevelItem:
        rooms = list(map(self._source.stamped, level.rooms))
        places = [[round(value, 4) for row in member.matrix.row for value in row[:]] for member in level.members]
        own = self._source.digests.of(self._stored.get(level.stem, ()))
        stamp = digest(level.name, level.stem, level.plan, [room.stamp for room in rooms], places, own, level.problems)
        return level._replace(rooms=rooms, stamp=stamp)

    def set_aside(self, level: LevelItem, folder: Path, with_rooms: bool) -> LevelItem:
        """Gives it and its rooms files of their own, if they come from a .blend. The first room has its style."""
        count = len(level.rooms) if with_rooms else 1
        source = self._source
        rooms = [source.set_aside(room, folder / f"{room.stamp}.blend") for room in level.rooms[:count]]
        objects = self._stored.get(level.stem)
        blend = source.write_alone(objects, folder / f"{level.stamp}.blend") if objects else None
        return level._replace(rooms=rooms + level.rooms[count:], blend=blend)


def _imposed_on(source: RoomSource) -> dict[str, Json]:
    """Returns the look values that their levels give the rooms, by id. A room that lacks its level is shut again."""
    joined_rooms = {name: room for name, (room, _) in source.rooms.items() if room.is_in_level}
    remnants = {root for root in {room.root.parent for room in joined_rooms.values()} if Level(root).is_remnant}
    return {
        name: _own_values(room) if room.root.parent in remnants else room.metadata.joined
        for name, room in joined_rooms.items()
    }


def _own_values(room: Room) -> Json:
    """Returns the room's own values of the settings by which its level has opened its ends."""
    return {"open_entrance": room.style.look.open_entrance, "open_exit": room.style.look.open_exit}


def _levels_of(source: RoomSource) -> dict[Level, SceneIndex]:
    """By name. One that stands only as the instance of a collection gets a scene, in which it can be checked."""
    indices = dict.fromkeys(scene_index for _, scene_index in source.rooms.values())
    levels = {level: each for each in indices for level in levels_in(each.scene)}
    for room, scene_index in source.rooms.values():
        if (level := level_of(room.root)) and level not in levels and not level.is_remnant:
            scene = bpy.data.scenes.new(level.root.name)
            scene.unit_settings.scale_length = scene_index.scene.unit_settings.scale_length
            scene.collection.children.link(level.collection)
            levels[level] = SceneIndex(scene)
    return {level: levels[level] for level in sorted(levels, key=lambda level: level.root.name)}
