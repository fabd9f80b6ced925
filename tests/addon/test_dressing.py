"""Seeded dressing, clues, labels and what happens at a win."""

import re
from dataclasses import replace

import bpy
import pytest
from artist import choose, generate, ops, panel, part, where
from exported import nodes_of, record_of, run
from table_games import every_kind

from puzzle_rooms.addon.kit.meshes.materials import KEY
from puzzle_rooms.addon.kit.models.dressing import decor_bounds
from puzzle_rooms.addon.kit.themes import THEMES
from puzzle_rooms.addon.layouts.architecture.dressing import DECOR
from puzzle_rooms.addon.layouts.architecture.walls import Area
from puzzle_rooms.addon.layouts.modes import layout_of
from puzzle_rooms.addon.play.play_mode import PlayMode
from puzzle_rooms.addon.rooms.building.lifecycle import update
from puzzle_rooms.addon.rooms.changes.board_scan import BoardScan
from puzzle_rooms.addon.rooms.room import RoomMetadata
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.addon.settings.look import Look
from puzzle_rooms.solver_core.packs.pack import Pack


def decor_of(room):
    parts = SceneIndex(bpy.context.scene).members(room).parts
    return {name: (obj.data[KEY], obj.location[:]) for name, obj in parts.items() if DECOR in name}


def test_candidates_differ_and_keep_their_dressing_through_a_reroll_and_a_pack(tmp_path):
    rooms = generate("classic", 4)
    inlays = [next(each.prop for each in room.planned_parts() if each.name == "Decor_Inlay") for room in rooms]
    assert len({inlay.details[2] for inlay in inlays}) == 4  # their tints
    before = decor_of(rooms[0])
    pack = Pack([rooms[0].puzzle])
    choose(rooms[0])
    ops.reroll()
    assert rooms[0].puzzle.board != pack.puzzles[0].board and decor_of(rooms[0]) == before and len(before) > 8
    run(pack, tmp_path)
    nodes = nodes_of(next(tmp_path.glob("*.glb")))
    assert {name for name in nodes if DECOR in name} >= {name for name in before if not name.endswith("_Light")}
    for name in before.keys() & nodes.keys():
        x, y, z = before[name][1]
        assert nodes[name].get("translation", [0, 0, 0]) == pytest.approx([x, z, -y], abs=1e-4)


@pytest.mark.parametrize("theme", THEMES)
def test_nothing_stands_within_a_players_width_of_a_switch_a_board_or_the_way(theme):
    standing = 0
    for puzzle in every_kind().puzzles:
        for look in (Look(theme, dressing="rich"), Look(theme, dressing="rich", grids_on="floor", switches_on="wall")):
            layout = layout_of(puzzle, look)
            needed = [Area(-0.9, 0.9, -100, 0)]
            for each in layout.parts():
                x, y, _ = each.pose.location
                if each.role == "switch":
                    needed.append(Area(x - 0.3, x + 0.3, y - 1.2, y))
                elif each.name == "Board" and not layout.upright:
                    needed.append(Area(x, x, y, y).grown(*(side / 2 + 0.9 for side in layout.size)))
            assert not layout_of(puzzle, replace(look, dressing="none")).dressing("a")
            for each in (
                each for seed in "abc" for each in layout.dressing(seed) if each.prop.slot == "standing_decor"
            ):
                (x, y, _) = each.pose.location
                corners = decor_bounds(theme, *each.prop.details)
                reach = max(abs(along) for corner in corners for along in corner[:2])
                assert not any(map(Area(x, x, y, y).grown(reach, reach).overlaps, needed)), (puzzle.id, each.name)
                standing += 1
    assert standing > 50


def test_a_piece_that_is_moved_becomes_the_artists():
    [room] = generate()
    name = next(name for name in decor_of(room) if name.startswith("Decor_Wall"))
    obj = part(room, name)
    obj.location.z += 0.2
    mesh = obj.data
    place = where(obj)
    choose(room)
    panel().look.theme = "TEMPLE"
    ops.restyle(scope="ALL")
    ops.rebuild()
    assert (obj.data, where(obj)) == (mesh, place) and name not in decor_of(room)
    assert SceneIndex(bpy.context.scene).members(room).dressing == [obj]


def test_a_room_from_before_these_settings_keeps_its_look():
    look = RoomMetadata(look={"theme": "dungeon"}).read_look
    assert (look.dressing, look.clues, look.labels, look.win_effects) == ("none", "hidden", "all", False)


def test_signs_and_cables_show_the_rules():
    [classic] = generate()
    signs = {each.parent: each.prop.details[0] for each in classic.planned_parts() if each.name.endswith("_Clue")}
    assert [clue.on for (clue,) in signs.values()] == [tuple(flips) for flips in classic.puzzle.board.switches]
    parts = layout_of(classic.puzzle, Look(clues="cables")).parts()
    runs = next(each.prop.details[0] for each in parts if each.name == "Cables")
    for lever in (each for each in parts if each.role == "switch"):
        starting = {
            run.state for run in runs if run.path[0][1] == -1.7 and abs(run.path[0][0] - lever.pose[0][0]) < 0.3
        }
        assert starting == set(classic.puzzle.board.switches[lever.number])
    assert not [each for each in layout_of(classic.puzzle, Look(clues="hidden")).parts() if "Clue" in each.name]
    ordered = generate("ordered")[-1]
    signs = [each.prop.details[0] for each in ordered.planned_parts() if each.name.endswith("_Clue")]
    assert [(*needs[1:], *sets[1:]) for needs, sets in signs] == [each.lists for each in ordered.puzzle.board.switches]


def test_an_edited_copy_of_a_sign_does_not_outlast_its_puzzle():
    [room] = generate("lights_out")
    sign = part(room, "Goal")
    sign.data = edited = sign.data.copy()
    edited.vertices[0].co.z += 0.01
    update(room, generate("lights_out", width=4)[-1].puzzle, SceneIndex(bpy.context.scene))
    assert room.puzzle.board.width == 4 and sign.data != edited and edited.use_fake_user
    sign.data = edited
    assert "Goal has a mesh that shows something else" in BoardScan(room, SceneIndex(bpy.context.scene)).difference()[0]


@pytest.mark.parametrize("mode", ["classic", "ordered", "gridlock", "klotski"])
def test_without_labels_no_hint_names_one(mode, tmp_path):
    run(Pack([generate(mode)[0].puzzle]), tmp_path, look={"labels": "none"})
    record = record_of(next(tmp_path.glob(f"{mode}*.json")))
    words = " ".join([*record["hints"], record["table"]["objective"]])
    assert re.search(r"the \d\w\w (lever|console) from the left|the red robot|the red crate", words)
    assert not re.search(r"\b[A-Z]{1,2}\b|[Ss]tates? \d", words), words


def test_the_hero_leaves_at_the_win_and_comes_back_on_undo():
    [room] = generate("gridlock")
    hero = part(room, f"Piece_{room.puzzle.board.hero + 1}")
    power = part(room, "Power")
    ops.play()
    session = PlayMode.current().game.session
    for move in room.puzzle.verdict.solution:
        before = where(hero)
        assert hero.scale.x == 1 and power.scale.x < 0.01
        session.move(move)
    assert hero.scale.x < 0.01 and power.scale.x == 1
    session.undo()
    assert where(hero) == before and power.scale.x < 0.01
