"""Gates in a scene: making them, their seals and chart, and what they outlast."""

import json
from math import pi

import bpy
import pytest
from artist import CLICK, ops, panel, part, rooms, where
from exported import nodes_of, run, save
from gated import gates, make_gate, slab, wiring, yard
from joined import crate, fault, join, level, piece, select
from mathutils import Matrix, Vector
from typed_rooms import typed_room

from puzzle_rooms import MODES
from puzzle_rooms.addon.gates.leaves import Leaf
from puzzle_rooms.addon.levels.chart import GateStep, chart_of
from puzzle_rooms.addon.play.play_mode import PlayMode
from puzzle_rooms.addon.rooms.keyframes import curves_of
from puzzle_rooms.addon.rooms.level import levels_in
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.addon.window.room_list import cached_rooms
from puzzle_rooms.solver_core.errors import InputError

BOTH = [(["classic-1", "classic-2"], 2)]


def gated_yard(**options):
    first, second = yard()
    make_gate(slab(), first, second, **options)
    return first, second


def place_of(obj):
    bpy.context.view_layer.update()
    return pytest.approx(obj.matrix_world.translation[:], abs=1e-3)


def chart():
    return chart_of(level(), SceneIndex(bpy.context.scene)).steps


@pytest.mark.parametrize("mode", MODES)
def test_a_room_without_a_door_has_a_whole_wall_and_is_played_to_its_win(mode):
    panel().look.door = False
    room = typed_room(mode, shell=True)
    names = SceneIndex(bpy.context.scene).members(room).parts
    assert "Wall_Back" in names
    assert not [name for name in names if name.startswith(("Door", "Porch", "Power"))]
    ops.play()
    session = PlayMode.current().game.session
    for move in room.puzzle.verdict.solution:
        session.move(move)
    assert session.solved


def test_a_gate_shows_a_seal_for_each_room_and_the_room_wears_its_symbol():
    first, second = gated_yard()
    [gate] = gates()
    assert wiring() == BOTH and level().data.version == 2
    assert sorted(gate.seals.values()) == [0, 0, 1, 1]
    assert [room.look.symbol for room in (first, second)] == [1, 2] and part(second, "Symbol_Floor")
    bpy.context.view_layer.update()
    for seal in (light.parent for light in gate.seals):  # on a face of the scaled slab, and not stretched with it
        assert abs(seal.matrix_world.translation.y - 2) == pytest.approx(0.1, abs=1e-3)
        assert seal.matrix_world.to_scale()[:] == pytest.approx((1, 1, 1), abs=1e-3)


def test_removing_a_gate_leaves_nothing_behind():
    yard()
    before = len(bpy.data.objects), len(bpy.data.meshes)
    make_gate(slab(), *rooms())
    ops.remove_gate()
    assert (len(bpy.data.objects), len(bpy.data.meshes)) == before and not slab().keys()
    assert level().data.version == 1 and not rooms()[0].look.symbol


@pytest.mark.parametrize(
    ("motion", "opened"),
    [("OFFSET", (0, 2, 4.5)), ("RISE", (0, 2, 4.5)), ("SINK", (0, 2, -1.52)), ("SWING", (-1, 3, 1.5))],
)
def test_the_switch_shows_the_open_pose(motion, opened):
    gated_yard(motion=motion)
    shut = where(slab())
    ops.show_gate_open()
    assert opened == place_of(slab())
    ops.show_gate_open()
    assert where(slab()) == shut


def test_the_open_pose_is_set_by_moving_the_open_gate_and_follows_the_shut_one():
    gated_yard()
    ops.show_gate_open()
    slab().location = (2, 2, 1.5)
    ops.set_gate_needed(needed=1)  # any button shuts it
    assert place_of(slab()) == (0, 2, 1.5) and gates()[0].needed == 1
    slab().rotation_euler.z = pi / 2
    ops.show_gate_open()
    assert place_of(slab()) == (0, 4, 1.5)


@pytest.mark.parametrize("angle", [pi / 2, -2.5, pi])
def test_a_leaf_turns_about_its_hinge_wherever_its_origin_is(angle):
    hinge = Vector((3, 1, 0))
    shut = Matrix.LocRotScale((4, 1, 1), None, (2, 0.2, -3))
    turn = Matrix.Translation(hinge) @ Matrix.Rotation(angle, 4, "Z") @ Matrix.Translation(-hinge)
    for stop in Leaf(None, shut, turn @ shut).stops:
        assert (stop @ shut.inverted() @ hinge - hinge).length < 1e-3


def test_a_gate_outlasts_reroll_rename_reorder_and_a_copy_of_its_room():
    first, _ = yard()
    make_gate(slab(), first)
    select(first.root)
    ops.reroll()
    ops.rename(name="winch")
    ops.move_room(to="BOTTOM")
    slab().name = "Hatch"
    select(first.root, *first.root.children_recursive)
    bpy.ops.object.duplicate()
    ops.move_room(to="TOP")
    assert wiring() == [(["winch"], 1)]
    assert [room.look.symbol for room in rooms()] == [0, 0, 3] and set(gates()[0].seals.values()) == {2}


@pytest.mark.every_blender
def test_a_deleted_room_drops_out_of_its_gate_and_undo_brings_it_back():
    first, _ = gated_yard(needed=2)
    select(first.root)
    ops.delete(*CLICK)
    assert wiring() == [(["classic-2"], 1)] and len(gates()[0].seals) == 2
    bpy.ops.ed.undo()
    assert wiring() == BOTH and len(gates()[0].seals) == 4


def test_a_copied_or_appended_level_is_wired_to_its_own_rooms(tmp_path):
    gated_yard()
    name = level().collection.name
    path = tmp_path / "yard.blend"
    bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True)
    select(level().root, *level().root.children_recursive)
    bpy.ops.object.duplicate()
    bpy.ops.wm.append(directory=f"{path}/Collection", filename=name)
    ops.toggle_cutaway()
    levels = levels_in(bpy.context.scene)
    names = [name for each in levels for keys, _ in wiring(each) for name in keys]
    assert len(levels) == 3 and len(set(names)) == 6
    assert [len(gate.seals) for each in levels for gate in gates(each)] == [4, 4, 4]


def test_a_wall_of_a_room_becomes_a_gate_and_is_not_built_again():
    first, second, _ = join()
    wall = part(second, "Wall_Left")
    stood = where(wall)
    make_gate(wall, first, motion="SINK")
    select(second.root)
    ops.reroll()
    assert gates()[0].node == wall and where(wall) == stood
    assert "Wall_Left" not in SceneIndex(bpy.context.scene).members(second).parts


def test_a_ready_gate_goes_with_its_corridor_and_takes_the_nearest_rooms_theme():
    first, second, third = join()
    bpy.context.scene.cursor.location = piece("Corridor_End").matrix_world @ Vector((0, 2, 0))
    select(first.root)
    ops.add_gate()
    node = gates()[0].node
    select(third.root)
    ops.delete()
    assert place_of(node) == (piece("Corridor_End").matrix_world @ Vector((0, 2, 0)))[:]
    select(second.root)
    panel().look.theme = "TEMPLE"
    ops.restyle()
    assert all(obj.data.name.startswith("temple") for obj in gates()[0].family if obj.data)


def keyed():
    slab().keyframe_insert("location")
    return slab()


@pytest.mark.parametrize(
    ("chosen", "options", "message"),
    [
        (lambda: rooms()[1].root, {}, "is a room"),
        (lambda: part(rooms()[1], "Lever_A"), {}, "part of the puzzle"),
        (lambda: piece("Spawn"), {}, "holds the level together"),
        (keyed, {}, "has keys"),
        (slab, {"needed": 2}, "has only 1 room"),
        (slab, {"offset": (0, 0, 0)}, "would not move"),
    ],
)
def test_make_gate_refuses_with_a_reason(chosen, options, message):
    first, _ = yard()
    with pytest.raises(RuntimeError, match=message):
        make_gate(chosen(), first, **options)
    assert not gates() and not first.metadata.key


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (keyed, "has keys"),
        (lambda: slab().__setitem__("puzzle_gate", "{"), "No room of the level opens Slab"),
        (lambda: slab().__setitem__("puzzle_opening", "up"), "Nothing moves"),
        (lambda: setattr(slab(), "parent", rooms()[0].root), "hangs on the room"),
        (lambda: setattr(piece("Finish"), "parent", slab()), "Finish hangs on the gate Slab"),
    ],
)
def test_a_gate_that_cannot_work_is_not_proven(spoil, message):
    gated_yard()
    spoil()
    assert message in fault()


def test_the_chart_and_the_list_show_what_the_proof_found():
    first, second = yard()
    first.root.location.y += 8
    make_gate(slab(), first)
    fault()
    assert [step.trouble for step in chart()] == ["", "A key behind its own lock", ""]
    make_gate(slab(), second)
    fault()
    assert [step.trouble for step in chart()] == ["", "", "Not needed to finish"]
    select(first.root)
    ops.set_optional()
    make_gate(crate(level().root, (0, -5, 5), (1, 1, 1)), first)
    ops.check_level()
    key, gate, behind, idle = chart()
    assert (key.uid, behind.after, behind.is_optional) == (second.root.session_uid, [1], True)
    assert isinstance(gate, GateStep) and (gate.trouble, idle.trouble) == ("", "Opens no way")
    known = cached_rooms(bpy.context)
    assert [(known.numbers[row.uid], row.name) for row in known.rows] == [(1, "classic-2"), (2, "classic-1")]


def test_swapped_rooms_change_places_and_parts_in_the_level():
    first, second = yard()
    make_gate(slab(), first)
    stood = where(first.root)
    select(second.root)
    ops.set_optional()
    select(first.root, second.root)
    ops.swap_rooms()
    assert rooms() == [second, first] and where(second.root) == stood
    assert wiring() == [(["classic-2"], 1)] and [room.metadata.optional for room in rooms()] == [False, True]


def test_play_opens_a_gate_once_its_rooms_are_solved_and_leaving_shuts_it():
    gated_yard()
    ops.play()
    heights = []
    for _ in range(2):
        play_mode = PlayMode.current()
        for move in play_mode.room.puzzle.verdict.solution:
            play_mode.game.session.move(move)
        news = play_mode.game.gate_news
        play_mode.next_room()
        heights.append((round(slab().location.z, 3), sum(light.scale.x == 1 for light in gates()[0].seals), news))
    ops.leave_play()
    assert heights == [(1.5, 2, ""), (4.5, 4, "This opens Slab")] and slab().location.z == 1.5


def test_animate_solution_opens_a_gate_after_the_room_that_it_waits_for():
    gated_yard(needed=1, motion="SWING")
    shut = where(slab())
    ops.animate()
    second_starts = min(curve_start(obj) for obj in rooms()[1].root.children_recursive if obj.animation_data)
    assert curve_start(slab()) == second_starts
    bpy.context.scene.frame_set(bpy.context.scene.frame_end)
    assert place_of(slab()) == (-1, 3, 1.5)
    ops.remove_animation()
    assert where(slab()) == shut and not slab().animation_data


def curve_start(obj):
    return min(curve.range()[0] for curve in curves_of(obj))


def test_a_gate_that_was_saved_open_is_exported_shut_with_its_table(tmp_path):
    gated_yard()
    ops.show_gate_open()
    assert not run(save(tmp_path / "yard.blend"), tmp_path / "out", animate=True)["Level"].problems
    stored = json.loads((tmp_path / "out" / "Level.json").read_text())
    [gate] = stored["export"]["gates"]
    nodes = nodes_of(tmp_path / "out" / "Level.glb")
    assert (stored["version"], gate["node"], gate["rooms"], gate["needed"]) == (2, "Slab", *BOTH[0])
    poses = gate["moves"][0]["poses"]
    assert poses[:3] == pytest.approx(nodes["Slab"]["translation"]) and (poses[1], poses[11]) == (1.5, 4.5)
    assert len(gate["seals"]) == 4 and all(nodes[seal["node"]]["scale"][0] < 0.01 for seal in gate["seals"])


def test_a_level_of_a_newer_version_is_not_exported(tmp_path):
    yard()
    level().store(version=3)
    with pytest.raises(InputError, match="newer Puzzle Rooms"):
        run(save(tmp_path / "yard.blend"), tmp_path / "out")
