"""Proves a level as it stands in the scene: a player gets from Spawn to Finish, and only by solving every room."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import bpy
from bpy.types import Object
from mathutils import Vector

from ...solver_core.interface.roles import PLAYABLE, Role
from ..common.steps import Steps
from ..kit.models.building import WALL_THICKNESS
from ..layouts.architecture.doors import DOOR
from ..layouts.modes.base import ENTRANCE
from ..layouts.modes.boards import BOARD
from ..layouts.plans.base import FINISH, SPAWN
from ..layouts.plans.hub import Hub
from ..rooms.building.placement import metre_in
from ..rooms.level import Level
from ..rooms.scene_index import PART, RoomObjects, SceneIndex, world_matrix
from .joining import level_members
from .obstacles import Obstacles, has_surface
from .plans import PLACED, corners_of, distance_to, floor_of, is_scaled, layout_for, overlaps
from .surroundings import corners_around, is_near, loose_objects
from .walk import DOWN, EYE, UP, Solids, Walk

DETOUR = 20  # how far beyond the rooms a way round them is looked for
ARM = 1.3  # from a player to a lever, or to the edge of a board
SEAM_STEP = 0.02
SEAM_REACH = 0.8  # how finely and how far beyond a doorway a gap is looked for


class Fault(NamedTuple):
    message: str
    objects: Sequence[Object]  # to select
    point: Vector | None = None  # in the level's space
    is_gap: bool = False  # a floor or a wall is missing at the point


class LevelCheck:
    def __init__(self, level: Level, scene_index: SceneIndex) -> None:
        bpy.context.view_layer.update()
        self.level = level
        self.scene_index = scene_index
        self.plan = level.data.plan
        self.rooms = level.rooms(scene_index)
        self.members = level_members(level, scene_index)
        self.own = level.members(scene_index)
        self.objects = [scene_index.members(room) for room in self.rooms]
        self.layout = layout_for(self.plan, self.members)
        self.obstacles = Obstacles(level.root)

    def faults(self, strangers: Sequence[Object] = ()) -> Steps[list[Fault]]:
        """The first kind of fault that it finds, since one kind causes the next. `strangers` may block the way."""
        if found := list(self._structure()):
            return found
        self.obstacles.add(self.layout.parts, self.own, solid_dressing=True)
        for room, objects in zip(self.rooms, self.objects):
            self.obstacles.add(room.planned_parts(), objects, solid_dressing=False)
            yield None
        obstacles = self.obstacles
        obstacles.add_ghosts(strangers)
        solids = obstacles.solids(obstacles.meshes, obstacles.boxes)
        doors = obstacles.solids((), obstacles.leaves)
        for place in range(len(self.rooms)):
            found += self._seams(place, solids)
            yield None
        found += self._doors_ajar(doors)
        found = found or (yield from self._walk(solids, doors))
        if not found and (self.plan == PLACED or self.own.dressing):  # the add-on's own walls are too high to jump
            found = yield from self._jump(solids, doors)
        if not found and obstacles.ghosts:  # nor should a player have to walk through anything
            everything = obstacles.solids(obstacles.meshes + obstacles.ghosts, obstacles.boxes)
            found = yield from self._walk(everything, doors)
        return found

    def _at(self, obj: Object) -> Vector:
        return self.obstacles.matrix(obj).translation

    @cached_property
    def _outsiders(self) -> dict[Object, list[Vector]]:
        """What the scene shows and no export has, with the corners of its box."""
        loose = set(loose_objects(self.scene_index)).difference(self.own.dressing)
        return {obj: corners_around(obj, self.obstacles.matrix(obj)) for obj in loose if has_surface(obj)}

    def strangers(self) -> list[Object]:
        """They stand in a room or a corridor, but belong to neither."""
        middles = {obj: sum(corners, Vector()) / len(corners) for obj, corners in self._outsiders.items()}
        floors = [corners for _, corners in self._floors.values()]
        (left, right, front, back) = self.layout.bounds
        near = (obj for obj, at in middles.items() if left < at.x < right and front < at.y < back and -1 < at.z < 5)
        inside = (obj for obj in near if any(distance_to(floor, middles[obj]) == 0 for floor in floors))
        return sorted(inside, key=lambda obj: obj.name)

    def outsider_at(self, point: Vector) -> Object | None:
        """It may be the floor or wall that the artist takes to be there."""
        near = (obj for obj, corners in self._outsiders.items() if is_near(point, corners, ARM))
        return min(near, key=lambda obj: obj.name, default=None)

    def _structure(self) -> Iterator[Fault]:
        level = self.level
        named = {member.name: room.root for member, room in zip(self.members, self.rooms)}
        if len(self.rooms) != level.data.rooms:
            yield Fault(f"The rooms of {level.root.name} have changed; press Join Rooms", [level.root])
        for name in (SPAWN, FINISH):
            if name not in self.own.parts:
                yield Fault(f"{name} was deleted; press Join Rooms", [level.root])
            elif abs(self._at(marker := self.own.parts[name]).z) > 0.25:
                yield Fault(f"{name} is not on the floor", [marker], self._at(marker))
        matrix = world_matrix(level.root)
        if matrix.is_negative or is_scaled(matrix, metre_in(self.scene_index.scene)):
            size = f"{metre_in(self.scene_index.scene):g}"
            yield Fault(f"{level.root.name} is scaled or mirrored; set its scale to {size}", [level.root])
        for (name, root), (_, _, _, _, matrix, *_) in zip(named.items(), self.members):
            if abs(matrix.translation.z) > 0.02 or abs(matrix.col[2].z - 1) > 1e-3:
                yield Fault(f"The floor of {name} is not level with the others", [root], matrix.translation)
            elif is_scaled(matrix):
                yield Fault(f"{name} is scaled, and the rooms of a level have one scale", [root], matrix.translation)
        for first, second, point in overlaps({name: corners for name, (_, corners) in self._floors.items()}):
            yield Fault(f"{first} and {second} overlap", [self._floors[first][0], self._floors[second][0]], point)

    @cached_property
    def _floors(self) -> dict[str, tuple[Object, list[Vector]]]:
        """Of each room and each piece of the way: its root, and the corners of the floor between its walls."""
        floors = {member.name: (room.root, floor_of(member)) for member, room in zip(self.members, self.rooms)}
        for name, area in self.layout.floors.items():
            if obj := self.own.parts.get(name):
                inner = area.grown(-WALL_THICKNESS, -WALL_THICKNESS)
                floors[name] = obj, corners_of(inner, self.obstacles.matrix(obj))
        return floors

    def _seams(self, place: int, solids: Solids) -> Iterator[Fault]:
        """A gap at a doorway may be too narrow to fall through, and yet show the void."""
        member = self.members[place]
        has_sky = self.plan == PLACED
        layout = member.layout
        ends = (
            ("entrance", -layout.extent().depth, -1, layout.look.open_entrance),
            ("door", 0, 1, layout.look.open_exit),
        )
        side = (member.matrix.to_3x3() @ Vector((1, 0, 0))).normalized()
        for end, y, outwards, is_open in ends:
            for step in range(round(SEAM_REACH / SEAM_STEP) * is_open):
                point = member.matrix @ Vector((0.003, y + outwards * (step + 0.37) * SEAM_STEP, 1))
                ways = [(DOWN, 1.3)] + [(UP, 4), (side, 3), (-side, 3)] * (not has_sky)
                if not all(solids.meets(point, way, distance) for way, distance in ways):
                    yield Fault(f"There is a gap at the {end} of {member.name}", [self.rooms[place].root], point, True)
                    break

    def _doors_ajar(self, doors: Solids) -> Iterator[Fault]:
        """Half a doorway is too narrow for the walk to be sure of finding it."""
        for name, objects in zip([*(member.name for member in self.members), "the hall"], [*self.objects, self.own]):
            if frame := objects.parts.get(DOOR):
                matrix = self.obstacles.matrix(frame)
                way = (matrix.to_3x3() @ Vector((0, 1, 0))).normalized()
                if not all(doors.meets(matrix @ Vector((x, -0.5, 1)), way, 1.5) for x in (-0.4, 0.4)):
                    yield Fault(f"The door of {name} does not shut its doorway", [frame], matrix.translation)

    def _walk(self, solids: Solids, doors: Solids) -> Steps[list[Fault]]:
        spawn = self.own.parts[SPAWN]
        finish = self.own.parts[FINISH]
        walk = Walk(self._at(spawn), solids, doors)
        unsolved = list(range(len(self.rooms)))
        while True:
            yield from walk.spread()
            if not walk.reached:
                return [Fault("Spawn is not on free floor", [*walk.blocked.values(), spawn], self._at(spawn))]
            if walk.pits:
                return [self._near(walk.pits[0], "A player can fall {}", "; if there is a floor, give it a collider")]
            if short_cut := self._short_cut(walk, unsolved):
                return [short_cut]
            if not (entered := self._entered(walk, unsolved)):
                break
            for place in entered:
                for obj, points in self._controls(place):
                    goal = f"{obj.name} in {self.members[place].name}"
                    if not any(walk.comes_within(ARM, point) for point in points):
                        return [self._blocked(walk, goal, obj, points[0])]
                    if cover := self._cover(walk, solids, obj, points):
                        return [Fault(f"{cover.name} hides {goal}", [cover], points[0])]
                unsolved.remove(place)
                walk.open(self._leaves(self.objects[place]) + self._leaves(self.own) * (not unsolved))
        if unsolved:
            place = unsolved[0]
            return [self._blocked(walk, self.members[place].name, self.rooms[place].root, self._entrance(place))]
        if not walk.comes_within(0.3, self._at(finish)):
            return [self._blocked(walk, FINISH, finish, self._at(finish))]
        return (yield from self._open_sky(walk, solids))

    def _jump(self, solids: Solids, doors: Solids) -> Steps[list[Fault]]:
        """A level can be finished on foot, but a player who jumps over low walls must not skip a room either."""
        walk = Walk(self._at(self.own.parts[SPAWN]), solids, doors, self.layout.bounds.grown(DETOUR, DETOUR))
        unsolved = list(range(len(self.rooms)))
        while unsolved:
            yield from walk.spread()
            if short_cut := self._short_cut(walk, unsolved):
                return [short_cut._replace(message=f"{short_cut.message}, by jumping over something low")]
            for place in self._entered(walk, unsolved) or unsolved[:1]:
                unsolved.remove(place)
                walk.open(self._leaves(self.objects[place]))
        return []

    def _entered(self, walk: Walk, unsolved: list[int]) -> list[int]:
        return [place for place in unsolved if walk.comes_within(1, self._entrance(place))]

    def _short_cut(self, walk: Walk, unsolved: list[int]) -> Fault | None:
        if unsolved and walk.comes_within(0.3, self._at(self.own.parts[FINISH])):
            return self._skipped(unsolved[0], FINISH)
        entered = self._entered(walk, unsolved)
        if len(entered) > 1 and not isinstance(self.layout, Hub):  # then no door of theirs is the only way on
            return self._skipped(entered[0], self.members[entered[1]].name)
        return None

    def _cover(self, walk: Walk, solids: Solids, control: Object, points: list[Vector]) -> Object | None:
        """A collider that takes every click which is aimed at a control from within reach."""
        cover = None
        for point in points:
            for place in walk.places_within(ARM, point):
                cover = solids.between(walk.point(place) + EYE * UP, point)
                if cover is None or not self._covers(cover, control):
                    return None
        return cover

    def _covers(self, obj: Object, control: Object) -> bool:
        """The puzzle's own parts do not, nor what hangs on the control, since a click on that is one on the control."""
        if obj not in self.obstacles.dressing:
            return str(obj.get(PART)).startswith("Wall_")
        return obj not in self.obstacles.ghosts and obj not in control.children_recursive

    def _skipped(self, place: int, goal: str) -> Fault:
        name, _, _, _, matrix, *_ = self.members[place]
        return Fault(f"{goal} can be reached without solving {name}", [self.rooms[place].root], matrix.translation)

    def _entrance(self, place: int) -> Vector:
        obj = self.objects[place].parts.get(ENTRANCE)
        member = self.members[place]
        return self._at(obj) if obj else member.matrix @ Vector(member.layout.entrance().location)

    def _leaves(self, objects: RoomObjects) -> list[Object]:
        return [obj for obj in self.obstacles.leaves if obj.parent == objects.parts.get(DOOR)]

    def _controls(self, place: int) -> Iterator[tuple[Object, list[Vector]]]:
        """Each switch, or else the board, with the points of which one must be within reach."""
        objects = self.objects[place].parts
        parts = self.members[place].layout.parts()
        for part in parts:
            if part.role == Role.SWITCH and part.name in objects:
                corners = corners_around(objects[part.name], self.obstacles.matrix(objects[part.name]))
                middle = sum(corners, Vector()) / len(corners)
                yield objects[part.name], [middle.xy.to_3d() + UP * max(corner.z for corner in corners)]
        if BOARD in objects and any(part.role in PLAYABLE for part in parts):
            corners = corners_around(objects[BOARD], self.obstacles.matrix(objects[BOARD]))
            yield objects[BOARD], [(first + second) / 2 for first in corners for second in corners]

    def _blocked(self, walk: Walk, goal: str, obj: Object, point: Vector) -> Fault:
        """What the artist has added or moved is the likely cause."""
        everyone = (self.own, *self.objects)
        moved = {each.parts[name] for each in everyone for name in each.parts if each.is_moved(name)}
        if met := walk.nearest_obstacle(point, self.obstacles.dressing | moved):
            return Fault(f"{met[0].name} blocks the way to {goal}", [met[0]], met[1])
        return Fault(f"There is no way to {goal}", [obj], point)

    def _open_sky(self, walk: Walk, solids: Solids) -> Steps[list[Fault]]:
        for number, place in enumerate(sorted(walk.reached) if self.plan != PLACED else ()):
            if not solids.meets(walk.point(place) + 1.7 * UP, UP, 100):
                return [self._near(walk.point(place), "The ceiling has a gap {}")]
            if not number % 2000:
                yield None
        return []

    def _near(self, point: Vector, message: str, advice: str = "") -> Fault:
        """Names the room or corridor that is nearest to a point."""
        name, (obj, _) = min(self._floors.items(), key=lambda each: distance_to(each[1][1], point))
        return Fault(message.format(f"at {name}") + advice, [obj], point, is_gap=True)
