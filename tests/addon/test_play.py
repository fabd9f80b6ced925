"""Without a window there are no events, so these tests aim rays and tick by hand. tests/window has the real thing."""

import time

import bpy
import pytest
from artist import CLICK, choose, data_blocks, dress, finish, ops, panel, part, rooms, start_in_worker, where
from mathutils import Vector
from typed_rooms import typed_room

import puzzle_rooms
from puzzle_rooms import MODES
from puzzle_rooms.addon.editing.panel_data import panel_data_of
from puzzle_rooms.addon.jobs import generating, running_task
from puzzle_rooms.addon.play import sounds
from puzzle_rooms.addon.play.play_mode import PlayMode
from puzzle_rooms.addon.play.pointer import Pointer, Ray, pick
from puzzle_rooms.addon.rooms import rest_poses
from puzzle_rooms.addon.rooms.changes.protection import protection
from puzzle_rooms.addon.rooms.rest_poses import PlayedRoom
from puzzle_rooms.addon.rooms.scene_index import SceneIndex


def snapshot():
    return {obj.name: (where(obj), obj.get("puzzle_room"), rest_poses.REST in obj) for obj in bpy.data.objects}


def why_protected(room):
    return protection(room, SceneIndex(bpy.context.scene))


def play(moves=0):
    assert ops.play() == {"FINISHED"}
    game = PlayMode.current().game
    for _ in range(moves):
        game.session.move(game.session.hint().move)
    return game


def ray_at(game, thing):
    """At the part's face, wherever it stands."""
    bpy.context.view_layer.update()
    matrix = game.binding.objects[game.names[thing]].matrix_world
    return Ray(matrix @ Vector((0, 0, 3)), matrix.to_3x3() @ Vector((0, 0, -1)))


def use(game, move):
    pointer = Pointer()
    ray = ray_at(game, game.session.play_rules.actor(move))
    assert pointer.press(game, ray)
    for name, pose in game.layout.trail(game.session.position, move).items():
        obj = game.binding.objects[name]
        way = obj.parent.matrix_world @ Vector(pose.location) - obj.matrix_world.translation
        pointer.move(game, ray._replace(origin=ray.origin + way))
    pointer.release()


def settle(play_mode):
    while play_mode.game.notice.text.endswith("…"):
        play_mode.tick()
        time.sleep(0.01)


@pytest.mark.parametrize("mode", MODES)
def test_the_mouse_wins_a_turned_room_and_leaving_puts_everything_back(mode):
    room = typed_room(mode, shell=True)
    room.root.rotation_euler.z = 1
    room.root.scale = (1.2, 1.2, 1.2)
    before = snapshot()
    game = play()
    for move in room.puzzle.verdict.solution:
        use(game, move)
    assert game.session.marks == 3 and part(room, "Door_Left").rotation_euler.z > 1
    while game.session.undo():
        for name, pose in game.layout.poses(game.session.position, game.session.played).items():
            obj = game.binding.objects[name]
            assert (*obj.location, *obj.rotation_euler, *obj.scale) == pytest.approx(pose.values, abs=1e-5)
    game.session.auto_solve(0)
    game.session.reset()
    assert [each[0] for each in snapshot().values()] == [each[0] for each in before.values()]
    game.session.auto_solve(0)
    ops.leave_play()
    assert snapshot() == before


def test_a_dragged_block_stops_at_its_blocker_and_names_it():
    room = typed_room("gridlock", "..BB../...C../AA.C.D/.....D/...EE./FF....")  # the hero has one free cell, up to C
    game = play()
    pointer = Pointer()
    hero = room.puzzle.board.hero
    ray = ray_at(game, ("piece", hero))
    pointer.press(game, ray)
    pointer.move(game, ray._replace(origin=ray.origin + Vector((9, 0, 0))))
    assert ray_at(game, ("piece", hero)).origin.x == pytest.approx(ray.origin.x + game.layout.cell, abs=1e-4)
    assert "is blocked by" in game.notice.text and game.notice.things == (("piece", 2),)
    pointer.cancel()
    assert not game.session.played and ray_at(game, ("piece", hero)) == ray


def fail():
    PlayMode.current().game.update = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        PlayMode.current().tick()


def edit_a_mesh():
    bpy.context.view_layer.objects.active = part(rooms()[0], "Door")
    bpy.ops.object.mode_set(mode="EDIT")
    PlayMode.current().tick()


@pytest.mark.parametrize("route", [bpy.ops.ed.undo, puzzle_rooms.unregister, ops.verify, fail, edit_a_mesh])
def test_every_way_out_puts_everything_back(route):
    room = typed_room("gridlock")
    bpy.ops.ed.undo_push()
    before = snapshot()
    play(moves=2)
    assert snapshot() != before and rest_poses.is_played(room) and not why_protected(room)
    route()
    assert snapshot() == before and PlayMode.current() is None and not PlayedRoom.current()


def test_a_file_saved_during_play_holds_the_start_and_loading_ends_play(tmp_path):
    typed_room()
    before = snapshot()
    path = str(tmp_path / "saved.blend")
    play(moves=1)
    bpy.ops.wm.save_as_mainfile(filepath=path)
    play(moves=1)
    bpy.ops.wm.open_mainfile(filepath=path)
    assert PlayMode.current() is None and snapshot() == before


def test_an_undo_step_or_an_autosave_from_mid_play_is_mended(tmp_path):
    typed_room()
    before = snapshot()
    path = str(tmp_path / "autosave.blend")
    play(moves=1)
    bpy.ops.ed.undo_push()
    bpy.data.libraries.write(path, {bpy.context.scene})  # like an autosave, it calls no handler
    ops.keep(*CLICK)
    bpy.ops.ed.undo()
    assert snapshot() == before
    bpy.ops.wm.open_mainfile(filepath=path)
    assert snapshot() == before


def test_a_late_result_ends_play_first():
    room = typed_room()
    bpy.ops.ed.undo_push()
    start_in_worker(generating.reroll(bpy.context, room))
    play(moves=1)
    finish()
    assert PlayMode.current() is None and not why_protected(room)


def test_an_animated_room_plays_from_the_start_and_keeps_its_keys():
    room = typed_room("gridlock")
    start = snapshot()
    ops.animate()
    bpy.context.scene.frame_set(80)
    before = snapshot()
    play()
    assert all(where(obj) == start[obj.name][0] for obj in room.root.children_recursive)
    ops.leave_play()
    assert snapshot() == before != start


def test_a_kit_moved_fixtures_dressing_and_deleted_parts_all_play():
    ops.new_kit()
    panel().kit.objects["lever"].scale = (0.8, 0.8, 1.3)
    room = typed_room()
    first, *_ = room.puzzle.verdict.solution
    game = play()
    lever = game.binding.objects[game.names["switch", first]]
    lever.location.y -= 3
    dress(lever).location = (0, 0, 2)
    bpy.data.objects.remove(part(room, "Laser_1_Beam"))
    game = play()
    bpy.data.objects.remove(part(room, "Door_Left"))
    assert pick(game, ray_at(game, ("switch", first)))[0] == ("switch", first)
    assert game.session.auto_solve(0) and game.session.solved and PlayMode.current().tick()
    bpy.data.objects.remove(room.root)
    assert PlayMode.current().tick() is None and not any(rest_poses.REST in obj for obj in bpy.data.objects)


def test_next_goes_round_the_rooms():
    first, _, _ = (typed_room() for _ in range(3))
    choose(first)
    before = snapshot()
    visited = []
    play(moves=1)
    for _ in range(3):
        PlayMode.current().next_room()
        visited.append(PlayMode.current().room)
    assert visited == [*rooms()[1:], first] and snapshot() == before


def test_fresh_boards_replace_each_other_unless_kept():
    room = typed_room("lights_out", "##../#.../..../..../....")
    text = room.text
    boards = {room.puzzle.board}
    blocks = []
    play(moves=1)
    play_mode = PlayMode.current()
    for keep in (False, False, True, False):
        play_mode.fresh_board()
        settle(play_mode)
        boards.add(play_mode.room.puzzle.board)
        blocks.append(len(data_blocks()))
        if keep:
            play_mode.keep()
    ops.leave_play()
    assert len(boards) == 5 and {board.width for board in boards} == {4} and blocks[0] == blocks[2]
    assert room.text == text and [each.metadata.keep for each in rooms()] == [False, True, False]


def test_a_long_search_goes_to_the_worker_and_the_next_hint_is_instant(monkeypatch):
    monkeypatch.setattr(running_task, "INSTANT_SECONDS", -1)
    typed_room("gridlock")
    game = play()
    session = game.session
    session.move(first := session.hint().move)
    session.move(next(move for move in session.moves() if move != session.hint().move and move.piece != first.piece))
    game.hint()
    assert not game.notice.things
    settle(PlayMode.current())
    session.move(session.hint().move)
    game.hint()
    assert game.notice.things == (("piece", session.hint().move.piece),)


def test_a_room_that_was_changed_by_hand_must_be_verified_first():
    room = typed_room()
    room.root["puzzle_room"] += " "
    with pytest.raises(RuntimeError, match="press Verify first"):
        ops.play()
    assert PlayMode.current() is None


def test_each_tune_is_short_and_audible():
    pytest.importorskip("aud")  # the 4.2 wheel has no audio
    for kind in sounds.TUNES:
        samples = sounds.tune(kind).data()
        assert len(samples) < sounds.RATE and 0.05 < abs(samples).max() <= 1


def test_a_linked_room_plays(tmp_path):
    room = typed_room("gridlock")
    bpy.data.libraries.write(str(tmp_path / "level.blend"), set(room.root.users_collection))
    ops.delete()
    with bpy.data.libraries.load(str(tmp_path / "level.blend"), link=True) as (available, wanted):
        wanted.collections = available.collections
    bpy.context.scene.collection.children.link(wanted.collections[0])
    choose(rooms()[0])
    before = snapshot()
    game = play()
    use(game, game.session.hint().move)
    assert game.session.move_count == 1 and snapshot() != before
    ops.leave_play()
    assert snapshot() == before


def test_the_edit_panel_does_not_take_play_for_an_edit():
    room = typed_room("gridlock")
    play(moves=2)
    assert "being played" in panel_data_of(bpy.context, room).cannot_edit
    ops.read_board()
    view = panel_data_of(bpy.context, room)
    assert (
        PlayMode.current() is None
        and not view.cannot_edit
        and not view.difference.words
        and room.puzzle.seed == "typed"
    )
