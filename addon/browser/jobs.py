"""What the browser's buttons ask for. Only placing changes the scene, so nothing else is an undo step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from bpy.types import Context

from ...solver_core.errors import about
from ...solver_core.files import check_writable
from ...solver_core.generation.batch import TOO_FEW_BOARDS
from ...solver_core.generation.reroll import rerolling
from ...solver_core.labels import counted
from ...solver_core.packs.listing import Entry, PackSource, read_entries, save_entries, verify_entries
from ...solver_core.packs.pack import Pack
from ...solver_core.packs.puzzle import Puzzle
from ...solver_core.packs.reading import Reader
from ...solver_core.stream import fresh_seed
from ..jobs.generating import add_styled_rooms
from ..jobs.proving import QUICK_BYTES, is_small
from ..jobs.room_ref import CHANGED_MEANWHILE
from ..jobs.work import ApplyResult, Outcome, Work, summed_up
from ..rooms.building import add_rooms
from ..rooms.room import SceneError
from ..rooms.scene_index import SceneIndex
from ..window.room_list import RoomRow
from ..window.viewport import show
from .open_pack import OpenPack


def open_file(reader: Reader, path: Path) -> Work:
    before = OpenPack.current()
    given_up = {index: before.entries[index] for index in before.originals} if before else {}

    def apply(context: Context, results: list[Entry | PackSource]) -> Outcome:
        entries = [each for each in results if isinstance(each, Entry)]
        source = results[-1]
        if not isinstance(source, PackSource):
            return Outcome(f"{path.name} was not opened")
        old = OpenPack.current()
        if old:
            if any(old.entries[index] is not given_up.get(index) for index in old.originals):
                raise SceneError(f"{path.name} was not opened, because {old.source.path.name} has new unsaved changes")
            old.discard_draft()
        opened = OpenPack(reader, source, entries).install()
        opened.recover_draft()
        if old and old.source.path == source.path:
            opened.active = min(old.active, len(entries) - 1)
        opened.link_to_scene(context)
        recovered = len(opened.originals)
        unsaved = f", with {counted(recovered, 're-roll')} that you had not saved" if recovered else ""
        return Outcome(f"Opened {path.name}: {counted(len(entries), 'puzzle')}{unsaved}")

    return Work(partial(read_entries, reader, path), apply, is_small(path), changes_scene=False)


def _check_still_open(opened: OpenPack) -> None:
    if OpenPack.current() is not opened:
        raise SceneError(f"{opened.source.path.name} was closed meanwhile")


def _verifying(entries: Sequence[Entry]) -> partial[Iterator[Entry]]:
    return partial(verify_entries, [entry.name for entry in entries], [entry.text for entry in entries])


def _problems(entries: Sequence[Entry]) -> list[str]:
    return [f"{entry.name}: {problem}" for entry in entries for problem in entry.problems or ()]


def _first_note(entries: Sequence[Entry]) -> str:
    return next((f". {entry.name}: {note}" for entry in entries for note in entry.notes), "")


def _are_few(entries: Sequence[Entry]) -> bool:
    return sum(len(entry.text) for entry in entries) <= QUICK_BYTES


def verify(opened: OpenPack, indices: Sequence[int]) -> Work:
    asked = [opened.entries[index] for index in indices]

    def apply(context: Context, results: list[Entry]) -> Outcome:
        _check_still_open(opened)
        for index, old, new in zip(indices, asked, results):
            if opened.entries[index] is old:
                opened.put(index, new)
        if len(asked) == 1:
            done = f"Proven: {results[0].puzzle.verdict}"
        else:
            done = f"Verified {counted(len(results), 'puzzle')}"
        return summed_up(done + _first_note(results), _problems(results))

    return Work(_verifying(asked), apply, _are_few(asked), changes_scene=False)


def reroll(context: Context, opened: OpenPack, index: int) -> Work:
    old = opened.entries[index]
    if row := opened.row_of(index, context):
        raise SceneError(f"{old.name} is placed; re-roll its room, {row.name}")
    avoid = frozenset(entry.fingerprint for entry in (*opened.entries, *opened.originals.values()))
    with about(old.name):
        batch = rerolling(old.puzzle, fresh_seed(), avoid)

    def apply(context: Context, results: list[Puzzle]) -> Outcome:
        [puzzle] = results
        _check_still_open(opened)
        if opened.entries[index] is not old or opened.row_of(index, context):
            raise SceneError(f"{old.name} {CHANGED_MEANWHILE}")
        if "release" in puzzle.report:
            raise SceneError(f"{old.name} stays as it is: {puzzle.misses[0]}")
        if TOO_FEW_BOARDS in puzzle.misses:
            raise SceneError(f"{old.name} stays as it is: its settings allow no board that is new to the pack")
        misses = [f"near miss: {miss}" for miss in puzzle.misses]
        opened.put(index, Entry.of(old.name, old.puzzle.with_id(old.name).replaced_with(puzzle), misses))
        return summed_up(f"Re-rolled: {puzzle.verdict}", misses)

    return Work(batch.run, apply, changes_scene=False)


def place(context: Context, opened: OpenPack, index: int) -> Work:
    """Returns the work of building an entry as a room.

    It proves the entry first, since a room holds only a fresh verdict.
    """
    old = opened.entries[index]
    if row := opened.row_of(index, context):
        raise SceneError(f"{old.name} is placed already, as {row.name}")

    def apply(context: Context, results: list[Entry]) -> ApplyResult:
        [entry] = results
        scene_index = SceneIndex(context.scene)
        if opened.entries[index] is not old:
            raise SceneError(f"{old.name} {CHANGED_MEANWHILE}")
        pack = Pack([entry.puzzle.with_id(entry.name)], opened.source.notes)
        [room] = yield from add_styled_rooms(context, scene_index, pack, add_rooms.IMPORTED)
        if opened.entries[index] is old:
            opened.put(index, entry)
            opened.link(index, room.root.session_uid, room.puzzle)
        show(context, [room])
        return summed_up(
            f"Placed {room.puzzle.id}{_first_note(results)}", _problems(results) + scene_index.mesh_caches.warnings
        )

    return Work(_verifying([old]), apply)


def save(context: Context, opened: OpenPack, path: Path) -> Work:
    """Returns the work of writing the pack.

    A placed entry is saved as its room is now; every other one as it is listed.
    """
    check_writable(path)
    listed = list(opened.entries)
    rows = {index: row for index in opened.links if (row := opened.changed_row(index, context))}
    entries = _entries_to_save(context, opened, rows, path)

    def apply(context: Context, results: list[PackSource]) -> Outcome:
        opened.discard_draft()
        [opened.source] = results
        for index, row in rows.items():
            if opened.entries[index] is listed[index]:
                opened.put(index, entries[index])
                opened.link(index, row.uid, row.puzzle)
        changed = (index for index, entry in enumerate(opened.entries) if entry.text != entries[index].text)
        opened.originals = {index: entries[index] for index in changed}  # while it was being saved
        opened.keep_draft()
        saved = f"Saved {counted(len(entries), 'puzzle')} to {path.name}"
        return Outcome(f"{saved}. {opened.source.note}" if opened.source.note else saved)

    task = partial(save_entries, opened.source, path, [entry.text for entry in entries])
    return Work(task, apply, _are_few(entries), changes_scene=False)


def _entries_to_save(context: Context, opened: OpenPack, rows: dict[int, RoomRow], path: Path) -> list[Entry]:
    """Returns the entries, with the changed rooms `rows` in place of theirs. Refuses a room that cannot be saved."""
    entries = list(opened.entries)
    for index, row in rows.items():
        if row.trouble:
            raise SceneError(f"{path.name} was not saved: the room {row.name} is not proven; verify it first")
        entries[index] = opened.entry_now(index, context)
    names = Counter(entry.name for entry in entries)
    if twice := [entries[index].name for index in rows if names[entries[index].name] > 1]:
        raise SceneError(f"{path.name} was not saved: two of its puzzles would be called {twice[0]}; rename the room")
    return entries
