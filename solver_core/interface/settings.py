"""A setting is declared once, as a field of a mode's frozen dataclass.

Clamping, JSON, flags, Blender properties, tooltips and the table in the docs all derive from that declaration.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, NamedTuple, Self, TypeVar

from ..errors import InputError
from ..fields import Json, choice, flag, text

Value = TypeVar("Value", bool, int, float, str)
NO_LIMIT = 100_000


class Setting(NamedTuple):
    """The declaration of one setting: its default, its words and its limits."""

    default: Any
    label: str
    help: str
    low: float = 0
    high: float = NO_LIMIT
    choices: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()  # words that a free text also accepts
    advanced: bool = False
    painted: bool = False  # rows of `#` and `.`, `width` by `height`
    shown_if: tuple[str, Any] | None = None  # it counts only while that setting has that value

    def read(self, name: str, value: object) -> Any:
        """Converts a value to this setting's type. Flags arrive as text."""
        kind = type(self.default)
        if self.choices:
            return choice(value, name, self.choices)
        if kind is str:
            return text(value, name).strip()
        if kind is bool:
            return flag(value, name)
        try:
            number = float(str(value))
        except ValueError:
            number = math.nan
        if not math.isfinite(number) or (kind is int and not number.is_integer()):
            wanted = "a whole number" if kind is int else "a number"
            raise InputError(f"{name} must be {wanted}, not {value!r}")
        return kind(round(number, 4))  # Blender keeps 32-bit floats, and a seed must give one board everywhere

    @property
    def is_number(self) -> bool:
        return type(self.default) in (int, float)

    def values_in_words(self) -> str:
        if self.is_number and self.high != NO_LIMIT:
            return f"{self.low:,} to {self.high:,}"
        return ", ".join(self.choices)

    def default_in_words(self) -> str:
        if isinstance(self.default, bool):
            return "on" if self.default else "off"
        return str(self.default) or "empty"


def setting(default: Value, label: str, help: str, *limits: float, **details: Any) -> Value:
    """Declares a field; `limits` are the lowest and highest value, `details` the rest of `Setting`."""
    declaration = Setting(default, label, help, *limits, **details)  # type: ignore[arg-type]
    return field(default=default, metadata={"setting": declaration})


class Window(NamedTuple):
    """The accepted values of a mode's measure of difficulty."""

    prefix: str  # of the settings <prefix>_min, <prefix>_max and <prefix>_target
    measure: str  # its name in messages
    low: int
    high: int

    @classmethod
    def of(cls, prefix: str, measure: str, low: int, high: int, target: int) -> Window:
        """Makes the window of a min, a max and a target setting, in each of which 0 means not set."""
        return cls(prefix, measure, target or low or 1, target or high or NO_LIMIT)

    def __str__(self) -> str:
        if self.low == self.high:
            return str(self.low)
        if self.high == NO_LIMIT:
            return f"{self.low} or more"
        return f"{self.low} to {self.high}"

    def distance(self, value: int) -> int:
        """Returns how far the value lies outside the window."""
        return max(self.low - value, value - self.high, 0)

    def moved_to(self, low: int, high: int) -> Json:
        """Returns the changes to the settings that make this the window from `low` to `high`."""
        highest = 0 if high == NO_LIMIT else high
        return {f"{self.prefix}_min": low, f"{self.prefix}_max": highest, f"{self.prefix}_target": 0}

    def aim(self, usual_low: int, usual_high: int) -> tuple[int, int]:
        """Returns the range that a generator should aim at: the usual one, slid into the window if the user set one."""
        spread = usual_high - usual_low
        high = self.high if self.high < NO_LIMIT else max(usual_high, self.low + min(spread, 1 + self.low // 5))
        low = self.low if self.low > 1 else max(1, min(usual_low, high - spread // 2))
        return low, high


@dataclass(frozen=True)
class Declared:
    """A group of settings."""

    @classmethod
    @cache
    def declared(cls) -> dict[str, Setting]:
        """Returns every setting by name: the mode's own, then those that modes share."""
        found = {each.name: each.metadata["setting"] for each in fields(cls)}
        shared = ("par_min", "par_max", "par_target", "stars", "unique", "max_attempts")
        own = [name for name in found if name not in shared]
        return {name: found[name] for name in (*own, *shared) if name in found}

    @classmethod
    def read(cls, values: Mapping[str, object]) -> tuple[Self, list[str]]:
        """Returns the settings that a user gave, and a note for each value that was clamped."""
        declared = cls.declared()
        notes = []
        if unknown := [name for name in values if name not in declared]:
            raise InputError(f"there is no setting {unknown[0]!r} here, only {', '.join(declared)}")
        typed = {name: declared[name].read(name, value) for name, value in values.items()}
        settings = cls(**cls.implied(typed) | typed)

        def clamp(name: str, low: float, high: float) -> Any:
            value = getattr(settings, name)
            clamped: Any = type(value)(min(max(value, low), high))
            if clamped != value:
                notes.append(f"{name} {value} is outside {low} to {high}; using {clamped}")
            return replace(settings, **{name: clamped})

        for name, each in declared.items():
            if each.is_number:
                settings = clamp(name, each.low, each.high)
            if not settings.counts(name) and getattr(settings, name) != each.default:
                notes.append(f"{name} is not used unless {' is '.join(map(str, each.shown_if or ()))}")
                settings = replace(settings, **{name: each.default})
        for name, high in settings.ceilings():
            settings = clamp(name, declared[name].low, high)
        return settings.checked(), notes

    def counts(self, name: str) -> bool:
        """Whether the setting is in use, which some are only while another has a certain value."""
        condition = self.declared()[name].shown_if
        return condition is None or getattr(self, condition[0]) == condition[1]

    def to_json(self) -> Json:
        return {name: getattr(self, name) for name in self.declared()}

    @classmethod
    def implied(cls, typed: Json) -> Json:
        """Returns the values that follow from the typed ones. They are used where the user gave none."""
        return {}

    def ceilings(self) -> Iterator[tuple[str, int]]:
        """Yields the upper limits that depend on other settings, each after the name of the setting that it limits."""
        return iter(())

    def checked(self) -> Self:
        """Returns these settings with their free texts in standard form. Raises InputError if one makes no sense."""
        return self


@dataclass(frozen=True)
class Settings(Declared):
    """What a puzzle is generated from."""

    unique: bool = setting(False, "Unique", "Accept only a board with exactly one solution")
    stars: int = setting(0, "Stars", "Difficulty from 1 to 5; 0 accepts any", 0, 5)
    max_attempts: int = setting(
        0, "Max Attempts", "The search budget for one puzzle; 0 is automatic", 0, 1_000_000, advanced=True
    )

    @classmethod
    def over_preset(cls, preset: Json, values: Mapping[str, object]) -> Json:
        """Returns a user's values on top of a preset's. A mode may drop what the user's values rule out."""
        return preset | dict(values)

    @property
    def window(self) -> Window:
        raise NotImplementedError


@dataclass(frozen=True)
class ParSettings(Settings):
    par_min: int = setting(0, "Par Min", "The fewest moves that the best solution may take; 0 is automatic")
    par_max: int = setting(0, "Par Max", "The most moves that the best solution may take; 0 is automatic")
    par_target: int = setting(0, "Exact Par", "An exact par, which overrides Par Min and Max; 0 is off")

    @property
    def window(self) -> Window:
        return Window.of("par", "par", self.par_min, self.par_max, self.par_target)
