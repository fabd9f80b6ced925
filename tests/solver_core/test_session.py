import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typed_boards import typed_puzzle

import puzzle_rooms
from puzzle_rooms import MODES, Job, Puzzle, PuzzleError, Session
from puzzle_rooms.solver_core.play.session import marks_for

every_mode = pytest.mark.parametrize("mode", MODES)
LEVERS = {"mode": "classic", "board": {"start": [1, 1], "goal": [0, 0], "switches": [[0], [1], []]}}
DEAD_END = {  # B can be pressed first, and then A never
    "mode": "ordered",
    "board": {
        "start": [0, 0, 0],
        "goal": [1, 1, 1],
        "switches": [{"needs_off": [1], "turns_on": [0]}, {"turns_on": [1]}, {"needs_on": [1], "turns_on": [2]}],
    },
}
JAM = {
    "mode": "gridlock",
    "board": {
        "width": 4,
        "height": 4,
        "pieces": [{"x": 0, "y": 1, "w": 2, "h": 1, "hero": True}, {"x": 3, "y": 0, "w": 1, "h": 2}],
        "exit": {"side": "right", "index": 1},
    },
}


def afresh(session):
    """The solver's verdict on the position, as a board that someone typed."""
    puzzle = session.puzzle
    board = session.puzzle.entry["board"]
    if puzzle.mode.name == "clear":
        change = {"pieces": [piece for at, piece in enumerate(board["pieces"]) if at not in session.position]}
    elif "pieces" in board:
        change = {"pieces": [piece | {"x": x, "y": y} for piece, (x, y) in zip(board["pieces"], session.position)]}
    else:
        change = {"start": list(session.position)}
    return puzzle_rooms.solve({"mode": puzzle.mode.name, "board": board | change})


@every_mode
@settings(max_examples=20)
@given(st.integers(0, 1), st.lists(st.integers(-1, 99), max_size=10))
def test_session_and_solver_agree_after_random_play(mode, number, choices):
    session = Session(typed_puzzle(mode, number))
    for choice in choices:
        if choice < 0 or session.solved:
            session.undo()
        else:
            assert session.move(session.moves()[choice % len(session.moves())])
    made = session.move_count
    left = 0 if session.solved else afresh(session).par
    assert made + left >= session.par
    for remaining in range(left, 0, -1):
        hint = session.hint() if remaining == left else session.known_hint()  # only the first may search
        assert hint.moves_left == remaining and not session.solved and session.move(hint.move)
    assert session.solved and session.marks == marks_for(made + left, session.par)


@every_mode
def test_an_auto_solve_keeps_its_pace_can_be_cancelled_and_earns_nothing(mode):
    now = [0]
    session = Session(typed_puzzle(mode, 0), clock=lambda: now[0])
    assert session.objective and session.counter and session.auto_solve(delay=2)
    now[0] = 1
    session.update()
    session.cancel_auto_solve()
    now[0] = 9
    session.update()
    assert session.move_count == 1
    session.auto_solve(delay=0)
    assert session.solved and session.move_count == session.par and session.marks == 0
    session.reset()
    for move in session.puzzle.entry["verdict"]["solution"]:
        session.move(move)
    assert session.marks == 3


def test_events_and_marks():
    heard = []
    session = Session(LEVERS, on_event=lambda event: heard.append(event.kind))
    assert [session.move(2), session.move(0), session.undo(), session.undo()] == [False, True, True, False]
    session.reset()
    assert heard == ["loaded", "blocked", "moved", "undone", "reset"]
    for moves, marks in (([0, 1], 3), ([0, 0, 0, 1], 2), ([0] * 5 + [1], 1)):
        session.reset()
        assert all(map(session.move, moves)) and session.marks == marks and heard[-2:] == ["moved", "solved"]
    assert not session.move(0) and not session.moves()


def test_a_blocked_move_names_its_blocker():
    assert Session(JAM).why_blocked({"piece": 0, "direction": "right", "distance": 2}) == (
        "A is blocked by B",
        (("piece", 1),),
    )
    assert Session(DEAD_END).why_blocked(2).blockers == (("state", 1),)


@pytest.mark.parametrize("junk", [-1, 3, "A", None])
def test_what_is_no_move_is_refused(junk):
    with pytest.raises(PuzzleError, match="a move"):
        Session(LEVERS).move(junk)


def test_a_hint_at_a_dead_end_says_how_far_to_undo():
    session = Session(DEAD_END)
    session.move(1)
    session.move(2)
    assert session.hint().move is None and session.hint().undo == 2 and not session.auto_solve()
    session.undo()
    session.undo()
    assert session.hint().move == 0


def test_a_hint_never_guesses():
    unsolvable = Session({"mode": "classic", "board": {"start": [1, 1], "goal": [0, 0], "switches": [[0]]}})
    assert unsolvable.par is None and unsolvable.hint() == ("This puzzle has no solution", None, 0, 0)
    assert (
        "budget"
        in Session({"mode": "klotski", "board": typed_puzzle("klotski", 0).entry["board"]}, max_states=1).hint().text
    )


def test_a_stored_solution_that_does_not_win_is_not_believed():
    puzzle = Puzzle.read(LEVERS).with_verdict(puzzle_rooms.solve(LEVERS))
    session = Session(puzzle.with_keys(verdict=puzzle.entry["verdict"] | {"par": 1, "solution": [0]}))
    assert session.par == session.hint().moves_left == 2


def test_a_worker_can_find_the_hint():
    session = Session(JAM)
    session.move({"piece": 1, "direction": "down", "distance": 1})
    assert session.known_hint() is None
    with Job(session.hint_task()) as job:
        session.learn(job.wait())
    assert session.known_hint().moves_left == 2


def test_the_time_limit_ends_the_game_until_a_reset_and_stops_at_the_win():
    now = [0]
    heard = []
    session = Session(LEVERS, time_limit=10, clock=lambda: now[0], on_event=lambda event: heard.append(event.kind))
    session.move(0)
    now[0] = 11
    assert not session.move(1) and not session.undo() and heard.count("timed_out") == 1
    session.reset()
    now[0] = 15
    assert session.move(0) and session.move(1)
    now[0] = 99
    session.update()
    assert session.time_left == 6 and session.marks == 3
