import zlib
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzle_rooms
from puzzle_rooms import MODES, PuzzleError, generate


@pytest.mark.every_blender
def test_pinned_seeds():
    """A change here changes what users' seeds give: raise the generator's version, and say so in the changelog."""
    texts = [puzzle_rooms.board_text(generate(mode, seed="pinned")) for mode in ("classic", "lights_out", "trilight")]
    assert [zlib.crc32(text.encode()) for text in texts] == [83808013, 1739907222, 2526642066]


def test_classic_keeps_to_a_rule_shape():
    shape = dict(states_per_switch_min=3, states_per_switch_max=4, overlap_min=9, forbid_duplicates=True)
    for puzzle in puzzle_rooms.generate_batch("classic", 10, seed="shape", states=10, switches=12, **shape):
        rules = puzzle.board.switches
        assert set(map(len, rules)) <= {3, 4} and len(set(rules)) == 12
        assert sum(users > 1 for users in Counter(sum(rules, ())).values()) >= 9


@pytest.mark.parametrize(("style", "counts"), [("single", {1}), ("few", {2, 4}), ("many", {8, 16, 32, 64})])
@pytest.mark.parametrize("dummies", ["none", "require"])
def test_classic_styles_and_dummies(style, counts, dummies):
    puzzle = generate("classic", seed="style", states=8, switches=8, solution_style=style, dummies=dummies)
    assert puzzle.verdict.solution_count in counts
    assert bool(puzzle.board.dummies(puzzle.verdict.solution)) == (dummies == "require")


def test_classic_from_a_chosen_solution_and_start():
    puzzle = generate("classic", seed="chosen", switches=5, solution="d a b", start="#.##")
    position = puzzle.board.start
    for lever in (0, 1, 3):
        position = puzzle.mode.rules.apply(puzzle.board, position, lever)
    assert (puzzle.board.start, position, puzzle.verdict.par) == ((1, 0, 1, 1), (0, 0, 0, 0), 3)
    assert puzzle.entry["settings"]["solution"] == "A,B,D"


@given(st.integers(2, 32), st.integers(2, 32))
def test_classic_auto_suits_any_size(states, switches):
    size = dict(states=states, switches=switches)
    values = MODES["classic"].auto(MODES["classic"].settings(**size))
    assert not generate("classic", seed="auto", **size, **values).misses


@given(st.data())
def test_classic_gives_a_playable_board_for_any_settings(data):
    values = {}
    for name, each in MODES["classic"].settings.declared().items():
        if each.choices or each.suggestions:
            values[name] = data.draw(st.sampled_from(each.choices or each.suggestions))
        elif each.default != "":
            values[name] = data.draw(st.integers(0, 8) if each.is_number else st.booleans())
    settings = MODES["classic"].settings.read(values | {"max_attempts": 5})[0]
    puzzle = generate("classic", seed="any", **settings.to_json())
    assert puzzle.verdict.par > 0 and puzzle.report["matched"] == (not puzzle.report["misses"])


@pytest.mark.parametrize(
    ("mode", "settings", "words"),
    [
        ("classic", dict(states=3, switches=6, unique=True), "at least 8 solutions"),
        ("classic", dict(start="....", goal="all_off"), "start equals the goal"),
        ("classic", dict(par_min=5, par_max=3), "par_min 5 is above par_max 3"),
        ("classic", dict(states=2, switches=2, stars=5), "5 stars is out of reach"),
        ("lights_out", dict(unique=True), "has 4 solutions"),
        ("lights_out", dict(par_min=16), "needs more than 15"),
        ("trilight", dict(scramble=3, par_min=5), "raise scramble"),
    ],
)
def test_what_cannot_hold_is_explained_at_once(mode, settings, words):
    puzzle = generate(mode, seed="never", **settings)
    assert words in puzzle.misses[0] and puzzle.verdict.par > 0
    assert puzzle.report["attempts"] < 200


def test_the_hardest_five_by_five():
    assert generate("lights_out", seed="hardest", par_target=15).verdict.par == 15


@pytest.mark.parametrize("mode", ["classic", "lights_out", "trilight"])
@pytest.mark.parametrize("stars", [1, 5])
def test_the_outer_stars(mode, stars):
    size = dict(states=9, switches=9) if mode == "classic" else dict(width=6, height=6)
    assert generate(mode, seed="outer", stars=stars, **size).verdict.stars == stars


def test_a_pattern_sets_the_goal_and_the_size():
    board = generate("trilight", seed="pattern", pattern="#.# / .#.").board
    assert (board.width, board.height, board.goal) == (3, 2, (2, 0, 2, 0, 2, 0))


def test_scramble_is_par_where_solutions_are_unique():
    assert generate("lights_out", seed="scramble", width=3, height=3, scramble=7).verdict.par == 7


@pytest.mark.parametrize(
    ("mode", "settings", "words"),
    [
        ("lights_out", dict(width=4, pattern="#.#/.#."), "2 rows of 3"),
        ("lights_out", dict(pattern="#?#"), "'?'"),
        ("classic", dict(states=5, start="#.#"), "3 lasers, but states is 5"),
        ("classic", dict(switches=3, solution="A,F"), "lever F"),
        ("classic", dict(solution="A,A"), "twice"),
    ],
)
def test_free_text_that_makes_no_sense(mode, settings, words):
    with pytest.raises(PuzzleError) as error:
        generate(mode, **settings)
    assert words in str(error.value)
