"""Pin and Unpin, and the offers of Easier and Harder."""

from collections.abc import Iterable
from functools import partial

from bpy.types import Context

from ...solver_core.generation.offers import Offer, offers
from ...solver_core.generation.reroll import pins_in_words
from ...solver_core.interface.editing.editor import Change
from ...solver_core.labels import as_sentence, counted
from ..jobs.room_ref import CHANGED_MEANWHILE, RoomRef
from ..jobs.work import Outcome, Work
from ..layouts.modes import layout_of
from ..rooms.changes.board_scan import BoardScan
from ..rooms.room import Room, SceneError
from ..rooms.scene_index import PART, SceneIndex, is_large
from ..window import viewport
from ..window.offers import ListedOffers
from .edits import change_work, scan_as_stored

MOST_LISTED = 5


def pin(context: Context, room: Room) -> Outcome:
    selected = _selected(context, room)
    _store_pins(room, {*room.puzzle.pinned, *selected})
    return _told(room, f"Pinned {pins_in_words(room.puzzle, selected)}")


def unpin(context: Context, room: Room, everything: bool) -> Outcome:
    pinned = room.puzzle.pinned
    released = pinned if everything else [index for index in _selected(context, room) if index in pinned]
    if not released:
        raise SceneError("Nothing is pinned" if everything else "Nothing that is selected is pinned")
    _store_pins(room, set(pinned).difference(released))
    return _told(room, f"Unpinned {pins_in_words(room.puzzle, released)}")


def _told(room: Room, words: str) -> Outcome:
    """Returns an outcome that names parts as the room shows them."""
    return Outcome(layout_of(room.puzzle, room.look).reworded(words))


def _selected(context: Context, room: Room) -> list[int]:
    """Lists the indices of the room's selected pieces, switches or cells. What hangs on one stands for it."""
    scan = BoardScan(room, SceneIndex(context.scene))
    steering = scan.puzzle.mode.parts.steering
    owners = filter(None, map(scan.owner, context.view_layer.objects.selected))
    parts = [scan.parts[obj[PART]] for obj in owners if scan.members.parts.get(obj[PART]) == obj]
    indices = sorted({part.number for part in parts if part.role == steering.role})
    if not indices:
        raise SceneError(f"Select a {steering.noun} of this room first")
    return indices


def _store_pins(room: Room, indices: Iterable[int]) -> None:
    """Stores the pins, which protects the room and leaves its proof as it was."""
    room.check_editable()
    before = room.metadata
    was_proven = room.is_proven
    room.store(room.puzzle.with_pins(indices), room.pack.notes)
    room.set_metadata(protected=before.protected or "it was given pins")
    if not was_proven:
        room.set_metadata(proven=before.proven)
    viewport.redraw("WINDOW", "UI")


def find_offers(context: Context, room: Room, harder: bool) -> Work:
    """Returns the work of listing the boards that are a little harder, or easier, than the room's."""
    puzzle = scan_as_stored(context, room).puzzle
    ref = RoomRef.of(room)
    word = "harder" if harder else "easier"

    def apply(context: Context, found: list[Offer]) -> Outcome:
        room = ref.room(SceneIndex(context.scene))
        if room is None:
            raise SceneError(f"{ref.name} {CHANGED_MEANWHILE}")
        fitting = [offer for offer in found if layout_of(offer.puzzle, room.look).fits][:MOST_LISTED]
        ListedOffers.drop()
        if not fitting:
            advice = "Release a pin, or re-roll" if puzzle.pinned else "Re-roll"
            return Outcome(f"Found no {word} board within two changes. {advice} with other settings", "WARNING")
        layout = layout_of(puzzle, room.look)
        words = [as_sentence(layout.reworded(offer.tweak.words)) for offer in fitting]
        ListedOffers(ref.uid, ref.text, harder, fitting, words).install()
        viewport.redraw("WINDOW", "UI")
        return Outcome(f"{counted(len(fitting), f'{word} board')}. Point at one to see it, and click to use it")

    return Work(partial(offers, puzzle, harder), apply, not is_large(room), changes_scene=False)


def take_offer(context: Context, room: Room, index: int) -> Work:
    """Returns the work of making an offer's change, which is an edit like any other."""
    listed = ListedOffers.of(room)
    if listed is None:
        raise SceneError("There are no offers for this board; press Easier or Harder")
    if index >= len(listed.offers):
        raise SceneError(f"There is no offer {index}; they are numbered from 0 to {len(listed.offers) - 1}")
    return change_work(scan_as_stored(context, room), partial(Change, *listed.offers[index].tweak.change))
