"""How far a long piece of work has come."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    board: int  # from 1
    total: int
    attempt: int = 0
    max_attempts: int = 0  # the ceiling at which this board's search really stops; 0 when verifying
    complete: bool = False  # this board has just been finished
    states: int = 0  # seen so far by a long search
    doing: str = ""  # says it in place of the numbers, for work whose parts are no boards

    @property
    def fraction(self) -> float:
        """The share of the whole work that is done, from 0 to 1."""
        share = 1.0 if self.complete else self.attempt / (self.max_attempts + 1)
        return (self.board - 1 + share) / self.total

    def __str__(self) -> str:
        if self.doing:
            return self.doing
        words = [f"Board {self.board:,} of {self.total:,}"]
        if self.max_attempts and not self.complete:
            words.append(f"attempt {self.attempt:,} of {self.max_attempts:,}")
        elif self.states:
            words.append(f"{self.states:,} states")
        return ", ".join(words)


# Raising Cancelled from it stops the work.
OnProgress = Callable[[Progress], None]


def ignore(progress: Progress) -> None:
    """Does nothing. It is the `OnProgress` of callers that want no reports."""
