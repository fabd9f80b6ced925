"""What the solver proved about a board."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from ..fields import Json
from ..labels import counted, length_word

StarBands = tuple[int, int, int, int]  # the lowest score that earns 2, 3, 4 and 5 stars


def stars_for(score: int, bands: StarBands) -> int:
    return 1 + bisect_right(bands, score)


@dataclass(frozen=True)
class Verdict:
    """Whether a board can be won, with its par, its number of solutions, its stars and one best solution."""

    solvable: bool | None  # None: the search budget ran out
    par: int | None = None
    solution_count: int = 0
    count_complete: bool = True
    stars: int = 0
    solution: tuple[Any, ...] = ()  # moves: numbers, or named tuples
    facts: Mapping[str, Any] = field(default_factory=dict)  # a mode's own keys, such as `chain_depth`
    flaw: str = ""  # in words: why it is unsolvable or undecided, or how a player can get stuck

    @property
    def unique(self) -> bool:
        return self.count_complete and self.solution_count == 1

    @property
    def length(self) -> str:
        """How long a solvable board is, such as `12 moves`. Stars alone do not tell a long board from a deep one."""
        return counted(self.par or 0, "move")

    def to_json(self) -> Json:
        return {
            "solvable": self.solvable,
            "par": self.par,
            "solution_count": str(Decimal(self.solution_count)),  # str() of an int stops at 4,300 digits
            "count_complete": self.count_complete,
            "unique": self.unique,
            "stars": self.stars,
            **self.facts,
            **({"flaw": self.flaw} if self.flaw else {}),
            "solution": [move._asdict() if isinstance(move, tuple) else move for move in self.solution],  # type: ignore[attr-defined]
        }

    def count_in_words(self) -> str:
        if self.unique:
            return "unique"
        count = self.solution_count
        number = f"{count:,}" if count < 10**9 else f"{Decimal(count):.2e}"
        return f"{'' if self.count_complete else 'at least '}{number} solutions"

    def in_brief(self) -> str:
        """Gives the length and the stars in a few characters, for a list."""
        return f"{self.length}  {self.stars}★" if self.solvable else str(self)

    def __str__(self) -> str:
        if not self.solvable:
            return "undecided" if self.solvable is None else "unsolvable"
        return f"par {self.par}, {self.count_in_words()}, {self.stars} of 5 stars, {length_word(self.par or 0)}"
