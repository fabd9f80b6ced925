"""Classic and Ordered: lettered pedestals on both sides of an aisle that leads to the door."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, radians

from ...solver_core.labels import letter
from ...solver_core.toggles.classic import Door
from ..kit.props import Prop
from ..kit.switchgear import DESK_HEIGHT, DESK_TILT, GATE_HEIGHT, GATE_WIDTH
from .base import Layout
from .parts import FULL, GONE, Extent, Part, Pose

AISLE, PITCH, ROW_PITCH, FIRST_ROW = 1.35, 0.68, 1.45, 1.9
MOST_IN_A_ROW = 8
HANDLE_SWING = 38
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
            yield Part(name, Prop(slot, (letter(index),)), pose, role="switch", number=index, fixture=True)

    def space(self, height: float = 0) -> Extent:
        half = AISLE + (self.each_side - 1) * PITCH + 0.7
        return Extent(-half, half, FIRST_ROW + (self.rows - 1) * ROW_PITCH + 1.4, height)

    def view_pitch(self) -> float:
        return 13 + 7 * self.rows


class ClassicLayout(Layout[Door, Values]):
    def furniture(self) -> Iterator[Part]:
        count = len(self.board.start)
        pitch = min(0.45, (GATE_HEIGHT - 0.2) / count)
        size = round(min(1, pitch / 0.17), 2)
        yield Part("Gate", Prop("gate"), Pose((0, -0.45, 0)), fixture=True)
        for state in range(count):
            name, z = f"Laser_{state + 1}", GATE_HEIGHT / 2 + 0.12 + ((count - 1) / 2 - state) * pitch
            yield Part(name, Prop("emitter", (str(state + 1), size)), Pose((0, 0, z)), "Gate", "state", state, True)
            yield Part(f"{name}_Beam", Prop("beam", (size,)), parent=name)
        for lever in Pedestals(len(self.board.switches)).parts("lever"):
            yield lever
            yield Part(f"{lever.name}_Handle", Prop("handle"), parent=lever.name)

    def puzzle_poses(self, position: Values, played: Sequence[int]) -> dict[str, Pose]:
        poses = {
            f"Laser_{state + 1}_Beam": Pose((-GATE_WIDTH / 2, 0, 0), scale=FULL if on else (GONE[0], 1, 1))
            for state, on in enumerate(position)
        }
        for lever in range(len(self.board.switches)):
            angle = DESK_TILT + HANDLE_SWING * (1 if played.count(lever) % 2 else -1)
            poses[f"Lever_{letter(lever)}_Handle"] = Pose((0, 0, DESK_HEIGHT), (radians(angle), 0, 0))
        return poses

    def space(self) -> Extent:
        return Pedestals(len(self.board.switches)).space()

    def view_pitch(self) -> float:
        return Pedestals(len(self.board.switches)).view_pitch()
