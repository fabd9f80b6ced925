import bpy
import pytest

import puzzle_rooms


@pytest.fixture(autouse=True)
def fresh_scene():
    bpy.ops.wm.read_homefile(use_empty=True)
    puzzle_rooms.register()
    yield
    puzzle_rooms.unregister()
