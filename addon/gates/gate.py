"""A gate, whether the artist made it or a plan laid it.

An artist's gate stores its wiring on its own object, and names rooms by their keys, which only count within its
level. So the wiring follows undo, renaming and re-rolling, and a level that is copied or appended is wired to its own
rooms. A room that is deleted drops out of its gates, and comes back with undo.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from bpy.types import Object
from mathutils import Vector

from ..layouts.architecture.gates import PlannedGate
from ..layouts.parts import Pose
from ..rooms.scene_index import RoomObjects
from .leaves import Leaf, corners_of_family, planned_leaf, stored_leaf

GATE = "puzzle_gate"  # on the object that stands for an artist's gate: its Wiring, as JSON
SEAL = "puzzle_seal"  # on a seal of such a gate: the place of the room whose symbol it shows
SEAL_LIGHT = "puzzle_seal_light"  # on the light of that seal: the key of its room


class Wiring(NamedTuple):
    """Which rooms open an artist's gate."""

    keys: Sequence[str] = ()
    needed: int = 0  # 0 for all

    @classmethod
    def of(cls, obj: Object) -> "Wiring":
        """Reads a gate's wiring. If that is damaged, no room opens the gate."""
        with suppress(KeyError, ValueError, TypeError, RecursionError, OverflowError):
            stored = json.loads(obj[GATE])
            return cls([str(key) for key in stored["keys"] if key], max(0, int(stored["needed"])))
        return cls()

    def store(self, obj: Object) -> None:
        obj[GATE] = json.dumps(self._asdict())


class Gate(NamedTuple):
    """A gate of a level that is no room's door. Rooms are given by their places in the level."""

    node: Object  # stands for the gate; its leaves are this object, or hang on it
    family: list[Object]  # the node, and all that hangs on it
    leaves: list[Leaf]
    rooms: list[int]  # empty if they are all gone, and the gate then never opens
    needed: int  # from 1
    seals: dict[Object, int]  # the lights, each with the room that lights it
    is_planned: bool = False

    @property
    def middle(self) -> Vector:
        """The middle of the shut gate, in world space."""
        corners = corners_of_family(self.family, None)
        return Vector([(min(along) + max(along)) / 2 for along in zip(*corners)])

    def opens_with(self, solved: Iterable[int]) -> bool:
        return len(set(self.rooms).intersection(solved)) >= self.needed


def gates_among(own: RoomObjects, keys: Sequence[str], planned: Sequence[PlannedGate] = ()) -> list[Gate]:
    """Lists the gates among a level's objects: the plan's, and then the artist's by name. `keys` are its rooms'."""
    children = defaultdict(list)
    for obj in own.objects if planned else ():
        children[obj.parent].append(obj)
    laid = [_planned_gate(gate, own, children) for gate in planned if not own.parts.keys().isdisjoint(gate.opened)]
    places = {key: place for place, key in enumerate(keys) if key}
    families: dict[Object, list[Object]] = {obj: [] for obj in own.dressing if GATE in obj}
    for obj in own.dressing if families else ():
        if (node := gate_node_of(obj)) in families:
            families[node].append(obj)
    nodes = sorted(families, key=lambda node: node.name)
    return [*laid, *(_artists_gate(node, families[node], places) for node in nodes)]


def gate_node_of(obj: Object | None) -> Object | None:
    """Returns the artist's gate that an object is, or hangs on."""
    return next((each for each in with_ancestors(obj) if GATE in each), None)


def with_ancestors(obj: Object | None) -> Iterator[Object]:
    while obj is not None:
        yield obj
        obj = obj.parent


def _planned_gate(planned: PlannedGate, own: RoomObjects, children: dict[Object, list[Object]]) -> Gate:
    """Returns a gate of the plan, without the parts that the artist has deleted."""
    leaves = [
        planned_leaf(own.parts[name], Pose.of(own.built.parts[name][1]), opened)
        for name, opened in planned.opened.items()
        if name in own.parts
    ]
    seals = {own.parts[name]: room for name, room in planned.seals.items() if name in own.parts}
    node = own.parts.get(planned.node, leaves[0].obj)
    rooms = list(planned.rooms)
    family = [node]
    for obj in family:
        family += children[obj]
    return Gate(node, family, leaves, rooms, _needed(planned.needed, rooms), seals, True)


def _artists_gate(node: Object, family: list[Object], places: dict[str, int]) -> Gate:
    wiring = Wiring.of(node)
    rooms = sorted({places[key] for key in wiring.keys if key in places})
    leaves = [leaf for obj in sorted(family, key=lambda obj: obj.name) if (leaf := stored_leaf(obj))]
    seals = {obj: places[key] for obj in family if (key := str(obj.get(SEAL_LIGHT))) in places}
    return Gate(node, family, leaves, rooms, _needed(wiring.needed, rooms), seals)


def _needed(asked: int, rooms: Sequence[int]) -> int:
    """Returns how many rooms open a gate, which is never more than it has left."""
    return max(1, min(asked or len(rooms), len(rooms)))
