"""Whatever an artist has done protects a room, and outlasts rebuilding and deleting it."""

import json
from pathlib import Path

import bpy
import pytest
from artist import CLICK, choose, dress, generate, ids, ops, panel, part, rooms, where
from mathutils import Vector

from puzzle_rooms import MODES
from puzzle_rooms.addon.rooms.changes.protection import protection
from puzzle_rooms.addon.rooms.cutaway import set_cutaway
from puzzle_rooms.addon.rooms.room import METADATA, Room
from puzzle_rooms.addon.rooms.scene_index import SceneIndex, original_first

RELEASED = Path(__file__).parents[1] / "stored" / "version-1" / "rooms.blend"


def why(room):
    return protection(room, SceneIndex(bpy.context.scene))


def select(*objects):
    bpy.context.view_layer.update()
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[0]


def reopen(folder):
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "level.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(folder / "level.blend"))


def door(room):
    return part(room, "Door")


def light(room):
    return part(room, "Light_Left").data


def new_material(room):
    materials = door(room).data.materials
    materials[0] = materials[0].copy()


def node_in_light(room):
    if not light(room).node_tree:
        light(room).use_nodes = True
    light(room).node_tree.nodes.new("ShaderNodeBlackbody")


def drive(room):
    dress(None).driver_add("location", 0).driver.variables.new().targets[0].id = door(room)


def texture_space(room):
    material = bpy.data.materials.new("Decal")
    if not material.node_tree:
        material.use_nodes = True
    material.node_tree.nodes.new("ShaderNodeTexCoord").object = room.root


def cut_by_collection(room):
    dress(None).modifiers.new("Cut", "BOOLEAN").collection = room.root.users_collection[0]


WORK = {
    "new material": new_material,
    "light radius": lambda room: setattr(light(room), "shadow_soft_size", 2),
    "light shadow": lambda room: setattr(light(room), "use_shadow", False),
    "light type": lambda room: setattr(light(room), "type", "AREA"),
    "light keys": lambda room: light(room).keyframe_insert("energy"),
    "light nodes": node_in_light,
    "weights": lambda room: door(room).vertex_groups.new().add([0], 0.5, "ADD"),
    "seam": lambda room: setattr(door(room).data.edges[0], "use_seam", True),
    "crease": lambda room: door(room).data.edge_creases_ensure(),
    "attribute": lambda room: door(room).data.attributes.new("wear", "FLOAT", "POINT"),
    "mesh property": lambda room: door(room).data.__setitem__("lod", 1),
    "colour": lambda room: setattr(door(room), "color", (1, 0, 0, 1)),
    "ray visibility": lambda room: setattr(door(room), "visible_shadow", False),
    "line art": lambda room: setattr(door(room).lineart, "usage", "EXCLUDE"),
    "cycles": lambda room: setattr(door(room).cycles, "use_motion_blur", False),
    "lock": lambda room: setattr(room.root, "lock_location", (True,) * 3),
    "empty": lambda room: setattr(room.root, "empty_display_size", 1),
    "collection tag": lambda room: setattr(room.root.users_collection[0], "color_tag", "COLOR_02"),
    "constraint": lambda room: setattr(dress(None).constraints.new("TRACK_TO"), "target", door(room)),
    "boolean": lambda room: setattr(dress(None).modifiers.new("Cut", "BOOLEAN"), "object", door(room)),
    "collection boolean": cut_by_collection,
    "driver": drive,
    "node": texture_space,
}


@pytest.mark.parametrize("work", WORK)
@pytest.mark.every_blender
def test_any_work_protects_a_new_room_and_one_of_version_1(work):
    def check(room):
        assert why(room) == ""
        WORK[work](room)
        ops.discard()
        assert room in rooms()

    check(generate()[0])
    bpy.ops.wm.open_mainfile(filepath=str(RELEASED))
    check(next(room for room in rooms() if room.puzzle.mode.name == "klotski"))


@pytest.mark.parametrize(
    "work",
    [
        lambda room: door(room).data.flip_normals(),
        lambda room: door(room).data.edges.foreach_set("use_edge_sharp", [True] * len(door(room).data.edges)),
        lambda room: setattr(part(room, "Lever_A"), "data", part(room, "Lever_B").data),
    ],
)
@pytest.mark.every_blender
def test_normals_and_swapped_meshes_protect_a_room(work):
    [room] = generate()
    work(room)
    assert why(room) == "it was edited"


@pytest.mark.every_blender
def test_looking_playing_undoing_and_saving_are_no_work(tmp_path):
    for mode in MODES:
        room = generate(mode)[-1]
        assert ops.play() == {"FINISHED"}
    set_cutaway(part(room, "Ceiling"), False)
    select(door(room))
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="INVERT")
    bpy.ops.object.mode_set(mode="OBJECT")
    assert door(room).cycles.use_motion_blur
    ops.reroll(*CLICK)
    bpy.ops.ed.undo()
    reopen(tmp_path)
    assert list(map(why, rooms())) == [""] * len(MODES)
    ops.discard()
    assert not bpy.data.objects and not bpy.data.meshes


@pytest.mark.every_blender
def test_an_appended_room_is_rebuilt_as_the_add_ons_own(tmp_path):
    name = generate("gridlock")[0].root.name
    reopen(tmp_path)
    bpy.ops.wm.read_homefile(use_empty=True)
    generate("gridlock")
    bpy.ops.wm.append(directory=f"{tmp_path}/level.blend/Collection/", filename=name)
    choose(rooms()[1])
    panel().mode = "CLASSIC"
    ops.use_settings()
    assert not [obj for obj in bpy.data.objects if "Retired" in obj.name]
    assert not [mesh for mesh in bpy.data.meshes if mesh.use_fake_user]


def test_a_new_material_outlives_its_room(tmp_path):
    [room] = generate()
    new_material(room)
    door(room).data.materials[0].name = "Mine"
    ops.delete()
    reopen(tmp_path)
    assert "Mine" in bpy.data.materials


def test_delete_leaves_what_was_worked_on_or_aimed_at():
    [room] = generate()
    lever = part(room, "Lever_A")
    floor = part(room, "Floor")
    camera = dress(None, "Camera")
    floor.modifiers.new("Bevel", "BEVEL")
    camera.constraints.new("TRACK_TO").target = lever
    places = [where(lever), where(floor)]
    ops.delete()
    assert set(bpy.data.objects) == {lever, floor, camera} and not rooms()
    assert [where(lever), where(floor)] == places and "puzzle_role" not in lever


def test_dressing_and_targets_stay_in_place_when_the_board_moves():
    [room] = generate("gridlock")
    barrel = dress(part(room, "Piece_1"))
    target = part(room, "Piece_2")
    dress(None, "Camera").constraints.new("TRACK_TO").target = target
    places = [where(barrel), where(target)]
    panel().mode = "LIGHTS_OUT"
    ops.use_settings()
    assert where(barrel) + where(target) == pytest.approx(places[0] + places[1], abs=2e-3)
    assert target.name.endswith("_Retired") and barrel.parent == room.root


@pytest.mark.parametrize("name", ["Lever_A_Handle", "Door_Left", "Laser_1_Beam"])
def test_an_adjusted_child_part_stays(name):
    [room] = generate()
    obj = part(room, name)
    obj.location.y -= 0.3
    obj.rotation_euler.z += 0.2
    adjusted = obj.location[:] + obj.rotation_euler[:]
    panel().look.theme = "DUNGEON"
    for change in (ops.reroll, ops.restyle, ops.rebuild):
        change()
        assert obj.location[:] + obj.rotation_euler[:] == pytest.approx(adjusted)


@pytest.mark.parametrize("name", ["reroll", "use_settings", "use_in", "restyle", "apply_kit"])
def test_unread_moves_go_only_when_a_script_says_so(name):
    room, other = generate("gridlock", count=2)
    piece = part(room, "Piece_1")
    text = room.text
    piece.location.x += 40
    choose(other if name == "use_in" else room)
    options = {"target": room.puzzle.id} if name == "use_in" else {}
    with pytest.raises(RuntimeError, match="Read Board from Scene"):
        getattr(ops, name)(**options)
    assert piece.location.x > 30 and room.text == text
    assert getattr(ops, name)(discard_moves=True, **options) == {"FINISHED"}
    assert part(room, "Piece_1").location.x < 10


def test_a_room_inside_a_room_is_duplicated_with_it():
    outer, inner = generate(count=2)
    inner.root.parent = outer.root
    dress(inner.root)
    choose(outer)
    ops.duplicate()
    _, _, outer_twin, inner_twin = rooms()
    assert len(set(ids())) == 4 and inner_twin.root.parent == outer_twin.root
    members = SceneIndex(bpy.context.scene).members(inner_twin)
    assert members.parts.keys() == members.built.parts.keys() and len(members.dressing) == 1
    assert inner_twin.root.users_collection == door(inner_twin).users_collection != inner.root.users_collection


def test_a_copy_takes_nothing_that_its_original_left_behind():
    [room] = generate("gridlock")
    left = list(room.root.children_recursive)
    select(room.root, *left)
    bpy.ops.object.duplicate()
    copy = Room(bpy.context.object)
    bpy.data.objects.remove(room.root)
    ops.reroll()
    members = SceneIndex(bpy.context.scene).members(copy)
    assert set(members.objects) == set(copy.root.children_recursive) and not members.dressing
    assert not set(left) & set(members.objects)


def test_the_original_is_known_among_scenes_even_if_its_copy_was_renamed():
    [room] = generate()
    bpy.ops.scene.new(type="FULL_COPY")
    [copy] = rooms()
    assert min(copy, room, key=original_first) == room
    room.root.name = "Zoo"
    copy.root.name = "Attic"
    assert min(copy, room, key=original_first) == room


def test_generate_keeps_clear_of_an_excluded_room(tmp_path):
    bpy.context.scene.cursor.location.x = 30
    generate()
    bpy.context.view_layer.layer_collection.children[0].children[0].exclude = True
    reopen(tmp_path)
    first, second = generate()
    assert (second.root.location - first.root.location).length > 5 and first.root.location == Vector((30, 0, 0))


def test_applying_a_kit_changes_only_the_kit():
    panel().look.theme, panel().look.shell = "DUNGEON", False
    generate()
    panel().look.theme, panel().look.shell = "LABORATORY", True
    looks = [room.look for room in generate()]
    ops.new_kit()
    ops.apply_kit(scope="ALL")
    assert [room.style for room in rooms()] == [(look, panel().kit) for look in looks] and looks[0] != looks[1]


def test_an_unknown_theme_costs_a_room_only_its_theme():
    panel().look.grids_on, panel().look.cell_size = "FLOOR", 1.0
    [room] = generate("lights_out")
    room.set_metadata(look=room.metadata.look | {"theme": "space"})
    ops.reroll()
    assert (room.look.theme, room.look.grids_on, room.look.cell_size) == ("laboratory", "floor", 1.0)
    assert json.loads(room.root[METADATA])["look"]["theme"] == "space"


def test_a_kits_variants_stay_through_renaming_and_rerolling():
    kit = panel().kit = bpy.data.collections.new("Studio")
    for height in (1, 2):
        mesh = bpy.data.meshes.new("cell")
        mesh.from_pydata([(0, 0, 0), (1, 0, 0), (0, 1, height)], [], [(0, 1, 2)])
        kit.objects.link(bpy.data.objects.new("cell", mesh))
    [room] = generate("lights_out")
    cells = {obj: obj.data for obj in room.root.children_recursive if obj.get("puzzle_role") == "cell"}
    ops.rename(name="cellar")
    ops.reroll()
    assert len(set(cells.values())) == 2 and all(obj.data == mesh for obj, mesh in cells.items())


@pytest.mark.parametrize("mode", ["gridlock", "klotski"])
def test_each_sliding_piece_can_be_repainted_alone(mode):
    [room] = generate(mode)
    pieces = [obj for obj in room.root.children_recursive if obj.get("puzzle_role") == "piece"]
    assert len({obj.data for obj in pieces}) == len(room.puzzle.board.pieces)
