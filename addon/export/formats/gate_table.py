"""Writes the table of a level's gates, which the run-times play. See docs/reference/sidecar.md."""

from collections.abc import Sequence

from ....solver_core.fields import Json
from ...gates.gate import Gate
from ...gates.leaves import Leaf
from ...layouts.architecture.gates import GATE_SECONDS
from .table import channels_of, y_up


def gate_table(gates: Sequence[Gate], ids: Sequence[str]) -> list[Json]:
    """Describes the gates of a level that is staged at the origin. `ids` are those of its rooms."""
    return [
        {
            "node": gate.node.name,
            "name": gate.node.name.replace("_", " "),
            "rooms": [ids[room] for room in gate.rooms],
            "needed": gate.needed,
            "position": y_up(gate.middle),
            "seconds": GATE_SECONDS,
            "moves": [_move(leaf) for leaf in gate.leaves],
            "seals": [{"node": light.name, "room": ids[room]} for light, room in gate.seals.items()],
        }
        for gate in gates
    ]


def _move(leaf: Leaf) -> Json:
    return {"node": leaf.obj.name, "poses": [value for stop in leaf.local_stops for value in channels_of(stop)]}
