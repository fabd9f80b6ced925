"""The search for one puzzle: a mode proposes boards, and the solver, run forwards, judges each."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..errors import InputError
from ..interface.generator import AnyGenerator, Conflict, Miss, Reject
from ..interface.mode import Mode
from ..interface.rules import Limits
from ..interface.settings import Settings
from ..interface.verdict import Verdict
from ..packs.puzzle import Puzzle
from ..progress import OnProgress, Progress, ignore
from ..stream import Stream


class SolvedBoard(NamedTuple):
    board: object
    verdict: Verdict
    misses: list[Miss]

    @property
    def distance(self) -> int:
        return sum(miss.distance for miss in self.misses)


class Search:
    """Draws puzzles for one set of settings. Where they cannot hold, it works on the nearest that can."""

    def __init__(self, mode: Mode, settings: Settings) -> None:
        self.mode = mode
        self.settings = settings
        self.asked = self.generator = mode.generator(settings)
        self.conflicts: list[str] = []
        while conflict := next(_conflicts(self.generator), None):
            self.conflicts.append(conflict.message)
            self.generator = mode.generator(replace(self.generator.settings, **conflict.relaxed))
        self.ceiling = settings.max_attempts or self.generator.attempts()

    def draw(self, seed: str, on_progress: OnProgress = ignore) -> Puzzle:
        """The puzzle of this seed: the first board that meets every setting, or else the closest."""
        attempt = 1
        fallback = None
        limits = Limits(pulse=lambda states: report(states))
        drafts = self.generator.drafts(Stream(f"{self.mode.name} {seed}"), limits)
        closest: SolvedBoard | None = None
        rejects: Counter[str] = Counter()

        def report(states: int = 0) -> None:
            on_progress(Progress(1, 1, min(attempt, self.ceiling), self.ceiling, states=states))

        def consider(board: object) -> str | None:
            """Why the board will not do, if so."""
            nonlocal closest
            verdict = self.mode.rules.solve(board, limits)
            if not verdict.solvable or not verdict.par or verdict.flaw:
                return "unplayable"
            judged = SolvedBoard(board, verdict, list(_misses(self.generator, board, verdict)))
            if closest is None or judged.distance < closest.distance or not judged.misses:
                closest = judged
            return judged.misses[0].setting if judged.misses else None

        # A tiny budget may end before any board is playable, and a board is promised: only then is it overdrawn.
        for attempt in range(1, max(self.ceiling, self.generator.attempts()) + 1):
            report()
            draft = next(drafts)
            if isinstance(draft, Reject):
                rejects[draft.reason] += 1
                fallback = draft.fallback or fallback
            elif reason := consider(draft):
                rejects[reason] += 1
            else:
                break
            is_final = isinstance(draft, Reject) and draft.final
            if attempt >= self.ceiling or is_final:
                if fallback is not None:
                    consider(fallback)
                    fallback = None
                if closest or is_final:
                    break
        if closest is None:
            raise InputError("these settings gave no playable board at all; ask for a larger board or less on it")
        return self._puzzle(seed, closest, attempt, rejects)

    def _puzzle(self, seed: str, found: SolvedBoard, attempts: int, rejects: Counter[str]) -> Puzzle:
        misses = [miss.message for miss in found.misses]
        if self.conflicts:
            # In terms of what was asked, which may differ from what was searched for.
            asked = list(_misses(self.asked, found.board, found.verdict))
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


def _misses(generator: AnyGenerator, board: object, verdict: Verdict) -> Iterator[Miss]:
    settings = generator.settings
    window = settings.window
    value = generator.rules.measure(verdict)
    if distance := window.distance(value):
        advice = "widen the window, change the size or raise max_attempts"
        yield Miss(window.prefix, f"{window.measure} is {value}, not {window}; {advice}", distance)
    if settings.stars not in (0, verdict.stars):
        yield generator.star_miss(board, verdict)
    if settings.unique and not verdict.unique:
        message = f"it has {verdict.count_in_words()}, not one; turn off unique or raise max_attempts"
        yield Miss("unique", message, min(verdict.solution_count.bit_length(), 4))
    yield from generator.misses(board, verdict)
