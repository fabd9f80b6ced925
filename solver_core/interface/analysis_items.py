"""An analysis is plain data: titled sections of a few kinds of item, which know nothing of how they are drawn."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

Tone = Literal["plain", "off", "dim", "on", "floor", "wall", "piece", "idle", "free", "hero", "next"]
SolutionRole = Literal["required", "optional", "dummy", "decoy", "trap", "idle", "hole"]
FigureKind = Literal["lamps", "table", "picture"]
Moves = tuple[Any, ...]


class Fact(NamedTuple):
    name: str
    value: str


class Note(NamedTuple):
    text: str
    warning: bool = False


class Tile(NamedTuple):
    """One square of a figure."""

    tone: Tone = "plain"
    text: str = ""
    mark: str = ""  # a direction, or: numbered, linked, once, twice, pressed, target, checkpoint
    move: int | None = None  # what a click on it plays
    joins: tuple[bool, bool] = (False, False)  # its piece goes on to the right, and down
    piece: int | None = None  # the index of the piece that covers it, from which a room gives it a colour


class Figure(NamedTuple):
    """A grid of tiles with a title."""

    title: str
    rows: tuple[tuple[Tile, ...], ...]
    kind: FigureKind = "lamps"  # a table's first row and column are its headings

    @classmethod
    def of(cls, title: str, rows: Iterable[Iterable[Tile]], kind: FigureKind = "lamps") -> Figure:
        return cls(title, tuple(map(tuple, rows)), kind)


class Path(NamedTuple):
    """The best solution, to be stepped through with `Analyser.figure`."""

    names: tuple[str, ...]


class Listing(NamedTuple):
    """The first of the sorted solutions, in words."""

    lines: tuple[str, ...]
    more: bool


class Seed(NamedTuple):
    text: str


Item = Fact | Note | Figure | Path | Listing | Seed
