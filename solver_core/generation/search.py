"""The search for one puzzle: a mode proposes boards, and the solver, run forwards, judges each."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from ..errors import InputError
from ..interface.generator import AnyGenerator, Conflict, Miss, Reject
from ..interface.mode import Mode
from ..interface.rules import Limits
from ..interface.settings import Settings
from ..interface.verdict import Verdict
from ..packs.puzzle import Puzzle
from ..progress import OnProgress, Progress, ignore
from ..stream import Stream


class NoPlayableBoard(InputError):
    """The error for a search that found no board that can be won."""


class SolvedBoard(NamedTuple):
    board: object
    verdict: Verdict
    misses: list[Miss]

    @property
    def distance(self) -> int:
        return sum(miss.distance for miss in self.misses)


class _BoardJudge:
    """Solves the boards of one search, and remembers the one that comes closest to the settings."""

    def __init__(self, generator: AnyGenerator, limits: Limits) -> None:
        self.generator = generator
        self.limits = limits
        self.closest: SolvedBoard | None = None

    def consider(self, board: object) -> str | None:
        """Returns the reason why the board will not do, or None if it meets every setting."""
        verdict = self.generator.rules.solve(board, self.limits)
        if not verdict.solvable or not verdict.par or verdict.flaw:
            return "unplayable"
        solved = SolvedBoard(board, verdict, list(self.generator.all_misses(board, verdict)))
        if self.closest is None or solved.distance < self.closest.distance or not solved.misses:
            self.closest = solved
        return solved.misses[0].setting if solved.misses else None


class Search:
    """Draws puzzles for one set of settings. Where they cannot hold, it works on the nearest that can."""

    def __init__(self, mode: Mode, settings: Settings) -> None:
        self.mode = mode
        self.settings = settings
        self.asked = self.generator_for(settings)
        self.generator = self.asked
        self.conflicts: list[str] = []
        while conflict := next(_conflicts(self.generator), None):
            self.conflicts.append(conflict.message)
            self.generator = self.generator_for(replace(self.generator.settings, **conflict.relaxed))
        self.ceiling = settings.max_attempts or self.generator.attempts()

    def generator_for(self, settings: Settings) -> AnyGenerator:
        return self.mode.generator(settings)

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[Any]:
        return self.generator.drafts(stream, limits)

    def draw(self, seed: str, on_progress: OnProgress = ignore) -> Puzzle:
        """Returns the puzzle of this seed: the first board that meets every setting, or else the closest."""
        attempt = 1

        def report(states: int = 0) -> None:
            on_progress(Progress(1, 1, min(attempt, self.ceiling), self.ceiling, states=states))

        limits = Limits(pulse=report)
        drafts = self.drafts(Stream(f"{self.mode.name} {seed}"), limits)
        judge = _BoardJudge(self.generator, limits)
        rejects: Counter[str] = Counter()
        fallback = None
        # A tiny budget may end before any board is playable, and a board is promised: only then is it overdrawn.
        for attempt in range(1, max(self.ceiling, self.generator.attempts()) + 1):
            report()
            draft = next(drafts)
            if isinstance(draft, Reject):
                rejects[draft.reason] += 1
                fallback = draft.fallback or fallback
            elif reason := judge.consider(draft):
                rejects[reason] += 1
            else:
                break
            is_final = isinstance(draft, Reject) and draft.final
            if attempt >= self.ceiling or is_final:
                if fallback is not None:
                    judge.consider(fallback)
                    fallback = None
                if judge.closest or is_final:
                    break
        if judge.closest is None:
            raise NoPlayableBoard("these settings gave no playable board at all; ask for a larger board or less on it")
        return self._puzzle(seed, judge.closest, attempt, rejects)

    def _puzzle(self, seed: str, found: SolvedBoard, attempts: int, rejects: Counter[str]) -> Puzzle:
        misses = [miss.message for miss in found.misses]
        if self.conflicts:
            # In terms of what was asked, which may differ from what was searched for.
            asked = list(self.asked.all_misses(found.board, found.verdict))
            searched = {each.setting for each in found.misses}
            misses = self.conflicts + [miss.message for miss in asked if miss.setting in searched] if asked else []
        entry = {
            "id": f"{self.mode.name}-{seed}",
            "mode": self.mode.name,
            "seed": seed,
            "settings": self.settings.to_json(),
            "board": self.mode.rules.write_board(found.board),
            "verdict": found.verdict.to_json(),
            "report": {
                "matched": not misses,
                "attempts": attempts,
                "misses": misses,
                "rejects": dict(rejects),
                "generator": self.generator.version,
            },
        }
        return Puzzle(self.mode, found.board, entry)


def _conflicts(generator: AnyGenerator) -> Iterator[Conflict]:
    window = generator.settings.window
    if window.low > window.high:
        message = f"{window.prefix}_min {window.low} is above {window.prefix}_max {window.high}; swap them"
        yield Conflict(message, window.moved_to(window.high, window.low))
    yield from generator.conflicts()
