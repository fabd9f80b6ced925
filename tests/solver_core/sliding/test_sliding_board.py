"""Typed boards, the movement law, and how boards are shown and compared."""

import pytest

from puzzle_rooms import MODES
from puzzle_rooms.solver_core.errors import InputError
from puzzle_rooms.solver_core.interface.rules import Limits
from puzzle_rooms.solver_core.modes.sliding.board import Move

GRIDLOCK = MODES["gridlock"].rules
KLOTSKI = MODES["klotski"].rules
HERO = dict(x=0, y=1, w=2, h=1, hero=True)
CAR = dict(x=2, y=0, w=1, h=2)
SQUARE = dict(x=0, y=3, w=1, h=1)
BOARD = dict(
    width=5,
    height=4,
    pieces=[HERO, CAR, SQUARE],
    obstacles=[[3, 3]],
    checkpoints=[[0, 0]],
    exit=dict(side="right", index=1),
)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (dict(pieces=[HERO, CAR | dict(x=1)]), r"piece 2 \(B\) overlaps piece 1 \(A\) at row 2, column 2"),
        (dict(obstacles=[[2, 0]]), r"piece 2 \(B\) overlaps an obstacle"),
        (dict(pieces=[HERO, CAR | dict(y=3)]), r"piece 2 \(B\).* is off the 5x4 board"),
        (dict(pieces=[HERO, CAR | dict(w=0)]), "piece 2: w must be"),
        (dict(pieces=[CAR]), "no piece is the hero"),
        (dict(pieces=[HERO, CAR, SQUARE | dict(hero=True)]), r"piece 1 \(A\) and piece 3 \(C\) are both the hero"),
        (dict(exit=dict(side="right", index=2)), r"not in the lane of the hero, piece 1 \(A\)"),
        (dict(exit=dict(side="up", index=1)), "not in the lane of the hero"),
        (dict(exit=None), "exit is missing"),
        (dict(checkpoints=[[0, 0], [0, 0]]), "checkpoints 1 and 2 are both at row 1, column 1"),
        (dict(obstacles=[[5, 0]]), "x of obstacle 1"),
        (dict(pieces=[HERO | dict(label="X"), CAR | dict(label="X")]), "pieces 1 and 2 have the same label"),
        (dict(pieces=[HERO | dict(label="lorry")]), "piece 1: label"),
        (dict(width=17), "from 1 to 16"),
    ],
)
def test_a_wrong_board_is_refused_by_name(change, message):
    with pytest.raises(InputError, match=message):
        GRIDLOCK.read_board(BOARD | change)


def test_the_hero_must_fit_on_its_target():
    assert KLOTSKI.read_board(BOARD | dict(target=[3, 0])).exit is None
    with pytest.raises(InputError, match="target"):
        KLOTSKI.read_board(BOARD | dict(target=[4, 0]))


def test_a_square_hero_may_change_lanes():
    tray = GRIDLOCK.read_board(BOARD | dict(pieces=[SQUARE | dict(hero=True)], checkpoints=[]))
    assert (tray.target, GRIDLOCK.solve(tray, Limits()).par) == ((4, 1), 2)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (Move(0, "right", 1), "A is blocked by B"),
        (Move(0, "up", 1), "A only slides sideways"),
        (Move(1, "down", 3), "B is blocked by the wall"),
        (Move(2, "right", 4), "C is blocked by the obstacle at row 4, column 4"),
        (Move(2, "up", 3), "C is blocked by A"),
        (Move(2, "up", 0), "at least one cell"),
    ],
)
def test_a_blocked_move_names_its_blocker(move, message):
    tray = GRIDLOCK.read_board(BOARD)
    with pytest.raises(InputError, match=message):
        GRIDLOCK.apply(tray, tray.start, move)


def test_only_gridlock_ties_cars_to_lanes():
    assert list(map(GRIDLOCK.read_board(BOARD).axes, range(3))) == ["x", "y", "xy"]
    assert list(map(KLOTSKI.read_board(BOARD | dict(target=[0, 0])).axes, range(3))) == ["xy"] * 3


def test_typed_labels_are_kept_and_the_rest_avoid_them():
    tray = GRIDLOCK.read_board(BOARD | dict(pieces=[HERO | dict(label="X"), CAR, SQUARE | dict(label="A")]))
    assert GRIDLOCK.read_board(GRIDLOCK.write_board(tray)) == tray
    assert GRIDLOCK.picture(tray)[:5] == [
        "+ . B . .",
        "X X B . .",
        ". . . . .",
        "A . . # .",
        "hero X leaves right in row 2",
    ]
    assert GRIDLOCK.name_move(tray, Move(1, "down", 2)) == "B down 2"


def test_identity_ignores_labels_order_and_mirrors():
    mirrored = BOARD | dict(
        pieces=[piece | dict(x=5 - piece["x"] - piece["w"]) for piece in (SQUARE, CAR | dict(label="Q"), HERO)],
        obstacles=[[1, 3]],
        checkpoints=[[4, 0]],
        exit=dict(side="left", index=1),
    )
    turned = BOARD | dict(
        width=4,
        height=5,
        pieces=[piece | dict(x=piece["y"], y=piece["x"], w=piece["h"], h=piece["w"]) for piece in BOARD["pieces"]],
        exit=dict(side="down", index=1),
    )
    others = [BOARD | dict(checkpoints=[[4, 0]]), BOARD | dict(obstacles=[]), BOARD | dict(pieces=[HERO, CAR])]
    shown = [repr(GRIDLOCK.identity(GRIDLOCK.read_board(each))) for each in (BOARD, mirrored, turned, *others)]
    assert len(set(shown[:3])) == 1 and len(set(shown)) == 4
