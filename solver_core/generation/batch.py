"""Many puzzles from one seed. The result is the same however the work is shared out."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from ..errors import InputError
from ..interface.mode import Mode
from ..interface.settings import Settings
from ..packs.pack import MAX_PUZZLES
from ..packs.puzzle import Puzzle
from ..packs.repeats import SeenSolutions
from ..progress import OnProgress, Progress, ignore
from ..workers.pool import spread
from .ramp import ramp_steps
from .search import Search

MAX_REDRAWS = 400
MAX_REDRAWS_FOR_VARIETY = 8
REDRAW_BUDGETS = 4  # what the redraws of one slot may spend together, in budgets of one puzzle
TOO_FEW_BOARDS = "it repeats an earlier board, because these settings allow too few; ask for fewer or loosen them"


def slots_of(count: int, shard: int = 1, shards: int = 1) -> range:
    """Returns the slots, numbered from 1, of the `shard`-th of `shards` consecutive runs."""
    if not 1 <= count <= MAX_PUZZLES:
        raise InputError(f"count must be from 1 to {MAX_PUZZLES:,}, not {count}")
    if not 1 <= shard <= shards <= count:
        raise InputError(f"shard {shard}/{shards} needs 1 <= I <= N <= the number of puzzles, which is {count}")
    return range(1 + count * (shard - 1) // shards, 1 + count * shard // shards)


class BaseBatch(ABC):
    """Draws a puzzle for each slot, and draws again where a board repeats an earlier one."""

    seed: str
    slots: range
    avoid: frozenset[str]  # fingerprints of boards that count as already drawn
    ramp: range | None  # the slots across which it rises from easy to hard, of which a shard has only some

    @abstractmethod
    def search_of(self, slot: int) -> Search:
        """Returns the search that draws the puzzle of this slot."""

    def check(self) -> None:
        """Raises now what `run` would raise about the settings."""
        self.search_of(self.slots[0])

    def seed_of(self, slot: int) -> str:
        return self.seed if slot == 1 else f"{self.seed}-{slot}"

    def run(self, on_progress: OnProgress = ignore, jobs: int = 1) -> Generator[Puzzle, None, None]:
        """Yields the puzzles in order, each as soon as it is finished."""
        self.check()
        board = 1
        total = len(self.slots)

        def report(progress: Progress) -> None:
            on_progress(progress._replace(board=board, total=total))

        drawn = DrawnBoards(self.avoid)
        with closing(spread(self._draw_all, self.slots, report, jobs)) as first_draws:
            for slot, first_draw in zip(self.slots, first_draws):
                search = self.search_of(slot)
                puzzle = drawn.add_or_redraw(first_draw, search, report)
                yield puzzle
                report(Progress(board, total, puzzle.report["attempts"], search.ceiling, complete=True))
                board += 1

    def _draw_all(self, slots: Sequence[int], on_progress: OnProgress) -> Iterator[Puzzle]:
        return (self.search_of(slot).draw(self.seed_of(slot), on_progress) for slot in slots)


@dataclass(frozen=True)
class Batch(BaseBatch):
    """A batch of puzzles of one mode."""

    mode: Mode
    settings: Settings
    seed: str
    slots: range = range(1, 2)
    avoid: frozenset[str] = frozenset()
    ramp: range | None = None

    @cached_property
    def _searches(self) -> list[Search]:
        """The search for each level of difficulty, the easiest first."""
        levels = ramp_steps(self.mode, self.settings, len(self.ramp)) if self.ramp else [self.settings]
        return [Search(self.mode, settings) for settings in levels]

    def search_of(self, slot: int) -> Search:
        level = self.ramp.index(slot) * len(self._searches) // len(self.ramp) if self.ramp else 0
        return self._searches[level]


def run_all(batches: Sequence[Batch], on_progress: OnProgress = ignore) -> Iterator[Puzzle]:
    """Runs several batches as one piece of work."""
    done = 0
    total = sum(len(batch.slots) for batch in batches)

    def report(progress: Progress) -> None:
        on_progress(progress._replace(board=done + progress.board, total=total))

    for batch in batches:
        yield from batch.run(report)
        done += len(batch.slots)


class DrawnBoards:
    """The boards that a batch has drawn so far.

    Each failed redraw halves the next one's tries, since the boards have run out.
    """

    def __init__(self, fingerprints: Iterable[str]) -> None:
        self._fingerprints = set(fingerprints)
        self._solutions = SeenSolutions()
        self._tries_for_repeat: defaultdict[Search, int] = defaultdict(lambda: MAX_REDRAWS)
        self._tries_for_variety: defaultdict[Search, int] = defaultdict(lambda: MAX_REDRAWS_FOR_VARIETY)

    def add_or_redraw(self, first: Puzzle, search: Search, on_progress: OnProgress) -> Puzzle:
        """Adds and returns a slot's first puzzle, or another if that one repeats an earlier board or solution."""
        puzzle = first
        if not self._is_new(puzzle):
            puzzle = self._redraw_repeat(first, search, on_progress)
        if self._is_new(puzzle) and self._solutions.share_half(puzzle):
            puzzle = self._redraw_for_variety(first, search, on_progress) or puzzle
        self._fingerprints.add(puzzle.fingerprint)
        self._solutions.add(puzzle)
        return puzzle

    def _redraw_repeat(self, first: Puzzle, search: Search, on_progress: OnProgress) -> Puzzle:
        """Returns a puzzle with a new board, or else the repeated one, marked as a near miss."""
        tries = self._tries_for_repeat[search]
        for other in _redraws(search, first, tries, on_progress):
            if self._is_new(other):
                return other
        self._tries_for_repeat[search] = max(4, tries // 2)
        misses = [*first.misses, TOO_FEW_BOARDS]
        return first.with_keys(report=first.report | {"matched": False, "misses": misses})

    def _redraw_for_variety(self, first: Puzzle, search: Search, on_progress: OnProgress) -> Puzzle | None:
        """Returns a puzzle that does not end like an earlier one, if it finds one. To find none is no near miss."""
        tries = self._tries_for_variety[search]
        for other in _redraws(search, first, tries, on_progress):
            if self._is_varied(other):
                return other
        self._tries_for_variety[search] = tries // 2
        return None

    def _is_new(self, puzzle: Puzzle) -> bool:
        return puzzle.fingerprint not in self._fingerprints

    def _is_varied(self, puzzle: Puzzle) -> bool:
        return not puzzle.misses and self._is_new(puzzle) and not self._solutions.share_half(puzzle)


def _redraws(search: Search, first: Puzzle, tries: int, on_progress: OnProgress) -> Iterator[Puzzle]:
    budget = REDRAW_BUDGETS * max(search.ceiling, search.generator.attempts())
    for number in range(1, tries + 1):
        puzzle = search.draw(f"{first.seed}-r{number}", on_progress)
        yield puzzle
        budget -= puzzle.report["attempts"]
        if budget <= 0:
            return
