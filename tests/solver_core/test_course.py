"""Courses: a short run of each mode, which ends with a twist."""

from itertools import groupby

import pytest

import puzzle_rooms
from puzzle_rooms import MODES, PuzzleError
from puzzle_rooms.solver_core.generation.batch import slots_of
from puzzle_rooms.solver_core.generation.course import course_for, without_its_twist


@pytest.fixture(scope="module")
def course():
    return puzzle_rooms.generate_batch("all", 28, seed="school", teach=True)


def runs_of(puzzles):
    return [list(run) for _, run in groupby(puzzles, lambda puzzle: puzzle.mode)]


def planned(modes, count, **values):
    return course_for([MODES[name] for name in modes], values, None, "school", slots_of(count), slots_of(count))


def test_each_run_rises_from_one_star_to_its_twist(course):
    assert [run[0].mode.name for run in runs_of(course)] == list(MODES)
    for run in runs_of(course):
        assert [puzzle.verdict.stars for puzzle in run] == [1, 2, 3, 3]
        assert ["twist" in puzzle.report for puzzle in run] == [False, False, False, True]
    assert not any(puzzle.misses or puzzle.verdict.par > 60 for puzzle in course)


def test_only_the_last_board_has_the_twist_and_it_changes_par(course):
    for *earlier, last in runs_of(course):
        without = last.mode.parts.lessons.without_twist
        assert all(without(puzzle.board) == puzzle.board for puzzle in earlier)
        plain = puzzle_rooms.Puzzle(last.mode, without(last.board), {})
        assert puzzle_rooms.solve(plain).par != last.verdict.par


def test_a_twist_that_changes_nothing_is_not_proven():
    def tray(checkpoint):
        pieces = [{"x": 0, "y": 0, "w": 2, "h": 1, "hero": True}, {"x": 0, "y": 2, "w": 2, "h": 1}]
        board = {"width": 4, "height": 3, "pieces": pieces, "exit": {"side": "right", "index": 0}}
        puzzle = puzzle_rooms.Puzzle.read({"mode": "gridlock", "board": board | {"checkpoints": [checkpoint]}})
        return puzzle.with_verdict(puzzle_rooms.solve(puzzle))

    assert without_its_twist(tray([0, 2])) == ""
    assert without_its_twist(tray([3, 2])) == "par would be 1, not 2"


def test_the_recorded_seed_and_settings_give_the_board_again(course):
    for *_, last in runs_of(course):
        assert puzzle_rooms.generate(last.mode.name, seed=last.seed, **last.entry["settings"]).board == last.board


def test_a_lesson_keeps_its_place_but_not_its_proof_when_rerolled(course):
    other = puzzle_rooms.reroll(course[3], seed="again")
    assert other.entry["lesson"] == 4 and "twist" not in other.report
    assert course[3].is_as_generated


@pytest.mark.parametrize("count", range(2, 29))
def test_a_course_has_about_one_mode_for_every_three_slots(count):
    lessons = planned(MODES, count)[0].lessons
    lengths = [len(run) for run in runs_of(lessons)]
    assert sum(lengths) == count and set(lengths) <= {2, 3, 4}
    assert len(lengths) == len({lesson.mode for lesson in lessons})
    assert abs(len(lengths) - min(count / 3, len(MODES))) < 1


def test_shards_and_jobs_give_the_same_course():
    modes = [MODES["classic"], MODES["trilight"], MODES["clear"]]
    whole = puzzle_rooms.generate_batch([mode.name for mode in modes], 8, seed="a", teach=True, jobs=2)
    shards = (course_for(modes, {}, None, "a", slots_of(8, shard, 3), slots_of(8))[0] for shard in (1, 2, 3))
    assert [puzzle.entry for shard in shards for puzzle in shard.run()] == [puzzle.entry for puzzle in whole]


@pytest.mark.parametrize("mode", MODES)
def test_one_mode_can_be_taught_in_two_boards(mode):
    first, last = puzzle_rooms.generate_batch(mode, 2, seed="a", teach=True)
    assert (first.verdict.stars, last.verdict.stars) == (1, 2)
    assert last.report["twist"] and not first.misses and not last.misses


def test_stars_are_the_top_of_a_run():
    gentle, notes = planned(["clear"], 4, stars=2)
    assert [lesson.stars for lesson in gentle.lessons] == [1, 2, 2, 2] and not notes
    assert "using 3" in planned(["clear"], 4, stars=5)[1][0]


@pytest.mark.parametrize(
    ("mode", "count", "keys", "words"),
    [
        ("all", 1, {}, "from 2 to 28"),
        ("all", 29, {}, "from 2 to 28"),
        ("gridlock", 5, {}, "from 2 to 4"),
        ("gridlock", 3, {"checkpoints": 2}, "sets checkpoints"),
        ("gridlock", 3, {"par_min": 2}, "sets par_min"),
        ("all", 21, {"width": 5}, "no setting 'width'"),
        ("all", 21, {"preset": "hard"}, "no preset"),
        ("all", 21, {"ramp": True}, "either ramp or teach"),
    ],
)
def test_what_a_course_cannot_do_is_refused(mode, count, keys, words):
    with pytest.raises(PuzzleError, match=words):
        puzzle_rooms.generate_batch(mode, count, teach=True, **keys)
