"""Proves a level on the objects that an export stages, and so on the very colliders that it writes."""

from collections.abc import Sequence
from functools import partial

from bpy.types import Object
from mathutils import Matrix, Vector

from ...solver_core.fields import Json
from ...solver_core.levels.player import Player
from ...solver_core.levels.proof.prove import prove
from ...solver_core.levels.proof.result import Proof
from ..colliders.game_start import GameStart
from ..layouts.plans.base import FINISH, SPAWN
from ..levels.checking.world_builder import Objects, RoomFacts, WorldBuilder
from ..levels.plans import layout_for, optional_among
from ..levels.player import player_of
from .formats.table import y_up
from .source.levels import LevelItem
from .staging.level_scene import LevelScene, placement, staged_gates
from .staging.staged import StagedParts


def prove_level(scene: LevelScene, level: LevelItem) -> tuple[Proof, Player]:
    """Stages each room alone, as for its own model, and then the level's architecture."""
    builder = WorldBuilder()
    optional = optional_among(level.members, layout_for(level.plan, level.members))
    for place, (item, member) in enumerate(zip(level.rooms, level.members)):
        room = scene.stage(item)
        facts = RoomFacts(member.name, room.layout, room.node_matrix, room.mirrored, place in optional)
        builder.add_room(_objects(room, placement(member)), facts)
    staged = scene.stage_level(level)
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
