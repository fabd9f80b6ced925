"""Gates as plain data: how a plan declares one, the ready gate and bridge, and the seals that show the wiring."""

from collections.abc import Iterator, Mapping, Sequence
from math import pi, radians
from typing import NamedTuple

from ...kit.models.building import DOOR_HEIGHT, WALL_THICKNESS
from ...kit.models.gates import BRIDGE_LENGTH, BRIDGE_WIDTH, GANTRY_HEIGHT, GANTRY_SETBACK, SEAL_BEAM_DEPTH
from ...kit.models.props import Prop
from ..parts import Part, Pose, shown

GATE_SECONDS = 1.5
SEAL_SECONDS = 0.4
SEAL_PITCH = 0.55
SEALS_IN_A_ROW = 11
SEALS_OVER_A_GATE = 4  # in a row
SEALS_OVER_A_DOOR = DOOR_HEIGHT + 0.62  # the height of the lowest row
PORTCULLIS_LIFT = 2.1  # its teeth stay in sight
AT_ORIGIN = Pose()
RAISED_BRIDGE = Pose(rotation=(radians(80), 0, 0))


class PlannedGate(NamedTuple):
    """A gate whose parts a plan has laid. Rooms are given by their places in the level."""

    node: str  # the part that stands for it: the one that moves, or a frame on which those hang
    opened: Mapping[str, Pose]  # the parts that move, with their open poses; a part's own pose is the shut one
    rooms: Sequence[int]
    needed: int = 0  # how many of the rooms open it; 0 for all
    seals: Mapping[str, int] = {}  # the parts that light up, each with the room that lights it


class GateModel(NamedTuple):
    """The parts of a gate that is not wired to any room yet."""

    parts: list[Part]  # the first stands for the gate, and the others hang on it
    opened: dict[str, Pose]
    seal_places: list[Pose]  # on the first part: the middle of the lowest row of seals, which face its -y
    seals_in_a_row: int = SEALS_OVER_A_GATE


def portcullis(name: str, pose: Pose = AT_ORIGIN, parent: str = "") -> GateModel:
    """Returns a barred gate in a frame, for a doorway in a wall whose face is at `pose` and looks along its -y."""
    shut = Pose((0, WALL_THICKNESS / 2, 0))
    parts = [
        Part(name, Prop("gate_frame"), pose, parent, fixture=True),
        Part(f"{name}_Bars", Prop("portcullis"), shut, name),
    ]
    opened = {f"{name}_Bars": Pose((0, WALL_THICKNESS / 2, PORTCULLIS_LIFT))}
    return GateModel(parts, opened, _on_both_faces(WALL_THICKNESS / 2, SEALS_OVER_A_DOOR))


def drawbridge(name: str, pose: Pose = AT_ORIGIN, parent: str = "", length: float = BRIDGE_LENGTH) -> GateModel:
    """Returns a raised bridge behind a gantry. It is hinged at `pose`, on the edge of a gap, and falls along its +y."""
    deck = f"{name}_Deck"
    parts = [
        Part(name, Prop("bridge_gantry"), pose, parent, fixture=True),
        Part(deck, Prop("bridge", (length,)), RAISED_BRIDGE, name),
    ]
    for side, x in (("Left", -BRIDGE_WIDTH / 2), ("Right", BRIDGE_WIDTH / 2)):
        parts.append(Part(f"{name}_Rail_{side}", Prop("bridge_rail", (length,)), Pose((x, 0, 0)), deck))
    return GateModel(parts, {deck: Pose()}, _on_both_faces(-GANTRY_SETBACK, GANTRY_HEIGHT - 0.25))


def _on_both_faces(y: float, z: float) -> list[Pose]:
    """Returns the places for seals on the front and the back of a beam with this middle."""
    return [Pose((0, y - SEAL_BEAM_DEPTH / 2, z)), Pose((0, y + SEAL_BEAM_DEPTH / 2, z), (0, 0, pi))]


def wired(model: GateModel, rooms: Sequence[int], needed: int = 0) -> tuple[list[Part], PlannedGate]:
    """Returns all the parts of a gate that these rooms open, with its seals, and its declaration."""
    node = model.parts[0].name
    parts = list(model.parts)
    lights = {}
    for side, place in enumerate(model.seal_places, 1):
        holder = Part(f"{node}_Seals_{side}", None, place, node, fixture=True)
        parts.append(holder)
        for room, pose in zip(rooms, seal_poses(len(rooms), model.seals_in_a_row)):
            seal, light = seal_parts(f"{holder.name}_{room + 1}", room, pose, holder.name)
            parts += [seal, light]
            lights[light.name] = room
    return parts, PlannedGate(node, model.opened, tuple(rooms), needed, lights)


def seal_poses(count: int, in_a_row: int = SEALS_IN_A_ROW) -> Iterator[Pose]:
    """Yields the poses of seals in centred rows, which go up from the origin."""
    for index in range(count):
        row, column = divmod(index, in_a_row)
        in_this_row = min(count - row * in_a_row, in_a_row)
        yield Pose(((column - (in_this_row - 1) / 2) * SEAL_PITCH, 0, row * SEAL_PITCH))


def seal_parts(name: str, room: int, pose: Pose, parent: str) -> tuple[Part, Part]:
    """Returns a seal with the symbol of the room at that place in the level, and its light, which is off."""
    seal = Part(name, Prop("seal", (room,)), pose, parent, fixture=True, shell=True)
    return seal, Part(f"{name}_Light", Prop("seal_light", (room,)), shown(False), name)
