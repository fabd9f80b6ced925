"""Pins and offers in a scene."""

import bpy
import pytest
from artist import CLICK, dress, finish, ops, panel, part, rooms, start_in_worker, where
from typed_rooms import typed_room

import puzzle_rooms
from puzzle_rooms.addon.editing.steering import find_offers
from puzzle_rooms.addon.jobs import background, generating
from puzzle_rooms.addon.rooms.changes.board_scan import BoardScan
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.addon.window import viewport
from puzzle_rooms.addon.window.offers import ListedOffers
from puzzle_rooms.addon.window.steering_overlay import marks_of


def scan():
    return BoardScan(rooms()[0], SceneIndex(bpy.context.scene))


def pin(room, *indices):
    role = room.puzzle.mode.parts.steering.role
    objects = [part(room, scan().by_role[role, index].name) for index in indices]
    viewport.select(bpy.context, objects)
    ops.pin(*CLICK)
    return objects


@pytest.mark.parametrize("mode", puzzle_rooms.MODES)
def test_pinned_parts_keep_their_place_mesh_and_dressing_through_offers_and_rerolls(mode, monkeypatch):
    monkeypatch.setattr(generating, "fresh_seed", iter("ab").__next__)
    room = typed_room(mode)
    [obj] = pin(room, 5 if mode == "clear" else 3)
    barrel = dress(obj)
    before = where(barrel), obj.data.name, obj.name
    boards = [room.puzzle.board]
    for step in (lambda: ops.harder() and ops.take_offer(), ops.reroll, ops.reroll):
        step()
        assert (where(barrel), obj.data.name, obj.name) == before and barrel.parent == obj
        assert room.is_proven and len(room.puzzle.pinned) == 1 and not scan().difference().words
        assert room.puzzle.board not in boards
        boards.append(room.puzzle.board)


def test_a_room_stays_selected_when_a_reroll_removes_its_active_piece():
    room = typed_room("gridlock")
    last = len(room.puzzle.board.pieces) - 1
    viewport.select(bpy.context, [part(room, scan().by_role["piece", last].name)])
    panel().mode = "CLASSIC"
    ops.use_settings()
    assert viewport.active_room(bpy.context) == room


def test_an_offer_is_shown_and_taken_as_one_undo_step():
    room = typed_room("gridlock")
    pin(room, 1)
    text = room.text
    ops.easier()
    offer = ListedOffers.of(room).offers[1]
    marks = marks_of(room, SceneIndex(bpy.context.scene), offer.tweak)
    assert room.text == text and len(marks.pins) == 1 and marks.before
    ops.take_offer(*CLICK, index=1)
    assert room.puzzle.board == offer.puzzle.board
    with pytest.raises(RuntimeError, match="no offers"):
        ops.take_offer()
    bpy.ops.ed.undo()
    assert rooms()[0].text == text


def test_offers_come_from_a_worker_and_can_be_cancelled():
    room = typed_room("klotski")
    start_in_worker(find_offers(bpy.context, room, harder=True))
    background.cancel()
    assert finish().message == "Cancelled" and not ListedOffers.of(room)
    start_in_worker(find_offers(bpy.context, room, harder=True))
    assert "harder board" in finish().message and ListedOffers.of(room).offers


def test_it_is_said_when_there_is_no_offer_and_unpin_brings_them_back():
    room = typed_room("classic")
    pin(room, *range(5))
    ops.easier()
    assert background.BackgroundState.get().outcome.message.startswith("Found no easier board")
    ops.unpin(scope="ALL")
    ops.easier()
    assert ListedOffers.of(room) and not room.puzzle.pinned


def test_a_new_puzzle_selects_the_pin_that_is_in_the_way_and_fills_in_around_the_rest():
    room = typed_room(
        "gridlock", "mode: gridlock\nBB....\n......\nAA..CC\n......\n......\n......\nhero: A\nexit: right 3"
    )
    pin(room, 0, 1, 2)
    drawn = room.puzzle.board
    panel().mode = "GRIDLOCK"
    panel().seed = "fill"
    panel().write({"par_target": 6})
    with pytest.raises(RuntimeError, match="release the green"):
        ops.use_settings()
    assert room.puzzle.board == drawn
    ops.unpin()
    ops.use_settings()
    assert room.puzzle.verdict.par == 6
    assert {piece for piece in drawn.pieces if piece.label != "C"} < set(room.puzzle.board.pieces)


def test_pin_needs_a_selected_part():
    typed_room("lights_out")
    with pytest.raises(RuntimeError, match="Select a cell"):
        ops.pin()
