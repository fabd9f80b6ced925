import json
from contextlib import nullcontext
from math import pi

import bpy
import pytest
from artist import CLICK, choose, data_blocks, dress, finish, ops, panel, part, rooms, where
from mathutils import Vector
from typed_rooms import typed_room

from puzzle_rooms.addon.common.steps import finished
from puzzle_rooms.addon.editing import edits
from puzzle_rooms.addon.editing.edits import read_board
from puzzle_rooms.addon.editing.panel_data import panel_data_of
from puzzle_rooms.addon.jobs import background
from puzzle_rooms.addon.rooms import scene_index
from puzzle_rooms.addon.rooms.changes.protection import protection
from puzzle_rooms.addon.rooms.room import SceneError
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.solver_core.interface.rules import Limits
from puzzle_rooms.solver_core.workers.job import Job

CARS = {
    "width": 6,
    "height": 6,
    "pieces": [
        {"x": 0, "y": 2, "w": 2, "h": 1, "hero": True},
        {"x": 3, "y": 1, "w": 1, "h": 2},
        {"x": 0, "y": 4, "w": 3, "h": 1, "note": "bus"},
    ],
    "obstacles": [[5, 5]],
    "checkpoints": [[3, 0]],
}
BOARDS = {
    "gridlock": CARS | {"exit": {"side": "right", "index": 2}},
    "klotski": CARS | {"target": [4, 2]},
    "clear": {
        "width": 7,
        "height": 7,
        "pieces": [
            {"cells": [[0, 0, 0]], "direction": "up"},
            {"cells": [[1, 3, 0], [1, 2, 0], [2, 2, 0], [3, 2, 0]], "direction": "right", "snake": True},
            {"cells": [[4, 0, 0], [3, 0, 0], [2, 0, 0]], "direction": "left"},
        ],
        "obstacles": [[6, 6, 0]],
    },
}


@pytest.fixture
def room_with(tmp_path):
    """In a room that is moved, turned and scaled, with cells of an odd size."""

    def make(mode, **changes):
        puzzle = {"mode": mode, "seed": "old", "board": BOARDS[mode] | changes}
        (tmp_path / "pack.json").write_text(json.dumps({"format": "puzzle-rooms", "version": 1, "puzzles": [puzzle]}))
        panel().look.cell_size = 0.37
        panel().look.dressing = "NONE"
        ops.import_pack(filepath=str(tmp_path / "pack.json"))
        room = rooms()[-1]
        room.root.location = (900, -40, 7)
        room.root.rotation_euler = (0.3, 0, 2)
        room.root.scale = (2, 0.5, 1)
        part(room, "Board").rotation_euler.z += 0.4
        return room

    return make


def shift(obj, right=0, down=0, deep=0):
    obj.location += Vector((right, -down, -deep)) * 0.37
    return obj


def activate(*objects):
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[0]


def duplicate(*objects):
    activate(*objects)
    bpy.ops.object.duplicate()
    return bpy.context.active_object


def delete(*objects):
    activate(*objects)
    meshes = {obj.data for obj in objects}
    bpy.ops.object.delete()
    bpy.data.batch_remove([mesh for mesh in meshes if not mesh.users])  # these orphans are not the add-on's doing
    choose(rooms()[-1])


def difference(room):
    bpy.context.view_layer.update()
    return panel_data_of(bpy.context, room).difference.words


def assert_in_step(room):
    puzzle = room.puzzle
    members = SceneIndex(bpy.context.scene).members(room)
    wanted = room.planned_parts()
    assert room.is_proven and puzzle.verdict == puzzle.mode.rules.solve(puzzle.board, Limits())
    assert members.parts.keys() == {each.name for each in wanted} and not difference(room)
    assert all(obj.name == members.built.prefix + name for name, obj in members.parts.items())
    roles = [(obj["puzzle_role"], obj["puzzle_index"]) for obj in bpy.data.objects if "puzzle_role" in obj]
    assert sorted(roles) == sorted((each.role, each.number) for each in wanted if each.role)
    assert all(block.users for block in data_blocks() if not isinstance(block, bpy.types.Material))


@pytest.mark.parametrize(
    ("mode", "edit"),
    [
        ("classic", "flip A 1"),
        ("ordered", "remove state 1"),
        ("lights_out", "start r1c1"),
        ("trilight", "goal r2c2"),
        ("gridlock", "add checkpoint"),
        ("klotski", "add obstacle"),
        ("clear", "add snake"),
    ],
)
def test_an_edit_is_proven_built_protected_and_undone_in_one_step(mode, edit):
    room = typed_room(mode, "size: 4x3\n1: block r1c1 R right" if mode == "clear" else "")  # with room for a snake
    text = room.text
    ops.edit(*CLICK, edit=edit)
    assert_in_step(room)
    assert room.puzzle.entry["edited"] and not room.puzzle.seed and not room.puzzle.report
    assert protection(room, SceneIndex(bpy.context.scene)) == "it was edited"
    bpy.ops.ed.undo()
    assert rooms()[0].text == text and not protection(rooms()[0], SceneIndex(bpy.context.scene))


def test_an_unsolvable_edit_is_kept_and_reroll_recovers():
    room = typed_room("lights_out", "...../..#../.###./..#../.....")
    ops.edit(edit="start r1c1")
    assert room.puzzle.verdict.solvable is False
    ops.reroll()
    assert room.puzzle.verdict.solvable and room.puzzle.seed and "edited" not in room.puzzle.entry


def test_a_lever_takes_its_place_and_dressing_to_its_new_letter():
    room = typed_room()
    moved = part(room, "Lever_C")
    handle = part(room, "Lever_D_Handle")
    moved.location = (4, 4, 0)
    on_handle = dress(handle)
    on_removed = dress(part(room, "Lever_A"))
    stood = where(on_removed), where(moved)
    activate(part(room, "Lever_A"))
    ops.edit(edit="remove lever A")
    assert_in_step(room)
    assert (part(room, "Lever_B"), part(room, "Lever_C_Handle")) == (moved, on_handle.parent)
    assert (where(on_removed), where(moved)) == stood
    assert on_removed.parent == room.root == bpy.context.view_layer.objects.active


@pytest.mark.parametrize("mode", ["gridlock", "klotski"])
def test_moved_turned_copied_and_deleted_blocks_are_read(room_with, mode):
    room = room_with(mode)
    bus = part(room, "Piece_3")
    barrel = dress(part(room, "Piece_3"))
    copy = shift(duplicate(bus), 1.2, 0.9)
    shift(bus, 3, -1).rotation_euler.z += pi / 2
    shift(part(room, "Obstacle_1"), -5.3, -4.8, -3)
    shift(part(room, "Checkpoint_1"), 1)
    delete(part(room, "Piece_2"))
    stood = where(barrel)
    assert difference(room)
    ops.read_board()
    assert_in_step(room)
    board = room.puzzle.board
    assert [(each.x, each.y, each.w, each.h) for each in board.pieces] == [(0, 2, 2, 1), (4, 2, 1, 3), (1, 5, 3, 1)]
    assert (board.obstacles, board.checkpoints, board.label(1)) == (((0, 0),), ((4, 0),), "C")
    assert (part(room, "Piece_2"), part(room, "Piece_3")) == (barrel.parent, copy)
    assert where(barrel) == pytest.approx(stood, abs=0.01)
    assert room.puzzle.entry["board"]["pieces"][1]["note"] == "bus"


def test_the_exit_and_the_target_move(room_with):
    room = room_with("klotski")
    shift(part(room, "Target"), -1, 3)
    ops.read_board()
    assert room.puzzle.board.target == (3, 5)
    room = room_with("gridlock")
    shift(part(room, "Exit"), -6)
    ops.read_board()
    assert room.puzzle.board.exit == ("left", 2)
    shift(part(room, "Piece_1"), 1, 1)
    ops.read_board()
    assert room.puzzle.board.exit == ("left", 3)
    shift(part(room, "Exit"), 2, -4)
    with pytest.raises(RuntimeError, match="not in the lane"):
        ops.read_board()


@pytest.mark.parametrize(
    ("mishap", "cause", "culprits"),
    [
        (
            lambda room: shift(part(room, "Piece_2"), -2),
            "B overlaps piece A at row 3, column 2",
            ["Piece_1", "Piece_2"],
        ),
        (lambda room: shift(part(room, "Piece_3"), -1), "C is off the board", ["Piece_3"]),
        (lambda room: duplicate(part(room, "Exit")), "copy of the exit", ["Exit", "Exit.001"]),
        (lambda room: setattr(part(room, "Piece_3"), "rotation_euler", (0, 1.5, 0)), "lie flat", ["Piece_3"]),
        (lambda room: delete(part(room, "Piece_1")), "hero, piece A, cannot be removed", []),
        (lambda room: delete(part(room, "Board")), "press Rebuild", []),
    ],
)
def test_a_board_that_cannot_be_is_named_and_rebuild_restores_it(room_with, mishap, cause, culprits):
    room = room_with("gridlock")
    text = room.text
    mishap(room)
    assert cause in difference(room)
    with pytest.raises(RuntimeError, match=cause):
        ops.read_board()
    assert sorted(obj.name.partition("_")[2] for obj in bpy.context.selected_objects) == culprits
    with pytest.raises(RuntimeError, match="Rebuild first"):
        ops.edit(edit="add obstacle")
    ops.rebuild()
    assert room.text == text
    assert_in_step(room)


def test_a_nudge_snaps_back_and_is_no_edit(room_with):
    room = room_with("gridlock")
    assert not difference(room)
    shift(part(room, "Piece_2"), 0.3, -0.3)
    assert "Piece_2 is out of place" in difference(room)
    ops.read_board()
    assert room.puzzle.seed == "old"
    assert_in_step(room)


def test_a_keyed_piece_is_not_misread(room_with):
    room = room_with("gridlock")
    shift(part(room, "Piece_2"), 0, 1).keyframe_insert("location")
    assert not difference(room)
    with pytest.raises(RuntimeError, match="Piece_2 has animation keys"):
        ops.read_board()


def test_a_studio_kit_reads_the_same(room_with):
    panel().kit = bpy.data.collections.new("Kit")
    bpy.ops.mesh.primitive_cone_add(location=(5, 5, 5), scale=(3, 1, 2))
    bpy.context.object.name = "car"
    panel().kit.objects.link(bpy.context.object)
    room = room_with("gridlock")
    shift(duplicate(part(room, "Piece_2")), 2)
    ops.read_board()
    assert room.puzzle.board.start[3] == (5, 1)


def test_snakes_and_arrows_are_moved_turned_copied_and_deleted(room_with):
    room = room_with("clear")
    head = part(room, "Piece_2")
    barrel = dress(part(room, "Piece_2_Link_1"))
    shift(duplicate(head), 0, 3)  # without its body
    shift(duplicate(head, *head.children), 3, 2)
    head.rotation_euler.z += pi - 0.3
    part(room, "Piece_3").rotation_euler.z += pi
    delete(part(room, "Piece_1"))
    ops.read_board()
    assert_in_step(room)
    assert [([cell[:2] for cell in each.cells], each.direction) for each in room.puzzle.board.pieces] == [
        ([(2, 0), (3, 0), (4, 0)], "right"),  # the last piece has the index of the deleted one
        ([(5, 1), (5, 2), (4, 2), (3, 2)], "left"),
        ([(1, 6), (1, 5), (2, 5), (3, 5)], "right"),
        ([(4, 5), (4, 4), (5, 4), (6, 4)], "right"),
    ]
    assert barrel.parent == part(room, "Piece_2_Link_1")
    delete(part(room, "Piece_3"), part(room, "Piece_4_Link_1"))
    ops.read_board()
    assert_in_step(room)
    assert [len(each.cells) for each in room.puzzle.board.pieces] == [3, 4, 3]
    shift(part(room, "Piece_2_Link_2"), 1)
    with pytest.raises(RuntimeError, match="Piece 2 is torn"):
        ops.read_board()


def test_a_snake_is_edited_through_any_of_its_links(room_with):
    room = room_with("clear")
    activate(part(room, "Piece_2_Link_3"))
    barrel = dress(part(room, "Piece_2_Link_3"))
    for edit in ("shorten", "reverse", "lengthen down"):
        ops.edit(edit=edit)
        assert_in_step(room)
    assert room.puzzle.board.pieces[1].cells == ((3, 3, 0), (3, 2, 0), (2, 2, 0), (1, 2, 0))
    assert barrel.parent == part(room, "Piece_2")


def test_a_lattice_is_read_in_depth(room_with):
    room = room_with("clear", depth=4)
    shift(part(room, "Piece_3"), 0, 1, 1).rotation_euler = (0, pi / 2, 0)
    shift(part(room, "Piece_2"), 0, 2, 2).rotation_euler.x += pi / 2
    shift(part(room, "Obstacle_1"), 0, 0, 3)
    ops.read_board()
    assert_in_step(room)
    _, snake, block = room.puzzle.board.pieces
    assert (block.cells, block.direction) == (((3, 1, 0), (3, 1, 1), (3, 1, 2)), "in")
    assert (snake.cells[:2], room.puzzle.board.obstacles) == (((1, 4, 3), (1, 4, 2)), ((6, 6, 3),))


@pytest.mark.parametrize("with_body", [False, True])
def test_the_copy_of_a_snake_outlives_its_original(room_with, with_body):
    room = room_with("clear")
    head = part(room, "Piece_2")
    body = head.children if with_body else ()
    shift(duplicate(head, *body), 0, 3)
    delete(head)
    ops.read_board()
    assert_in_step(room)
    assert room.puzzle.board.pieces[1].cells == ((1, 6, 0), (1, 5, 0), (2, 5, 0), (3, 5, 0))
    assert not SceneIndex(bpy.context.scene).members(room).dressing


@pytest.mark.parametrize("meddling", [False, True])
def test_a_late_proof_never_undoes_what_the_artist_did_meanwhile(room_with, meddling):
    room = room_with("klotski")
    shift(part(room, "Piece_2"), 1)
    work = read_board(bpy.context, room)
    with Job(work.task) as job:
        results = job.wait()
    shift(part(room, "Piece_3"), 1 if meddling else 0)
    with pytest.raises(SceneError, match="changed meanwhile") if meddling else nullcontext():
        finished(work.applying(bpy.context, results))
    assert room.puzzle.board.start[1] == ((3, 1) if meddling else (4, 1))


def test_restyle_passes_over_a_room_whose_moves_are_unread():
    moved = typed_room("gridlock")
    other = typed_room("gridlock")
    piece = part(moved, "Piece_2")
    piece.location.x += 0.8
    placed = where(piece)
    panel().look.theme = "DUNGEON"
    ops.restyle(scope="ALL")
    assert (where(piece), moved.look.theme, other.look.theme) == (placed, "laboratory", "dungeon")


def test_a_large_room_is_edited_in_a_worker_and_only_the_changed_pieces_are_touched(room_with, monkeypatch):
    monkeypatch.setattr(scene_index, "LARGE_RECORD", 0)
    room = room_with("clear")
    snake, last = part(room, "Piece_2"), part(room, "Piece_3")
    bpy.context.view_layer.objects.active = part(room, "Piece_1")
    assert background.run(bpy.context, "Edit", edits.edit(bpy.context, room, "remove")) is None
    assert finish().message == "Edited: par 2"
    assert_in_step(room)
    assert (part(room, "Piece_1"), part(room, "Piece_2")) == (last, snake)
