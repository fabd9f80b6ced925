"""Easier and Harder: proven boards that are one or two changes away from a puzzle.

The mode lists single changes, which are solved in packs. If they give too few offers, or only slight ones, the most
promising of them are each changed again. The best offer alters the score by about a star's worth, in one change.
Budgets count work, so a puzzle has the same offers on every machine.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import InputError
from ..interface.editing.editor import Change
from ..interface.roles import PartRef
from ..interface.rules import Limits
from ..interface.steering import Tweak
from ..interface.verdict import Verdict
from ..labels import as_sentence, counted
from ..packs.edited import edited
from ..packs.puzzle import Puzzle
from ..progress import OnProgress, Progress, ignore
from ..stream import Stream

MOST_OFFERS = 8
IDEAL_STEP = 150  # the harder score, in percent of the easier
CLEAR_STEP = 120
ENOUGH_CLEAR_STEPS = 3
UNSOLVABLE_STEP = 99  # how promising a first change is that goes too far: just below one that has no effect
SECOND_CHANGE = 15  # counts against an offer, as so many percent from the ideal step do
USUAL_WORK = 220_000
BOARDS_WORTH = 60  # the budget for a board that is slow to solve, in boards like it
PATIENCE = (2, 2, 2, 2, 8)  # by stars: how many budgets may be spent while there is no offer at all
MOST_WORK = 2_500_000
PACK_WORK = 60_000
SMALLEST_PACK = 4


class Offer(NamedTuple):
    """A proven puzzle, and the change that leads to it."""

    puzzle: Puzzle
    tweak: Tweak


class _Solved(NamedTuple):
    tweak: Tweak
    verdict: Verdict
    step: int  # the score that should be the higher, in percent of the other


def offers(puzzle: Puzzle, harder: bool, on_progress: OnProgress = ignore) -> Iterator[Offer]:
    """Yields the offers for a puzzle, best first. They keep its pins."""
    for tweak, verdict, _ in _OfferSearch(puzzle, harder, on_progress).best():
        changed = edited(puzzle, tweak.change).with_verdict(verdict)
        yield Offer(changed.with_keys(report={"change": as_sentence(tweak.words)}), tweak)


class _OfferSearch:
    def __init__(self, puzzle: Puzzle, harder: bool, on_progress: OnProgress) -> None:
        self.puzzle = puzzle
        self.harder = harder
        self.on_progress = on_progress
        self.rules = puzzle.mode.rules
        self.steering = puzzle.mode.parts.steering
        self.stream = Stream("offers")
        self.seen = {puzzle.board}
        self.work = 0
        self.budget = USUAL_WORK
        self.before = self.rules.solve(puzzle.board, Limits(pulse=self._report))
        if not self.before.solvable:
            raise InputError(f"the puzzle is {self.before}, so it cannot be made {'harder' if harder else 'easier'}")
        self.settings = puzzle.with_verdict(self.before).reroll_settings()
        self.qualities = self.steering.qualities(self.settings, puzzle.board, self.before)
        self.work_per_board = self.steering.work(puzzle.board, self.before)
        self.budget = max(USUAL_WORK, min(BOARDS_WORTH * self.work_per_board, MOST_WORK))
        self.found: list[_Solved] = []

    def _report(self, states: int = 0) -> None:
        percent = min(100, 100 * self.work // self.budget)
        self.on_progress(Progress(1, 1, percent, 100, states=states, doing=f"{counted(len(self.seen), 'board')} tried"))

    def _count_pulse(self, states: int) -> None:
        self.work += self.steering.pulse_work
        self._report(states)

    def best(self) -> list[_Solved]:
        singles = self.steering.tweaks(self.puzzle.board, self.puzzle.pinned, self.harder, self.stream)
        firsts = self._change_again(self._solve(singles, 2 * self.budget // 3))
        if not self.found:
            self.budget = min(self.budget * PATIENCE[self.before.stars - 1], MOST_WORK)
            self._change_again(firsts + self._solve(singles, 3 * self.budget // 4))
        return _varied(sorted(self.found, key=_shortcoming))[:MOST_OFFERS]

    def _change_again(self, solved: list[_Solved]) -> list[_Solved]:
        """Tries second changes after the best of these, until it has offers enough. Returns those still untried."""
        firsts = sorted((each for each in solved if each.tweak.size == 1), key=lambda each: min(each.step, IDEAL_STEP))
        while firsts and self.work < self.budget and not self._has_enough():
            self._solve(self._seconds(firsts.pop()), min(self.budget, self.work + self.budget // 8))
        return firsts

    def _has_enough(self) -> bool:
        return sum(each.step >= CLEAR_STEP for each in self.found) >= ENOUGH_CLEAR_STEPS

    def _seconds(self, solved: _Solved) -> list[Tweak]:
        """Lists the changes that can follow a first one, each joined to it. They leave alone what it changed.

        A board that was made so hard that it cannot be won is eased again.
        """
        first = solved.tweak
        harder = self.harder and bool(solved.verdict.solvable)
        touched = {*self.puzzle.pinned, *self.steering.changed_by(first)}
        seconds = self.steering.tweaks(first.change.board, touched, harder, self.stream)
        self.work += self.steering.listing_work * len(seconds)
        return [_joined(first, second) for second in seconds if second.size == 1]

    def _solve(self, tweaks: Sequence[Tweak], most_work: int) -> list[_Solved]:
        """Solves new tweaks a pack at a time until so much work is done. Returns those that may lead on."""
        waiting = list({tweak.board: tweak for tweak in tweaks if tweak.board not in self.seen}.values())
        limits = Limits(self.steering.max_states(self.before), self._count_pulse)
        solved = []
        while waiting and self.work < most_work:
            size = max(SMALLEST_PACK, min(PACK_WORK, most_work - self.work) // self.work_per_board)
            pack = waiting[:size]
            del waiting[:size]
            boards = [tweak.board for tweak in pack]
            for tweak, verdict in zip(pack, self.rules.solve_all(boards, limits)):
                self.seen.add(tweak.board)
                self.work += self.steering.work(tweak.board, verdict)
                self._report()
                if verdict.par:
                    solved.append(_Solved(tweak, verdict, self._step(verdict)))
                elif verdict.solvable is False and self.harder:
                    solved.append(_Solved(tweak, verdict, UNSOLVABLE_STEP))
                if self.work > most_work + PACK_WORK:  # these boards cost far more than was expected
                    break
        self.found += filter(self._is_offer, solved)
        return solved

    def _step(self, verdict: Verdict) -> int:
        """Returns the step to a board with this verdict, rounded up, so that any gain is above 100."""
        scores = [self.steering.score(self.before), self.steering.score(verdict)]
        low, high = scores if self.harder else reversed(scores)
        return -(-100 * high // max(1, low))

    def _is_offer(self, solved: _Solved) -> bool:
        tweak, verdict, step = solved
        if step <= 100 or (verdict.flaw and not self.before.flaw):
            return False
        return self.steering.qualities(self.settings, tweak.board, verdict) >= self.qualities


def _shortcoming(solved: _Solved) -> int:
    off = 100 * max(solved.step, IDEAL_STEP) // min(solved.step, IDEAL_STEP)
    return off + SECOND_CHANGE * (solved.tweak.size - 1) * (solved.step - 100) // solved.step


def _varied(ranked: list[_Solved]) -> list[_Solved]:
    """Puts last the offers that change the same parts as a better one, to the same effect."""
    best: dict[object, _Solved] = {}
    repeats = []
    for each in ranked:
        if best.setdefault((each.tweak.parts, each.step), each) is not each:
            repeats.append(each)
    return [*best.values(), *repeats]


def _joined(first: Tweak, second: Tweak) -> Tweak:
    """Returns the tweak that makes one change and then another."""
    earlier = first.change.origins

    def origin_of(part: PartRef) -> PartRef:
        role, index = part
        origin = earlier[role][index] if role in earlier else index
        return role, index if origin is None else origin

    origins = dict(earlier)
    for role, later in second.change.origins.items():
        origins[role] = [at if at is None or role not in earlier else earlier[role][at] for at in later]
    return Tweak(
        Change(second.change.board, origins),
        f"{first.words}, and {second.words}",
        (*first.parts, *map(origin_of, second.parts)),
        first.cells + second.cells,
        first.arrows + second.arrows,
        first.size + second.size,
    )
