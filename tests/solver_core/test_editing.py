import pytest

from puzzle_rooms.solver_core.errors import InputError
from puzzle_rooms.solver_core.generation.batch import Batch
from puzzle_rooms.solver_core.generation.presets import read_settings
from puzzle_rooms.solver_core.interface.editing.editor import Focus
from puzzle_rooms.solver_core.modes import MODES
from puzzle_rooms.solver_core.packs.edited import edited
from puzzle_rooms.solver_core.packs.puzzle import Puzzle
from puzzle_rooms.solver_core.stream import Stream


def after(puzzle, *edits, focus=Focus()):  # noqa: B008
    for edit in edits:
        puzzle = edited(puzzle, puzzle.mode.parts.editor.change(puzzle.board, edit, focus))
    return puzzle


def typed(mode, **board):
    return Puzzle.read({"mode": mode, "board": board})


def drawn(name, **settings):
    mode = MODES[name]
    return next(Batch(mode, read_settings(mode, settings)[0], "vault").run())


@pytest.mark.parametrize("name", MODES)
def test_any_run_of_buttons_gives_a_board_that_can_be_stored(name):
    puzzle = drawn(name)
    stream = Stream(name)
    changes = 0
    for _ in range(60):
        buttons = list(puzzle.mode.parts.editor.buttons(puzzle.board, Focus("piece", stream.below(4))))
        try:
            change = buttons[stream.below(len(buttons))].change()
        except InputError:
            continue
        puzzle = edited(puzzle, change)
        changes = changes + 1
        assert puzzle.board == change.board
    assert changes > 10


def test_removing_a_laser_renumbers_the_rules():
    door = typed("classic", start=[1, 0, 1], goal=[0, 0, 0], switches=[[0, 2], [1], [1, 2]])
    assert after(door, "remove laser 2", "Flip  b 1", "goal 2", "add lever", "remove lever A").entry["board"] == {
        "start": [1, 1],
        "goal": [0, 1],
        "switches": [[0], [1], []],
    }


@pytest.mark.parametrize(
    ("edit", "cause"),
    [("add lever", "limit is 32 levers"), ("remove laser 1", "at least one laser"), ("flip A 2", "like add lever")],
)
def test_refusals_name_their_cause(edit, cause):
    with pytest.raises(InputError, match=cause):
        after(typed("classic", start=[1], goal=[0], switches=[[0]] * 32), edit)


def test_an_ordered_cell_goes_through_on_and_off_and_notes_follow_their_switch():
    console = typed(
        "ordered", start=[0, 0], goal=[1, 1], switches=[{"turns_on": [0]}, {"sound": "clunk"} | {"turns_on": [1]}]
    )
    switches = [after(console, *["needs B 1"] * clicks).board.switches[1] for clicks in (1, 2, 3)]
    assert [(each.needs_on, each.needs_off) for each in switches] == [((0,), ()), ((), (0,)), ((), ())]
    [left] = after(console, "remove switch A", "remove state 1").entry["board"]["switches"]
    assert (left["sound"], left["turns_on"]) == ("clunk", [0])


def test_a_grid_cell_changes_alone_or_as_a_press():
    grid = typed("trilight", width=3, height=1, start=[2, 0, 0], goal=[0, 0, 0])
    assert after(grid, "start r1c1").board.start == (0, 0, 0)
    assert after(grid, "press r1c1").board.start == (0, 1, 0)
    assert after(grid, "goal lit", "goal r1c3").board.goal == (2, 2, 0)


def test_pieces_keep_their_letters_and_notes_and_new_ones_go_near_the_focus():
    pieces = [{"x": x, "y": 0, "w": 1, "h": 1, "hero": x == 0, "wood": f"oak {x}"} for x in range(3)]
    tray = typed("klotski", width=3, height=3, pieces=pieces, target=[0, 2], wing="east")
    tray = after(tray, "remove", "add 2x1 piece", focus=Focus("piece", 1, (1, 9, 0)))
    assert [tray.board.label(index) for index in range(3)] == ["A", "C", "B"]
    assert [piece.get("wood") for piece in tray.entry["board"]["pieces"]] == ["oak 0", "oak 2", None]
    assert (tray.board.start[2], tray.entry["board"]["wing"]) == ((1, 2), "east")
    with pytest.raises(InputError, match="no room"):
        after(tray, "add 2x2 piece")


def test_an_edited_puzzle_claims_no_seed_and_rerolls_at_its_new_size():
    puzzle = drawn("classic", states=6, switches=6, par_target=3, solution="A,B,F").with_keys(wing="east")
    rewired = after(puzzle, "flip A 1")
    smaller = after(puzzle, "remove lever F")
    assert rewired.entry.keys() == puzzle.entry.keys() - {"seed", "report"} | {"edited"}
    assert rewired.reroll_settings() == puzzle.reroll_settings()
    fresh = smaller.replaced_with(next(Batch(puzzle.mode, smaller.reroll_settings(), "again").run()))
    assert (len(fresh.board.switches), fresh.verdict.par, fresh.entry["wing"]) == (5, 3, "east")
    assert "edited" not in fresh.entry


def test_a_snake_grows_at_its_tail_shrinks_and_reverses():
    snake = {"cells": [[1, 1, 0], [2, 1, 0]], "direction": "right", "snake": True}
    board = typed("clear", width=3, height=3, pieces=[snake], obstacles=[[0, 1, 0]])
    focus = Focus("piece", 0)
    [piece] = after(board, "lengthen down", "reverse", "shorten", focus=focus).board.pieces
    assert (piece.cells, piece.direction) == (((1, 1, 0), (1, 2, 0)), "down")
    for edits, cause in [
        (["lengthen left"], "overlaps"),
        (["lengthen right"], "crosses itself"),
        (["lengthen up"] * 2, "off the board"),
        (["shorten"] * 2, "remove it instead"),
        (["remove"], "at least one piece"),
    ]:
        with pytest.raises(InputError, match=cause):
            after(board, *edits, focus=focus)
