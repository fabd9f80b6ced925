"""Testers' logs, from their files to the rooms that they are about."""

import json

import bpy
import pytest
from exported import pack_of, record_of, run

from puzzle_rooms.addon.export.formats.table import fingerprint_of
from puzzle_rooms.addon.layouts.modes import layout_of
from puzzle_rooms.addon.rooms.scene_index import SceneIndex
from puzzle_rooms.addon.settings.look import Look
from puzzle_rooms.addon.window.testers import count_logs, visits_to
from puzzle_rooms.solver_core.play.logs import visits_in_words

ops = bpy.ops.puzzle_rooms


def write_log(path, fingerprint, **counts):
    visit = {"fingerprint": fingerprint, "seconds": 60, "moves": 4, "hints": 1, "solved": True} | counts
    path.write_text(json.dumps({"format": "puzzle-rooms-log", "version": 1, "rooms": {"old name": visit}}))


@pytest.fixture
def room():
    bpy.context.scene.puzzle_rooms.seed = "s"
    ops.generate()
    return SceneIndex(bpy.context.scene).rooms[0]


def fingerprint(room):
    return fingerprint_of(room.puzzle, layout_of(room.puzzle, room.look))


def test_a_room_knows_the_fingerprint_of_its_exported_table(tmp_path):
    pack = pack_of("ordered", "klotski", "clear")
    run(pack, tmp_path)
    for puzzle in pack.puzzles:
        exported = record_of(tmp_path / f"{puzzle.id}.json")["table"]["fingerprint"]
        assert fingerprint_of(puzzle, layout_of(puzzle, Look())) == exported


def test_each_playthrough_counts_once_and_only_for_the_board_that_was_played(room, tmp_path):
    scene = bpy.context.scene
    write_log(tmp_path / "log-0000000a.json", fingerprint(room), seconds=5, solved=False)
    write_log(tmp_path / "log-0000000a (1).json", fingerprint(room), seconds=70)
    write_log(tmp_path / "log-0000000b.json", fingerprint(room), seconds=90)
    write_log(tmp_path / "log-0000000c.json", fingerprint(room), seconds=1, assisted=True)
    write_log(tmp_path / "log-0000000d.json", "another board")
    ops.load_logs(directory=str(tmp_path))
    ops.load_logs(directory=str(tmp_path), files=[{"name": "log-0000000a.json"}])
    assert visits_in_words(visits_to(scene, room.puzzle)).startswith("2 of 3 testers solved it, in 1:20")
    ops.reroll()
    assert visits_to(scene, room.puzzle) == []
    ops.forget_logs()
    assert count_logs(scene) == 0


@pytest.mark.parametrize("damage", [{"seconds": float("nan")}, {"moves": -1}, {"solved": "yes"}])
def test_one_bad_log_is_named_and_none_is_loaded(room, tmp_path, damage):
    write_log(tmp_path / "log-0000000a.json", fingerprint(room))
    write_log(tmp_path / "log-0000000b.json", fingerprint(room), **damage)
    with pytest.raises(RuntimeError, match=f"log-0000000b.json: room 'old name': {next(iter(damage))} must be"):
        ops.load_logs(directory=str(tmp_path))
    assert count_logs(bpy.context.scene) == 0
