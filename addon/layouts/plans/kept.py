"""A placed level that keeps what another plan laid. It stores the shapes of the rooms that it was laid for."""

import json
from collections.abc import Sequence

from ....solver_core.errors import InputError
from ...settings.look import Look
from ..parts import Extent
from .base import LevelLayout, RoomShape


def shapes_as_text(shapes: Sequence[RoomShape]) -> str:
    usual = Look().to_json()
    rows = []
    for extent, entrance, look, run in shapes:
        own = {name: value for name, value in look.to_json().items() if value != usual[name]}
        rows.append([extent, entrance, own, run])
    return json.dumps(rows)


def shapes_from_text(text: str) -> list[RoomShape]:
    """Reads stored shapes, or raises InputError."""
    try:
        rows = json.loads(text)
        shapes = [
            RoomShape(Extent(*map(float, box)), float(x), Look.read(look)[0], str(run)) for box, x, look, run in rows
        ]
    except (ValueError, TypeError, AttributeError, RecursionError):
        shapes = []
    if not shapes or not all(abs(length) < 1000 for shape in shapes for length in (*shape.extent, shape.entrance)):
        raise InputError("the record of its corridors is damaged; undo, or join it again with another plan")
    return shapes


def without_plan(layout: LevelLayout) -> LevelLayout:
    """Takes from a layout all but its architecture. It then places no room, and its gates are the artist's."""
    lights = {name for gate in layout.gates for name in gate.seals}
    gone = {gate.node for gate in layout.gates} | {part.parent for part in layout.parts if part.name in lights}
    for part in layout.parts:
        if part.parent in gone:
            gone.add(part.name)
    layout.parts = [part for part in layout.parts if part.name not in gone]
    layout.rooms = []
    layout.floors = {}
    layout.gates = []
    layout.graph.optional = set()
    return layout
