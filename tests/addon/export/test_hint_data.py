"""The hint data, read as the table's page describes it, agrees with `Session.hint`."""

import bpy
import pytest
from artist import generate
from exported import kinds, pack_of, record_of, run, save
from hint_games import BOARDS, pack_of_boards, sessions_astray

from puzzle_rooms.addon.engines.godot import GODOT
from puzzle_rooms.addon.export.formats.hints import RECORD_BYTES, hint_data
from puzzle_rooms.addon.layouts.modes import layout_of
from puzzle_rooms.addon.settings.look import Look
from puzzle_rooms.solver_core.interface.hint_data import MOST_POSITIONS
from puzzle_rooms.solver_core.interface.rules import Limits


def data_of(puzzle):
    table = layout_of(puzzle, Look()).table
    return table, *hint_data(table, table.rules.solve(table.board, Limits()).solution)


def distances_in(content):
    records = (int.from_bytes(content[at : at + 7], "little") for at in range(0, len(content), 7))
    return dict(divmod(record, 2**18) for record in records)


def key_of(values, record):
    factors = record["factors"]
    return sum(factor * record["weights"][values[at]] for at, factor in zip(factors[::2], factors[1::2])) % 2**38


@pytest.mark.parametrize("kind", ["gridlock", "klotski", "ordered", *list(BOARDS)[:7], "few positions"])
def test_each_position_has_the_moves_left_that_a_session_finds(kind):
    for puzzle in (pack_of_boards([kind]) if kind in BOARDS else pack_of(kind, count=3)).puzzles:
        table, record, content = data_of(puzzle)
        distances = distances_in(content)
        for session in sessions_astray(puzzle, 12):
            hint = session.hint()
            left = distances.get(key_of(table.values(session.position, session.played), record))
            goes_on = hint.move is not None and table.rules.count_moves(table.board, [*session.played[-1:], hint.move])
            is_free = bool(session.played) and goes_on == 1  # the hint continues the last move's path
            assert left == (None if hint.undo else hint.moves_left + int(is_free))


@pytest.mark.parametrize("name", ["cars", "twins", "no dead ends"])
def test_a_board_with_just_as_many_positions_as_fit_keeps_them_all(name, monkeypatch):
    [puzzle] = pack_of_boards([name]).puzzles
    whole = distances_in(data_of(puzzle)[2])
    limit = f"{type(data_of(puzzle)[0]).__module__}.MOST_POSITIONS"
    monkeypatch.setattr(limit, len(whole))
    assert distances_in(data_of(puzzle)[2]) == whole
    monkeypatch.setattr(limit, len(whole) - 1)
    assert 0 < len(distances_in(data_of(puzzle)[2])) < len(whole)


def test_the_largest_file_is_under_two_megabytes():
    assert len(GODOT.runtime.pack_hints(bytes(MOST_POSITIONS * RECORD_BYTES))) < 2_000_000


def test_a_lost_file_is_written_again_and_is_no_leftover(tmp_path):
    pack = pack_of_boards(["cars", "lights"])
    run(pack, tmp_path, engine="godot")
    assert [path.name for path in tmp_path.glob("*.tres")] == ["cars.tres"]
    assert "cars.tres" in record_of(tmp_path / "cars.json")["files"]
    (tmp_path / "cars.tres").unlink()
    assert kinds(run(pack, tmp_path, engine="godot")) == {"cars": "exported", "lights": "unchanged"}
    assert (tmp_path / "cars.tres").is_file()


def test_a_mirrored_room_has_the_hints_of_its_board(tmp_path):
    [room] = generate("GRIDLOCK")
    _, record, content = data_of(room.puzzle)
    stem = room.puzzle.id
    room.root.scale.x = -1
    bpy.context.view_layer.update()
    run(save(tmp_path / "level.blend"), tmp_path, engine="unity", candidates=True)
    assert record_of(tmp_path / f"{stem}.json")["table"]["hints"] == record
    assert (tmp_path / f"{stem}.bytes").read_bytes() == content
