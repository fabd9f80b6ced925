"""The Teach switch of Generate and Generate Level."""

import bpy
import pytest
from artist import ops, panel, rooms

from puzzle_rooms.addon.rooms.level import levels_in
from puzzle_rooms.addon.rooms.scene_index import SceneIndex


def lessons(made):
    return [(room.puzzle.mode.name, room.puzzle.entry["lesson"]) for room in made]


def test_each_press_generates_another_run_of_the_chosen_mode():
    panel().mode = "LIGHTS_OUT"
    panel().seed = "school"
    panel().teach = True
    ops.generate()
    ops.generate()
    assert lessons(rooms()) == [("lights_out", number) for number in (1, 2, 3, 1, 2, 3)]
    assert len({room.puzzle.fingerprint for room in rooms()}) == 6
    panel().count = 5
    with pytest.raises(RuntimeError, match="from 2 to 4"):
        ops.generate()


@pytest.mark.parametrize("plan", ["LINE", "BRANCHING"])
def test_a_level_has_each_run_in_order(plan):
    panel().modes = {"CLASSIC", "TRILIGHT"}
    panel().seed = "school"
    panel().teach = True
    panel().look.dressing = "NONE"
    panel().count = 5
    ops.generate_level(plan=plan)
    [level] = levels_in(bpy.context.scene)
    met = lessons(level.rooms(SceneIndex(bpy.context.scene)))
    assert [number for mode, number in met if mode == "classic"] == [1, 2]
    assert [number for mode, number in met if mode == "trilight"] == [1, 2, 3]
