"""Rooms that an artist has worked on, from a .blend and from the panel."""

from math import pi

import bpy
import numpy as np
import pytest
from artist import choose, data_blocks, dress, generate, ops, panel, part, rooms, where
from exported import gltf_of, kinds, nodes_of, record_of, reimport, run, save, y_up

from puzzle_rooms import read_pack
from puzzle_rooms.addon.export.source.digest import Digests
from puzzle_rooms.solver_core.errors import FileError, InputError


def cube(name, collection):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)], [], [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)])
    obj = bpy.data.objects.new(name, mesh)
    collection.objects.link(obj)
    return obj


def colour_of(material):
    return next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED").inputs[0]


@pytest.mark.parametrize("engine", ["godot", "unreal"])
def test_a_dressed_room_arrives_relative_to_its_root(tmp_path, engine):
    panel().look.shell = False
    room, _ = generate(count=2)
    collection = room.root.users_collection[0]
    lever = part(room, "Lever_A")
    room.root.location = (100, 50, 3)
    room.root.rotation_euler.z = pi / 2
    lever.location = (-3, -2, 0)
    collection.objects.link(lever.copy())
    cube("Barrel.001", collection).location = (101, 52, 3)
    cube("Cutter", collection).hide_render = True
    row = cube("Cart_wheel", collection)
    row.parent = lever
    row.modifiers.new("Row", "ARRAY").count = 3
    props = bpy.data.collections.new("Props")
    cube("Door", props)
    instance = bpy.data.objects.new("Shelf", None)
    instance.parent = room.root
    instance.instance_type = "COLLECTION"
    instance.instance_collection = props
    collection.objects.link(instance)
    lever.data = lever.data.copy()
    material = lever.data.materials[0] = lever.data.materials[0].copy()
    material.name = "Brass"
    colour_of(material).default_value = (0.5, 0, 0.25, 1)
    results = run(save(tmp_path / "level.blend"), tmp_path / "out", engine=engine)
    assert [result[:4] for result in results.values()] == [
        ("note", "left out 1 candidate", (), ()),
        ("exported", "classic-vault", (), ()),
    ]
    model, *_ = record_of(tmp_path / "out/classic-vault.json")["files"]
    objects = reimport(tmp_path / "out" / model)
    assert not [obj.name for obj in objects if "." in obj.name or obj.name == "Cutter"]
    assert y_up(objects["Lever_A"]) == pytest.approx([-3, 0, 2], abs=1e-3)
    assert y_up(objects["Barrel_001"]) == pytest.approx([2, 0, 1], abs=1e-3)
    assert objects["Cart_wheel_Mesh" if engine == "godot" else "Cart_wheel"].dimensions.x == pytest.approx(3)
    assert objects["Shelf"].children[0].dimensions.x == pytest.approx(1)
    assert sum(obj.get("puzzle_role") == "switch" and obj["puzzle_index"] == 0 for obj in objects) == 1
    if engine == "godot":  # Blender's importer would put the colour behind the vertex colours
        [brass] = (each for each in gltf_of(tmp_path / "out" / model)["materials"] if each["name"] == "Brass")
        assert brass["pbrMetallicRoughness"]["baseColorFactor"] == pytest.approx((0.5, 0, 0.25, 1))
    else:
        assert colour_of(bpy.data.materials["Brass"]).default_value[:3] == pytest.approx((0.5, 0, 0.25))


def test_a_blend_is_exported_again_only_after_a_change(tmp_path):
    panel().look.shell = False
    for room in generate("lights_out", 2, width=3, height=3):
        dress(room.root)
    bpy.context.view_layer.objects.active = bpy.data.objects["Barrel.001"]
    bpy.ops.object.mode_set(mode="EDIT")
    path = save(tmp_path / "level.blend")
    out = tmp_path / "out"
    run(path, out)
    bpy.ops.wm.open_mainfile(filepath=str(path))
    bpy.data.objects["Barrel"].location.x += 1
    assert kinds(run(save(path), out)) == {"lights_out-vault": "exported", "lights_out-vault-2": "unchanged"}


def test_the_digest_sees_every_kind_of_edit(tmp_path):
    obj, cutter = (cube(name, bpy.context.scene.collection) for name in ("Barrel", "Cutter"))
    material = bpy.data.materials.new("Wood")
    material.use_nodes = True
    texture = material.node_tree.nodes.new("ShaderNodeTexImage")
    (tmp_path / "wood.png").write_bytes(b"old")
    edits = [
        lambda: obj.data.materials.append(material),
        lambda: setattr(colour_of(material), "default_value", (1, 0, 0, 1)),
        lambda: material.node_tree.links.new(texture.outputs[0], colour_of(material)),
        lambda: setattr(texture, "image", bpy.data.images.load(str(tmp_path / "wood.png"))),
        lambda: (tmp_path / "wood.png").write_bytes(b"new"),
        lambda: setattr(obj.data.vertices[0].co, "x", 0.001),
        lambda: obj.data.uv_layers.new(),
        lambda: setattr(obj.data.uv_layers[0].data[0], "uv", (0.3, 0.3)),
        lambda: obj.data.shade_smooth(),
        lambda: setattr(obj.modifiers.new("Hole", "BOOLEAN"), "object", cutter),
        lambda: setattr(cutter.location, "z", 1),
        lambda: obj.__setitem__("loot", {"gold": [1, 2]}),
        lambda: obj.keyframe_insert("location"),
        lambda: obj.keyframe_insert("location", frame=9),
        lambda: obj.shape_key_add(),
        lambda: setattr(obj.data.shape_keys.key_blocks[0].data[0].co, "y", 2),
    ]
    seen = [Digests().of([obj])]
    for edit in edits:
        edit()
        assert Digests().of([obj]) not in seen
        seen.append(Digests().of([obj]))
    obj.select_set(True)
    assert Digests().of([obj]) == seen[-1]
    obj.modifiers.new("Cloth", "CLOTH")
    assert Digests().of([obj]) != Digests().of([obj])


def test_a_files_scripts_and_drivers_never_run(tmp_path):
    mark = tmp_path / "mark"
    preferences = bpy.context.preferences.filepaths
    code = f"open({str(mark)!r}, 'w').write('1')"
    [room] = generate("lights_out", width=3, height=3)
    script = bpy.data.texts.new("start.py")
    script.write(code)
    script.use_module = True
    for owner, path in ((dress(room.root), "location"), (colour_of(bpy.data.materials[0]), "default_value")):
        owner.driver_add(path, 0).driver.expression = code
    moving = dress(room.root, "Moving")  # Blender runs such an expression even with scripts off
    moving.driver_add("location", 0).driver.expression = "sum([frame])"
    bpy.context.scene.frame_set(5)
    moving.animation_data.drivers[0].driver.expression = "sum([frame, 100])"
    path = tmp_path / "level.blend"
    trusted = preferences.use_scripts_auto_execute
    bpy.data.libraries.write(str(path), {bpy.context.scene, script})  # saving would evaluate the new expression
    mark.unlink(missing_ok=True)
    try:
        preferences.use_scripts_auto_execute = True
        assert kinds(run(path, tmp_path / "out")) == {"lights_out-vault": "exported"}
        assert not mark.exists()
        assert nodes_of(tmp_path / "out/lights_out-vault.glb")["Moving"]["translation"][0] == 5
        bpy.ops.wm.open_mainfile(filepath=str(path), use_scripts=True)
        assert mark.exists()
        assert bpy.data.objects["Moving"].location.x == 105
    finally:
        preferences.use_scripts_auto_execute = trusted


def test_bad_blends_are_refused_or_reported(tmp_path):
    panel().look.shell = False
    generate(count=2)
    path = save(tmp_path / "classic-vault.blend")
    out = tmp_path / "out"
    with pytest.raises(InputError, match="mere candidate"):
        run(path, out)
    with pytest.raises(FileError, match="would replace it"):
        run(path, tmp_path, format="blend", candidates=True)
    assert not out.exists()
    bpy.ops.wm.open_mainfile(filepath=str(path))
    damaged, other = rooms()
    damaged.root["puzzle_room"] = "{"
    bpy.data.objects.remove(part(other, "Lever_B"))
    results = run(save(path), out)
    assert kinds(results) == {"classic-vault": "failed", "classic-vault-2": "exported"}
    assert "Lever_B is missing" in results["classic-vault-2"].problems[0]
    assert "Lever_B" in nodes_of(out / "classic-vault-2.glb")


def test_the_panel_exports_the_start_and_leaves_the_file_as_it_was(tmp_path):
    _, room = generate(count=2)
    choose(room)
    ops.animate()
    scene = bpy.context.scene
    handle = part(room, "Door_Left")
    bpy.ops.object.select_all(action="DESELECT")
    handle.select_set(True)
    scene.frame_set(5000)
    panel().export_folder = str(tmp_path / "my levels")

    def state():
        objects = [(obj.name, obj.select_get(), obj.hide_get(), where(obj)) for obj in scene.objects]
        return objects, data_blocks(), scene.frame_current, scene.render.engine, bpy.data.filepath

    before = state()
    assert ops.export_rooms(scope="SELECTED") == {"FINISHED"}
    assert state() == before
    [model] = (tmp_path / "my levels").glob("*.glb")
    assert model.stem == "classic-vault-2"
    assert "rotation" not in nodes_of(model)["Door_Left"]
    assert "animations" not in gltf_of(model)


def test_a_roof_does_not_hide_the_puzzle_and_is_still_exported(tmp_path):
    [room] = generate("klotski")
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, -4, 3.5), scale=(40, 40, 0.1))
    bpy.context.object.parent = room.root
    run(save(tmp_path / "level.blend"), tmp_path / "out", previews=True)
    assert "Cube" in nodes_of(tmp_path / "out/klotski-vault.glb")
    pixels = np.reshape(bpy.data.images.load(str(tmp_path / "out/klotski-vault.png")).pixels[:], (-1, 4))
    assert (pixels[:, 0] > 2 * pixels[:, 1] + 0.2).sum() > 10  # the red hero, where the roof is grey


def test_the_panel_does_not_export_a_texture_without_its_unsaved_strokes(tmp_path):
    [room] = generate()
    ops.keep()
    panel().export_folder = str(tmp_path)
    painted, elsewhere = (bpy.data.images.new(name, 4, 4) for name in ("Rust", "Sketch"))
    painted.pixels[0] = elsewhere.pixels[0] = 0.5
    part(room, "Door").data.materials[0].node_tree.nodes.new("ShaderNodeTexImage").image = painted
    with pytest.raises(RuntimeError, match="Rust has unsaved changes"):
        ops.export_rooms()
    painted.pack()
    assert ops.export_rooms() == {"FINISHED"}


@pytest.mark.parametrize("how", ["hide_render", "exclude"])
def test_dressing_in_a_hidden_collection_is_left_out(tmp_path, how):
    [room] = generate()
    [own] = room.root.users_collection
    cutters = bpy.data.collections.new("Cutters")
    own.children.link(cutters)
    cube("Cutter", cutters), cube("Crate", own)
    layer = bpy.context.view_layer.layer_collection.children["Puzzle Candidates"].children[0].children[0]
    setattr(layer if how == "exclude" else cutters, how, True)
    run(save(tmp_path / "level.blend"), tmp_path / "out")
    assert {"Cutter", "Crate"} & nodes_of(tmp_path / "out/classic-vault.glb").keys() == {"Crate"}


def test_a_plain_folder_name_lies_beside_the_file(tmp_path):
    generate()
    save(tmp_path / "level.blend")
    panel().export_folder = "levels"
    ops.export_rooms(scope="SELECTED")
    assert (tmp_path / "levels/classic-vault.glb").exists()


def exported_level(tmp_path):
    results = run(save(tmp_path / "level.blend"), tmp_path / "out")
    return results, tmp_path / "out" / f"{list(results)[-1]}.glb"


def test_unread_moves_are_not_exported_and_that_is_told(tmp_path):
    [room] = generate("gridlock")
    piece = part(room, "Piece_2")
    x, y, _ = piece.location
    piece.location = part(room, "Piece_1").location
    room.root.users_collection[0].objects.link(piece.copy())
    results, model = exported_level(tmp_path)
    assert "Read Board" in results["gridlock-vault"].problems[0]
    assert nodes_of(model)["Piece_2"]["translation"] == pytest.approx([x, 0, -y], abs=1e-4)
    assert not [name for name in nodes_of(model) if "Piece_2_" in name]


def test_a_beam_that_was_hidden_or_scaled_away_is_exported(tmp_path):
    [room] = generate()
    part(room, "Laser_1_Beam").hide_render, part(room, "Laser_2_Beam").scale.x = True, 0
    results, model = exported_level(tmp_path)
    assert "differs" in results["classic-vault"].problems[0]
    assert ["scale" in nodes_of(model)[f"Laser_{number}_Beam"] for number in (1, 2)] == [False, False]


def test_another_view_layer_hides_nothing_but_a_cutter(tmp_path):
    [room] = generate()
    [own] = room.root.users_collection
    props = bpy.data.collections.new("Props")
    own.children.link(props)
    cube("Barrel", props)
    cube("Slab", own).modifiers.new("Hole", "BOOLEAN").object = cube("Cutter", props)
    bpy.context.scene.view_layers.new("Everything")
    bpy.context.view_layer.layer_collection.children["Puzzle Candidates"].children[0].children[0].exclude = True
    assert {"Barrel", "Cutter"} & nodes_of(exported_level(tmp_path)[1]).keys() == {"Barrel"}


def test_a_copy_of_the_scene_does_not_take_the_originals_id(tmp_path):
    [room] = generate()
    ops.keep()
    board = room.puzzle.board
    bpy.ops.scene.new(type="FULL_COPY")
    bpy.context.scene.name = "Attempt"
    choose(*rooms())
    ops.reroll()
    exported_level(tmp_path)
    assert read_pack(tmp_path / "out/classic-vault.json").puzzles[0].board == board
    assert read_pack(tmp_path / "out/classic-vault_2.json").puzzles[0].board != board


def test_a_copy_by_shift_d_does_not_take_the_originals_files(tmp_path):
    [room] = generate()
    ops.keep()
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.duplicate()
    bpy.context.object.name = "annex"
    ops.reroll()
    board = room.puzzle.board
    exported_level(tmp_path)
    assert read_pack(tmp_path / "out/classic-vault.json").puzzles[0].board == board


def test_constrained_dressing_keeps_its_place(tmp_path):
    [room] = generate()
    room.root.location.x = 40
    crate = cube("Crate", room.root.users_collection[0])
    crate.location.x = 41
    bpy.context.view_layer.update()
    follow = crate.constraints.new("CHILD_OF")
    follow.target = room.root
    follow.inverse_matrix = room.root.matrix_world.inverted()
    assert nodes_of(exported_level(tmp_path)[1])["Crate"]["translation"] == pytest.approx([1, 0, 0], abs=1e-4)


def test_instances_of_every_kind_arrive(tmp_path):
    [room] = generate()
    [own] = room.root.users_collection
    props = bpy.data.collections.new("Props")
    tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    kinds = ("NodeGroupInput", "GeometryNodeMeshCube", "GeometryNodeInstanceOnPoints", "NodeGroupOutput")
    points, stone, scatter, result = map(tree.nodes.new, kinds)
    for source, socket in ((points, scatter.inputs[0]), (stone, scatter.inputs[2]), (scatter, result.inputs[0])):
        tree.links.new(source.outputs[0], socket)
    cube("Rubble", own).modifiers.new("Scatter", "NODES").node_group = tree
    bed = cube("Bed", own)
    bed.instance_type, cube("Pebble", own).parent = "VERTS", bed
    cube("Barrel", props), setattr(cube("Proxy", props), "hide_render", True)
    own.objects.link(placed := bpy.data.objects.new("Placed", None))
    placed.instance_type = "COLLECTION"
    placed.instance_collection = props
    gltf = gltf_of(model := exported_level(tmp_path)[1])
    [faces] = gltf["meshes"][nodes_of(model)["Rubble"]["mesh"]]["primitives"]
    assert gltf["accessors"][faces["indices"]]["count"] == 4 * 36
    counts = [sum(name.startswith(stem) for name in nodes_of(model)) for stem in ("Pebble", "Barrel", "Proxy")]
    assert counts == [4, 1, 0] and not any("." in name for name in nodes_of(model))


def test_an_instanced_room_is_exported_and_a_missing_library_is_named(tmp_path):
    generate()
    library = save(tmp_path / "library.blend")
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(library), link=True) as (_, wanted):
        wanted.collections = ["classic-vault"]
    bpy.context.scene.collection.objects.link(placed := bpy.data.objects.new("Placed", None))
    placed.instance_type = "COLLECTION"
    placed.instance_collection = wanted.collections[0]
    placed.scale.x = -1
    assert nodes_of(exported_level(tmp_path)[1])["Lever_A"]["translation"][0] > 1  # it is built on the left
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.context.scene.collection.children.link(bpy.data.collections["classic-vault"])
    level = save(tmp_path / "level.blend")
    library.unlink()
    with pytest.raises(InputError, match=r"library\.blend: this library is missing"):
        run(level, tmp_path / "out")


def test_an_exported_asset_keeps_its_id_although_its_root_is_called_room(tmp_path):
    dress(generate("lights_out", width=2, height=2)[0].root)
    run(save(tmp_path / "level.blend"), tmp_path / "out", format="blend")
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "out/lights_out-vault.blend"))
    ops.verify(scope="ALL")
    assert [(room.root.name, room.puzzle.id) for room in rooms()] == [("Room", "lights_out-vault")]
