"""Generate Level, Join Rooms, and laying a level again."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import radians

from bpy.types import Context, Object
from mathutils import Vector

from ...solver_core.errors import PuzzleError
from ...solver_core.generation.batch import BaseBatch
from ...solver_core.labels import counted
from ...solver_core.packs.pack import Pack
from ...solver_core.packs.puzzle import Puzzle
from ...solver_core.progress import Progress
from ..common.steps import Steps, new_slice
from ..kit.mesh_cache import MeshCaches
from ..layouts.plans import PLANS
from ..levels.architecture import add_to_level
from ..levels.joining import gather, updating
from ..levels.plans import Member, check_members, corners_of
from ..rooms.building.add_rooms import add_rooms
from ..rooms.level import Level, levels_in
from ..rooms.room import Room, SceneError
from ..rooms.scene_index import SceneIndex
from ..settings.level import Plan
from ..settings.look import BOX, MIXED
from ..window import viewport
from ..window.properties import settings_of
from .modelling import modelling_levels, without_spare_meshes
from .room_by_room import end_of_step
from .work import IN_PLACE, ApplyResult, Outcome, Work, summed_up

SIDE_ON = radians(65)


def generate_level(batch: BaseBatch, plan: Plan, name: str, notes: Sequence[str] = ()) -> Work:
    """Returns the work of generating a batch of rooms and joining them by a plan."""

    def apply(context: Context, puzzles: list[Puzzle]) -> ApplyResult:
        scene_index = SceneIndex(context.scene)
        own = settings_of(context).read_style()
        form = MIXED if settings_of(context).mix_forms and own.look.form == BOX else own.look.form
        own = own._replace(look=replace(own.look, shell=True, enclosed=True, form=form))
        check_members(plan.name, [Member(puzzle.id, puzzle, own.look) for puzzle in puzzles])
        # Built as the level needs them, so that joining has nothing to rebuild.
        ends = {"open_entrance": True, "open_exit": PLANS[plan.name].opens_exits}
        style = own._replace(look=replace(own.look, **ends))  # type: ignore[arg-type]
        rooms = yield from add_rooms(scene_index, Pack(puzzles), style)
        settings_of(context).clear_restyle_marks()
        scene_index = SceneIndex(context.scene, scene_index.mesh_caches)
        is_cut_to_one = len(rooms) == 1 < len(puzzles)  # by Cancel, and a hub needs two
        level = gather(rooms, Plan("line") if is_cut_to_one else plan, scene_index, None, name)
        for room in rooms:
            room.set_style(own._replace(look=replace(own.look, theme=room.look.theme, form=room.look.form)))
            room.set_metadata(joined=ends)
        misses = [f"{room.puzzle.id} is a near miss: {miss}" for room in rooms for miss in room.puzzle.misses]
        uid = level.root.session_uid
        yield IN_PLACE
        notices = yield from _laying(context, uid, afresh=False)
        level = find_level(context, uid)
        show(context, level)
        done = f"Generated {level.root.name}, with {counted(len(rooms), 'room')}"
        return summed_up(done, [*notes, *misses, *dict.fromkeys(scene_index.mesh_caches.warnings + notices)])

    return Work(batch.run, apply, runs_to_its_end=True)


def join(rooms: Sequence[Room], plan: Plan, level: Level | None, architecture: Sequence[Object] = ()) -> Work:
    """Returns the work of joining rooms by a plan, into this level or a new one, with the artist's `architecture`."""

    def apply(context: Context, results: list[None]) -> ApplyResult:
        gathered = gather(rooms, plan, SceneIndex(context.scene), level)
        add_to_level(architecture, gathered)
        uid = gathered.root.session_uid
        yield IN_PLACE
        notices = yield from _laying(context, uid, afresh=True)
        joined = find_level(context, uid)
        show(context, joined)
        count = len(joined.rooms(SceneIndex(context.scene)))
        return summed_up(f"Joined {counted(count, 'room')} as {joined.root.name}", notices)

    return Work(lambda watch: iter(()), apply, runs_to_its_end=True)


def lay_again(outcome: Outcome) -> Work:
    """Returns the work of letting levels follow a change to the order of their rooms, which had this outcome."""

    def apply(context: Context, results: list[None]) -> ApplyResult:
        scene_index = SceneIndex(context.scene)
        # What is left out or fails here is done or reported when the work ends, as after any action.
        editable = (
            level for level in levels_in(context.scene) if not level.is_linked and not level.is_from_newer_release
        )
        uids = [level.root.session_uid for level in editable if _is_still(level, scene_index)]
        notices = []
        for uid in uids:
            with suppress(PuzzleError):
                notices += yield from _laying(context, uid, afresh=False)
        return summed_up(outcome.message, notices) if notices else outcome

    return Work(lambda watch: iter(()), apply, in_place=True, runs_to_its_end=True)


def _is_still(level: Level, scene_index: SceneIndex) -> bool:
    """Returns whether a level has rooms, and no animation that must follow their order."""
    return not all(room.metadata.animated for room in level.rooms(scene_index))


def _laying(context: Context, uid: int, afresh: bool) -> Steps[list[str]]:
    """Brings a level in step with its rooms, and returns any warnings. It goes on even if it is told to stop."""
    mesh_caches = MeshCaches()
    with without_spare_meshes():
        yield from modelling_levels([find_level(context, uid)], context.scene)
        while True:  # each step looks at the scene afresh, since the artist may have worked on it meanwhile
            start = time.thread_time()
            level = find_level(context, uid)
            scene_index = SceneIndex(context.scene, mesh_caches)
            total = len(level.rooms(scene_index))
            steps = updating(level, scene_index, afresh=afresh)
            next(steps, None)
            deadline = (start + end_of_step(start)) / 2  # the other half is for laying the way
            done = next((count for count in steps if time.thread_time() > deadline), 0)
            if not done:
                break
            yield Progress(done, total, complete=True)
            yield from new_slice()
    yield from new_slice()  # for the undo step
    return mesh_caches.warnings


def find_level(context: Context, uid: int) -> Level:
    """Looks a level up afresh, by the session uid of its root."""
    for level in levels_in(context.scene):
        if level.root.session_uid == uid:
            return level
    raise SceneError("The level was deleted meanwhile")


def show(context: Context, level: Level) -> None:
    """Selects a level and frames it. A long one lies across the view, which is wider than it is high."""
    viewport.select(context, [level.root])
    if level.bounds:
        height = level.root.matrix_world.translation.z
        corners = [Vector((*corner[:], height)) for corner in corners_of(level.bounds, level.root.matrix_world)]
        width, depth = (max(along) - min(along) for along in zip(*(corner.xy for corner in corners)))
        viewport.look_at(context, corners, pitch=50, heading=SIDE_ON if depth > 1.5 * width else 0)
