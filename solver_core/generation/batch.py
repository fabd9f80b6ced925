"""Many puzzles from one seed. The result is the same however the work is shared out."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from ..errors import InputError
from ..interface.mode import Mode
from ..interface.settings import Settings
from ..packs.pack import MAX_PUZZLES
from ..packs.puzzle import Puzzle
from ..progress import OnProgress, Progress, ignore
from ..workers.pool import spread
from .ramp import ramp_steps
from .search import Search

MAX_REDRAWS = 400
REDRAW_BUDGETS = 4  # what the redraws of one slot may spend together, in budgets of one puzzle
TOO_FEW_BOARDS = "it repeats an earlier board, because these settings allow too few; ask for fewer or loosen them"


def slots_of(count: int, shard: int = 1, shards: int = 1) -> range:
    """The slots, from 1, of the `shard`-th of `shards` consecutive runs."""
    if not 1 <= count <= MAX_PUZZLES:
        raise InputError(f"count must be from 1 to {MAX_PUZZLES:,}, not {count}")
    if not 1 <= shard <= shards <= count:
        raise InputError(f"shard {shard}/{shards} needs 1 <= I <= N <= the number of puzzles, which is {count}")
    return range(1 + count * (shard - 1) // shards, 1 + count * shard // shards)


@dataclass(frozen=True)
class Batch:
    mode: Mode
    settings: Settings
    seed: str
    slots: range = range(1, 2)
    avoid: frozenset[str] = frozenset()  # fingerprints of boards that count as already drawn
    ramp: range | None = None  # the slots across which it rises from easy to hard, of which a shard has only some

    @cached_property
    def _searches(self) -> list[Search]:
        """One for each level of difficulty, the easiest first."""
        levels = ramp_steps(self.mode, self.settings, len(self.ramp)) if self.ramp else [self.settings]
        return [Search(self.mode, settings) for settings in levels]

    def check(self) -> None:
        """Raises now what `run` would raise about the settings."""
        self.search_of(self.slots[0])

    def search_of(self, slot: int) -> Search:
        level = self.ramp.index(slot) * len(self._searches) // len(self.ramp) if self.ramp else 0
        return self._searches[level]

    def seed_of(self, slot: int) -> str:
        return self.seed if slot == 1 else f"{self.seed}-{slot}"

    def run(self, on_progress: OnProgress = ignore, jobs: int = 1) -> Generator[Puzzle, None, None]:
        """The puzzles in order, each as soon as it is finished."""
        self.check()
        seen, redraws = set(self.avoid), dict.fromkeys(self._searches, MAX_REDRAWS)
        board, total = 1, len(self.slots)

        def report(progress: Progress) -> None:
            on_progress(progress._replace(board=board, total=total))

        first_draws = spread(self._draw_all, self.slots, report, jobs)
        with closing(first_draws):
            for slot, puzzle in zip(self.slots, first_draws):
                search = self.search_of(slot)
                if puzzle.fingerprint in seen:
                    puzzle = _redraw(search, puzzle, seen, redraws[search], report)
                    if TOO_FEW_BOARDS in puzzle.misses:  # the boards have run out; do not search in vain for each slot
                        redraws[search] = max(4, redraws[search] // 2)
                seen.add(puzzle.fingerprint)
                yield puzzle
                report(Progress(board, total, puzzle.report["attempts"], search.ceiling, complete=True))
                board += 1

    def _draw_all(self, slots: Sequence[int], on_progress: OnProgress) -> Iterator[Puzzle]:
        return (self.search_of(slot).draw(self.seed_of(slot), on_progress) for slot in slots)


def run_all(batches: Sequence[Batch], on_progress: OnProgress = ignore) -> Iterator[Puzzle]:
    """Several batches as one piece of work."""
    done, total = 0, sum(len(batch.slots) for batch in batches)

    def report(progress: Progress) -> None:
        on_progress(progress._replace(board=done + progress.board, total=total))

    for batch in batches:
        yield from batch.run(report)
        done += len(batch.slots)


def _redraw(search: Search, repeat: Puzzle, seen: set[str], redraws: int, on_progress: OnProgress) -> Puzzle:
    spent = 0
    for number in range(1, redraws + 1):
        puzzle = search.draw(f"{repeat.seed}-r{number}", on_progress)
        if puzzle.fingerprint not in seen:
            return puzzle
        spent += puzzle.report["attempts"]
        if spent >= REDRAW_BUDGETS * max(search.ceiling, search.generator.attempts()):
            break
    return repeat.with_keys(report=repeat.report | {"matched": False, "misses": [*repeat.misses, TOO_FEW_BOARDS]})
