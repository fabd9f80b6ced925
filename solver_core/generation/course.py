"""A course: a short run of boards for each mode, which shows its rule, tests it, and ends with a twist.

A twist counts only if the solver proves that the board needs it. The board is solved again without the twist, and must
then be unsolvable or have another par, so that no best solution of one is a best solution of the other.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..errors import InputError, about
from ..fields import Json
from ..interface.lessons import LONGEST_RUN, SHORTEST_RUN, USUAL_RUN
from ..interface.mode import Mode
from ..interface.rules import Limits
from ..interface.settings import Settings
from ..labels import counted, joined
from ..modes.selection import shared_settings
from ..packs.puzzle import LESSON, RUN, Puzzle
from ..progress import OnProgress, ignore
from ..stream import Stream
from .batch import BaseBatch
from .presets import SIZES
from .search import Search

TOP_STARS = 3  # a player has only just met the mode
STARS_OF_RUN = {2: (1, 2), 3: (1, 2, 3), 4: (1, 2, 3, 3)}
MOST_DRAWS = 40  # for one lesson
MOST_NEAR_MISSES = 3  # of those draws; each has spent a whole budget
NEEDLESS_TWIST = "its solution does not need its twist; try another seed, or fewer settings"


class Lesson(NamedTuple):
    """One slot of a course."""

    mode: Mode
    run: int  # from 1
    number: int  # in its mode's run, from 1
    stars: int
    has_twist: bool


@dataclass(frozen=True)
class Course(BaseBatch):
    """A batch that teaches. Its `ramp` is the whole course, of which `slots` may be a shard."""

    modes: tuple[Mode, ...]  # to choose from
    values: Json  # of settings that all the modes have and no lesson sets; `stars` is the most for any board
    seed: str
    slots: range
    ramp: range
    avoid: frozenset[str] = frozenset()
    _searches: dict[Lesson, Search] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def lessons(self) -> list[Lesson]:
        """The lesson of each slot of the whole course. Where runs differ in length, the later ones are longer."""
        count = len(self.ramp)
        runs = _number_of_runs(count, len(self.modes))
        taught = Stream(f"course {self.seed_of(self.ramp[0])}").sample(self.modes, runs)
        top = self.values.get("stars") or TOP_STARS
        lessons = []
        for run, mode in enumerate(sorted(taught, key=self.modes.index)):
            length = (count + run) // runs
            for number, stars in enumerate(STARS_OF_RUN[length], 1):
                lessons.append(Lesson(mode, run + 1, number, min(stars, top), has_twist=number == length))
        return lessons

    def check(self) -> None:
        for slot in self.slots:
            self.search_of(slot)

    def search_of(self, slot: int) -> Search:
        lesson = self.lessons[self.ramp.index(slot)]
        if lesson not in self._searches:
            taught = lesson.mode.parts.lessons
            own = (taught.twisted if lesson.has_twist else taught.plain)[lesson.stars]
            with about(lesson.mode.name):
                settings, _ = lesson.mode.settings.read(self.values | own | {"stars": lesson.stars})
            self._searches[lesson] = LessonSearch(lesson, settings)
        return self._searches[lesson]


def course_for(
    modes: Sequence[Mode], values: Mapping[str, object], preset: str | None, seed: str, slots: range, whole: range
) -> tuple[Course, list[str]]:
    """Returns the course for what a user typed, with a note for each value that was clamped and for modes left out."""
    if preset:
        raise InputError("a course chooses the size and difficulty of each board, so it takes no preset")
    modes = tuple(dict.fromkeys(modes))
    shared = shared_settings(modes)
    if unknown := [name for name in values if name not in shared]:
        raise InputError(f"there is no setting {unknown[0]!r} here, only {', '.join(shared)}")
    notes: list[str] = []
    for mode in modes:
        if taken := [name for name in values if name in _set_by_lessons(mode)]:
            raise InputError(f"a course sets {taken[0]} for each board itself; leave that out, or do not teach")
        settings, its_notes = mode.settings.read(values)
        notes += [note for note in its_notes if note not in notes]
    top = min(max(settings.stars or TOP_STARS, 2), TOP_STARS)
    if settings.stars not in (0, top):
        notes.append(f"the last board of a run has 2 or {TOP_STARS} stars, not {settings.stars}; using {top}")
    course = Course(modes, dict(values) | {"stars": top}, seed, slots, whole)
    taught = dict.fromkeys(lesson.mode.label for lesson in course.lessons)
    if len(taught) < len(modes):
        more = f"a count of {USUAL_RUN * len(modes)} teaches every chosen mode"
        notes.append(f"a course of {len(whole)} teaches only {joined(taught)}; {more}")
    return course, notes


def _set_by_lessons(mode: Mode) -> set[str]:
    """Names the settings that a user cannot give to a course of this mode."""
    lessons = mode.parts.lessons
    window = mode.settings().window.moved_to(0, 0)
    return SIZES.union(window, *lessons.plain.values(), *lessons.twisted.values())


def _number_of_runs(count: int, modes: int) -> int:
    most = LONGEST_RUN * modes
    if not SHORTEST_RUN <= count <= most:
        runs = f"a course gives each mode {SHORTEST_RUN} to {LONGEST_RUN} boards"
        allowed = f"count must be from {SHORTEST_RUN} to {most}, not {count}"
        raise InputError(f"{runs}, so with {counted(modes, 'mode')} {allowed}")
    return min(max(round(count / USUAL_RUN), -(-count // LONGEST_RUN)), modes)


class LessonSearch(Search):
    """Draws a lesson's board. If that will not do, it draws again from a derived seed, which is the one recorded."""

    def __init__(self, lesson: Lesson, settings: Settings) -> None:
        super().__init__(lesson.mode, settings)
        self.lesson = lesson

    def draw(self, seed: str, on_progress: OnProgress = ignore) -> Puzzle:
        drawn = []
        near_misses = 0
        for number in range(MOST_DRAWS):
            puzzle = super().draw(f"{seed}-t{number}" if number else seed, on_progress)
            drawn.append(self._as_lesson(puzzle))
            near_misses += bool(puzzle.misses)
            if not drawn[-1].misses or near_misses == MOST_NEAR_MISSES:
                break
        return min(drawn, key=lambda puzzle: len(puzzle.misses))

    def _as_lesson(self, puzzle: Puzzle) -> Puzzle:
        puzzle = puzzle.with_keys(**{LESSON: self.lesson.number, RUN: self.lesson.run})
        if not self.lesson.has_twist:
            return puzzle
        if proof := without_its_twist(puzzle):
            found: Json = {"twist": self.mode.parts.lessons.twist, "without_twist": proof}
        else:
            found = {"matched": False, "misses": [*puzzle.misses, NEEDLESS_TWIST]}
        return puzzle.with_keys(report=puzzle.report | found)


def without_its_twist(puzzle: Puzzle) -> str:
    """Says what a solved puzzle's twist is proven to change, such as `par would be 6, not 11`; empty if nothing is."""
    rules = puzzle.mode.rules
    verdict = puzzle.verdict
    assert verdict
    board = puzzle.mode.parts.lessons.without_twist(puzzle.board)
    plain = rules.solve(board, Limits())
    if plain.solvable is None:
        return ""
    if not plain.solvable:
        return "it could not be solved"
    if plain.par != verdict.par:
        return f"par would be {plain.par}, not {verdict.par}"
    return ""
