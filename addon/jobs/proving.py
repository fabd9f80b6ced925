"""Verify, Import and Save, which all prove the puzzles that they are given."""

from __future__ import annotations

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
from ...solver_core.verify import Checked, verify
from .. import viewport
from ..properties import MAX_ROOMS_AT_ONCE, settings_of
from ..rooms import arrival, lifecycle
from ..rooms.census import Census
from ..rooms.room import Room, SceneError
from .tickets import CHANGED_MEANWHILE, Ticket, usable
from .work import Landing, Outcome, Work, summed_up

QUICK_BYTES = 5_000


def verify_rooms(rooms: Sequence[Room]) -> Work:
    warnings: list[str] = []
    rooms = usable(rooms, warnings)
    tickets = list(map(Ticket.of, rooms))

    def land(context: Context, results: list[Checked]) -> Outcome:
        census = Census(context.scene)
        for ticket, result in zip(tickets, results):
            room = ticket.room(census)
            if room is None:
                warnings.append(f"{ticket.name} {CHANGED_MEANWHILE}")
            elif not room.is_proven:
                lifecycle.update(room, result.puzzle, census, protected=room.memory.protected or "it was edited")
            elif result.puzzle.entry != room.puzzle.entry:
                room.store(result.puzzle, room.pack.notes)
        done = f"Proven: {results[0].verdict}" if len(tickets) == 1 else f"Verified {counted(len(results), 'room')}"
        return summed_up(done, warnings + _problems(results))

    return Work(partial(verify, [room.puzzle.with_id(ticket.name) for room, ticket in zip(rooms, tickets)]), land)


def is_small(source: Path | str) -> bool:
    """Whether a file or a text can be read within a blink. Reading cannot be stopped half way."""
    try:
        return (source.stat().st_size if isinstance(source, Path) else len(source)) <= QUICK_BYTES
    except OSError:
        return True


def import_pack(reader: Reader, source: Path | str) -> Work:
    """From a file, or from the text of the clipboard."""

    def land(context: Context, found: list[tuple[Checked, Json]]) -> Landing:
        results, notes = [result for result, _ in found], found[0][1]
        proven, census = Pack([result.puzzle for result in results], notes), Census(context.scene)
        rooms = yield from arrival.add_rooms(census, proven, settings_of(context).read_style(), arrival.IMPORTED)
        viewport.show(context, rooms)
        warnings = _problems(results[: len(rooms)]) + census.stocks.warnings
        return summed_up(f"Imported {counted(len(rooms), 'room')}", warnings)

    return Work(partial(read_proven, reader, source, MAX_ROOMS_AT_ONCE), land, is_small(source))


def save_pack(rooms: Sequence[Room], path: Path, only_unique: bool) -> Work:
    """Rooms whose text was changed by hand are proven first, so that no pack holds a false verdict."""
    check_writable(path)
    puzzles = with_unique_ids([room.puzzle for room in rooms])
    notes = merged_notes((room.root.name, room.pack) for room in rooms)
    doubtful = [puzzle for puzzle, room in zip(puzzles, rooms) if not room.is_proven]

    def land(context: Context, results: list[Checked]) -> Outcome:
        if len(results) < len(doubtful):
            raise SceneError(f"{path.name} was not saved")
        proven = {result.puzzle.id: result.puzzle for result in results}
        chosen = [proven.get(puzzle.id, puzzle) for puzzle in puzzles]
        chosen = [puzzle for puzzle in chosen if not only_unique or (puzzle.verdict and puzzle.verdict.unique)]
        if not chosen:
            raise SceneError(f"There is no {'unique ' * only_unique}room to save")
        Pack(chosen, notes).write(path)
        return Outcome(f"Saved {counted(len(chosen), 'puzzle')} to {path.name}")

    return Work(partial(verify, doubtful), land, changes_scene=False)


def _problems(results: Sequence[Checked]) -> list[str]:
    return [f"{result.puzzle.id}: {problem}" for result in results for problem in result.problems]
