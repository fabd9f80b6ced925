"""Generate Level, Join Rooms and Check Level."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bpy.types import Context, Object
from mathutils import Vector

from ...solver_core.generation.batch import BaseBatch
from ...solver_core.labels import counted
from ...solver_core.packs.pack import Pack
from ...solver_core.packs.puzzle import Puzzle
from ...solver_core.packs.verify import Checked, verify
from ...solver_core.progress import Progress
from ..kit.mesh_cache import MeshCaches
from ..layouts.plans import PLANS
from ..levels.checking import Fault, LevelCheck
from ..levels.joining import gather, updating
from ..levels.plans import Member, check_members, corners_of, puzzle_fault
from ..rooms.building.add_rooms import add_rooms
from ..rooms.changes.board_scan import BoardScan
from ..rooms.level import Level, levels_in
from ..rooms.room import Room, SceneError
from ..rooms.scene_index import SceneIndex
from ..window import viewport
from ..window.properties import settings_of
from .room_by_room import end_of_step
from .room_ref import CHANGED_MEANWHILE, RoomRef
from .work import ApplyResult, Outcome, Work, summed_up


def generate_level(batch: BaseBatch, plan: str, name: str) -> Work:
    """Returns the work of generating a batch of rooms and joining them by a plan."""

    def apply(context: Context, puzzles: list[Puzzle]) -> ApplyResult:
        scene_index = SceneIndex(context.scene)
        own = settings_of(context).read_style()
        own = own._replace(look=replace(own.look, shell=True, enclosed=True))
        check_members(plan, [Member(puzzle.id, puzzle, own.look) for puzzle in puzzles])
        # Built as the level needs them, so that joining has nothing to rebuild.
        ends = {"open_entrance": True, "open_exit": PLANS[plan].opens_exits}
        style = own._replace(look=replace(own.look, **ends))  # type: ignore[arg-type]
        rooms = yield from add_rooms(scene_index, Pack(puzzles), style)
        settings_of(context).clear_restyle_marks()
        scene_index = SceneIndex(context.scene, scene_index.mesh_caches)
        level = gather(rooms, plan, scene_index, None, name)
        for room in rooms:
            room.set_style(own)
            room.set_metadata(joined=ends)
        list(updating(level, SceneIndex(context.scene, scene_index.mesh_caches)))
        show(context, level)
        misses = [f"{room.puzzle.id} is a near miss: {miss}" for room in rooms for miss in room.puzzle.misses]
        done = f"Generated {level.root.name}, with {counted(len(rooms), 'room')}"
        return summed_up(done, misses + scene_index.mesh_caches.warnings)

    return Work(batch.run, apply)


def join(rooms: Sequence[Room], plan: str, level: Level | None) -> Work:
    """Returns the work of joining rooms by a plan, into this level or a new one."""

    def apply(context: Context, results: list[None]) -> ApplyResult:
        scene = context.scene
        mesh_caches = MeshCaches()
        uid = gather(rooms, plan, SceneIndex(scene, mesh_caches), level).root.session_uid
        while True:  # each step looks at the scene afresh, since the artist may have worked on it meanwhile
            joined = _find(context, uid)
            scene_index = SceneIndex(scene, mesh_caches)
            start = time.monotonic()
            total = len(joined.rooms(scene_index))
            steps = updating(joined, scene_index, afresh=True)
            next(steps, None)
            deadline = end_of_step(start)
            done = next((count for count in steps if time.monotonic() > deadline), 0)
            if not done:
                break
            yield Progress(done, total, complete=True)
        show(context, joined)
        return summed_up(f"Joined {counted(total, 'room')} as {joined.root.name}", mesh_caches.warnings)

    return Work(lambda watch: iter(()), apply, in_place=True)


def check(context: Context, level: Level) -> Work:
    uid = level.root.session_uid
    rooms = level.rooms(SceneIndex(context.scene))
    refs = [RoomRef(room.root.session_uid, room.puzzle.id or room.root.name, room.text) for room in rooms]
    if not refs:
        raise SceneError(f"{level.root.name} has no room")

    def apply(context: Context, results: list[Checked]) -> ApplyResult:
        level = _find(context, uid)
        scene_index = SceneIndex(context.scene)
        rooms = level.rooms(scene_index)
        faults = []
        if len(results) < len(refs) or [ref.room(scene_index) for ref in refs] != rooms:
            raise SceneError(f"{level.root.name} {CHANGED_MEANWHILE}")
        for ref, room, checked in zip(refs, rooms, results):
            differs = BoardScan(room, scene_index).difference().words if room.is_proven else "Press Verify first"
            if fault := puzzle_fault(checked.puzzle) or checked.verdict.flaw or differs:
                faults.append(Fault(f"{ref.name}{' ' if puzzle_fault(checked.puzzle) else ': '}{fault}", [room.root]))
            yield None
        if not faults:
            level_check = LevelCheck(level, scene_index)
            strangers = level_check.strangers()
            if not (faults := (yield from level_check.faults(strangers))):
                moves = counted(sum(checked.verdict.par or 0 for checked in results), "move")
                proven = f"Proven: Finish is reached by solving {counted(len(rooms), 'room')}, in {moves} at best"
                return summed_up(proven, [_left_out(obj, level) for obj in strangers])
            if faults[0].is_gap and (outsider := level_check.outsider_at(faults[0].point)):
                faults[0] = faults[0]._replace(message=f"{faults[0].message}. {_left_out(outsider, level)}")
        _point_at(context, level, faults[0])
        return Outcome(faults[0].message + f" (and {len(faults) - 1} more)" * (len(faults) > 1), "ERROR")

    return Work(partial(verify, [room.puzzle for room in rooms]), apply, changes_scene=False)


def _left_out(obj: Object, level: Level) -> str:
    return f"{obj.name} is not part of the level, and is not exported until you parent it to {level.root.name}"


def _find(context: Context, uid: int) -> Level:
    for level in levels_in(context.scene):
        if level.root.session_uid == uid:
            return level
    raise SceneError("The level was deleted meanwhile")


def _point_at(context: Context, level: Level, fault: Fault) -> None:
    viewport.select(context, fault.objects)
    point = fault.objects[0].matrix_world.translation if fault.point is None else level.root.matrix_world @ fault.point
    reach = level.root.matrix_world.to_3x3() @ Vector((3, 3, 0))
    viewport.look_at(context, [point - reach, point + reach], pitch=65)


def show(context: Context, level: Level) -> None:
    """Selects a level and frames it."""
    viewport.select(context, [level.root])
    if level.bounds:
        height = level.root.matrix_world.translation.z
        corners = [Vector((*corner[:], height)) for corner in corners_of(level.bounds, level.root.matrix_world)]
        viewport.look_at(context, corners, pitch=50)
