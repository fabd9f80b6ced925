"""How a mode's boards are typed as text, and what notations share. See docs/reference/notations.md."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from reprlib import repr as short
from typing import ClassVar, Generic, TypeVar

from ...errors import InputError
from ...fields import Json
from ...labels import letter
from ..settings import Declared, setting
from .text_blocks import TextBlock, TextRow

Board = TypeVar("Board")


class OpenQuestion(InputError):
    """The error for a text that allows several readings, which a mode or one of the `Choices` would settle."""

    @classmethod
    def about(cls, doubt: str, option: str, example: str) -> OpenQuestion:
        return cls(f"{doubt}; give --{option} {example} ({option.replace('-', ' ').title()} in Blender's dialog)")


@dataclass(frozen=True)
class Choices(Declared):
    """The settings that settle what a notation leaves open. A board's own line, such as `hero: B`, comes first."""

    hero: str = setting("", "Hero", "The letter of the hero; empty is X or A in Gridlock, the largest block in Klotski")
    target: str = setting(
        "", "Target", "Where Klotski's hero must get its top-left cell, such as r4c2; empty is the bottom centre"
    )
    goal: str = setting("", "Goal", "Of a light grid: all_lit, or rows such as #.#/.#./#.#; empty is all dark")
    board_size: str = setting(
        "",
        "Board Size",
        "Of a car list or of boards on one line each, such as 6x6; empty takes it from the file's name",
    )


class Fit(Enum):
    """How well a text looks like a notation."""

    NO = auto()
    IF_ASKED = auto()  # it can be read in this mode, but is not how the mode is written
    YES = auto()


class Notation(ABC, Generic[Board]):
    """Reads and writes the boards of one mode as text."""

    keys: ClassVar[tuple[str, ...]]  # the `key: value` lines that it takes, besides mode and id

    @abstractmethod
    def fit(self, block: TextBlock) -> Fit:
        """Judges a text by its looks alone, so that a mistake in it still gets this notation's message."""

    @abstractmethod
    def read(self, block: TextBlock, choices: Choices) -> Json:
        """Returns the `board` of a pack's entry, which the mode's rules then check, and any other keys of the entry."""

    @abstractmethod
    def write(self, board: Board) -> list[str] | None:
        """Writes the board as lines that leave nothing open, or returns None if the notation cannot hold it."""


def lettered(rows: Sequence[TextRow], noun: str, most: int) -> list[TextRow]:
    """Returns rows that are named A, B, C and so on in that order, however they were typed."""
    if len(rows) > most:
        raise rows[most].error(f"is past the limit of {most} lines in a table; leave an empty line between tables")
    found: dict[str, TextRow] = {}
    for row in rows:
        if not row.name:
            raise row.error(f"is {short(row.text)}, but a {noun}'s line starts with its letter and a colon")
        if found.setdefault(row.name, row) is not row:
            raise row.error(f"gives {noun} {row.name} a second time; leave an empty line between tables")
    names = [letter(index) for index in range(len(rows))]
    if missing := [name for name in names if name not in found]:
        raise InputError(f"there is no {noun} {missing[0]}; the letters must run from A without a gap")
    return [found[name] for name in names]


def read_cell(word: str, name: str) -> list[int]:
    """Reads `r4c2` as [x, y], and `r4c2l3` as [x, y, z]."""
    match = re.fullmatch(r"r([1-9][0-9]{0,2})c([1-9][0-9]{0,2})(?:l([1-9][0-9]?))?", word.lower().replace(" ", ""))
    if not match:
        raise InputError(f"{name} must be a row and a column from 1, such as r4c2, not {short(word)}")
    row, column, *layer = (int(number) - 1 for number in match.groups() if number)
    return [column, row, *layer]


def write_cell(cell: Sequence[int]) -> str:
    x, y, *layer = cell
    return f"r{y + 1}c{x + 1}" + "".join(f"l{z + 1}" for z in layer)


def read_size(text: str, most_sides: int = 2) -> list[int]:
    sides = re.split(r"\s*[x×]\s*", text.strip().lower())
    if not 2 <= len(sides) <= most_sides or not all(re.fullmatch(r"[0-9]{1,9}", side) for side in sides):
        raise InputError(f"size must be a width and a height, such as 6x6, not {short(text)}")
    return list(map(int, sides))


def key_line(key: str, words: Iterable[str]) -> list[str]:
    """Returns a list with the line `key: words`, or an empty one if there are no words."""
    text = " ".join(words)
    return [f"{key}: {text}"] if text else []
