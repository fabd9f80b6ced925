"""The stars, mindless strategies, and boards that are the same to a player."""

import random
from dataclasses import replace
from itertools import pairwise, permutations, product

import pytest
from clear_player import mean_looks

import puzzle_rooms
from puzzle_rooms.solver_core.interface.cells import CellGrid
from puzzle_rooms.solver_core.interface.rules import Limits
from puzzle_rooms.solver_core.modes.clear.board import ClearBoard, ClearPiece
from puzzle_rooms.solver_core.modes.clear.geometry import STEPS
from puzzle_rooms.solver_core.modes.clear.rating import looks_range, looks_to_clear, mindless_strategy
from puzzle_rooms.solver_core.packs.puzzle import Puzzle

RULES = puzzle_rooms.MODES["clear"].rules
ARROWS = {"<": "left", ">": "right", "^": "up", "v": "down"}


def generated(**settings):
    return puzzle_rooms.generate("clear", seed="rating", **settings).board


def drawn(rows):
    rows = rows.split("/")
    marks = [((x, y, 0), mark) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in ARROWS]
    return ClearBoard(len(rows[0]), len(rows), 1, tuple(ClearPiece((cell,), ARROWS[mark]) for cell, mark in marks))


@pytest.mark.parametrize(("side", "chain"), list(product((5, 8, 12, 16), (4, 11))))
def test_the_formula_follows_a_player_who_plays_the_board(side, chain):
    board = generated(width=side, height=side, chain_target=chain)
    least, most = looks_range(len(board.pieces), len(board.pieces))
    assert least <= looks_to_clear(board) <= most
    assert looks_to_clear(board) == pytest.approx(mean_looks(board), rel=0.25)


def test_each_preset_takes_a_player_far_more_looks_than_the_one_before():
    """The generator filters by the formula alone, and never meets this player."""
    looks = [mean_looks(generated(preset=preset)) for preset in ("first", "easy", "medium", "hard", "expert")]
    assert all(harder > 1.3 * easier for easier, harder in pairwise(looks)), looks


def test_a_strategy_is_named_only_if_it_wins():
    """Each is played out here on small random boards."""

    def wins(board, key):
        order = sorted(range(len(board.pieces)), key=lambda at: key(*board.pieces[at].cells[0][:2], board.pieces[at]))
        return all(board.blockers[piece] <= set(order[:turn]) for turn, piece in enumerate(order))

    def front_first(x, y, piece):
        return -x * STEPS[piece.direction][0] - y * STEPS[piece.direction][1]

    strategies = {
        "any order": [lambda x, y, piece: -front_first(x, y, piece)],
        "one arrow": [
            lambda x, y, piece, ways=ways: (ways.index(piece.direction), front_first(x, y, piece))
            for ways in permutations(ARROWS.values())
        ],
        "rim": [lambda x, y, piece: min(x, y, 4 - x, 4 - y)],
        "sweep": [
            lambda x, y, piece, a=a, b=b, turn=turn: (a * x, b * y)[::turn] for a, b, turn in product((1, -1), repeat=3)
        ],
    }
    dice = random.Random(1)
    named = set()
    for board in (drawn("/".join("".join(dice.choices("<>^v......", k=5)) for _ in range(5))) for _ in range(3000)):
        if board.pieces and sum(map(len, board.rounds)) == len(board.pieces):
            words = next((each for each in strategies if each in mindless_strategy(board)), "")
            named.add(words)
            if words:
                assert any(wins(board, key) for key in strategies[words])
            else:
                assert not any(wins(board, key) for key in strategies["one arrow"] + strategies["sweep"])
    assert named == {"", *strategies}


def test_a_large_board_that_needs_no_looking_gets_two_stars_and_a_note():
    board = drawn("/".join(["^" * 20] * 20))
    verdict = RULES.solve(board, Limits())
    assert verdict.stars == 2 and verdict.facts["looks"] > 1200
    puzzle = Puzzle.read({"mode": "clear", "board": RULES.write_board(board)})
    assert "one arrow" in " ".join(str(puzzle_rooms.analyse(puzzle)).split())


def disguised(board, order, flips):
    def moved(cell):
        return tuple(board.grid.size[axis] - 1 - cell[axis] if flip else cell[axis] for axis, flip in zip(order, flips))

    def turned(direction):
        step = tuple(STEPS[direction][axis] * (1 - 2 * flip) for axis, flip in zip(order, flips))
        return next(name for name in STEPS if STEPS[name] == step)

    grid = CellGrid.from_cells([board.grid.size[axis] for axis in order], set(map(moved, board.grid.cells)))
    pieces = (
        ClearPiece(tuple(map(moved, each.cells)), turned(each.direction), each.snake) for each in board.pieces[::-1]
    )
    return ClearBoard(*grid.size, tuple(pieces), tuple(map(moved, board.obstacles)), grid.shape)


@pytest.mark.parametrize("depth", [1, 4])
def test_a_board_is_the_same_mirrored_turned_and_renumbered(depth):
    board = generated(width=5, height=4, depth=depth, shape="l", obstacles=1, snake_ratio=0.4, colours="#102030: a")
    orders = [order for order in permutations(range(3)) if depth > 1 or order[2] == 2]
    for other in (disguised(board, order, flips) for order in orders for flips in product((0, 1), repeat=3)):
        assert RULES.identity(other) == RULES.identity(board) and looks_to_clear(other) == looks_to_clear(board)
    others = [replace(board, shape=""), replace(board, obstacles=()), replace(board, pieces=board.pieces[1:])]
    assert all(RULES.identity(other) != RULES.identity(board) for other in others)
    assert RULES.identity(drawn("<^./.../...")) != RULES.identity(drawn("^<./.../..."))
