import time
from dataclasses import replace
from itertools import product

import pytest

import puzzle_rooms
from puzzle_rooms import MODES, Cancelled, Puzzle, PuzzleError, generate, generate_batch, generate_in_background
from puzzle_rooms.solver_core.generation.batch import DrawnBoards, slots_of
from puzzle_rooms.solver_core.generation.presets import read_settings
from puzzle_rooms.solver_core.generation.search import Search
from puzzle_rooms.solver_core.packs.repeats import repeats
from puzzle_rooms.solver_core.progress import ignore

SLOW = dict(states=16, switches=32, par_target=16, forbid_duplicates=True, max_attempts=1_000_000)


def entries(puzzles):
    return [puzzle.entry for puzzle in puzzles]


def test_slots_have_derived_seeds():
    assert [puzzle.seed for puzzle in generate_batch("trilight", 3, seed="vault")] == ["vault", "vault-2", "vault-3"]


def test_workers_and_the_background_change_nothing():
    request = dict(seed="same", width=2, height=2)  # few boards, so repeats are drawn again
    alone = entries(generate_batch("lights_out", 8, **request))
    assert entries(generate_batch("lights_out", 8, jobs=3, **request)) == alone
    assert entries(generate_in_background("lights_out", 8, jobs=2, **request).wait()) == alone


def test_a_repeat_is_drawn_again_until_the_boards_run_out():
    puzzles = generate_batch("lights_out", 8, seed="few", width=2, height=2, par_target=2)
    starts = {start for start in product((0, 1), repeat=4) if sum(start) == 2}  # all that take two presses
    board = dict(width=2, height=2, goal=puzzles[0].entry["board"]["goal"])
    allowed = len({Puzzle.read(dict(mode="lights_out", board=board | {"start": at})).fingerprint for at in starts})
    assert len({puzzle.fingerprint for puzzle in puzzles[:allowed]}) == allowed
    assert [bool(puzzle.misses) for puzzle in puzzles] == [False] * allowed + [True] * (8 - allowed)


def test_a_redrawn_puzzle_records_the_seed_that_gives_it():
    puzzles = generate_batch("lights_out", 12, seed="few", width=3, height=3, par_target=2)
    redrawn = next(puzzle for puzzle in puzzles if "-r" in puzzle.seed)
    assert generate("lights_out", seed=redrawn.seed, **redrawn.entry["settings"]).board == redrawn.board


def test_shards_cover_the_batch():
    assert [slot for shard in (1, 2, 3) for slot in slots_of(7, shard, 3)] == [1, 2, 3, 4, 5, 6, 7]


def test_progress_comes_for_each_attempt():
    seen = []
    puzzles = generate_batch("classic", 2, seed="progress", on_progress=seen.append, **SLOW | {"max_attempts": 3})
    assert [(each.board, each.attempt, each.complete) for each in seen] == [
        (board, attempt, complete) for board in (1, 2) for attempt, complete in [(1, 0), (2, 0), (3, 0), (3, 1)]
    ]
    fractions = [each.fraction for each in seen]
    assert fractions == sorted(fractions) and fractions[-1] == 1
    assert {(each.total, each.max_attempts) for each in seen} == {(2, 3)} and all(puzzle.misses for puzzle in puzzles)


@pytest.mark.parametrize("jobs", [1, 2])
def test_cancelling_keeps_what_is_finished(jobs):
    def stop_at_three(progress):
        if progress.complete and progress.board == 3:
            raise Cancelled

    kept = generate_batch("classic", 5000, seed="stop", jobs=jobs, on_progress=stop_at_three)
    assert entries(kept) == entries(generate_batch("classic", 3, seed="stop"))


def started(job):
    while not job.progress:
        job.poll()
        time.sleep(0.01)
    return job


def test_a_cancelled_job_leaves_no_process():
    job = started(generate_in_background("classic", **SLOW))
    job.cancel()
    assert job.done and job._process.poll() is not None and job.wait() == []


def test_a_killed_worker_is_an_error():
    job = started(generate_in_background("classic", **SLOW))
    job._process.kill()
    with pytest.raises(PuzzleError, match="worker process stopped"):
        job.wait()


def test_a_worker_follows_its_parent():
    job = started(generate_in_background("classic", **SLOW))
    job._process.stdin.close()  # what the system does when the parent dies
    assert job._process.wait(timeout=30) != 0
    job.cancel()


def test_clamping_is_told_and_stored():
    with pytest.warns(UserWarning, match="width 99 is outside 2 to 16"):
        assert puzzle_rooms.generate("lights_out", width=99).entry["settings"]["width"] == 16


@pytest.mark.parametrize("settings", [dict(scramble=1), dict(states="many"), dict(states=2.5), dict(dummies="all")])
def test_a_wrong_setting_is_named(settings):
    with pytest.raises(PuzzleError, match=next(iter(settings))):
        generate("classic", **settings)


def test_a_typed_window_replaces_the_presets():
    settings, _ = read_settings(MODES["classic"], {"par_min": 3}, "First")
    assert (settings.states, settings.window.low, settings.par_target) == (
        MODES["classic"].presets["first"]["states"],
        3,
        0,
    )


@pytest.mark.parametrize(("typed", "stars"), [({}, 2), ({"unique": True}, 2), ({"states": 20}, 0), ({"par_min": 9}, 0)])
def test_a_presets_stars_give_way_to_a_typed_size_or_window(typed, stars):
    mode = replace(MODES["classic"], presets={"easy": dict(states=6, par_max=4, stars=2)})
    assert read_settings(mode, typed, "easy")[0].stars == stars


def test_a_board_that_ends_like_an_earlier_one_is_drawn_again():
    search = Search(MODES["klotski"], read_settings(MODES["klotski"], {}, "easy")[0])
    first = search.draw("ends")
    board = first.board
    rules = first.mode.rules
    one_move_on = board.starting_at(rules.apply(board, rules.start(board), first.verdict.solution[0]))
    alike = Puzzle.read(first.entry | {"id": "alike", "board": rules.write_board(one_move_on)})
    alike = alike.with_verdict(puzzle_rooms.solve(alike))
    assert list(repeats([first, alike])) == [("alike", "half of its solution is also part of an earlier board's")]
    drawn = DrawnBoards(())
    assert drawn.add_or_redraw(first, search, ignore) is first
    other = drawn.add_or_redraw(alike, search, ignore)
    assert other.seed.startswith("ends-r") and not other.misses and not list(repeats([first, other]))
