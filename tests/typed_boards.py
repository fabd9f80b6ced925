"""Small boards of every mode, as text. A test that plays them does not change when a generator does."""

from functools import cache

import puzzle_rooms

# Rows are separated by semicolons here. The second board of each mode is the harder one.
BOARDS = {
    "classic": [
        "O O O O O; A: 235; B: 1245; C: 15; D: 234",
        "O O O O O; A: 24; B: 125; C: 245; D: 23; E: 134",
    ],
    "ordered": [
        "goal: ####; A: needs 1, turns 3 4; B: needs -4, turns 2; C: needs 2, turns 1; D: needs 2, turns 3",
        "goal: ######; A: turns 1 3; B: needs 2, turns 4 6; C: needs -4, turns 2; D: needs 2 -6, turns 3; "
        "E: needs 1, turns -1; F: needs 1, turns 3; G: needs 3 4, turns 5",
    ],
    "lights_out": [
        ".#..; .#.#; ##.#; #...; goal: all_lit",
        "#...; ##..; ...#; ####; goal: all_lit",
    ],
    "trilight": [
        "2100; 1211; 1122; 1222; goal: all_lit",
        "0121; 2111; 0121; 1222; goal: all_lit",
    ],
    "gridlock": [
        ".BBCC; ....D; ....D; .AA.D; .....; hero: A; exit: right 4",
        ".BB..; ..CD.; AACDE; ..F.E; ..F..; hero: A; exit: right 3",
    ],
    "klotski": [
        "BBCD; ..CD; AAEE; AAFF; hero: A; target: r1c1",
        "BBCD; ..CE; AAFF; AAGG; hero: A; target: r1c1",
    ],
    "clear": [
        "size: 4x4; 1: block r1c2 left; 2: block r1c3 right; 3: block r1c4 down; 4: block r2c3 D down; "
        "5: block r3c2 right; 6: block r4c1 R down; 7: block r4c3 R left",
        "size: 4x4; obstacles: r4c1; 1: snake r2c1 UR right; 2: block r1c3 D down; 3: block r3c3 R right; "
        "4: block r1c4 up; 5: block r3c2 up; 6: snake r4c2 RR right",
    ],
}


def board_text(mode, number=0):
    return f"mode: {mode}\n" + BOARDS[mode][number].replace("; ", "\n")


@cache
def typed_puzzle(mode, number=0):
    """Returns the board as a puzzle with its proven verdict."""
    [puzzle] = puzzle_rooms.read_text(board_text(mode, number)).puzzles
    return puzzle.with_verdict(puzzle_rooms.solve(puzzle))
