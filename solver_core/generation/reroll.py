"""Another board for a puzzle, around the parts of it that are pinned."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..errors import InputError
from ..interface.generator import AnyGenerator, Reject
from ..interface.mode import Mode
from ..interface.rules import Limits
from ..interface.settings import Settings
from ..interface.steering import Pins
from ..labels import joined
from ..packs.puzzle import Puzzle
from ..progress import OnProgress, Progress, ignore
from ..stream import Stream
from .batch import TOO_FEW_BOARDS, Batch
from .search import NoPlayableBoard, Search

MOST_GROUPS = 6  # of pins, that are tried in turn to find those that are in the way
MOST_NAMED = 8
NOTHING_PLAYABLE = "no other board that can be won keeps the pins and the goal"


def rerolling(
    puzzle: Puzzle,
    seed: str,
    avoid: Iterable[str] = (),
    mode: Mode | None = None,
    settings: Settings | None = None,
    keeps_goal: bool = False,
) -> Batch:
    """Returns the batch that draws another board for a puzzle, by default from its own mode and settings.

    It keeps the puzzle's pins, unless the mode is another. The goal stays if there are pins, or with `keeps_goal`.
    """
    mode = mode or puzzle.mode
    settings = settings or puzzle.reroll_settings()
    avoid = frozenset([*avoid, puzzle.fingerprint])
    steering = puzzle.mode.parts.steering
    if mode is not puzzle.mode or not (puzzle.pinned or (keeps_goal and steering.has_own_goal(puzzle.board, settings))):
        return Batch(mode, settings, seed, avoid=avoid)
    if misfits := steering.misfits(Pins(puzzle.board, puzzle.pinned), settings):
        raise InputError(f"a board of these settings has no place for {pins_in_words(puzzle, misfits)}; unpin first")
    return PinnedBatch(mode, settings, seed, avoid=avoid, puzzle=puzzle, keeps_goal=keeps_goal)


def pins_in_words(puzzle: Puzzle, indices: Sequence[int]) -> str:
    """Names some of a puzzle's parts, such as `pieces B and D`."""
    steering = puzzle.mode.parts.steering
    names = [steering.name(puzzle.board, index) for index in indices[:MOST_NAMED]]
    if len(indices) > MOST_NAMED:
        names.append(f"{len(indices) - MOST_NAMED:,} more")
    plural = "es" if steering.noun.endswith("ch") else "s"
    return f"{steering.noun}{plural if len(indices) > 1 else ''} {joined(names)}"


class PinnedSearch(Search):
    """A search that turns down every board that does not keep the pins."""

    def __init__(self, mode: Mode, settings: Settings, pins: Pins) -> None:
        self.pins = pins
        self._held = mode.parts.steering.held(pins.board)
        super().__init__(mode, settings)

    def generator_for(self, settings: Settings) -> AnyGenerator:
        steering = self.mode.parts.steering
        if steering.misfits(self.pins, settings):  # after a conflict has changed the settings
            raise NoPlayableBoard(NOTHING_PLAYABLE)
        return steering.generator(settings, self.pins)

    def drafts(self, stream: Stream, limits: Limits) -> Iterator[Any]:
        for draft in super().drafts(stream, limits):
            if not isinstance(draft, Reject):
                yield draft if self._keeps_pins(draft) else Reject("pins")
            elif draft.fallback is None or self._keeps_pins(draft.fallback):
                yield draft
            else:
                yield replace(draft, fallback=None)

    def _keeps_pins(self, board: object) -> bool:
        held = self.mode.parts.steering.held(board)
        return all(held.get(index) == self._held[index] for index in self.pins.indices)


@dataclass(frozen=True, kw_only=True)
class PinnedBatch(Batch):
    """A batch of one board that keeps the pins of `puzzle`. If it misses its settings, it says which to release.

    Where no playable board keeps them, it gives the puzzle's own board as a repeat.
    """

    puzzle: Puzzle
    keeps_goal: bool  # even when every pin is released

    @cached_property
    def _searches(self) -> list[Search]:
        return [PinnedSearch(self.mode, self.settings, Pins(self.puzzle.board, self.puzzle.pinned))]

    def run(self, on_progress: OnProgress = ignore, jobs: int = 1) -> Generator[Puzzle, None, None]:
        def report(progress: Progress) -> None:
            on_progress(progress._replace(complete=False))  # the search for advice may follow

        found = self._drawn(self.puzzle.pinned, report) or self._unchanged(report)
        if found.misses and (in_the_way := self._pins_in_the_way(report)):
            advice = f"the pins left no match; release {pins_in_words(self.puzzle, in_the_way)}"
            found = found.with_keys(report=found.report | {"misses": [advice, *found.misses], "release": in_the_way})
        yield self._with_notes(found).with_pins(self.puzzle.pinned)
        on_progress(Progress(1, 1, complete=True))

    def _with_notes(self, found: Puzzle) -> Puzzle:
        """Gives the pinned pieces or switches the user's own keys again."""
        key = self.mode.parts.editor.records.get(self.mode.parts.steering.role)
        if key is None:
            return found
        records = list(found.entry["board"][key])
        for index in self.puzzle.pinned:
            records[index] = self.puzzle.entry["board"][key][index] | records[index]
        return found.with_keys(board=found.entry["board"] | {key: records})

    def _drawn(self, pinned: Sequence[int], on_progress: OnProgress) -> Puzzle | None:
        """Returns the board of this seed with only these pins, or None if no playable one keeps them."""
        puzzle = self.puzzle.with_pins(pinned)
        batch = rerolling(puzzle, self.seed, self.avoid, self.mode, self.settings, self.keeps_goal)
        try:
            [found] = Batch.run(batch, on_progress)
        except NoPlayableBoard:
            return None
        return found

    def _unchanged(self, on_progress: OnProgress) -> Puzzle:
        limits = Limits(pulse=lambda states: on_progress(Progress(1, 1, states=states)))
        proven = self.puzzle.with_verdict(self.mode.rules.solve(self.puzzle.board, limits))
        return proven.with_keys(report={"matched": False, "misses": [NOTHING_PLAYABLE, TOO_FEW_BOARDS]})

    def _matches(self, pinned: Sequence[int], on_progress: OnProgress) -> bool:
        found = self._drawn(pinned, on_progress)
        return found is not None and not found.misses

    def _pins_in_the_way(self, on_progress: OnProgress) -> list[int]:
        """Lists pins without which a match was found, or none if the settings are missed without any pins too.

        The pins are put back a few at a time, and stay as long as there is still a match.
        """
        if not self.puzzle.pinned or not self._matches((), on_progress):
            return []
        pinned = list(self.puzzle.pinned)
        size = -(-len(pinned) // MOST_GROUPS)
        kept: list[int] = []
        for first in range(0, len(pinned), size):
            tried = kept + pinned[first : first + size]
            if tried != pinned and self._matches(tried, on_progress):
                kept = tried
        return [index for index in pinned if index not in kept]
