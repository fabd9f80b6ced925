"""Classic and Ordered: lettered pedestals on both sides of an aisle that leads to the door."""

from collections.abc import Iterator
from math import ceil, pi, radians

from ...solver_core.interface.roles import Role
from ...solver_core.labels import letter
from ...solver_core.modes.ordered.board import OrderedBoard
from ...solver_core.modes.ordered.table import OrderedTable
from ...solver_core.modes.toggles.classic import ClassicBoard
from ...solver_core.modes.toggles.table import ClassicTable
from ..kit.building_models import DOOR_HEIGHT
from ..kit.props import Prop
from ..kit.switch_models import DESK_HEIGHT, DESK_TILT, GATE_HEIGHT, GATE_WIDTH, LAMP_PITCH
from .base import Layout
from .parts import GONE, Extent, Part, Pose
from .views import Choice, View, light

AISLE, PITCH, ROW_PITCH, FIRST_ROW = 1.5, 0.68, 1.9, 1.7
MOST_IN_A_ROW = 10
HANDLE_SWING = 38
ON_DESK = Pose((0, 0, DESK_HEIGHT), (radians(DESK_TILT), 0, 0))
Values = tuple[int, ...]


class Pedestals:
    def __init__(self, count: int) -> None:
        self.count, self.rows = count, ceil(count / MOST_IN_A_ROW)
        self.each_side = ceil(count / self.rows / 2)

    def parts(self, slot: str) -> Iterator[Part]:
        for index in range(self.count):
            row, place = divmod(index, 2 * self.each_side)
            from_middle = place - self.each_side + 0.5
            x = from_middle * PITCH + (AISLE - PITCH / 2) * (1 if from_middle > 0 else -1)
            pose = Pose((x, -FIRST_ROW - row * ROW_PITCH, 0))
            name = f"{slot.title()}_{letter(index)}"
            yield Part(name, Prop(slot, (letter(index),)), pose, role=Role.SWITCH, number=index, fixture=True)

    def space(self, height: float = 0) -> Extent:
        half = AISLE + (self.each_side - 1) * PITCH + 0.7
        return Extent(-half, half, FIRST_ROW + (self.rows - 1) * ROW_PITCH + 1.4, height)

    def view_pitch(self) -> float:
        return 16 if self.rows == 1 else 31


class ClassicLayout(Layout[ClassicBoard, Values, int]):
    table_type = ClassicTable
    table: ClassicTable

    def puzzle_parts(self) -> Iterator[Part]:
        count = len(self.board.start)
        pitch = min(0.45, (GATE_HEIGHT - 0.2) / count)
        size = round(min(1, pitch / 0.17), 2)
        yield Part("Gate", Prop("gate"), Pose((0, -0.45, 0)), fixture=True)
        for state in range(count):
            name, z = f"Laser_{state + 1}", GATE_HEIGHT / 2 + 0.12 + ((count - 1) / 2 - state) * pitch
            yield Part(name, Prop("emitter", (str(state + 1), size)), Pose((0, 0, z)), "Gate", Role.STATE, state, True)
            yield Part(f"{name}_Beam", Prop("beam", (size,)), parent=name)
        for lever in Pedestals(len(self.board.switches)).parts("lever"):
            yield lever
            yield Part(f"{lever.name}_Handle", Prop("handle"), parent=lever.name)

    def puzzle_views(self) -> Iterator[View]:
        beam = Pose((-GATE_WIDTH / 2, 0, 0))
        for state in range(len(self.board.start)):
            name = f"Laser_{state + 1}_Beam"
            yield Choice(name, state, (beam._replace(scale=(GONE[0], 1, 1)), beam), trigger=name)
        ends = tuple(Pose((0, 0, DESK_HEIGHT), (radians(DESK_TILT + way * HANDLE_SWING), 0, 0)) for way in (-1, 1))
        for lever in range(len(self.board.switches)):
            yield Choice(f"Lever_{letter(lever)}_Handle", self.table.pulled(lever), ends)

    def space(self) -> Extent:
        return Pedestals(len(self.board.switches)).space()

    def view_pitch(self) -> float:
        return Pedestals(len(self.board.switches)).view_pitch()


class OrderedLayout(Layout[OrderedBoard, Values, int]):
    table_type = OrderedTable
    table: OrderedTable

    @property
    def lamp_rows(self) -> int:
        return ceil(len(self.board.start) / 10)

    def puzzle_parts(self) -> Iterator[Part]:
        rows = self.lamp_rows
        columns = ceil(len(self.board.start) / rows)
        pose = Pose((0, -0.17, DOOR_HEIGHT + 0.38 + rows * LAMP_PITCH / 2), (pi / 2, 0, 0))
        yield Part("Lamps", Prop("lamp_board", (columns, rows)), pose, fixture=True)
        for state, wanted in enumerate(self.board.goal):
            name, label, (row, column) = f"Lamp_{state + 1}", str(state + 1), divmod(state, columns)
            pose = Pose(((column - (columns - 1) / 2) * LAMP_PITCH, ((rows - 1) / 2 - row) * LAMP_PITCH, 0))
            yield Part(name, Prop("lamp", (label, bool(wanted))), pose, "Lamps", Role.STATE, state, fixture=True)
            yield Part(f"{name}_Light", Prop("lamp_light", (label,)), parent=name)
        for console in Pedestals(len(self.board.switches)).parts("console"):
            yield console
            yield Part(f"{console.name}_Button", Prop("button"), ON_DESK, console.name)
            yield Part(f"{console.name}_Ready", Prop("ready_light"), parent=console.name)

    def puzzle_views(self) -> Iterator[View]:
        for state in range(len(self.board.start)):
            yield light(f"Lamp_{state + 1}_Light", state)
        for switch, name in enumerate(self.beacons()):
            yield Choice(name, self.table.ready(switch), (ON_DESK._replace(scale=GONE), ON_DESK))

    def beacons(self) -> list[str]:
        return [f"Console_{letter(switch)}_Ready" for switch in range(len(self.board.switches))]

    def press(self, move: int) -> dict[str, tuple[Pose, ...]]:
        return {f"Console_{letter(move)}_Button": (ON_DESK, ON_DESK._replace(scale=(1, 1, 0.4)), ON_DESK)}

    def space(self) -> Extent:
        room = Pedestals(len(self.board.switches)).space(DOOR_HEIGHT + 0.6 + self.lamp_rows * LAMP_PITCH)
        return room._replace(left=min(room.left, -3), right=max(room.right, 3))

    def view_pitch(self) -> float:
        return Pedestals(len(self.board.switches)).view_pitch()
