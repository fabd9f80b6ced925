"""Finds the artist's gates that could not work in an engine."""

from collections.abc import Container, Iterator, Sequence

from bpy.types import Object

from ...solver_core.interface.roles import PLAYABLE
from ..layouts.plans.base import FINISH, SPAWN
from ..rooms.level import Level, level_of
from ..rooms.room import room_of
from ..rooms.scene_index import PART, ROLE, SceneIndex
from .gate import GATE, Gate, with_ancestors
from .leaves import is_driven


def faults_of(gates: Sequence[Gate], level: Level, scene_index: SceneIndex) -> Iterator[tuple[str, Object]]:
    """Yields what is wrong with a level's gates, each with the object to select."""
    moving = {leaf.obj for gate in gates for leaf in gate.leaves}
    for gate in (gate for gate in gates if not gate.is_planned):
        node = gate.node
        if not gate.rooms:
            yield f"No room of the level opens {node.name}; select some with it and press Make Gate, or remove it", node
        if not gate.leaves:
            yield f"Nothing moves when {node.name} opens; press Make Gate again", node
        for obj in dict.fromkeys([node, *(leaf.obj for leaf in gate.leaves)]):
            if carrier := _carrier_of(obj, moving):
                yield f"{obj.name} hangs on {carrier.name}, and one gate cannot carry another; clear its parent", obj
        for obj in filter(is_driven, (leaf.obj for leaf in gate.leaves)):
            yield f"{obj.name} has keys, drivers or constraints; clear them, since a gate moves by itself", obj
    for obj in scene_index.scene.objects:
        if GATE in obj and (room := room_of(obj)) and level_of(obj) == level:
            yield f"The gate {obj.name} hangs on the room {room.root.name}, where it cannot open; press Make Gate", obj
        if _must_stay(obj) and (carrier := _carrier_of(obj, moving)):
            yield f"{obj.name} hangs on the gate {carrier.name}, and has to stay where it is; take it off", obj


def _carrier_of(obj: Object, moving: Container[Object]) -> Object | None:
    return next((each for each in with_ancestors(obj.parent) if each in moving), None)


def _must_stay(obj: Object) -> bool:
    """Returns whether an object is Spawn, Finish or a control, whose place the proof takes as fixed."""
    return obj.get(PART) in (SPAWN, FINISH) or (PART in obj and str(obj.get(ROLE)) in PLAYABLE)
