"""Verify, Import and Save, which all prove the puzzles that they are given."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bpy.types import Context

from ...solver_core.fields import Json
from ...solver_core.files import check_writable
from ...solver_core.labels import counted
from ...solver_core.packs.listing import read_proven
from ...solver_core.packs.pack import Pack, merged_notes, with_unique_ids
from ...solver_core.packs.reading import Reader
from ...solver_core.packs.saving import save
from ...solver_core.packs.verify import Checked, verify
from ..rooms.building import add_rooms, lifecycle
from ..rooms.changes.board_scan import BoardScan
from ..rooms.room import Room, SceneError
from ..rooms.scene_index import SceneIndex
from ..rooms.words import with_level_words
from ..window import viewport
from ..window.properties import MAX_ROOMS_AT_ONCE
from .generating import add_styled_rooms
from .room_ref import CHANGED_MEANWHILE, RoomRef, usable
from .work import ApplyResult, Outcome, Work, summed_up

QUICK_BYTES = 5_000


def verify_rooms(rooms: Sequence[Room]) -> Work:
    """Returns the work of solving rooms afresh, and of storing their verdicts."""
    warnings: list[str] = []
    rooms = usable(rooms, warnings)
    refs = list(map(RoomRef.of, rooms))

    def apply(context: Context, results: list[Checked]) -> Outcome:
        scene_index = SceneIndex(context.scene)
        differences = []
        for ref, result in zip(refs, results):
            room = ref.room(scene_index)
            if room is None:
                warnings.append(f"{ref.name} {CHANGED_MEANWHILE}")
            elif not room.is_proven and BoardScan(room, scene_index).has_unread_moves():
                warnings.append(f"{ref.name} stays unproven, since its pieces were moved too; press Rebuild first")
            elif words := _store_proof(room, result, scene_index):
                differences.append(words if len(refs) == 1 else f"{ref.name}: {words}")
        if differences and len(refs) == 1:
            stored = f"Rebuild restores that board ({results[0].verdict})"
            return summed_up(differences[0], [stored, *_problems(results)])
        done = f"Proven: {results[0].verdict}" if len(refs) == 1 else f"Verified {counted(len(results), 'room')}"
        return summed_up(done + _first_note(results), differences + warnings + _problems(results))

    return Work(partial(verify, [room.puzzle.with_id(ref.name) for room, ref in zip(rooms, refs)]), apply)


def _store_proof(room: Room, result: Checked, scene_index: SceneIndex) -> str:
    """Gives a room its fresh verdict, and says how the scene differs from its board, if it does."""
    if not room.is_proven:
        lifecycle.update(room, result.puzzle, scene_index, protected=room.metadata.protected or "it was edited")
        return ""
    if result.puzzle.entry != room.puzzle.entry:
        room.store(result.puzzle, room.pack.notes)
    return BoardScan(room, scene_index).difference().words


def is_small(source: Path | str) -> bool:
    """Returns whether a file or a text can be read within a blink. Reading cannot be stopped half way."""
    try:
        return (source.stat().st_size if isinstance(source, Path) else len(source)) <= QUICK_BYTES
    except OSError:
        return True


def import_pack(reader: Reader, source: Path | str) -> Work:
    """Returns the work of adding the puzzles of a file, or of the clipboard's text, as protected rooms."""

    def apply(context: Context, found: list[tuple[Checked, Json]]) -> ApplyResult:
        results = [result for result, _ in found]
        notes = found[0][1]
        proven = Pack([result.puzzle for result in results], notes)
        scene_index = SceneIndex(context.scene)
        rooms = yield from add_styled_rooms(context, scene_index, proven, add_rooms.IMPORTED)
        viewport.show(context, rooms)
        warnings = _problems(results[: len(rooms)]) + scene_index.mesh_caches.warnings
        return summed_up(f"Imported {counted(len(rooms), 'room')}{_first_note(results)}", warnings)

    return Work(partial(read_proven, reader, source, MAX_ROOMS_AT_ONCE), apply, is_small(source))


def save_pack(rooms: Sequence[Room], path: Path, only_unique: bool) -> Work:
    """Returns the work of saving rooms as a pack. Those changed by hand are proven first, so no verdict is false."""
    check_writable(path)
    puzzles = with_unique_ids([room.puzzle for room in rooms])
    notes = with_level_words(merged_notes((room.root.name, room.pack) for room in rooms), rooms)
    doubtful = [puzzle for puzzle, room in zip(puzzles, rooms) if not room.is_proven]

    def apply(context: Context, results: list[Checked]) -> Outcome:
        if len(results) < len(doubtful):
            raise SceneError(f"{path.name} was not saved")
        proven = {result.puzzle.id: result.puzzle for result in results}
        chosen = [proven.get(puzzle.id, puzzle) for puzzle in puzzles]
        chosen = [puzzle for puzzle in chosen if not only_unique or (puzzle.verdict and puzzle.verdict.unique)]
        if not chosen:
            raise SceneError("There is no unique room to save" if only_unique else "There is no room to save")
        kept = save(Pack(chosen, notes), path, generated=not notes and all(each.is_as_generated for each in chosen))
        return Outcome(". ".join([f"Saved {counted(len(chosen), 'puzzle')} to {path.name}", *kept]))

    return Work(partial(verify, doubtful), apply, changes_scene=False)


def _first_note(results: Sequence[Checked]) -> str:
    return next((f". {result.puzzle.id}: {note}" for result in results for note in result.notes), "")


def _problems(results: Sequence[Checked]) -> list[str]:
    return [f"{result.puzzle.id}: {problem}" for result in results for problem in result.problems]
