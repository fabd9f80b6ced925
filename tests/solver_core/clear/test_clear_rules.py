"""Reading, playing and solving, against a checker that moves pieces cell by cell."""

import random
from functools import cache
from itertools import product
from math import factorial

import pytest

import puzzle_rooms
from puzzle_rooms.solver_core.errors import InputError
from puzzle_rooms.solver_core.interface.editing.editor import Focus
from puzzle_rooms.solver_core.interface.rules import Limits
from puzzle_rooms.solver_core.modes.clear.board import STEPS, ClearPiece, exit_of
from puzzle_rooms.solver_core.modes.clear.counting import count_orders
from puzzle_rooms.solver_core.modes.clear.snake_growth import grow_snake
from puzzle_rooms.solver_core.stream import Stream

RULES = puzzle_rooms.MODES["clear"].rules


def typed(*pieces, **keys):
    return RULES.read_board({"width": 4, "height": 4, "pieces": list(pieces)} | keys)


def block(direction, *cells):
    return {"cells": cells, "direction": direction}


def snake(*cells, **keys):
    return {"cells": cells, "snake": True} | keys


def can_leave(board, index, gone):
    piece = board.pieces[index]
    cells = list(board.pieces[index].cells)
    others = {cell for at, each in enumerate(board.pieces) if at != index and at not in gone for cell in each.cells}
    for _ in range(max(board.grid.size)):
        moved = [tuple(a + b for a, b in zip(cell, STEPS[piece.direction])) for cell in cells]
        cells = cells[1:] + moved[-1:] if piece.snake else moved
        if len(set(cells) - others - set(board.obstacles)) < len(cells):
            return False
    return True


def brute_count(board):
    @cache
    def orders(gone):
        left = set(range(len(board.pieces))) - gone
        return sum(orders(gone | {index}) for index in left if can_leave(board, index, gone)) if left else 1

    return orders(frozenset())


def random_board(seed):
    dice = random.Random(seed)
    size = (4, 4, 1) if seed % 2 else (3, 3, 2)
    free = set(product(*map(range, size)))
    pieces = []
    free.remove(obstacle := dice.choice(sorted(free)))
    while free and len(pieces) < 3 + seed % 6:
        head = dice.choice(sorted(free))
        direction = dice.choice(list(STEPS)[: 2 + 2 * size[2]])
        rope = grow_snake(free, head, direction, dice.choice((1, 1, 3)), 0.5, Stream(str(seed)))
        bar = [cell for cell in (head, (head[0] + dice.randrange(2), *head[1:])) if cell in free]
        pieces.append(snake(*rope) if rope else block(direction, *dict.fromkeys(bar)))
        free -= set(pieces[-1]["cells"])
    return typed(*pieces, width=size[0], height=size[1], depth=size[2], obstacles=[obstacle][: seed % 3])


def test_random_boards_agree_with_brute_force():
    solvable = 0
    for board in map(random_board, range(400)):
        verdict = RULES.solve(board, Limits())
        assert verdict.solution_count == brute_count(board)
        assert bool(verdict.flaw) != verdict.solvable
        assert all(can_leave(board, move, verdict.solution[:at]) for at, move in enumerate(verdict.solution))
        solvable += verdict.solvable
    assert 50 < solvable < 350


@pytest.mark.parametrize("seed", range(6))
def test_generated_boards_agree_with_brute_force(seed):
    puzzle = puzzle_rooms.generate("clear", seed=str(seed), width=5, height=5, fill=1, snake_ratio=seed / 10)
    assert puzzle.verdict.solution_count == brute_count(puzzle.board) > 0


def fence(size):
    """Odd pieces wait for both neighbours: a graph that does not split, counted by the zigzag numbers."""
    blockers = [{at - 1, at + 1} & set(range(size)) if at % 2 else set() for at in range(size)]
    return blockers, [range(0, size, 2), range(1, size, 2)]


def zigzag(size):
    row = [1]
    for _ in range(size):
        row = [sum(row[len(row) - taken :]) for taken in range(len(row) + 1)]
    return row[-1]


def test_24_pieces_are_exact_on_any_budget_and_more_give_a_true_bound():
    assert count_orders(*fence(24), Limits(max_states=1)) == (zigzag(24), True)
    assert count_orders(*fence(28), Limits()) == (zigzag(28), True)
    orders, exact = count_orders(*fence(60), Limits(max_states=1))
    assert not exact and 2 <= orders <= zigzag(60)


def test_a_graph_that_splits_is_counted_at_any_size():
    board = typed(*(block("up", cell) for cell in product(range(40), repeat=2)), width=40, height=40)
    verdict = RULES.solve(board, Limits())
    assert (verdict.solution_count, verdict.count_complete) == (factorial(1600) // factorial(40) ** 40, True)


CURL = (0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (1, 1)


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (typed(block("right", (0, 0)), block("left", (3, 0))), "cycle: r1c1 -> r1c4 -> r1c1"),
        (typed(block("right", (0, 0)), obstacles=[[2, 0]]), "is blocked by the obstacle at row 1, column 3"),
        (typed(snake(*CURL)), "7-cell snake pointing up at row 2, column 2 is blocked by its own body"),
    ],
)
def test_an_unsolvable_board_says_why(board, words):
    assert words in RULES.solve(board, Limits()).flaw


def test_a_snake_may_chase_its_tail():
    assert RULES.solve(typed(snake(*CURL[1:])), Limits()).solvable


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        (snake((0, 0), (2, 0)), "torn"),
        (snake((0, 0), (1, 0), (0, 0)), "crosses itself"),
        (snake((0, 0), (1, 0), direction="up"), "arrow points up"),
        (block("up", (0, 0), (1, 1)), "box"),
        (block("up", (3, 3)), "overlaps piece 1"),
        (block("up", (4, 0)), "not on the board"),
        (block("in", (0, 0)), "needs a lattice"),
    ],
)
def test_a_bad_piece_is_named(piece, words):
    with pytest.raises(InputError, match=f"piece 2: .*{words}"):
        typed(block("up", (3, 3)), piece)


def test_a_blocked_move_an_exit_and_a_picture():
    board = typed(snake((0, 1), (0, 0), (1, 0)), block("up", (2, 0), (2, 1)), width=3, height=2)
    with pytest.raises(InputError, match="is blocked by the 2-cell block pointing up at row 1, column 3"):
        RULES.apply(board, frozenset(), 0)
    assert [exit_of(board, piece) for piece in board.pieces] == [(((2, 0, 0),), 4), ((), 2)]
    assert board.pieces[0].cells_after(4) == ((3, 0, 0), (4, 0, 0), (5, 0, 0))
    assert ClearPiece(((0, 0, 0),), "in").cells_after(2) == ((0, 0, 2),)
    assert RULES.picture(board) == ["   1  2  3", "1  +-->  ^", "   |     |", "2  +  .  ^"]


def test_a_piece_lies_inside_the_shape_and_leaves_across_its_holes():
    keys = dict(width=4, height=1, shape="#.##")
    board = typed(block("right", (0, 0)) | {"colour": "FF8800"}, block("up", (3, 0)), **keys)
    assert board.rounds == [[1], [0]] and RULES.picture(board)[1] == "1  >     .  ^"
    assert RULES.read_board(RULES.write_board(board)) == board and board.pieces[0].colour == "#ff8800"
    with pytest.raises(InputError, match=r"piece 1: its cell \[1, 0, 0\] is outside the shape"):
        typed(block("up", (1, 0)), **keys)
    with pytest.raises(InputError, match=r"obstacle at .* outside the shape"):
        typed(block("up", (0, 0)), obstacles=[[1, 0]], **keys)


def test_holes_and_the_size_can_be_edited_around_the_pieces():
    def edited(board, edit, near=(0, 0, 0)):
        return puzzle_rooms.MODES["clear"].parts.editor.change(board, edit, Focus("piece", 0, near)).board

    board = edited(typed(block("up", (1, 1)) | {"colour": "#112233"}, width=2, height=2), "make hole")
    assert board.shape == ".#/##" and edited(board, "add block of 1").pieces[1].cells == ((1, 0, 0),)
    assert edited(board, "add layer").shape == ".#/##|##/##" and edited(board, "fill hole", (9, 9, 0)).shape == ""
    assert edited(board, "point left").pieces[0] == ClearPiece(((1, 1, 0),), "left", False, "#112233")
    with pytest.raises(InputError, match="piece 1 is on the hole at row 2, column 2"):
        edited(board, "make hole", (1, 1, 0))
    with pytest.raises(InputError, match="piece 1 is off the board"):
        edited(board, "drop row")


def test_blockers_grow_with_the_pieces():
    board = typed(*(block("left", (x, 0)) for x in range(100)), width=100, height=1)
    assert board.blockers == (set(), *({at} for at in range(99)))
