"""Verify says when a scene shows another board than the stored one, and Rebuild gives the stored one."""

from math import pi
from pathlib import Path

import bpy
import pytest
from artist import choose, dress, generate, ops, part, rooms
from mathutils import Matrix

from puzzle_rooms.addon.jobs.background import BackgroundState
from puzzle_rooms.addon.rooms.building.stored_board import show_stored_board
from puzzle_rooms.addon.rooms.changes.user_edits import FORMER_PART
from puzzle_rooms.addon.rooms.scene_index import SceneIndex


def seen(room):
    """Where a few vertices of each part are rendered, and of seeded dressing that became the artist's."""
    bpy.context.view_layer.update()
    members = SceneIndex(bpy.context.scene).members(room)
    parts = members.parts | {obj[FORMER_PART]: obj for obj in members.dressing if FORMER_PART in obj}
    shown = (obj for _, obj in sorted(parts.items()) if obj.type == "MESH" and not obj.hide_render)
    return [along for obj in shown for at in (0, 2, -1) for along in obj.matrix_world @ obj.data.vertices[at].co]


def verified():
    ops.verify()
    return BackgroundState.get().outcome


def apply(*objects, **channels):
    bpy.context.view_layer.update()
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[0]
    bpy.ops.object.transform_apply(
        **dict.fromkeys(("location", "rotation", "scale"), False) | channels, isolate_users=True
    )


def swap_cells(room):
    one = part(room, "Cell_r1c1")
    other = part(room, "Cell_r2c2")
    one.location, other.location = other.location.copy(), one.location.copy()


def meshes_of(room):
    return [obj for obj in room.root.children_recursive if obj.type == "MESH"]


def apply_to_all(room):
    for obj in meshes_of(room):
        obj.data = obj.data.copy()
    apply(*meshes_of(room), rotation=True, scale=True)


def turn_and_apply(room):
    part(room, "Piece_1").rotation_euler.z = pi
    apply(part(room, "Piece_1"), rotation=True)


def stretch_and_apply(room):
    part(room, "Piece_1").scale *= 2
    apply(part(room, "Piece_1"), scale=True)


def swap_mesh(room):
    pieces = [obj for obj in meshes_of(room) if obj.get("puzzle_role") == "piece"]
    pieces[0].data = pieces[1].data


def light_a_dark_cell(room):
    next(obj for obj in meshes_of(room) if obj.name.endswith("_Lit") and obj.scale.x < 0.5).scale = 1, 1, 1


MISHAPS = {
    "deleted cell": ("lights_out", lambda room: bpy.data.objects.remove(part(room, "Cell_r1c1"))),
    "swapped cells": ("lights_out", swap_cells),
    "lit by hand": ("lights_out", light_a_dark_cell),
    "light moved off": ("lights_out", lambda room: setattr(part(room, "Cell_r1c1_Lit"), "location", (0.5, 0, 0))),
    "applied to the board": ("lights_out", lambda room: apply(part(room, "Board"), rotation=True)),
    "applied to all": ("lights_out", apply_to_all),
    "beam scaled away": ("classic", lambda room: setattr(part(room, "Laser_1_Beam"), "scale", (0, 1, 1))),
    "laser scaled away": ("classic", lambda room: setattr(part(room, "Laser_1"), "scale", (0.001,) * 3)),
    "beam hidden": ("classic", lambda room: setattr(part(room, "Laser_1_Beam"), "hide_render", True)),
    "door opened": ("classic", lambda room: setattr(part(room, "Door_Left"), "rotation_euler", (0, 0, 1.5))),
    "applied to a door": ("classic", lambda room: apply(part(room, "Door_Right"), rotation=True)),
    "arrow turned, applied": ("clear", turn_and_apply),
    "arrow's mesh turned": ("clear", lambda room: part(room, "Piece_1").data.transform(Matrix.Rotation(pi, 4, "Z"))),
    "car scaled, applied": ("gridlock", stretch_and_apply),
    "another car's mesh": ("gridlock", swap_mesh),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_verify_names_it_and_rebuild_mends_it(mishap):
    mode, do = MISHAPS[mishap]
    [room] = generate(mode)
    before = seen(room)
    assert verified().message.startswith("Proven")
    do(room)
    assert verified().message.startswith("The scene differs") and verified().level == "WARNING"
    ops.rebuild()
    assert seen(room) == pytest.approx(before, abs=1e-3) and verified().message.startswith("Proven")


def test_legitimate_work_is_no_difference_and_outlasts_the_mending_of_one():
    [room] = generate("gridlock")
    part(room, "Board").location.x += 0.5
    part(room, "Door_Left").location.z += 0.1
    part(room, "Piece_1").data.transform(Matrix.Diagonal((1, 1, 2, 1)))
    part(room, "Piece_2").hide_render = True
    dress(part(room, "Piece_2"), "Own Car")
    bpy.data.objects.remove(part(room, "Floor"))
    before = seen(room)
    assert show_stored_board(room, SceneIndex(bpy.context.scene)) == ""
    bpy.data.objects.remove(part(room, "Piece_3"))
    assert "differs" in show_stored_board(room, SceneIndex(bpy.context.scene))
    assert seen(room) == pytest.approx(before, abs=1e-4)


def test_a_new_room_does_not_get_a_mesh_that_shows_another_board():
    [room] = generate("lights_out")
    shrunk = part(room, "Cell_r1c1_Lit").data
    shrunk.transform(Matrix.Scale(0.01, 4))
    bpy.context.view_layer.update()
    assert part(generate("lights_out")[1], "Cell_r1c1_Lit").data != shrunk


def test_read_board_refuses_an_applied_turn():
    [room] = generate("clear")
    turn_and_apply(room)
    with pytest.raises(RuntimeError, match="was turned or resized"):
        ops.read_board()


def test_an_applied_scale_is_seen_in_a_room_of_version_1():
    bpy.ops.wm.open_mainfile(filepath=str(Path(__file__).parents[1] / "stored" / "version-1" / "rooms.blend"))
    room = next(room for room in rooms() if room.puzzle.mode.name == "klotski")
    choose(room)
    part(room, "Piece_1").data.edges[0].use_seam = True
    assert verified().message.startswith("Proven")
    stretch_and_apply(room)
    assert "Piece_1 has a mesh that shows something else" in verified().message
