"""Level: making gates, and the chart of what opens what."""

from functools import partial
from itertools import groupby

from bpy.types import Context, Menu, Object, UILayout

from ....solver_core.errors import PuzzleError
from ...gates.gate import Wiring, gate_node_of
from ...gates.leaves import SHUT
from ...kit.geometry.symbols import SEAL_FIGURES
from ...levels.chart import Chart, GateStep, RoomStep, chart_of
from ...levels.checking.report import report_of
from ...rooms.level import Level
from ...rooms.room import LEVEL, PUZZLE, room_of
from ...window.player_settings import shown_level
from ...window.room_list import cached_rooms
from ...window.viewport import active_room
from .figures import picture_icon
from .level import LevelPanel
from .widgets import Icon, button, large_row, paragraph, shortened, text_width, usable_width

MOST_STEPS = 30  # that the chart shows, around the active one
MOST_SEALS = 6  # that are drawn beside a gate
BESIDE_NAME = 50  # pixels of a room's line


class PUZZLE_ROOMS_PT_gates(LevelPanel):
    bl_label = "Gates"

    def draw(self, context: Context) -> None:
        layout = self.layout
        active = context.view_layer.objects.active
        node = gate_node_of(active)
        in_rooms = [obj for obj in context.view_layer.objects.selected if room_of(obj)]
        has_rooms = any(obj != active for obj in in_rooms)
        column = layout.column(align=True)
        row = large_row(column)
        row.enabled = has_rooms if node else bool(active and PUZZLE not in active and LEVEL not in active)
        if node:
            button(row, "make_gate", "Rewire to Selected Rooms", "LOCKED")
        elif has_rooms:
            button(row, "make_gate", "Make Gate", "LOCKED", motion="RISE")
        else:
            row.menu("PUZZLE_ROOMS_MT_make_gate", icon="LOCKED")
        row = column.row(align=True)
        for kind in ("gate", "bridge"):
            if in_rooms:
                button(row, "add_gate", f"Add {kind.title()}", kind=kind.upper())
            else:
                row.menu(f"PUZZLE_ROOMS_MT_add_{kind}")
        if node:
            _draw_gate(layout.box(), context, node)
        else:
            paragraph(layout, context, "Select the object that should open, or add one at the 3D cursor.")


def _numbered_rooms(context: Context) -> dict[int, str]:
    """Returns the shown level's rooms as the list names them, by their uids."""
    rows = cached_rooms(context).rows_of(shown_level(context))
    return {row.uid: f"{number}  {row.name}" for number, row in enumerate(rows, 1)}


def _offer_rooms(layout: UILayout, context: Context, operator: str, **properties: str) -> None:
    layout.label(text="Which room opens it?")
    for uid, name in _numbered_rooms(context).items():
        button(layout, operator, name, "NONE", room=uid, **properties)


class PUZZLE_ROOMS_MT_make_gate(Menu):
    """Make the active object a gate, and choose a room that opens it"""

    bl_label = "Make Gate"

    def draw(self, context: Context) -> None:
        _offer_rooms(self.layout, context, "make_gate", motion="RISE")


class PUZZLE_ROOMS_MT_add_gate(Menu):
    """Add bars in a frame at the 3D cursor, and choose a room that opens them"""

    bl_label = "Add Gate"

    def draw(self, context: Context) -> None:
        _offer_rooms(self.layout, context, "add_gate", kind="GATE")


class PUZZLE_ROOMS_MT_add_bridge(Menu):
    """Add a drawbridge at the 3D cursor, and choose a room that lowers it"""

    bl_label = "Add Bridge"

    def draw(self, context: Context) -> None:
        _offer_rooms(self.layout, context, "add_gate", kind="BRIDGE")


class PUZZLE_ROOMS_MT_gate_rooms(Menu):
    """Choose the rooms that open this gate"""

    bl_label = "Opened By"

    def draw(self, context: Context) -> None:
        opening = _rooms_of(context, gate_node_of(context.view_layer.objects.active))
        for uid, name in _numbered_rooms(context).items():
            icon: Icon = "CHECKBOX_HLT" if uid in opening else "CHECKBOX_DEHLT"
            button(self.layout, "toggle_gate_room", name, icon, room=uid)


def _step_of(context: Context, node: Object) -> GateStep | None:
    steps = _chart(context, shown_level(context)).steps
    return next((each for each in steps if isinstance(each, GateStep) and each.uid == node.session_uid), None)


def _rooms_of(context: Context, node: Object) -> list[int]:
    """Lists the uids of the rooms that open a gate."""
    rooms = shown_level(context).rooms(cached_rooms(context).scene_index)
    step = _step_of(context, node)
    return [rooms[place].root.session_uid for place in step.symbols] if step else []


def _draw_gate(layout: UILayout, context: Context, node: Object) -> None:
    """Draws the settings of the artist's gate that is active."""
    is_open = SHUT in context.view_layer.objects.active or SHUT in node
    row = layout.row(align=True)
    row.label(text=node.name, translate=False)
    button(row, "remove_gate", "", "X", emboss=False)
    column = layout.column(align=True)
    numbers = sorted(cached_rooms(context).numbers[uid] for uid in _rooms_of(context, node))
    rooms = f"Room{'s' if len(numbers) > 1 else ''} {', '.join(map(str, numbers))}" if numbers else "No Room"
    column.menu("PUZZLE_ROOMS_MT_gate_rooms", text=f"Opened by {rooms}")
    row = column.row(align=True)
    for motion in ("RISE", "SINK", "SWING"):
        button(row, "set_gate_motion", motion.title(), motion=motion)
    button(column, "show_gate_open", icon="UNLOCKED" if is_open else "LOCKED", depress=is_open)
    step = _step_of(context, node)
    if step and len(step.symbols) > 1:
        _draw_needed(column.row(align=True), step, Wiring.of(node).needed)
    if is_open:
        paragraph(layout, context, "Move and turn it to set its open pose.")


def _draw_needed(row: UILayout, step: GateStep, asked: int) -> None:
    """Draws how many rooms a gate needs, between buttons for one fewer and one more."""
    count = len(step.symbols)
    button(row, "set_gate_needed", "", "REMOVE", needed=max(1, step.needed - 1))
    text = f"Needs {step.needed} of {count}" if 0 < asked < count else f"Needs All {count}"
    button(row, "set_gate_needed", text, needed=0)
    button(row, "set_gate_needed", "", "ADD", needed=0 if step.needed + 1 >= count else step.needed + 1)


def _chart(context: Context, level: Level) -> Chart:
    known = cached_rooms(context)
    if level not in known.charts:
        try:
            known.charts[level] = chart_of(level, known.scene_index)
        except PuzzleError:  # a room is damaged, which its row in the list says
            known.charts[level] = Chart([], has_proof=False)
    chart: Chart = known.charts[level]
    return chart


class PUZZLE_ROOMS_PT_chart(LevelPanel):
    bl_label = "What Opens What"
    bl_options = {"DEFAULT_CLOSED"}
    bl_order = 1  # below the proof, whose order it shows

    def draw(self, context: Context) -> None:
        level = shown_level(context)
        chart = _chart(context, level)
        if not chart.steps:
            return
        drawer = ChartDrawer(context, level)
        column = self.layout.column(align=True)
        at = next((place for place, step in enumerate(chart.steps) if step.uid == drawer.active), 0)
        first = max(0, min(at - MOST_STEPS // 2, len(chart.steps) - MOST_STEPS))
        later = len(chart.steps) - first - MOST_STEPS
        column.label(text=f"{first} earlier" if first else "Spawn", icon="THREE_DOTS" if first else "USER")
        drawer.draw(column, chart.steps[first : first + MOST_STEPS])
        column.label(text=f"{later} more" if later > 0 else "Finish", icon="THREE_DOTS" if later > 0 else "SOLO_ON")
        report = report_of(level.root)
        if not chart.has_proof:
            paragraph(self.layout, context, "This is the list's order. Check Level finds the real one.", "INFO")
        elif report.is_outdated:
            paragraph(self.layout, context, "The order is from the last check.", "TIME")


class ChartDrawer:
    """Draws the steps of a chart: rooms in boxes, and between those the gates that they open."""

    def __init__(self, context: Context, level: Level) -> None:
        self._known = cached_rooms(context)
        self._width = usable_width(context)
        self._theme = level.rooms(self._known.scene_index)[0].look.theme
        room = active_room(context)
        active = context.view_layer.objects.active
        chosen = room.root if room else gate_node_of(active) or active
        self.active = chosen.session_uid if chosen else 0

    def draw(self, layout: UILayout, steps: list[RoomStep | GateStep]) -> None:
        for are_rooms, alike in groupby(steps, key=lambda step: isinstance(step, RoomStep)):
            column = layout.box().column(align=True) if are_rooms else layout.column(align=True)
            for step in alike:
                if isinstance(step, RoomStep):
                    self._draw_room(column, step)
                else:
                    self._draw_gate(column, step)
                if step.trouble:
                    note = column.row()
                    note.alert = True
                    note.label(text=step.trouble, icon="ERROR")

    def _draw_room(self, layout: UILayout, step: RoomStep) -> None:
        room = self._known.everything[step.uid]
        verdict = room.puzzle.verdict if room.puzzle and not room.trouble else None
        stars = f"{verdict.stars}★" if verdict else ""
        line = layout.row(align=True)
        if step.symbol is None:
            line.label(icon="BLANK1")
        else:
            self._draw_seal(line, step.symbol)
        name = shortened(room.name, self._width - BESIDE_NAME - text_width(f"{step.number}  {stars}"))
        self._draw_name(line, step.uid, f"{step.number}  {name}")
        _right_of(line).label(text=stars)
        notes = ["optional"] if step.is_optional else []
        if step.after:
            notes.append(f"after {', '.join(map(str, step.after))}")
        if verdict and verdict.length:
            notes.append(verdict.length)
        below = layout.row()
        below.active = False
        below.scale_y = 0.7
        below.label(text="  " + " · ".join(notes), icon="BLANK1", translate=False)

    def _draw_gate(self, layout: UILayout, step: GateStep) -> None:
        line = layout.row(align=True)
        line.scale_y = 1.2
        line.label(icon="UNLOCKED")
        self._draw_name(line, step.uid, step.name)
        seals = _right_of(line)
        count = len(step.symbols)
        if count > MOST_SEALS:
            seals.label(text=f"{step.needed} of {count}")
            return
        if step.needed < count:
            seals.label(text=f"{step.needed} of")
        for symbol in step.symbols:
            self._draw_seal(seals, symbol)

    def _draw_name(self, line: UILayout, uid: int, text: str) -> None:
        left = line.row(align=True)
        left.alignment = "LEFT"
        is_active = uid == self.active
        button(left, "select_in_chart", text, emboss=is_active, depress=is_active, uid=uid)

    def _draw_seal(self, line: UILayout, symbol: int) -> None:
        from .seal_icons import paint_seal

        icon = picture_icon(f"seal {symbol} {self._theme}", partial(paint_seal, symbol, self._theme))
        repeat = str(symbol // SEAL_FIGURES + 1) if symbol >= SEAL_FIGURES else ""
        seal = line.row(align=True)
        seal.alignment = "LEFT"
        seal.label(text=repeat, icon_value=icon)


def _right_of(line: UILayout) -> UILayout:
    right = line.row(align=True)
    right.alignment = "RIGHT"
    return right
