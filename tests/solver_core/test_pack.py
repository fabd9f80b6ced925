import json

import pytest

import puzzle_rooms
from puzzle_rooms import Pack, Puzzle, PuzzleError, Verdict
from puzzle_rooms.solver_core.files import replacing
from puzzle_rooms.solver_core.packs import pack as pack_module
from puzzle_rooms.solver_core.packs.pack import with_unique_ids
from puzzle_rooms.solver_core.packs.verify import verify

DOOR = {"mode": "classic", "board": {"start": [1, 1], "goal": [0, 0], "switches": [[0], [1], [1]]}}


def text_of(*puzzles, **keys):
    return json.dumps({"format": "puzzle-rooms", "version": 1, "puzzles": puzzles} | keys)


def test_notes_at_every_level_survive_verify():
    entry = DOOR | {"id": "Tür \ud800", "wing": "east", "verdict": {"tested_by": "QA"}}
    entry["board"] = entry["board"] | {"art": [1]}
    pack = Pack.parse(text_of(entry, game="Vault"))
    again = json.loads(Pack([result.puzzle for result in verify(pack.puzzles)], pack.notes).text().encode())
    [after] = again["puzzles"]
    assert after | {"verdict": entry["verdict"]} == entry and again["game"] == "Vault"
    assert (after["verdict"]["par"], after["verdict"]["tested_by"]) == (2, "QA")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    (tmp_path / "pack.json").write_text(f"\r\n{text_of(DOOR | {'mode': 'Classic '})}\r\n", encoding)
    assert puzzle_rooms.read_pack(tmp_path / "pack.json").puzzles[0].board.start == (1, 1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ", "empty"),
        (text_of(DOOR)[:-3], "not valid JSON"),
        ("[1]", "not a pack"),
        (text_of(), "no puzzle"),
        (text_of(DOOR, version=3), "version 3"),
        (text_of(DOOR, note=json.loads("[" * 80 + "]" * 80)), "nested"),
        ("[" * 100_000, "nested"),
        ("1" * 5000, "digits"),
        (text_of(*[0] * 100_001), "100,000"),
        (text_of(DOOR, DOOR | {"id": "cellar", "verdict": 3}), r"puzzle 2 \(cellar\): verdict must be"),
        (text_of(DOOR | {"board": DOOR["board"] | {"switches": [[0], [1, 1]]}}), "switch B lists an index twice"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_input_is_named(text, words):
    with pytest.raises(PuzzleError, match=words):
        Pack.parse(text)


def test_the_size_limit_holds_both_ways(tmp_path, monkeypatch):
    path = tmp_path / "pack.json"
    pack = Pack.parse(text_of(DOOR))
    pack.write(path)
    monkeypatch.setattr(pack_module, "MAX_BYTES", 50)
    for action in (Pack.read, pack.write):
        with pytest.raises(PuzzleError, match="larger than"):
            action(path)


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path):
    path = tmp_path / "pack.json"
    path.write_text("earlier work")
    with pytest.raises(PuzzleError, match="No space"), replacing(path) as scratch:
        scratch.write_text("half")
        raise OSError(28, "No space left on device")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier work"]


def test_new_ids_never_take_a_typed_one():
    pack = Pack.parse(text_of(DOOR, DOOR | {"id": "classic-1"}, DOOR | {"id": "a"}, DOOR | {"id": "a"}))
    assert [puzzle.id for puzzle in with_unique_ids(pack.puzzles)] == ["classic-1_2", "classic-1", "a", "a_2"]


@pytest.mark.parametrize(
    ("claim", "wrong"),
    [
        ({"par": 2, "solution_count": "2", "solution": [2, 0]}, False),
        ({"solution_count": 2}, False),
        ({"solvable": None, "par": None}, False),
        ({"par": 1}, True),
        ({"unique": True}, True),
        ({"solution": [1, 2]}, True),
        ({"solution": [0, 1, 2, 2]}, True),
        ({"solution": "AB"}, True),
    ],
)
def test_stored_claims_are_checked(claim, wrong):
    [result] = verify(Pack.parse(text_of(DOOR | {"verdict": claim})).puzzles)
    assert bool(result.corrections) == wrong


def test_a_count_of_any_length_is_written_and_read():
    verdict = Verdict(True, 2, 10**5000, True, 1, (0, 1))
    assert Pack.parse(text_of(DOOR | {"verdict": verdict.to_json()})).puzzles[0].verdict == verdict


def tray(**changes):
    pieces = [dict(x=0, y=0, w=1, h=1, hero=True), dict(x=1, y=1, w=2, h=2) | changes.pop("piece", {})]
    return {"mode": "klotski", "board": dict(width=4, height=4, target=[3, 3], pieces=pieces) | changes}


@pytest.mark.parametrize(
    ("changes", "version"),
    [({}, 1), ({"counting": "paths"}, 2), ({"shape": "###./####/####/####"}, 2), ({"piece": {"shape": "#./##"}}, 2)],
)
def test_a_pack_has_the_lowest_version_that_holds_its_boards(changes, version):
    assert json.loads(Pack.parse(text_of(DOOR, tray(**changes), version=2)).text())["version"] == version


def test_an_older_rating_is_refreshed_with_a_note():
    [fresh] = verify([Puzzle.read(DOOR)])
    for older in ({"stars": 5}, {"challenge": 999}):
        [result] = verify([fresh.puzzle.with_keys(verdict=fresh.puzzle.entry["verdict"] | older)])
        assert (result.puzzle, result.problems, fresh.notes) == (fresh.puzzle, [], ())
        assert "refreshed" in result.notes[0]


def test_an_undecided_search_keeps_a_stored_proof_unless_it_is_refuted():
    [(proven, *_)] = verify([Puzzle.read(tray())])
    forged = proven.with_keys(verdict=proven.entry["verdict"] | {"par": 1})
    kept, dropped = verify([proven, forged], max_states=2)
    assert kept.puzzle == proven and "undecided" in kept.problems[0]
    assert dropped.puzzle.verdict.solvable is None


def test_keys_that_the_solver_ignores_are_named():
    typed = tray(obstacle=[[0, 1]], obstacles=[], exit={"side": "up"}, piece={"hero": False, "Hero": True})
    [result] = verify([Puzzle.read(typed)])
    assert result.notes == ("the solver ignores pieces.Hero, obstacle, exit in its board",) and not result.problems
