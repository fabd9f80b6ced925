"""Checks a level as it stands in an artist's scene."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ....solver_core.levels.proof.result import Fault, FaultKind, Proof
from ....solver_core.levels.world import Floats, World, as_point
from ...colliders.game_start import GameStart, has_surface
from ...common.steps import Steps
from ...gates.gate import gates_among
from ...layouts.parts import Part, Pose
from ...layouts.plans.base import FINISH, SPAWN
from ...layouts.reading import matrix_of
from ...rooms.bounds import corners_around
from ...rooms.building.build import outlasting_walls
from ...rooms.level import Level
from ...rooms.part_binding import PartBinding
from ...rooms.room import Room
from ...rooms.scene_index import RoomObjects, SceneIndex
from ...rooms.solid import SOLID
from ...rooms.visibility import Visibility, is_left_out
from ..plans import Member, layout_for, optional_among
from ..player import player_of
from ..surroundings import loose_objects
from .own_colliders import replaced_colliders
from .report import Finding
from .world_builder import Objects, RoomFacts, WorldBuilder

NEAR = 1.3  # metres from the floor that is walked on, or from a fault, within which an object may be meant to count
BODY_HEIGHTS = (0.5, 1.0, 1.5)


class SceneCheck:
    """Reads a level that has no structural fault. Making it evaluates the level's objects."""

    def __init__(self, level: Level, members: Sequence[Member], scene_index: SceneIndex) -> None:
        self._level = level
        self._members = members
        self._scene_index = scene_index
        self._rooms = level.rooms(scene_index)
        self._own = level.members(scene_index)
        self._of_rooms = [scene_index.members(room) for room in self._rooms]
        everyone = [self._own, *self._of_rooms]
        parts = [obj for objects in everyone for obj in objects.parts.values()]
        self._start = GameStart(level.root, parts, [obj for objects in everyone for obj in objects.dressing])
        self._visibility = Visibility()
        self._builder = WorldBuilder()

    def world(self) -> Steps[World]:
        """Gathers the level's colliders, a room in each step."""
        layout = layout_for(self._level.plan, self._members)
        gates = gates_among(self._own, [member.key for member in self._members], layout.gates)
        optional = optional_among(self._members, layout)
        self._builder.add_architecture(self._objects(self._own, layout.parts), gates)
        for place, (room, member, objects) in enumerate(zip(self._rooms, self._members, self._of_rooms)):
            yield None
            binding = PartBinding(room, self._scene_index)
            posed = partial(_posed, binding)
            facts = RoomFacts(member.name, place, binding.layout, posed, is_optional=place in optional)
            self._builder.add_room(self._objects_of_room(room, objects), facts)
        spawn, finish = (self._start.matrix(self._own.parts[name]).translation[:] for name in (SPAWN, FINISH))
        return self._builder.world(spawn, finish, player_of(self._level.root))  # type: ignore[arg-type]

    def objects(self) -> list[Object]:
        """Lists all objects of the level and of its rooms."""
        return [obj for each in (self._own, *self._of_rooms) for obj in (each.root, *each.objects)]

    def uids(self) -> list[int]:
        """Lists the session uid of each solid's object."""
        return [obj.session_uid for obj in self._builder.owners]

    def _objects(self, objects: RoomObjects, planned: Sequence[Part]) -> Objects:
        parts = {part: objects.parts[part.name] for part in planned if part.name in objects.parts}
        adjusted = {obj for part, obj in parts.items() if objects.is_moved(part.name)}
        hidden = self._visibility.hidden(objects)
        return Objects(parts, objects.dressing, self._start.matrix, self._start, hidden, adjusted)

    def _objects_of_room(self, room: Room, objects: RoomObjects) -> Objects:
        planned = room.planned_parts()
        return self._objects(objects, planned)._replace(
            dressing=[*objects.dressing, *outlasting_walls(objects, planned)],
            stand_ins=replaced_colliders(room, self._scene_index),
        )

    def bystanders(self) -> "Bystanders":
        """Notes what is in sight and stops nobody: what belongs to no level, and dressing without a collider."""
        solid = set(self._builder.owners)
        strangers = set(loose_objects(self._scene_index)).difference(self._own.dressing)
        dressing = (obj for objects in self._of_rooms for obj in objects.dressing)
        ghosts = [obj for obj in dressing if obj not in solid and SOLID not in obj and not is_left_out(obj)]
        return Bystanders(self._level.root.name, self._boxes(strangers), self._boxes(ghosts))

    def _boxes(self, objects: set[Object] | list[Object]) -> dict[tuple[str, int], Floats]:
        found = {}
        for obj in sorted(objects, key=lambda obj: obj.name):
            if has_surface(obj):
                corners = np.array(corners_around(obj, self._start.matrix(obj)))
                found[obj.name, obj.session_uid] = np.array([corners.min(axis=0), corners.max(axis=0)])
        return found


class Bystanders:
    """Objects that an artist may take for a part of the level's colliders. Each is a name and a uid, with its box."""

    def __init__(
        self, level_name: str, strangers: dict[tuple[str, int], Floats], ghosts: dict[tuple[str, int], Floats]
    ) -> None:
        self._level_name = level_name
        self._strangers = strangers
        self._ghosts = ghosts

    def cause_of(self, fault: Fault) -> str:
        """Says which object that is no part of the level is at a fault, if one is, as a sentence to append."""
        if fault.kind is not FaultKind.HIDDEN:
            for (name, _), box in self._strangers.items():
                if _distances(box, np.array([fault.point])).min() < NEAR:
                    return f". {self._left_out(name)}"
        return ""

    def warnings(self, proof: Proof) -> Iterator[Finding]:
        floor = np.array([tile.middle for tile in proof.floor]).reshape(-1, 3)
        for (name, uid), box in self._strangers.items():
            if _distances(box, floor).min(initial=np.inf) < NEAR:
                yield Finding(self._left_out(name), (uid,), as_point(box.mean(axis=0)))
        points = np.array([step.point for step in proof.route]).reshape(-1, 3)
        on_route = np.linspace(points[:-1], points[1:], 50).reshape(-1, 3)
        body = np.concatenate([on_route + np.array((0, 0, height)) for height in BODY_HEIGHTS])
        for (name, uid), box in self._ghosts.items():
            if _distances(box, body).min(initial=np.inf) < 0.1:
                message = f"{name} has no collider, so a player walks through it. Press Add or Remove Collider"
                yield Finding(message, (uid,), as_point(box.mean(axis=0)))

    def _left_out(self, name: str) -> str:
        return f"{name} is not part of the level, and is not exported until you add it to {self._level_name}"


def finding_of(fault: Fault, solids: Sequence[int], rooms: Sequence[int], bystanders: Bystanders) -> Finding:
    """Turns a fault of the proof into one of the scene. Its numbers stand for the uids `solids` and `rooms`."""
    blamed = [solids[solid] for solid in fault.solids if solid >= 0] or [rooms[puzzle] for puzzle in fault.puzzles]
    return Finding(fault.message + bystanders.cause_of(fault), tuple(blamed), fault.point, fault.way)


def _posed(binding: PartBinding, part: Part, pose: Pose) -> Matrix:
    return binding.objects[part.name].matrix_parent_inverse @ matrix_of(binding.fitted(part.name, pose))


def _distances(box: Floats, points: Floats) -> Floats:
    distances: Floats = np.linalg.norm(points - points.clip(box[0], box[1]), axis=1)
    return distances
