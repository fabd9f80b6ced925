"""Level: making one, and checking and changing the current one."""

from collections.abc import Sequence

from bpy.types import Context, UILayout

from ....solver_core.labels import counted
from ....solver_core.levels.plans.branching import Branching
from ...rooms.level import Level
from ...settings.level import BRANCHING
from ...window.player_settings import shown_level
from ...window.properties import settings_of
from ...window.room_list import RoomRow, cached_rooms
from ...window.viewport import active_room
from .generator import mode_toggles, seed_and_count
from .widgets import Sidebar, button, large_row, paragraph

FEWEST_BARS = 8
MOST_BARS = 24


class PUZZLE_ROOMS_PT_level(Sidebar):
    bl_label = "New Level"
    job = "LEVEL"

    def draw(self, context: Context) -> None:
        layout = self.layout
        panel = settings_of(context)
        layout.grid_flow(row_major=True, columns=3, even_columns=True, align=True).prop(panel, "plan", expand=True)
        if panel.plan == BRANCHING.upper():
            grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
            for name in Branching.declared():
                grid.prop(panel.branching, name)
        mode_toggles(layout, context)
        seed_and_count(layout.row(align=True), context)
        layout.prop(panel, "mix_forms")
        column = layout.column(align=True)
        button(large_row(column), "generate_level", f"Generate Level of {counted(panel.level_size(), 'Room')}", "PLAY")
        button(column, "join_rooms", icon="LINKED")


class PUZZLE_ROOMS_PT_this_level(Sidebar):
    bl_label = "This Level"
    job = "LEVEL"

    def draw(self, context: Context) -> None:
        level = shown_level(context)
        column = self.layout.column(align=True)
        column.enabled = level is not None
        button(column, "toggle_cutaway", "Cutaway", "XRAY")
        row = column.row(align=True)
        button(row, "move_room", "Earlier", "TRIA_UP", to="UP")
        button(row, "move_room", "Later", "TRIA_DOWN", to="DOWN")
        button(row, "swap_rooms")
        row = column.row(align=True)
        button(row, "leave_level", "Remove Room")
        button(row, "dissolve_level", "Dissolve")
        if level and level.data.plan != "placed":
            button(column, "edit_by_hand")
        if level:
            _summary(self.layout.column(), context, level)


def _summary(layout: UILayout, context: Context, level: Level) -> None:
    known = cached_rooms(context)
    active = active_room(context)
    rows = known.rows_of(level)
    paragraph(layout, context, f"{level.root.name}: {level.data.plan}, {counted(len(rows), 'room')}")
    for first in range(0, len(rows), MOST_BARS):
        _curve(layout, rows[first : first + MOST_BARS], active.root.session_uid if active else 0)


def _curve(layout: UILayout, rows: Sequence[RoomRow], active: int) -> None:
    """Draws a bar of stars for each room, in the order of play."""
    bars = layout.grid_flow(row_major=True, columns=max(FEWEST_BARS, len(rows)), even_columns=True, align=True)
    bars.scale_y = 0.6
    for row in rows:
        stars = row.puzzle.verdict.stars if row.puzzle and row.puzzle.verdict and not row.trouble else 0
        bar = bars.column(align=True)
        bar.active = not active or row.uid == active
        for height in range(5, 0, -1):
            bar.label(text="★" if height <= stars else "·", translate=False)
    for _ in range(FEWEST_BARS - len(rows)):  # so that a few stand together
        bars.label(text=" ")
