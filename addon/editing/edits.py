"""The edits that buttons ask for. The new board is proven first, and then it lands with its room as one step."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from bpy.types import Context

from ...solver_core.editing.controls import Change
from ...solver_core.editing.entry import edited
from ...solver_core.editing.things import Misplaced
from ...solver_core.labels import as_sentence, counted
from ...solver_core.puzzle import Puzzle
from ...solver_core.verify import Checked, verify
from .. import viewport
from ..jobs.tickets import CHANGED_MEANWHILE, Ticket
from ..jobs.work import Outcome, Work, summed_up
from ..layouts.reading import squared
from ..rooms import lifecycle
from ..rooms.build import rebuild
from ..rooms.census import PART, Census
from ..rooms.room import Room, SceneError
from .scan import Scan
from .succession import Holders, hand_over

UNREAD = "The scene differs from the stored board; press Read Board from Scene or Rebuild first"


def edit(context: Context, room: Room, name: str) -> Work:
    scan = _still(room, Census(context.scene))
    if scan.drift().unread:
        raise SceneError(UNREAD)
    editor = scan.puzzle.mode.facet("editing")
    change: Change = editor.change(scan.puzzle.board, name, scan.focus(context.view_layer.objects.active))

    def land(context: Context, scan: Scan, puzzle: Puzzle) -> None:
        if scan.drift().unread:
            raise SceneError(f"{scan.room.root.name} {CHANGED_MEANWHILE}")
        old = {key: scan.members.parts.get(part.name) for key, part in scan.by_role.items()}
        holders = {role: [old.get((role, at)) for at in origins] for role, origins in change.origins.items()}
        _update(context, scan, puzzle, holders)
        added = [(role, origins.index(None)) for role, origins in change.origins.items() if None in origins]
        if added and scan.reader:  # ready to be moved
            fresh = Scan(scan.room, Census(context.scene))
            viewport.select(context, [fresh.members.parts[fresh.by_role[key].name] for key in added])

    return _proving(scan, change, land)


def read_board(context: Context, room: Room) -> Work:
    scan = _still(room, Census(context.scene))
    change = _read(context, scan)

    def land(context: Context, scan: Scan, puzzle: Puzzle) -> None:
        if _read(context, scan).board != change.board:
            raise SceneError(f"{scan.room.root.name} {CHANGED_MEANWHILE}")
        holders = {role: [obj for thing, obj in scan.objects if thing.role == role] for role in change.origins}
        dressing = {obj: [each for each in scan.census.children[obj] if PART not in each] for _, obj in scan.objects}
        turns = {obj: squared(scan.placed(obj, scan.board)) for obj in dressing if dressing[obj]}
        _update(context, scan, puzzle, holders)
        for obj, turn in turns.items():  # a turned block may come back as another shape, unturned
            for child in dressing[obj]:
                lost = (squared(obj.matrix_basis).transposed() @ turn).to_4x4()
                child.matrix_parent_inverse = lost @ child.matrix_parent_inverse

    return _proving(scan, change, land)


def restore(context: Context, room: Room) -> Outcome:
    """An unread copy cannot be told from a prop that the artist wants, so it is pointed out and not deleted."""
    census = Census(context.scene)
    room.check_editable()
    copies = Scan(room, census).copies
    rebuild(room, census, restore=True)
    if copies:
        viewport.select(context, copies)
    left = [f"Kept {counted(len(copies), 'duplicate')} as dressing, selected; delete what you do not want"]
    return summed_up("Rebuilt from the stored board", left * bool(copies) + census.stocks.warnings)


def _still(room: Room, census: Census) -> Scan:
    scan = Scan(room, census)
    scan.check_still()
    return scan


def _read(context: Context, scan: Scan) -> Change:
    try:
        return scan.read()
    except Misplaced as error:
        if culprits := scan.culprits(error):
            viewport.select(context, culprits)
        raise SceneError(f"{as_sentence(str(error))}. The stored puzzle is unchanged") from None


def _proving(scan: Scan, change: Change, land: Callable[[Context, Scan, Puzzle], None]) -> Work:
    ticket, before = Ticket.of(scan.room), scan.puzzle
    unchanged = change.board == before.board  # then it keeps its seed, and its proof

    def finish(context: Context, results: list[Checked]) -> Outcome:
        census = Census(context.scene)
        room = ticket.room(census)
        if room is None:
            raise SceneError(f"{ticket.name} {CHANGED_MEANWHILE}")
        land(context, _still(room, census), before if unchanged else results[0].puzzle)
        if unchanged:
            return Outcome("The board is as it was")
        verdict = results[0].verdict  # told in one line, so that the buttons below hold still between clicks
        if not verdict.par:
            return Outcome(f"Edited: {'it starts solved' if verdict.solvable else verdict}", "WARNING")
        told = summed_up(f"Edited: par {verdict.par}", census.stocks.warnings)
        return told._replace(level="WARNING") if verdict.flaw else told

    return Work(partial(verify, [] if unchanged else [edited(before, change)]), finish)


def _update(context: Context, scan: Scan, puzzle: Puzzle, holders: Holders) -> None:
    room = scan.room
    was_current = viewport.active_room(context) == room
    owner = scan.owner(context.view_layer.objects.active)
    stays = any(owner == obj for objects in holders.values() for obj in objects if obj)
    protected = room.memory.protected or "it was edited" * (puzzle is not scan.puzzle)
    hand_over(scan, puzzle, holders)
    lifecycle.update(room, puzzle, Census(context.scene, scan.census.stocks), protected=protected)
    if was_current and viewport.active_room(context) is None:  # the active object was removed
        viewport.select(context, [owner if stays else room.root])
