"""Stars, mindless strategies and repeats in disguise, in the modes that have a challenge score."""

import random
from itertools import permutations, product
from statistics import mean

import pytest
from model_players import PLAYERS, looking_ahead, share_won

from puzzle_rooms import MODES, Puzzle, analyse, generate, generate_batch, solve

SCORED = ("classic", "ordered", "lights_out", "trilight")
CLEAN = dict(forbid_single_state=True, forbid_all_state=True, forbid_duplicates=True)


def typed(mode, **board):
    return Puzzle.read({"mode": mode, "board": board})


def door(start, switches):
    return typed("classic", start=list(start), goal=[0] * len(start), switches=switches)


def scrambled(mode, width, height, presses):
    """The board that these presses make dark."""
    puzzle = typed(mode, width=width, height=height, start=[0] * (width * height), goal=[0] * (width * height))
    rules = puzzle.mode.rules
    start = puzzle.board.goal
    for cell in presses * (rules.modulus - 1):
        start = rules.apply(puzzle.board, start, cell)
    return typed(mode, **puzzle.entry["board"] | {"start": list(start)})


def disguised(puzzle, dice):
    board = dict(puzzle.entry["board"])
    if "width" in board:
        width = board["width"]
        height = board["height"]
        xs = range(width)[:: dice.choice((1, -1))]
        ys = range(height)[:: dice.choice((1, -1))]
        order = [y * width + x for y in ys for x in xs]
        if dice.random() < 0.5:
            order = [y * width + x for x in xs for y in ys]
            board["width"] = height
            board["height"] = width
    else:
        order = dice.sample(range(len(board["start"])), len(board["start"]))

        def renumbered(rule):
            is_table = isinstance(rule, dict)
            return {key: renumbered(rule[key]) for key in rule} if is_table else list(map(order.index, rule))

        board["switches"] = list(map(renumbered, dice.sample(board["switches"], len(board["switches"]))))
    return typed(puzzle.mode.name, **board | {key: [board[key][at] for at in order] for key in ("start", "goal")})


@pytest.mark.parametrize("mode", SCORED)
def test_the_presets_earn_one_star_to_five(mode):
    for stars, preset in enumerate(MODES[mode].presets, 1):
        puzzles = generate_batch(mode, 16 if stars < 3 else 2, seed="presets", preset=preset)
        assert {(puzzle.verdict.stars, *puzzle.misses) for puzzle in puzzles} == {(stars,)}


@pytest.mark.parametrize("mode", SCORED)
def test_hard_boards_resist_simple_players(mode):
    puzzles = generate_batch(mode, 4, seed="hard", preset="hard")
    assert all("no thought" not in str(analyse(puzzle)) for puzzle in puzzles)
    for name, player in PLAYERS.items():
        assert mean(share_won(puzzle, player, games=6) for puzzle in puzzles) <= 0.15, name


@pytest.mark.parametrize("mode", SCORED)
def test_the_first_boards_fall_to_greed(mode):
    puzzles = generate_batch(mode, 6, seed="first", preset="first")
    assert mean(share_won(puzzle, PLAYERS["greedy"]) for puzzle in puzzles) > 0.4


@pytest.mark.parametrize(("mode", "most"), [("classic", 0.7), ("ordered", 0.7), ("lights_out", 0.1), ("trilight", 0.1)])
def test_a_player_that_no_generator_filters_by_finds_hard_boards_harder(mode, most):
    """Two moves cover much of a board of switches, so this player still wins about half of its games there."""

    def share(preset):
        puzzles = generate_batch(mode, 6, seed="planning", preset=preset)
        return mean(share_won(puzzle, looking_ahead, games=3) for puzzle in puzzles)

    assert share("first") >= 0.9
    assert share("hard") <= most


@pytest.mark.parametrize(
    ("mode", "settings"),
    [
        ("classic", dict(states=4, switches=5, par_min=2, par_max=3, solution_style="few", stars=2)),
        ("classic", dict(states=8, switches=8, par_target=5, solution_style="single", overlap_min=7, stars=4, **CLEAN)),
        ("ordered", dict(states=8, switches=10, par_min=5, par_max=6, traps="allow", stars=3)),
        ("ordered", dict(states=12, switches=15, par_min=7, par_max=9, traps="require", stars=4)),
        ("lights_out", dict(width=3, height=3, par_min=2, par_max=3, stars=1)),
        ("trilight", dict(width=3, height=3, par_min=4, par_max=6, stars=2)),
    ],
)
def test_settings_that_the_first_release_stored_still_match(mode, settings):
    assert not generate(mode, seed="stored", **settings).misses


@pytest.mark.parametrize("mode", SCORED)
def test_a_ramp_of_pars_rises_in_stars(mode):
    stars = [puzzle.verdict.stars for puzzle in generate_batch(mode, 3, seed="rise", ramp=True)]
    assert stars == sorted(stars) and stars[-1] >= stars[0] + 2


RING = [[(at + step) % 7 for step in (0, 1, 3, 4, 5)] for at in range(7)]
CHAIN = [{"needs_on": [state - 1] * bool(state), "turns_on": [state]} for state in range(20)]


@pytest.mark.parametrize(
    ("puzzle", "strategy", "stars"),
    [
        (door([1] * 7, RING), "pulling every lever.", 1),
        (door([1] * 7, [*RING, [0, 2]]), "and then putting one back", 2),
        (door([1] * 32, [[state] for state in range(32)]), "pulling every lever.", 2),
        (door([1] * 6 + [0] * 6, [[state] for state in range(12)]), "leaves the fewest lasers wrong", 2),
        (typed("ordered", start=[0] * 20, goal=[1] * 20, switches=CHAIN), "darkens nothing", 3),
        (scrambled("lights_out", 7, 7, [8, 12, 24, 36, 40]), "mends the most", 2),
        (scrambled("trilight", 7, 7, [8, 8, 40]), "mends the most", 1),
        (scrambled("lights_out", 7, 7, [*range(7, 49, 2), 8, 22, 44]), "down from the top", 3),
        (scrambled("lights_out", 7, 7, list(range(49))), "every cell once", 3),
    ],
)
def test_a_mindless_strategy_is_named_and_holds_the_stars_down(puzzle, strategy, stars):
    analysis = analyse(puzzle)
    assert strategy in analysis.sections["Verdict"][-1].text and analysis.verdict.stars == stars


@pytest.mark.parametrize("mode", SCORED)
def test_a_disguise_changes_neither_the_fingerprint_nor_the_score(mode):
    dice = random.Random(mode)
    for puzzle in generate_batch(mode, 25, seed="disguise"):
        other = disguised(puzzle, dice)
        assert (other.fingerprint, solve(other).facts) == (puzzle.fingerprint, puzzle.verdict.facts)


def test_doors_have_one_fingerprint_exactly_if_they_are_relabelled():
    dice = random.Random(1)
    pairs = set()
    for _ in range(1500):
        rules = [dice.sample(range(4), dice.choice((1, 2, 2, 2, 3))) for _ in range(4)]
        start = [1, 1, 1, int(dice.random() < 0.8)]
        forms = (
            (
                [start[order.index(at)] for at in range(4)],
                sorted(sorted(order[state] for state in rule) for rule in rules),
            )
            for order in permutations(range(4))
        )
        pairs.add((repr(min(forms)), door(start, rules).fingerprint))
    assert len(pairs) == len(dict(pairs)) == len({fingerprint for _, fingerprint in pairs}) > 100


def test_regular_doors_are_told_apart():
    """Every lever and every laser looks alike in each of these, so counting neighbours cannot separate them."""

    def rings(*sizes):
        firsts = [sum(sizes[:at]) for at in range(len(sizes))]
        return [[first + at, first + (at + 1) % size] for first, size in zip(firsts, sizes) for at in range(size)]

    def torus(steps):
        return [[(x + dx) % 4 + (y + dy) % 4 * 4 for dx, dy in steps] for x, y in product(range(4), repeat=2)]

    rook = torus([(1, 0), (2, 0), (3, 0), (0, 1), (0, 2), (0, 3)])
    wirings = [rings(16), rings(8, 8), rings(4, 4, 8), rings(3, 5, 8), rings(4, 4, 4, 4), rook]
    doors = [door([1] * 16, rules) for rules in wirings]
    dice = random.Random(2)
    assert len({each.fingerprint for each in doors}) == len(doors)
    assert all(disguised(each, dice).fingerprint == each.fingerprint for each in doors * 5)
