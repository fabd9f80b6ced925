"""Generate and Re-roll."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from bpy.types import Context

from ...solver_core.errors import about
from ...solver_core.generation.batch import TOO_FEW_BOARDS, Batch, run_all
from ...solver_core.generation.course import Course, course_for
from ...solver_core.generation.mixed import MixedBatch
from ...solver_core.generation.reroll import rerolling
from ...solver_core.generation.search import Search
from ...solver_core.interface.mode import Mode
from ...solver_core.labels import counted
from ...solver_core.modes import MODES
from ...solver_core.packs.pack import Pack
from ...solver_core.packs.puzzle import Puzzle
from ...solver_core.stream import fresh_seed
from ..common.steps import Steps
from ..kit.mesh_cache import MeshCaches
from ..layouts.modes import layout_of
from ..rooms.building import add_rooms, lifecycle
from ..rooms.building.pinned_looks import with_pinned_looks
from ..rooms.building.stored_board import check_moves_read
from ..rooms.changes.board_scan import BoardScan
from ..rooms.changes.protection import protection
from ..rooms.room import Room, SceneError, checksum
from ..rooms.scene_index import SceneIndex
from ..window import viewport
from ..window.properties import SceneSettings, settings_of
from .modelling import FutureRoom, modelling_rooms, without_spare_meshes
from .room_by_room import room_by_room
from .room_ref import CHANGED_MEANWHILE, RoomRef
from .work import IN_PLACE, ApplyResult, Outcome, Work, summed_up


def add_styled_rooms(
    context: Context, scene_index: SceneIndex, pack: Pack, protected: str = "", replace_candidates: bool = False
) -> Steps[list[Room]]:
    """Adds rooms in the panel's look, as `add_rooms` does."""
    style = settings_of(context).read_style()
    rooms = yield from add_rooms.add_rooms(scene_index, pack, style, protected, replace_candidates)
    settings_of(context).clear_restyle_marks()
    return rooms


def _mixed_modes(panel: SceneSettings) -> tuple[Mode, ...]:
    if not (modes := tuple(mode for mode in MODES.values() if mode.name.upper() in panel.modes)):
        raise SceneError("Choose at least one mode to mix")
    return modes


def mixed_batch(panel: SceneSettings, seed: str, slots: range = range(1, 2), ramp: bool = False) -> MixedBatch:
    return MixedBatch(
        _mixed_modes(panel), {"stars": panel.mixed_stars}, None, seed, slots, ramp=slots if ramp else None
    )


def course(panel: SceneSettings, seed: str, is_mixed: bool = True) -> tuple[Course, list[str]]:
    """Returns the course of the modes that are mixed, or else of the chosen one, and notes for the artist."""
    modes = _mixed_modes(panel) if is_mixed else (panel.chosen_mode(),)
    slots = range(1, panel.course_size(len(modes)) + 1)
    return course_for(modes, {"stars": panel.mixed_stars}, None, seed, slots, slots)


def _batch_of_one_mode(panel: SceneSettings, seed: str, is_ramp: bool) -> tuple[Batch, list[str]]:
    settings, notes = panel.read()
    if is_ramp and settings.window.low == settings.window.high:  # as a preset may have it; the ramp climbs to there
        settings = replace(settings, **settings.window.moved_to(0, settings.window.high))
    return Batch(panel.chosen_mode(), settings, seed), notes


def generate(context: Context, earlier_notes: Sequence[str] = ()) -> Work:
    """Returns the work of adding the next rooms of the batch that the panel describes."""
    panel = settings_of(context)
    seed = panel.seed.strip() or fresh_seed()
    clear = panel.clear_on_generate
    is_ramp = panel.teach or (panel.ramp and panel.count > 1)
    count = panel.count
    batch: Batch | MixedBatch | Course
    notes: list[str] = []
    if panel.teach:
        batch, notes = course(panel, seed, panel.mix)
        count = len(batch.slots)
        key = checksum(repr(("course", [mode.name for mode in batch.modes], seed, batch.values)))
    elif panel.mix:
        batch = mixed_batch(panel, seed)
        key = checksum(repr((sorted(panel.modes), seed, batch.values)))
    else:
        batch, notes = _batch_of_one_mode(panel, seed, is_ramp)
        key = checksum(repr((batch.mode.name, seed, batch.settings)))
    # The scene says how far this batch has come, so going on from there follows undo.
    earlier = [room.metadata for room in SceneIndex(context.scene).rooms if room.metadata.batch == key]
    first = 1 + max((metadata.slot for metadata in earlier), default=0)
    drawn = frozenset(board for metadata in earlier for board in metadata.had)
    slots = range(first, first + count)
    batch = replace(batch, slots=slots, avoid=drawn, ramp=slots if is_ramp else None)

    def apply(context: Context, puzzles: list[Puzzle]) -> ApplyResult:
        scene_index = SceneIndex(context.scene)
        rooms = yield from add_styled_rooms(context, scene_index, Pack(puzzles), replace_candidates=clear)
        for slot, room in enumerate(rooms, first):
            room.set_metadata(batch=key, slot=slot)
        viewport.show(context, rooms)
        warnings = [*earlier_notes, *notes, *_near_misses(puzzles[: len(rooms)]), *scene_index.mesh_caches.warnings]
        return summed_up(f"Generated {counted(len(rooms), 'room')}", warnings)

    return Work(batch.run, apply)


def _fresh_batch(room: Room, scene_index: SceneIndex, like: Batch | None = None) -> Batch:
    """Returns a batch of one board that this room has not had, and that no other room has. It keeps the pins."""
    avoid = frozenset([*room.metadata.had, *(puzzle.fingerprint for puzzle in scene_index.puzzles.values())])
    with about(room.root.name):
        if like:
            return rerolling(room.puzzle, like.seed or fresh_seed(), avoid, like.mode, like.settings)
        return rerolling(room.puzzle, fresh_seed(), avoid)


def reroll(context: Context, room: Room, discard_moves: bool = False, like: Batch | None = None) -> Work:
    """Returns the work of giving a room a new board, from its own settings or from those of `like`."""
    ref = RoomRef.of(room)
    if not discard_moves:
        check_moves_read(room, SceneIndex(context.scene))

    def apply(context: Context, results: list[Puzzle]) -> Outcome:
        [puzzle] = results
        scene_index = SceneIndex(context.scene)
        room = ref.room(scene_index)
        if room is None:
            raise SceneError(f"{ref.name} {CHANGED_MEANWHILE}")
        if not discard_moves:  # the artist may have moved pieces while the search ran
            check_moves_read(room, scene_index)
        if "release" in puzzle.report:
            reason = layout_of(room.puzzle, room.look).reworded(puzzle.misses[0])
            _select_pins(context, BoardScan(room, scene_index), puzzle.report["release"])
            raise SceneError(f"{ref.name} stays as it is: {reason}")
        if TOO_FEW_BOARDS in puzzle.misses:
            raise SceneError(f"{ref.name} stays as it is: its settings allow no board that is new to it and the scene")
        warnings = _near_misses(results)
        if room.puzzle.pinned and not puzzle.pinned:
            warnings.append("The pins went with the old mode")
        lifecycle.update(room, with_pinned_looks(room, room.puzzle.replaced_with(puzzle)), scene_index)
        return summed_up(f"Re-rolled: {puzzle.verdict}", warnings + scene_index.mesh_caches.warnings)

    return Work(_fresh_batch(room, SceneIndex(context.scene), like).run, apply)


def _select_pins(context: Context, scan: BoardScan, indices: Sequence[int]) -> None:
    """Selects the objects of these pins, ready for Unpin."""
    role = scan.puzzle.mode.parts.steering.role
    objects = (scan.members.parts.get(scan.by_role[role, index].name) for index in indices)
    viewport.select(context, list(filter(None, objects)))


def reroll_not_unique(context: Context) -> Work:
    """Returns the work of giving a unique board to each candidate that lacks one."""
    scene_index = SceneIndex(context.scene)
    warnings = []
    wanting = [room for room, puzzle in scene_index.puzzles.items() if not (puzzle.verdict and puzzle.verdict.unique)]
    rooms = [room for room in wanting if not protection(room, scene_index)]
    if spared := len(wanting) - len(rooms):
        warnings.append(f"{counted(spared, 'protected room')} left alone; re-roll each by itself")
    if not rooms:
        raise SceneError(warnings[0] if warnings else "Every room is unique already")
    refs = list(map(RoomRef.of, rooms))
    batches = [_made_unique(_fresh_batch(room, scene_index)) for room in rooms]

    def apply(context: Context, puzzles: list[Puzzle]) -> ApplyResult:
        found = {ref.uid: (ref, puzzle) for ref, puzzle in zip(refs, puzzles)}

        def change(some: Iterable[Room], scene_index: SceneIndex) -> int:
            reasons = [_make_unique(*found[room.root.session_uid], scene_index) for room in some]
            warnings.extend(filter(None, reasons))
            return reasons.count("")

        scene_index = SceneIndex(context.scene)
        standing = ((scene_index.find(ref.uid), puzzle) for ref, puzzle in found.values() if not puzzle.misses)
        futures = [FutureRoom(puzzle, room.style, room.metadata) for room, puzzle in standing if room]
        with without_spare_meshes():
            if not (yield from modelling_rooms(futures)):
                return Outcome("Nothing was changed")
            yield IN_PLACE
            replaced = yield from room_by_room(list(found), change, context.scene, MeshCaches())
        return summed_up(f"Made {replaced} of {counted(len(refs), 'room')} unique", warnings)

    return Work(partial(run_all, batches), apply)


def _make_unique(ref: RoomRef, puzzle: Puzzle, scene_index: SceneIndex) -> str:
    """Gives a candidate the unique board that was found for it, or says why it stays as it is."""
    room = ref.room(scene_index)
    if room is None or protection(room, scene_index):
        return f"{ref.name} {CHANGED_MEANWHILE}"
    if puzzle.misses:
        return f"{ref.name} stays: {puzzle.misses[0]}"
    if not layout_of(puzzle, room.look).fits:
        return f"{ref.name} stays: the unique board that was found does not fit its fixed size"
    lifecycle.update(room, room.puzzle.replaced_with(puzzle), scene_index)
    return ""


def _made_unique(batch: Batch) -> Batch:
    """Returns the batch asking for one solution, without the settings that contradict that, such as `few`."""
    asked = replace(batch.settings, unique=True)
    nearest = Search(batch.mode, asked).generator.settings
    return replace(batch, settings=nearest if nearest.unique else asked)


def _near_misses(puzzles: Sequence[Puzzle]) -> list[str]:
    return list(dict.fromkeys(f"Near miss: {miss}" for puzzle in puzzles for miss in puzzle.misses))
