"""Finds puzzles that repeat an earlier one, as a board or in their solution."""

from collections.abc import Hashable, Iterable, Iterator

from .puzzle import Puzzle


class SeenSolutions:
    """The positions along earlier solutions, in the modes where different boards often end alike."""

    def __init__(self) -> None:
        self._positions: set[Hashable] = set()

    def add(self, puzzle: Puzzle) -> None:
        self._positions |= puzzle.solution_keys

    def share_half(self, puzzle: Puzzle) -> bool:
        """Whether half or more of the puzzle's solution lies along earlier ones."""
        keys = puzzle.solution_keys
        return bool(keys) and 2 * len(keys & self._positions) >= len(keys)


def repeats(puzzles: Iterable[Puzzle]) -> Iterator[tuple[str, str]]:
    """Yields the id of each puzzle that a single batch would have drawn again, with the reason."""
    first_ids: dict[str, str] = {}
    solutions = SeenSolutions()
    for puzzle in puzzles:
        if (twin := first_ids.setdefault(puzzle.fingerprint, puzzle.id)) != puzzle.id:
            yield puzzle.id, f"the same board as {twin}"
        elif puzzle.seed:  # typed sets often hold variations of one board on purpose
            if solutions.share_half(puzzle):
                yield puzzle.id, "half of its solution is also part of an earlier board's"
            solutions.add(puzzle)
