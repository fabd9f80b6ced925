"""An export leaves a folder whose files fit each other, whatever flags and renamings came between, or nothing."""

import json
import os
from itertools import pairwise

import bpy
import pytest
from artist import ops
from exported import kinds, pack_of, run, save

from puzzle_rooms.addon.rooms.building.lifecycle import rename
from puzzle_rooms.addon.rooms.level import levels_in
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.solver_core.errors import FileError, InputError
from puzzle_rooms.solver_core.packs.pack import Pack

BARE = {"shell": False}
GAME = {"engine": "godot", "game": True}


def saved_level(plan="LINE", count=2):
    settings = bpy.context.scene.puzzle_rooms
    settings.seed = "a"
    settings.count = count
    settings.modes = {"CLASSIC"}
    settings.look.dressing = "NONE"
    ops.generate_level(plan=plan)
    [level] = levels_in(bpy.context.scene)
    return level, level.rooms(SceneIndex(bpy.context.scene))


def level_rooms(folder):
    return json.loads((folder / "a-level.json").read_text())["export"]["rooms"]


def problems(results):
    return [problem for result in results.values() for problem in result.problems]


def gaps(folder):
    return [abs(far["position"][2] - near["position"][2]) for near, far in pairwise(level_rooms(folder))]


def test_a_size_flag_lays_a_saved_level_again_also_when_one_room_is_asked_for(tmp_path):
    _, rooms = saved_level()
    depth = rooms[1].look.room_depth
    source = save(tmp_path / "level.blend")
    out = tmp_path / "out"
    run(source, out, engine="godot")
    [before] = gaps(out)
    for only, expected in ((("classic-a",), "exported"), ((), "unchanged")):
        results = run(source, out, engine="godot", look={"room_depth": depth + 6}, only=only)
        assert results["a-level"].kind == results["classic-a-2"].kind == expected
        assert not problems(results)
        assert gaps(out) == pytest.approx([before + 6], abs=1e-3)


@pytest.mark.parametrize("plan, look", [("HUB", {"room_width": 19.0}), ("WINDING", {"room_depth": 21.0})])
def test_a_level_that_a_flag_resized_is_proven_when_opened(tmp_path, plan, look):
    saved_level(plan)
    assert not problems(run(save(tmp_path / "level.blend"), tmp_path / "out", look=look, format="blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "out" / "a-level.blend"))
    [level] = levels_in(bpy.context.scene)
    for room in level.rooms(SceneIndex(bpy.context.scene)):
        assert look.items() <= room.look.to_json().items()
    bpy.context.view_layer.objects.active = level.root
    assert ops.check_level() == {"FINISHED"}


def test_a_size_flag_that_makes_placed_rooms_overlap_is_refused(tmp_path):
    level, _ = saved_level()
    level.store(plan="placed")
    with pytest.raises(InputError, match=r"a-level: .* overlap"):
        run(save(tmp_path / "level.blend"), tmp_path / "out", look={"room_depth": 40.0})
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("only", ["crypt", "classic-a"])
def test_a_renamed_room_takes_the_old_ones_place_in_the_game(tmp_path, only):
    saved_level()
    source = save(tmp_path / "level.blend")
    out = tmp_path / "out"
    run(source, out, **GAME)
    bpy.ops.wm.open_mainfile(filepath=str(source))
    scene_index = SceneIndex(bpy.context.scene)
    rename(scene_index.rooms[1], "crypt", scene_index)
    results = run(save(source), out, only=(only,), **GAME)
    assert [room["id"] for room in level_rooms(out)] == ["classic-a", "crypt"]
    assert "crypt.tscn" in (out / "a-level.tscn").read_text()
    assert (results["crypt"].kind, results["classic-a"].kind) == ("exported", "unchanged")
    assert kinds(results)["classic-a-2.tscn"] == "leftover"


def test_a_game_names_only_rooms_that_it_has(tmp_path):
    first, second = pack_of("classic", count=2).puzzles
    run(Pack([first, second]), tmp_path, look=BARE, **GAME)
    renamed = Pack([first, second.with_id("crypt")])
    for only, expected in ((first.id, [first.id]), ("crypt", [first.id, "crypt"])):
        run(renamed, tmp_path, look=BARE, only=(only,), **GAME)
        assert [room["id"] for room in json.loads((tmp_path / "game/contents.json").read_text())["rooms"]] == expected


def test_the_missing_files_of_a_levels_own_dressing_are_its_problems(tmp_path):
    level, _ = saved_level()
    material = bpy.data.materials.new("Sign")
    material.use_nodes = True
    for source, name in (("FILE", "sign.png"), ("TILED", "wall.<UDIM>.png")):
        image = bpy.data.images.new(name, 4, 4, tiled=source == "TILED")
        image.source = source
        image.filepath_raw = f"//{name}"
        material.node_tree.nodes.new("ShaderNodeTexImage").image = image
    bpy.ops.mesh.primitive_cube_add(size=0.1, location=(0, 1, 6))
    bpy.context.object.parent = level.root
    bpy.context.object.data.materials.append(material)
    source = save(tmp_path / "level.blend")
    for _ in range(2):  # a second export says so again
        results = run(source, tmp_path / "out")
        assert sorted(results["a-level"].problems) == [
            f"it uses {tmp_path / name}, which is missing" for name in ("sign.png", "wall.1001.png")
        ]
        assert not results["classic-a"].problems


@pytest.mark.parametrize(
    "name, make, options",
    [
        ("game", "touch", GAME),
        ("puzzle_rooms", "touch", {"engine": "godot"}),
        ("Textures", "touch", {"engine": "unity"}),
        ("project.godot", "mkdir", GAME),
        ("PuzzleRooms/Editor", "touch", {"engine": "unity"}),
        (".puzzle-rooms-checksums", "mkdir", {"engine": "unity"}),
    ],
)
def test_what_is_in_the_way_of_a_shared_file_is_refused_before_anything_is_written(tmp_path, name, make, options):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    getattr(tmp_path / name, make)()
    before = set(tmp_path.rglob("*"))
    with pytest.raises(FileError, match=(tmp_path / name).name):
        run(pack_of("classic"), tmp_path, look=BARE, **options)
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_links_and_folders_with_a_backups_name_are_passed_over(tmp_path):
    mine = tmp_path / "classic-s.glb"
    mine.write_bytes(b"mine")
    (tmp_path / "classic-s.glb.bak").symlink_to("nowhere")
    (tmp_path / "classic-s.glb.bak1").symlink_to(mine)
    (tmp_path / "classic-s.glb.bak2").mkdir()
    assert run(pack_of("classic"), tmp_path, look=BARE)["classic-s"].kind == "exported"
    assert (tmp_path / "classic-s.glb.bak3").read_bytes() == b"mine"
    assert not (tmp_path / "nowhere").exists()
