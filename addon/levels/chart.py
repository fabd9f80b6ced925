"""The chart of what opens what in a level, as plain data for the panel."""

from collections.abc import Sequence
from typing import NamedTuple

from ...solver_core.levels.proof.result import OWN_LOCK, FaultKind, Proof
from ..gates.gate import Gate
from ..rooms.level import Level
from ..rooms.room import Room
from ..rooms.scene_index import SceneIndex
from .checking.report import report_for, solving_order
from .wiring import level_gates, optional_rooms


class RoomStep(NamedTuple):
    uid: int  # of its root
    number: int  # from 1, in the order of solving
    symbol: int | None  # that it wears
    is_optional: bool
    after: list[int]  # the numbers of the rooms that come directly before it
    trouble: str


class GateStep(NamedTuple):
    uid: int  # of the object that stands for it
    name: str
    symbols: list[int]  # of its rooms
    needed: int
    trouble: str


class Chart(NamedTuple):
    """The rooms in the order of solving, and each gate after the room that opens it."""

    steps: list[RoomStep | GateStep]
    has_proof: bool  # otherwise the order is only that of the list


def chart_of(level: Level, scene_index: SceneIndex) -> Chart:
    """Returns the chart of a level, with what its last check found."""
    rooms = level.rooms(scene_index)
    report = report_for(level.root, rooms)
    proof = report.proof if report else None
    idle = {report.gate_names[gate] for gate in proof.idle_gates} if proof else set()
    order = solving_order(level.root, rooms)
    numbers = {place: number for number, place in enumerate(order, 1)}
    optional = optional_rooms(level, scene_index)
    shut = level_gates(level, scene_index)
    sealed = {place for gate in shut for place in gate.rooms}
    steps: list[RoomStep | GateStep] = []
    for number, place in enumerate(order, 1):
        room = rooms[place]
        after = sorted(numbers[other] for other in _directly_before(place, proof))
        symbol = place if place in sealed else None
        steps.append(
            RoomStep(room.root.session_uid, number, symbol, place in optional, after, _trouble(room, place, proof))
        )
        opened = [gate for gate in shut if place in gate.rooms and gate.opens_with(order[:number])]
        steps += [_gate_step(gate, idle) for gate in opened]
        shut = [gate for gate in shut if gate not in opened]
    return Chart([*steps, *(_gate_step(gate, idle) for gate in shut)], proof is not None)


def _directly_before(place: int, proof: Proof | None) -> set[int]:
    """Returns the rooms that a room waits for, without those that one of them waits for too."""
    if not (proof and proof.after):
        return set()
    before: Sequence[int] = proof.after[place]
    return set(before).difference(*(proof.after[other] for other in before))


def _trouble(room: Room, place: int, proof: Proof | None) -> str:
    if proof is None:
        return ""
    faults = [fault for fault in proof.faults if place in fault.puzzles]
    if any(fault.kind is FaultKind.SHORT_CUT for fault in faults):
        return "Not needed to finish"
    if any(fault.message.startswith(f"{room.puzzle.id} {OWN_LOCK}") for fault in faults):
        return "A key behind its own lock"
    return "Out of reach" if faults and place not in proof.order else ""


def _gate_step(gate: Gate, idle: set[str]) -> GateStep:
    trouble = "Opens no way" if gate.node.name in idle else ""
    return GateStep(
        gate.node.session_uid, gate.node.name, gate.rooms, gate.needed, trouble if gate.rooms else "No room opens it"
    )
