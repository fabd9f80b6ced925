"""Boards made from nothing, and the shapes and bent pieces that they take."""

from math import pi

import bpy
import pytest
from artist import CLICK, choose, generate, ids, ops, panel, part, rooms
from mathutils import Vector
from typed_rooms import typed_room

from puzzle_rooms.addon.editing.board_pointer import BoardPointer
from puzzle_rooms.addon.layouts.modes import layout_of
from puzzle_rooms.addon.play.play_mode import PlayMode
from puzzle_rooms.addon.play.pointer import Pointer
from puzzle_rooms.addon.window.viewport import Ray
from puzzle_rooms.solver_core.modes import MODES


def blank(mode, **settings):
    panel().look.shell = False
    panel().mode = mode.upper()
    panel().write(settings)
    bpy.ops.ed.undo_push()
    ops.blank_board(*CLICK)
    return rooms()[-1]


def draw(brush, cells):
    ops.draw(*CLICK, brush=brush, cells=cells)
    return rooms()[-1].puzzle.board


@pytest.mark.parametrize("mode", MODES)
def test_a_blank_board_is_a_proven_and_protected_room_of_the_panels_shape(mode):
    shape = {"shape": "cross", "width": 6, "height": 6} if "shape" in MODES[mode].settings.declared() else {}
    room = blank(mode, **shape)
    ops.discard()
    assert ids() == [f"{mode}-blank"] and room.is_proven
    assert not shape or room.puzzle.board.grid == panel().read()[0].grid


def test_drags_draw_cars_and_the_verdict_follows_each_as_one_undo_step():
    assert blank("gridlock").puzzle.verdict.par == 1
    car = draw("PIECE", "r2c4 r4c5").pieces[1]  # a crooked drag
    assert (car.x, car.y, car.w, car.h) == (3, 1, 1, 3) and rooms()[0].puzzle.verdict.par == 2
    assert draw("OBSTACLE", "r3c6").obstacles == ((5, 2),) and rooms()[0].puzzle.verdict.solvable is False
    bpy.ops.ed.undo()
    assert rooms()[0].puzzle.verdict.par == 2
    assert len(draw("PIECE", "r3c4").pieces) == 1
    assert draw("HERO", "r5c1 r5c3").exit == ("right", 4)


def test_a_drag_cuts_holes_and_one_from_a_hole_fills_them():
    blank("klotski")
    assert draw("HOLE", "r1c1 r3c1").shape == ".###/.###/.###/####/####"
    assert draw("HOLE", "r3c1 r2c1").shape == ".###/####/####/####/####"
    assert draw("TARGET", "r4c3").target == (2, 3)


def test_clears_pieces_point_the_way_that_they_were_drawn():
    blank("clear", depth=3)
    block = draw("PIECE", "r3c3l2 r3c1l2").pieces[-1]
    assert (block.cells, block.direction) == (((0, 2, 1), (1, 2, 1), (2, 2, 1)), "left")
    snake = draw("SNAKE", "r5c1 r5c4 r5c2 r4c2").pieces[-1]  # going back takes cells off
    assert (snake.cells, snake.direction, snake.snake) == (((0, 4, 0), (1, 4, 0), (1, 3, 0)), "up", True)


def test_a_drag_darkens_lights():
    blank("lights_out", width=3, height=2)
    assert draw("LIGHT", "r1c1 r1c2").start == (0, 0, 1, 1, 1, 1)


@pytest.mark.parametrize(
    ("brush", "cells", "cause"),
    [
        ("PIECE", "r1c1 r1c3", "overlaps piece A"),
        ("PIECE", "r1c2", "needs at least one piece"),
        ("HOLE", "r1c1 r1c2", "on the hole at row 1, column 2"),
        ("SNAKE", "r3c1 r3c2", "no snake to draw"),
        ("PIECE", "r9c1", "off the board"),
        ("PIECE", "a1", "written as r2c3"),
        ("PIECE", "", "name the cells"),
    ],
)
def test_a_stroke_that_cannot_be_names_the_cause_and_changes_nothing(brush, cells, cause):
    text = blank("klotski").text
    with pytest.raises(RuntimeError, match=cause):
        draw(brush, cells)
    assert rooms()[0].text == text


def ray_to(room, x, y, slant=0):
    bpy.context.view_layer.update()
    matrix = part(room, "Board").matrix_world
    point = matrix @ Vector(layout_of(room.puzzle, room.look).at(x, y))
    way = matrix.to_3x3() @ Vector((0, slant, -1))
    return Ray(point - way, way.normalized())


def test_the_pointer_finds_cells_in_a_turned_room_and_a_click_means_the_piece_in_sight():
    room = blank("klotski")
    draw("PIECE", "r5c1")
    room.root.location = (40, 7, 2)
    room.root.rotation_euler.z = 2
    bpy.context.view_layer.update()
    pointer = BoardPointer(bpy.context, room, "piece", 0)
    assert pointer.press(bpy.context, ray_to(room, 3, 2))
    pointer.move(ray_to(room, 3, 9))
    assert pointer.result == ((3, 2, 0), (3, 3, 0), (3, 4, 0))
    assert pointer.press(bpy.context, ray_to(room, 0, 3.3, slant=2))
    assert pointer.stroke == ((0, 3, 0),) and pointer.result == ((0, 4, 0),)


@pytest.mark.parametrize(
    ("turn", "mirror", "shape"), [(0, 1, "#../###"), (pi, 1, "###/..#"), (0, -1, "..#/###"), (pi / 2, 1, ".#/.#/##")]
)
def test_read_board_keeps_a_bent_pieces_form(turn, mirror, shape):
    room = blank("klotski", width=7, height=7)
    draw("PIECE", "r4c1 r5c1 r5c3")
    obj = part(room, "Piece_2")
    obj.location.x += 0.85
    obj.rotation_euler.z = turn
    obj.scale.x = mirror
    ops.read_board()
    piece = room.puzzle.board.pieces[1]
    assert (piece.shape, piece.x) == (shape, 1 + (piece.w == 2))
    assert obj.scale[:] == (1, 1, 1) and obj.rotation_euler.z == 0


def test_read_board_refuses_a_piece_on_a_hole_but_not_one_around_it():
    room = blank("klotski", width=6, height=6)
    draw("PIECE", "r3c1 r4c1 r4c2")
    draw("HOLE", "r4c5")
    part(room, "Piece_2").location.x += 3 * 0.8
    with pytest.raises(RuntimeError, match="on the hole at row 4, column 5"):
        ops.read_board()
    part(room, "Piece_2").location.y -= 0.8
    ops.read_board()
    assert room.puzzle.board.pieces[1].cells() == [(3, 3), (3, 4), (4, 4)]


@pytest.mark.parametrize(("counting", "corner"), [("paths", (1, 4)), ("slides", (0, 4))])
def test_a_drag_turns_a_corner_only_where_paths_are_counted(counting, corner):
    room = blank("klotski", counting=counting)
    draw("PIECE", "r1c1")
    ops.play()
    session = (game := PlayMode.current().game).session
    pointer = Pointer()
    start = part(room, "Piece_2").location.copy()
    pointer.press(game, ray_to(room, 0, 0))
    pointer.move(game, ray_to(room, 1, 4))
    pointer.release()
    assert (session.position[1], session.move_count) == (corner, 1)
    session.undo()
    assert not session.played and part(room, "Piece_2").location == start


def test_suzanne_takes_one_click_and_has_two_white_eyes():
    bpy.ops.mesh.primitive_monkey_add()
    ops.generate_from_objects()
    board = rooms()[0].puzzle.board
    assert board.width == 24 and board.depth > 10 and board.filled_cells == len(board.grid.cells)
    eyes = {cell for piece in board.pieces if piece.colour >= "#fff" for cell in piece.cells}
    assert {(8, 6, 0), (15, 6, 0)} <= {(x, y, z // 3) for x, y, z in eyes} and len(eyes) < board.filled_cells / 10


def test_a_picture_a_painting_and_a_name_set_the_shape():
    panel().mode = "CLEAR"
    clear = panel().clear
    image = bpy.data.images.new("Logo", 3, 3, alpha=True)
    image.pixels = [value for alpha in (1, 1, 1, 1, 0, 0, 1, 0, 0) for value in (1, 0, 0, alpha)]
    ops.shape_from_image(image="Logo")
    assert (clear.shape, clear.width, clear.colours[:7]) == ("#../#../###", 3, "#ff0000")
    with pytest.raises(RuntimeError, match="ragged"):
        ops.set_shape(shape="##/#")
    with pytest.raises(RuntimeError, match="Cannot open the picture"):
        ops.shape_from_image(filepath="missing.png")
    ops.set_shape(shape="heart")
    assert (clear.shape, clear.colours) == ("heart", "")
    ops.paint_shape(width=4, height=3, cells=[[x >= y for x in range(32)] for y in range(32)])
    assert generate("clear")[0].puzzle.board.shape == "####/.###/..##"


def test_renaming_a_root_renames_the_room_but_copying_it_does_not():
    room = typed_room()
    room.root.name = "Crypt"
    bpy.context.view_layer.update()
    assert ids() == ["Crypt"] and room.is_proven and room.root.users_collection[0].name == "Crypt"
    choose(room)
    bpy.ops.object.duplicate()
    bpy.context.view_layer.update()
    assert ids() == ["Crypt", "Crypt"]


def test_a_root_that_was_renamed_in_version_1_keeps_its_id():
    room = typed_room()
    room.set_metadata(version=1)
    room.root.name = "Crypt"
    ops.reroll()
    ops.verify()
    assert ids() == ["classic-1"] and room.metadata.protected


def test_a_rooms_look_can_be_loaded():
    panel().look.theme = "TEMPLE"
    room = typed_room()
    panel().look.theme = "DUNGEON"
    panel().look.cell_size = 2
    ops.load_look()
    assert panel().read_style() == room.style and panel().look.theme == "TEMPLE"
