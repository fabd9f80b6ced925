"""What stops a player in an engine."""

import bpy
import numpy as np
import pytest
from artist import generate, ops, panel, part
from dressed import block, cut, exported, hit
from exported import pack_of, reimport, run
from mathutils import Vector

from puzzle_rooms.addon.colliders import boxes
from puzzle_rooms.addon.engines.godot import GODOT
from puzzle_rooms.addon.export.names import node_names
from puzzle_rooms.addon.rooms.collider_names import imported_name, unreal_owner

ENGINES = ["godot", "unity", "unreal"]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_cut_doorway_is_open_and_solid_dressing_stops_a_player(tmp_path, engine):
    panel().look.shell = False
    [room] = generate("lights_out", width=2, height=2)
    room.root.location = (30, 7, 0)
    screen = block("Screen", room, (10, 0, 1.5), (4, 0.3, 3))
    ghost = block("Ghost", room, (20, 0, 1))
    cut(screen, block("Cutter", room, (10.5, 0, 1), (1, 2, 2.2)))
    bpy.ops.object.select_all(action="DESELECT")
    screen.select_set(True), ghost.select_set(True)
    ops.set_collider()
    screen.select_set(False)
    ops.set_collider(solid=False)
    exported(tmp_path, engine=engine)
    for x, z in ((9.95, 1), (11.05, 1), (10.5, 2.2)):
        assert hit((x, -1, z), (0, 2, 0)) == {"mesh", "collider"}
    for x in (10.05, 10.95):
        assert not hit((x, -1, 1), (0, 2, 0))
    assert hit((20.1, -1, 1), (0, 2, 0)) == {"mesh"}


@pytest.mark.parametrize("engine", ENGINES)
def test_copied_walls_and_unrendered_hulls_are_solid(tmp_path, engine):
    [room] = generate("lights_out", width=2, height=2)
    room.root.users_collection[0].objects.link(wall := part(room, "Wall_Back_Left").copy())
    wall.location = (20, 0, 0)
    wall.rotation_euler = (0, 0, 0)
    wall.scale = (-1, 1, 1)
    block("Hull-colonly.001", room, (30, 0, 1)).hide_render = True
    block("UCX_Rock_01", room, (40, 0, 1)).hide_render = True
    fence = block("Fence", room, (50, 0, 1))
    fence.hide_render = fence["puzzle_solid"] = True
    objects = exported(tmp_path, engine=engine)
    assert hit((20.1, -1, 1.3), (0, 2, 0)) == {"mesh", "collider"}
    assert [hit((x, -1, 1.2), (0, 2, 0)) for x in (30.1, 40.1, 50.1)] == [{"collider"}] * 3
    assert not [obj.name for obj in objects if "puzzle_collider" in obj and obj.matrix_world.is_negative]


def test_a_bent_piece_is_covered_by_boxes_that_leave_its_notch_open():
    outline = [(0, 0), (2.4, 0), (2.4, 0.8), (0.8, 0.8), (0.8, 1.6), (0, 1.6)]
    mesh = bpy.data.meshes.new("L")
    mesh.from_pydata([(x, y, z) for z in (0, 0.5) for x, y in outline], [], [range(6), range(6, 12)])
    found = np.array(boxes.footprint(boxes.Geometry.of(mesh))).reshape(-1, 6)
    assert found == pytest.approx(np.array([(0, 0, 0, 0.8, 1.6, 0.5), (0.8, 0, 0, 2.4, 0.8, 0.5)]))


def test_a_capsule_touches_two_switches_at_most_and_not_the_shut_doors_trigger(tmp_path):
    generate(states=8, switches=8)
    objects = exported(tmp_path, engine="unity")
    triggers = [obj.matrix_world for obj in objects if obj.name.startswith("Lever") and "Trigger" in obj.name]
    spans = sorted(sorted((matrix @ Vector((side, 0, 0))).x for side in (-0.5, 0.5)) for matrix in triggers)
    assert len(spans) == 8 and min(third[0] - first[1] for first, third in zip(spans, spans[2:])) > 1
    trigger = objects["Door_Trigger"].matrix_world
    nearest = trigger.translation.y - abs(trigger.to_3x3()[1][1]) / 2 - abs(trigger.to_3x3()[1][2]) / 2
    assert nearest > objects["Door_Left"].matrix_world.translation.y + 0.1


def test_unreals_first_mesh_has_every_static_hull(tmp_path):
    assert unreal_owner("UCX_Piece_1_01") == "Piece_1"
    run(pack_of("gridlock"), tmp_path, engine="unreal")
    from io_scene_fbx.parse_fbx import parse

    sections = {each.id: each for each in parse(str(tmp_path / "gridlock-s.fbx"))[0].elems}
    models = [each.props for each in sections[b"Objects"].elems if each.id == b"Model"]
    assert next(name for _, name, kind in models if kind == b"Mesh").startswith(b"Floor\0")
    objects = reimport(tmp_path / "gridlock-s.fbx")
    static = [obj.name for obj in objects if obj.get("puzzle_collider") == "static"]
    assert sorted(static) == [f"UCX_Floor_{number + 1:02}" for number in range(len(static))] and len(static) > 10
    assert hit((-2, -0.5, 1.3), (0, 1, 0)) == {"mesh", "collider"}  # the wall beside the door


def test_godot_changes_the_type_of_dressing_only_where_that_is_meant(tmp_path):
    names = ["Roman col", "Sign_noimp.001", "Old rigid 2", "Hull-colonly", "Protocol"]
    safe = ["Roman_col_Mesh", "Sign_noimp_001_Mesh", "Old_rigid_2_Mesh", "Hull-colonly", "Protocol"]
    assert node_names(names, (), GODOT) == safe
    assert imported_name("Floor_Collider_01-convcolonly") == "Floor_Collider_01"
    panel().look.shell = False
    block("Roman col", *generate("lights_out", width=2, height=2)).data.name = "Roman_col"
    assert exported(tmp_path, engine="godot")["Roman_col_Mesh"].data.name == "Roman_col_Mesh"
