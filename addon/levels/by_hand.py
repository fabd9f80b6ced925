"""Turns a level that a plan laid into a placed one. All of it stays where it stands."""

from ..gates.making import add_ready_gate, wire
from ..layouts.architecture.gates import portcullis
from ..layouts.plans.kept import shapes_as_text
from ..rooms.level import Level
from ..rooms.room import SceneError
from ..rooms.scene_index import PART, SceneIndex, world_matrix
from .members import level_members
from .plans import PLACED, joined, shapes_of
from .wiring import level_gates, optional_rooms


def make_placed(level: Level, scene_index: SceneIndex) -> None:
    """Stores the level as a placed one, with gates and optional rooms of the artist's. `updating` does the rest."""
    plan = level.plan
    rooms = level.rooms(scene_index)
    if plan.name == PLACED:
        raise SceneError(f"{level.root.name} is placed by hand already")
    for structure in (level, *rooms):
        structure.check_editable()
    shapes = shapes_as_text(shapes_of(joined(plan, level_members(level, scene_index))))
    for place in optional_rooms(level, scene_index):
        rooms[place].set_metadata(optional=True)
    for gate in level_gates(level, scene_index):
        if gate.is_planned:
            model = portcullis(gate.node[PART])
            node = add_ready_gate(model, world_matrix(gate.node), level, scene_index)
            wire(node, [rooms[place] for place in gate.rooms], 0, level, scene_index)
    level.store_plan(plan._replace(name=PLACED, laid_as=plan.name, shapes=shapes))
    level.store(floors={}, arranged="")
