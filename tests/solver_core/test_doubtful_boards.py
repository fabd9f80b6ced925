"""A typed board is read as it was meant, or refused with a message that names the doubt."""

import pytest

from puzzle_rooms import MODES, Puzzle, PuzzleError, board_text, read_text, solve

CARD = "..B..\n..B.C\nAAB.C\n.....\n.....\n"
TRAY = "BAAC\nBAAC\n.DD.\nE..F\n"
LIGHTS = ".#.\n###\n.#.\n"


def boards(text, **options):
    return [puzzle.board for puzzle in read_text(text, **options).puzzles]


@pytest.mark.parametrize(
    ("text", "mode", "words"),
    [
        (CARD.replace("C", "o"), "gridlock", "line 2 has 'o', but '.' already marks the empty cells"),
        (TRAY.replace("E", "0"), "klotski", "line 4 has '0', but '.' already"),
        (TRAY.replace("E", "-"), "klotski", "line 4 has '-'.* shape: ####/####/####/.###$"),
        (TRAY.lower().replace("e", "x"), "klotski", "line 4 has x, which could be a wall or a piece"),
        (TRAY.replace("E", "x").replace("F", "#"), "klotski", "line 4 has x, which could be"),
        ("AAB..\n..B..\nxxB..\n.....\n.....", "gridlock", "hero could be A or x; give --hero"),
        ("AAB..\n..B..\nCCB..\n.....\n.....", "gridlock", "hero could be A or C; give --hero"),
        ("AAB..\nRRB..\n..B..\n.....\n.....", "gridlock", "hero could be A or R"),
        ("XXB..\n..B..\nAAB..\n.....\n.....", "gridlock", "hero could be X or A"),
        ("BBB.\nBAAC\nBAA.\n....", "klotski", "B, is bent"),
        ("BAAC\nBAAC\nOODD", "klotski", "no empty cell; O is a piece"),
        ("#1#\n101\n#1#", "lights_out", "# among digits.* shape: .#./###/.#.$"),
        ("#2#\n102\n011", "trilight", "# among digits; if it is lit, write 2"),
        (".1.\n101\n.1.", "lights_out", "has '0', but '.' already"),
        ("-#-\n#.#\n-#-", None, "has a '-'.* shape: .#./###/.#.$"),
        (">.-\n^.<", None, "has '-', but '.' already"),
        ("Tutor\n" + CARD, "gridlock", "line 1 is 'Tutor', which could be a title"),
        ("Set 12\n" + CARD, "gridlock", "line 1 is 'Set 12', which could be a title"),
        ("HARD\n" + TRAY.replace("D", "G"), "klotski", "line 1 is 'HARD', which could be a title"),
        (TRAY + "easy", "klotski", "line 5 is 'easy', which could be a title"),
        (f"# one\n{LIGHTS}# another\n{LIGHTS}".replace("# one", "# first"), None, "line 6 follows a comment"),
        ("###\n# Cellar\n\n" + LIGHTS, None, "line 1 stands alone"),
        ("#\n#\n\n" + LIGHTS, None, "line 1 stands alone"),
        (">>v\n\n^.v\n^<v", "clear", "line 1 stands alone"),
        ("\uff12113\n2113\n0000", "klotski", "line 1 has a '\uff12'"),
        ("010111010\n110100000", "lights_out", "give --board-size 3x3 or 9x2"),
        ("mode: lights_out\n" + "0110" * 4 + "\n" + "1001" * 4, None, "give --board-size 4x4 or 16x2"),
        (("01010" * 5 + "\n") * 3, "lights_out", "limit is 16x16; if each line is a whole board, give --board-size"),
        (TRAY.replace("\n", "") + "....", "klotski", "20 cells.* give --board-size"),
        ("5x6\n" + CARD, "gridlock", "the grid is 5x5, but its size is given as 5x6"),
        (TRAY + "shape: .###/####/####/####", "klotski", "line 1 has 'B' in column 1, which is outside the shape"),
        (CARD.replace("C", "B", 1), "gridlock", "cells of B.* do not form one rectangle"),
        (TRAY.replace("F", "E"), "klotski", "cells of E.* do not form one piece"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_doubt_is_named(text, mode, words):
    with pytest.raises(PuzzleError, match=words):
        read_text(text, mode=mode)


@pytest.mark.parametrize(
    ("mode", "text", "options", "clean"),
    [
        ("gridlock", "#\n# Garage set\n#\n" + CARD, {}, CARD),
        ("gridlock", "#####\n# GARAGE\n#####\n" + CARD, {}, CARD),
        ("gridlock", "==========\n// Garage\n==========\n\n" + CARD, {}, CARD),
        ("lights_out", "# Cellar\n###\n###\n.#.", {}, "###/###/.#."),
        ("gridlock", "5\n" + CARD, {}, CARD),
        ("gridlock", "5 x 5\n\n" + CARD, {}, CARD),
        ("klotski", "5,4\n" + TRAY + "....", {}, TRAY + "...."),
        ("lights_out", "3x3\n" + LIGHTS, {}, LIGHTS),
        ("lights_out", "11\n10", {}, "##/#."),
        ("gridlock", CARD.replace(".", "_"), {}, CARD),
        ("gridlock", "3 " + CARD.replace("\n", "") + " 9", {}, CARD),
        ("gridlock", "..B.AAB.........\n...BAA.B........", {}, "..B./AAB./..../....\n...B/AA.B/..../...."),
        ("gridlock", "1 ...AA....", {}, ".../AA./..."),
        ("klotski", TRAY.replace("\n", ""), {}, TRAY),
        ("klotski", (TRAY.replace("\n", "") + "....\n") * 2, {"board_size": "4x5"}, f"{TRAY}....\n\n" * 2),
        ("lights_out", "0,1,0,1,1,1\n1,1,0,1,0,0", {"board_size": "3x2"}, ".#./###\n##./#.."),
        ("lights_out", "size: 3x3\n010111010", {}, LIGHTS),
        ("lights_out", "010111010\n110100000", {"board_size": "9x2"}, "010111010/110100000"),
        ("lights_out", "#1#\n101\n#1#\nshape: .#./###/.#.", {}, "-#-/#.#/-#-\nshape: .#./###/.#."),
        ("clear", "→ ↓\n# .", {}, "size: 2x2\nobstacles: r2c1\n1: block r1c1 right\n2: block r1c2 down"),
        ("clear", "RD\n.U", {}, ">v\n.^"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_common_form_gives_the_board_of_the_clean_one(mode, text, options, clean):
    assert boards(text, mode=mode, **options) == boards(clean, mode=mode)


def test_a_small_o_or_x_is_a_piece_once_it_is_named():
    [board] = boards(CARD.replace("C", "o").replace("A", "x") + "pieces: x B o", mode="gridlock", hero="x")
    assert [(piece.label, piece.w, piece.h) for piece in board.pieces] == [("x", 2, 1), ("B", 1, 3), ("o", 1, 2)]
    assert board.hero == 0 and not board.obstacles


@pytest.mark.parametrize("text", ["2113\n2113\n0440\n5006", "2 1 1 3\n2 1 1 3\n0 9 9 0\n10 0 0 11"])
def test_pieces_may_be_numbers(text):
    [numbered], [lettered] = (read_text(each, mode="klotski").puzzles for each in (text, TRAY))
    assert [piece.cells() for piece in numbered.board.pieces] == [piece.cells() for piece in lettered.board.pieces]
    assert solve(numbered).solution == solve(lettered).solution


def test_a_row_of_real_small_pieces_is_no_title():
    for row in ("GHIJ", "JGIH", "pqrs", "1234"):
        assert len(boards(f"{row}\n{TRAY}", mode="klotski")[0].pieces) == 10


def test_bent_pieces_and_the_way_of_counting_are_read():
    [puzzle] = read_text("AA.\nA..\n...\ncounting: Paths", mode="klotski", target="r2c2").puzzles
    assert (puzzle.board.pieces[0].shape, solve(puzzle).par) == ("##/#.", 1)


def test_a_wide_grid_of_arrows_is_one_board():
    [board] = boards(f">{'.' * 29}\n{'v' * 30}\n{'.' * 30}")
    assert (board.width, board.height, len(board.pieces)) == (30, 3, 31)


def test_the_largest_coloured_clear_board_is_copied_whole():
    pieces = [dict(cells=[[x, y, 0]], direction="up", colour="#00ff7f") for y in range(100) for x in range(100)]
    puzzle = Puzzle.read({"mode": "clear", "board": dict(width=100, height=100, pieces=pieces)})
    assert boards(board_text(puzzle)) == [puzzle.board]


@pytest.mark.parametrize("mode", MODES)
def test_no_message_asks_for_a_mode_that_was_given_or_speaks_of_another(mode):
    others = [each.label for each in MODES.values() if each.name != mode]
    for text in ("OXO\nXXX\nOX?", "01\n1", "012\n29?", "#.\n#", "AB\nBA", "hello", ">?\n<<", "A" * 35):
        with pytest.raises(PuzzleError) as refusal:
            read_text(text, mode=mode)
        assert not [word for word in ("--mode", *others) if word in str(refusal.value)]
