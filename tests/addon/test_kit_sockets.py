"""A studio's props can say where things go, keep their proportions, and come in variants."""

import bpy
import numpy as np
import pytest
from artist import generate, ops, panel, part, rooms
from exported import record_of, run

from puzzle_rooms.addon.kit.custom.kits import link_kit
from puzzle_rooms.addon.kit.mesh_cache import MeshCache
from puzzle_rooms.addon.kit.meshes.meshing import read
from puzzle_rooms.addon.kit.models.props import SLOTS, Prop
from puzzle_rooms.addon.rooms.animation import animate
from puzzle_rooms.addon.rooms.changes.protection import protection
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.solver_core.errors import FileError, InputError
from puzzle_rooms.solver_core.labels import letter
from puzzle_rooms.solver_core.packs.pack import Pack


@pytest.fixture
def kit():
    return bpy.data.collections.new("Studio")


def add_box(kit, name, size, centre=(0, 0, 0)):
    """Its origin is far from the world's."""
    bpy.ops.mesh.primitive_cube_add(size=1, location=centre, scale=size)
    bpy.ops.object.transform_apply()
    obj = bpy.context.object
    obj.name = name
    obj.location = (30, 5, 0)
    bpy.context.scene.collection.objects.unlink(obj)
    kit.objects.link(obj)
    return obj


def add_socket(kit, prop, name, location, rotation=(0, 0, 0)):
    empty = bpy.data.objects.new(name, None)
    empty.parent = prop
    empty.location = location
    empty.rotation_euler = rotation
    kit.objects.link(empty)
    return empty


def mesh_of(kit, *prop):
    return MeshCache("laboratory", kit).data_for(Prop(*prop))


def bounds(points):
    return np.array([points.min(axis=0), points.max(axis=0)])


def label_points(mesh):
    paints = [getattr(each, "name", "") for each in mesh.materials]
    faces = [face for face in mesh.polygons if paints[face.material_index] == "laboratory_label"]
    return np.array([mesh.vertices[corner].co for face in faces for corner in face.vertices])


def test_sockets_place_the_handle_and_the_label(kit):
    plate = add_box(kit, "lever", (0.4, 0.1, 0.6), (0, 0, 1.4))
    add_socket(kit, plate, "Pivot.003", (0, -0.05, 1.3), (1.5, 0, 0))
    label = add_socket(kit, plate, "label", (0.05, -0.06, 1.6))
    pivot = MeshCache("dungeon", kit).sockets("lever")["pivot"]
    assert [*pivot.location, *pivot.rotation] == pytest.approx([0, -0.05, 1.3, 1.5, 0, 0], abs=1e-5)
    for label.location.z, label.scale in ((1.6, (1, 1, 1)), (1.2, (0.5, 0.5, 0.5))):
        box = bounds(label_points(mesh_of(kit, "lever", ("H",))))
        assert box.mean(axis=0) == pytest.approx(label.location[:], abs=0.005)
        assert box[1, 2] - box[0, 2] == pytest.approx(0.15 * label.scale.x, abs=0.015)


def test_a_missing_socket_is_at_the_pivot_or_else_where_it_usually_is(kit):
    add_socket(kit, add_box(kit, "console", (1, 1, 1)), "pivot", (0, 0, 2))
    add_box(kit, "sconce", (1, 1, 1))
    meshes = MeshCache("laboratory", kit)
    assert meshes.sockets("console")["light"].location == (0, 0, 2)
    assert meshes.sockets("sconce") == SLOTS["sconce"].sockets and meshes.sockets("goal_sign") == {}


def test_without_a_socket_the_label_lies_on_the_prop_or_is_left_off(kit):
    add_box(kit, "lever", (0.4, 0.1, 0.6), (0, 0, 1.4))
    add_box(kit, "console", (0.03, 0.03, 1), (0, 0, 0.5))
    plate = mesh_of(kit, "lever", ("H",))
    low, high = bounds(label_points(plate))
    assert 1.1 < low[2] < high[2] < 1.7 and low[1] == pytest.approx(-0.053, abs=1e-3)
    assert plate.uv_layers.keys() == ["UVMap"] and not plate.color_attributes
    assert len(mesh_of(kit, "console", ("H",)).polygons) == 6


def test_new_kit_shows_the_sockets_and_they_can_be_moved():
    usual = mesh_of(None, "lever", ("A",))
    ops.new_kit()
    kit = panel().kit
    for slot in SLOTS:
        for name, socket in MeshCache("laboratory", kit).sockets(slot).items() if SLOTS[slot].sockets else ():
            assert np.array(socket) == pytest.approx(np.array(SLOTS[slot].sockets[name]), abs=1e-4)
    sockets = {empty.name.split(".")[0]: empty for empty in kit.objects["lever"].children}
    sockets["pivot"].location.z = 2
    assert MeshCache("laboratory", kit).sockets("lever")["pivot"].location[2] == pytest.approx(2)
    assert mesh_of(kit, "lever", ("A",)) == usual
    sockets["label"].location.z += 0.1
    moved = mesh_of(kit, "lever", ("A",))
    assert bounds(label_points(moved)) == pytest.approx(bounds(label_points(usual)) + np.array([0, 0, 0.1]), abs=1e-3)
    assert read(moved.color_attributes.active_color.data, "color", 4)[:, 0].min() > 0.05


@pytest.mark.parametrize(("slot", "details"), [("car", (3, 1)), ("arrow", ((3, 1, 1),))])
def test_a_prop_can_keep_its_proportions(kit, slot, details):
    prop = add_box(kit, slot, (4, 4, 2))
    assert np.ptp(read(mesh_of(kit, slot, details).vertices, "co", 3), axis=0)[0] > 2.7
    prop["keep_proportions"] = True
    low, high = bounds(read(mesh_of(kit, slot, details).vertices, "co", 3))
    assert (high - low) / (high - low)[2] == pytest.approx((2, 2, 1)) and 0.7 < (high - low)[1] < 1
    assert (low + high)[:2] == pytest.approx((0, 0), abs=0.03)


def test_variants_are_drawn_by_seed_with_their_own_sockets(kit):
    for height in (1, 2, 3):
        add_socket(kit, add_box(kit, "lever", (1, 1, 2 * height)), "pivot", (0, 0, height))

    def heights():
        meshes = MeshCache("laboratory", kit)
        for seed in map(str, range(30)):
            top = read(meshes.data_for(Prop("lever"), seed).vertices, "co", 3)[:, 2].max()
            assert meshes.sockets("lever", seed)["pivot"].location[2] == pytest.approx(top)
            yield round(top)

    assert set(heights()) == {1, 2, 3} and list(heights()) == list(heights())


def test_a_corridor_falls_back_to_the_kits_wall(kit):
    add_box(kit, "wall", (2, 0.3, 3))
    assert len(mesh_of(kit, "corridor_wall", (6, 3)).polygons) == 18


def test_a_studio_piece_covers_only_the_cells_of_a_bent_one(kit):
    add_box(kit, "piece", (1, 1, 1))
    points = read(mesh_of(kit, "piece", (2, 2, "", "wood", "##/#.")).vertices, "co", 3)
    assert np.ptp(points, axis=0)[:2].min() > 1.8 and not ((points[:, 0] > 0.01) & (points[:, 1] < -0.01)).any()


@pytest.mark.parametrize("in_scene", [True, False])
def test_a_kit_is_found_through_a_file_that_links_it(kit, tmp_path, in_scene):
    add_box(kit, "lever", (1, 1, 1))
    (tmp_path / "library").mkdir()
    bpy.data.libraries.write(str(tmp_path / "library" / "kit.blend"), {kit})
    bpy.ops.wm.read_homefile(use_empty=True)
    panel().kit = link_kit(tmp_path / "library" / "kit.blend")
    if in_scene:
        bpy.context.scene.collection.children.link(panel().kit)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.ops.file.make_paths_relative()
    bpy.ops.wm.save_mainfile()
    bpy.ops.wm.read_homefile(use_empty=True)
    assert link_kit(tmp_path / "level.blend").objects.keys() == ["lever"] and len(bpy.data.scenes) == 1
    with pytest.raises(InputError, match="no collection called Other"):
        link_kit(tmp_path / "level.blend", "Other")
    (tmp_path / "library" / "kit.blend").unlink()
    bpy.ops.wm.read_homefile(use_empty=True)
    with pytest.raises(FileError, match=r"kit\.blend: there is no such file"):
        link_kit(tmp_path / "level.blend")


def test_a_linked_kit_wins_over_a_levels_own_floor(tmp_path):
    ops.new_kit()
    bpy.data.libraries.write(str(tmp_path / "kit.blend"), {panel().kit})
    bpy.ops.wm.read_homefile(use_empty=True)
    panel().kit = link_kit(tmp_path / "kit.blend")
    level = bpy.data.collections.new("Level")
    add_box(level, "Floor", (9, 9, 1))
    bpy.context.scene.collection.children.link(level)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)
    assert link_kit(tmp_path / "level.blend").name == "Puzzle Kit"
    assert link_kit(tmp_path / "level.blend", "Level").name == "Level"


def test_a_wall_lever_works_at_its_pivot_in_the_scene_in_keys_and_in_the_table(kit, tmp_path):
    add_socket(kit, add_box(kit, "wall_lever", (0.4, 0.1, 0.6), (0, 0, 1.6)), "pivot", (0.1, -0.05, 1.5), (1.2, 0, 0))
    panel().kit, panel().look.switches_on = kit, "WALL"
    [room] = generate()
    pack = Pack([room.puzzle])
    name = f"Lever_{letter(room.puzzle.verdict.solution[0])}"
    handle = part(room, f"{name}_Handle")
    swing = np.radians(38)
    assert handle.parent.location.y == 0 and part(room, f"{name}_Clue").location.z == pytest.approx(2.1)
    assert [*handle.location, handle.rotation_euler.x] == pytest.approx([0.1, -0.05, 1.5, 1.2 - swing], abs=1e-5)
    assert not protection(room, SceneIndex(bpy.context.scene))
    bpy.context.scene.frame_set(animate(room, SceneIndex(bpy.context.scene)))
    assert [*handle.location, handle.rotation_euler.x] == pytest.approx([0.1, -0.05, 1.5, 1.2 + swing], abs=1e-5)

    bpy.data.libraries.write(str(tmp_path / "kit.blend"), {kit})
    run(pack, tmp_path / "out", kit=tmp_path / "kit.blend", look={"switches_on": "wall"})
    table = record_of(next((tmp_path / "out").glob("classic*.json")))["table"]
    view = next(view for view in table["views"] if view["node"] == f"{name}_Handle")
    for number, tilt in zip(view["poses"], (1.2 - swing, 1.2 + swing)):
        assert table["poses"][10 * number :][:4] == pytest.approx([0.1, 1.5, 0.05, np.sin(tilt / 2)], abs=1e-4)


def test_appending_a_room_leaves_its_kit_out_of_the_scene(tmp_path):
    ops.new_kit()
    name = generate()[0].root.users_collection[0].name
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.wm.append(directory=str(tmp_path / "a.blend" / "Collection"), filename=name)
    [room] = rooms()
    assert room.style.kit.objects and not set(room.style.kit.objects) & set(bpy.context.scene.objects)
