"""What the browser's buttons ask for. Only placing changes the scene, so nothing else is an undo step."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from bpy.types import Context

from ...solver_core.errors import about
from ...solver_core.files import check_writable
from ...solver_core.generation.batch import TOO_FEW_BOARDS, Batch
from ...solver_core.labels import counted
from ...solver_core.packs.listing import Entry, Source, read_entries, save_entries, verify_entries
from ...solver_core.packs.pack import Pack
from ...solver_core.packs.reading import Reader
from ...solver_core.puzzle import Puzzle
from ...solver_core.stream import fresh_seed
from ..jobs.proving import QUICK_BYTES, is_small
from ..jobs.tickets import CHANGED_MEANWHILE
from ..jobs.work import Landing, Outcome, Work, summed_up
from ..properties import settings_of
from ..rooms import arrival
from ..rooms.census import Census
from ..rooms.room import SceneError
from ..viewport import show
from .session import Session, state


def open_pack(reader: Reader, path: Path) -> Work:
    before = state.session
    given_up = {index: before.entries[index] for index in before.originals} if before else {}

    def land(context: Context, results: list[Any]) -> Outcome:
        *entries, source = results
        if not isinstance(source, Source):
            return Outcome(f"{path.name} was not opened")
        if (old := state.session) and any(old.entries[index] is not given_up.get(index) for index in old.originals):
            raise SceneError(f"{path.name} was not opened, because {old.source.path.name} has new unsaved changes")
        if old:
            old.discard_draft()
        state.session = Session(reader, source, entries)
        state.session.recover_draft()
        if old and old.source.path == source.path:
            state.session.active = min(old.active, len(entries) - 1)
        state.session.link_to_scene(context)
        recovered = len(state.session.originals)
        unsaved = f", with {counted(recovered, 're-roll')} that you had not saved" * bool(recovered)
        return Outcome(f"Opened {path.name}: {counted(len(entries), 'puzzle')}{unsaved}")

    return Work(partial(read_entries, reader, path), land, is_small(path), changes_scene=False)


def _check_still_open(session: Session) -> None:
    if state.session is not session:
        raise SceneError(f"{session.source.path.name} was closed meanwhile")


def _verifying(entries: Sequence[Entry]) -> Any:
    return partial(verify_entries, [entry.name for entry in entries], [entry.text for entry in entries])


def _problems(entries: Sequence[Entry]) -> list[str]:
    return [f"{entry.name}: {problem}" for entry in entries for problem in entry.problems or ()]


def _are_few(entries: Sequence[Entry]) -> bool:
    return sum(len(entry.text) for entry in entries) <= QUICK_BYTES


def verify(session: Session, indices: Sequence[int]) -> Work:
    asked = [session.entries[index] for index in indices]

    def land(context: Context, results: list[Entry]) -> Outcome:
        _check_still_open(session)
        for index, old, new in zip(indices, asked, results):
            if session.entries[index] is old:
                session.put(index, new)
        done = (
            f"Proven: {results[0].puzzle.verdict}" if len(asked) == 1 else f"Verified {counted(len(results), 'puzzle')}"
        )
        return summed_up(done, _problems(results))

    return Work(_verifying(asked), land, _are_few(asked), changes_scene=False)


def reroll(context: Context, session: Session, index: int) -> Work:
    old = session.entries[index]
    if row := session.row_of(index, context):
        raise SceneError(f"{old.name} is placed; re-roll its room, {row.name}")
    avoid = frozenset(entry.fingerprint for entry in (*session.entries, *session.originals.values()))
    with about(old.name):
        batch = Batch(old.puzzle.mode, old.puzzle.recipe(), fresh_seed(), avoid=avoid)

    def land(context: Context, results: list[Puzzle]) -> Outcome:
        [puzzle] = results
        _check_still_open(session)
        if session.entries[index] is not old or session.row_of(index, context):
            raise SceneError(f"{old.name} {CHANGED_MEANWHILE}")
        if TOO_FEW_BOARDS in puzzle.misses:
            raise SceneError(f"{old.name} stays as it is: its settings allow no board that is new to the pack")
        misses = [f"near miss: {miss}" for miss in puzzle.misses]
        session.put(index, Entry.of(old.name, old.puzzle.with_id(old.name).succeeded_by(puzzle), misses))
        return summed_up(f"Re-rolled: {puzzle.verdict}", misses)

    return Work(batch.run, land, changes_scene=False)


def place(context: Context, session: Session, index: int) -> Work:
    """A room holds only a verdict that was just proven."""
    old = session.entries[index]
    if row := session.row_of(index, context):
        raise SceneError(f"{old.name} is placed already, as {row.name}")

    def land(context: Context, results: list[Entry]) -> Landing:
        [entry], census = results, Census(context.scene)
        if session.entries[index] is not old:
            raise SceneError(f"{old.name} {CHANGED_MEANWHILE}")
        pack = Pack([entry.puzzle.with_id(entry.name)], session.source.notes)
        [room] = yield from arrival.add_rooms(census, pack, settings_of(context).read_style(), arrival.IMPORTED)
        if session.entries[index] is old:
            session.put(index, entry)
            session.link(index, room.root.session_uid, room.puzzle)
        show(context, [room])
        return summed_up(f"Placed {room.puzzle.id}", _problems(results) + census.stocks.warnings)

    return Work(_verifying([old]), land)


def save(context: Context, session: Session, path: Path) -> Work:
    """A placed entry is saved as its room is now; every other one as it is listed."""
    check_writable(path)
    listed, entries = list(session.entries), list(session.entries)
    rows = {index: row for index in session.links if (row := session.changed_row(index, context))}
    for index, row in rows.items():
        if row.trouble:
            raise SceneError(f"{path.name} was not saved: the room {row.name} is not proven; verify it first")
        entries[index] = session.current(index, context)
    names = Counter(entry.name for entry in entries)
    if twice := [entries[index].name for index in rows if names[entries[index].name] > 1]:
        raise SceneError(f"{path.name} was not saved: two of its puzzles would be called {twice[0]}; rename the room")

    def land(context: Context, results: list[Source]) -> Outcome:
        session.discard_draft()
        [session.source] = results
        for index, row in rows.items():
            if session.entries[index] is listed[index]:
                session.put(index, entries[index])
                session.link(index, row.uid, row.puzzle)
        changed = (index for index, entry in enumerate(session.entries) if entry.text != entries[index].text)
        session.originals = {index: entries[index] for index in changed}  # while it was being saved
        session.keep_draft()
        return Outcome(f"Saved {counted(len(entries), 'puzzle')} to {path.name}")

    task = partial(save_entries, session.source, path, [entry.text for entry in entries])
    return Work(task, land, _are_few(entries), changes_scene=False)
