"""How things are named and drawn for people, in any mode."""

import re
from collections.abc import Iterable
from string import ascii_uppercase

from .errors import InputError

NO_BREAK = "\N{NO-BREAK SPACE}"
LENGTHS = ((10, "short"), (30, "mid-length"), (80, "long"))  # each up to so many moves


def letter(index: int) -> str:
    """Returns the letters for an index from 0: A, B … Z, AA, AB and so on."""
    return (letter(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def ordinal(number: int) -> str:
    """Writes a number as 1st, 2nd, 3rd, 4th and so on."""
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def counted(count: int, noun: str) -> str:
    """Writes a number with its noun, such as `1 move` or `3 presses`."""
    if count == 1:
        return f"{count} {noun}"
    ending = "es" if noun.endswith(("ch", "s")) else "s"
    return f"{count:,} {noun}{ending}"


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    """Joins words into a phrase such as `A, B and C`."""
    words = list(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def as_sentence(text: str) -> str:
    """Gives the text a capital, unless it starts with an id or a file's name."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].rstrip(":,").isalpha() else text


def unbroken(listed: str) -> str:
    """Puts no-break spaces in a list such as `A up 1, B left 2`, so that it wraps only at its commas."""
    return re.sub("(?<!,) ", NO_BREAK, listed)


def marks(values: Iterable[int]) -> str:
    """Writes values as a row such as `#.##`."""
    return "".join("#" if value else "." for value in values)


def read_marks(row: str, name: str) -> tuple[int, ...]:
    """Reads a row such as `#.##` or `1011`."""
    row = "".join(row.split())
    if strange := [mark for mark in row if mark not in "#.10"]:
        raise InputError(f"{name} has a {strange[0]!r}; write # for on and . for off")
    return tuple(int(mark in "#1") for mark in row)


def read_rows(rows: str, name: str) -> list[tuple[int, ...]]:
    """Reads rows such as `#.#/.#.`."""
    return [read_marks(row, name) for row in re.split(r"[/\n]", rows) if row.strip()]


def length_word(moves: int) -> str:
    """Says in a word how long a board of so many moves is."""
    return next((word for most, word in LENGTHS if moves <= most), "very long")


def stars(count: int) -> str:
    return "★" * count + "☆" * (5 - count)
