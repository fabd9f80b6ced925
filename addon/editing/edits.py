"""The edits that buttons ask for. The new board is proven first, and then it is applied to its room as one step."""

from collections.abc import Callable
from functools import partial

from bpy.types import Context

from ...solver_core.interface.editing.cell_editor import Misplaced
from ...solver_core.interface.editing.editor import Change, Origins
from ...solver_core.interface.editing.strokes import read_stroke
from ...solver_core.interface.mode import Mode
from ...solver_core.interface.settings import Settings
from ...solver_core.interface.verdict import Verdict
from ...solver_core.labels import as_sentence, counted, joined
from ...solver_core.packs.edited import ProvenEdit, proving_edit
from ...solver_core.packs.pack import Pack
from ...solver_core.packs.puzzle import Puzzle
from ...solver_core.packs.verify import Checked, verify
from ..common.steps import Steps, new_slice
from ..jobs.generating import add_styled_rooms
from ..jobs.room_ref import CHANGED_MEANWHILE, RoomRef
from ..jobs.work import ApplyResult, Outcome, Work, summed_up
from ..layouts.modes import parts_of
from ..layouts.reading import squared
from ..rooms.building import lifecycle, stored_board
from ..rooms.building.pinned_looks import with_pinned_looks
from ..rooms.changes.board_scan import BoardScan
from ..rooms.room import Room, SceneError
from ..rooms.scene_index import PART, SceneIndex, is_large, relative_matrix
from ..settings.look import Look
from ..window import viewport
from .reindex_parts import Holders, reindex_parts

UNREAD = "The scene differs from the stored board; press Read Board from Scene or Rebuild first"


def edit(context: Context, room: Room, name: str) -> Work:
    scan = scan_as_stored(context, room)
    editor = scan.puzzle.mode.parts.editor
    focus = scan.focus(context.view_layer.objects.active)
    return change_work(scan, partial(editor.change, scan.puzzle.board, name, focus))


def draw(context: Context, room: Room, brush: str, cells: str) -> Work:
    scan = scan_as_stored(context, room)
    mode = scan.puzzle.mode
    board = scan.puzzle.board
    if brush not in (brushes := mode.parts.editor.brushes(board)):
        others = f"; it has {joined(brushes)}" if brushes else ""
        raise SceneError(f"{mode.label} has no {brush} to draw{others}")
    return change_work(scan, partial(mode.parts.editor.drawn, board, brush, read_stroke(cells, board.grid)))


def blank_board(mode: Mode, settings: Settings) -> Work:
    board = mode.rules.write_board(mode.parts.editor.blank_board(settings))
    puzzle = Puzzle.read({"id": f"{mode.name}-blank", "mode": mode.name, "board": board, "edited": True})

    def apply(context: Context, results: list[Checked]) -> ApplyResult:
        scene_index = SceneIndex(context.scene)
        rooms = yield from add_styled_rooms(context, scene_index, Pack([results[0].puzzle]), "it was made by hand")
        viewport.show(context, rooms)
        return summed_up(f"Added a blank {mode.label} board", scene_index.mesh_caches.warnings)

    return Work(partial(verify, [puzzle]), apply)


def scan_as_stored(context: Context, room: Room) -> BoardScan:
    """Scans a room that is to be edited. Raises SceneError if it does not show its stored board."""
    scan = _scan_at_rest(room, SceneIndex(context.scene))
    if scan.has_unread_moves():
        raise SceneError(UNREAD)
    return scan


def change_work(scan: BoardScan, make_change: Callable[[], Change]) -> Work:
    """Returns the work of proving a change and making it in the room, where each object stays with its part."""

    def apply(context: Context, scan: BoardScan, puzzle: Puzzle, origins: Origins) -> None:
        if scan.has_unread_moves():
            raise SceneError(f"{scan.room.root.name} {CHANGED_MEANWHILE}")
        old = {key: scan.members.parts.get(part.name) for key, part in scan.by_role.items()}
        holders = {role: [old.get((role, at)) for at in indices] for role, indices in origins.items()}
        _update(context, scan, puzzle, holders)
        added = [(role, indices.index(None)) for role, indices in origins.items() if None in indices]
        if added and scan.reader:  # ready to be moved
            fresh = BoardScan(scan.room, SceneIndex(context.scene))
            viewport.select(context, [fresh.members.parts[fresh.by_role[key].name] for key in added])

    return _prove_then(scan, make_change, apply)


def read_board(context: Context, room: Room) -> Work:
    scan = _scan_at_rest(room, SceneIndex(context.scene))
    change = _read(context, scan)
    items = [item for item, _ in scan.objects]

    def apply(context: Context, scan: BoardScan, puzzle: Puzzle, origins: Origins) -> None:
        _check_meshes(scan)
        if list(scan.read_items()) != items:
            raise SceneError(f"{scan.room.root.name} {CHANGED_MEANWHILE}")
        holders = {role: [obj for item, obj in scan.objects if item.role == role] for role in origins}
        dressing = {
            obj: [each for each in scan.scene_index.children[obj] if PART not in each] for _, obj in scan.objects
        }
        turns = {obj: squared(relative_matrix(obj, scan.board)) for obj in dressing if dressing[obj]}
        _update(context, scan, puzzle, holders)
        for obj, turn in turns.items():  # a turned block may come back as another shape, unturned
            for child in dressing[obj]:
                lost = (squared(obj.matrix_basis).transposed() @ turn).to_4x4()
                child.matrix_parent_inverse = lost @ child.matrix_parent_inverse

    return _prove_then(scan, partial(Change, *change), apply)


def restore(context: Context, room: Room) -> Outcome:
    """Rebuilds a room from its stored board.

    An unread copy cannot be told from a prop that the artist wants, so it is pointed out and not deleted.
    """
    scene_index = SceneIndex(context.scene)
    room.check_editable()
    scan = BoardScan(room, scene_index)
    copies = scan.copies
    stored_board.restore(scan, shell=True)
    warnings = scene_index.mesh_caches.warnings
    if copies:
        viewport.select(context, copies)
        kept = f"Kept {counted(len(copies), 'duplicate')} as dressing, selected; delete what you do not want"
        warnings = [kept, *warnings]
    return summed_up("Rebuilt from the stored board", warnings)


def _scan_at_rest(room: Room, scene_index: SceneIndex) -> BoardScan:
    scan = BoardScan(room, scene_index)
    scan.check_still()
    return scan


def _read(context: Context, scan: BoardScan) -> Change:
    if scan.reader:
        _check_meshes(scan)
    try:
        return scan.read()
    except Misplaced as error:
        if culprits := scan.culprits(error):
            viewport.select(context, culprits)
        raise SceneError(f"{as_sentence(str(error))}. The stored puzzle is unchanged") from None


def _check_meshes(scan: BoardScan) -> None:
    for name, obj in scan.members.parts.items():
        if name in scan.parts and scan.faults.has_wrong_mesh(scan.parts[name]):
            raise SceneError(
                f"The mesh of {obj.name} was turned or resized, and only transforms are read; undo that, or Rebuild"
            )


def _prove_then(
    scan: BoardScan, make_change: Callable[[], Change], apply: Callable[[Context, BoardScan, Puzzle, Origins], None]
) -> Work:
    """Returns the work of proving the changed board and then applying it, unless the room has changed meanwhile."""
    ref = RoomRef.of(scan.room)
    look = scan.room.look
    takes_long = is_large(scan.room)

    def finish(context: Context, results: list[ProvenEdit]) -> ApplyResult:
        [(origins, checked)] = results
        if checked and takes_long:
            yield from _planning(checked.puzzle, look)
        scene_index = SceneIndex(context.scene)
        room = ref.room(scene_index)
        if room is None:
            raise SceneError(f"{ref.name} {CHANGED_MEANWHILE}")
        apply(context, _scan_at_rest(room, scene_index), checked.puzzle if checked else room.puzzle, origins)
        if checked is None:
            return Outcome("The board is as it was")
        return _edited_outcome(checked.verdict, scene_index.mesh_caches.warnings)

    return Work(partial(proving_edit, scan.puzzle, make_change), finish, quick_to_try=not takes_long)


def _planning(puzzle: Puzzle, look: Look) -> Steps[None]:
    """Works out, in steps of their own, what storing and building a large puzzle will ask for."""
    yield from new_slice()
    _ = puzzle.fingerprint, puzzle.verdict
    yield from new_slice()
    parts_of(puzzle, look)
    yield from new_slice()


def _edited_outcome(verdict: Verdict, warnings: list[str]) -> Outcome:
    """Tells the verdict in one line, so that the buttons below it hold still between clicks."""
    if not verdict.par:
        return Outcome(f"Edited: {'it starts solved' if verdict.solvable else verdict}", "WARNING")
    outcome = summed_up(f"Edited: par {verdict.par}", warnings)
    return outcome._replace(level="WARNING") if verdict.flaw else outcome


def _update(context: Context, scan: BoardScan, puzzle: Puzzle, holders: Holders) -> None:
    room = scan.room
    lifecycle.check_fits(room.root.name, puzzle, room.look)
    owner = scan.owner(context.view_layer.objects.active)
    stays = any(owner == obj for objects in holders.values() for obj in objects if obj)
    protected = room.metadata.protected
    if not protected and puzzle is not scan.puzzle:
        protected = "it was edited"
    puzzle = with_pinned_looks(room, puzzle)
    reindex_parts(scan, puzzle, holders)
    lifecycle.update(room, puzzle, SceneIndex(context.scene, scan.scene_index.mesh_caches), protected=protected)
    if stays and context.view_layer.objects.active == room.root:  # one of its own parts was active, and has gone
        viewport.select(context, [owner])
