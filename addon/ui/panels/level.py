"""Level: making one, and changing the current one."""

from collections.abc import Sequence

from bpy.types import Context, UILayout

from ....solver_core.labels import counted
from ....solver_core.levels.plans.branching import Branching
from ...rooms.level import Level, level_of
from ...rooms.room import room_of
from ...settings.level import BRANCHING
from ...window.player_settings import scene_levels, shown_level
from ...window.properties import settings_of
from ...window.room_list import RoomRow, cached_rooms
from ...window.viewport import active_room
from .generator import mode_toggles, seed_and_count
from .widgets import Icon, Sidebar, button, has_rooms, large_row, lit_if, paragraph

BARS_IN_A_ROW = 8


class LevelPanel(Sidebar):
    """A panel that is shown while the scene has a level."""

    job = "LEVEL"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return super().poll(context) and shown_level(context) is not None


def level_to_join(context: Context) -> Level | None:
    """Returns the level that Join Rooms would lay again, or None if it would make a new one."""
    selected = context.view_layer.objects.selected
    levels = scene_levels(context)
    if level := next((level for level in map(level_of, selected) if level in levels), None):
        return level
    rooms = filter(None, map(room_of, selected))
    first = next(rooms, None)
    has_several = any(room != first for room in rooms)
    return levels[0] if len(levels) == 1 and not has_several else None


class PUZZLE_ROOMS_PT_level(Sidebar):
    bl_label = "New Level"
    bl_order = 2  # below the panels of a level that exists, so that Check Level is in sight
    job = "LEVEL"

    def draw(self, context: Context) -> None:
        panel = settings_of(context)
        row = self.layout.split(factor=0.56, align=True)
        row.prop(panel, "plan", text="")
        join = row.row(align=True)
        join.enabled = has_rooms(context) and level_to_join(context) is None
        button(join, "join_rooms", with_objects=panel.plan == "PLACED")
        text = f"Generate Level of {counted(panel.level_size(), 'Room')}"
        row = large_row(self.layout)
        row.enabled = panel.plan != "PLACED"
        button(row, "generate_level", text, "PLAY")
        if not row.enabled:
            paragraph(self.layout, context, "Place your rooms, select them with your blockout, and press Join Rooms.")


class PUZZLE_ROOMS_PT_level_rooms(Sidebar):
    bl_label = "Rooms to Generate"
    bl_parent_id = "PUZZLE_ROOMS_PT_level"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout = self.layout
        seed_and_count(layout.row(align=True), context)
        mode_toggles(layout, context)
        layout.prop(settings_of(context), "teach", text="Teach Each Mode, Then Twist It")
        layout.prop(settings_of(context), "mix_forms")
        if settings_of(context).count == 1:
            paragraph(layout, context, "At a count of 1, the chosen modes set the number of rooms.")


class PUZZLE_ROOMS_PT_branching(Sidebar):
    bl_label = "Branches and Storeys"
    bl_parent_id = "PUZZLE_ROOMS_PT_level"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        level = shown_level(context)
        return BRANCHING in (settings_of(context).plan.lower(), level and level.data.plan)

    def draw(self, context: Context) -> None:
        column = self.layout.column(align=True)
        for name in Branching.declared():
            column.prop(settings_of(context).branching, name)


class PUZZLE_ROOMS_PT_this_level(LevelPanel):
    bl_label = "This Level"

    def draw_header_preset(self, context: Context) -> None:
        self.layout.active = False
        self.layout.label(text=f"{shown_level(context).root.name}  ", translate=False)

    def draw(self, context: Context) -> None:
        level = shown_level(context)
        plan = level.data.plan
        column = self.layout.column(align=True)
        row = column.split(factor=0.56, align=True)
        row.enabled = level_to_join(context) == level
        row.operator_context = "INVOKE_DEFAULT"
        row.operator_menu_enum("puzzle_rooms.join_rooms", "plan", text=plan.title())
        button(row, "join_rooms", plan=plan.upper())
        row = column.split(factor=0.56, align=True)
        button(row, "toggle_cutaway", "Ceilings On/Off")
        button(lit_if(row, plan != "placed"), "edit_by_hand")
        _draw_optional(column, context)
        if plan == "placed":
            column = self.layout.column(align=True)
            row = column.row(align=True)
            button(row, "place_end", "Spawn to Cursor", end="SPAWN")
            button(row, "place_end", "Finish to Cursor", end="FINISH")
            has_free = any(not (level_of(obj) or room_of(obj)) for obj in context.view_layer.objects.selected)
            button(lit_if(column, has_free), "add_to_level")


def _draw_optional(layout: UILayout, context: Context) -> None:
    room = active_room(context)
    is_optional = bool(room and room.metadata.optional)
    icon: Icon = "CHECKBOX_HLT" if is_optional else "CHECKBOX_DEHLT"
    button(lit_if(layout, room is not None), "set_optional", "Optional Room", icon, optional=not is_optional)


class PUZZLE_ROOMS_PT_order(Sidebar):
    bl_label = "Order and Difficulty"
    bl_parent_id = "PUZZLE_ROOMS_PT_this_level"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout = self.layout
        room = active_room(context)
        column = layout.column(align=True)
        row = column.row(align=True)
        button(row, "move_room", "Earlier", to="UP")
        button(row, "move_room", "Later", to="DOWN")
        selected = set(map(room_of, context.view_layer.objects.selected)) - {None}
        button(lit_if(row, len(selected) == 2), "swap_rooms")
        row = column.row(align=True)
        button(lit_if(row, bool(selected)), "leave_level", "Take Room Out")
        button(row, "dissolve_level")
        layout.label(text="Stars, by the room's number")
        rows = cached_rooms(context).rows_of(shown_level(context))
        for first in range(0, len(rows), BARS_IN_A_ROW):
            _draw_bars(layout, rows[first : first + BARS_IN_A_ROW], first + 1, room.root.session_uid if room else 0)


def _draw_bars(layout: UILayout, rows: Sequence[RoomRow], first_number: int, active: int) -> None:
    """Draws a bar of stars for each room, above its number."""
    bars = layout.grid_flow(row_major=True, columns=BARS_IN_A_ROW, even_columns=True, align=True)
    bars.scale_y = 0.6
    for number, row in enumerate(rows, first_number):
        stars = row.puzzle.verdict.stars if row.puzzle and row.puzzle.verdict and not row.trouble else 0
        bar = bars.column(align=True)
        bar.active = not active or row.uid == active
        for height in range(5, 0, -1):
            bar.label(text="★" if height <= stars else "·", translate=False)
        bar.label(text=str(number), translate=False)
    for _ in range(BARS_IN_A_ROW - len(rows)):  # so that a few stand together
        bars.label(text=" ")
