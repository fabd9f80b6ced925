"""The settings and presets of Lights Out and Trilight."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from ...errors import InputError
from ...fields import Json
from ...interface.mode import Mode
from ...interface.settings import ParSettings, setting
from ...labels import marks, read_rows
from . import import_parts, import_rules

MAX_SIDE = 16


@dataclass(frozen=True)
class GridSettings(ParSettings):
    brightest: ClassVar[int] = 1

    width: int = setting(5, "Width", "Cells across", 2, MAX_SIDE)
    height: int = setting(5, "Height", "Cells down", 2, MAX_SIDE)
    goal: str = setting("all_lit", "Goal", "What the player must reach", choices=("all_lit", "all_dark", "pattern"))
    pattern: str = setting(
        "",
        "Pattern",
        "The goal, in rows such as #.#/.#./#.# where # is fully lit; empty is all dark",
        painted=True,
        shown_if=("goal", "pattern"),
    )
    scramble: int = setting(
        0,
        "Scramble",
        "Presses applied backwards from the goal; 0 draws them from the par window",
        0,
        512,
        advanced=True,
    )

    @classmethod
    def implied(cls, typed: Json) -> Json:
        rows = read_rows(typed.get("pattern", ""), "pattern")
        return {"goal": "pattern", "width": len(rows[0]), "height": len(rows)} if rows else {}

    def ceilings(self) -> Iterator[tuple[str, int]]:
        yield "scramble", self.width * self.height * self.brightest

    def checked(self) -> Self:
        rows = read_rows(self.pattern, "pattern")
        if rows and list(map(len, rows)) != [self.width] * self.height:
            shape = f"{len(rows)} rows of {' or '.join(map(str, sorted(set(map(len, rows)))))}"
            raise InputError(f"pattern has {shape} cells, but the board has {self.height} rows of {self.width}")
        return replace(self, pattern="/".join(map(marks, rows)))

    def goal_values(self) -> tuple[int, ...]:
        if self.pattern:
            return tuple(lit * self.brightest for row in read_rows(self.pattern, "pattern") for lit in row)
        return (self.brightest * (self.goal == "all_lit"),) * (self.width * self.height)


@dataclass(frozen=True)
class TrilightSettings(GridSettings):
    brightest: ClassVar[int] = 2

    width: int = setting(4, "Width", "Cells across", 2, MAX_SIDE)
    height: int = setting(4, "Height", "Cells down", 2, MAX_SIDE)


LIGHTS_OUT = Mode(
    "lights_out",
    "Lights Out",
    "Pressing a cell flips it and its four neighbours",
    GridSettings,
    {
        "first": dict(width=3, height=3, par_min=2, par_max=3),
        "easy": dict(width=4, height=4, par_min=4, par_max=5),
        "medium": dict(width=5, height=5, par_min=7, par_max=9),
        "hard": dict(width=5, height=5, par_min=11, par_max=13),
        "expert": dict(width=7, height=7, par_min=18, par_max=24, unique=True),
    },
    import_rules,
    import_parts,
)
TRILIGHT = Mode(
    "trilight",
    "Trilight",
    "Pressing a cell steps it and its four neighbours from dark to dim to bright",
    TrilightSettings,
    {
        "first": dict(width=3, height=3, par_min=2, par_max=3),
        "easy": dict(width=3, height=3, par_min=4, par_max=6),
        "medium": dict(width=4, height=4, par_min=7, par_max=10),
        "hard": dict(width=5, height=5, par_min=12, par_max=16),
        "expert": dict(width=6, height=6, par_min=22, par_max=30),
    },
    import_rules,
    import_parts,
)
