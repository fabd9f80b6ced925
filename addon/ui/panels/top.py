"""The top of the tab: the jobs, a box of fixed height for progress and the last message, and the rooms."""

import re

from bpy.types import Context, Panel, UILayout

from ....solver_core.labels import counted
from ...editing.panel_data import panel_data_of
from ...jobs.background import BackgroundState, Running
from ...jobs.work import Outcome
from ...levels.checking.report import LevelReports
from ...rooms.rest_poses import PlayedRoom
from ...window.player_settings import shown_level
from ...window.properties import settings_of
from ...window.room_list import cached_rooms
from ...window.sidebar import sidebar_of
from ...window.viewport import active_room
from .level import level_to_join
from .rooms import draw_rooms
from .widgets import LEVEL_ICONS, LINE_HEIGHT, Sidebar, button, draw_lines, lines_of, paragraph

LINES = 3
ADVICE = {  # while there is no message
    "MAKE": "Choose a mode, and press Generate.",
    "INSPECT": "Click a room in the list to see its proof.",
    "EDIT": "Change the selected room's board. Every edit is solved afresh.",
    "DRESS": "Choose a look, and give it to rooms.",
    "LEVEL": "Generate a level, or join your rooms.",
    "EXPORT": "Choose a folder, and an engine or a whole game.",
}
WHILE_PLAYING = "You are playing. H gives a hint, and Esc puts everything back."
WITHOUT_ROOMS = "There is no room yet. Generate one under Make."
WITH_A_ROOM = "Play, re-roll or keep this room, or generate another."
WITH_A_LEVEL = "Change the level or add gates, then press Check Level."
# Words with which a message asks for a button, and that button's operator, text and properties.
REQUESTS: dict[str, tuple[str, str, dict[str, str]]] = {
    r"[Pp]ress Verify|verify it": ("verify", "Verify", {"scope": "ALL"}),
    r"press Read Board": ("read_board", "Read Board", {}),
    r"(press|or) Rebuild|Rebuild restores": ("rebuild", "Rebuild", {}),
    r"press Join Rooms": ("join_rooms", "Join Rooms", {}),
    r"press Apply Kit to All": ("apply_kit", "Apply Kit to All", {"scope": "ALL"}),
    r"mark some Keep": ("keep", "Keep", {}),
    r"size is fixed at": ("show_job", "Room Size", {"job": "DRESS"}),
}
OF_A_CHANGED_BOARD = ("read_board", "rebuild")


class PUZZLE_ROOMS_PT_jobs(Sidebar):
    bl_label = "Puzzle Rooms"

    def draw_header_preset(self, context: Context) -> None:
        known = cached_rooms(context)
        hidden = len(known.everything) > len(known.rows)
        self.layout.active = hidden
        total = counted(len(known.everything), "room")
        self.layout.label(text=f"{len(known.rows):,} of {total}  " if hidden else f"{total}  ")

    def draw(self, context: Context) -> None:
        tabs = self.layout.grid_flow(row_major=True, columns=3, even_columns=True, align=True)
        tabs.scale_y = 1.15
        tabs.prop(sidebar_of(context), "job", expand=True)
        column = self.layout.box().column(align=True)
        state = BackgroundState.get()
        if state.running:
            _progress(column, context, state.running)
        elif context.mode != "OBJECT":
            _message(column, context, Outcome("Rooms are changed in Object Mode", "WARNING"), LINES - 1)
            _last_line(column).operator("object.mode_set", text="Object Mode").mode = "OBJECT"
        elif state.outcome and state.outcome.message and not is_outdated_proof(state.outcome):
            _outcome(column, context, state.outcome)
        else:
            paragraph(column, context, _advice(context), "INFO", LINES)
        draw_rooms(self.layout, context)


class PUZZLE_ROOMS_PT_message(Panel):
    """The whole of the last message"""

    bl_label = "Message"
    bl_space_type = "VIEW_3D"
    bl_region_type = "HEADER"
    bl_ui_units_x = 14

    def draw(self, context: Context) -> None:
        paragraph(self.layout, context, (BackgroundState.get().outcome or Outcome("")).message)


def is_outdated_proof(outcome: Outcome) -> bool:
    """Returns whether a message calls a level proven, though the scene has changed since."""
    reports = LevelReports.get().by_level.values()
    return outcome.message.startswith("Proven") and all(report.is_outdated for report in reports)


def _advice(context: Context) -> str:
    job = sidebar_of(context).job
    if PlayedRoom.current():
        return WHILE_PLAYING
    if job in ("INSPECT", "EXPORT") and not cached_rooms(context).everything:
        return WITHOUT_ROOMS
    if job == "MAKE" and active_room(context):
        return WITH_A_ROOM
    if job == "LEVEL" and shown_level(context):
        return WITH_A_LEVEL
    return ADVICE[job]


def _last_line(column: UILayout) -> UILayout:
    row = column.row(align=True)
    row.scale_y = LINE_HEIGHT
    return row


def _progress(column: UILayout, context: Context, running: Running) -> None:
    text = f"{running.label}: {running.progress or 'starting'}"
    if running.task.done and context.mode != "OBJECT":
        text = "Waiting for Object Mode"
    elif running.applying and not running.in_place:
        text = f"{running.label}: building"
    draw_lines(column, lines_of(context, text, "SORTTIME")[: LINES - 1], "SORTTIME", LINES - 1)
    row = _last_line(column)
    row.prop(context.window_manager, "puzzle_rooms_progress", text="", slider=True)
    button(row, "cancel", icon="X")


def _outcome(column: UILayout, context: Context, outcome: Outcome) -> None:
    requests = [request for words, request in REQUESTS.items() if re.search(words, outcome.message)]
    if any(name in OF_A_CHANGED_BOARD for name, _, _ in requests) and not _board_differs(context):
        requests = [request for request in requests if request[0] not in OF_A_CHANGED_BOARD]  # it is about another room
    lines = len(lines_of(context, outcome.message, "INFO"))
    if not requests and lines <= LINES:
        _message(column, context, outcome, LINES)
        return
    _message(column, context, outcome, LINES - 1)
    row = _last_line(column)
    for name, text, properties in requests:
        level = level_to_join(context) if name == "join_rooms" else None
        own_plan = {"plan": level.data.plan.upper()} if level else {}  # a repair must not change the plan
        button(row, name, text, **properties, **own_plan)  # type: ignore[arg-type]
    if "tick Include Unkept Rooms" in outcome.message:
        row.prop(settings_of(context).output, "candidates", text="Include Unkept", toggle=True)
    if lines > LINES - 1:
        row.popover("PUZZLE_ROOMS_PT_message", text="More")


def _message(column: UILayout, context: Context, outcome: Outcome, lines: int) -> None:
    text = column.column(align=True)
    icon = LEVEL_ICONS[outcome.level]
    text.alert = outcome.level == "ERROR"
    draw_lines(text, lines_of(context, outcome.message, icon)[:lines], icon, lines)


def _board_differs(context: Context) -> bool:
    room = active_room(context)
    return bool(room and panel_data_of(context, room).difference.words)
