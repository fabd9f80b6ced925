"""How things are named and drawn for people, in any mode."""

import re
from collections.abc import Iterable
from string import ascii_uppercase

from .errors import InputError

NO_BREAK = "\N{NO-BREAK SPACE}"


def letter(index: int) -> str:
    """A, B … Z, AA, AB …"""
    return (letter(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def ordinal(number: int) -> str:
    """1st, 2nd, 3rd, 4th …"""
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def counted(count: int, noun: str) -> str:
    plural = "es" if noun.endswith(("ch", "s")) else "s"
    return f"{count:,} {noun}{plural * (count != 1)}"


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    """Such as `A, B and C`."""
    words = list(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def as_sentence(text: str) -> str:
    """With a capital, unless it starts with an id or a file's name."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].rstrip(":,").isalpha() else text


def unbroken(listed: str) -> str:
    """A list such as `A up 1, B left 2`, with no-break spaces, so that it wraps only at its commas."""
    return re.sub("(?<!,) ", NO_BREAK, listed)


def marks(values: Iterable[int]) -> str:
    """A row such as `#.##`."""
    return "".join("#" if value else "." for value in values)


def read_marks(row: str, name: str) -> tuple[int, ...]:
    row = "".join(row.split())
    if strange := [mark for mark in row if mark not in "#.10"]:
        raise InputError(f"{name} has a {strange[0]!r}; write # for on and . for off")
    return tuple(int(mark in "#1") for mark in row)


def read_rows(rows: str, name: str) -> list[tuple[int, ...]]:
    """Rows such as `#.#/.#.`."""
    return [read_marks(row, name) for row in re.split(r"[/\n]", rows) if row.strip()]


def stars(count: int) -> str:
    return "★" * count + "☆" * (5 - count)
