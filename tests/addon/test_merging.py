"""A box's fixed parts are merged into groups, which exports, kits and Separate Parts take apart again."""

import bpy
import numpy as np
import pytest
from artist import CLICK, dress, ops, panel, part, where
from exported import nodes_of, run, save
from joined import fault, select
from mathutils import Vector
from typed_rooms import typed_room

from puzzle_rooms.addon.colliders.boxes import points_of
from puzzle_rooms.addon.colliders.shapes import shapes_of
from puzzle_rooms.addon.kit.custom.grouping import MemberMesh, grouped
from puzzle_rooms.addon.kit.mesh_cache import MeshCache
from puzzle_rooms.addon.kit.meshes.meshing import read
from puzzle_rooms.addon.kit.models.props import FRAME_RUNS, GROUP, SOLID_RUNS, Member, Prop
from puzzle_rooms.addon.layouts.architecture.merging import GROUPS, group_of
from puzzle_rooms.addon.rooms.changes.protection import protection
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.solver_core.levels.world import transformed
from puzzle_rooms.solver_core.packs.pack import Pack


def parts_of(room):
    return SceneIndex(bpy.context.scene).members(room).parts


def in_order(rows):
    """Sorts each column alone, which rounding cannot upset."""
    return np.sort(np.concatenate(rows), axis=0)


def seen_and_felt(room):
    """Returns the room's vertices, the corners of its colliders and the places of its lights."""
    bpy.context.view_layer.update()
    objects = parts_of(room)
    points, corners, lights = [], [], []
    for each in room.planned_parts():
        obj = objects[each.name]
        matrix = np.array(obj.matrix_world)
        if obj.type == "MESH":
            points.append(transformed(points_of(obj.data), matrix))
            corners += [transformed(np.array(shape.box), matrix) for shape in shapes_of(obj, each.prop, obj.data)]
        elif obj.type == "LIGHT":
            lights.append(matrix[None, :3, 3])
    return in_order(points), in_order(corners), in_order(lights)


@pytest.mark.parametrize(
    "look", [{}, {"theme": "TEMPLE", "doorways": "left, front"}, {"theme": "HARBOUR", "enclosed": False}]
)
def test_separating_changes_nothing_but_the_number_of_objects(look):
    for name, value in look.items():
        setattr(panel().look, name, value)
    room = typed_room("classic", shell=True)
    before = seen_and_felt(room)
    count = len(parts_of(room))
    ops.separate(*CLICK)
    assert len(parts_of(room)) >= count + (14 if room.look.enclosed else 7)
    for now, then in zip(seen_and_felt(room), before):
        assert now == pytest.approx(then, abs=2e-3)
    assert not protection(room, SceneIndex(bpy.context.scene))
    assert not [mesh for mesh in bpy.data.meshes if not mesh.users]
    ops.reroll(*CLICK)
    assert parts_of(room).keys().isdisjoint(GROUPS)


@pytest.mark.every_blender
def test_separating_keeps_the_artists_work():
    room = typed_room("classic", shell=True)
    light = part(room, "Light_Left")
    light.location.z -= 1
    part(room, "Wall_Front").modifiers.new("Bevel", "BEVEL")
    bpy.data.objects.remove(part(room, "Porch_Walls"))
    part(room, "Door_Left").data.vertices[0].co.z += 0.01  # which the entrance's leaves would share
    kept = [light, dress(part(room, "Masonry"))]
    places = list(map(where, kept))
    ops.separate(*CLICK)
    ops.restyle(*CLICK)
    assert list(map(where, kept)) == places and light.parent == part(room, "Sconce_Left")
    assert parts_of(room).keys() & {*GROUPS, "Porch_Floor"} == {"Wall_Front", "Entrance_Door"}


def test_the_members_of_a_hidden_group_are_hidden():
    room = typed_room("classic", shell=True)
    part(room, "Masonry").hide_set(True)
    members = {each.name for each in room.single_parts() if group_of(each) == "Masonry"}
    ops.separate(*CLICK)
    assert {name for name, obj in parts_of(room).items() if obj.hide_get()} == members != set()


def test_a_kit_gets_single_parts():
    standing = [typed_room("classic", shell=True) for _ in range(2)]
    kit = bpy.data.collections.new("Kit")
    bpy.ops.mesh.primitive_cube_add()
    bpy.context.object.name = "column"
    kit.objects.link(bpy.context.object)
    panel().kit = kit
    ops.apply_kit(*CLICK, scope="ALL")
    for each in (*standing, typed_room("klotski", shell=True)):
        assert parts_of(each).keys().isdisjoint(GROUPS) and len(part(each, "Column_Left_1").data.vertices) == 8


def test_a_boolean_cuts_the_merged_front_wall():
    room = typed_room("classic", shell=True)
    wall = part(room, "Wall_Front")
    front = part(room, "Entrance").location.y - 0.7
    bpy.ops.mesh.primitive_cube_add(size=1, location=room.root.location)
    cutter = bpy.context.object
    cutter.location.x += 2
    cutter.location.y += front
    cutter.location.z += 1.5
    wall.modifiers.new("Window", "BOOLEAN").object = cutter
    cut = wall.evaluated_get(bpy.context.evaluated_depsgraph_get())
    rays = [(2, 1.5), (2, 2.5), (-2, 1.5), (0, 3)]
    starts = [Vector((x, front + 1, z)) - wall.location for x, z in rays]
    assert [cut.ray_cast(start, (0, -1, 0))[0] for start in starts] == [False, True, True, True]


def test_an_export_of_a_merged_room_is_that_of_its_pack(tmp_path):
    room = typed_room("classic", shell=True)
    name = f"{room.puzzle.id}.glb"
    pack = Pack([room.puzzle])
    run(save(tmp_path / "room.blend"), tmp_path / "scene", candidates=True, engine="godot")
    run(pack, tmp_path / "pack", engine="godot")
    of_scene, of_pack = (tmp_path / folder / name for folder in ("scene", "pack"))
    assert nodes_of(of_scene).keys() == nodes_of(of_pack).keys() >= {"Column_Left_1", "Porch_Floor"}
    assert of_scene.stat().st_size == pytest.approx(of_pack.stat().st_size, rel=0.02)


@pytest.mark.parametrize("name", ["Wall_Front_Left_Collider_01", "Room001_Wall_Front_Left_Collider_01"])
def test_a_collider_named_after_a_member_replaces_its_box_in_the_check_and_the_export(tmp_path, name):
    room = typed_room("classic", shell=True)
    select(room.root, typed_room("classic", shell=True).root)
    ops.join_rooms(plan="LINE")
    own = bpy.data.objects.new(name, None)
    room.root.users_collection[0].objects.link(own)
    own.parent = room.root
    own.location.z = 9
    model = tmp_path / "out" / f"{room.puzzle.id}.glb"
    assert "can fall out of the world" in fault()
    results = run(save(tmp_path / "level.blend"), tmp_path / "out", engine="unity", format="glb")
    assert "can fall out of the world" in str(results["Level"].problems)
    assert nodes_of(model)["Wall_Front_Left_Collider_01"]["translation"] == [0, 9, 0]


def test_a_box_takes_over_a_round_rooms_lights_and_worked_on_groups():
    panel().look.form = "ROUND"
    panel().kit = bpy.data.collections.new("Kit")
    room = typed_room("classic", shell=True)
    wall = part(room, "Wall_Front")
    wall.modifiers.new("Bevel", "BEVEL")
    panel().look.form = "BOX"
    ops.restyle(*CLICK)
    assert parts_of(room).keys() == {each.name for each in room.planned_parts()}
    assert part(room, "Wall_Front") == wall and part(room, "Light_Left").parent == part(room, "Sconce_Left")


def test_a_wall_that_outlasts_its_form_stops_a_player(tmp_path):
    room = typed_room("classic", shell=True)
    ops.separate(*CLICK)
    select(room.root, typed_room("classic", shell=True).root)
    ops.join_rooms(plan="LINE")
    part(room, "Wall_Front_Left").location = (0, -1, 0)
    select(room.root)
    panel().look.form = "VAULTED"
    ops.restyle(*CLICK)
    message = fault().removeprefix("Error: ")[:30]
    results = run(save(tmp_path / "level.blend"), tmp_path / "out", engine="godot")
    assert message in str(results["Level"].problems)


def test_a_group_of_a_kit_is_joined_as_the_themes_own_is():
    members = [
        Member(Prop("wall"), (1, 2, 0), 1.5),
        Member(Prop("sconce"), (0, 0, 2), 0),
        Member(Prop("entrance"), (3, 0, 0), 0),
    ]
    meshes = MeshCache("temple", None)
    own = meshes.data_for(Prop(GROUP, tuple(members)))
    of_kit = grouped("group", members, [MemberMesh(meshes.data_for(each.prop).copy()) for each in members])
    assert own.materials[:] == of_kit.materials[:]
    assert [own[key] for key in (SOLID_RUNS, FRAME_RUNS)] == [of_kit[key] for key in (SOLID_RUNS, FRAME_RUNS)]
    for one, other in zip(content_of(own), content_of(of_kit)):
        assert np.abs(one - other).max() < 0.02


def content_of(mesh):
    layers = [read(layer.uv, "vector", 2) for layer in mesh.uv_layers]
    return [points_of(mesh), read(mesh.corner_normals, "vector", 3), read(mesh.polygons, "material_index", 1), *layers]
