import json
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzle_rooms
from puzzle_rooms import MODES, Pack, Puzzle, PuzzleError, board_text, read_text, solve
from puzzle_rooms.solver_core.packs.listing import Entry
from puzzle_rooms.solver_core.packs.verify import verify

CARD = "..B...\n..B..O\nXXB..O\n.....O\n.AAA..\n....x.\n"
TRAY = "bHHc\nbHHc\n.dd.\ne..f\n"
LINE = "ooBooooo" + "BoooAABooo" + "oooooooooxoooooCCo"
CARS = "car,orientation,col,row,length\nX,H,1,3,2\nAB,V,3,2,2\n"
LEVERS = "O x O O\nA: 12\nB: 23\nC: 4\n"
SAMPLES = {
    "card": (CARD, dict(mode="gridlock")),
    "tray": (TRAY, dict(mode="klotski")),
    "database": (f"02 {LINE} 99\n{LINE}\n", {}),
    "cars": (CARS, dict(board_size="6x6")),
    "levers": (LEVERS + "\nA: 1, 2\nB: 2, 3\n", {}),
    "lights": (".#.\n###\n.#.\n\n##\n#.\n", {}),
    "trilight": ("020\n222\n020\n", {}),
}
HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "bom and margins": lambda text: "\ufeff\n\n" + "".join(f" \t{line}  \n" for line in text.splitlines()),
    "semicolons": lambda text: text.replace(",", ";"),
    "comments": lambda text: f"# my boards\n\n{text}// the end",
}


def one(text, **options):
    [puzzle] = read_text(text, **options).puzzles
    return puzzle


def moves(puzzle):
    return [puzzle.mode.rules.name_move(puzzle.board, move) for move in solve(puzzle).solution]


def test_a_card_keeps_its_letters():
    puzzle = one(CARD, mode="gridlock")
    assert [piece.label for piece in puzzle.board.pieces] == list("ABOX") and puzzle.board.obstacles == ((4, 5),)
    assert moves(puzzle)[-1].startswith("X right") and {move[0] for move in moves(puzzle)} == set("ABOX")


def test_klotski_has_the_largest_block_go_to_the_bottom_centre_unless_told():
    board = one(TRAY, mode="klotski").board
    assert (board.label(board.hero), board.target) == ("H", (1, 2))
    board = one(TRAY.replace("\n", "/"), mode="klotski", hero="D", target="r1c3").board
    assert (board.label(board.hero), board.target) == ("d", (2, 0))
    assert one(TRAY + "target: R3C1", mode="klotski", target="r1c3").board.target == (0, 2)


def test_a_database_line_claims_its_par():
    assert one(f"7\t{LINE}\t99").entry["verdict"] == {"par": 7, "cluster_size": 99}
    assert one(CARD.replace("\n", "")).board == one(CARD, mode="gridlock").board


def test_a_car_list_takes_its_size_from_its_name(tmp_path):
    (tmp_path / "level_7x5.csv").write_text("sep=,\n" + CARS.replace("2\n", "2\n,,,,\n"))
    [puzzle] = puzzle_rooms.read_pack(tmp_path / "level_7x5.csv").puzzles
    assert (puzzle.board.width, puzzle.board.height, moves(puzzle)[-1]) == (7, 5, "X right 5")


@pytest.mark.parametrize(
    ("text", "start", "switches"),
    [
        (LEVERS, (1, 0, 1, 1), ((0, 1), (1, 2), (3,))),
        ("b: 2 3\n\nc: -\na:1", (1, 1, 1), ((0,), (1, 2), ())),
        ("A: 123\nB: 1, 2", (1, 1, 1), ((0, 1, 2), (0, 1))),
        ("A: 1 10\nB: 12", (1,) * 12, ((0, 9), (11,))),
        ("OOOOOOOOOOOx\n\nA: 12", (1,) * 11 + (0,), ((11,),)),
    ],
)
def test_lever_tables(text, start, switches):
    board = one(text).board
    assert (board.start, board.switches, set(board.goal)) == (start, switches, {0})


def test_light_grids_and_their_goals():
    assert one("10\n01", mode="lights_out").board.start == (1, 0, 0, 1)
    assert one("#.\n.o", mode="trilight", goal="all_lit").entry["board"] == dict(
        width=2, height=2, start=[2, 0, 0, 1], goal=[2] * 4
    )
    assert one("#.\n..", goal=".#/##").board.goal == (0, 1, 1, 1)


def test_mode_settles_only_what_is_open():
    pack = read_text(f"{TRAY}\n{LEVERS}\n{LINE}\n\nid: Cellar\n#.\n..", mode="klotski")
    assert [each.mode.name for each in pack.puzzles] == ["klotski", "classic", "gridlock", "lights_out"]
    assert pack.puzzles[-1].id == "Cellar"


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("name", SAMPLES)
def test_an_ordinary_variation_changes_nothing(name, habit):
    text, options = SAMPLES[name]
    assert read_text(HABITS[habit](text), **options) == read_text(text, **options)


@pytest.mark.parametrize(
    ("text", "mode", "words"),
    [
        (CARD, None, "Gridlock or Klotski; give --mode"),
        ("01\n11", None, "Lights Out or Trilight; give --mode"),
        ("0,2,0\n\n2,2,2\n0,2,0", None, "line 1 stands alone"),
        ("0.0,2.0\n2.0,2.0", None, "line 1 has 0.0, which could be a number or cells"),
        ("AB\nAB\n..", "klotski", "B is as large as A; give --hero"),
        ("AA.\n...", "klotski", "--target r2c1 or r2c2"),
        (CARD.replace("A", "D").replace("X", "x"), "gridlock", "small x is a wall.*--hero"),
        (LINE.upper(), None, "small o"),
        (LINE[1:], None, "35 cells"),
        (CARS, None, "--board-size"),
        ("A: 1 2\nB: 12", None, "line 2 has 12, which could be laser 12 or lasers 1 and 2"),
        ("A: 1\nC: 2", None, "no lever B"),
        ("O O\nA: 13", None, "line 2 has laser 3"),
        ("##\n.#\n\n#.\n...", "lights_out", r"puzzle 2 \(line 4\): line 5 has a row of 3"),
        ("02\n20", "lights_out", "has a '2'"),
        ("#.\n..\nhero: A", None, "takes no hero"),
        ("A.\nA.", "gridlock", "cannot slide right"),
        ("A.\n" + "..\n" * 16, "gridlock", "limit is 16x16"),
        ("#/.\n" * 100_001, None, "100,000"),
        ("Dear Sam,\nhere are the levels", None, "does not start a pack"),
        ("Card 12 (easy)\n" + CARD, "gridlock", "line 1 .* start a title with //"),
        ("// mine\n{}", None, "not valid JSON"),
        ("#.\n" * 15_000, None, "line 14001 is past the limit"),
        ("// nothing", None, "no puzzle"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_open_or_wrong_is_named(text, mode, words):
    with pytest.raises(PuzzleError, match=words):
        read_text(text, mode=mode)


@cache
def generated():
    extras = [
        ("gridlock", dict(exit_side="up", obstacles=2, checkpoints=1, par_max=6)),
        ("classic", dict(states=12, switches=28, goal="all_on", start="mixed")),
        ("trilight", dict(pattern="#../.#.")),
        ("ordered", dict(traps="require")),
        ("lights_out", dict(shape="heart", width=9, height=7, goal="all_lit")),
        ("trilight", dict(shape=".##/###/##.", goal="pattern", pattern=".#./.#./#..")),
        ("gridlock", dict(shape="###../#####/#####/#####/#####", par_max=6)),
        ("klotski", dict(shape=".###/####/####/####", bent_pieces=1, counting="paths", par_max=6)),
        ("clear", dict(shape="###/###/###|.../.#./...")),
        ("clear", dict(width=4, height=4, depth=3, snake_ratio=0.5, obstacles=3)),
    ]
    asked = [(mode, dict(preset="first")) for mode in MODES] + extras
    return [puzzle_rooms.generate(mode, seed="copy", **settings) for mode, settings in asked]


def as_shown(board):
    """A piece without a label of its own is typed with the letter that it shows."""
    if not hasattr(board, "label"):
        return board
    return replace(board, pieces=tuple(replace(piece, label=board.label(at)) for at, piece in enumerate(board.pieces)))


def test_a_copied_board_reads_back():
    for puzzle in generated():
        text = board_text(puzzle)
        assert (one(text).mode, one(text).board) == (puzzle.mode, as_shown(puzzle.board)) and "{" not in text
    assert len(read_text("\n".join(map(board_text, generated()))).puzzles) == len(generated())


@given(st.lists(st.text("ABXaxo.:/ 1é", max_size=3), min_size=1, max_size=30), st.sampled_from([1, 6, 16]))
def test_any_labels_read_back(labels, width):
    pieces = [dict(x=at % width, y=at // width, w=1, h=1, hero=not at, label=label) for at, label in enumerate(labels)]
    board = dict(width=width, height=1 + (len(labels) - 1) // width, pieces=pieces, target=[0, 0])
    try:
        puzzle = Puzzle.read({"mode": "klotski", "board": board})
    except PuzzleError:
        return
    assert as_shown(one(board_text(puzzle)).board) == as_shown(puzzle.board)


SCRAPS = [
    *"\n\n /,:-#.xoAXB0129²é\0",
    "10",
    "r1c1",
    "r99c1l2",
    "hero: ",
    "goal: ",
    "shape: ",
    ">",
    "# note",
    "6",
    "size: 9x9",
    "mode: ",
    *MODES,
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 20) | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@given(st.data())
def test_a_damaged_notation_is_refused_or_reads_back(data):
    texts = [*SAMPLES.values(), *((board_text(puzzle), {}) for puzzle in generated())]
    text, options = data.draw(st.sampled_from(texts))
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        length = data.draw(st.sampled_from([0, 1, 1, 2, 7, 99]))
        text = text[:at] + data.draw(st.sampled_from(["", *SCRAPS]) | st.text(max_size=2)) + text[at + length :]
    try:
        pack = read_text(text, **options | data.draw(st.sampled_from([{}, *({"mode": mode} for mode in MODES)])))
    except PuzzleError:
        return
    for puzzle in pack.puzzles:
        assert as_shown(one(board_text(puzzle)).board) == as_shown(puzzle.board)


@given(st.data())
def test_a_damaged_pack_raises_only_puzzle_errors(data):

    pack = json.loads(Pack([data.draw(st.sampled_from(generated()))]).text())
    places = [(pack, key) for key in pack]
    for holder, key in places:
        if isinstance(inner := holder[key], dict | list):
            places += [(inner, each) for each in (inner if isinstance(inner, dict) else range(min(2, len(inner))))]
    holder, key = data.draw(st.sampled_from(places))
    holder[key] = data.draw(JSON)
    with suppress(PuzzleError):
        [puzzle] = read_text(json.dumps(pack)).puzzles
        [result] = verify([puzzle], max_states=2000)
        assert Entry.of("any", puzzle, result.problems).puzzle.board == puzzle.board
        puzzle.reroll_settings()


def test_the_samples_of_the_manual_are_solvable():
    page = (Path(__file__).parents[2] / "docs/reference/notations.md").read_text("utf-8")
    puzzles = [each for text in re.findall(r"```text\n(.*?)```", page, re.DOTALL) for each in read_text(text).puzzles]
    assert {puzzle.mode.name for puzzle in puzzles} == set(MODES)
    assert [result.problems for result in verify(puzzles) if result.problems] == []
