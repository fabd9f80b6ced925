"""Holes, bent pieces and counting by paths, from a typed board to play, analysis, editing and re-roll."""

import pytest

from puzzle_rooms import MODES, Puzzle, Session, analyse, generate, generate_batch
from puzzle_rooms.solver_core.errors import InputError
from puzzle_rooms.solver_core.interface.editing.editor import Focus
from puzzle_rooms.solver_core.interface.roles import Role
from puzzle_rooms.solver_core.interface.rules import Limits
from puzzle_rooms.solver_core.modes.sliding.board import Move
from puzzle_rooms.solver_core.packs.edited import edited

GRIDLOCK = MODES["gridlock"]
KLOTSKI = MODES["klotski"]
# A B . #    The hero stands in the crook of B, and the two have the same top-left corner. # is a hole.
# B B . .
# . . . .
HERO = dict(x=0, y=0, w=1, h=1, hero=True)
BENT = dict(x=0, y=0, w=2, h=2, shape=".#/##")
BOARD = dict(width=4, height=3, shape="###./####/####", pieces=[HERO, BENT], target=[3, 1], counting="paths")
CARS = dict(width=4, height=3, pieces=[dict(x=0, y=1, w=2, h=1, hero=True)], exit=dict(side="right", index=1))


def puzzle_of(board, mode="klotski"):
    return Puzzle.read({"mode": mode, "board": board})


def after(puzzle, edit, **focus):
    return edited(puzzle, puzzle.mode.parts.editor.change(puzzle.board, edit, Focus(**focus)))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (dict(pieces=[HERO, BENT | dict(shape=".#/#.")]), "piece 2 is torn"),
        (dict(pieces=[HERO, BENT | dict(shape=".#/.#")]), "piece 2 has an empty row or column.*1x2"),
        (dict(pieces=[HERO, BENT | dict(shape=".#/##/##")]), "piece 2: the shape is 2x3"),
        (dict(pieces=[HERO | dict(x=3), BENT]), r"piece 1 \(A\) is outside the shape, at row 1, column 4"),
        (dict(obstacles=[[3, 0]]), "obstacle 1 is outside the shape"),
        (dict(checkpoints=[[3, 0]]), "checkpoint 1 is outside the shape"),
        (dict(counting="steps"), "counting"),
    ],
)
def test_a_wrong_board_is_refused_by_name(change, message):
    with pytest.raises(InputError, match=message):
        KLOTSKI.rules.read_board(BOARD | change)


@pytest.mark.parametrize(
    ("change", "message"),
    [(dict(counting="paths"), "only a Klotski board"), (dict(pieces=[BENT | dict(hero=True)]), "not a rectangle")],
)
def test_gridlock_has_no_bent_pieces_and_no_paths(change, message):
    with pytest.raises(InputError, match=message):
        GRIDLOCK.rules.read_board(CARS | change)


def test_only_a_board_that_needs_them_has_the_new_keys():
    rules = KLOTSKI.rules
    plain = BOARD | dict(shape="####/####/####", counting="slides", pieces=[HERO | dict(shape="#")])
    assert "shape" not in str(written := rules.write_board(rules.read_board(plain))) and "counting" not in written
    assert rules.read_board(rules.write_board(tray := rules.read_board(BOARD))) == tray


def test_a_hole_in_the_lane_is_named():
    verdict = GRIDLOCK.rules.solve(GRIDLOCK.rules.read_board(CARS | dict(shape="####/###./####")), Limits())
    assert (verdict.solvable, verdict.flaw) == (False, "the hole at row 2, column 4 is in the hero's way")


def test_identity_knows_forms_holes_and_counting():
    mirrored = BOARD | dict(
        shape=".###/####/####", pieces=[BENT | dict(x=2, shape="#./##"), HERO | dict(x=3)], target=[0, 1]
    )
    others = dict(shape=""), dict(counting="slides"), dict(pieces=[HERO, BENT | dict(x=1)])
    shown = [puzzle_of(each).fingerprint for each in (BOARD, mirrored, *(BOARD | other for other in others))]
    assert shown[0] == shown[1] and len(set(shown)) == 4


def test_slides_in_a_row_are_one_move_and_one_undo():
    events = []
    session = Session(puzzle_of(BOARD), on_event=events.append)
    assert session.par == 2
    assert session.move(Move(1, "down", 1)) and session.move(Move(0, "right", 2))
    assert (session.hint().move, session.hint().moves_left) == (Move(0, "down", 1), 0)
    assert session.move(Move(0, "down", 1)) and session.move(Move(0, "right", 1))
    assert (session.solved, session.move_count, session.marks) == (True, 2, 3)
    assert session.undo() and (session.move_count, session.position) == (1, ((0, 0), (0, 1)))
    assert [event.move.direction for event in events if event.kind == "undone"] == ["right", "down", "right"]


def test_the_analysis_lists_each_sequence_of_positions_once():
    puzzle = puzzle_of(BOARD)
    analysis = analyse(puzzle)
    rules = KLOTSKI.rules
    assert len(analysis.solutions) == analysis.verdict.solution_count > 1
    assert list(analysis.roles) == ["required", "required"]
    for solution in analysis.solutions:
        session = Session(puzzle)
        assert all(map(session.move, solution)) and session.solved
        assert rules.count_moves(puzzle.board, solution) == 2 < len(solution)


def test_edits_keep_a_bent_piece_and_change_the_tray():
    puzzle = puzzle_of(BOARD)
    wider = after(after(puzzle, "add column"), "fill hole").board
    assert (wider.width, wider.shape, wider.pieces, wider.counting) == (5, "", puzzle.board.pieces, "paths")
    assert after(puzzle, "make hole", near=(0, 2, 0)).board.shape == "###./####/.###"
    assert after(puzzle, "add corner piece", near=(3, 2, 0)).board.pieces[2].area == 3
    assert after(puzzle, "count slides").board.counting == "slides"
    apart = puzzle_of(BOARD | dict(pieces=[HERO, BENT | dict(x=1)]))
    assert after(apart, "turn", role=Role.PIECE, number=1).board.pieces[1].shape == "#./##"
    with pytest.raises(InputError, match="piece B is on the hole"):
        after(puzzle, "make hole", near=(1, 1, 0))


def test_the_exit_follows_its_wall():
    assert after(puzzle_of(CARS, "gridlock"), "add column").board.target == (3, 1)


def test_a_typed_board_is_rerolled_with_its_shape_forms_and_counting():
    settings = puzzle_of(BOARD).reroll_settings()
    assert (settings.shape, settings.bent_pieces, settings.counting) == (BOARD["shape"], 1, "paths")
    large = BOARD | dict(width=16, height=3, shape="############..../" + "/".join(["#" * 16] * 2))
    assert puzzle_of(large).reroll_settings().shape == "######../########/########"


@pytest.mark.parametrize(
    ("mode", "settings"),
    [
        ("gridlock", dict(shape="####../####../######/######/######/######", obstacles=1, exit_side="up")),
        ("gridlock", dict(shape="heart", width=7, height=7, checkpoints=1)),
        ("klotski", dict(shape="ring", width=6, height=6, hero_width=1)),
        ("klotski", dict(width=5, height=5, bent_pieces=3, pieces=8, counting="paths", par_target=12)),
    ],
)
def test_generated_boards_have_what_was_asked_for(mode, settings):
    for puzzle in generate_batch(mode, 2, seed="shaped", **settings):
        tray = Puzzle.read(puzzle.entry).board
        asked = puzzle.reroll_settings()
        assert (
            puzzle.report["matched"] and tray.grid == asked.grid and tray.counting == settings.get("counting", "slides")
        )
        assert sum(bool(piece.shape) for piece in tray.pieces) == settings.get("bent_pieces", 0)


@pytest.mark.parametrize(
    ("mode", "settings", "words"),
    [
        ("gridlock", dict(shape="####./####./####./####."), "no way out on the side right"),
        ("gridlock", dict(shape="#.#./.#.#/#.#./.#.#"), "no way out"),
        ("klotski", dict(shape="####/#..#/#..#/####"), "2x2 no room to move"),
        ("klotski", dict(width=3, height=3, bent_pieces=5), "too many bent pieces"),
        ("klotski", dict(pieces=2, bent_pieces=2), "needs pieces 3 or more"),
    ],
)
def test_what_cannot_hold_is_explained(mode, settings, words):
    puzzle = generate(mode, seed="conflict", max_attempts=3, **settings)
    assert words in puzzle.misses[0] and puzzle.verdict.par > 0


def test_hints_midway_through_a_path_end_on_the_fewest_moves():
    """Two blocks must leave the hero's row, in either order, so the one that was just moved should go on."""
    blocks = [dict(x=0, y=0, w=1, h=1, hero=True), dict(x=1, y=0, w=1, h=1), dict(x=3, y=0, w=1, h=1)]
    board = dict(width=6, height=2, shape="######/.#..#.", pieces=blocks, target=[5, 0], counting="paths")
    session = Session(puzzle_of(board))
    assert session.par == 3
    for first in Move(2, "left", 1), Move(2, "right", 1), Move(1, "right", 1):
        session.reset()
        assert session.move(first)
        assert session.hint().moves_left == 2
        while not session.solved:
            session.move(session.hint().move)
        assert session.move_count == 3
