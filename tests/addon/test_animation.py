import json
import struct

import bpy
import pytest
from artist import choose, data_blocks, ops, panel, part, rooms, where
from mathutils import Euler
from typed_rooms import typed_room

from puzzle_rooms import MODES
from puzzle_rooms.addon.common.quiet import quiet
from puzzle_rooms.addon.layouts.modes import layout_of
from puzzle_rooms.addon.rooms import animation, keyframes
from puzzle_rooms.addon.rooms.changes.protection import protection
from puzzle_rooms.addon.rooms.scene_index import SceneIndex


def scene_index():
    return SceneIndex(bpy.context.scene)


def places(room):
    return {name: where(obj) for name, obj in scene_index().members(room).parts.items()}


def values_at(obj, frame):
    bpy.context.scene.frame_set(frame)
    return (*obj.location, *obj.rotation_euler, *obj.scale)


def frames_keyed(obj):
    return sorted({key.co.x for curve in keyframes.curves_of(obj) for key in curve.keyframe_points})


def is_moved_by_keys(obj):
    """A snake's link is keyed even if it only follows its head, and the exporter leaves such keys out."""
    if not obj.animation_data:
        return False
    values = ([key.co.y for key in curve.keyframe_points] for curve in keyframes.curves_of(obj))
    return any(max(each) - min(each) > 1e-4 for each in values)


pytestmark = pytest.mark.every_blender  # actions and their curves changed in 4.4 and 5.0


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.every_blender
def test_the_keys_win_the_room_export_as_one_animation_and_come_off_again(mode, tmp_path):
    room = typed_room(mode)
    before = places(room)
    blocks = len(data_blocks())
    last = animation.animate(room, scene_index())
    assert animation.animate(room, scene_index()) == last
    bpy.context.scene.frame_set(1)
    assert places(room) == before and protection(room, scene_index()) == "it is animated"

    with quiet():
        bpy.ops.export_scene.gltf(filepath=str(tmp_path / "room.glb"), **animation.GLTF_OPTIONS)
    data = (tmp_path / "room.glb").read_bytes()
    gltf = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])
    [clip] = gltf["animations"]
    moved = {gltf["nodes"][channel["target"]["node"]]["name"] for channel in clip["channels"]}
    assert clip["name"] == "Solution" and moved == {obj.name for obj in bpy.data.objects if is_moved_by_keys(obj)}

    bpy.context.scene.frame_set(last)
    layout = layout_of(room.puzzle, room.look)
    solution = room.puzzle.verdict.solution
    position = layout.rules.start(layout.board)
    for move in solution:
        position = layout.rules.apply(layout.board, position, move)
    parts = scene_index().members(room).parts
    for name, pose in layout.poses(position, solution).items():
        assert (*parts[name].location, *parts[name].scale) == pytest.approx((*pose.location, *pose.scale), abs=1e-4)
    assert parts["Door_Left"].rotation_euler.z > 1

    ops.remove_animation()
    assert places(room) == before and len(data_blocks()) == blocks and not protection(room, scene_index())


@pytest.mark.every_blender
def test_the_timeline_eases_as_play_does():
    room = typed_room("gridlock")
    ops.animate()
    layout = layout_of(room.puzzle, room.look)
    move = room.puzzle.verdict.solution[0]
    name = layout.name(move.piece)
    motion = layout.motion(layout.board.start, (), move)
    _, start, end, *_ = map(int, frames_keyed(part(room, name)))
    for frame in range(start, end + 1):
        wanted = motion.at((frame - start) / (end - start))[name].values
        assert values_at(part(room, name), frame) == pytest.approx(wanted, abs=1e-3)


@pytest.mark.parametrize("change", ["reroll", "rebuild", "delete"])
@pytest.mark.every_blender
def test_no_key_or_action_outlasts_a_rebuild(change):
    typed_room("gridlock")
    ops.animate()
    bpy.context.scene.frame_set(60)
    panel().look.cell_size = 0.5
    getattr(ops, change)()
    assert not bpy.data.actions and not any(obj.animation_data for obj in bpy.data.objects)
    assert not any(protection(room, scene_index()) for room in rooms())


def test_restyle_keys_the_room_again():
    room = typed_room("gridlock")
    ops.animate()
    bpy.context.scene.frame_set(bpy.context.scene.frame_end)
    hero = part(room, f"Piece_{room.puzzle.board.hero + 1}")
    actions = len(bpy.data.actions)
    at_the_exit = hero.location.copy()
    panel().look.cell_size = 0.4
    ops.restyle()
    bpy.context.scene.frame_set(bpy.context.scene.frame_end)
    assert (2 * hero.location - at_the_exit).length < 1e-4 and len(bpy.data.actions) == actions


@pytest.mark.every_blender
def test_an_artists_keys_stay_whether_made_before_or_after():
    room = typed_room()
    left = part(room, "Door_Left")
    right = part(room, "Door_Right")
    left.keyframe_insert("rotation_euler", frame=7)
    ops.animate()
    overwritten = frames_keyed(right)[-1]
    right.rotation_euler.z = 0.5
    right.keyframe_insert("rotation_euler", index=2, frame=overwritten)
    right.keyframe_insert("location", frame=3)
    ops.reroll()
    assert frames_keyed(left) == [7] and frames_keyed(right) == [3, overwritten]
    assert len(bpy.data.actions) == 2


def test_a_duplicate_keeps_its_animation_when_the_original_loses_it():
    room = typed_room()
    last = animation.animate(room, scene_index())
    ops.duplicate()
    choose(room)
    ops.remove_animation()
    assert [values_at(part(each, "Door_Left"), last)[5] > 1 for each in rooms()] == [False, True]


def test_moved_fixtures_animate_where_they_stand_and_deleted_parts_are_passed_over():
    room = typed_room()
    part(room, "Door").location.x = 3
    part(room, "Door_Left").location.z = 0.25
    bpy.data.objects.remove(part(room, "Door_Right"))
    before = places(room)
    last = animation.animate(room, scene_index())
    values = values_at(part(room, "Door_Left"), last)
    assert values[2] == 0.25 and values[5] > 1 and part(room, "Door").location.x == 3
    ops.remove_animation()
    assert places(room) == before


def test_a_piece_that_was_moved_by_hand_is_not_keyed_over():
    room = typed_room("gridlock")
    part(room, "Piece_1").location.x += 0.8
    with pytest.raises(RuntimeError, match="Piece_1 is not where"):
        ops.animate()
    assert not bpy.data.actions


@pytest.mark.parametrize(
    "board", ["size: 4x4\n1: snake r4c1 URUR right", "size: 4x4x4\n1: snake r4c1l1 UIRO out"], ids=["flat", "lattice"]
)
def test_a_snakes_links_stay_on_its_track_between_frames(board):
    room = typed_room("clear", board)
    ops.animate()
    layout = layout_of(room.puzzle, room.look)
    move = room.puzzle.verdict.solution[0]
    motion = layout.motion(frozenset(), (), move)
    _, start, *_, end = frames_keyed(part(room, layout.name(move)))
    links = {name: part(room, name) for name in motion.stops}
    assert len(links) > 1
    for frame in range(int(start), int(end)):
        bpy.context.scene.frame_set(frame, subframe=0.5)
        for name, pose in motion.at((frame + 0.5 - start) / (end - start)).items():
            assert links[name].location[:] == pytest.approx(pose.location, abs=0.25 * layout.cell)
            assert links[name].rotation_euler.to_matrix().col[0].angle(Euler(pose.rotation).to_matrix().col[0]) < 0.6
