"""Grids as other collections write them: pieces named by their form, and numbers with -1 for an empty cell."""

import pytest

from puzzle_rooms import PuzzleError, board_text, read_text, solve

BELOW = "HAAI\nHAAI\nJCCK\nJ..K\n"


def read(text, **options):
    [puzzle] = read_text(text, **options).puzzles
    return puzzle


def cells(puzzle):
    return sorted((piece.hero, piece.cells()) for piece in puzzle.board.pieces)


@pytest.mark.parametrize("row", ["NBBO", "ONBB", "BBON", "NBBP", "UTEE", "POQN", "aBBb"])
def test_small_pieces_named_from_a_run_are_no_title(row):
    for text in (f"{row}\n{BELOW}", BELOW + row):
        board = read(text, mode="klotski").board
        assert board.height == 5 and len(board.pieces) == 6 + len(set(row))


@pytest.mark.parametrize("title", ["STOP", "ZOOM", "Spry", "GOLD"])
def test_a_word_is_still_doubted(title):
    with pytest.raises(PuzzleError, match=f"line 1 is '{title}', which could be a title"):
        read(f"{title}\n{BELOW}", mode="klotski")
    assert read(f"// {title}\n{BELOW}", mode="klotski").board.height == 4


def test_a_word_from_one_run_is_doubted_above_a_whole_classic_board():
    with pytest.raises(PuzzleError, match="could be a title"):
        read("MOON\nBAAC\nBAAC\nDEEF\nDGHF\nI..J", mode="klotski")


@pytest.mark.parametrize(
    "text",
    [
        "1,0,0,2\n1,0,0,2\n-1,3,3,-1\n4,-1,-1,5",
        " 2  1  1  3\n 2  1  1  3\n-1  4  4 -1\n10 -1 -1 11",
        "1.0 0.0 0.0 2.0\n1.0 0.0 0.0 2.0\n-1.0 3.0 3.0 -1.0\n10.0 -1.0 -1.0 5.0",
        "0;1;1;2/0;1;1;2/-1;3;3;-1/4;-1;-1;5",
        "size: 4x4\n1 0 0 2 1 0 0 2 -1 3 3 -1 4 -1 -1 5",
    ],
)
def test_minus_one_is_an_empty_cell(text):
    puzzle = read(text, mode="klotski")
    assert cells(puzzle) == cells(read("BAAC\nBAAC\n.DD.\nE..F", mode="klotski"))
    assert read(board_text(puzzle)).board == puzzle.board


def test_cars_may_count_from_zero():
    assert solve(read("-1 -1 -1 1\n0 0 -1 1\n-1 -1 -1 -1\n-1 -1 2 2", mode="gridlock", hero="0")).par == 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("-1 1 1 -1\n0 1 1 0\n2 0 0 3", "line 2 has 0 as well as -1"),
        ("-1 -1 -1 -1\n-1 1 1 -1\n-1 0 0 -1\n-1 -1 -1 -1", "line 3 has 0 as well as -1"),
        ("1 1 -1\n1 1 -2\n2 -1 -1", "line 2 has a '-2'"),
        ("1 1 -1\n1 1 nan\n2 -1 -1", "line 2 has a 'nan'"),
        ("1 1 -1\n1 1\n2 -1 -1", "line 2 has a row of 2 cells.* others have 3"),
    ],
)
def test_a_doubtful_grid_of_numbers_is_refused(text, words):
    with pytest.raises(PuzzleError, match=words):
        read(text, mode="klotski")
