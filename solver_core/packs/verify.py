"""Solves stored puzzles afresh, and says where their stored verdicts were wrong."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from .. import fields
from ..errors import InputError
from ..interface.rules import Limits
from ..interface.settings import NO_LIMIT
from ..interface.verdict import Verdict
from ..progress import OnProgress, Progress, ignore
from ..workers.pool import job_count, spread
from .puzzle import Puzzle


class Checked(NamedTuple):
    puzzle: Puzzle  # with the fresh verdict
    verdict: Verdict
    corrections: list[str]  # what the stored verdict had wrong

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
    """In order, each as soon as it is solved."""
    done = 0

    def report(progress: Progress) -> None:
        on_progress(progress._replace(board=done + 1, total=len(puzzles)))

    with closing(_verdicts(puzzles, report, jobs, max_states)) as verdicts:
        for puzzle, verdict in zip(puzzles, verdicts):
            yield Checked(puzzle.with_verdict(verdict), verdict, list(_corrections(puzzle, verdict)))
            report(Progress(1, 1, complete=True))
            done += 1


def _verdicts(
    puzzles: Sequence[Puzzle], on_progress: OnProgress, jobs: int, max_states: int
) -> Generator[Verdict, None, None]:
    """The jobs share one memory budget. A board that outgrows its part waits for them to end, and then has it all."""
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


def _corrections(puzzle: Puzzle, verdict: Verdict) -> Iterator[str]:
    stored = puzzle.entry.get("verdict") or {}
    if not stored or verdict.solvable is None or stored.get("solvable", True) is None:
        return  # an undecided search claims nothing, and refutes nothing
    fresh = verdict.to_json()
    claims = ["solvable", "par", "unique", "stars", *puzzle.mode.rules.proven_facts]
    if verdict.count_complete and stored.get("count_complete", True):
        claims.append("solution_count")
    for key in claims:
        if key in stored and fresh.get(key) not in (stored[key], str(stored[key])):
            yield f"{key} is {fresh.get(key)}, not {stored[key]}"
    if verdict.solvable and stored.get("solution") not in (None, fresh["solution"]):
        moves = stored["solution"]
        if not wins(puzzle, moves) or len(moves) != verdict.par:
            yield "its solution does not win in par moves"


def wins(puzzle: Puzzle, moves: object) -> bool:
    rules, board = puzzle.mode.rules, puzzle.board
    position = rules.start(board)
    try:
        for move in fields.listed(moves, "solution", 0, NO_LIMIT):
            position = rules.apply(board, position, rules.read_move(board, move))
    except InputError:
        return False
    return rules.won(board, position)
