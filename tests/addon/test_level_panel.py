"""The Level tab offers Join Rooms under the level that it would lay again, or else under New Level."""

import bpy
import pytest
from artist import generate, ops
from joined import join, level, select

from puzzle_rooms.addon.rooms.level import levels_in
from puzzle_rooms.addon.ui.panels.level import level_to_join


@pytest.mark.parametrize(("free", "with_level", "is_new"), [(1, False, False), (2, False, True), (2, True, False)])
def test_the_panel_foresees_whether_joining_makes_a_new_level(free, with_level, is_new):
    join()
    old = level()
    roots = [room.root for room in generate("classic", 2, "free") if not room.is_in_level][:free]
    select(*roots, *([old.root] if with_level else []))
    assert level_to_join(bpy.context) == (None if is_new else old)
    ops.join_rooms(plan="LINE")
    assert len(levels_in(bpy.context.scene)) == (2 if is_new else 1)
