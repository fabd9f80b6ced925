"""The settings and presets of Clear."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from ...errors import about
from ...fields import Json
from ...interface.settings import Settings, Window, setting
from ...interface.shape_setting import Shaped, shape_setting

MAX_SIDE = 100
MAX_LATTICE_SIDE = 24
MAX_CELLS = MAX_LATTICE_SIDE**3
MAX_BLOCK_LENGTH = 3


@dataclass(frozen=True)
class ClearSettings(Shaped, Settings):
    width: int = setting(8, "Width", f"Cells across; at most {MAX_LATTICE_SIDE} in a lattice", 3, MAX_SIDE)
    height: int = setting(8, "Height", f"Cells down; at most {MAX_LATTICE_SIDE} in a lattice", 3, MAX_SIDE)
    depth: int = setting(1, "Depth", "Layers; 1 is a flat board, more make a lattice", 1, MAX_LATTICE_SIDE)
    shape: str = shape_setting()
    fill: float = setting(
        0.0, "Fill", "The share of free cells that pieces cover; 1 is solid, 0 is automatic (about 0.6)", 0, 1
    )
    max_length: int = setting(3, "Block Length", "The most cells in a block", 1, MAX_BLOCK_LENGTH)
    obstacles: int = setting(0, "Obstacles", "Cells that never move", 0, MAX_CELLS - 1)
    snake_ratio: float = setting(0.0, "Snakes", "The share of filled cells that belong to snakes", 0, 1)
    snake_max_length: int = setting(
        0, "Snake Length", "The most cells in a snake; 0 is automatic", 0, MAX_CELLS, advanced=True
    )
    snake_bendiness: float = setting(
        0.5, "Bendiness", "How often a snake turns where it could go straight on", 0, 1, advanced=True
    )
    colours: str = setting(
        "",
        "Colours",
        "A palette and rows of letters, such as #ff0000 #0000ff: aab/abb, stretched over the board; "
        "empty leaves the colours to the theme",
        advanced=True,
    )
    chain_min: int = setting(0, "Chain Min", "The fewest rounds, if all free pieces leave at once; 0 is automatic")
    chain_max: int = setting(0, "Chain Max", "The most rounds, if all free pieces leave at once; 0 is automatic")
    chain_target: int = setting(0, "Exact Chain", "An exact chain depth, which overrides Chain Min and Max; 0 is off")

    @property
    def window(self) -> Window:
        return Window.of("chain", "chain depth", self.chain_min, self.chain_max, self.chain_target)

    @property
    def size(self) -> tuple[int, int, int]:
        return self.width, self.height, self.depth

    @property
    def volume(self) -> int:
        return self.width * self.height * self.depth

    def ceilings(self) -> Iterator[tuple[str, int]]:
        side = MAX_LATTICE_SIDE if self.depth > 1 else MAX_SIDE
        yield "width", side
        yield "height", side
        clamped = replace(self, width=min(self.width, side), height=min(self.height, side))
        yield "obstacles", len(clamped.grid.cells) - 1

    def checked(self) -> Self:
        if not self.colours:
            return self
        from .colours import ColourMap  # enabling the add-on loads only a mode's settings

        with about("colours"):
            return replace(self, colours=str(ColourMap.from_text(self.colours)))


PRESETS: dict[str, Json] = {
    "first": dict(width=4, height=4, max_length=2, chain_min=3, chain_max=4, stars=1),
    "easy": dict(width=7, height=7, fill=0.7, chain_min=6, chain_max=9, stars=2),
    "medium": dict(width=10, height=10, fill=0.8, snake_ratio=0.2, chain_min=18, chain_max=24, stars=3),
    "hard": dict(width=15, height=15, fill=0.8, obstacles=3, snake_ratio=0.3, chain_min=32, chain_max=42, stars=4),
    "expert": dict(width=22, height=22, fill=0.8, obstacles=4, snake_ratio=0.5, chain_min=60, chain_max=80, stars=5),
    "snakes": dict(width=16, height=16, fill=0.9, snake_ratio=1.0, chain_min=11, chain_max=15),
    "lattice": dict(width=4, height=4, depth=4, fill=1.0, max_length=2, chain_min=9, chain_max=14),
}
