"""Check Level sees the colliders that Godot has, and the game's player follows its route."""

import json
import re
import shutil
from pathlib import Path

import bpy
import numpy as np
import pytest
import round_hall
from engines.test_godot import godot, pytestmark  # noqa: F401
from engines.test_player import y_up
from exported import run, save
from round_hall import box, mesh

import puzzle_rooms
from puzzle_rooms.addon.common.steps import finished
from puzzle_rooms.addon.levels.checking.scene_check import SceneCheck
from puzzle_rooms.addon.levels.members import level_members
from puzzle_rooms.addon.rooms.level import Level
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.solver_core.levels.space.places import NO_SOLID
from puzzle_rooms.solver_core.levels.space.sight import Sight

AIR = 12  # the height of the oddities, far over the hall


@pytest.fixture
def level():
    bpy.ops.wm.read_homefile(use_empty=True)
    puzzle_rooms.register()
    yield round_hall.build()
    puzzle_rooms.unregister()


def add_oddities(level):
    """Each stands in a row along x, and is a way in which an object's collider can differ from its mesh."""

    def cube(name, x):
        return box(name, level, (x, x + 1), (0, 1), (AIR, AIR + 1))

    def corner(name, x):
        points = [
            (x, 0, AIR),
            (x + 1, 0, AIR),
            (x + 1, 1, AIR),
            (x, 0, AIR + 1),
            (x + 1, 0, AIR + 1),
            (x + 1, 1, AIR + 1),
        ]
        return mesh(name, level, points, [(0, 1, 4, 3), (1, 2, 5, 4)])

    for x, name in enumerate(["Sheet", "Own-colonly", "Own-convcolonly", "UCX_Own_01", "Own-convcol", "Own-noimp"]):
        corner(name, 2 * x - 16)
    corner("Mirrored", 3).scale.x = -1
    cube("The great western buttress of the old bell tower, east side", -6)
    cube("Ghost", -2)["puzzle_solid"] = False
    cube("Unrendered", 0).hide_render = True
    hidden = cube("Hidden", 2)
    hidden.modifiers.new("Round", "SUBSURF").render_levels = 2
    hidden.hide_viewport = True
    keyed = cube("Keyed", 4)
    keyed.keyframe_insert("location", frame=1)
    keyed.location.z = 30
    keyed.keyframe_insert("location", frame=9)
    asset = bpy.data.collections.new("Asset")
    asset.objects.link(pattern := corner("Pattern", 6))
    level.users_collection[0].objects.unlink(pattern)
    pattern.parent = None
    instance = bpy.data.objects.new("Instance", None)
    instance.instance_type = "COLLECTION"
    instance.instance_collection = asset
    level.users_collection[0].objects.link(instance)
    text = bpy.data.objects.new("Text", bpy.data.curves.new("Text", "FONT"))
    text.location = (8, 0, AIR + 0.5)
    text.scale = (2, 2, 2)
    level.users_collection[0].objects.link(text)
    bpy.context.scene.frame_set(9)


def stopped_lines(level, dice):
    """Random lines that start in free air, and whether the colliders that Check Level reads stop each."""
    scene_index = SceneIndex(bpy.context.scene)
    world = finished(SceneCheck(Level(level), level_members(Level(level), scene_index), scene_index).world())
    to_level = np.array(level.matrix_world.inverted())
    row = dice.uniform((-17, -0.3, AIR - 0.3), (13, 1.3, AIR + 1.3), (3000, 3))
    outside = row + dice.choice([-3, 3], (3000, 1)) * dice.permutation(np.tile([[0, 1, 0], [0, 0, 1]], (1500, 1)))
    hall = dice.uniform((-9, -9, -1), (9, 9, 7), (1000, 3))
    starts = np.concatenate([outside, np.tile((0, -5, 4), (len(hall), 1))])
    lines = np.stack([starts, np.concatenate([row, hall])], axis=1) @ to_level[:3, :3].T + to_level[:3, 3]
    sight = Sight(world)
    everything = sight.standing(sight.near(np.full(3, -99), np.full(3, 99)), ())
    return lines, sight.obstacles(lines[:, 0], lines[:, 1], everything) != NO_SOLID


def test_godot_has_the_colliders_of_the_proof_and_its_player_follows_the_route(level, tmp_path):
    add_oddities(level)
    assert bpy.ops.puzzle_rooms.check_level() == {"FINISHED"}
    lines, expected = stopped_lines(level, np.random.default_rng(3))
    name = level.name
    game = tmp_path / "game"
    results = run(save(tmp_path / "hall.blend"), game, engine="godot", game=True)
    assert not [result.problems for result in results.values() if result.problems]
    record = json.loads((game / f"{name}.json").read_text("utf-8"))["export"]
    assert [(room["id"], room["after"]) for room in record["rooms"]] == [("court", []), ("gallery", ["court"])]
    (game / "lines.json").write_text(json.dumps({"lines": y_up(lines), "route": record["route"]}))
    shutil.copy(Path(__file__).with_name("probe_level.gd"), game)
    godot(game, "--import")
    said = godot(game, "--fixed-fps", "60", "--quit-after", "30000", "--script", "probe_level.gd", "--", "--fresh")
    found = json.loads(re.findall("^RESULT (.*)", said, re.MULTILINE)[0])
    assert 500 < expected.sum() < 3500
    assert lines[expected != found["stopped"], 1].round(1).tolist() == []
    assert found["finished"]
