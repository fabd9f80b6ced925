"""The slow things that buttons ask for: each plans a task for the core, and says how its results land."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bpy.types import Context

from ..solver_core.errors import PuzzleError, about
from ..solver_core.fields import Json
from ..solver_core.files import check_writable
from ..solver_core.generation.batch import TOO_FEW_BOARDS, Batch, run_all
from ..solver_core.generation.search import Search
from ..solver_core.labels import counted
from ..solver_core.packs.listing import read_proven
from ..solver_core.packs.pack import Pack, merged_notes, with_unique_ids
from ..solver_core.packs.reading import Reader
from ..solver_core.puzzle import Puzzle
from ..solver_core.stream import fresh_seed
from ..solver_core.verify import Checked, verify
from . import viewport
from .background import Outcome, Work
from .properties import MAX_ROOMS_AT_ONCE, settings_of
from .rooms import lifecycle
from .rooms.census import Census
from .rooms.protection import protection
from .rooms.room import Room, SceneError, checksum

MOST_FRAMED = 4
QUICK_BYTES = 5_000
CHANGED_MEANWHILE = "changed meanwhile and was left alone"


class Ticket(NamedTuple):
    """Finds a room again when a late result arrives."""

    uid: int
    name: str
    text: str

    @classmethod
    def of(cls, room: Room) -> Ticket:
        room.check_editable()
        return cls(room.root.session_uid, room.puzzle.id or room.root.name, room.text)

    def room(self, census: Census) -> Room | None:
        """None if it is gone, or holds another puzzle now."""
        room = census.find(self.uid)
        return room if room and room.text == self.text else None


def summed_up(done: str, warnings: Sequence[str]) -> Outcome:
    if not warnings:
        return Outcome(done)
    more = f" (and {len(warnings) - 1} more)" if len(warnings) > 1 else ""
    return Outcome(f"{done}. {warnings[0]}{more}", "WARNING")


def _near_misses(puzzles: Sequence[Puzzle]) -> list[str]:
    return list(dict.fromkeys(f"Near miss: {miss}" for puzzle in puzzles for miss in puzzle.misses))


def _problems(results: Sequence[Checked]) -> list[str]:
    return [f"{result.puzzle.id}: {problem}" for result in results for problem in result.problems]


def show(context: Context, rooms: Sequence[Room]) -> None:
    viewport.select(context, [rooms[0].root])
    viewport.frame(context, rooms[:MOST_FRAMED])


def candidates(census: Census) -> list[Room]:
    return [room for room in census.rooms if not protection(room, census)]


def generate(context: Context) -> Work:
    panel = settings_of(context)
    (settings, notes), mode = panel.read(), panel.chosen_mode()
    seed, clear = panel.seed.strip() or fresh_seed(), panel.clear_on_generate
    # The scene says how far this batch has come, so going on from there follows undo.
    key = checksum(repr((mode.name, seed, settings)))
    earlier = [room.memory for room in Census(context.scene).rooms if room.memory.batch == key]
    first = 1 + max((memory.slot for memory in earlier), default=0)
    drawn = frozenset(board for memory in earlier for board in memory.had)
    slots = range(first, first + panel.count)
    batch = Batch(mode, settings, seed, slots, drawn, slots if panel.ramp and panel.count > 1 else None)

    def land(context: Context, puzzles: list[Puzzle]) -> Outcome:
        if clear:
            census = Census(context.scene)
            lifecycle.delete(candidates(census), census)
        census = Census(context.scene)
        rooms = lifecycle.add_rooms(census, Pack(puzzles), settings_of(context).read_style())
        for slot, room in enumerate(rooms, first):
            room.remember(batch=key, slot=slot)
        show(context, rooms)
        return summed_up(
            f"Generated {counted(len(rooms), 'room')}", notes + _near_misses(puzzles) + census.stocks.warnings
        )

    return Work(batch.run, land)


def usable(rooms: Sequence[Room], skipped: list[str]) -> list[Room]:
    """One bad room among many is reported and passed over; on its own it is an error."""
    found = []
    for room in rooms:
        try:
            Ticket.of(room)
            found.append(room)
        except PuzzleError as error:
            skipped.append(str(error))
    if not found:
        raise SceneError(skipped[0] if skipped else "There is no room in this scene")
    return found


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
            elif room.is_proven:
                room.store(result.puzzle, room.pack.notes)
            else:
                lifecycle.update(room, result.puzzle, census, protected=room.memory.protected or "it was edited")
        done = f"Proven: {results[0].verdict}" if len(tickets) == 1 else f"Verified {counted(len(results), 'room')}"
        return summed_up(done, warnings + _problems(results))

    return Work(partial(verify, [room.puzzle.with_id(ticket.name) for room, ticket in zip(rooms, tickets)]), land)


def _fresh_batch(room: Room, census: Census, like: Batch | None = None) -> Batch:
    """One board that this room has not had, and that no other room has."""
    avoid = frozenset([*room.memory.had, *(puzzle.fingerprint for puzzle in census.puzzles.values())])
    with about(room.root.name):
        batch = like or Batch(room.puzzle.mode, room.puzzle.recipe(), "")
    return replace(batch, seed=batch.seed or fresh_seed(), avoid=avoid)


def reroll(context: Context, room: Room, like: Batch | None = None) -> Work:
    """From the room's own settings, or from those of `like`."""
    ticket = Ticket.of(room)

    def land(context: Context, results: list[Puzzle]) -> Outcome:
        [puzzle], census = results, Census(context.scene)
        room = ticket.room(census)
        if room is None:
            raise SceneError(f"{ticket.name} {CHANGED_MEANWHILE}")
        if TOO_FEW_BOARDS in puzzle.misses:
            raise SceneError(
                f"{ticket.name} stays as it is: its settings allow no board that is new to it and the scene"
            )
        lifecycle.update(room, room.puzzle.succeeded_by(puzzle), census)
        return summed_up(f"{ticket.name} is now {puzzle.verdict}", _near_misses(results) + census.stocks.warnings)

    return Work(_fresh_batch(room, Census(context.scene), like).run, land)


def reroll_not_unique(context: Context) -> Work:
    census, warnings = Census(context.scene), []
    wanting = [room for room, puzzle in census.puzzles.items() if not (puzzle.verdict and puzzle.verdict.unique)]
    rooms = [room for room in wanting if not protection(room, census)]
    if spared := len(wanting) - len(rooms):
        warnings.append(f"{counted(spared, 'protected room')} left alone; re-roll each by itself")
    if not rooms:
        raise SceneError(warnings[0] if warnings else "Every room is unique already")
    tickets, batches = list(map(Ticket.of, rooms)), []
    for room in rooms:
        batch = _fresh_batch(room, census)
        asked = replace(batch.settings, unique=True)
        nearest = Search(batch.mode, asked).generator.settings  # drops what contradicts it, such as "few solutions"
        batches.append(replace(batch, settings=nearest if nearest.unique else asked))

    def land(context: Context, puzzles: list[Puzzle]) -> Outcome:
        census, replaced = Census(context.scene), 0
        for ticket, puzzle in zip(tickets, puzzles):
            room = ticket.room(census)
            if room is None or protection(room, census):
                warnings.append(f"{ticket.name} {CHANGED_MEANWHILE}")
            elif puzzle.misses:
                warnings.append(f"{ticket.name} stays: {puzzle.misses[0]}")
            else:
                lifecycle.update(room, room.puzzle.succeeded_by(puzzle), census)
                replaced += 1
        return summed_up(f"Made {replaced} of {counted(len(tickets), 'room')} unique", warnings)

    return Work(partial(run_all, batches), land)


def is_small(source: Path | str) -> bool:
    """Whether a file or a text can be read within a blink. Reading cannot be stopped half way."""
    try:
        return (source.stat().st_size if isinstance(source, Path) else len(source)) <= QUICK_BYTES
    except OSError:
        return True


def import_pack(reader: Reader, source: Path | str) -> Work:
    """From a file, or from the text of the clipboard."""

    def land(context: Context, found: list[tuple[Checked, Json]]) -> Outcome:
        results, notes = [result for result, _ in found], found[0][1]
        proven, census = Pack([result.puzzle for result in results], notes), Census(context.scene)
        show(context, lifecycle.add_rooms(census, proven, settings_of(context).read_style(), "it was imported"))
        return summed_up(f"Imported {counted(len(results), 'room')}", _problems(results) + census.stocks.warnings)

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

    return Work(partial(verify, doubtful), land)
