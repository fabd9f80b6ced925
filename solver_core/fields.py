"""Checks on values read from JSON. Each returns the value, or raises an error that names it."""

import reprlib
from collections.abc import Collection, Mapping
from typing import Any

from .errors import InputError

Json = dict[str, Any]


def _wrong(name: str, wanted: str, value: object) -> InputError:
    if value is None:
        return InputError(f"{name} is missing; it must be {wanted}")
    return InputError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def record(value: object, name: str) -> Json:
    """Reads a JSON object."""
    if not isinstance(value, Mapping):
        raise _wrong(name, "an object in {braces}", value)
    return dict(value)


def listed(value: object, name: str, fewest: int, most: int) -> list[Any]:
    """Reads a list of `fewest` to `most` items."""
    if not isinstance(value, list | tuple):
        raise _wrong(name, "a list in [brackets]", value)
    if not fewest <= len(value) <= most:
        wanted = f"it needs {most}" if fewest == most else f"the limit is {fewest} to {most:,}"
        raise InputError(f"{name} has a length of {len(value):,}; {wanted}")
    return list(value)


def whole(value: object, name: str, low: int, high: int) -> int:
    """Reads a whole number from `low` to `high`."""
    if type(value) is float and value.is_integer():  # some engines write every number as 3.0
        value = int(value)
    if type(value) is not int or not low <= value <= high:
        raise _wrong(name, f"a whole number from {low} to {high}", value)
    return value


def wholes(value: object, name: str, length: int, high: int) -> tuple[int, ...]:
    """Reads a list of exactly `length` numbers from 0 to `high`."""
    label = f"each value of {name}"
    return tuple(whole(item, label, 0, high) for item in listed(value, name, length, length))


def indices(value: object, name: str, count: int) -> tuple[int, ...]:
    """Reads a list of distinct indices into `count` things."""
    found = tuple(whole(item, f"each index in {name}", 0, count - 1) for item in listed(value, name, 0, count))
    if len(set(found)) < len(found):
        raise InputError(f"{name} lists an index twice: {list(found)}")
    return found


def flag(value: object, name: str) -> bool:
    if value not in (True, False):
        raise _wrong(name, "true or false", value)
    return bool(value)


def text(value: object, name: str) -> str:
    if type(value) not in (str, int):
        raise _wrong(name, "text", value)
    return str(value)


def choice(value: object, name: str, choices: Collection[str]) -> str:
    """Reads one of `choices`, however it is capitalised and whether `_` was typed as a dash or a space."""
    word = value.strip().lower().replace("-", "_").replace(" ", "_") if isinstance(value, str) else None
    if word is None or word not in choices:
        raise _wrong(name, f"one of {', '.join(choices)}", value)
    return word
