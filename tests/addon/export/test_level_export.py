"""Levels from packs and from scenes, as files."""

import json
import re

import bpy
import pytest
from artist import choose, dress, generate, ops, rooms
from exported import pack_of

from puzzle_rooms.addon.export.batch import export
from puzzle_rooms.addon.export.formats import models as formats
from puzzle_rooms.addon.export.formats import quick_glb
from puzzle_rooms.addon.export.formats.glb import Glb
from puzzle_rooms.addon.export.request import ExportRequest
from puzzle_rooms.addon.rooms.level import levels_in
from puzzle_rooms.addon.settings.output import Output
from puzzle_rooms.addon.settings.preview import Preview
from puzzle_rooms.solver_core.errors import InputError
from puzzle_rooms.solver_core.packs.pack import Pack
from puzzle_rooms.solver_core.packs.puzzle import Puzzle

SMALL = Preview(preview_width=64, preview_height=64, samples=1)


def run(tmp_path, pack=None, level="", source="vault.json", shard=(1, 1), only=(), **output):
    request = ExportRequest(
        tmp_path / source, tmp_path / "out", pack, Output(**output), SMALL, level=level, shard=shard, only=only
    )
    return {result.name: result for result in export(request)}


def kinds(results):
    return {name: result.kind for name, result in results.items() if result.kind != "note"}


def record(tmp_path, stem):
    return json.loads((tmp_path / "out" / f"{stem}.json").read_text())["export"]


def nodes(tmp_path, stem):
    return {node["name"]: node for node in Glb.read(tmp_path / "out" / f"{stem}.glb").gltf["nodes"]}


def save(tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "keep.blend"))
    return "keep.blend"


def test_a_model_without_an_engine_holds_every_room_in_its_place(tmp_path):
    results = run(tmp_path, pack_of("classic", "gridlock"), "winding", previews=True, animate=True)
    assert set(kinds(results).values()) == {"exported"} and (tmp_path / "out" / "vault-level.png").exists()
    found = nodes(tmp_path, "vault-level")
    level = record(tmp_path, "vault-level")
    assert {"Spawn", "Finish", "Room001_Lever_A", "Room002_Piece_1", "Corner_2_Ceiling"} <= found.keys()
    assert not {"Room001_Entrance_Wall", "Room001_Porch_Floor"} & found.keys()
    for room in level["rooms"]:
        assert found[room["node"]]["translation"] == pytest.approx(room["position"], abs=1e-3)
        assert found[room["node"]]["extras"]["puzzle_id"] == room["id"]


def test_a_changed_room_redoes_only_itself_and_the_level(tmp_path):
    pack = pack_of("classic", "gridlock", "clear")
    first, second, third = (puzzle.id for puzzle in pack.puzzles)
    run(tmp_path, pack, "hub", engine="godot")
    assert record(tmp_path, "vault-level")["gates"][0]["needed"] == 3 and "Room001_Door" not in nodes(
        tmp_path, "vault-level"
    )
    assert set(kinds(run(tmp_path, pack, "hub", engine="godot")).values()) == {"unchanged"}
    pack.puzzles[1] = pack_of("klotski").puzzles[0].with_id(second)
    expected = {first: "unchanged", second: "exported", third: "unchanged", "vault-level": "exported"}
    assert kinds(run(tmp_path, pack, "hub", engine="godot")) == expected


def test_the_last_shard_writes_the_level_by_itself(tmp_path):
    pack = pack_of("classic", "gridlock")
    assert "vault-level" in run(tmp_path, pack, "line", shard=(2, 2), engine="unreal")
    assert kinds(run(tmp_path, pack, "line", shard=(1, 2), engine="unreal")) == {pack.puzzles[0].id: "exported"}
    assert b"Room001_Lever_A" in (tmp_path / "out" / "vault-level.fbx").read_bytes()


def test_a_bad_level_is_refused_before_anything_is_written(tmp_path):
    board = {"start": [1, 1], "goal": [0, 0], "switches": [[0]]}
    stuck = Puzzle.read({"id": "stuck", "mode": "classic", "board": board})
    for pack, plan, message in (
        (Pack([*pack_of("classic").puzzles, stuck]), "line", "stuck is unsolvable"),
        (pack_of("classic"), "hub", "is the only one"),
        (pack_of("classic"), "placed", "does not say where"),
    ):
        with pytest.raises(InputError, match=message):
            run(tmp_path, pack, plan)
    assert not (tmp_path / "out").exists()


def test_a_files_level_is_exported_under_its_name_with_its_dressing_and_its_faults(tmp_path):
    generate("classic", 2)
    ops.join_rooms(plan="LINE")
    [level] = levels_in(bpy.context.scene)
    level.root.name = "Keep of Doom"
    level.root.location.x = 30
    bpy.ops.mesh.primitive_cube_add(size=0.4, location=(2, 4.5, 0.2))
    bpy.context.object.parent = level.root
    source = save(tmp_path)
    assert not run(tmp_path, source=source, engine="godot")["Keep of Doom"].problems
    found = nodes(tmp_path, "Keep of Doom")
    assert found["Cube"]["translation"] == pytest.approx([2, 0.2, -4.5]) and any(
        "Cube_Collider" in name for name in found
    )
    assert "Entrance_Wall" not in nodes(tmp_path, "classic-vault-2")
    assert "Keep of Doom" not in run(tmp_path, source=source, only=("classic-vault",), engine="godot")
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / source))
    rooms()[1].root.location.y += 1.2
    results = run(tmp_path, source=save(tmp_path), engine="godot")
    assert "The way to classic-vault-2 is broken" in results["Keep of Doom"].problems[0]
    assert results["classic-vault"].kind == "unchanged"


def test_placed_rooms_stay_as_they_stand_and_a_mirrored_one_is_not_mirrored_twice(tmp_path):
    first, second = generate("classic", 2)
    second.root.location = (3, 20, 0)
    second.root.rotation_euler.z = 1
    second.root.scale.x = -1
    dress(first.root)
    run(tmp_path, level="placed", source=save(tmp_path))
    room = record(tmp_path, "keep-level")["rooms"][1]
    assert room["position"] == [3, 0, -20] and room["rotation"] == pytest.approx([0, 0.47943, 0, 0.87758])
    found = nodes(tmp_path, "keep-level")
    assert found["Room002_Lever_A"]["translation"][0] > 0 > found["Room001_Lever_A"]["translation"][0]
    assert "Room001_Barrel" in found and "scale" not in found["Room002"]


def test_a_level_exported_as_a_blend_is_a_level_again(tmp_path):
    run(tmp_path, pack_of("classic", "gridlock"), "hub", format="blend")
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "out" / "vault-level.blend"))
    choose(rooms()[0])
    assert len(rooms()) == 2 and ops.check_level() == {"FINISHED"}
    ops.reroll()
    assert ops.check_level() == {"FINISHED"}


def notes(results):
    return "\n".join(name for name, result in results.items() if result.kind == "note")


def test_one_room_of_a_files_level_leaves_the_level_and_the_game_in_place(tmp_path):
    settings = bpy.context.scene.puzzle_rooms
    for settings.seed, settings.count, settings.modes in (("a", 2, {"CLASSIC"}), ("b", 2, {"CLASSIC"})):
        ops.generate_level(plan="LINE")
    source = save(tmp_path)
    contents = tmp_path / "out" / "game" / "contents.json"
    assert "plays only a-level, and not the 2 rooms" in notes(run(tmp_path, source=source, engine="godot", game=True))
    before = contents.read_text()
    for only in (("classic-a",), ("classic-b", "classic-b-2")):
        results = run(tmp_path, source=source, only=only, engine="godot", game=True)
        assert set(kinds(results).values()) == {"unchanged"} and contents.read_text() == before


def test_rooms_exported_without_their_level_say_that_it_no_longer_fits(tmp_path):
    run(tmp_path, pack_of("classic"), "line")
    assert "vault-level may no longer fit" in notes(run(tmp_path, pack_of("classic")))


def test_names_that_would_be_equal_stay_apart(tmp_path):
    pack = pack_of("classic", count=3)
    pack.puzzles[:] = map(Puzzle.with_id, pack.puzzles, ("a.b", "a_b", "Vault-Level"))
    assert "vault-level is exported as vault-level_2" in notes(run(tmp_path, pack, "line", engine="godot"))
    scene = (tmp_path / "out" / "vault-level_2.tscn").read_text()
    assert re.findall(r'name="(.*?)".*parent="Rooms"', scene) == ["a_b", "a_b_2", "Vault-Level"]


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_level_that_stands_as_an_instance_is_exported(tmp_path, is_linked):
    generate("classic", 2)
    ops.join_rooms(plan="LINE")
    [level] = levels_in(bpy.context.scene)
    name = level.root.name
    collection = level.collection
    if is_linked:
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "library.blend"))
        bpy.ops.wm.read_homefile(use_empty=True)
        with bpy.data.libraries.load(str(tmp_path / "library.blend"), link=True) as (_, wanted):
            wanted.collections = [name]
        [collection] = wanted.collections
    else:
        bpy.context.scene.collection.children.unlink(collection)
    bpy.ops.object.empty_add(location=(50, 0, 0))
    bpy.context.object.instance_type = "COLLECTION"
    bpy.context.object.instance_collection = collection
    assert not run(tmp_path, source=save(tmp_path))[name].problems
    assert {"Spawn", "Room002_Lever_A"} <= nodes(tmp_path, name).keys()


def test_a_hall_that_was_saved_at_the_end_of_its_animation_is_exported_shut(tmp_path):
    generate("classic", 2)
    ops.join_rooms(plan="HUB")
    name = levels_in(bpy.context.scene)[0].root.name
    run(tmp_path, source=save(tmp_path), engine="godot")
    shut = nodes(tmp_path, name)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "keep.blend"))
    choose(levels_in(bpy.context.scene)[0])
    ops.animate()
    bpy.context.scene.frame_set(bpy.context.scene.frame_end)
    run(tmp_path, source=save(tmp_path), engine="godot")
    assert nodes(tmp_path, name) == shut


@pytest.mark.parametrize("engine", ["none", "godot"])
def test_a_plain_level_is_written_directly_with_the_nodes_that_blenders_exporter_gives(tmp_path, monkeypatch, engine):
    with monkeypatch.context() as patch:
        patch.delattr(formats, "exported_glb")
        assert not run(tmp_path, pack_of("classic"), "winding", engine=engine)["vault-level"].problems
    quick = nodes(tmp_path, "vault-level")
    monkeypatch.setattr(quick_glb, "can_write", lambda *_: False)
    run(tmp_path, pack_of("classic"), "winding", engine=engine, force=True)
    usual = nodes(tmp_path, "vault-level")
    assert all("Light" in name for name in quick.keys() - usual.keys())  # which Blender leaves out, and are empty
    for name, node in usual.items():
        assert quick[name].get("translation", [0] * 3) == pytest.approx(node.get("translation", [0] * 3), abs=1e-4)
        assert quick[name].get("extras") == node.get("extras")
