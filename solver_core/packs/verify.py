"""Solves stored puzzles afresh, and says where their stored verdicts were wrong."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from .. import fields
from ..errors import InputError
from ..interface.rules import Limits
from ..interface.settings import NO_LIMIT
from ..interface.verdict import Verdict
from ..progress import OnProgress, Progress, ignore
from ..workers.pool import job_count, spread
from .ignored_keys import IgnoredKeys
from .puzzle import RATINGS, Puzzle


class Checked(NamedTuple):
    """The result of verifying one puzzle."""

    puzzle: Puzzle  # with the fresh verdict, or with its stored proof if the search was undecided
    verdict: Verdict
    corrections: list[str]  # what the stored verdict had wrong
    notes: tuple[str, ...] = ()  # worth telling, but no problem

    @property
    def problems(self) -> list[str]:
        """Everything that a user should hear about this puzzle; empty if all is well."""
        found = [f"the stored verdict was wrong: {'; '.join(self.corrections)}"] if self.corrections else []
        if not self.verdict.solvable:
            found.append(f"{self.verdict}: {self.verdict.flaw}" if self.verdict.flaw else str(self.verdict))
        elif self.verdict.flaw:
            found.append(self.verdict.flaw)
        return found + [f"near miss: {miss}" for miss in self.puzzle.misses]


def verify(
    puzzles: Sequence[Puzzle], on_progress: OnProgress = ignore, jobs: int = 1, max_states: int = 0
) -> Generator[Checked, None, None]:
    """Solves the puzzles afresh, and yields the results in order, each as soon as it is known."""
    done = 0
    ignored_keys = IgnoredKeys()

    def report(progress: Progress) -> None:
        on_progress(progress._replace(board=done + 1, total=len(puzzles)))

    with closing(_verdicts(puzzles, report, jobs, max_states)) as verdicts:
        for puzzle, verdict in zip(puzzles, verdicts):
            yield _checked(puzzle, verdict, ignored_keys.of(puzzle), max_states)
            report(Progress(1, 1, complete=True))
            done += 1


def _verdicts(
    puzzles: Sequence[Puzzle], on_progress: OnProgress, jobs: int, max_states: int
) -> Generator[Verdict, None, None]:
    """Yields the verdicts in order, from jobs that share one memory budget.

    A board that outgrows its part waits for the jobs to end, and then has it all.
    """
    sharers = job_count(jobs, len(puzzles))
    with closing(spread(partial(_solve_all, max_states, sharers), puzzles, on_progress, jobs)) as shared:
        verdicts: Iterator[Verdict] = shared
        for puzzle in puzzles:
            verdict = next(verdicts)
            if sharers > 1 and verdict.solvable is None and verdict.facts.get("states_explored") != max_states:
                verdicts = iter(list(verdicts))
                [verdict] = _solve_all(max_states, 1, [puzzle], on_progress)
            yield verdict


def _solve_all(max_states: int, sharers: int, puzzles: Sequence[Puzzle], on_progress: OnProgress) -> Iterator[Verdict]:
    limits = Limits(max_states, lambda states: on_progress(Progress(1, 1, states=states)), sharers)
    verdicts = {
        mode: mode.rules.solve_all([puzzle.board for puzzle in puzzles if puzzle.mode is mode], limits)
        for mode in {puzzle.mode for puzzle in puzzles}
    }
    return (next(verdicts[puzzle.mode]) for puzzle in puzzles)


def _checked(puzzle: Puzzle, verdict: Verdict, ignored_keys: list[str], max_states: int) -> Checked:
    notes = [f"the solver ignores {', '.join(ignored_keys)} in its board"] if ignored_keys else []
    if verdict.solvable is None and _holds_a_proof(puzzle):
        return Checked(puzzle, verdict, [], (*notes, "the search was undecided, so its stored verdict stays"))
    corrections = list(_corrections(puzzle, verdict))
    stored = puzzle.entry.get("verdict") or {}
    if stored and verdict.solvable and not corrections and stored.get("solvable", True):
        earlier = puzzle.verdict if max_states and not verdict.count_complete else None
        if earlier and earlier.solution_count >= verdict.solution_count:  # a larger budget had counted further
            verdict = replace(verdict, solution_count=earlier.solution_count, count_complete=earlier.count_complete)
        fresh = verdict.to_json()
        if any(str(stored[key]) != str(fresh.get(key)) for key in RATINGS if key in stored):
            notes.append(f"its rating is refreshed, and is now {verdict.stars} of 5 stars")
    return Checked(puzzle.with_verdict(verdict), verdict, corrections, tuple(notes))


def _holds_a_proof(puzzle: Puzzle) -> bool:
    """Whether the puzzle's stored verdict is decided, and nothing short of a search refutes it."""
    stored = puzzle.entry.get("verdict") or {}
    if stored.get("solution"):
        return _wins_in(puzzle, stored["solution"], stored.get("par"))
    return stored.get("solvable") is False


def _corrections(puzzle: Puzzle, verdict: Verdict) -> Iterator[str]:
    """Yields each claim of the stored verdict that the fresh one refutes."""
    stored = puzzle.entry.get("verdict") or {}
    if not stored or verdict.solvable is None or stored.get("solvable", True) is None:
        return  # an undecided search claims nothing, and refutes nothing
    fresh = verdict.to_json()
    claims = ["solvable", "par", "unique", *puzzle.mode.rules.proven_facts]
    if verdict.count_complete and stored.get("count_complete", True):
        claims.append("solution_count")
    for key in claims:
        if key in stored and fresh.get(key) not in (stored[key], str(stored[key])):
            yield f"{key} is {fresh.get(key)}, not {stored[key]}"
    moves = stored.get("solution", fresh["solution"])
    if verdict.solvable and moves not in (None, fresh["solution"]) and not _wins_in(puzzle, moves, verdict.par):
        yield "its solution does not win in par moves"


def _wins_in(puzzle: Puzzle, moves: Sequence[object], par: int | None) -> bool:
    rules = puzzle.mode.rules
    board = puzzle.board
    return wins(puzzle, moves) and rules.count_moves(board, [rules.read_move(board, move) for move in moves]) == par


def wins(puzzle: Puzzle, moves: object) -> bool:
    """Whether the stored moves are legal and end in a win."""
    rules = puzzle.mode.rules
    board = puzzle.board
    position = rules.start(board)
    try:
        for move in fields.listed(moves, "solution", 0, NO_LIMIT):
            position = rules.apply(board, position, rules.read_move(board, move))
    except InputError:
        return False
    return rules.won(board, position)
