"""Classic and Ordered: switches that show their rules, and lasers or lamps at the door."""

import re
from collections.abc import Iterator
from functools import cached_property
from math import ceil, pi, radians
from typing import TypeVar

from ....solver_core.interface.roles import Role
from ....solver_core.labels import as_sentence, letter
from ....solver_core.modes.ordered.board import OrderedBoard
from ....solver_core.modes.ordered.table import OrderedTable
from ....solver_core.modes.toggles.classic.rules import ClassicBoard
from ....solver_core.modes.toggles.table import ClassicTable
from ...kit.geometry.symbols import mark_of, symbol_name
from ...kit.models.building import DOOR_HEIGHT
from ...kit.models.clues import Clue
from ...kit.models.props import Prop
from ...kit.models.switches import EMITTER_HEIGHT, GATE_HEIGHT, LAMP_PITCH
from ..architecture.walls import Area
from ..architecture.winning import from_floor
from ..parts import GONE, Extent, Part, Pose, socket_pose
from ..views import Choice, View, light
from .base import INSIDE_ENTRANCE, Layout
from .switch_places import GATE_Y, SwitchPlaces, SwitchRing, cable_pitch, cables

HANDLE_SWING = 38
Values = tuple[int, ...]
Board = TypeVar("Board", ClassicBoard, OrderedBoard)
# How the core's sentences name switches and states
LETTERS = re.compile(r"(?:[Ll]evers? |[Ss]witch )?\b([A-Z]{1,2})\b")
NUMBERS = re.compile(r"(?:[Ss]tates? |(?<=lasers on: ))(\d+(?:(?:, | and )\d+)*)")
LASERS = re.compile(r"[Ll]asers? (\d+(?:(?:, | and )\d+)*)")


class SwitchLayout(Layout[Board, Values, int]):
    """What the layouts of levers and of consoles share."""

    noun: str  # of a switch, and its slot on a pedestal

    @cached_property
    def places(self) -> SwitchPlaces:
        on = self.look.switches_on
        is_ring = on == "round" or (on == "floor" and self.form and self.form.spreads_switches)
        return (SwitchRing if is_ring else SwitchPlaces)(len(self.board.switches), on == "wall")

    @property
    def slot(self) -> str:
        return f"wall_{self.noun}" if self.places.on_wall else self.noun

    @property
    def numbered(self) -> bool:
        """Whether states are marked by numbers, and not by symbols."""
        return self.look.labels == "all"

    def name(self, index: int) -> str:
        return f"{self.noun.title()}_{letter(index)}"

    def switch(self, index: int, *clues: Clue) -> Iterator[Part]:
        """Yields a lever or a console, with a sign if there are clues."""
        name = self.name(index)
        label = "" if self.look.labels == "none" else letter(index)
        prop = Prop(self.slot, (label,))
        pose = Pose((*self.places.at(index), 0), (0, 0, self.places.turn(index)))
        yield Part(name, prop, pose, role=Role.SWITCH, number=index, fixture=True)
        if clues:
            yield self.on_switch(index, "Clue", Prop("clue_sign", (clues, self.numbered)), "clue")

    def on_switch(self, index: int, name: str, prop: Prop, socket: str) -> Part:
        switch = self.name(index)
        return Part(f"{switch}_{name}", prop, socket_pose(self.slot, socket), switch, socket=socket)

    def reworded(self, text: str) -> str:
        letters = {letter(index): index for index in range(self.places.switches)} if self.look.labels == "none" else {}

        def switch(found: re.Match[str]) -> str:
            return self.places.in_words(letters[found[1]], self.noun) if found[1] in letters else found[0]

        def states(found: re.Match[str]) -> str:
            return re.sub(r"\d+", lambda number: f"the {symbol_name(int(number[0]) - 1)}", found[1])

        def lasers(found: re.Match[str]) -> str:
            symbols = re.sub(r"\d+", lambda number: symbol_name(int(number[0]) - 1), found[1])
            return f"the {symbols} {'laser' if found[1].isdecimal() else 'lasers'}"

        words = LETTERS.sub(switch, text if self.numbered else LASERS.sub(lasers, NUMBERS.sub(states, text)))
        return as_sentence(words) if text[:1].isupper() else words

    def usual_entrance(self) -> float:
        """Keeps the entrance in the middle, from where every sign is in view."""
        return 0

    def viewing_distance(self) -> float:
        """Returns the usual distance, or more to show every sign. Rows in a box keep the size that saved levels fix."""
        usual = super().viewing_distance()
        if self.form or isinstance(self.places, SwitchRing):
            return max(usual, self.places.viewing_distance() + INSIDE_ENTRANCE)
        return usual

    def power_line(self) -> tuple[Pose, float]:
        return from_floor((0, -2.4))

    def view_pitch(self) -> float:
        return 31 if self.places.rows > 1 or isinstance(self.places, SwitchRing) else 16


class ClassicLayout(SwitchLayout[ClassicBoard]):
    noun = "lever"
    table_type = ClassicTable
    table: ClassicTable

    def puzzle_parts(self) -> Iterator[Part]:
        count = len(self.board.start)
        clues = self.look.clues
        pitch = min(0.45, (GATE_HEIGHT - 0.2) / count)
        size = round(min(1, pitch / EMITTER_HEIGHT), 2)
        heights = [GATE_HEIGHT / 2 + 0.12 + ((count - 1) / 2 - state) * pitch for state in range(count)]
        yield Part("Gate", Prop("gate"), Pose((0, GATE_Y, 0)), fixture=True)
        for state, z in enumerate(heights):
            name = f"Laser_{state + 1}"
            emitter = Prop("emitter", (mark_of(state, self.numbered), size))
            yield Part(name, emitter, Pose((0, 0, z)), "Gate", Role.STATE, state, fixture=True)
            yield Part(f"{name}_Beam", Prop("beam", (size,)), parent=name, socket="beam")
        for lever, flips in enumerate(self.board.switches):
            signs = [Clue("", tuple(flips))] if clues == "symbols" else []
            yield from self.switch(lever, *signs)
            yield self.on_switch(lever, "Handle", Prop("handle"), "pivot")
        if clues == "cables" and (runs := tuple(cables(self.places, self.board.switches, heights))):
            yield Part("Cables", Prop("cables", (runs, round(cable_pitch(count) / 4, 4))), fixture=True)

    def puzzle_views(self) -> Iterator[View]:
        beam = socket_pose("emitter", "beam")
        pivot = socket_pose(self.slot, "pivot")
        for state in range(len(self.board.start)):
            name = f"Laser_{state + 1}_Beam"
            yield Choice(name, state, (beam._replace(scale=(GONE[0], 1, 1)), beam), trigger=name)
        tilts = (pivot.rotation[0] + way * radians(HANDLE_SWING) for way in (-1, 1))
        ends = tuple(pivot._replace(rotation=(tilt, 0, 0)) for tilt in tilts)
        for lever in range(len(self.board.switches)):
            yield Choice(f"{self.name(lever)}_Handle", self.table.pulled(lever), ends)

    def space(self) -> Extent:
        return self.places.space()

    def keep_clear(self) -> list[Area]:
        at_gate = Area(-2.1, 2.1, -1.4, 0) if self.look.clues == "cables" else Area(-1.55, 1.55, -0.8, 0)
        return [at_gate, *self.places.keep_clear()]


class OrderedLayout(SwitchLayout[OrderedBoard]):
    noun = "console"
    table_type = OrderedTable
    table: OrderedTable

    @property
    def lamp_rows(self) -> int:
        return ceil(len(self.board.start) / 10)

    @property
    def lamp_columns(self) -> int:
        return ceil(len(self.board.start) / self.lamp_rows)

    def puzzle_parts(self) -> Iterator[Part]:
        rows = self.lamp_rows
        columns = self.lamp_columns
        pose = Pose((0, -0.17, DOOR_HEIGHT + 0.38 + rows * LAMP_PITCH / 2), (pi / 2, 0, 0))
        yield Part("Lamps", Prop("lamp_board", (columns, rows)), pose, fixture=True)
        for state, wanted in enumerate(self.board.goal):
            name = f"Lamp_{state + 1}"
            mark = mark_of(state, self.numbered)
            row, column = divmod(state, columns)
            pose = Pose(((column - (columns - 1) / 2) * LAMP_PITCH, ((rows - 1) / 2 - row) * LAMP_PITCH, 0))
            yield Part(name, Prop("lamp", (mark, bool(wanted))), pose, "Lamps", Role.STATE, state, fixture=True)
            yield Part(f"{name}_Light", Prop("lamp_light", (mark,)), parent=name, socket="light")
        for index, rule in enumerate(self.board.switches):
            needs = Clue("needs", rule.needs_on, rule.needs_off)
            sets = Clue("sets", rule.turns_on, rule.turns_off)
            clues = [] if self.look.clues == "hidden" else [needs, sets]
            yield from self.switch(index, *clues)
            yield self.on_switch(index, "Button", Prop("button"), "pivot")
            yield self.on_switch(index, "Ready", Prop("ready_light"), "light")

    def puzzle_views(self) -> Iterator[View]:
        for state in range(len(self.board.start)):
            yield light(f"Lamp_{state + 1}_Light", state)
        ready = socket_pose(self.slot, "light")
        for switch, name in enumerate(self.beacons()):
            yield Choice(name, self.table.ready(switch), (ready._replace(scale=GONE), ready))

    def beacons(self) -> list[str]:
        return [f"{self.name(switch)}_Ready" for switch in range(len(self.board.switches))]

    def press(self, move: int) -> dict[str, tuple[Pose, ...]]:
        rest = socket_pose(self.slot, "pivot")
        return {f"{self.name(move)}_Button": (rest, rest._replace(scale=(1, 1, 0.4)), rest)}

    def space(self) -> Extent:
        room = self.places.space(DOOR_HEIGHT + 0.6 + self.lamp_rows * LAMP_PITCH)
        return room._replace(left=min(room.left, -3), right=max(room.right, 3))

    def keep_clear(self) -> list[Area]:
        half = self.lamp_columns * LAMP_PITCH / 2 + 0.2
        return [Area(-half, half, -0.4, 0), *self.places.keep_clear()]
