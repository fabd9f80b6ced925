"""Proves a level on the objects that an export stages, and so on the very colliders that it writes."""

from collections.abc import Mapping, Sequence
from functools import partial

from bpy.types import Object
from mathutils import Matrix, Vector

from ...solver_core.fields import Json
from ...solver_core.levels.player import Player
from ...solver_core.levels.proof.prove import prove
from ...solver_core.levels.proof.result import Proof
from ..colliders.game_start import GameStart
from ..layouts.plans.base import FINISH, SPAWN
from ..levels.checking.world_builder import Objects, RoomFacts, WorldBuilder, WorldPart
from ..levels.plans import layout_for, optional_among
from ..levels.player import player_of
from .formats.table import y_up
from .request import PlaceInLevel
from .source.levels import LevelItem
from .staging.level_scene import LevelScene, placement, staged_gates
from .staging.staged import Staged, StagedParts


def places_in(level: LevelItem) -> dict[str, PlaceInLevel]:
    """Returns the place of each of a level's rooms, by the room's stem."""
    optional = optional_among(level.members, layout_for(level.plan, level.members))
    places = {}
    for place, (item, member) in enumerate(zip(level.rooms, level.members)):
        matrix = tuple(row[:] for row in placement(member).row)
        places[item.stem] = PlaceInLevel(place, matrix, place in optional)
    return places


def world_part_of(room: Staged, name: str, where: PlaceInLevel) -> WorldPart:
    """Reads a staged room's colliders, door and controls, as they stand in its level."""
    builder = WorldBuilder()
    facts = RoomFacts(name, where.place, room.layout, room.node_matrix, room.mirrored, where.is_optional)
    builder.add_room(_objects(room, Matrix(where.matrix)), facts)
    return builder.part()


def parts_of_rooms(scene: LevelScene, level: LevelItem, known: Mapping[str, WorldPart]) -> list[WorldPart]:
    """Returns a part for each room. One whose stem is not `known` is staged alone, as for its own model."""
    places = places_in(level)
    return [
        known.get(item.stem) or world_part_of(scene.stage(item), member.name, places[item.stem])
        for item, member in zip(level.rooms, level.members)
    ]


def prove_level(staged: StagedParts, level: LevelItem, rooms: Sequence[WorldPart]) -> tuple[Proof, Player]:
    """Proves a level whose architecture is staged, and returns the proof with the player that it holds for."""
    builder = WorldBuilder()
    for room in rooms:
        builder.add_part(room)
    objects = _objects(staged, Matrix.Identity(4))
    parts = {part.name: obj for part, obj in staged.parts.items()}
    builder.add_architecture(objects, staged_gates(staged, level))
    spawn, finish = (objects.matrix(parts[name]).translation[:] for name in (SPAWN, FINISH))
    player = player_of(staged.root)
    return prove(builder.world(spawn, finish, player)), player  # type: ignore[arg-type]


def route_of(proof: Proof, ids: Sequence[str]) -> list[Json]:
    """Gives the route as a level's sidecar has it."""
    return [
        {"to": y_up(Vector(step.point))} if step.solves is None else {"solve": ids[step.solves]} for step in proof.route
    ]


def _objects(staged: StagedParts, to_level: Matrix) -> Objects:
    parts = set(staged.parts.values())
    dressing = [obj for obj in staged.collection.objects if obj not in parts and obj != staged.root]
    start = GameStart(staged.root, parts, dressing)
    # A live room that is mirrored keeps that in the scale of its root.
    return Objects(staged.parts, dressing, partial(_placed, start, to_level @ staged.root.matrix_basis), start)


def _placed(start: GameStart, to_level: Matrix, obj: Object) -> Matrix:
    return to_level @ start.matrix(obj)
