"""The levels that a request names: the one of `--level`, or those that a .blend holds."""

from collections import defaultdict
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
from ....solver_core.packs.words import Words
from ...gates.leaves import shut_gates
from ...layouts.modes import with_theme
from ...levels.checking.structure import structural_faults
from ...levels.members import level_members
from ...levels.ordering import order_for
from ...levels.plans import PLACED, Member, check_members, is_scaled, joined, layout_for, sealed_by, with_symbols
from ...rooms.building.placement import metre_in
from ...rooms.level import Level, keys_of, level_of, levels_in
from ...rooms.room import Room
from ...rooms.scene_index import SceneIndex, world_matrix
from ...rooms.words import default_level_title, level_words
from ...settings.level import Plan
from ...settings.look import Look
from .. import folder
from ..names import distinct, file_stems
from ..outdoors import Lamp
from ..request import ExportRequest, Result, RoomItem
from . import blend_files
from .digest import digest
from .loose_light import seen_from
from .restyling import imposed_after, restyle_blockouts, restyle_level
from .rooms import RoomSource


class LevelItem(NamedTuple):
    """One level to export. It holds no Blender data, since the export empties the file."""

    name: str
    stem: str
    plan: Plan
    members: list[Member]  # with the matrices at which they stand
    rooms: list[RoomItem]
    problems: list[str]
    notes: list[str]
    words: Words = {}
    arrangement: str = ""  # of a saved level: a digest of its rooms' names, places and sizes
    stamp: str = ""  # it begins with the arrangement
    blend: Path | None = None  # holds its own parts and dressing, if they are not built afresh
    lamps: tuple[Lamp, ...] = ()  # the artist's loose ones that stand in none of its rooms


class LevelSource:
    """The levels of a request. Making it raises if one is bad, and gives the rooms what their level imposes."""

    def __init__(self, request: ExportRequest, source: RoomSource) -> None:
        self._request = request
        self._source = source
        self._ids = {room: name for name, (room, _) in source.rooms.items()}
        self._stored: dict[str, list[Object]] = {}  # by stem: the root, and all that is the level's own
        self._restyled: set[Room] = set()  # with their levels
        self._taken = list(source.stems.values())
        self.contents: dict[str, dict[str, str]] = {}  # by each level's stem: its rooms' stems by their ids
        self.remarks: list[Result] = []
        with about(request.source):
            plan = Plan(request.level, request.branching)
            self.levels = [self._of_flag(plan)] if request.level else list(self._of_file())
            source.imposed |= _imposed_on(source)
            self._restyle_around_other_rooms()
        for level in self.levels:
            for member in level.members:
                source.imposed[member.name] = member.joined

    def _of_flag(self, plan: Plan) -> LevelItem:
        """Makes one level of the chosen rooms, by this plan."""
        rooms = self._source.rooms
        name = self._request.level_name
        stem = self._claim_stem(name)
        items = self._source.chosen
        if not rooms:
            if plan.name == PLACED:
                raise InputError("a pack does not say where its rooms stand; use a .blend, or another plan")
            return self._level(name, stem, plan, items, None)
        items = sorted(items, key=lambda item: rooms[item.puzzle.id][0].metadata.order)
        _, scene_index = rooms[items[0].puzzle.id]
        if plan.name == PLACED:  # rooms that are a whole level stand with its corridors
            for level in levels_in(scene_index.scene):
                if self._chosen_in(level, scene_index) == items:
                    return self._saved_level(name, stem, level, scene_index)
        return self._level(name, stem, plan, items, Matrix.Scale(1 / metre_in(scene_index.scene), 4))

    def _of_file(self) -> Iterator[LevelItem]:
        """Yields the saved levels whose rooms are all exported, and those whose earlier export no longer fits."""
        for level, scene_index in _levels_of(self._source).items():
            name = level.root.name
            rooms = level.rooms(scene_index)
            if rooms and len(self._chosen_in(level, scene_index)) == len(rooms):
                yield self._saved_level(name, self._claim_stem(name), level, scene_index)
            elif self._request.names_rooms:
                yield from self._partly_chosen(level, scene_index)

    def _partly_chosen(self, level: Level, scene_index: SceneIndex) -> Iterator[LevelItem]:
        """Keeps a level's earlier export in use. If the chosen rooms would not fit that, yields the whole level."""
        source = self._source
        name = level.root.name
        stem = self._claim_stem(name)
        earlier = folder.earlier_record(self._request, stem)
        if not earlier:
            return
        rooms = level.rooms(scene_index)
        ids = [self._ids[room] for room in rooms if room in self._ids]
        self.contents[stem] = {each: source.stems[each] for each in ids}
        held = {each.get("id") for each in earlier.get("rooms", ()) if isinstance(each, dict)}
        if not ids or len(ids) < len(rooms) or {*ids, *held}.isdisjoint(item.puzzle.id for item in source.chosen):
            return
        self._restyle(name, level, scene_index)
        if not str(earlier.get("stamp")).startswith(self._arrangement(level, scene_index)):
            reason = "its rooms have other names, places or sizes than in the last export"
            self.remarks.append(Result("note", f"{name} is exported whole, because {reason}"))
            source.choose(ids)
            yield self._saved_level(name, stem, level, scene_index)

    def _chosen_in(self, level: Level, scene_index: SceneIndex) -> list[RoomItem]:
        """Lists the level's rooms that are exported, in its order."""
        items = {self._source.rooms[item.puzzle.id][0]: item for item in self._source.chosen}
        return [items[room] for room in level.rooms(scene_index) if room in items]

    def _restyle(self, name: str, level: Level, scene_index: SceneIndex) -> None:
        bpy.context.window.scene = scene_index.scene
        with about(name):
            restyle_level(level, self._request.look, scene_index)
            rooms = set(level.rooms(scene_index))
            self._restyled |= rooms
            self._restyle_blockouts(rooms, scene_index)

    def _restyle_around_other_rooms(self) -> None:
        """Readies the rooms whose level is not exported, or that have none. They take the look when they are staged."""
        look = self._request.look
        if not (look or self._request.kit):
            return
        others = defaultdict(set)
        for room, scene_index in self._source.rooms.values():
            if room not in self._restyled:
                others[scene_index].add(room)
        for scene_index, rooms in others.items():
            bpy.context.window.scene = scene_index.scene
            self._restyle_blockouts(rooms, scene_index)
            # A room must come out as it does with its level, which makes way for another form.
            for level in {level_of(room.root) for room in rooms if room.is_in_level and look}:
                imposed = {} if level.is_remnant else imposed_after(level, look, scene_index)
                self._source.imposed |= {self._ids[room]: imposed[room] for room in rooms & imposed.keys()}

    def _restyle_blockouts(self, rooms: set[Room], scene_index: SceneIndex) -> None:
        kit = blend_files.load_kit(self._request)
        scene_index.mesh_caches.notices += restyle_blockouts(rooms, self._request.look, kit, scene_index)
        if self._request.look or kit:  # the rooms of an instanced level are known by another scene's index
            for other_index in {each for _, each in self._source.rooms.values()}:
                other_index.refresh()
        self.remarks += [Result("note", notice) for notice in scene_index.mesh_caches.notices]
        scene_index.mesh_caches.notices.clear()

    def _arrangement(self, level: Level, scene_index: SceneIndex) -> str:
        """A digest of all that the files of a saved level assume of those of its rooms."""
        assumed = []
        for room, member in zip(level.rooms(scene_index), level_members(level, scene_index)):
            if name := self._ids.get(room):
                assumed.append((name, self._source.stems.get(name), _place_of(member), sorted(member.joined.items())))
        return digest(assumed)

    def _saved_level(self, name: str, stem: str, level: Level, scene_index: SceneIndex) -> LevelItem:
        """Takes a level of the .blend as it stands, with the faults that keep it from being proven at all."""
        if level.is_from_newer_release:
            raise InputError(f"{level.root.name} was made by a newer Puzzle Rooms; update the add-on to export it")
        matrix = world_matrix(level.root)
        if matrix.is_negative or is_scaled(matrix, metre_in(scene_index.scene)):
            raise InputError(f"{level.root.name} is scaled or mirrored, which a level cannot be; clear its scale")
        shut_gates(scene_index.scene.objects)
        self._restyle(name, level, scene_index)
        items = self._chosen_in(level, scene_index)
        with about(name):
            item = self._level(name, stem, level.plan, items, matrix.inverted(), stands=True)
        members = [each._replace(key=key) for each, key in zip(item.members, keys_of(level.rooms(scene_index)))]
        if light := self._source.loose_light.get(scene_index):
            item = item._replace(lamps=seen_from(matrix.inverted(), light.lamps_between_rooms()))
        own = level.members(scene_index)
        self._stored[stem] = [level.root, *sorted(own.objects, key=lambda obj: obj.name_full)]
        faults = structural_faults(level, level_members(level, scene_index), scene_index)
        problems = [fault.message for fault in faults]
        item = item._replace(words=self._words(level.root.name, level_words(level, [each.notes for each in items])))
        return item._replace(members=members, problems=problems, arrangement=self._arrangement(level, scene_index))

    def _level(
        self, name: str, stem: str, plan: Plan, items: list[RoomItem], to_level: Matrix | None, stands: bool = False
    ) -> LevelItem:
        """Makes a level of these rooms. Unless it `stands` already, the plan puts them in their places."""
        items = [item._replace(puzzle=self._proven(item.puzzle)) for item in items]
        members = [self._member(item, to_level, stands) for item in items]
        check_members(plan.name, members)
        if not stands:
            order = order_for(plan.name, members)
            items = [items[place] for place in order]
            members = [members[place] for place in order]
        members = joined(plan, members)
        notes = []
        if plan.name == PLACED and not stands:
            notes.append(f"{name} holds only rooms; for ways between them, use Join Rooms with the plan Placed")
        elif not stands:
            layout = layout_for(plan, members)
            members = [each.standing_at(pose) for each, pose in zip(members, layout.rooms)]
            members = with_symbols(members, sealed_by(layout))
        if stem != file_stems([name])[name]:
            self.remarks.append(Result("note", f"the level {name} is exported as {stem}, because its name is taken"))
        self.contents[stem] = {item.puzzle.id: item.stem for item in items}
        words = self._words(name, level_words(None, [item.notes for item in items]))
        return LevelItem(name, stem, plan, members, items, [], notes, words=words)

    def _words(self, name: str, written: Words) -> Words:
        """Returns the words that the artist wrote for the level of this name, with a title if they have none."""
        return {"title": default_level_title(name, (self._request.original or self._request.source).stem)} | written

    def _claim_stem(self, name: str) -> str:
        """Gives a level a file stem that no room or other level has."""
        self._taken = distinct([*self._taken, file_stems([name])[name]])
        return self._taken[-1]

    def _member(self, item: RoomItem, to_level: Matrix | None, stands: bool) -> Member:
        """Describes a room for a plan. `to_level` leads from the world to the level, and is None for a pack."""
        if to_level is None:
            return Member(item.puzzle.id, item.puzzle, with_theme(item.puzzle, Look.read(self._request.look)[0]))
        room, _ = self._source.rooms[item.puzzle.id]
        look = with_theme(item.puzzle, Look.read(room.style.look.to_json() | self._request.look)[0])
        imposed = room.metadata.joined if stands else {}
        matrix = to_level @ world_matrix(room.root)
        return Member(item.puzzle.id, item.puzzle, look, imposed, matrix, optional=room.metadata.optional)

    def _proven(self, puzzle: Puzzle) -> Puzzle:
        """Gives the puzzle with a verdict that holds. A stored solution that wins spares the search."""
        if puzzle.verdict and puzzle.verdict.solution and wins(puzzle, puzzle.entry["verdict"]["solution"]):
            return puzzle
        [checked] = verify([puzzle], max_states=self._request.max_states)
        return checked.puzzle

    def stamped(self, level: LevelItem) -> LevelItem:
        """Gives the level and its rooms digests of everything that shapes their files."""
        rooms = list(map(self._source.stamped, level.rooms))
        room_stamps = [room.stamp for room in rooms]
        places = list(map(_place_of, level.members))
        own = self._source.digests.of(self._stored.get(level.stem, ()))
        wiring = [(member.key, member.optional) for member in level.members]
        named = level.name, level.stem, level.plan, level.words
        content = digest(named, room_stamps, places, own, wiring, level.problems, level.lamps)
        return level._replace(rooms=rooms, stamp=level.arrangement + content)

    def set_aside(self, level: LevelItem, scratch: Path) -> LevelItem:
        """Gives a level of a .blend a file of its own, and so each of its rooms."""
        source = self._source
        rooms = [source.set_aside(room, scratch / f"{room.stamp}.blend") for room in level.rooms]
        objects = self._stored.get(level.stem)
        blend = source.write_alone(objects, scratch / f"{digest(level.stamp)}.blend") if objects else None
        return level._replace(rooms=rooms, blend=blend)


def _place_of(member: Member) -> list[float]:
    """A room's transform in its level, rounded so that noise, even in the sign of a zero, is no change."""
    return [round(value, 4) + 0.0 for row in member.matrix.row for value in row[:]]


def _imposed_on(source: RoomSource) -> dict[str, Json]:
    """Returns the look values that their levels give the rooms, by id. A room that lacks its level is shut again."""
    joined_rooms = {name: room for name, (room, _) in source.rooms.items() if room.is_in_level}
    remnants = {root for root in {room.root.parent for room in joined_rooms.values()} if Level(root).is_remnant}
    return {
        name: _own_values(room) if room.root.parent in remnants else room.metadata.joined
        for name, room in joined_rooms.items()
    }


def _own_values(room: Room) -> Json:
    """Returns the room's own values of the settings by which its level has opened its ends and given it a symbol."""
    return {name: getattr(room.style.look, name) for name in ("open_entrance", "open_exit", "symbol")}


def _levels_of(source: RoomSource) -> dict[Level, SceneIndex]:
    """Finds the levels in order of name. One that stands only as an instance gets a scene in which to be checked."""
    levels = {}
    for scene_index in dict.fromkeys(scene_index for _, scene_index in source.rooms.values()):
        levels.update(dict.fromkeys(levels_in(scene_index.scene), scene_index))
    for room, scene_index in source.rooms.values():
        level = level_of(room.root)
        if level and level not in levels and not level.is_remnant:
            scene = bpy.data.scenes.new(level.root.name)
            scene.unit_settings.scale_length = scene_index.scene.unit_settings.scale_length
            scene.collection.children.link(level.collection)
            levels[level] = SceneIndex(scene)
    return {level: levels[level] for level in sorted(levels, key=lambda level: level.root.name)}
