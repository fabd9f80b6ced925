"""The Level panel."""

from collections.abc import Sequence

from bpy.types import Context, UILayout

from ...solver_core.labels import counted
from ..rooms.level import Level, level_of, levels_in
from ..ui.properties import settings_of
from ..ui.room_list import RoomRow, cached_rooms
from ..ui.viewport import active_room
from .generator import mode_toggles, progress_bar, status
from .widgets import Sidebar, button, paragraph

MOST_BARS = 24


class PUZZLE_ROOMS_PT_level(Sidebar):
    bl_label, bl_options = "Level", {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout, panel = self.layout, settings_of(context)
        layout.row().prop(panel, "plan", expand=True)
        mode_toggles(layout, context)
        row = layout.row(align=True)
        row.scale_y = 1.5
        if not progress_bar(row):
            button(row, "generate_level", f"Generate Level of {counted(panel.level_size(), 'Room')}", "PLAY")
        row = layout.row(align=True)
        button(row, "join_rooms", icon="LINKED")
        button(row, "check_level", icon="CHECKMARK")
        row = layout.row(align=True)
        button(row, "leave_level", "Remove Room")
        button(row, "dissolve_level", "Dissolve")
        button(row, "toggle_cutaway", "Cutaway")
        status(layout, context)
        known = cached_rooms(context)
        if "levels" not in known.until_moved:
            known.until_moved["levels"] = levels_in(context.scene)
        levels = known.until_moved["levels"]
        assert isinstance(levels, list)
        if level := level_of(context.view_layer.objects.active) or next(iter(levels), None):
            _summary(layout.box().column(), context, level)


def _summary(layout: UILayout, context: Context, level: Level) -> None:
    known, active = cached_rooms(context), active_room(context)
    rows = [known.everything[room.root.session_uid] for room in level.rooms(known.scene_index)]
    layout.label(text=level.root.name, translate=False)
    paragraph(layout, context, f"{level.data.plan.title()}, {counted(len(rows), 'room')}")
    for first in range(0, len(rows), MOST_BARS):
        _curve(layout, rows[first : first + MOST_BARS], active.root.session_uid if active else 0)


def _curve(layout: UILayout, rows: Sequence[RoomRow], active: int) -> None:
    """A bar of stars for each room, in the order of play."""
    bars = layout.grid_flow(row_major=True, columns=len(rows), even_columns=True, align=True)
    bars.scale_y = 0.6
    for row in rows:
        stars = row.puzzle.verdict.stars if row.puzzle and row.puzzle.verdict and not row.trouble else 0
        bar = bars.column(align=True)
        bar.active = not active or row.uid == active
        for height in range(5, 0, -1):
            bar.label(text="★" if height <= stars else "·", translate=False)
