"""What an engine receives."""

import json
from pathlib import Path

import bpy
import jsonschema
import numpy as np
import pytest
from exported import gltf_of, nodes_of, pack_of, record_of, reimport, run, y_up

from puzzle_rooms.solver_core.modes import MODES
from puzzle_rooms.solver_core.packs.pack import Pack

SCHEMA = json.loads((Path(__file__).parents[3] / "docs/reference/sidecar.schema.json").read_text())


def test_each_modes_sidecar_meets_the_schema_and_names_real_nodes(tmp_path):
    pack = pack_of(*MODES)
    run(pack, tmp_path, engine="godot", look={"shell": False})
    validator = jsonschema.Draft202012Validator(SCHEMA)
    for puzzle in pack.puzzles:
        path = tmp_path / f"{puzzle.id}.json"
        validator.validate(json.loads(path.read_text()))
        assert Pack.read(path).puzzles[0].entry["board"] == puzzle.entry["board"]
        record = record_of(path)
        nodes = nodes_of(path.with_suffix(".glb"))
        assert record["hints"]
        assert len(record["solution"]) == puzzle.verdict.par
        imported = {name.removesuffix("-convcolonly") for name in nodes}
        assert {each["node"] for key in ("solution", "colliders") for each in record[key]} <= imported
        for part in record["parts"]:
            assert nodes[part["node"]]["extras"] == {"puzzle_role": part["role"], "puzzle_index": part["index"]}
        for indicator in record["indicators"]:  # a hidden part comes back at a scale of 1
            least = min(nodes[indicator["node"]].get("scale", [1]))
            assert least == pytest.approx(1 if indicator["visible"] else 0.001, rel=0.01)


def test_the_grid_leads_to_each_cell(tmp_path):
    run(pack_of("lights_out"), tmp_path, look={"cell_size": 0.3})
    record = record_of(tmp_path / "lights_out-s.json")
    grid = record["grid"]
    objects = reimport(tmp_path / "lights_out-s.glb")
    assert grid["size"] == pytest.approx([0.3 * count for count in grid["cells"]])
    for part in (part for part in record["parts"] if part["role"] == "cell"):
        y, x = divmod(part["index"], grid["cells"][0])
        assert y_up(objects[part["node"]]) == pytest.approx(grid["origin"] + np.dot((x, y), grid["steps"]), abs=1e-3)


@pytest.mark.every_blender
def test_godot_gets_walls_bodies_and_triggers(tmp_path):
    run(pack_of("classic", "gridlock"), tmp_path, engine="godot")
    nodes = nodes_of(tmp_path / "gridlock-s.glb")
    gltf = gltf_of(tmp_path / "gridlock-s.glb")
    assert "mesh" in nodes["Floor_Collider_01-convcolonly"]
    assert nodes["Piece_1"]["extensions"]["OMI_physics_body"] == {"motion": {"type": "static"}}
    assert "mesh" in nodes["Piece_1_Mesh"]
    shape = nodes["Piece_1_Collider_01"]["extensions"]["OMI_physics_body"]["collider"]["shape"]
    long, _, wide = gltf["extensions"]["OMI_physics_shape"]["shapes"][shape]["box"]["size"]
    assert 1.3 < long <= 1.6
    assert 0.5 < wide <= 0.8
    for name in ("Lever_A_Trigger", "Laser_1_Beam_Trigger"):
        assert "trigger" in nodes_of(tmp_path / "classic-s.glb")[name]["extensions"]["OMI_physics_body"]
    objects = reimport(tmp_path / "classic-s.glb")
    assert objects["Laser_1_Beam_Trigger"].parent.name == "Laser_1"
    for number, side in ((1, -1), (2, 1)):  # the doorway stays open
        assert min(side * corner[0] for corner in objects[f"Door_Collider_0{number}-convcolonly"].bound_box) > 0.7


@pytest.mark.parametrize(("engine", "centimetres", "up"), [("unity", 100, 1), ("unreal", 1, 2)])
@pytest.mark.every_blender
def test_fbx_keeps_size_roles_and_indices(tmp_path, engine, centimetres, up):
    run(pack_of("gridlock"), tmp_path, engine=engine)
    from io_scene_fbx.parse_fbx import parse

    def values(element):
        return {each.props[0]: each.props[4:] for group in element.elems for each in group.elems}

    sections = {each.id: each for each in parse(str(tmp_path / "gridlock-s.fbx"))[0].elems}
    settings = values(sections[b"GlobalSettings"])
    assert settings[b"UnitScaleFactor"] + settings[b"UpAxis"] == pytest.approx([centimetres, up])
    root = next(each for each in sections[b"Objects"].elems if each.id == b"Model" and b"Room" in each.props[1])
    assert values(root).get(b"Lcl Scaling", [1, 1, 1]) == pytest.approx([1, 1, 1])
    objects = reimport(tmp_path / "gridlock-s.fbx")
    for part in record_of(tmp_path / "gridlock-s.json")["parts"]:
        obj = objects[part["node"]]
        assert (obj["puzzle_role"], obj["puzzle_index"]) == (part["role"], part["index"])
        assert y_up(obj) == pytest.approx(part["position"], abs=1e-3)
    car = objects["Piece_1"]
    assert 1.3 < car.dimensions.x <= 1.6
    box = objects["UCX_Piece_1_01" if engine == "unreal" else "Piece_1_Collider_01"]
    assert box["puzzle_collider"] == "movable"
    assert (box.dimensions if box.data else box.matrix_world.to_scale())[:] == pytest.approx(car.dimensions, abs=1e-3)
    assert 0.5 < max(objects["Exit_Trigger"].matrix_world.to_scale()) < 3


@pytest.mark.parametrize("engine", ["godot", "unreal"])
@pytest.mark.every_blender
def test_the_animation_brings_the_hero_to_the_target(tmp_path, engine):
    board = {"width": 3, "height": 3, "target": [2, 2], "pieces": [{"x": 0, "y": 0, "w": 1, "h": 1, "hero": True}]}
    pack = {"format": "puzzle-rooms", "version": 1, "puzzles": [{"id": "a", "mode": "klotski", "board": board}]}
    run(Pack.parse(json.dumps(pack)), tmp_path, engine=engine, animate=True, look={"shell": False})
    objects = reimport(tmp_path / next(iter(record_of(tmp_path / "a.json")["files"])))
    assert y_up(objects["Piece_1"]) != pytest.approx(y_up(objects["Target"]), abs=1)
    bpy.context.scene.frame_set(1000)
    assert y_up(objects["Piece_1"]) == pytest.approx(y_up(objects["Target"]), abs=1e-3)


@pytest.mark.every_blender
def test_a_blend_is_an_asset_with_a_preview_and_a_live_room(tmp_path):
    run(pack_of("classic"), tmp_path, format="blend", previews=True)
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "classic-s.blend"), link=True, assets_only=True) as (found, wanted):
        wanted.collections = found.collections
    [asset] = wanted.collections
    assert "par" in asset.asset_data.description
    assert np.reshape(asset.preview.image_pixels_float[:], (-1, 4))[:, 0].std() > 0.02
    assert run(tmp_path / "classic-s.blend", tmp_path / "again")["classic-s"][:4] == ("exported", "classic-s", (), ())


@pytest.mark.parametrize("mode", ["trilight", "clear"])
def test_the_sidecars_tables_are_enough_to_play(mode):
    [puzzle] = pack_of(mode).puzzles
    rules = puzzle.mode.rules.sidecar_keys(puzzle.board)["rules"]
    solution = puzzle.verdict.solution
    if "blockers" in rules:
        assert any(rules["blockers"])
        assert all(set(rules["blockers"][piece]) <= set(solution[:done]) for done, piece in enumerate(solution))
    else:
        values = np.array(puzzle.entry["board"]["start"])
        for move in solution:
            values[rules["steps"][move]] += 1
        assert list(values % rules["modulus"]) == puzzle.entry["board"]["goal"]
