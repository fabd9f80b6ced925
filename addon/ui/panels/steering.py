"""Edit: pins, and the offers of Easier and Harder."""

from bpy.types import Context, UILayout

from ....solver_core.labels import stars
from ...window.offers import ListedOffers
from ...window.room_list import current_row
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
        button(row, "pin", "Pin Selected for Re-rolls", "PINNED")
        row = column.row(align=True)
        row.enabled = pins > 0
        button(row, "unpin", icon="UNPINNED")
        button(row, "unpin", f"Unpin All {pins:,}" if pins else "Unpin All", scope="ALL")
        listed = ListedOffers.of(room)
        row = self.layout.row(align=True)
        button(row, "easier", icon="TRIA_DOWN", depress=bool(listed and not listed.harder))
        button(row, "harder", icon="TRIA_UP", depress=bool(listed and listed.harder))
        if listed:
            button(row, "close_offers", "", "X")
            _offers(self.layout, context, listed)


def _offers(layout: UILayout, context: Context, listed: ListedOffers) -> None:
    """Draws each offer as its length and stars above its words. All of it is a button, so that pointing shows it."""
    for index, (offer, text) in enumerate(zip(listed.offers, listed.words)):
        verdict = offer.puzzle.verdict
        is_shown = index == listed.shown
        column = layout.column(align=True)
        row = column.row(align=True)
        button(row, "take_offer", f"{verdict.length}  {stars(verdict.stars)}", index=index, depress=is_shown)
        button(row, "show_offer", "", "HIDE_OFF" if is_shown else "HIDE_ON", index=index, depress=is_shown)
        lines = column.box().column(align=True)
        lines.scale_y = LINE_HEIGHT
        for line in lines_of(context, text, "BLANK1"):
            button(lines, "take_offer", line, index=index, emboss=False)
