"""Batches of several modes."""

from functools import cache

import pytest

from puzzle_rooms import MODES, PuzzleError, generate, generate_batch
from puzzle_rooms.solver_core.generation.batch import slots_of
from puzzle_rooms.solver_core.generation.mixed import batch_for
from puzzle_rooms.solver_core.modes.selection import modes_named


@cache
def ramp():
    return generate_batch("all", 7, seed="vault", ramp=True)


def planned(modes, count, preset=None, is_ramp=True, **values):
    slots = slots_of(count)
    batch, _ = batch_for(modes_named(modes), values, preset, "s", slots, slots if is_ramp else None)
    return [batch.search_of(slot) for slot in slots]


def test_a_ramp_takes_turns_and_rises_in_stars():
    assert [puzzle.mode.name for puzzle in ramp()] == list(MODES)
    assert [(puzzle.verdict.stars, puzzle.misses) for puzzle in ramp()] == [(n, []) for n in (1, 1, 2, 3, 3, 4, 5)]


def test_a_recorded_seed_and_settings_give_the_board_again():
    for puzzle in ramp()[:4]:
        assert generate(puzzle.mode.name, seed=puzzle.seed, **puzzle.entry["settings"]).entry == puzzle.entry


def test_shards_and_jobs_change_nothing():
    modes = modes_named("Lights-Out, classic")
    whole = slots_of(5)
    shards = [batch_for(modes, {"stars": 3}, None, "s", slots_of(5, shard, 2), whole)[0] for shard in (1, 2)]
    together = generate_batch(["lights_out", "classic"], 5, seed="s", ramp=True, stars=3, jobs=2)
    assert [puzzle.entry for shard in shards for puzzle in shard.run()] == [puzzle.entry for puzzle in together]


@pytest.mark.parametrize(
    ("count", "options", "stars"),
    [
        (1, {}, [1]),
        (2, {}, [1, 5]),
        (3, {}, [1, 3, 5]),
        (4, {"stars": 2}, [1, 1, 2, 2]),
        (2, {"preset": "Hard"}, [1, 4]),
    ],
)
def test_a_ramp_spans_the_stars_that_it_may(count, options, stars):
    assert [search.settings.stars for search in planned("all", count, **options)] == stars


@pytest.mark.parametrize("stars", range(1, 6))
def test_every_mode_has_a_size_for_any_stars(stars):
    assert [search.conflicts for search in planned("all", 7, is_ramp=False, stars=stars)] == [[]] * 7


def test_a_size_gives_way_to_a_shared_setting_that_it_rules_out():
    assert not any(search.conflicts for search in planned("lights_out,trilight", 10, unique=True))
    assert not any(search.conflicts for search in planned("all", 7, is_ramp=False, unique=True))
    assert planned("lights_out,trilight", 1, is_ramp=False, unique=True, width=5, height=5)[0].conflicts


def test_settings_and_presets_that_the_modes_share_apply_to_each():
    with pytest.warns(UserWarning, match="^lights_out, trilight: height 1 is outside"):
        puzzles = generate_batch("lights_out,trilight", 2, seed="s", preset="first", width=4, height=1)
    assert [(puzzle.board.width, puzzle.board.height) for puzzle in puzzles] == [(4, 2)] * 2


@pytest.mark.parametrize(
    ("modes", "options", "words"),
    [
        ("all", {"width": 5}, "do not share a setting 'width'"),
        ("all", {"preset": "snakes"}, "preset must be one of first, easy"),
        ("all", {"ramp": True, "stars": 1}, "room to rise"),
        ("classic,sudoku", {}, "sudoku"),
        ([], {}, "mode is missing"),
    ],
)
def test_a_wrong_request_is_named(modes, options, words):
    with pytest.raises(PuzzleError, match=words):
        generate_batch(modes, 2, **options)
