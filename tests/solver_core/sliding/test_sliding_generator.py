"""Generated trays meet their settings, look designed, and repeat from their seed."""

import random
from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest

from puzzle_rooms import MODES, Cancelled, analyse, generate, generate_batch
from puzzle_rooms.solver_core.interface.rules import Limits
from puzzle_rooms.solver_core.interface.verdict import stars_for
from puzzle_rooms.solver_core.modes.sliding import board as law
from puzzle_rooms.solver_core.modes.sliding.board import Piece
from puzzle_rooms.solver_core.modes.sliding.generate.gridlock import RandomGridlockTrays
from puzzle_rooms.solver_core.modes.sliding.generate.hardest_starts import HardestStartFinder
from puzzle_rooms.solver_core.modes.sliding.generate.hill_climb import HillClimb
from puzzle_rooms.solver_core.modes.sliding.search import choosing, lane_encoding
from puzzle_rooms.solver_core.stream import Stream

both_modes = pytest.mark.parametrize("mode", ["gridlock", "klotski"])


def par_of(puzzle, **changes):
    return puzzle.mode.rules.solve(replace(puzzle.board, **changes), Limits()).par


@pytest.mark.parametrize(
    ("mode", "settings"),
    [
        ("gridlock", dict(pieces=10, obstacles=2, par_target=13, exit_side="up")),
        ("gridlock", dict(width=5, height=7, checkpoints=3, par_target=9, exit_side="left")),
        ("gridlock", dict(width=4, height=4, pieces=10, unique=True, par_target=4, exit_side="down")),
        ("gridlock", dict(width=8, height=8, pieces=21, par_target=6)),
        ("gridlock", dict(unique=True, checkpoints=1, par_target=7)),
        ("klotski", dict(pieces=9, par_target=41)),
        ("klotski", dict(width=5, height=5, obstacles=3, hero_width=1, hero_height=2, unique=True, par_target=11)),
        ("klotski", dict(width=8, height=8, pieces=18, checkpoints=2, par_target=10)),
    ],
)
def test_every_setting_holds(mode, settings):
    for puzzle in generate_batch(mode, 2, seed="holds", **settings):
        tray = puzzle.board
        hero = puzzle.board.pieces[puzzle.board.hero]
        has = dict(width=tray.width, height=tray.height, hero_width=hero.w, hero_height=hero.h)
        has |= {name: len(getattr(tray, name)) for name in ("pieces", "obstacles", "checkpoints")}
        has |= dict(par_target=puzzle.verdict.par, unique=puzzle.verdict.unique, exit_side=tray.exit and tray.exit.side)
        assert settings.items() <= has.items() and puzzle.report["matched"]
        assert puzzle.mode.rules.read_board(puzzle.entry["board"]) == tray


@both_modes
@pytest.mark.parametrize(("width", "height"), [(3, 3), (3, 8), (8, 3), (4, 4), (5, 6), (7, 7)])
def test_the_defaults_suit_any_size(mode, width, height):
    puzzle = generate(mode, seed="sizes", width=width, height=height)
    assert puzzle.report["matched"] and puzzle.verdict.par >= min(8, max(3, width * height // 6))


@both_modes
def test_the_presets_lie_within_one_star_each(mode):
    bands = MODES[mode].rules.star_bands
    earned = [{stars_for(each[end], bands) for end in ("par_min", "par_max")} for each in MODES[mode].presets.values()]
    assert earned == [{1}, {2}, {3}, {4}, {5}]


def wanderer_wins(tray, most_moves, dice):
    """Plays unlike the generator's greedy player: it takes a win that it sees, and else any new position at random."""
    position = tray.start
    seen = {position}
    for _ in range(most_moves):
        moves = list(law.moves(tray, position))
        if any(law.won(tray, law.apply(tray, position, move)) for move in moves if move.piece == tray.hero):
            return True
        dice.shuffle(moves)
        for move in moves:
            after = law.apply(tray, position, move)
            if after not in seen:
                break
        position = after
        seen.add(position)
    return False


@both_modes
def test_wandering_wins_first_boards_far_more_often_than_easy_ones(mode):
    dice = random.Random(0)

    def share_won(preset):
        puzzles = generate_batch(mode, 8, seed="wander", preset=preset)
        return mean(wanderer_wins(each.board, 5 * each.verdict.par, dice) for each in puzzles for _ in range(5))

    first = share_won("first")
    easy = share_won("easy")
    assert easy < 0.2 and first > 2 * easy


@pytest.mark.parametrize(
    ("mode", "settings"),
    [
        ("gridlock", dict(preset="medium")),
        ("gridlock", dict(width=8, height=8, par_max=9)),
        ("gridlock", dict(unique=True, checkpoints=1)),
        ("klotski", dict(preset="first")),
        ("klotski", dict(preset="hard")),
        ("klotski", dict(pieces=13, par_max=12)),
        ("klotski", dict(checkpoints=2, obstacles=1)),
        ("klotski", dict(unique=True, bent_pieces=1, counting="paths", par_max=10)),
    ],
)
def test_the_encoding_changes_no_board_and_no_report(mode, settings, monkeypatch):
    def made():
        puzzles = [generate(mode, seed=seed, **settings) for seed in "abc"]
        return [(puzzle.board, puzzle.verdict.par, puzzle.report["attempts"]) for puzzle in puzzles]

    quickest = made()
    monkeypatch.setattr(choosing, "frame_of", lambda tray: None)
    monkeypatch.setattr(choosing, "folds", lambda tray: False)
    monkeypatch.setattr(lane_encoding, "fits_lanes", lambda tray: False)
    assert made() == quickest


def test_the_analysis_names_a_mindless_strategy_and_a_time_only_where_they_hold():
    first, easy = (str(analyse(generate("gridlock", seed="mindless", preset=name))) for name in ("first", "easy"))
    assert "it falls to always making the slide" in " ".join(first.split()) and "Typical solving time" not in first
    assert "it falls to" not in " ".join(easy.split()) and "Typical solving time" in easy


def test_klotski_reaches_the_classic_record():
    assert generate("klotski", seed="record", par_min=150).verdict.par == 150


def test_a_par_above_the_record_is_given_up_early():
    puzzle = generate("gridlock", seed="record", par_min=70)
    assert "has par 51" in puzzle.misses[-1] and puzzle.report["attempts"] < 40


@pytest.mark.parametrize("unique", [False, True])
def test_no_car_is_idle(unique):
    for puzzle in generate_batch("gridlock", 5, seed="idle", unique=unique, par_min=13):
        pieces = puzzle.board.pieces
        trays = [replace(puzzle.board, pieces=pieces[:at] + pieces[at + 1 :]) for at in range(1, len(pieces))]
        for verdict in puzzle.mode.rules.solve_all(trays, Limits()):
            assert verdict.par < puzzle.verdict.par or (unique and not verdict.unique)


@pytest.mark.parametrize(("width", "height", "journey"), [(4, 5, 3), (6, 6, 4), (8, 8, 4)])
def test_the_klotski_hero_travels(width, height, journey):
    puzzles = generate_batch("klotski", 4, seed="journey", width=width, height=height)
    assert sum(puzzle.board.journey for puzzle in puzzles) >= 4 * journey - 1


@both_modes
def test_a_low_ceiling_gives_no_trivial_board(mode):
    assert all(3 <= puzzle.verdict.par <= 6 for puzzle in generate_batch(mode, 8, seed="ceiling", par_max=6))


@both_modes
def test_every_checkpoint_raises_par(mode):
    for puzzle in generate_batch(mode, 2, seed="marks", checkpoints=4):
        marks = puzzle.board.checkpoints
        assert len(marks) == 4
        assert all(par_of(puzzle, checkpoints=marks[:at] + marks[at + 1 :]) < puzzle.verdict.par for at in range(4))


def test_many_klotski_starts_are_symmetric():
    trays = [generate("klotski", seed=f"mirror {number}").board for number in range(24)]
    boxes = [{(piece.x, piece.y, piece.w, piece.h) for piece in tray.pieces} for tray in trays]
    assert 6 <= sum(each == {(4 - x - w, y, w, h) for x, y, w, h in each} for each in boxes) <= 16


def test_other_seeds_seldom_give_the_same_klotski_board():
    boards = Counter(generate("klotski", seed=f"again {number}").fingerprint for number in range(60))
    assert len(boards) >= 54 and max(boards.values()) <= 3


def test_klotski_varies_its_blocks_start_and_target():
    puzzles = list(generate_batch("klotski", 14, seed="variety"))
    trays = [puzzle.board for puzzle in puzzles]
    rules = MODES["klotski"].rules
    routes = [rules.solution_keys(puzzle.board, puzzle.verdict.solution) for puzzle in puzzles]
    assert all(2 * len(route & earlier) < len(route) for at, route in enumerate(routes) for earlier in routes[:at])
    assert len({tray.target for tray in trays}) > 3 and len({tray.start[tray.hero] for tray in trays}) > 3
    assert len({tuple(sorted((piece.w, piece.h) for piece in tray.pieces)) for tray in trays}) > 7


@pytest.mark.parametrize("side", [6, 8])
@pytest.mark.parametrize("unique", [False, True])
def test_a_survey_claims_what_the_solver_proves(side, unique):
    mode = MODES["gridlock"]
    stream = Stream("survey")
    layouts = RandomGridlockTrays(mode.settings(width=side, height=side, exit_side="any"), stream)
    climb = HillClimb(layouts, HardestStartFinder(stream, Limits().pulse, unique), 12, 800)
    findings = [finding for _ in range(3) for finding in climb.round()]
    assert len(findings) > 3
    for finding, verdict in zip(findings, mode.rules.solve_all([each.tray for each in findings], Limits())):
        assert verdict.par == finding.par and verdict.unique >= unique


def test_misses_are_judged_from_the_board():
    mode = MODES["gridlock"]
    puzzle = generate("gridlock", seed="misses")
    idle = replace(puzzle.board, checkpoints=(puzzle.board.target,))
    asked = mode.settings(width=5, height=7, pieces=2, obstacles=1, checkpoints=1, exit_side="up")
    missed = [miss.setting for miss in mode.generator(asked).misses(idle, puzzle.verdict)]
    assert sorted(missed) == ["checkpoints", "exit_side", "height", "obstacles", "pieces", "width"]
    klotski = MODES["klotski"]
    small_hero = replace(idle, exit=None, pieces=(Piece(0, 0, 1, 1, hero=True),))
    missed = [miss.setting for miss in klotski.generator(klotski.settings()).misses(small_hero, puzzle.verdict)]
    assert {"hero_width", "hero_height"} <= set(missed)


@both_modes
@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (dict(width=4, height=4, pieces=99), "pieces do not fit"),
        (dict(width=3, height=3, obstacles=99, par_target=1), "obstacles leave the hero no move"),
        (dict(pieces=1, par_min=5), "the hero alone"),
        (dict(checkpoints=1, par_max=1), "a checkpoint must cost a move"),
    ],
)
def test_what_cannot_hold_is_explained_at_once(mode, settings, words):
    puzzle = generate(mode, seed="conflict", **settings)
    assert words in puzzle.misses[0] and puzzle.verdict.par > 0 and puzzle.report["attempts"] < 30


@both_modes
def test_an_unreachable_par_gives_the_closest_board(mode):
    puzzle = generate(mode, seed="far", width=4, height=4, par_target=500, max_attempts=8)
    assert "not 500" in puzzle.misses[0] and puzzle.verdict.par > 4 and puzzle.report["attempts"] == 8


def test_only_the_automatic_budget_is_given_up():
    far = dict(seed="far", width=3, height=3, par_target=60)
    automatic = generate("gridlock", **far)
    typed = generate("gridlock", max_attempts=40, **far)
    assert automatic.report["attempts"] < 40 and automatic.report["rejects"]["given up"] == 1
    assert typed.report["rejects"] == {"par": 40}
    assert automatic.verdict.par == typed.verdict.par


def test_a_climb_can_be_cancelled_inside_an_attempt():
    def pulse(states):
        raise Cancelled

    mode = MODES["gridlock"]
    with pytest.raises(Cancelled):
        next(mode.generator(mode.settings(par_min=40)).drafts(Stream("cancel"), Limits(pulse=pulse)))


@pytest.mark.every_blender
@pytest.mark.parametrize(
    ("mode", "settings", "fingerprint"),
    [
        ("gridlock", dict(par_min=18), "98a6c5424d01bad6"),
        ("gridlock", dict(width=8, height=8, pieces=22, par_min=7, checkpoints=1), "713347e5c1fbe2f7"),
        ("klotski", dict(unique=True), "2209978474818cb0"),
        ("klotski", dict(width=7, height=7, checkpoints=2), "63704d3637bb508d"),
    ],
)
@pytest.mark.every_blender
def test_a_seed_gives_the_same_board_everywhere(mode, settings, fingerprint):
    """A change that moves these must raise the generator's version."""
    assert generate(mode, seed="pinned", **settings).fingerprint == fingerprint


def test_a_tightened_layout_is_legal_and_keeps_its_pins():
    mode = MODES["gridlock"]
    tray = generate("gridlock", seed="tighter", par_min=14).board
    pinned = tray.pieces[-1]
    layouts = RandomGridlockTrays(mode.settings(), Stream("tighter"))
    free = list(layouts.tightened(tray))
    layouts = RandomGridlockTrays(mode.settings(), Stream("tighter"))
    layouts.pinned = (pinned,)
    held = list(layouts.tightened(tray))
    assert {len(each.pieces) - len(tray.pieces) for each in free} == {0, 1}
    assert held and all(pinned in each.pieces for each in held)
    for each in free + held:
        assert mode.rules.read_board(mode.rules.write_board(each)) == each and each.empty_cells < tray.empty_cells
