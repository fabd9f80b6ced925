"""An analysis is plain data: titled sections of a few kinds of item, which know nothing of how they are drawn."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..puzzle import Puzzle
from ..verdict import Verdict

Tone = Literal["plain", "off", "dim", "on", "floor", "wall", "piece", "idle", "free", "hero", "next"]
Role = Literal["required", "optional", "dummy", "decoy", "trap", "idle"]
Moves = tuple[Any, ...]


class Fact(NamedTuple):
    name: str
    value: str


class Note(NamedTuple):
    text: str
    warning: bool = False


class Tile(NamedTuple):
    tone: Tone = "plain"
    text: str = ""
    mark: str = ""  # a direction, or: numbered, linked, once, twice, pressed, target, checkpoint
    move: int | None = None  # what a click on it plays
    joins: tuple[bool, bool] = (False, False)  # its piece goes on to the right, and down


class Figure(NamedTuple):
    title: str
    rows: tuple[tuple[Tile, ...], ...]
    kind: Literal["lamps", "table", "picture"] = "lamps"  # a table's first row and column are its headings

    @classmethod
    def of(cls, title: str, rows: Iterable[Iterable[Tile]], kind: Any = "lamps") -> Figure:
        return cls(title, tuple(map(tuple, rows)), kind)


class Path(NamedTuple):
    """The best solution, to be stepped through with `Study.figure`."""

    names: tuple[str, ...]


class Listing(NamedTuple):
    """The first of the sorted solutions."""

    lines: tuple[str, ...]
    more: bool


class Seed(NamedTuple):
    text: str


Item = Fact | Note | Figure | Path | Listing | Seed


@dataclass(frozen=True)
class Analysis:
    puzzle: Puzzle
    verdict: Verdict
    sections: dict[str, tuple[Item, ...]]  # by title, in reading order; none is empty
    roles: tuple[Role, ...]  # of each switch, cell or sliding piece
    solutions: tuple[Moves, ...]  # the first ones, sorted
    hints: tuple[str, ...]  # from a nudge to a give-away
    complete: bool  # if not, a search ran out of states, and what depends on it is left out

    def __str__(self) -> str:
        from .text import lines_of

        return "\n".join(lines_of(self))
