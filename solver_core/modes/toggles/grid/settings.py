"""The settings and presets of Lights Out and Trilight."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from ....errors import InputError
from ....fields import Json
from ....interface.settings import ParSettings, setting
from ....interface.shape_setting import Shaped, shape_setting
from ....labels import marks, read_rows

MAX_SIDE = 16


@dataclass(frozen=True)
class GridSettings(Shaped, ParSettings):
    brightest: ClassVar[int] = 1

    width: int = setting(5, "Width", "Cells across", 2, MAX_SIDE)
    height: int = setting(5, "Height", "Cells down", 2, MAX_SIDE)
    shape: str = shape_setting()
    symmetric: bool = setting(False, "Symmetric", "The start is its own mirror image, left to right")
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
        yield "scramble", len(self.grid.cells) * self.brightest

    def checked(self) -> Self:
        rows = read_rows(self.pattern, "pattern")
        if rows and list(map(len, rows)) != [self.width] * self.height:
            shape = f"{len(rows)} rows of {' or '.join(map(str, sorted(set(map(len, rows)))))}"
            raise InputError(f"pattern has {shape} cells, but the board has {self.height} rows of {self.width}")
        return replace(self, pattern="/".join(map(marks, rows)))

    def goal_values(self) -> tuple[int, ...]:
        """Returns the goal of each cell of the box. A pattern's marks outside the shape light nothing."""
        mask = self.grid.mask
        rows = read_rows(self.pattern, "pattern")
        lit = [mark for row in rows for mark in row] or [self.goal == "all_lit"] * len(mask)
        return tuple(self.brightest if mark and inside else 0 for mark, inside in zip(lit, mask))


@dataclass(frozen=True)
class TrilightSettings(GridSettings):
    brightest: ClassVar[int] = 2

    width: int = setting(4, "Width", "Cells across", 2, MAX_SIDE)
    height: int = setting(4, "Height", "Cells down", 2, MAX_SIDE)


LIGHTS_OUT_PRESETS: dict[str, Json] = {
    "first": dict(width=4, height=4, par_min=2, par_max=3, stars=1),
    "easy": dict(width=4, height=4, par_min=4, par_max=5, stars=2),
    "medium": dict(width=5, height=5, par_min=7, par_max=9, stars=3),
    "hard": dict(width=5, height=5, par_min=11, par_max=13, stars=4),
    "expert": dict(width=7, height=7, par_min=18, par_max=24, unique=True, stars=5),
}
TRILIGHT_PRESETS: dict[str, Json] = {
    "first": dict(width=4, height=4, par_min=2, par_max=3, stars=1),
    "easy": dict(width=4, height=4, par_min=4, par_max=6, stars=2),
    "medium": dict(width=4, height=4, par_min=7, par_max=10, stars=3),
    "hard": dict(width=5, height=5, par_min=12, par_max=16, stars=4),
    "expert": dict(width=6, height=6, par_min=22, par_max=30, stars=5),
}
