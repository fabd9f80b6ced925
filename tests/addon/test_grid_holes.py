"""Holes and sizes of a light grid, edited in a room."""

import bpy
from artist import choose, dress, generate, ops, part, rooms


def cells():
    return sorted(obj["puzzle_index"] for obj in bpy.data.objects if obj.get("puzzle_role") == "cell")


def test_cells_keep_their_place_and_dressing_through_holes_and_resizing():
    generate("lights_out", width=3, height=3)
    [room] = rooms()
    prop = dress(part(room, "Cell_r3c2"))
    choose(room)
    ops.edit(edit="hole r2c2")
    assert cells() == [0, 1, 2, 3, 5, 6, 7, 8]
    ops.edit(edit="add column")
    assert cells() == [0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 11]
    assert prop.parent == part(rooms()[0], "Cell_r3c2") and prop.parent["puzzle_index"] == 9
    ops.reroll()
    assert rooms()[0].puzzle.board.shape == "####/#.##/####"
    ops.edit(edit="hole r2c2")
    assert cells() == list(range(12))
