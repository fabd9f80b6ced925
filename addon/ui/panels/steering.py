"""Edit: pins, and the offers of Easier and Harder."""

from bpy.types import Context, UILayout

from ....solver_core.labels import as_sentence, stars
from ...layouts.modes import layout_of
from ...rooms.room import Room
from ...window.offers import ListedOffers
from ...window.room_list import cached_rooms, current_row
from ...window.viewport import active_room
from .widgets import LINE_HEIGHT, Sidebar, button, lines_of


class PUZZLE_ROOMS_PT_steering(Sidebar):
    bl_label = "Pins and Difficulty"
    job = "EDIT"

    def draw(self, context: Context) -> None:
        room = active_room(context)
        current = current_row(context)
        pins = len(current.puzzle.pinned) if current and current.puzzle else 0
        column = self.layout.column(align=True)
        row = column.row(align=True)
        button(row, "pin", icon="PINNED")
        release = row.row(align=True)
        release.enabled = pins > 0
        button(release, "unpin", icon="UNPINNED")
        button(release, "unpin", f"All {pins:,}" if pins else "All", "X", scope="ALL")
        listed = ListedOffers.of(room)
        row = column.row(align=True)
        button(row, "easier", icon="TRIA_DOWN", depress=bool(listed and not listed.harder))
        button(row, "harder", icon="TRIA_UP", depress=bool(listed and listed.harder))
        if room and listed:
            button(row, "close_offers", "", "X")
            _offers(self.layout, context, room, listed)


def _offers(layout: UILayout, context: Context, room: Room, listed: ListedOffers) -> None:
    """Draws each offer as its par and stars above its words. All of it is a button, so that pointing shows it."""
    words = cached_rooms(context).remembered((ListedOffers, id(listed)), lambda: _words(room, listed))
    for index, (offer, text) in enumerate(zip(listed.offers, words)):
        verdict = offer.puzzle.verdict
        is_shown = index == listed.shown
        column = layout.column(align=True)
        row = column.row(align=True)
        button(row, "take_offer", f"Par {verdict.par:,}  {stars(verdict.stars)}", index=index, depress=is_shown)
        button(row, "show_offer", "", "HIDE_OFF" if is_shown else "HIDE_ON", index=index, depress=is_shown)
        lines = column.box().column(align=True)
        lines.scale_y = LINE_HEIGHT
        for line in lines_of(context, text, "BLANK1"):
            button(lines, "take_offer", line, index=index, emboss=False)


def _words(room: Room, listed: ListedOffers) -> list[str]:
    layout = layout_of(room.puzzle, room.look)
    return [as_sentence(layout.reworded(offer.tweak.words)) for offer in listed.offers]
