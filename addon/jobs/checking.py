"""Check Level: its puzzles are proven afresh, its colliders are read in slices, and a worker searches them."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

import bpy
from bpy.types import Context
from mathutils import Vector

from ...solver_core.labels import counted
from ...solver_core.levels.proof.prove import proofs, prove
from ...solver_core.levels.proof.result import Proof
from ...solver_core.levels.world import World
from ...solver_core.packs.verify import Checked, verify
from ..common.steps import MAY_PAUSE, SLICE_END, Steps
from ..levels.checking.report import AsChecked, Finding, LevelReport, LevelReports
from ..levels.checking.scene_check import SceneCheck, finding_of
from ..levels.checking.structure import structural_faults
from ..levels.members import level_members
from ..levels.plans import puzzle_fault
from ..levels.wiring import optional_rooms
from ..rooms.changes.board_scan import BoardScan
from ..rooms.level import Level
from ..rooms.room import Room, SceneError
from ..rooms.scene_index import SceneIndex, world_matrix
from ..window import viewport
from ..window.proof_overlay import ProofOverlay
from .following_openings import fit_openings_of, has_a_changed_shell
from .levels import find_level
from .room_ref import CHANGED_MEANWHILE, RoomRef
from .running_task import RunningTask
from .work import ApplyResult, Outcome, Work, summed_up

POLL_SECONDS = 0.01
VIEW_MARGIN = 3.0  # metres round a fault


def check(context: Context, level: Level) -> Work:
    """Returns the work of proving a level."""
    uid = level.root.session_uid
    rooms = level.rooms(SceneIndex(context.scene))
    refs = [RoomRef(room.root.session_uid, room.puzzle.id or room.root.name, room.text) for room in rooms]
    if not refs:
        raise SceneError(f"{level.root.name} has no room")

    def apply(context: Context, results: list[Checked]) -> ApplyResult:
        level = find_level(context, uid)
        scene_index = SceneIndex(context.scene)
        if len(results) < len(refs) or [ref.room(scene_index) for ref in refs] != level.rooms(scene_index):
            raise SceneError(f"{level.root.name} {CHANGED_MEANWHILE}")
        report = LevelReport([room.root.session_uid for room in level.rooms(scene_index)])
        yield from _fill_in(report, level, scene_index, results)
        if not (report.faults or report.proof):
            return Outcome("The level was not checked")
        return _conclude(context, find_level(context, uid), report, results)

    return Work(partial(verify, [room.puzzle for room in rooms]), apply, changes_scene=False)


def _fill_in(report: LevelReport, level: Level, scene_index: SceneIndex, results: Sequence[Checked]) -> Steps[None]:
    """Fills in a report. It stops at the first kind of fault that it finds, which would only cause more of the next."""
    for room, checked in zip(level.rooms(scene_index), results):
        report.faults += _puzzle_faults(room, checked, scene_index)
        yield None
    if report.faults:
        return
    members = level_members(level, scene_index)
    report.faults += structural_faults(level, members, scene_index)
    if report.faults:
        return
    for structure in (level, *level.rooms(scene_index)):  # as an export does, and the window a moment after an edit
        if has_a_changed_shell(scene_index.members(structure)) and not structure.is_linked:
            fit_openings_of(structure.root, scene_index)
            scene_index.refresh()
    scene_check = SceneCheck(level, members, scene_index)
    bpy.context.view_layer.update()
    report.as_checked = AsChecked(scene_index.scene, scene_check.objects())
    LevelReports.get().being_checked = report  # from now on, a change is the artist's
    world = yield from scene_check.world()
    solids = scene_check.uids()
    bystanders = scene_check.bystanders()
    if proof := (yield from _proving(world)):
        report.proof = proof
        report.gate_names = [gate.name for gate in world.gates]
        report.faults += (finding_of(fault, solids, report.rooms, bystanders) for fault in proof.faults)
        report.warnings += bystanders.warnings(proof)


def _puzzle_faults(room: Room, checked: Checked, scene_index: SceneIndex) -> Iterator[Finding]:
    name = room.puzzle.id or room.root.name
    if fault := puzzle_fault(checked.puzzle):
        yield Finding.about(f"{name} {fault}", room.root)
    elif not room.is_proven:
        yield Finding.about(f"{name}: Press Verify first", room.root)
    elif fault := checked.verdict.flaw or BoardScan(room, scene_index).difference().words:
        yield Finding.about(f"{name}: {fault}", room.root)


def _proving(world: World) -> Steps[Proof | None]:
    """Searches in a worker while the window stays live, or here if a script waits. None if it was cancelled."""
    if not MAY_PAUSE.get():
        return prove(world)
    task = RunningTask(partial(proofs, world), try_here=False)
    try:
        while not task.poll():
            time.sleep(POLL_SECONDS)
            SLICE_END.set(0)  # sleeping would never use it up
            if (yield task.progress):
                return None
    finally:
        task.cancel()
    if task.error:
        raise task.error
    return task.results[0]


def _conclude(context: Context, level: Level, report: LevelReport, results: Sequence[Checked]) -> Outcome:
    context.view_layer.update()
    reports = LevelReports.get()
    reports.being_checked = None
    if report.is_outdated:
        raise SceneError(f"{level.root.name} {CHANGED_MEANWHILE}")
    if report.faults:
        show_finding(context, level, report.faults[0])
    reports.by_level[level.root.session_uid] = report
    ProofOverlay.show(level.root)
    if report.faults:
        return Outcome(". ".join(fault.message for fault in report.faults), "ERROR")
    optional = optional_rooms(level, SceneIndex(context.scene))
    required = [checked for place, checked in enumerate(results) if place not in optional]
    moves = counted(sum(checked.verdict.par or 0 for checked in required), "move")
    proven = f"Proven, with {counted(len(required), 'required room')} of {moves} in all"
    return summed_up(proven, [warning.message for warning in report.warnings])


def show_finding(context: Context, level: Level, finding: Finding) -> None:
    """Selects what a finding is about, and frames its place."""
    by_uid = {obj.session_uid: obj for obj in context.scene.objects}
    objects = [by_uid[uid] for uid in dict.fromkeys(finding.objects) if uid in by_uid] or [level.root]
    viewport.select(context, objects)
    matrix = world_matrix(level.root)
    point = world_matrix(objects[0]).translation if finding.point is None else matrix @ Vector(finding.point)
    margin = matrix.to_3x3() @ Vector((VIEW_MARGIN, VIEW_MARGIN, 0))
    viewport.look_at(context, [point - margin, point + margin], pitch=55)
