"""Files of every format version open whole. Never change what is in tests/stored; add a folder for a new version."""

from pathlib import Path

import bpy
import pytest
from artist import choose, ids, ops, part, rooms, where

import puzzle_rooms
from puzzle_rooms.addon.rooms.board_scan import BoardScan
from puzzle_rooms.addon.rooms.protection import protection
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.solver_core.packs.verify import verify

STORED = Path(__file__).parents[1] / "stored" / "version-1"


@pytest.fixture
def by_mode():
    bpy.ops.wm.open_mainfile(filepath=str(STORED / "rooms.blend"))
    return {room.puzzle.mode.name: room for room in rooms()}


def test_the_pack_is_proven_built_and_written_as_it_was():
    pack = puzzle_rooms.read_pack(STORED / "pack.json")
    assert [result.problems for result in verify(pack.puzzles)] == [[]] * 7
    assert pack.text() == (STORED / "pack.json").read_text("utf-8")
    ops.import_pack(filepath=str(STORED / "pack.json"))
    assert [(room.puzzle.board, room.puzzle.entry["wing"], room.pack.notes) for room in rooms()] == [
        (puzzle.board, "east", {"game": "Vault"}) for puzzle in pack.puzzles
    ]


def test_the_blend_remembers_its_puzzles_and_the_artists_work(by_mode):
    scene_index, pack = SceneIndex(bpy.context.scene), puzzle_rooms.read_pack(STORED / "pack.json")
    assert [(room.puzzle.id, room.puzzle.verdict) for room in rooms()] == [(p.id, p.verdict) for p in pack.puzzles]
    assert {mode: protection(room, scene_index) for mode, room in by_mode.items()} == {
        "classic": "it is dressed",
        "ordered": "it is marked Keep",
        "lights_out": "it was edited",
        "trilight": "",
        "gridlock": "it is animated",
        "klotski": "",
        "clear": "it was renamed",
    }
    assert (by_mode["klotski"].look.theme, by_mode["trilight"].look.grids_on) == ("dungeon", "floor")
    assert [BoardScan(room, scene_index).difference().words for room in rooms()] == [""] * 7
    assert bpy.context.scene.puzzle_rooms.mode == "CLEAR" and bpy.context.scene.puzzle_rooms.clear.depth == 3


def test_its_rooms_play_and_reroll(by_mode):
    fitted = [bpy.data.objects["Barrel"], part(by_mode["classic"], "Lever_B")]
    places, names = list(map(where, fitted)), ids()
    for room in by_mode.values():
        choose(room)
        board = room.puzzle.board
        assert ops.play() == ops.reroll() == {"FINISHED"} and room.puzzle.board != board
    assert (list(map(where, fitted)), ids()) == (places, names)
    assert not bpy.data.actions
