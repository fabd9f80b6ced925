"""Generate and Re-roll."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bpy.types import Context

from ...solver_core.errors import about
from ...solver_core.generation.batch import TOO_FEW_BOARDS, Batch, run_all
from ...solver_core.generation.search import Search
from ...solver_core.labels import counted
from ...solver_core.packs.pack import Pack
from ...solver_core.puzzle import Puzzle
from ...solver_core.stream import fresh_seed
from .. import viewport
from ..properties import settings_of
from ..rooms import arrival, lifecycle
from ..rooms.census import Census
from ..rooms.protection import protection
from ..rooms.room import Room, SceneError, checksum
from .tickets import CHANGED_MEANWHILE, Ticket
from .work import Landing, Outcome, Work, summed_up


def generate(context: Context) -> Work:
    panel = settings_of(context)
    (settings, notes), mode = panel.read(), panel.chosen_mode()
    is_ramp, window = panel.ramp and panel.count > 1, settings.window
    if is_ramp and window.low == window.high:  # as a preset may have it; the ramp climbs to there
        settings = replace(settings, **window.moved_to(0, window.high))
    seed, clear = panel.seed.strip() or fresh_seed(), panel.clear_on_generate
    # The scene says how far this batch has come, so going on from there follows undo.
    key = checksum(repr((mode.name, seed, settings)))
    earlier = [room.memory for room in Census(context.scene).rooms if room.memory.batch == key]
    first = 1 + max((memory.slot for memory in earlier), default=0)
    drawn = frozenset(board for memory in earlier for board in memory.had)
    slots = range(first, first + panel.count)
    batch = Batch(mode, settings, seed, slots, drawn, slots if is_ramp else None)

    def land(context: Context, puzzles: list[Puzzle]) -> Landing:
        census, style = Census(context.scene), settings_of(context).read_style()
        rooms = yield from arrival.add_rooms(census, Pack(puzzles), style, replace_candidates=clear)
        for slot, room in enumerate(rooms, first):
            room.remember(batch=key, slot=slot)
        viewport.show(context, rooms)
        warnings = notes + _near_misses(puzzles[: len(rooms)]) + census.stocks.warnings
        return summed_up(f"Generated {counted(len(rooms), 'room')}", warnings)

    return Work(batch.run, land)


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
        return summed_up(f"Re-rolled: {puzzle.verdict}", _near_misses(results) + census.stocks.warnings)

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


def _near_misses(puzzles: Sequence[Puzzle]) -> list[str]:
    return list(dict.fromkeys(f"Near miss: {miss}" for puzzle in puzzles for miss in puzzle.misses))
